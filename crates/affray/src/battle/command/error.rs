//! Why a battle did not start, and why a command was refused.

use crate::pack::{self, did_you_mean, one_of};
use crate::refusals::{gather, refusals};
use crate::text::plural;
use crate::{PackError, Ruleset};

/// Why a battle could not be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The pack has no encounter with that id or name.
    #[error("unknown encounter `{encounter}`{hint}")]
    #[non_exhaustive]
    UnknownEncounter {
        /// The id that was asked for.
        encounter: String,
        /// The end of the message, which suggests another.
        hint: String,
    },
    /// Several of the pack's encounters have that name.
    #[error("{} encounters are named `{encounter}`; give the id of one: {}", ids.len(), first_few(ids))]
    #[non_exhaustive]
    AmbiguousEncounter {
        /// The name that was asked for.
        encounter: String,
        /// The id of each.
        ids: Vec<String>,
    },
    /// The pack has no region with that id.
    #[error("unknown region `{region}`{hint}")]
    #[non_exhaustive]
    UnknownRegion {
        /// The id that was asked for.
        region: String,
        /// The end of the message, which suggests another.
        hint: String,
    },
    /// An encounter that was put together at run time has problems.
    #[error(transparent)]
    Invalid(#[from] PackError),
}

fn first_few(ids: &[String]) -> String {
    const MOST_LISTED: usize = 40;
    let (listed, rest) = ids.split_at(ids.len().min(MOST_LISTED));
    let rest = if rest.is_empty() { "" } else { ", …" };
    format!("`{}`{rest}", listed.join("`, `"))
}

impl SetupError {
    /// With its id. It goes by id, else by name, else by name in any case.
    pub(crate) fn find_encounter<'a>(
        rules: &'a Ruleset,
        asked: &str,
    ) -> Result<(&'a str, &'a pack::Encounter), Self> {
        let encounters = &rules.pack().encounters;
        if let Some((id, written)) = encounters.get_key_value(asked) {
            return Ok((id, written));
        }
        let named = encounters.iter().filter_map(|(id, written)| {
            Some((written.name.as_deref().filter(|name| !name.is_empty())?, id))
        });
        let mut found = Vec::from_iter(named.clone().filter(|&(name, _)| name == asked));
        if found.is_empty() {
            let asked = asked.to_lowercase();
            found.extend(
                named
                    .clone()
                    .filter(|(name, _)| name.to_lowercase() == asked),
            );
        }
        let (encounter, ids) = (asked.to_owned(), encounters.keys().map(String::as_str));
        match found[..] {
            [(_, id)] => Ok((id, &encounters[id])),
            [] => {
                let hint = [
                    did_you_mean(asked, ids.clone()),
                    did_you_mean(asked, named.map(|(name, _)| name)),
                ];
                let hint = hint.into_iter().find(|hint| !hint.is_empty());
                let hint = hint.unwrap_or_else(|| one_of(asked, ids));
                Err(Self::UnknownEncounter { encounter, hint })
            }
            _ => Err(Self::AmbiguousEncounter {
                encounter,
                ids: found.into_iter().map(|(_, id)| id.clone()).collect(),
            }),
        }
    }

    /// A name for the kind of error that never changes.
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownEncounter { .. } => "unknown_encounter",
            Self::AmbiguousEncounter { .. } => "ambiguous_encounter",
            Self::UnknownRegion { .. } => "unknown_region",
            Self::Invalid(_) => "invalid_encounter",
        }
    }

    /// What its message names, as data.
    pub fn fields(&self) -> pack::Map<serde_json::Value> {
        match self {
            Self::UnknownEncounter { encounter, .. }
            | Self::AmbiguousEncounter { encounter, .. } => gather(&[("encounter", encounter)]),
            Self::UnknownRegion { region, .. } => gather(&[("region", region)]),
            Self::Invalid(_) => pack::Map::new(),
        }
    }
}

