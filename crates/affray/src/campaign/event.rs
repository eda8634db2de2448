//! What a campaign reports. Each event can be read by itself, even after its battle is gone.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::battle::BattleDefinition;
use crate::pack::{GoodKind, Goods};
use crate::{ActorId, Event, EventKind, TeamId};

/// Something that happened in a campaign. As JSON it is just the event inside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum CampaignEvent {
    /// In its battle, or through a skill or an item that was used outside one.
    Battle(BattleEvent),
    /// To the party.
    Party(PartyEvent),
}

impl CampaignEvent {
    /// Its name in JSON, such as `level_gained`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Battle(event) => event.kind().name(),
            Self::Party(event) => event.name(),
        }
    }
}

/// A battle's event, with what is needed to look up its handles.
#[derive(Clone)]
pub struct BattleEvent {
    pub(super) event: Event,
    pub(super) definition: Arc<BattleDefinition>,
    pub(super) line: Option<crate::narration::Line>,
}

impl BattleEvent {
    /// The event itself.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// What happened.
    pub fn kind(&self) -> &EventKind {
        &self.event.kind
    }

    /// The id of an actor that it names.
    pub fn actor_id(&self, actor: ActorId) -> Option<&str> {
        self.definition.id_of(actor)
    }

    /// The name for people of an actor that it names.
    pub fn actor_name(&self, actor: ActorId) -> Option<&str> {
        self.definition
            .actors
            .get(actor.index())
            .map(|actor| &*actor.name)
    }

    /// The id of a team that it names.
    pub fn team_id(&self, team: TeamId) -> Option<&str> {
        self.definition
            .encounter
            .teams
            .get(team.index())
            .map(|team| &*team.id)
    }
}

impl Serialize for BattleEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.definition
            .event_json(&self.event)
            .serialize(serializer)
    }
}

impl PartialEq for BattleEvent {
    fn eq(&self, other: &Self) -> bool {
        self.definition.event_json(&self.event) == other.definition.event_json(&other.event)
    }
}

impl fmt::Debug for BattleEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.definition.event_json(&self.event))
    }
}

/// Declares each event once, with its name in JSON.
macro_rules! party_events {
    ($($(#[$meta:meta])* $variant:ident = $name:literal { $($field:ident: $type:ty),* })*) => {
        /// Something that happened to the party. Text fields are ids.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(tag = "event")]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum PartyEvent {$(
            $(#[$meta])*
            #[serde(rename = $name)]
            #[non_exhaustive]
            $variant { $(#[doc = concat!("The event's `", stringify!($field), "`.")] $field: $type),* },
        )*}

        impl PartyEvent {
            /// Its name in JSON, such as `member_added`.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name,)* }
            }
        }
    };
}

party_events! {
    /// The caps were set.
    PartyConfigured = "party_configured" { max_active: usize, max_roster: usize }
    /// Someone joined the party, by a command or by being captured.
    MemberAdded = "member_added" { actor: String, species: String, active: bool }
    /// A member left the party.
    MemberRemoved = "member_removed" { actor: String }
    /// A member went to the field or the bench.
    ActiveChanged = "active_changed" { actor: String, active: bool }
    /// A member got another name.
    Renamed = "renamed" { actor: String, name: String }
    /// One actor rested, or with no `actor` all did.
    Rested = "rested" { actor: Option<String> }
    /// The PP of an actor outside the party is kept from now on.
    PpTracked = "pp_tracked" { actor: String }
    /// Outside battle, a tracked actor who is no member regained PP, and now has `pp`.
    PpRestored = "pp_restored" { target: String, skill: String, pp: u32 }
    /// A victory earned this, loot included and before any cap. The payments follow.
    Rewarded = "rewarded" { xp: i64, goods: Goods }
    /// What the party holds of one thing changed by `delta`, to `amount`.
    GoodsChanged = "goods_changed" { kind: GoodKind, id: String, delta: i64, amount: i64 }
    /// A member gained experience; its levels follow.
    XpGained = "xp_gained" { actor: String, amount: i64 }
    /// A member reached a level.
    LevelGained = "level_gained" { actor: String, level: i32 }
    /// A member learned a skill, by its level, by evolving or by being taught.
    SkillLearned = "skill_learned" { actor: String, skill: String }
    /// A member who knows as many skills as it can could learn this one. Answer with `teach` or `forget`.
    SkillOffered = "skill_offered" { actor: String, skill: String }
    /// A member will not learn a skill that it was offered.
    SkillDeclined = "skill_declined" { actor: String, skill: String }
    /// A member no longer knows a skill.
    SkillForgotten = "skill_forgotten" { actor: String, skill: String }
    /// A member's bonus to a stat changed by `delta`, and the stat is now `value`.
    StatChanged = "stat_changed" { actor: String, stat: String, delta: i64, value: i32 }
    /// Entries were added to the campaign's rules, or changed.
    Defined = "defined" { ids: Vec<String> }
    /// Such entries were taken out again.
    Undefined = "undefined" { ids: Vec<String> }
    /// A member became another of the pack's actors.
    Evolved = "evolved" { actor: String, from: String, into: String }
    /// A member put a piece on.
    Equipped = "equipped" { actor: String, equipment: String }
    /// A member took a piece off.
    Unequipped = "unequipped" { actor: String, equipment: String }
    /// A flag changed.
    FlagSet = "flag_set" { name: String, value: i64 }
    /// The party met its first of a species.
    SpeciesMet = "species_met" { species: String }
    /// The party captured its first of a species.
    SpeciesCaptured = "species_captured" { species: String }
}

crate::schema::described!(BattleEvent as "BattleEvent", |generator| crate::EventKind::schema(generator));
