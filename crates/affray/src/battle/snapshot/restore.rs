//! Builds a battle again. Content that is gone is named, numbers are brought within today's bounds, and a
//! state that no battle could reach is refused.

use std::sync::Arc;

use super::format::*;
use crate::battle::cast::{Cast, Role};
use crate::battle::choice::Threat;
use crate::battle::dice::Dice;
use crate::battle::engine::{Engine, Full, Scratch};
use crate::battle::enlist::enlist;
use crate::battle::memory::{self, Deed, Marks};
use crate::battle::schedule::{Order, Seat};
use crate::battle::state::{ActorId, Arrival, Fighter, OpenTurn, Phase, Stance, State, TeamId};
use crate::battle::view::View;
use crate::battle::{Battle, Cause};
use crate::limits;
use crate::pack::path::At;
use crate::ruleset::check::Checker;
use crate::ruleset::encounter::{self, Origin};
use crate::ruleset::features::Features;
use crate::ruleset::geometry::Spot;
use crate::ruleset::settings::Schedule;
use crate::ruleset::stats::StatId;
use crate::ruleset::timing::{MOST_CHARGE, WHOLE_TURN};
use crate::ruleset::{Bearer, Ruleset, SkillId, member};
use crate::save::SaveError;

/// Far above what play comes to, and far enough below the integer's end that play cannot get there.
const MOST_INITIATIVE: i64 = 1 << 54;
const MOST_TURNS: u32 = 1 << 31;

impl Battle {
    pub(crate) fn restore(ruleset: &Ruleset, saved: &SavedBattle) -> Result<Self, SaveError> {
        let dice = saved
            .play
            .dice
            .clone()
            .ok_or_else(|| SaveError::damaged("it has no dice"))?
            .0;
        if saved.play.cast.len() > limits::ACTORS
            || saved.play.cast.len() != saved.play.state.actors.len()
        {
            return Err(SaveError::damaged("its actors do not add up"));
        }
        let (cast, fresh) = ruleset.check(|checker| assemble(ruleset, saved, checker))?;
        let state = ruleset.check(|checker| {
            let mut reader = Reader {
                cast: &cast,
                checker,
                present: 0,
            };
            let mut state = reader.state(&saved.play.state, fresh.clone());
            let past = saved
                .play
                .state
                .history
                .iter()
                .take(cast.rules().settings.history);
            let fresh = State {
                features: state.features,
                ..fresh
            };
            state.history = past
                .map(|round| Arc::new(reader.state(round, fresh.clone())))
                .collect();
            reader.require(state.phase != Phase::BetweenTurns, "nobody is awaited");
            Some(state)
        })?;
        Ok(Self {
            cast: Arc::new(cast),
            state,
            dice,
            scratch: Scratch::default(),
        })
    }
}

/// The cast, and a state in which each of them has only just been enlisted.
fn assemble(
    ruleset: &Ruleset,
    saved: &SavedBattle,
    checker: &mut Checker,
) -> Option<(Cast, State)> {
    let (pack, rules, origin) = (
        ruleset.pack(),
        ruleset.rules(),
        Origin::Unfilled(Box::new(saved.encounter.clone())),
    );
    let encounter = encounter::compile(
        &saved.encounter,
        origin,
        At::Root.key("encounter"),
        pack,
        rules,
        checker,
    );
    let used: Features = saved
        .features
        .iter()
        .filter_map(|name| Features::named(name))
        .collect();
    let mut state = State {
        features: encounter.features | used.without(Features::SPACE),
        ..State::default()
    };
    let mut cast = Cast::new(ruleset, &saved.id, Arc::new(encounter));
    for role in &saved.play.cast {
        let at = At::Root.key("actors");
        let (stem, number) = role
            .id
            .split_once('#')
            .map_or((&*role.id, None), |(stem, number)| {
                (stem, number.parse().ok())
            });
        let member = member::compile(
            &role.member.clone().id(stem),
            at.key(&role.id),
            pack,
            rules,
            checker,
        );
        let Some(member) = member.filter(|_| checker.errors() == 0) else {
            continue;
        };
        let Some(team) = cast
            .find_team(&role.first_team)
            .filter(|_| cast.find(&role.id).is_none())
        else {
            checker.error(at.key(&role.id), || {
                "it is listed twice, or has no team".into()
            });
            continue;
        };
        let plain = Role::new(stem, &member.blueprint, team, &cast);
        let role = number.map_or_else(|| plain.clone(), |number| plain.numbered(number));
        enlist(&mut cast, &mut state, role, &member, team, true);
    }
    Some((cast, state))
}

