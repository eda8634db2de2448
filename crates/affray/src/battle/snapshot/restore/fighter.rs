//! One actor's share of a saved state.

use super::{Reader, initiative};

use crate::battle::dice::Dice;
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::snapshot::format::*;
use crate::battle::state::memory::{Mark, members};
use crate::battle::state::{ActorId, Fighter, Holder, State};
use crate::limits;
use crate::pack::At;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::skill::timing::MOST_CHARGE;
use crate::ruleset::space::geometry::Spot;

/// Leaves room to go on counting.
const MOST_TURNS: u32 = 1 << 31;

impl Reader<'_, '_> {
    pub(super) fn fighter(&mut self, actor: ActorId, saved: &SavedFighter, state: &mut State) {
        let (definition, at_actors) = (self.definition, At::Root.key("actors"));
        let at = at_actors.key(&saved.id);
        self.require(
            *definition[actor].id == saved.id,
            "its actors are out of order",
        );
        let spot = Spot::from_point(saved.at);
        let is_on_map = |spot| {
            definition
                .encounter
                .ground
                .grid()
                .is_none_or(|grid| grid.tile_at(spot).is_some())
        };
        self.require(
            spot.is_some_and(|spot| !saved.place.is_on_field() || is_on_map(spot)),
            "an actor is off the map",
        );
        self.marks(&saved.marks, Some(actor), state);
        for target in members(state.marks.set(Some(actor), Mark::Targeted)) {
            state.fighters[target.index()].times_targeted += 1;
        }
        let turns = saved.turns.min(MOST_TURNS);
        state[actor] = Fighter {
            turns,
            team: self.team(&saved.team),
            place: saved.place,
            spot: spot.unwrap_or_default(),
            facing: saved.facing,
            line: saved.line.unwrap_or(actor.0),
            bank: match definition.encounter.schedule {
                Schedule::ChargeTime { threshold, .. } => initiative(saved.bank).min(2 * threshold),
                _ => initiative(saved.bank),
            },
            nudge: initiative(saved.nudge),
            is_spared: saved.is_spared,
            last_skill: saved
                .last_skill
                .as_ref()
                .map(|(skill, streak)| (self.skill(skill), *streak)),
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
        for (name, &value) in &saved.variables {
            state.variables.set(Some(actor), name, value);
        }
        saved.vitals.check(at, definition.rules(), self.checker);
        self.silently(state, |engine| {
            engine.set_vitals(actor, &saved.vitals);
            engine.set_numbers(Holder::Actor(actor).into(), &saved.numbers);
        });
    }

    pub(super) fn silently(&self, state: &mut State, act: impl FnOnce(&mut Engine)) {
        let (dice, scratch) = (&mut Dice::new(0), &mut Scratch::default());
        act(&mut Engine {
            definition: self.definition,
            state,
            dice,
            scratch,
            audience: Audience::Nobody,
        });
    }

    /// A skill that the pack still has, but the actor no longer knows, is simply dropped.
    fn slots(&mut self, actor: ActorId, saved: &SavedFighter, at: At, state: &mut State) {
        let (slots, turns) = (state[actor].slots, state[actor].turns);
        for (id, own) in &saved.skills {
            let skill = self.checker.find(
                at.key("skills"),
                "skill",
                id,
                &self.definition.rules().skills,
            );
            let Some(position) =
                skill.and_then(|skill| self.definition[actor].blueprint.slot_of(skill))
            else {
                continue;
            };
            let slot = state.slots.at_mut(slots, position);
            slot.ready_on_turn = turns + own.ready_in.min(limits::TURNS + 1);
            (slot.uses, slot.used_on_turn) = (own.uses.min(limits::SKILLS_PER_TURN as u16), turns);
            (slot.charge, slot.is_disabled) = (own.charge.clamp(0, MOST_CHARGE), own.is_disabled);
        }
    }

    /// They are dropped when nothing in the battle reads them any more.
    pub(super) fn marks(&mut self, saved: &SavedMarks, turn: Option<ActorId>, state: &mut State) {
        for (ids, mark) in [
            (&saved.targeted, Mark::Targeted),
            (&saved.attacked, Mark::Attacked),
        ] {
            ids.iter()
                .for_each(|id| state.marks.insert(turn, mark, self.actor(id)));
        }
    }
}
