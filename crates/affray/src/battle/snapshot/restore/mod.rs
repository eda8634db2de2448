//! Builds a battle again. Content that is gone is named, numbers are brought within today's bounds, and a
//! state that no battle could reach is refused.

mod definition;
mod fighter;
mod lists;

pub(crate) use definition::stage;

use std::sync::Arc;

use super::format::*;
use crate::battle::Battle;
use crate::battle::definition::BattleDefinition;
use crate::battle::engine::Scratch;
use crate::battle::state::order::{Order, TurnEntry};
use crate::battle::state::{ActorId, OpenTurn, Phase, RoundStage, State, TeamId, Threat};
use crate::battle::view::View;
use crate::limits;
use crate::pack::{At, Problems};
use crate::ruleset::check::Checker;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::skill::timing::WHOLE_TURN;
use crate::ruleset::stats::StatId;
use crate::ruleset::{Ruleset, SkillId};
use crate::save::SaveError;

/// Far above what play comes to, and far enough below the integer's end that play cannot get there.
const MOST_INITIATIVE: i64 = 1 << 54;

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
        let (definition, fresh) =
            ruleset.check(|checker| definition::assemble(ruleset, saved, checker))?;
        let state = ruleset.check(|checker| {
            let mut reader = Reader {
                definition: &definition,
                checker,
                present: 0,
            };
            let state = reader.state_with_history(&saved.play.state, &fresh);
            reader.require(state.phase != Phase::BetweenTurns, "nobody is awaited");
            Some(state)
        })?;
        Ok(Self {
            definition: Arc::new(definition),
            state,
            seed: saved.seed.0,
            dice,
            scratch: Scratch::default(),
        })
    }
}

/// The same for a state that was just written down and then cut short, which is only to be looked at. `fresh` has each actor
/// just enlisted.
pub(crate) fn lay_over(definition: &BattleDefinition, fresh: &State, saved: &SavedState) -> State {
    let mut problems = Problems::default();
    let checker = &mut Checker::new(&mut problems);
    Reader {
        definition,
        checker,
        present: 0,
    }
    .state_with_history(saved, fresh)
}

