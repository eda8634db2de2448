//! What can be asked of a household, and by whom.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::{self, Error, Result};
use crate::model::{Beast, Id, Prize, Profile, Quest, Room, Settings, Target, Temple};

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

fn take_word(keys: &mut Map<String, Value>, key: &str) -> Result<String> {
    match keys.remove(key) {
        Some(Value::String(word)) if (1..=64).contains(&word.len()) => Ok(word),
        _ => Err(Error::invalid(key, "give a text of 1 to 64 bytes")),
    }
}

/// Gives the action, and it as it was sent.
fn read_action(mut keys: Map<String, Value>) -> Result<(Action, Value)> {
    let name = take_word(&mut keys, "action")?;
    // Under its name, since serde loses the place of a wrong value in a table that holds its own tag.
    let asked = json!({ name: keys });
    Ok((error::decode(asked.clone(), 1)?, asked))
}

impl Request {
    /// Reads `{"request":"k3J9…","action":"defend","fight":12}`.
    pub fn from_json(text: &[u8]) -> Result<Self> {
        let mut keys = error::parse(text)?;
        let id = take_word(&mut keys, "request")?;
        let (action, asked) = read_action(keys)?;
        Ok(Self { id, action, asked })
    }

    /// Reads `{"request":"k3J9…"}`.
    pub fn id_from_json(text: &[u8]) -> Result<String> {
        take_word(&mut error::parse(text)?, "request")
    }
}

impl Action {
    /// Reads a request that has no id.
    pub fn from_json(text: &[u8]) -> Result<Self> {
        Ok(read_action(error::parse(text)?)?.0)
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
        /// What the buyer was shown. Any other price is refused.
        price: Option<i64>,
    },

    // The rest are the Game Master's. Saving a record with no `id` makes a new one. With `was`, the record as it
    // was when its form was opened, only the keys that differ from that are saved, and one that someone else has
    // changed too is refused as `edited_meanwhile`, with its `current` value.
    SaveSettings {
        settings: Settings,
        was: Option<Settings>,
    },
    SaveHero {
        #[serde(default)]
        id: Id,
        profile: Profile,
        was: Option<Profile>,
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
        was: Option<Beast>,
    },
    /// A beast that is named after the quest is renamed with it.
    SaveQuest {
        quest: Quest,
        was: Option<Quest>,
        /// Saved with the quest, or not at all. A new one joins its `beasts`; one with no name is named after it.
        beast: Option<Box<Beast>>,
        beast_was: Option<Box<Beast>>,
    },
    SaveTemple {
        temple: Temple,
        was: Option<Temple>,
    },
    SaveRoom {
        temple: Id,
        room: Room,
        was: Option<Room>,
    },
    RemoveRoom {
        temple: Id,
        room: String,
    },
    SavePrize {
        prize: Prize,
        was: Option<Prize>,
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
