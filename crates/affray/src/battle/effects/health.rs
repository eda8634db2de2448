//! Changes to HP.

use super::amount::Blow;
use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::{EventKind, Sink};
use crate::ruleset::SkillId;
use crate::ruleset::effect::{Damage, Heal};

impl<S: Sink> Engine<'_, S> {
    #[inline(always)]
    pub(super) fn damage(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        damage: &Damage,
        target: ActorId,
    ) {
        let (view, dice) = self.view_and_dice();
        let Blow { amount, critical } = view.roll_damage(actor, damage, target, dice);
        self.change_hp(target, -amount);
        self.emit(EventKind::Damaged {
            actor,
            skill,
            target,
            amount,
            critical,
        });
        self.down_if_spent(target);
    }

    #[inline(always)]
    pub(super) fn heal(&mut self, actor: ActorId, skill: SkillId, heal: &Heal, target: ActorId) {
        let (view, dice) = self.view_and_dice();
        let rolled = view.roll_healing(actor, heal, dice);
        let amount = self.change_hp(target, rolled).into();
        self.emit(EventKind::Healed {
            actor,
            skill,
            target,
            amount,
        });
    }

    /// Keeps HP within 0 and the maximum, and gives the change that was really made.
    #[inline(always)]
    pub(super) fn change_hp(&mut self, actor: ActorId, delta: i64) -> i32 {
        let fighter = &mut self.state[actor];
        let before = fighter.hp;
        fighter.hp = (i64::from(before) + delta)
            .min(fighter.max_hp().into())
            .max(0) as i32;
        fighter.hp - before
    }

    #[inline(always)]
    pub(super) fn down_if_spent(&mut self, actor: ActorId) -> bool {
        let is_spent = self.state[actor].hp <= 0;
        if is_spent {
            self.down(actor);
        }
        is_spent
    }
}
