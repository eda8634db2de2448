//! What can be asked of a household, and by whom.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::{self, Error, Result};
use crate::model::{Beast, Id, Prize, Profile, Quest, Settings, Target, Temple};

/// Who is asking. The caller has made sure of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Someone who gave the PIN, and may do anything.
    GameMaster,
    /// Someone who may play any hero.
    AnyHero,
    /// Someone who may play this hero alone.
    Hero(i64),
}

impl Role {
    pub(crate) fn check_plays(self, hero: Id) -> Result {
        match self {
            Self::Hero(own) if own != hero => Err(Error::refused(
                "other_hero",
                "This device belongs to another hero.",
            )),
            _ => Ok(()),
        }
    }
}

/// One action, with an id of the sender's choosing that makes it safe to send again.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub id: String,
    pub action: Action,
    /// The action as it was sent, to tell a repeat from another use of the id.
    pub asked: Value,
}

impl Request {
    /// Reads `{"request":"k3J9…","action":"defend","fight":12}`.
    pub fn from_json(text: &[u8]) -> Result<Self> {
        let mut keys: Map<String, Value> = error::parse(text)?;
        let mut word = |key| match keys.remove(key) {
            Some(Value::String(word)) if (1..=64).contains(&word.len()) => Ok(word),
            _ => Err(Error::invalid(key, "give a text of 1 to 64 bytes")),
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