/// Turns ids into handles. One that is not found is reported and stood in for, so that reading goes on.
struct Reader<'a, 'c> {
    cast: &'a Cast,
    checker: &'a mut Checker<'c>,
    /// How many of the cast had entered by the state being read.
    present: usize,
}

impl Reader<'_, '_> {
    fn require(&mut self, holds: bool, fault: &str) {
        if !holds {
            self.checker.error(At::Root.key("state"), || {
                format!("no battle can be in this state: {fault}")
            });
        }
    }

    fn actor(&mut self, id: &str) -> ActorId {
        let actor = self
            .cast
            .find(id)
            .filter(|actor| actor.index() < self.present);
        self.require(actor.is_some(), "it names an actor who is not there");
        actor.unwrap_or_default()
    }

    fn team(&mut self, id: &str) -> TeamId {
        let team = self.cast.find_team(id);
        self.require(team.is_some(), "it names a team that is not there");
        team.unwrap_or_default()
    }

    fn any_team(&mut self, id: &Option<String>) -> Option<TeamId> {
        id.as_ref().map(|id| self.team(id))
    }

    fn skill(&mut self, saved: &SavedSkill) -> SkillId {
        let (rules, at) = (self.cast.rules(), At::Root.key("state"));
        match saved.is_item {
            true => self
                .checker
                .find(at, "item", &saved.id, &rules.items)
                .map(|item| rules.items[item].skill.id),
            false => self.checker.find(at, "skill", &saved.id, &rules.skills),
        }
        .unwrap_or_default()
    }

    fn state(&mut self, saved: &SavedState, mut state: State) -> State {
        state.fighters.truncate(saved.actors.len());
        self.present = state.fighters.len();
        self.require(
            self.present > 0 && self.present == saved.actors.len(),
            "its actors do not add up",
        );
        if self.present == 0 {
            return state;
        }
        self.require(
            saved.round <= self.cast.encounter.max_rounds,
            "it is past its last round",
        );
        (state.round, state.turns) = (
            saved.round.min(limits::TURNS),
            saved.turns.min(u64::MAX / 2),
        );
        state.phase = match &saved.phase {
            SavedPhase::BetweenTurns => Phase::BetweenTurns,
            SavedPhase::Turn(id) => Phase::Turn(self.actor(id)),
            SavedPhase::Replacing(id) => Phase::Replacing(self.actor(id)),
            SavedPhase::Choosing(id) => Phase::Choosing(self.actor(id)),
            SavedPhase::Over(end) => Phase::Over {
                winner: self.any_team(&end.winner),
            },
        };
        state.turn = OpenTurn {
            stage: saved.turn.stage,
            steps: saved.turn.steps.min(2 * limits::MOVES as u16),
            time_spent: saved.turn.time_spent.clamp(0, WHOLE_TURN),
            moved: saved.turn.moved.map(|moved| moved.max(0)),
            delay: initiative(saved.turn.delay),
        };
        state.marks = self.marks(&saved.turn.marks, &mut state);
        state.verdict = saved.verdict.as_ref().map(|end| self.any_team(&end.winner));
        for (actor, fighter) in state.actors().zip(&saved.actors) {
            self.fighter(actor, fighter, &mut state);
        }
        self.lists(saved, &mut state);
        state.order = self.order(&saved.order, &state);
        state.is_unsettled = saved.is_unsettled;
        state.has_vacancies = state.fighters.iter().any(|fighter| fighter.is_vacancy);
        state
            .sides
            .rebuild(&state.fighters, self.cast.encounter.teams.len());
        for (actor, fighter) in state.actors().zip(&saved.actors) {
            state[actor].threat = match &fighter.threat {
                Some(own) => Threat {
                    damage: own.damage,
                    reach: own.reach.unwrap_or(f64::INFINITY),
                    resistance: own.resistance,
                },
                None => self.view(&state).fresh_threat(actor),
            };
        }
        self.require(
            can_decide(self.view(&state)),
            "the awaited actor cannot decide",
        );
        state
    }

    fn view<'s>(&'s self, state: &'s State) -> View<'s> {
        View {
            cast: self.cast,
            state,
            features: state.features,
        }
    }

