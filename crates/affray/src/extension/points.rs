//! The points that only hooks have, since they edit what no pack can name.

use std::sync::Arc;

use super::HookPoint;
use super::hooks::sealed;
use crate::pack::{Destination, Motion, Occasion, Point};
use crate::{ActorId, SkillId};

macro_rules! points {
    ($($(#[$meta:meta])* $name:ident about $subject:ident { $($field:ident: $type:ty),* })*) => {
        enum Index { $($name),* }

        $(
            $(#[$meta])*
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct $name { $(#[doc = concat!("The point's `", stringify!($field), "`.")] pub $field: $type),* }

            impl sealed::Point for $name {
                const INDEX: usize = 2 * Occasion::ALL.len() + Index::$name as usize;

                fn subject(&self) -> Option<ActorId> {
                    Some(self.$subject)
                }
            }

            impl HookPoint for $name {}

            const _: () = assert!(<$name as sealed::Point>::INDEX < u128::BITS as usize);
        )*
    };
}

points! {
    /// An actor took the field: at the start, by joining or from the bench.
    ActorAdded about actor { actor: ActorId }
    /// An actor was downed, captured or benched, or left.
    ActorRemoved about actor { actor: ActorId }

    /// A skill was chosen. Set `vetoed` to drop it; its time is still spent.
    SkillSelected about actor { actor: ActorId, skill: SkillId, vetoed: bool }
    /// Targets were chosen. `targets` may be changed.
    TargetsSelected about actor { actor: ActorId, skill: SkillId, targets: Vec<ActorId> }
    /// `target` was chosen. Set `vetoed` to spare it.
    BeingTargeted about target { actor: ActorId, skill: SkillId, target: ActorId, vetoed: bool }
    /// The AI is about to move before it acts. `plan` may be changed, or taken to stay put.
    PreMovement about actor { actor: ActorId, plan: Option<MovementPlan> }
    /// The AI is about to move after it has acted. `plan` may be changed, or taken to stay put.
    PostMovement about actor { actor: ActorId, plan: Option<MovementPlan> }
    /// An actor is about to end a move at `to`, which may be changed to any place where it can
    /// stand: the point for a game's own pathfinding. Set `vetoed` to have it stay.
    Arriving about actor { actor: ActorId, from: Point, to: Point, vetoed: bool }
    /// A turn is over, even a lost one.
    TurnEnd about actor { actor: ActorId }

    /// `target` is about to deal damage back to `actor`. `amount` may be changed; set `vetoed` to cancel it.
    Knockback about target { actor: ActorId, target: ActorId, amount: i64, vetoed: bool }
    /// `actor` is about to push `target`. `distance` may be changed; set `vetoed` to cancel the push.
    RecoilGiven about actor { actor: ActorId, target: ActorId, distance: f64, vetoed: bool }
    /// `target` is about to be pushed. `distance` may be changed; set `vetoed` to cancel the push.
    RecoilReceived about target { actor: ActorId, target: ActorId, distance: f64, vetoed: bool }

    /// An effective stat is being worked out, and `value` may be changed. This runs when the actor
    /// enters, and when one of its modifiers or a variable changes, not on every read.
    StatRead about actor { actor: ActorId, stat: Arc<str>, value: i32 }
    /// An effective stat, or `hp`, is about to change. `to` may be changed; set `vetoed` to keep the old value.
    BeforeStatChange about actor { actor: ActorId, stat: Arc<str>, from: i32, to: i32, vetoed: bool }
    /// An effective stat, or `hp`, changed.
    AfterStatChange about actor { actor: ActorId, stat: Arc<str>, from: i32, to: i32 }
}

/// One movement as the AI means to make it, with the keys of a [`Manoeuvre`](crate::pack::Manoeuvre).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MovementPlan {
    /// The skills that were chosen for the turn. Changing this does nothing.
    pub skills: Vec<SkillId>,
    /// What it moves relative to: its targets' positions, or the manoeuvre's own.
    pub points: Vec<Point>,
    /// Which of them.
    pub destination: Destination,
    /// How.
    pub motion: Motion,
    /// For the motions that keep one distance.
    pub distance: f64,
    /// For `within_distance_range`.
    pub min: f64,
    /// For `within_distance_range`; `None` is unlimited.
    pub max: Option<f64>,
}
