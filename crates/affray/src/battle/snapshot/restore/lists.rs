//! The stock, the variables, the action records and the arrivals of a saved state.

use super::Reader;

use crate::battle::snapshot::format::*;
use crate::battle::state::memory::ActionRecord;
use crate::battle::state::{Arrival, Chosen, Holder, State};
use crate::battle::{Cause, Sign};
use crate::limits;
use crate::pack::{
    At, {self},
};
use crate::ruleset::Bearer;
use crate::ruleset::actor::member;
use crate::ruleset::space::geometry::Spot;

impl Reader<'_, '_> {
    pub(super) fn lists(&mut self, saved: &SavedState, state: &mut State) {
        let rules = self.definition.rules();
        for (team, items) in &saved.stock {
            let (handle, at) = (self.team(team), At::Root.key("items"));
            for (id, &count) in items {
                if let Some(item) = self.checker.find(at.key(team), "item", id, &rules.items) {
                    state.set_stock(handle, item, count.min(limits::STAT as u32));
                }
            }
        }
        let teams = Vec::from_iter(
            saved
                .teams
                .iter()
                .map(|(id, own)| (Holder::Team(self.team(id)), own)),
        );
        for (holder, own) in teams.into_iter().chain([(Holder::Field, &saved.field)]) {
            own.statuses
                .iter()
                .for_each(|held| held.check(At::Root.key("state"), rules, self.checker));
            self.silently(state, |engine| {
                own.statuses
                    .iter()
                    .for_each(|held| engine.set_status(holder, held));
                engine.set_numbers(holder.into(), &own.numbers);
            });
        }
        for (name, &value) in &saved.variables {
            state.variables.set(None, name, value);
        }
        self.tiles(saved, state);
        saved
            .shown
            .iter()
            .for_each(|shown| _ = self.shown(shown, state));
        let granted = saved
            .order
            .extra_turns
            .iter()
            .take(2 * limits::EXTRA_TURNS as usize);
        state.extra_turns = granted.map(|id| self.actor(id)).collect();
        self.require(
            saved.choices.is_empty() || self.definition.encounter.schedule.lost_target().is_some(),
            "its rounds are not declared",
        );
        for (id, parts) in &saved.choices {
            let actor = self.actor(id);
            for part in parts
                .iter()
                .take(2 * limits::SKILLS_PER_TURN + limits::ACTORS)
            {
                state.add_to_choice(actor, self.chosen(part));
            }
        }
        for record in &saved.deeds {
            let (actor, skill) = (self.actor(&record.actor), self.skill(&record.skill));
            let targets = record.targets.iter().enumerate();
            state
                .records
                .extend(targets.map(|(index, id)| ActionRecord {
                    actor,
                    skill,
                    target: self.actor(id),
                    is_first: index == 0,
                }));
        }
        for arrival in &saved.arrivals {
            let Some(member) = self.newcomer(&arrival.member.0) else {
                continue;
            };
            let (team, cause) = (self.team(&arrival.team), self.cause(&arrival.cause));
            state.arrivals.push(Arrival {
                member,
                team,
                cause,
                is_benched: arrival.is_benched,
                yields_reward: arrival.yields_reward,
                form_of: arrival.form_of.as_ref().map(|id| self.actor(id)),
            });
        }
        let waiting: usize = state
            .arrivals
            .iter()
            .filter(|arrival| arrival.form_of.is_none())
            .map(|arrival| arrival.member.count)
            .sum();
        self.require(
            self.present + waiting <= limits::ACTORS,
            "too many are waiting to join",
        );
    }

    /// What the pack no longer has needs no hiding, and is dropped.
    fn shown(&mut self, saved: &SavedShown, state: &mut State) -> Option<()> {
        let rules = self.definition.rules();
        let sign = match &saved.sign {
            SavedSign::Entered => Sign::Entered,
            SavedSign::Seen => Sign::Seen,
            SavedSign::Skill(skill) => Sign::Skill(rules.skills.find(&skill.id)?),
            SavedSign::Equipment(id) => Sign::Equipment(rules.equipment.find(id)?),
            SavedSign::Ability(id) => Sign::Ability(rules.abilities.find(id)?),
            SavedSign::OwnTriggers => Sign::OwnTriggers,
            SavedSign::TeamTriggers => Sign::TeamTriggers,
        };
        state
            .shown
            .note(self.actor(&saved.actor), sign, saved.is_at_start);
        Some(())
    }

