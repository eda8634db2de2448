//! Play that is written down: undo, lockstep, replays and the check for determinism.
//!
//! ```
//! use affray::replay::{Replay, Timeline};
//! use affray::{Command, Ruleset, Save, Setup};
//!
//! let rules = Ruleset::from_toml(r#"
//!     skills.bite = { effect = "physical", power = 4, variance = 25 }
//!     actors.rat = { stats.max_hp = 12, skills = ["bite"] }
//!     encounters.brawl.teams = [{ id = "left", members = ["rat"] }, { id = "right", members = ["rat"] }]
//! "#)?;
//! let mut timeline = Timeline::start(&Setup::encounter(&rules, "brawl")?, 7, &mut ());
//! timeline.apply(&Command::pass("rat#1"), &mut ())?;
//! timeline.undo();
//! timeline.apply(&Command::auto("rat#1"), &mut ())?;
//!
//! let text = timeline.replay().save().to_json();
//! let replay = Replay::load(&Save::from_json(&text)?)?;
//! replay.verify(&replay.ruleset()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edits;
mod events;
pub(crate) mod game;
pub(crate) mod playback;
mod step;
mod timeline;
mod verify;

pub use edits::Edit;
pub use events::Events;
pub use step::Step;
pub use timeline::Timeline;
pub use verify::{ReplayError, check_determinism};

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::campaign::Campaign;
use crate::extension::Extensions;
use crate::json_text::JsonText;
use crate::{Battle, EncounterRef, Ruleset, Save, SaveError, SaveKind, Setup, Sink};

/// Goes up whenever a correction makes some pack, seed and commands give another battle.
pub const RULES_VERSION: u32 = 2;

/// A battle or a campaign from start to finish, with its pack, its commands and all that came of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    rules_version: u32,
    /// Not decoded, so that the events can be shown whatever a later version makes of the pack.
    pack: JsonText,
    start: Start,
    steps: Vec<Step>,
    /// Whether its hashes are of an earlier format's state, so that only its events can be compared.
    #[serde(default, skip_serializing_if = "crate::save::is_default")]
    has_older_hashes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Start {
    Encounter {
        encounter: EncounterRef,
        id: String,
        /// As text, since JavaScript cannot hold every seed.
        seed: String,
    },
    /// The text of a save, which so keeps its own format and goes through its own migrations.
    Save(String),
}

/// A [`Start`] that has been read.
enum Opened {
    Encounter(Box<Setup>, u64),
    Save(Save),
}

impl Start {
    fn open(&self, rules: &Ruleset) -> Result<Opened, ReplayError> {
        Ok(match self {
            Self::Save(text) => Opened::Save(Save::from_json(text)?),
            Self::Encounter {
                encounter,
                id,
                seed,
            } => Opened::Encounter(
                encounter.set_up(rules)?.with_id(id).into(),
                seed.parse().map_err(SaveError::damaged)?,
            ),
        })
    }
}

impl Replay {
    /// As it is stored.
    pub fn save(&self) -> Save {
        Save::new(SaveKind::Replay, self)
    }

    /// Reads a stored one.
    ///
    /// # Errors
    /// When the save holds no replay.
    pub fn load(save: &Save) -> Result<Self, SaveError> {
        save.data(SaveKind::Replay)
    }

    /// The [`RULES_VERSION`] that recorded it.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// The seed, when it begins at the start of a battle.
    pub fn seed(&self) -> Option<u64> {
        match &self.start {
            Start::Encounter { seed, .. } => seed.parse().ok(),
            Start::Save(_) => None,
        }
    }

    /// Whether it is of a campaign, and not of one battle.
    pub fn is_campaign(&self) -> bool {
        matches!(&self.start, Start::Save(text) if Save::from_json(text).is_ok_and(|save| save.kind() == SaveKind::Campaign))
    }

    /// What was recorded: the start, and then each command.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Enough to play all of it again and tell it in sentences, so that a small recording cannot ask for much work.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        let recorded: usize = self.steps.iter().map(|step| step.events.json().len()).sum();
        Budget::new(crate::limits::COMMAND_BYTES + 4 * recorded)
    }

    /// The pack that it was recorded with.
    ///
    /// # Errors
    /// When that names a game's own extensions, or this version refuses it.
    pub fn ruleset(&self) -> Result<Ruleset, ReplayError> {
        self.ruleset_with(&Extensions::new())
    }

    /// The pack that it was recorded with, when that names a game's own extensions.
    ///
    /// # Errors
    /// When one of them is not registered, or this version refuses the pack.
    pub fn ruleset_with(&self, extensions: &Extensions) -> Result<Ruleset, ReplayError> {
        let pack =
            crate::pack::load::decode_pack_text(self.pack.get()).map_err(SaveError::damaged)?;
        Ruleset::new_with(pack, extensions)
            .map_err(|problems| ReplayError::InvalidPack { problems })
    }

    /// The battle before its first command, to give the [`steps`](Self::steps) to.
    ///
    /// # Errors
    /// When the replay is of a campaign, or does not fit these rules.
    pub fn battle(&self, rules: &Ruleset, events: &mut impl Sink) -> Result<Battle, ReplayError> {
        self.timeline(rules, events).map(Timeline::into_inner)
    }

    /// The same, able to undo and to be recorded again.
    ///
    /// # Errors
    /// As for [`battle`](Self::battle).
    pub fn timeline(
        &self,
        rules: &Ruleset,
        events: &mut impl Sink,
    ) -> Result<Timeline<Battle>, ReplayError> {
        let budget = (self.steps.first()).map_or_else(Budget::of_command, Step::budget);
        match self.start.open(rules)? {
            Opened::Save(save) => Ok(Battle::load(rules, &save)?.into()),
            Opened::Encounter(setup, seed) => Timeline::start_within(&setup, seed, events, &budget)
                .map_err(|cause| ReplayError::refused(0, None, &cause)),
        }
    }

    /// The campaign before its first command. Add the game's reactors, and give it the [`steps`](Self::steps).
    ///
    /// # Errors
    /// When the replay is of one battle, or does not fit these rules.
    pub fn campaign(&self, rules: &Ruleset) -> Result<Campaign, ReplayError> {
        match &self.start {
            Start::Save(text) => Ok(Campaign::load(rules, &Save::from_json(text)?)?),
            Start::Encounter { .. } => Err(SaveError::WrongKind {
                found: "a battle",
                expected: "a campaign",
            }
            .into()),
        }
    }
}
