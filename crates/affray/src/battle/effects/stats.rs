//! Keeps effective stats in step with their modifiers, so that reading one is a plain load.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::reactions::triggers::TriggerEvent;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::extension::{AfterStatChange, BeforeStatChange, StatRead};
use crate::limits;
use crate::pack::Occasion;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::status::Status;
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::derived::base_of;
use crate::ruleset::stats::modifiers::Potency;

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

impl Engine<'_> {
    /// Accounts for a status that was just gained (`sign` 1) or lost (-1).
    #[inline(always)]
    pub(super) fn shift_stats(
        &mut self,
        actor: ActorId,
        status: &Status,
        potency: Potency,
        sign: i32,
    ) {
        if status.modifiers.is_empty() {
            return;
        }
        let fighter = &mut self.state.fighters[actor.index()];
        let is_sum = status.is_additive
            && potency == Potency::ONE
            && fighter.hp > 0
            && !fighter.extras.any(Extras::HOOKS | Extras::SCALED_STATS);
        for (position, modifier) in status.modifiers.iter().enumerate() {
            match fighter.stats.get_mut(modifier.stat.index()) {
                // A stat at one of its bounds has lost its true sum.
                Some(value) if is_sum && value.abs() < limits::STAT => {
                    *value = (*value + sign * modifier.flat).clamp(-limits::STAT, limits::STAT);
                    self.state.order.is_stale |= modifier.stat == StatId::INITIATIVE;
                }
                _ => return self.redo_stats(actor, status, position),
            }
        }
        self.refresh_dependants(actor, status);
    }

    /// Works out afresh the stats that a status modifies, from its `first` modifier on.
    #[inline(never)]
    pub(super) fn redo_stats(&mut self, actor: ActorId, status: &Status, first: usize) {
        for modifier in &status.modifiers[first..] {
            self.refresh_stat(actor, modifier.stat);
        }
        self.refresh_dependants(actor, status);
    }

    #[inline(always)]
    fn refresh_dependants(&mut self, actor: ActorId, status: &Status) {
        if status.feeds_derived || self.state[actor].extras.any(Extras::HOOKS) {
            for &stat in &self.definition.rules().stat_rules.derived {
                self.refresh_stat(actor, stat);
            }
        }
        self.refresh_threat(actor);
    }

    pub(crate) fn refresh_extras(&mut self, actor: ActorId) {
        self.state[actor].extras = self.view().extras(actor);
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

    #[inline(never)]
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
                if to > from && !self.state[actor].is_spent() {
                    self.trigger(
                        actor,
                        TriggerEvent {
                            max_hp_gained: to - from,
                            ..Occasion::HpBelow.into()
                        },
                    );
                }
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
        let fighter = &mut self.state.fighters[actor.index()];
        let Some(built_in) = fighter.stats.get_mut(stat.index()) else {
            return self.set_pack_stat(actor, stat, value);
        };
        *built_in = value;
        // No longer being undying is as good as a hit.
        self.state.is_unsettled |= fighter.hp <= 0;
        if stat.is_special() {
            fighter.extras |= fighter.own_extras();
            let is_class = stat == StatId::ALWAYS_FIRST || stat == StatId::ALWAYS_LAST;
            self.state.order.is_stale |= is_class && !self.definition.reorders;
        }
        self.state.order.is_stale |= stat == StatId::INITIATIVE;
    }

    fn set_pack_stat(&mut self, actor: ActorId, stat: StatId, value: i32) {
        self.state[actor].extras |= Extras::RESISTANCE;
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
