//! Every kind of event.

use std::sync::Arc;

use super::FinalHp;
use super::field::{AsField, Field};
use crate::pack::{Occasion, Point};
use crate::{ActorId, SkillId, StatusId, TeamId};

/// Declares each event once, with its name in JSON.
macro_rules! events {
    ($($(#[doc = $doc:literal])* $variant:ident = $name:literal { $($field:ident: $type:ty),* })*) => {
        /// The kinds of event. `actor` is who acts, `target` who is acted on, and `hp` what is then left.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum EventKind {$(
            $(#[doc = $doc])*
            #[non_exhaustive]
            $variant { $(#[doc = concat!("The event's `", stringify!($field), "`.")] $field: $type),* },
        )*}

        impl EventKind {
            /// Its name in JSON, such as `turn_started`.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name,)* }
            }

            #[inline(always)]
            pub(crate) fn owns_memory(&self) -> bool {
                match self { $(Self::$variant { .. } => std::mem::needs_drop::<($($type,)*)>(),)* }
            }

            /// Of every kind as JSON.
            #[cfg(feature = "schema")]
            pub(crate) fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                use super::schema::{InJson, kind};
                let kinds = [$(kind(
                    $name,
                    concat!($($doc),*),
                    vec![$((stringify!($field), generator.subschema_for::<<$type as InJson>::Shape>())),*],
                    generator,
                )),*];
                schemars::json_schema!({ "description": "Something that happened in a battle.", "oneOf": kinds.as_slice() })
            }

            pub(super) fn from_recorded(event: &super::RecordedEvent) -> Option<Self> {
                Some(match event.json["event"].as_str()? {
                    $($name => Self::$variant { $($field: event.field(stringify!($field))?),* },)*
                    _ => return None,
                })
            }

            /// Its fields, by name.
            pub(crate) fn fields(&self) -> Vec<(&'static str, Field<'_>)> {
                match self {$(
                    Self::$variant { $($field),* } => vec![$((stringify!($field), $field.as_field())),*],
                )*}
            }
        }
    };
}

events! {
    /// The first event of every battle.
    BattleStarted = "battle_started" {}
    /// A round began; the first is 1.
    RoundStarted = "round_started" { round: u32 }
    /// A turn began. It may yet be lost.
    TurnStarted = "turn_started" { round: u32, actor: ActorId }
    /// An actor began to use a skill; what came of it follows.
    SkillUsed = "skill_used" { actor: ActorId, skill: SkillId }
    /// A hit landed. `amount` is as rolled less guard and shield, overkill included.
    Damaged = "damaged" { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64, critical: bool, hp: i32 }
    /// A heal landed. `amount` is the HP really restored.
    Healed = "healed" { actor: ActorId, skill: Option<SkillId>, target: ActorId, amount: i64, hp: i32 }
    /// A skill missed one of its targets.
    Missed = "missed" { actor: ActorId, skill: SkillId, target: ActorId }
    /// An actor ran out of HP.
    Downed = "downed" { actor: ActorId }
    /// A status landed or was refreshed. It has no `duration` when it lasts the battle.
    StatusApplied = "status_applied" { target: ActorId, status: StatusId, duration: Option<u32>, stacks: u32 }
    /// A status touched one of its bearer's turns. `hp_delta` is the HP really changed.
    StatusTicked = "status_ticked" { target: ActorId, status: StatusId, hp_delta: i32, hp: i32 }
    /// A status ran out, was removed, or ended because its bearer was downed or left the field.
    StatusExpired = "status_expired" { target: ActorId, status: StatusId }
    /// An actor lost its turn to a status.
    ActionPrevented = "action_prevented" { actor: ActorId, status: StatusId }
    /// An actor ended its turn without acting.
    Passed = "passed" { actor: ActorId }
    /// A skill's last PP was spent.
    PpDepleted = "pp_depleted" { actor: ActorId, skill: SkillId }
    /// An actor spent its turn to trade places with one from the bench.
    Swapped = "swapped" { actor: ActorId, with: ActorId }
    /// The place of a downed or captured actor was filled from the bench.
    Replaced = "replaced" { actor: ActorId, with: ActorId }
    /// An enemy was captured, with this HP and with this PP in its limited skills.
    Captured = "captured" { actor: ActorId, target: ActorId, hp: i32, max_hp: i32, pp: Vec<(SkillId, u32)> }
    /// A capture that had this chance, in percent, failed.
    CaptureFailed = "capture_failed" { actor: ActorId, target: ActorId, chance: i32 }
    /// A target dodged a skill that would have hit.
    Dodged = "dodged" { actor: ActorId, skill: SkillId, target: ActorId }
    /// An actor's maximum HP changed, which may have cost it HP.
    MaxHpChanged = "max_hp_changed" { actor: ActorId, hp: i32, max_hp: i32 }
    /// An actor spent time on a skill, which now has `charge` of the turns `needed`.
    Charging = "charging" { actor: ActorId, skill: SkillId, charge: f64, needed: f64 }
    /// The AI dropped a skill, at no cost, because its target was out of range or out of sight.
    OutOfReach = "out_of_reach" { actor: ActorId, skill: SkillId, target: ActorId }
    /// An actor moved, or was put somewhere. On a map, `path` is the tiles it stepped onto.
    Moved = "moved" { actor: ActorId, from: Point, to: Point, path: Vec<Point> }
    /// A hit's recoil, or an effect, pushed or pulled its target.
    Pushed = "pushed" { actor: ActorId, target: ActorId, from: Point, to: Point }
    /// An actor joined the battle, on the field or on the bench.
    Joined = "joined" { actor: ActorId, team: TeamId }
    /// An actor left the battle for good.
    Left = "left" { actor: ActorId }
    /// An actor went over to another team.
    TeamChanged = "team_changed" { actor: ActorId, team: TeamId }
    /// The host enabled or disabled one of an actor's skills.
    SkillSwitched = "skill_switched" { actor: ActorId, skill: SkillId, enabled: bool }
    /// A team met one of its objectives, counted from 0. The battle ends.
    ObjectiveMet = "objective_met" { team: TeamId, objective: u32 }
    /// A game's own AI gave a command that was refused with this `code`.
    AiRefused = "ai_refused" { actor: ActorId, code: &'static str }
    /// A chain of reactions reached its limit, and the rest of it was skipped.
    ChainCut = "chain_cut" {}
    /// An actor began to use an item, of which its team has `left`.
    ItemUsed = "item_used" { actor: ActorId, item: SkillId, left: u32 }
    /// One of an actor's triggers fired; what came of it follows.
    Triggered = "triggered" { actor: ActorId, on: Occasion, name: Option<Arc<str>> }
    /// An effect's chance did not come up, or it could do nothing to its target.
    EffectFailed = "effect_failed" { actor: ActorId, target: ActorId }
    /// A status would have landed, but its target is immune.
    StatusResisted = "status_resisted" { target: ActorId, status: StatusId }
    /// A downed actor stands again.
    Revived = "revived" { actor: ActorId, target: ActorId, hp: i32 }
    /// A shield grew by `amount`, to `shield`.
    Shielded = "shielded" { actor: ActorId, target: ActorId, amount: i32, shield: i32 }
    /// A shield took `amount` of the hit that follows, and has `shield` left.
    Absorbed = "absorbed" { target: ActorId, amount: i32, shield: i32 }
    /// An effect changed a resource by `delta`, to `amount`.
    ResourceChanged = "resource_changed" { target: ActorId, resource: Arc<str>, delta: i32, amount: i32 }
    /// A skill regained PP, or was robbed of some, and now has `pp`.
    PpRestored = "pp_restored" { target: ActorId, skill: SkillId, pp: u32 }
    /// An actor blocks `percent` of each hit until its next turn.
    Guarding = "guarding" { actor: ActorId, percent: i32 }
    /// An actor began to protect its target.
    Covering = "covering" { actor: ActorId, target: ActorId }
    /// An actor stepped in front of the target of an attack.
    Covered = "covered" { actor: ActorId, target: ActorId }
    /// A target must attack the actor for some of its turns.
    Taunted = "taunted" { actor: ActorId, target: ActorId, turns: u32 }
    /// A target's next turn was brought forward by `amount` initiative (on a clock, milliseconds), or put back when that is negative.
    TurnShifted = "turn_shifted" { actor: ActorId, target: ActorId, amount: i32 }
    /// Time passed, and it is `now` milliseconds since the battle began.
    ClockAdvanced = "clock_advanced" { now: i64 }
    /// A target's next turn was set to come in `wait` milliseconds.
    ClockSet = "clock_set" { actor: ActorId, target: ActorId, wait: i64 }
    /// A monster caught the others off guard; its strike follows.
    Ambushed = "ambushed" { actor: ActorId }
    /// An actor ran from the battle.
    Fled = "fled" { actor: ActorId }
    /// A monster spent its turn calling for help.
    HelpCalled = "help_called" { actor: ActorId }
    /// An actor did nothing with its turn, by an AI rule's `wait` or a monster's action cooldown.
    Waited = "waited" { actor: ActorId }
    /// A trigger of the actor's stopped something from happening to `target`, or from being done `by` someone.
    Cancelled = "cancelled" { actor: ActorId, by: ActorId, target: ActorId, on: Occasion, skill: Option<SkillId>, status: Option<StatusId> }
    /// A trigger of the actor's sent something to another target, or only this `amount` of its damage.
    Redirected = "redirected" { actor: ActorId, from: ActorId, target: ActorId, skill: Option<SkillId>, amount: Option<i64> }
    /// One of the pack's named rolls came to `value`. It has a `target` when it is rolled for each.
    Rolled = "rolled" { actor: ActorId, target: Option<ActorId>, name: Arc<str>, value: f64 }
    /// A status lost stacks, and has `stacks` left.
    StatusReduced = "status_reduced" { target: ActorId, status: StatusId, stacks: u32 }
    /// A status landed or changed on a team or, with no `team`, on the field.
    SharedStatusApplied = "shared_status_applied" { team: Option<TeamId>, status: StatusId, duration: Option<u32>, stacks: u32 }
    /// Such a status ran out or was removed.
    SharedStatusExpired = "shared_status_expired" { team: Option<TeamId>, status: StatusId }
    /// An effect gave the target `delta` of an item, or took some away. Its team has `left` in stock.
    ItemChanged = "item_changed" { actor: ActorId, target: ActorId, item: SkillId, delta: i32, left: u32 }
    /// An effect changed a cooldown, which now blocks the skill for `turns`.
    CooldownChanged = "cooldown_changed" { target: ActorId, skill: SkillId, turns: u32 }
    /// An actor took another form. Its name for people `was` this.
    Transformed = "transformed" { actor: ActorId, was: Arc<str>, hp: i32, max_hp: i32 }
    /// An effect put the target in another place in its team's line, where 1 is the front. Those between close up.
    RankChanged = "rank_changed" { actor: ActorId, target: ActorId, rank: u32 }
    /// An effect laid the `tile` that is drawn so, whose `name` is for people, at each of these positions.
    TilesChanged = "tiles_changed" { actor: ActorId, target: ActorId, tile: Arc<str>, name: Arc<str>, at: Vec<Point> }
    /// An effect gave the target a turn, which comes next.
    TurnGranted = "turn_granted" { actor: ActorId, target: ActorId }
    /// An effect took the target's coming turn.
    TurnSpent = "turn_spent" { actor: ActorId, target: ActorId }
    /// An actor whose team shows its intents has chosen. It has a `target` when the skill is aimed at one.
    IntentShown = "intent_shown" { actor: ActorId, skill: Option<SkillId>, target: Option<ActorId> }
    /// What an actor had chosen could not be done, at no cost. It has a `target` when that was lost.
    ChoiceFailed = "choice_failed" { actor: ActorId, skill: Option<SkillId>, target: Option<ActorId> }
    /// The last event of every battle. A draw has no `winner`; `hp` lists those on the field.
    BattleEnded = "battle_ended" { winner: Option<TeamId>, rounds: u32, hp: Vec<FinalHp> }
}
