//! Keeps effective stats in step with their modifiers, so that reading one is a plain load.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::Held;
use crate::battle::state::{ActorId, Detail, Holder, Site, TriggerEvent};
use crate::battle::view::View;
use crate::extension::{AfterStatChange, BeforeStatChange, StatRead};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::status::Status;
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::derived::base_of;
use crate::ruleset::stats::modifiers::{LiveModifier, Potency, Tally};
use crate::ruleset::traits::Traits;

impl View<'_> {
    pub(crate) fn compute_stat(self, actor: ActorId, stat: StatId) -> i32 {
        self.stat_with(actor, stat, true, |other| self.stat(actor, other))
    }

    /// Without the modifiers that have formulas.
    pub(crate) fn resting_stat(self, actor: ActorId, stat: StatId) -> i32 {
        match self.state[actor].extras.any(Extras::LIVE) && stat != StatId::ZERO {
            true => self.stat_with(actor, stat, false, |other| self.resting_stat(actor, other)),
            false => self.stat(actor, stat),
        }
    }

    #[inline(always)]
    fn stat_with(
        self,
        actor: ActorId,
        stat: StatId,
        is_live: bool,
        other: impl Fn(StatId) -> i32,
    ) -> i32 {
        let base = base_of(&self.definition[actor].blueprint.stats, stat);
        let gather = |tally: &mut Tally| self.gather_modifiers(actor, stat, is_live, tally);
        self.definition
            .rules()
            .stat_rules
            .effective(stat, base, gather, other)
    }

    #[inline(never)]
    fn gather_modifiers(self, actor: ActorId, stat: StatId, is_live: bool, tally: &mut Tally) {
        let (lasting, itself) = (
            &self.definition[actor].lasting,
            Site::from(Holder::Actor(actor)),
        );
        self.each_traits(
            actor,
            #[inline(always)]
            |traits, held| {
                let fixed = if held.site == itself {
                    lasting
                } else {
                    &traits.modifiers[..]
                };
                for modifier in fixed {
                    if modifier.stat == stat && !self.is_suppressed(actor, modifier.bearer) {
                        tally.add(modifier, held.potency);
                    }
                }
                for live in &traits.live {
                    if is_live && live.stat == stat {
                        self.gather_live(actor, live, held, tally);
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn gather_live(self, actor: ActorId, live: &LiveModifier, held: Held, tally: &mut Tally) {
        let modifier = live.resolve(|formula| self.reckon_in(&held.into(), formula, actor, actor));
        if let Some(modifier) = modifier.filter(|own| !self.is_suppressed(actor, own.bearer)) {
            tally.add(
                &modifier,
                if live.scales {
                    held.potency
                } else {
                    Potency::ONE
                },
            );
        }
    }
}

impl Engine<'_> {
    /// Accounts for a status with no formula that was just gained (`sign` 1) or lost (-1).
    #[inline(always)]
    pub(super) fn shift_stats(
        &mut self,
        actor: ActorId,
        status: &Status,
        potency: Potency,
        sign: i32,
    ) {
        if status.traits.modifiers.is_empty() {
            return;
        }
        let fighter = &mut self.state.fighters[actor.index()];
        let is_sum = status.is_additive
            && potency == Potency::ONE
            && fighter.hp > 0
            && !fighter.extras.any(Extras::HOOKS | Extras::SCALED_STATS);
        for (position, modifier) in status.traits.modifiers.iter().enumerate() {
            match fighter.stats.get_mut(modifier.stat.index()) {
                // A stat at one of its bounds has lost its true sum.
                Some(value) if is_sum && value.abs() < limits::STAT => {
                    *value = (*value + sign * modifier.flat).clamp(-limits::STAT, limits::STAT);
                    self.state.order.is_stale |= modifier.stat == StatId::INITIATIVE;
                }
                _ => return self.redo_stats(actor, status, position),
            }
        }
        self.refresh_dependants(actor, status.feeds_derived);
    }

    /// Works out afresh the stats that a status modifies, from its `first` modifier on.
    #[inline(never)]
    fn redo_stats(&mut self, actor: ActorId, status: &Status, first: usize) {
        for modifier in &status.traits.modifiers[first..] {
            self.refresh_stat(actor, modifier.stat);
        }
        self.refresh_dependants(actor, status.feeds_derived);
    }

    /// Accounts for traits that have just come to cover an actor, ceased to, or changed in potency.
    #[inline(never)]
    pub(crate) fn refresh_modified(&mut self, actor: ActorId, traits: &Traits) {
        let (rules, mut feeds_derived) = (&self.definition.rules().stat_rules, None);
        for stat in traits
            .modifiers
            .iter()
            .map(|own| own.stat)
            .chain(traits.live.iter().map(|own| own.stat))
        {
            self.refresh_stat(actor, stat);
            *feeds_derived.get_or_insert(false) |= rules.feeds_derived(stat);
        }
        feeds_derived
            .into_iter()
            .for_each(|feeds| self.refresh_dependants(actor, feeds));
    }

    #[inline(always)]
    pub(super) fn refresh_dependants(&mut self, actor: ActorId, feeds_derived: bool) {
        let is_hooked = self.state[actor].extras.any(Extras::HOOKS);
        if feeds_derived || is_hooked {
            let rules = &self.definition.rules().stat_rules;
            for &stat in if is_hooked {
                &rules.derived
            } else {
                &rules.dependent
            } {
                self.refresh_stat(actor, stat);
            }
        }
        if self.state[actor].extras.any(Extras::MAXIMA) {
            self.aside().refresh_maxima(actor);
        }
        self.refresh_threat(actor);
    }

    pub(crate) fn refresh_extras(&mut self, actor: ActorId) {
        self.state[actor].extras = self.view().extras(actor);
    }

    /// Works out afresh whatever may depend on more than an actor's modifiers.
    pub(crate) fn refresh_stats(&mut self, actor: ActorId) {
        if self.is_hooked::<StatRead>()
            || self.state[actor].extras.any(Extras::SHARES | Extras::LIVE)
        {
            self.definition
                .rules()
                .stats_in_order()
                .for_each(|stat| self.refresh_stat(actor, stat));
        }
        if self.state[actor].extras.any(Extras::MAXIMA) {
            self.aside().refresh_maxima(actor);
        }
        self.refresh_threat(actor);
    }

    #[inline(never)]
    pub(super) fn refresh_stat(&mut self, actor: ActorId, id: StatId) {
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
                    self.after(
                        TriggerEvent::of(Point::HpBelow, actor)
                            .with(0, Detail::MaxHpGained(to - from)),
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
