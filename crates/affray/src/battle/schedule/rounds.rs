//! Orders that are fixed when a round starts: by initiative with its options, or by team.

use crate::battle::engine::{Engine, Mode};
use crate::battle::state::order::TurnEntry;
use crate::battle::state::{ActorId, Fighter};
use crate::pack::Control;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::features::Features;
use crate::ruleset::stats::StatId;

pub(super) fn class_of(fighter: &Fighter) -> i8 {
    i8::from(fighter.get(StatId::ALWAYS_LAST) > 0) - i8::from(fighter.get(StatId::ALWAYS_FIRST) > 0)
}

impl<M: Mode> Engine<'_, M> {
    pub(super) fn order_round(&mut self) {
        let schedule = self.definition.encounter.schedule;
        // The old entries stay for now, since a preview finds its targets through them.
        let mut entries = std::mem::take(&mut self.scratch.entries);
        entries.clear();
        for actor in self.state.actors() {
            let fighter = &self.state[actor];
            if !fighter.place.is_on_field() {
                continue;
            }
            let mut entry = TurnEntry {
                actor,
                phase: if schedule == Schedule::Phases {
                    fighter.team.0
                } else {
                    0
                },
                class: class_of(fighter),
                is_extra: false,
                rank: fighter.rank,
                initiative: fighter.get(StatId::INITIATIVE).into(),
            };
            if matches!(schedule, Schedule::Rounds { .. } | Schedule::Phases) {
                entry.initiative -= self.previewed_delay(actor);
            }
            entries.push(entry);
        }
        self.scratch.entries = std::mem::replace(&mut self.state.order.entries, entries);
        match schedule {
            Schedule::Rounds {
                carry_over,
                max_turns,
                ..
            } => self.bank_and_repeat(carry_over, max_turns),
            Schedule::ChargeTime {
                ticks_per_round, ..
            } => self.state.order.ticks_left = ticks_per_round,
            Schedule::Phases | Schedule::Clock { .. } => {}
        }
        for entry in self
            .state
            .order
            .entries
            .iter_mut()
            .filter(|entry| !entry.is_extra)
        {
            entry.initiative +=
                std::mem::take(&mut self.state.fighters[entry.actor.index()].stance.nudge);
        }
        self.state.order.sort_from(0);
    }

    /// The delays of what the AI would choose, worked out on a copy of the dice.
    fn previewed_delay(&mut self, actor: ActorId) -> i64 {
        let (fighter, blueprint) = (&self.state[actor], &self.definition[actor].blueprint);
        let is_planned = self.definition.team(fighter.team).control == Control::Ai
            && blueprint.ai.custom.is_none();
        if !(blueprint.features.has(Features::DELAY) && is_planned && fighter.is_standing()) {
            return 0;
        }
        self.with_plan(|engine, plan| {
            let (view, dice, scratch) = engine.parts();
            view.planner(actor, &mut dice.clone(), &mut scratch.scoring)
                .for_next_turn()
                .fill(plan);
            plan.used()
                .map(|step| i64::from(view.definition.known(actor, step.slot).skill.timing.delay))
                .sum()
        })
    }

    fn bank_and_repeat(&mut self, carry_over: bool, max_turns: Option<i64>) {
        let (order, fighters) = (&mut self.state.order, &mut self.state.fighters);
        let standing = order
            .entries
            .iter()
            .filter(|entry| fighters[entry.actor.index()].is_standing());
        let slowest = standing.map(|entry| entry.initiative).min().unwrap_or(0);
        let cost = max_turns.map_or(0, |_| slowest.max(0));
        order.turn_cost = if carry_over { cost } else { 0 };
        for index in 0..order.entries.len() {
            let fighter = &mut fighters[order.entries[index].actor.index()];
            if !fighter.is_standing() {
                continue;
            }
            if carry_over {
                fighter.bank += order.entries[index].initiative;
                order.entries[index].initiative = fighter.bank;
            }
            let first = order.entries[index];
            let turns = first
                .initiative
                .checked_div(cost)
                .unwrap_or(1)
                .min(max_turns.unwrap_or(1));
            let later = (1..turns).map(|turn| TurnEntry {
                is_extra: true,
                initiative: first.initiative - turn * cost,
                ..first
            });
            order.entries.extend(later);
        }
    }

    pub(super) fn next_in_order(&mut self, simultaneous: bool) -> Option<ActorId> {
        let state = &mut *self.state;
        let actor = state.order.take_next(&state.fighters, state.round)?;
        state[actor].bank -= state.order.turn_cost;
        state.order.is_in_group |=
            simultaneous && state.order.is_next_tied(&state.fighters, state.round);
        Some(actor)
    }
}
