//! Keeps effective stats in step with their modifiers, so that reading one is a plain load.

use crate::battle::Sink;
use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::limits;
use crate::ruleset::stats::StatId;
use crate::ruleset::status::Modifier;

impl View<'_> {
    #[cold]
    fn compute_stat(self, actor: ActorId, stat: StatId) -> i32 {
        let held = self.state.statuses[self.state[actor].statuses].iter();
        let modifiers = held.flat_map(|held| &self.cast.rules().statuses[held.status].modifiers);
        let own = modifiers.filter(|modifier| modifier.stat == stat);
        let flat: i64 = own.map(|modifier| i64::from(modifier.flat)).sum();
        stat.bound(i64::from(self.cast[actor].base_stats[stat.index()]) + flat)
    }
}

impl<S: Sink> Engine<'_, S> {
    /// Accounts for modifiers that were just gained (`sign` 1) or lost (-1).
    #[inline(always)]
    pub(super) fn shift_stats(&mut self, actor: ActorId, modifiers: &[Modifier], sign: i32) {
        for &Modifier { stat, flat } in modifiers {
            let before = self.view().stat(actor, stat);
            // A stat at one of its bounds has lost its true sum, so that one is added up again.
            let after = if before.abs() < limits::STAT && stat != StatId::MAX_HP {
                stat.bound((before + sign * flat).into())
            } else {
                self.view().compute_stat(actor, stat)
            };
            self.set_stat(actor, stat, after);
        }
    }

    #[inline(always)]
    fn set_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        let fighter = &mut self.state[actor];
        let Some(built_in) = fighter.stats.get_mut(stat.index()) else {
            return self.set_pack_stat(actor, stat, value);
        };
        *built_in = value;
        fighter.hp = fighter.hp.min(fighter.max_hp());
        if stat == StatId::INITIATIVE {
            self.state.order.invalidate();
        }
    }

    fn set_pack_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        let (list, arena) = (
            &mut self.state.fighters[actor.index()].shifted_stats,
            &mut self.state.shifted_stats,
        );
        if let Some(position) = arena[*list].iter().position(|entry| entry.0 == stat) {
            arena.remove(list, position);
        }
        if value != self.cast[actor].base_stats[stat.index()] {
            arena.push(list, (stat, value));
        }
    }
}
