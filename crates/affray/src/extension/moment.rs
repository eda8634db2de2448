//! The points that hooks share with a pack's triggers: any of them as a [`Moment`], and some under types of their own.

use std::any::Any;

use super::hooks::sealed;
use super::{HookPoint, slot_of};
use crate::battle::TriggerEvent;
use crate::pack::{Occasion, Timing};
use crate::{ActorId, SkillId, StatusId};

/// What is happening, for [`Hooks::before`](super::Hooks::before) and [`Hooks::after`](super::Hooks::after).
///
/// An edit that the point does not allow is ignored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The occasion.
    pub on: Occasion,
    /// The one that it happens to; `None` when it happens to all at once.
    pub subject: Option<ActorId>,
    /// Who acts. Where the point has one party, it is that one.
    pub actor: ActorId,
    /// Who is acted on, or else the same one. Set it to redirect.
    pub target: ActorId,
    /// The skill or the item, if there is one.
    pub skill: Option<SkillId>,
    /// The status, if there is one.
    pub status: Option<StatusId>,
    /// The point's amount, rounded. Set it to change it.
    pub amount: i64,
    /// Whether it is about a critical hit.
    pub critical: bool,
    /// Set it to cancel.
    pub cancelled: bool,
    round: u32,
}

impl Moment {
    pub(crate) fn new(
        event: &TriggerEvent,
        on: Occasion,
        subject: Option<ActorId>,
        amount: i64,
        round: u32,
    ) -> Self {
        Self {
            on,
            subject,
            actor: event.actor,
            target: event.target,
            skill: event.skill.named(),
            status: event.status(),
            amount,
            critical: event.hit().is_critical,
            cancelled: false,
            round,
        }
    }
}

macro_rules! typed {
    ($($(#[$meta:meta])* $name:ident = $timing:ident $on:ident { $($field:ident: $type:ty),* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name { $(#[doc = concat!("The point's `", stringify!($field), "`.")] pub $field: $type),* }

        impl sealed::Point for $name {
            const INDEX: usize = slot_of(Occasion::$on, Timing::$timing);

            fn show(point: &mut dyn Any, hook: &mut dyn FnMut(&mut Self)) {
                if let Some(moment) = point.downcast_mut::<Moment>() {
                    let mut own = Self { $($field: typed!(@read moment $field)),* };
                    hook(&mut own);
                    $(typed!(@write moment own $field);)*
                }
            }
        }

        impl HookPoint for $name {}
    )*};
    (@read $moment:ident vetoed) => { $moment.cancelled };
    (@read $moment:ident skill) => { $moment.skill.unwrap_or(SkillId::NAMELESS).narrow() };
    (@read $moment:ident $field:ident) => { $moment.$field };
    (@write $moment:ident $own:ident vetoed) => { $moment.cancelled = $own.vetoed };
    // These cannot turn a hit into healing.
    (@write $moment:ident $own:ident amount) => { $moment.amount = $own.amount.max($moment.amount.min(0)) };
    (@write $moment:ident $own:ident $field:ident) => {};
}

/// A skill, for a point that may or may not be without one.
trait Narrow<T> {
    fn narrow(self) -> T;
}

impl Narrow<SkillId> for SkillId {
    fn narrow(self) -> SkillId {
        self
    }
}

impl Narrow<Option<SkillId>> for SkillId {
    fn narrow(self) -> Option<SkillId> {
        self.named()
    }
}

typed! {
    /// A round is starting; its order is not fixed yet.
    RoundStart = After RoundStart { round: u32 }
    /// A round has ended.
    RoundEnd = After RoundEnd { round: u32 }
    /// An actor's statuses have ticked. Set `vetoed` to have it lose the turn.
    TurnStart = After TurnStart { actor: ActorId, vetoed: bool }
    /// A skill is about to be used. Set `vetoed` to drop it at no cost but its time.
    BeforeSkill = Before SkillUsed { actor: ActorId, skill: SkillId, vetoed: bool }
    /// A skill was used and paid for.
    AfterSkill = After SkillUsed { actor: ActorId, skill: SkillId }
    /// The roll to hit failed. Set `vetoed` to count it as passed.
    Missed = Before Missed { actor: ActorId, skill: SkillId, target: ActorId, vetoed: bool }
    /// The roll to dodge succeeded. Set `vetoed` to count it as failed.
    Dodged = Before Dodged { actor: ActorId, skill: SkillId, target: ActorId, vetoed: bool }
    /// A hit came out critical. `amount` may be changed.
    Critical = Before CriticalHit { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64 }
    /// `actor` is about to deal damage. `amount` may be changed; set `vetoed` to cancel the hit.
    BeforeDealing = Before DamageDealt { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64, vetoed: bool }
    /// `target` is about to take damage. `amount` may be changed; set `vetoed` to cancel the hit.
    BeforeReceiving = Before DamageTaken { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64, vetoed: bool }
    /// `actor` dealt damage. A `target` at 0 HP is not downed yet.
    AfterDealing = After DamageDealt { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64 }
    /// `target` took damage. At 0 HP it is not downed yet, and can still be healed.
    AfterReceiving = After DamageTaken { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64 }
}
