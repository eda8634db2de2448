//! What can be asked of a household, and by whom.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::error::{self, Error, Result};
use crate::fight::FightView;
use crate::model::{Beast, Id, Prize, Profile, Quest, Settings, Temple};

/// Who is asking. The caller has made sure of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Giver {
    /// Someone who gave the PIN, and may do anything.
    GameMaster,
    /// Someone who may play any hero.
    Anyone,
    /// Someone who may play this hero alone.
    Hero(i64),
}

impl Giver {
    pub(crate) fn check_plays(self, hero: Id) -> Result {
        match self {
            Self::Hero(own) if own != hero => Err(Error::OtherHero),
            _ => Ok(()),
        }
    }
}

/// One action, with an id of the sender's choosing that makes it safe to send again.
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) id: String,
    pub(crate) action: Action,
    /// The action as it was sent, to tell a repeat from another use of the id.
    pub(crate) asked: Value,
}

impl Request {
    /// Reads `{"request":"k3J9…","action":"defend","fight":12}`.
    ///
    /// # Errors
    /// With the field that is at fault.
    pub fn from_json(text: impl AsRef<[u8]>) -> std::result::Result<Self, Error> {
        let mut keys: Map<String, Value> =
            serde_json::from_slice(text.as_ref()).map_err(|cause| Error::invalid("JSON", cause))?;
        let mut word = |key| match keys.remove(key) {
            Some(Value::String(word)) if (1..=64).contains(&word.len()) => Ok(word),
            _ => Err(Error::invalid(key, "give a text of 1 to 64 characters")),
        };
        let (id, name) = (word("request")?, word("action")?);
        // Under its name, since serde loses the place of a wrong value in a table that holds its own tag.
        let asked = json!({ name: keys });
        Ok(Self {
            id,
            action: error::decode(asked.clone(), 1)?,
            asked,
        })
    }
}

/// What came of an action.
#[derive(Clone, Debug, Serialize)]
pub struct Done {
    /// Of the record that it made or changed.
    pub(crate) id: Option<Id>,
    /// The one hero whom it concerns; `None` when it may concern any.
    pub(crate) hero: Option<Id>,
    /// The fight that it was about, as it is now.
    pub(crate) fight: Option<FightView>,
}

impl Done {
    /// The one hero whose pages it changed, or `None` when it may have changed anyone's.
    pub fn hero(&self) -> Option<i64> {
        self.hero
    }
}

/// In JSON, `action` is the name in snake case, and the fields stand beside it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Action {
    /// Gives the open fight if it is this one. Any other is set aside, once a strike that is due has landed; should
    /// that defeat the hero, the answer is that fight.
    StartFight {
        hero: Id,
        target: Target,
    },
    /// Both count from 0, in the fight's own lists.
    FinishChore {
        fight: Id,
        beast: usize,
        chore: usize,
    },
    Defend {
        fight: Id,
    },
    RunAway {
        fight: Id,
    },
    /// Lands the strike that is due, if one is.
    TakeStrike {
        fight: Id,
    },
    Heal {
        hero: Id,
    },
    Bench {
        hero: Id,
        is_benched: bool,
    },
    /// With as much of its GP as that takes.
    PayBill {
        hero: Id,
    },
    Buy {
        hero: Id,
        prize: Id,
    },

    // The rest are the Game Master's. Saving a record with no `id` makes a new one.
    SaveSettings {
        settings: Settings,
    },
    SaveHero {
        #[serde(default)]
        id: Id,
        profile: Profile,
    },
    /// Adds to each; what is left out stays.
    AdjustHero {
        hero: Id,
        by: Adjustment,
    },
    ForgiveBill {
        hero: Id,
    },
    SaveBeast {
        beast: Beast,
    },
    SaveQuest {
        quest: Quest,
    },
    SaveTemple {
        temple: Temple,
    },
    SavePrize {
        prize: Prize,
    },
    Remove {
        kind: Removable,
        id: Id,
    },
    Approve {
        entry: Id,
    },
    Reject {
        entry: Id,
    },
    Undo {
        entry: Id,
    },
    /// With no `fight`, every clock, and those of fights yet to start.
    Pause {
        fight: Option<Id>,
        is_paused: bool,
    },
    /// Ends a fight with no strike, and forgets its chores.
    CallOff {
        fight: Id,
    },
}

/// What a fight is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Target {
    Quest {
        quest: Id,
    },
    Temple {
        temple: Id,
        level: i64,
        x: i64,
        y: i64,
    },
    Free {
        /// With none, one that roams.
        #[serde(default)]
        beasts: Vec<Id>,
        /// A Test Fight changes no hero, and stands beside the hero's open fight.
        #[serde(default)]
        is_test: bool,
        #[serde(default)]
        background: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adjustment {
    pub xp: i64,
    pub gp: i64,
    pub ap: i64,
    pub hp: i64,
    pub mp: i64,
    pub owed_misses: i64,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Removable {
    Hero,
    Beast,
    Quest,
    Temple,
    Prize,
}