    fn fighter(&mut self, actor: ActorId, saved: &SavedFighter, state: &mut State) {
        let (cast, at_actors) = (self.cast, At::Root.key("actors"));
        let at = at_actors.key(&saved.id);
        self.require(*cast[actor].id == saved.id, "its actors are out of order");
        let spot = Spot::from_point(saved.at);
        let is_on_map = |spot| {
            cast.encounter
                .ground
                .grid()
                .is_none_or(|grid| grid.tile_at(spot).is_some())
        };
        self.require(
            spot.is_some_and(|spot| !saved.place.is_on_field() || is_on_map(spot)),
            "an actor is off the map",
        );
        let mut other = |(id, turn): &(String, u32)| (self.actor(id), *turn);
        let stance = Stance {
            shield: saved.shield.clamp(0, limits::STAT),
            guard: saved
                .guard
                .map(|(percent, turn)| (percent.clamp(0, 100), turn)),
            cover: saved.cover.as_ref().map(&mut other),
            taunt: saved.taunt.as_ref().map(&mut other),
            nudge: initiative(saved.nudge),
        };
        let marks = self.marks(&saved.marks, state);
        for target in memory::members(&state.mark_sets[marks.targeted]) {
            state.fighters[target.index()].times_targeted += 1;
        }
        let turns = saved.turns.min(MOST_TURNS);
        state[actor] = Fighter {
            turns,
            team: self.team(&saved.team),
            place: saved.place,
            spot: spot.unwrap_or_default(),
            bank: match cast.encounter.schedule {
                Schedule::ChargeTime { threshold, .. } => initiative(saved.bank).min(2 * threshold),
                _ => initiative(saved.bank),
            },
            marks,
            stance,
            is_vacancy: saved.is_vacancy,
            is_leaving: saved.is_leaving,
            is_interrupted: saved.is_interrupted,
            is_worthless: saved.is_worthless,
            arrived_for: self.any_team(&saved.arrived_for),
            captured_by: self.any_team(&saved.captured_by),
            acted_on_turn: saved.acted_on_turn.min(turns),
            ..state[actor]
        };
        if state[actor].is_standing() {
            state[actor].acts_from = state.round + u32::from(saved.is_new);
        }
        self.slots(actor, saved, at, state);
        for (position, key) in trigger_keys(&cast[actor].blueprint, cast.rules())
            .iter()
            .enumerate()
        {
            let count = saved.times_fired.get(key).copied().unwrap_or(0);
            *state
                .times_fired
                .at_mut(state.fighters[actor.index()].times_fired, position) = count;
        }
        for (name, &value) in &saved.variables {
            state.variables.set(Some(actor), name, value);
        }
        saved.vitals.check(at, cast.rules(), self.checker);
        let (dice, scratch, silence) = (&mut Dice::new(0), &mut Scratch::default(), &mut ());
        let mut engine = Engine {
            cast,
            state,
            dice,
            scratch,
            mode: Full::new(silence),
            cause: Cause::Rules,
        };
        engine.set_vitals(actor, &saved.vitals, &saved.stats);
    }

    /// A skill that the pack still has, but the actor no longer knows, is simply dropped.
    fn slots(&mut self, actor: ActorId, saved: &SavedFighter, at: At, state: &mut State) {
        let (slots, turns) = (state[actor].slots, state[actor].turns);
        for (id, own) in &saved.skills {
            let skill = self
                .checker
                .find(at.key("skills"), "skill", id, &self.cast.rules().skills);
            let Some(position) = skill.and_then(|skill| self.cast[actor].blueprint.slot_of(skill))
            else {
                continue;
            };
            let slot = state.slots.at_mut(slots, position);
            slot.ready_on_turn = turns + own.ready_in.min(limits::TURNS + 1);
            (slot.uses, slot.used_on_turn) = (own.uses.min(limits::MOVES as u16), turns);
            (slot.charge, slot.is_disabled) = (own.charge.clamp(0, MOST_CHARGE), own.is_disabled);
        }
    }

    fn marks(&mut self, saved: &SavedMarks, state: &mut State) -> Marks {
        let mut marks = Marks::default();
        for (ids, set) in [
            (&saved.targeted, &mut marks.targeted),
            (&saved.attacked, &mut marks.attacked),
        ] {
            ids.iter()
                .for_each(|id| memory::insert(&mut state.mark_sets, set, self.actor(id)));
        }
        marks
    }

