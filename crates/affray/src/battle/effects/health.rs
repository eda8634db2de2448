//! Changes to HP. Every hit, whatever dealt it, lands here.

use std::hint::cold_path;

use super::amount::Hit;
use crate::battle::engine::{Case, Engine};
use crate::battle::reactions::triggers::TriggerEvent;
use crate::battle::state::ActorId;
use crate::battle::{Cause, EventKind};
use crate::extension::{
    AfterDealing, AfterReceiving, AfterStatChange, BeforeDealing, BeforeReceiving,
    BeforeStatChange, Critical, Knockback,
};
use crate::limits;
use crate::pack::Occasion;
use crate::ruleset::SkillId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::Damage;
use crate::ruleset::skill::effect::Heal;
use crate::ruleset::stats::StatId;

const AFTER_HIT: Extras = Extras::all([Extras::DEFENSES, Extras::HIT_TRIGGERS]);

#[derive(Clone, Copy)]
pub(super) struct HpChange {
    pub delta: i32,
    /// What is then left.
    pub hp: i32,
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn damage(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
        case: Case,
    ) {
        let (view, luck) = self.luck_for(case);
        let mut hit = view.roll_damage(actor, skill, damage, target, luck, case);
        match self.land(actor, skill.id.named(), target, &mut hit, case) {
            Some(HpChange { delta, .. }) if !case.is_plain() || case.has(AFTER_HIT) => {
                self.follow_through(actor, skill.id, damage, target, (hit, -delta), case);
            }
            Some(HpChange { hp: 1.., .. }) => {}
            _ => {
                cold_path();
                self.down_if_spent(target)
            }
        }
    }

    /// All that comes of a hit, even a lethal one, and then the target's downing.
    #[inline(always)]
    fn follow_through(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        damage: &Damage,
        target: ActorId,
        (hit, hp_lost): (Hit, i32),
        case: Case,
    ) {
        let context = self.state.context;
        if !context.is_trigger {
            self.state.context.damage = context.damage.saturating_add(hit.amount);
        }
        if !case.is_plain() && damage.drain > 0 && hp_lost > 0 && self.state[actor].is_standing() {
            self.aside().restore(
                actor,
                skill.named(),
                actor,
                (i64::from(hp_lost) * i64::from(damage.drain) + 50) / 100,
            );
        }
        if !case.has(AFTER_HIT) && damage.recoil.is_none() || actor == target || context.is_muted {
            return self.down_if_spent(target);
        }
        if damage.recoil.is_some() || self.state[target].extras.any(Extras::DEFENSES) {
            self.aside().rebound(actor, skill, damage, target, hit);
        }
        let event = |on: Occasion, other| TriggerEvent {
            other: Some(other),
            damage: hit.amount,
            ..TriggerEvent::from(on)
        };
        self.trigger(actor, event(Occasion::HitDealt, target));
        self.trigger(target, event(Occasion::HitTaken, actor));
        if self.state[target].is_spent() {
            self.down_if_spent(target);
            self.trigger(actor, event(Occasion::DownedOther, target));
        }
    }

    /// Deals damage that has been worked out already.
    pub(crate) fn inflict(&mut self, actor: ActorId, target: ActorId, mut hit: Hit) {
        self.land(
            actor,
            self.scratch.cause.skill(),
            target,
            &mut hit,
            Case::ANY,
        );
        self.down_if_spent(target);
    }

    /// Takes a hit off the target's shield and HP, and gives the change; `None` when a hook cancels it.
    /// The caller downs the target.
    #[inline(always)]
    fn land(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        hit: &mut Hit,
        case: Case,
    ) -> Option<HpChange> {
        let has_hooks = case.has(Extras::HOOKS);
        if case.has(Extras::STANCE) {
            *hit = self.view().guarded(target, *hit);
            if has_hooks && !self.let_hooks_weigh_in(actor, skill, target, hit) {
                return None;
            }
            self.absorb(target, hit);
        }
        let Hit {
            amount, critical, ..
        } = *hit;
        let change @ HpChange { delta, hp } = self.change_hp(target, -amount, case);
        self.emit(EventKind::Damaged {
            actor,
            skill,
            target,
            amount,
            critical,
            hp,
        });
        self.hp_changed(target, delta, case);
        if has_hooks {
            self.hook(|_| AfterDealing {
                actor,
                skill,
                target,
                amount,
            });
            self.hook(|_| AfterReceiving {
                actor,
                skill,
                target,
                amount,
            });
        }
        Some(change)
    }

    #[inline]
    fn absorb(&mut self, target: ActorId, hit: &mut Hit) {
        let stance = &mut self.state[target].stance;
        let amount = hit.amount.min(stance.shield.into()) as i32;
        if amount > 0 {
            stance.shield -= amount;
            let shield = stance.shield;
            hit.change_to(hit.amount - i64::from(amount));
            self.emit(EventKind::Absorbed {
                target,
                amount,
                shield,
            });
        }
    }

