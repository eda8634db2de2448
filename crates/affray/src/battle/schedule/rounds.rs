//! Orders that are fixed when a round starts: by initiative with its options, or by team.

use crate::battle::dice::Dice;
use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::state::order::TurnEntry;
use crate::battle::view::View;
use crate::limits;
use crate::pack::{Control, Ties};
use crate::ruleset::SkillId;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::stats::StatId;

impl View<'_> {
    /// The lower goes first, of two whose turns would come at one moment.
    #[inline(always)]
    pub(super) fn tie_break(self, actor: ActorId) -> u16 {
        let drawn = match self.definition.encounter.ties {
            Ties::Id => None,
            Ties::Random => self
                .state
                .order
                .entries
                .iter()
                .find(|entry| entry.actor == actor),
        };
        drawn.map_or(self.state[actor].rank, |entry| entry.rank)
    }
}

impl Engine<'_> {
    /// Gives everyone on the field its turns. The entries keep their old order until they are sorted, which is
    /// then quick.
    #[inline(never)]
    pub(super) fn order_round(&mut self) {
        let (schedule, state) = (self.definition.encounter.schedule, &mut *self.state);
        let (is_phased, mut is_nudged) = (matches!(schedule, Schedule::Phases), false);
        state.order.entries.retain_mut(|entry| {
            let fighter = &state.fighters[entry.actor.index()];
            entry.phase = if is_phased { fighter.team.0 } else { 0 };
            (entry.class, entry.rank) = (fighter.class(), fighter.rank);
            entry.initiative = fighter.get(StatId::INITIATIVE).into();
            is_nudged |= fighter.nudge != 0;
            fighter.place.is_on_field() && !entry.is_extra
        });
        // Until the round opens, nobody has a turn to come.
        state.order.next = state.order.entries.len();
        if self.definition.reorders {
            self.apply_schedule(schedule);
        } else {
            // A nudge counts for one round.
            self.state.order.is_stale = is_nudged;
        }
        // Those of a declared round count once everyone has chosen.
        is_nudged &= self.definition.declared().is_none();
        let state = &mut *self.state;
        for entry in state
            .order
            .entries
            .iter_mut()
            .take_while(|entry| is_nudged && !entry.is_extra)
        {
            entry.initiative += std::mem::take(&mut state.fighters[entry.actor.index()].nudge);
        }
        state.order.sort_from(0);
    }

    /// Deals the entries' ranks out afresh, if ties go by chance.
    pub(super) fn draw_ties(&mut self) {
        if self.definition.encounter.ties == Ties::Id || self.scratch.is_preview {
            return;
        }
        let entries = &mut self.state.order.entries;
        for last in 1..entries.len() {
            let other = self.dice.roll(last as u32 + 1) as usize;
            (entries[last].rank, entries[other].rank) = (entries[other].rank, entries[last].rank);
        }
    }

    fn apply_schedule(&mut self, schedule: Schedule) {
        if let Schedule::Declared(_) = schedule {
            return;
        }
        self.draw_ties();
        if matches!(schedule, Schedule::Rounds { .. } | Schedule::Phases) {
            let has_speed = self.definition.rules().settings.speed.is_some();
            for position in 0..self.state.order.entries.len() {
                let actor = self.state.order.entries[position].actor;
                if has_speed && self.state[actor].is_standing() {
                    let (speed, most) = (
                        self.pack_speed(actor, SkillId::NAMELESS),
                        i64::from(limits::STAT),
                    );
                    self.state.order.entries[position].initiative =
                        speed.round().clamp(-most, most);
                }
                if self.definition[actor].blueprint.has_delays {
                    self.state.order.entries[position].initiative -= self.previewed_delay(actor);
                }
            }
        }
        match schedule {
            Schedule::Rounds {
                carry_over,
                max_turns,
                ..
            } if carry_over || max_turns.is_some() => self.bank_and_repeat(carry_over, max_turns),
            Schedule::ChargeTime {
                ticks_per_round, ..
            } => self.state.order.ticks_left = ticks_per_round,
            _ => {}
        }
    }

    /// The delays of what the AI would choose, taking the likelier side of each chance. It owes nothing to the
    /// battle's dice, which the order of turns would otherwise give away.
    fn previewed_delay(&mut self, actor: ActorId) -> i64 {
        let (fighter, blueprint) = (&self.state[actor], &self.definition[actor].blueprint);
        let is_planned = self.definition.team(fighter.team).control == Control::Ai
            && blueprint.ai.custom.is_none();
        if !(is_planned && fighter.is_standing()) {
            return 0;
        }
        self.with_plan(|engine, plan| {
            let (view, _, scratch) = engine.parts();
            view.planner(actor, &mut Dice::new(0), &mut scratch.scoring)
                .for_next_turn()
                .fill(plan);
            (plan.steps.iter().filter(|step| step.is_use()))
                .map(|step| {
                    i64::from(
                        view.definition
                            .skill_slot(actor, step.slot)
                            .skill
                            .timing
                            .delay,
                    )
                })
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