    fn order(&mut self, saved: &SavedOrder, state: &State) -> Order {
        self.require(
            saved.next <= saved.seats.len(),
            "it is past the end of its round",
        );
        let seats = saved.seats.iter().map(|seat| Seat {
            actor: self.actor(&seat.actor),
            phase: seat.phase,
            class: seat.class,
            is_extra: seat.is_extra,
            rank: seat.rank,
            initiative: initiative(seat.initiative),
        });
        let seats: Vec<_> = seats.collect();
        let is_patched =
            |seat: &Seat| seat.initiative != i64::from(state[seat.actor].get(StatId::INITIATIVE));
        Order {
            is_stale: saved.is_stale
                || !state.features.has(Features::SCHEDULE) && seats.iter().any(is_patched),
            seats,
            next: saved.next,
            is_in_group: saved.is_in_group && state.features.has(Features::SCHEDULE),
            turn_cost: initiative(saved.turn_cost),
            ticks_left: saved.ticks_left.min(limits::TURNS),
            now: initiative(saved.now).max(0),
            called: saved.called.as_ref().map(|id| self.actor(id)),
        }
    }

    /// The stock, the variables, the deeds and the arrivals.
    fn lists(&mut self, saved: &SavedState, state: &mut State) {
        let (ruleset, rules) = (&self.cast.ruleset, self.cast.rules());
        for (team, items) in &saved.stock {
            let (handle, at) = (self.team(team), At::Root.key("items"));
            for (id, &count) in items {
                if let Some(item) = self.checker.find(at.key(team), "item", id, &rules.items) {
                    state.set_stock(handle, item, count.min(limits::STAT as u32), rules);
                }
            }
        }
        for (name, &value) in &saved.variables {
            state.variables.set(None, name, value);
        }
        for deed in &saved.deeds {
            let (actor, skill) = (self.actor(&deed.actor), self.skill(&deed.skill));
            let targets = deed.targets.iter().enumerate();
            state.deeds.extend(targets.map(|(index, id)| Deed {
                actor,
                skill,
                target: self.actor(id),
                is_first: index == 0,
            }));
        }
        for arrival in &saved.arrivals {
            let member = member::compile(
                &arrival.member,
                At::Root.key("arrivals"),
                ruleset.pack(),
                rules,
                self.checker,
            );
            let Some(member) = member else { continue };
            let (team, cause) = (self.team(&arrival.team), self.cause(&arrival.cause));
            state.arrivals.push(Arrival {
                member,
                team,
                cause,
                is_benched: arrival.is_benched,
                yields_reward: arrival.yields_reward,
            });
        }
        let waiting: usize = state
            .arrivals
            .iter()
            .map(|arrival| arrival.member.count)
            .sum();
        self.require(
            self.present + waiting <= limits::ACTORS,
            "too many are waiting to join",
        );
    }

    fn cause(&mut self, saved: &SavedCause) -> Cause {
        let (rules, at) = (self.cast.rules(), At::Root.key("arrivals"));
        let mut status = |id| {
            self.checker
                .find(at, "status", id, &rules.statuses)
                .unwrap_or_default()
        };
        let (owner, bearer) = match saved {
            SavedCause::Rules => return Cause::Rules,
            SavedCause::Host => return Cause::Host,
            SavedCause::Hook => return Cause::Hook,
            SavedCause::Skill(skill) => return Cause::Skill(self.skill(skill)),
            SavedCause::Item(item) => return Cause::Item(self.skill(item)),
            SavedCause::Knockback(skill) => return Cause::Knockback(self.skill(skill)),
            SavedCause::Status(id) => return Cause::Status(status(id)),
            SavedCause::ActorTrigger(owner) => (owner, Bearer::Actor),
            SavedCause::StatusTrigger(owner, id) => (owner, Bearer::Status(status(id))),
            SavedCause::EquipmentTrigger(owner, id) => (
                owner,
                Bearer::Equipment(
                    self.checker
                        .find(at, "equipment", id, &rules.equipment)
                        .unwrap_or_default(),
                ),
            ),
        };
        Cause::Trigger {
            owner: self.actor(owner),
            bearer,
        }
    }
}

fn initiative(saved: i64) -> i64 {
    saved.clamp(-MOST_INITIATIVE, MOST_INITIATIVE)
}

/// Whether the question that the battle is asking has an answer.
fn can_decide(view: View) -> bool {
    match view.state.phase {
        Phase::Turn(actor) => view.state.is_active(actor),
        Phase::Replacing(actor) => {
            view.state[actor].is_vacancy && view.reserves(view.state[actor].team).next().is_some()
        }
        Phase::Choosing(actor) if view.clock().is_some() => view.state[actor].is_standing(),
        Phase::Choosing(actor) => {
            view.cast.encounter.schedule == Schedule::Phases
                && view.ready_actors().any(|ready| ready == actor)
        }
        Phase::BetweenTurns | Phase::Over { .. } => true,
    }
}