    #[cold]
    fn let_hooks_weigh_in(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        hit: &mut Hit,
    ) -> bool {
        if hit.critical
            && let Some(critical) = self.hook(|_| Critical {
                actor,
                skill,
                target,
                amount: hit.amount,
            })
        {
            hit.change_to(critical.amount);
        }
        if let Some(dealing) = self.hook(|_| BeforeDealing {
            actor,
            skill,
            target,
            amount: hit.amount,
            vetoed: false,
        }) {
            hit.change_to(if dealing.vetoed {
                return false;
            } else {
                dealing.amount
            });
        }
        if let Some(receiving) = self.hook(|_| BeforeReceiving {
            actor,
            skill,
            target,
            amount: hit.amount,
            vetoed: false,
        }) {
            hit.change_to(if receiving.vetoed {
                return false;
            } else {
                receiving.amount
            });
        }
        self.state[target].is_standing()
    }

    /// Knockback and recoil.
    #[inline(never)]
    fn rebound(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        damage: &Damage,
        target: ActorId,
        hit: Hit,
    ) {
        if let Some(amount) = self
            .view()
            .knockback(actor, target, hit)
            .filter(|_| self.state[actor].is_standing())
        {
            let edited = self.hook(|_| Knockback {
                actor,
                target,
                amount,
                vetoed: false,
            });
            if let Some(amount) = edited.map_or(Some(amount), |edited| {
                (!edited.vetoed).then_some(edited.amount)
            }) {
                self.because(Cause::Knockback(skill), |engine| {
                    engine.land(target, None, actor, &mut Hit::exactly(amount), Case::ANY)
                });
                // It finishes its sweep, and is downed when that is settled.
                self.state.is_unsettled |= self.state[actor].is_spent();
            }
        }
        if let Some(recoil) = damage.recoil.filter(|_| self.definition.has_positions) {
            self.push_back(actor, target, recoil);
        }
    }

    #[inline(always)]
    pub(super) fn heal(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        heal: &Heal,
        target: ActorId,
        case: Case,
    ) {
        let (view, luck) = self.luck_for(case);
        let rolled = view.roll_healing(actor, heal, target, luck, case);
        self.restore_with(actor, skill, target, rolled, case);
    }

    #[inline(never)]
    pub(crate) fn restore(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        rolled: i64,
    ) {
        self.restore_with(actor, skill, target, rolled, Case::ANY);
    }

    #[inline(always)]
    fn restore_with(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        rolled: i64,
        case: Case,
    ) {
        let HpChange { delta, hp } = self.change_hp(target, rolled, case);
        self.emit(EventKind::Healed {
            actor,
            skill,
            target,
            amount: delta.into(),
            hp,
        });
        self.hp_changed(target, delta, case);
    }

    #[inline(always)]
    fn bound_hp(&self, actor: ActorId, hp: i64, case: Case) -> i32 {
        let fighter = &self.state[actor];
        let is_undying = case.has(Extras::UNDYING) && fighter.get(StatId::UNDYING) > 0;
        let lowest = if is_undying { -limits::STAT } else { 0 };
        hp.min(fighter.max_hp().into()).max(lowest.into()) as i32
    }

    /// Keeps HP within its bounds, and gives the change that was really made. Follow it with the event,
    /// and then with [`Self::hp_changed`].
    #[inline(always)]
    pub(super) fn change_hp(&mut self, actor: ActorId, delta: i64, case: Case) -> HpChange {
        let mut from = self.state[actor].hp;
        let mut to = self.bound_hp(actor, i64::from(from) + delta, case);
        if case.has(Extras::HOOKS)
            && to != from
            && let Some(change) = self.hook(|_| BeforeStatChange {
                actor,
                stat: "hp".into(),
                from,
                to,
                vetoed: false,
            })
        {
            if change.vetoed || !self.state[actor].is_standing() {
                return HpChange {
                    delta: 0,
                    hp: self.state[actor].hp,
                };
            }
            // The hook may have changed HP itself.
            let delta = i64::from(change.to) - i64::from(from);
            from = self.state[actor].hp;
            to = self.bound_hp(actor, i64::from(from) + delta, case);
            self.state.is_unsettled |= to <= 0;
        }
        self.state[actor].hp = to;
        HpChange {
            delta: to - from,
            hp: to,
        }
    }

    #[inline(always)]
    pub(super) fn hp_changed(&mut self, actor: ActorId, change: i32, case: Case) {
        if !case.has(Extras::HOOKS | Extras::trigger(Occasion::HpBelow)) {
            return;
        }
        if case.has(Extras::HOOKS) && change != 0 {
            self.hook(|view| AfterStatChange {
                actor,
                stat: "hp".into(),
                from: view.state[actor].hp - change,
                to: view.state[actor].hp,
            });
        }
        if self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::HpBelow))
            && change < 0
            && !self.state[actor].is_spent()
        {
            self.trigger(
                actor,
                TriggerEvent {
                    damage: -i64::from(change),
                    ..Occasion::HpBelow.into()
                },
            );
        }
    }

    /// Downs an actor who is out of HP, or leaves that to the end of simultaneous turns.
    #[inline(always)]
    pub(crate) fn down_if_spent(&mut self, actor: ActorId) {
        let fighter = &self.state[actor];
        if !(fighter.is_spent() && fighter.is_standing()) {
            return;
        }
        if self.state.order.is_in_group {
            self.state.is_unsettled = true;
        } else {
            self.aside().down(actor);
        }
    }
}
