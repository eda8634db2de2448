//! Keeps effective stats in step with their modifiers, so that reading one is a plain load.

use crate::battle::EventKind;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::extension::{AfterStatChange, BeforeStatChange, StatRead};
use crate::limits;
use crate::ruleset::features::Features;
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

impl<M: Mode> Engine<'_, M> {
    /// Accounts for modifiers that were just gained (`sign` 1) or lost (-1).
    #[inline(always)]
    pub(super) fn shift_stats(&mut self, actor: ActorId, modifiers: &[Modifier], sign: i32) {
        for &Modifier { stat, flat } in modifiers {
            let before = self.view().stat(actor, stat);
            // A stat at one of its bounds, or one that a hook has touched, has lost its true sum.
            if before.abs() < limits::STAT && stat != StatId::MAX_HP && !self.uses(Features::HOOKS)
            {
                self.set_stat(actor, stat, stat.bound((before + sign * flat).into()));
            } else {
                self.refresh_stat(actor, stat);
            }
        }
        if M::IS_FULL && !modifiers.is_empty() {
            self.refresh_threat(actor);
        }
    }

    /// Works out afresh whatever may depend on more than an actor's modifiers.
    pub(in crate::battle) fn refresh_stats(&mut self, actor: ActorId) {
        if self.is_hooked::<StatRead>() {
            self.cast
                .rules()
                .stats
                .all()
                .for_each(|stat| self.refresh_stat(actor, stat));
        }
        self.refresh_threat(actor);
    }

    #[cold]
    fn refresh_stat(&mut self, actor: ActorId, id: StatId) {
        let (stat, mut to) = (
            self.cast.rules().stats.name(id),
            self.view().compute_stat(actor, id),
        );
        if let Some(read) = self.hook(|_| StatRead {
            actor,
            stat: stat.clone(),
            value: to,
        }) {
            to = id.bound(read.value.into());
        }
        let from = self.view().stat(actor, id);
        if from == to {
            return;
        }
        if let Some(change) = self.hook(|_| BeforeStatChange {
            actor,
            stat: stat.clone(),
            from,
            to,
            vetoed: false,
        }) {
            to = if change.vetoed {
                return;
            } else {
                id.bound(change.to.into())
            };
        }
        self.set_stat(actor, id, to);
        if id == StatId::MAX_HP {
            let hp = self.state[actor].hp.min(to);
            self.state[actor].hp = hp;
            if !self.state.phase.is_over() {
                self.emit(EventKind::MaxHpChanged {
                    actor,
                    hp,
                    max_hp: to,
                });
            }
        }
        self.hook(|_| AfterStatChange {
            actor,
            stat: stat.clone(),
            from,
            to,
        });
    }

    #[inline(always)]
    fn set_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        let fighter = &mut self.state[actor];
        let Some(built_in) = fighter.stats.get_mut(stat.index()) else {
            return self.set_pack_stat(actor, stat, value);
        };
        *built_in = value;
        if M::IS_FULL {
            // No longer being undying is as good as a blow.
            self.state.is_unsettled |= fighter.hp <= 0;
            self.state.features |= stat.features();
        }
        if stat == StatId::INITIATIVE {
            self.state.order.is_stale = true;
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