refusals! {
    /// Why a command was refused. As JSON it is its `code`, its `message` and its `fields`.
    ///
    /// Text fields are ids; a `hint` is the end of the message, and may be empty.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
    /// let refusal = battle.check(&affray::Command::use_skill_on("dog", "bight", "cat")).unwrap_err();
    /// assert_eq!(refusal.code(), "unknown_skill");
    /// assert!(matches!(refusal, affray::CommandError::UnknownSkill { skill, .. } if skill == "bight"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum CommandError;

    /// The battle has ended.
    BattleOver = "battle_over", "the battle has ended" {}
    /// Nobody in the battle has that id.
    UnknownActor = "unknown_actor", "unknown actor `{actor}`{hint}" { actor: String, hint: String }
    /// The pack has no such skill.
    UnknownSkill = "unknown_skill", "unknown skill `{skill}`{hint}" { skill: String, hint: String }
    /// The pack has no such status.
    UnknownStatus = "unknown_status", "unknown status `{status}`{hint}" { status: String, hint: String }
    /// The battle is waiting for someone else.
    NotYourTurn = "not_your_turn", "the battle is waiting for `{waiting_for}`, not `{actor}`"
        { actor: String, waiting_for: String }
    /// The battle is asking who should replace an actor; only `swap` and `auto` answer that.
    MustReplace = "must_replace", "`{actor}` must be replaced from the bench first" { actor: String }
    /// The actor does not have that skill.
    SkillNotKnown = "skill_not_known", "`{actor}` does not know `{skill}`" { actor: String, skill: String }
    /// The skill was used too recently; `turns` counts this one.
    OnCooldown = "on_cooldown", "`{skill}` is on cooldown for {turns} more turn{}" [plural((*.turns).into())] { skill: String, turns: u32 }
    /// The skill has no uses left.
    NoPp = "no_pp", "`{skill}` has no PP left" { skill: String }
    /// The actor cannot pay for the skill.
    CannotAfford = "cannot_afford", "`{skill}` costs {cost} {resource}, and `{actor}` has {available}"
        { actor: String, skill: String, resource: String, cost: i32, available: i32 }
    /// Nobody is a valid target of the skill.
    NoValidTarget = "no_valid_target", "`{skill}` has no valid target" { skill: String }
    /// The skill takes a single target, and none was named.
    TargetRequired = "target_required", "`{skill}` needs a `target`" { skill: String }
    /// The target is downed, on the bench, on the wrong side or otherwise unfit.
    InvalidTarget = "invalid_target", "`{target}` cannot be the target: {reason}"
        { target: String, reason: &'static str }
    /// That actor cannot come in.
    CannotSwap = "cannot_swap", "`{with}` cannot come in: {reason}" { with: String, reason: &'static str }
    /// The target's `capture_rate` is 0.
    NotCapturable = "not_capturable", "`{target}` cannot be captured" { target: String }
    /// The team has no room for another capture.
    RosterFull = "roster_full", "the roster is full, so nobody more can be captured" {}
    /// The actor does not have the status that was to be removed.
    StatusNotPresent = "status_not_present", "`{target}` does not have the status `{status}`"
        { target: String, status: String }
    /// Its events would pass [`limits::COMMAND_BYTES`](crate::limits::COMMAND_BYTES), where they are kept.
    TooManyEvents = "too_many_events", "the battle would bring over {} MiB of events before its next decision; look for actors who never get to act, or for a turn with a great many hits"
        [crate::limits::COMMAND_BYTES >> 20] {}
    /// The text is not a command.
    InvalidCommand = "invalid_command", "{cause}" { cause: String }
    /// A hook gave an actor's command, or an AI gave one of the host's.
    WrongGiver = "wrong_giver", "{giver} cannot give this command" { giver: &'static str }
    /// The battle has no such team.
    UnknownTeam = "unknown_team", "unknown team `{team}`{hint}" { team: String, hint: String }
    /// The battle is asking who goes next; only `activate` and `auto` answer that.
    MustActivate = "must_activate", "no turn is open; `activate` one of the team's actors first" {}
    /// `activate` named someone who cannot go now, or the battle is not asking.
    NotReady = "not_ready", "`{actor}` is not waiting to be activated" { actor: String }
    /// On a clock, the actor's time has not come.
    NotDue = "not_due", "it is not yet time for `{actor}`" { actor: String }
    /// The battle does not have a `clock` schedule.
    NoClock = "no_clock", "this battle has no clock" {}
    /// The skill has been switched off.
    SkillDisabled = "skill_disabled", "`{skill}` is disabled" { skill: String }
    /// The skill has reached its `uses_per_turn`.
    NoUsesLeft = "no_uses_left", "`{skill}` cannot be used again this turn" { skill: String }
    /// What was asked does not fit in the rest of the turn.
    NoTimeLeft = "no_time_left", "too little of the turn is left for `{action}`" { action: String }
    /// More targets were named than the skill takes, or one was named twice.
    TooManyTargets = "too_many_targets", "`{skill}` takes up to {most} different target{}" [plural(*.most as u64)] { skill: String, most: usize }
    /// The target is too `far`, too `near` or out of `sight`, as its `problem` says.
    OutOfReach = "out_of_reach", "`{skill}` does not reach `{target}`: {reason}"
        { skill: String, target: String, reason: String, problem: &'static str, distance: Box<serde_json::Value>, range: Box<serde_json::Value> }
    /// Nobody can stand at that point.
    CannotStandThere = "cannot_stand_there", "cannot stand at {to}: {reason}" { to: String, reason: &'static str }
    /// There is no way there with the movement that is left.
    TooFar = "too_far", "cannot get to {to} with {left} movement left" { to: String, left: String }
    /// The actor who is to join has problems, as it would in a pack.
    InvalidMember = "invalid_member", "{problems}" { problems: PackError }
    /// The battle, or its map, holds no more actors.
    BattleFull = "battle_full", "there is no room for more actors" {}
    /// The pack has no such item.
    UnknownItem = "unknown_item", "unknown item `{item}`{hint}" { item: String, hint: String }
    /// The team has none of the item.
    OutOfStock = "out_of_stock", "the team has no `{item}`" { item: String }
    /// The skill or item would do nothing in this battle.
    NoUseNow = "no_use_now", "`{skill}` cannot be used: {reason}" { skill: String, reason: &'static str }
    /// The actor must aim this at the one who taunted it.
    Taunted = "taunted", "`{actor}` is taunted, and must attack `{by}`" { actor: String, by: String }
    /// In a menu between battles: the member has no HP left.
    Downed = "member_downed", "`{actor}` is downed" { actor: String }
    /// In a menu between battles: the skill or item would change nothing that lasts.
    NoEffect = "no_effect", "`{id}` would do nothing now" { id: String }
    /// A seat gave a command that no menu offers, or a spectator gave any.
    NotForSeat = "not_for_seat", "only the host can do that" {}
    /// A seat gave a command for an actor of another team.
    NotYourActor = "not_your_actor", "`{actor}` is not on your team" { actor: String }
    /// A seat's command would do, but for something that is hidden from it.
    HiddenRule = "hidden_rule", "something that you cannot see prevents it" {}
    /// A number in the command is too small or too large.
    OutOfRange = "out_of_range", "`{field}` is {value}, which is out of range: use {low} to {high}"
        { field: &'static str, value: i64, low: i64, high: i64 }
}
