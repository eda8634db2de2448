//! Keeps effective stats in step with their modifiers, so that reading one is a plain load.

use crate::battle::EventKind;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::extension::{AfterStatChange, BeforeStatChange, StatRead};
use crate::limits;
use crate::ruleset::features::Features;
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::derived::base_of;
use crate::ruleset::stats::modifiers::{Modifier, Potency};

impl View<'_> {
    pub(crate) fn compute_stat(self, actor: ActorId, stat: StatId) -> i32 {
        let (rules, role) = (self.definition.rules(), &self.definition[actor]);
        let held = self.state.statuses[self.state[actor].statuses].iter();
        let of_statuses = held.flat_map(|held| {
            rules.statuses[held.status]
                .modifiers
                .iter()
                .map(|modifier| (modifier, held.potency))
        });
        let modifiers = role
            .lasting
            .iter()
            .map(|modifier| (modifier, Potency::ONE))
            .chain(of_statuses);
        (rules.stat_rules).effective(
            stat,
            base_of(&role.blueprint.stats, stat),
            modifiers,
            |other| self.stat(actor, other),
        )
    }
}

impl<M: Mode> Engine<'_, M> {
    /// Accounts for modifiers that were just gained (`sign` 1) or lost (-1).
    #[inline(always)]
    pub(super) fn shift_stats(&mut self, actor: ActorId, modifiers: &[Modifier], sign: i32) {
        for &Modifier { stat, flat, .. } in modifiers {
            let before = self.view().stat(actor, stat);
            // A stat at one of its bounds, or one that a hook or a percent has touched, has lost its true sum.
            if before.abs() < limits::STAT
                && stat != StatId::MAX_HP
                && !self.uses(Features::HOOKS | Features::STATS)
            {
                self.set_stat(actor, stat, stat.bound((before + sign * flat).into()));
            } else {
                self.refresh_stat(actor, stat);
            }
        }
        if M::IS_FULL && !modifiers.is_empty() {
            self.definition
                .rules()
                .stat_rules
                .derived
                .iter()
                .for_each(|&stat| self.refresh_stat(actor, stat));
            self.refresh_threat(actor);
        }
    }

    /// Works out afresh whatever may depend on more than an actor's modifiers.
    pub(crate) fn refresh_stats(&mut self, actor: ActorId) {
        if self.is_hooked::<StatRead>() {
            self.definition
                .rules()
                .stats_in_order()
                .for_each(|stat| self.refresh_stat(actor, stat));
        }
        self.refresh_threat(actor);
    }

    #[cold]
    fn refresh_stat(&mut self, actor: ActorId, id: StatId) {
        let (stat, mut to) = (
            self.definition.rules().stats.name(id),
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
    pub(crate) fn set_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        let fighter = &mut self.state[actor];
        let Some(built_in) = fighter.stats.get_mut(stat.index()) else {
            return self.set_pack_stat(actor, stat, value);
        };
        *built_in = value;
        if M::IS_FULL {
            // No longer being undying is as good as a hit.
            self.state.is_unsettled |= fighter.hp <= 0;
            self.state.features |= stat.features();
        }
        if stat == StatId::INITIATIVE {
            self.state.order.is_stale = true;
        }
    }

    fn set_pack_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        self.state[actor].may_resist = true;
        let (list, arena) = (
            &mut self.state.fighters[actor.index()].shifted_stats,
            &mut self.state.shifted_stats,
        );
        if let Some(position) = arena[*list].iter().position(|entry| entry.0 == stat) {
            arena.remove(list, position);
        }
        if value != self.definition[actor].resting_stats[stat.index()] {
            arena.push(list, (stat, value));
        }
    }
}