/// Turns ids into handles. One that is not found is reported and stood in for, so that reading goes on.
struct Reader<'a, 'c> {
    definition: &'a BattleDefinition,
    checker: &'a mut Checker<'c>,
    /// How many actors had entered by the state being read.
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
            .definition
            .find(id)
            .filter(|actor| actor.index() < self.present);
        self.require(actor.is_some(), "it names an actor who is not there");
        actor.unwrap_or_default()
    }

    fn team(&mut self, id: &str) -> TeamId {
        let team = self.definition.find_team(id);
        self.require(team.is_some(), "it names a team that is not there");
        team.unwrap_or_default()
    }

    fn any_team(&mut self, id: &Option<String>) -> Option<TeamId> {
        id.as_ref().map(|id| self.team(id))
    }

    fn skill(&mut self, saved: &SavedSkill) -> SkillId {
        let (rules, at) = (self.definition.rules(), At::Root.key("state"));
        match saved.is_item {
            true => self
                .checker
                .find(at, "item", &saved.id, &rules.items)
                .map(|item| rules.items[item].skill.id),
            false => self.checker.find(at, "skill", &saved.id, &rules.skills),
        }
        .unwrap_or_default()
    }

    fn state_with_history(&mut self, saved: &SavedState, fresh: &State) -> State {
        let (definition, mut state) = (self.definition, self.state(saved, fresh.clone()));
        let rounds = definition.rules().settings.history * usize::from(definition.recall.rounds);
        // Each round would name the same losses again.
        state.history = (saved.history.iter().take(rounds))
            .map_while(|round| {
                (self.checker.errors() == 0).then(|| Arc::new(self.state(round, fresh.clone())))
            })
            .collect();
        state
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
            saved.round <= self.definition.encounter.max_rounds,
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
            SavedPhase::Declaring(id) => Phase::Declaring(self.actor(id)),
            SavedPhase::Over(end) => Phase::Over {
                winner: self.any_team(&end.winner),
            },
        };
        state.turn = OpenTurn {
            stage: saved.turn.stage,
            steps: saved.turn.steps.min(2 * limits::SKILLS_PER_TURN as u16),
            paces: saved.turn.paces,
            extra_actions: saved.turn.extra_actions.min(limits::EXTRA_TURNS as u16),
            time_spent: saved.turn.time_spent.clamp(0, WHOLE_TURN),
            moved: saved.turn.moved.map(|moved| moved.max(0)),
            delay: initiative(saved.turn.delay),
        };
        self.marks(&saved.turn.marks, None, &mut state);
        state.verdict = saved.verdict.as_ref().map(|end| self.any_team(&end.winner));
        for (actor, fighter) in state.actors().zip(&saved.actors) {
            self.fighter(actor, fighter, &mut state);
        }
        self.lists(saved, &mut state);
        state.has_vacancies = state.fighters.iter().any(|fighter| fighter.is_vacancy);
        state
            .sides
            .rebuild(&state.fighters, self.definition.encounter.teams.len());
        // Only now, since a formula may read anyone.
        self.silently(&mut state, |engine| {
            engine
                .state
                .actors()
                .for_each(|actor| engine.refresh_extras(actor));
            (engine.state.actors().zip(&saved.actors))
                .for_each(|(actor, own)| engine.fit_vitals(actor, &own.stats));
        });
        state.order = self.order(&saved.order, &state);
        state.is_unsettled = saved.is_unsettled;
        for (actor, fighter) in state.actors().zip(&saved.actors) {
            if !self.definition.recall.targets {
                break;
            }
            state.threats[actor.index()] = match &fighter.threat {
                Some(own) => Threat {
                    damage: own.damage,
                    reach: own.reach.unwrap_or(f64::INFINITY),
                    resistance: own.resistance,
                },
                None => self.view(&state).threat(actor),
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
            definition: self.definition,
            state,
        }
    }

    fn order(&mut self, saved: &SavedOrder, state: &State) -> Order {
        self.require(
            saved.next <= saved.seats.len(),
            "it is past the end of its round",
        );
        self.require(
            saved.stage == RoundStage::Acting || self.definition.declared().is_some(),
            "its rounds are not declared",
        );
        let seats = saved.seats.iter().map(|seat| TurnEntry {
            actor: self.actor(&seat.actor),
            phase: seat.phase,
            class: seat.class,
            is_extra: seat.is_extra,
            rank: seat.rank,
            initiative: initiative(seat.initiative),
        });
        let seats: Vec<_> = seats.collect();
        let is_patched = |entry: &TurnEntry| {
            let fighter = &state[entry.actor];
            (entry.class, entry.initiative)
                != (fighter.class(), fighter.get(StatId::INITIATIVE).into())
        };
        let is_nudged = state.fighters.iter().any(|fighter| fighter.nudge != 0);
        Order {
            is_stale: saved.is_stale
                || !self.definition.reorders && (is_nudged || seats.iter().any(is_patched)),
            entries: seats,
            next: saved.next,
            is_in_group: saved.is_in_group && self.definition.has_schedule,
            turn_cost: initiative(saved.turn_cost),
            ticks_left: saved.ticks_left.min(limits::TURNS),
            now: initiative(saved.now).max(0),
            called: saved.called.as_ref().map(|id| self.actor(id)),
            stage: saved.stage,
            granted: (state.round, saved.granted),
        }
    }
}

fn initiative(saved: i64) -> i64 {
    saved.clamp(-MOST_INITIATIVE, MOST_INITIATIVE)
}

/// Whether the question that the battle is asking has an answer.
fn can_decide(view: View) -> bool {
    match view.state.phase {
        Phase::Turn(actor) => {
            view.state.is_active(actor)
                && matches!(
                    view.state.order.stage,
                    RoundStage::Acting | RoundStage::ExtraTurn
                )
        }
        Phase::Declaring(actor) => {
            view.state.order.stage == RoundStage::Declaring && view.state.is_active(actor)
        }
        Phase::Replacing(actor) => {
            view.state[actor].is_vacancy && view.reserves(view.state[actor].team).next().is_some()
        }
        Phase::Choosing(actor) if view.clock().is_some() => view.state[actor].is_standing(),
        Phase::Choosing(actor) => {
            view.definition.encounter.schedule == Schedule::Phases
                && view.ready_actors().any(|ready| ready == actor)
        }
        Phase::BetweenTurns | Phase::Over { .. } => true,
    }
}