    fn tiles(&mut self, saved: &SavedState, state: &mut State) {
        let Some(drawn) = self
            .definition
            .encounter
            .ground
            .grid()
            .filter(|_| !saved.tiles.is_empty())
        else {
            return self.require(saved.tiles.is_empty(), "it has no map");
        };
        let mut grid = drawn.clone();
        for (symbol, points) in &saved.tiles {
            let Some(kind) = symbol.parse().ok().and_then(|symbol| drawn.kind_of(symbol)) else {
                self.checker
                    .error(At::Root.key("state"), || format!("unknown tile `{symbol}`"));
                continue;
            };
            for &point in points {
                let tile = Spot::from_point(point).and_then(|spot| drawn.tile_at(spot));
                self.require(tile.is_some(), "a tile is off the map");
                tile.into_iter()
                    .for_each(|tile| grid.lay(tile, kind.cell.kind));
            }
        }
        state.relaid.0 = Some(grid.into());
    }

    fn chosen(&mut self, saved: &SavedChosen) -> Chosen {
        match saved {
            SavedChosen::Skill(skill) => Chosen::Skill(self.skill(skill)),
            SavedChosen::Target(id) => Chosen::Target(self.actor(id)),
            SavedChosen::Move(to) => Spot::from_point(*to).map_or(Chosen::Pass, Chosen::Move),
            SavedChosen::Swap(id) => Chosen::Swap(self.actor(id)),
            SavedChosen::Capture(id, bonus) => {
                Chosen::Capture(self.actor(id), (*bonus).clamp(0, limits::MULTIPLIER))
            }
            SavedChosen::Flee => Chosen::Flee,
            SavedChosen::CallForHelp => Chosen::CallForHelp,
            SavedChosen::Wait => Chosen::Wait,
            SavedChosen::Roam => Chosen::Roam,
            SavedChosen::Pass => Chosen::Pass,
        }
    }

    /// Its HP and PP are brought within today's bounds, where a pack's would be refused.
    fn newcomer(&mut self, saved: &pack::Member) -> Option<member::Member> {
        let (pack, rules, at) = (
            self.definition.ruleset.pack(),
            self.definition.rules(),
            At::Root.key("arrivals"),
        );
        let rested = pack::Member {
            hp: None,
            pp: Default::default(),
            ..saved.clone()
        };
        let mut member = member::compile(&rested, at, pack, rules, self.checker)?;
        let blueprint = &member.blueprint;
        member.hp = saved
            .hp
            .map(|hp| hp.clamp(0, blueprint.max_hp(rules).into()) as i32);
        let pp = saved.pp.iter().filter_map(|(id, &pp)| {
            let skill = self
                .checker
                .find(at.key("pp"), "skill", id, &rules.skills)?;
            let max_pp = Some(rules.skills[skill].max_pp).filter(|&max_pp| max_pp > 0)?;
            Some((blueprint.slot_of(skill)?, pp.clamp(0, max_pp.into()) as u32))
        });
        member.pp = pp.collect();
        Some(member)
    }

    fn cause(&mut self, saved: &SavedCause) -> Cause {
        let (rules, at) = (self.definition.rules(), At::Root.key("arrivals"));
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
            SavedCause::AbilityTrigger(owner, id) => (
                owner,
                Bearer::Ability(
                    self.checker
                        .find(at, "ability", id, &rules.abilities)
                        .unwrap_or_default(),
                ),
            ),
            SavedCause::SkillTrigger(owner, skill) => (owner, Bearer::Skill(self.skill(skill))),
            SavedCause::TeamTrigger(owner) => (owner, Bearer::Team),
            SavedCause::FieldTrigger(owner) => (owner, Bearer::Field),
            SavedCause::RulesTrigger(owner) => (owner, Bearer::Rules),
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
