//! What a household keeps. These are also its shapes in JSON; a key that is left out takes its default.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::limits;

/// Counted from 1, and never used twice. A record that has not been saved has 0.
pub(crate) type Id = i64;

macro_rules! tables {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$key_meta:meta])* $key:ident: $type:ty $(= $default:expr)?,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$key_meta])* pub $key: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $crate::model::tables!(@default $($default)?),)* }
            }
        }
    )*};
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
pub(crate) use tables;

tables! {
    struct Settings {
        name: String,
        /// An IANA name. Days turn at its midnight.
        time_zone: String = "UTC".into(),
        /// 1 is Monday, and 7 Sunday.
        first_weekday: i64 = 1,
        /// Whether what quests and temples pay waits for the Game Master.
        needs_approval: bool,
        win_restores_hp: bool,
        minutes_per_chore: f64 = 3.0,
        /// Of the hero's maximum HP.
        strike_percent: i64 = 12,
        boss_strike_percent: i64 = 20,
        /// Of a strike.
        defend_percent: i64 = 50,
        defend_seconds: i64 = 1,
        /// Of a strike.
        parting_percent: i64 = 100,
        /// Of a parting strike, for a thief, a ninja or a bracing hero.
        softened_percent: i64 = 50,
        /// Of a beast's HP, where the Game Master has set no reward.
        xp_percent: i64 = 50,
        gp_percent: i64 = 10,
        ap_percent: i64 = 2,
        free_ap_per_beast: i64 = 1,
        free_ap_per_day: i64 = 5,
        hospital_bill: i64 = 20,
        heal_price: i64 = 10,
        /// From no HP to all of it.
        bench_minutes: i64 = 30,
        /// At level 1.
        base_hp: i64 = 100,
        hp_per_level: i64 = 10,
        /// Going on from level N takes N times this.
        xp_per_level: i64 = 100,
    }

    /// What the Game Master writes of a hero.
    struct Profile {
        name: String,
        class: Class,
        /// 0 to 359.
        hue: i64,
        gear: Vec<Gear>,
        /// The chance, in percent, of avoiding a parting strike.
        agility: i64,
    }

    struct Gear {
        name: String,
        /// The chance, in percent, of avoiding a parting strike. It adds to agility.
        dodge: i64,
        max_hp: i64,
    }

    struct Hero {
        id: Id,
        profile: Profile,
        xp: i64,
        /// Below 0 after a payment that was already spent is undone.
        gp: i64,
        ap: i64,
        /// HP short of the maximum, so that a hero who is well stays so when the maximum changes.
        wounds: i64,
        mp_spent: i64,
        owed_misses: i64,
        /// What it owes the Hospital.
        bill: i64,
        /// While it is on the bench, the time up to which its healing has been counted.
        benched_at: Option<Timestamp>,
    }

    struct Beast {
        id: Id,
        name: String,
        /// One of the pages' drawings.
        look: String = "dust".into(),
        /// 0 to 359.
        hue: i64,
        /// One of the pages' backgrounds.
        background: String = "swirl".into(),
        max_hp: i64 = 100,
        is_boss: bool,
        /// Whether it turns up in Home Town.
        roams: bool,
        /// In place of the household's.
        minutes_per_chore: Option<f64>,
        chores: Vec<Chore>,
        /// In place of the formula.
        reward: Option<Reward>,
    }

    struct Chore {
        name: String,
        /// In place of the beast's.
        minutes: Option<f64>,
    }

    #[derive(Copy)]
    struct Reward {
        xp: i64,
        gp: i64,
        ap: i64,
    }

    struct Quest {
        id: Id,
        name: String,
        /// Fought one after another.
        beasts: Vec<Id>,
        repeat: Repeat = Repeat::Daily,
        sharing: Sharing,
        /// Who can take it on; with none, everyone.
        heroes: Vec<Id>,
        /// In place of what its beasts pay.
        reward: Option<Reward>,
        /// In place of the household's.
        needs_approval: Option<bool>,
    }

    struct Temple {
        id: Id,
        name: String,
        /// When its beasts come back.
        repeat: Repeat = Repeat::Weekly,
        sharing: Sharing,
        rooms: Vec<Room>,
    }

    struct Room {
        /// The household gives it, and wins are entered under it. It stays when the room is moved or renamed.
        id: String,
        /// From 1.
        floor: i64 = 1,
        /// Its column, from 0.
        x: i64,
        /// Its row, from 0.
        y: i64,
        name: String,
        /// With none, it is a passage.
        beasts: Vec<Id>,
        /// In place of its beasts'.
        background: Option<String>,
        /// In place of what its beasts pay.
        reward: Option<Reward>,
    }

    /// Something real that GP buy.
    struct Prize {
        id: Id,
        name: String,
        price: i64 = 10,
        /// How many are left; `None` is no limit.
        stock: Option<i64>,
    }

    /// One line of the ledger.
    struct Entry {
        id: Id,
        hero: Id,
        kind: EntryKind,
        /// What it was for, such as `quest:3`, `room:1/7` or `prize:4`.
        source: String,
        title: String,
        /// The day that it counts for.
        day: Date,
        at: Timestamp,
        status: Status,
        /// What is spent is negative.
        reward: Reward,
        /// How much of its GP went to the Hospital.
        bill_paid: i64,
        /// The checklist of a win, while it is pending.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        chores: Vec<String>,
    }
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
        floor: i64,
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

macro_rules! words {
    ($(enum $name:ident { $($variants:tt)* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name { #[default] $($variants)* }
    )*};
}

words! {
    enum Class { Knight, Mage, Healer, Ranger, Thief, Ninja }
    enum Repeat { Once, Daily, Weekly }
    enum Sharing {
        /// Each hero does it.
        Each,
        /// Whoever finishes first has done it for all.
        First,
    }
    enum EntryKind { Quest, Temple, Free, Prize, Heal, Bill, Adjustment }
    enum Status {
        /// Waiting for the Game Master. A prize has been paid for, and waits to be handed over.
        Pending,
        Settled,
        Rejected,
        Undone,
    }
}

impl Class {
    pub fn is_slippery(self) -> bool {
        matches!(self, Self::Thief | Self::Ninja)
    }

    fn mp_per_level(self) -> i64 {
        match self {
            Self::Knight => 2,
            Self::Thief => 3,
            Self::Ranger | Self::Ninja => 4,
            Self::Healer => 6,
            Self::Mage => 8,
        }
    }
}

impl Settings {
    /// All the XP that it takes to get to a level.
    pub fn xp_for(&self, level: i64) -> i64 {
        self.xp_per_level * level * (level - 1) / 2
    }
}

impl Hero {
    pub fn level(&self, settings: &Settings) -> i64 {
        (2..=limits::LEVEL)
            .take_while(|&level| settings.xp_for(level) <= self.xp)
            .last()
            .unwrap_or(1)
    }

    pub fn max_hp(&self, settings: &Settings) -> i64 {
        let of_gear: i64 = self.profile.gear.iter().map(|gear| gear.max_hp).sum();
        settings.base_hp + (self.level(settings) - 1) * settings.hp_per_level + of_gear
    }

    /// It may only take on quests then.
    pub fn is_grounded(&self) -> bool {
        self.bill > 0
    }

    /// Only a fight takes the last point.
    pub fn hp(&self, settings: &Settings) -> i64 {
        (self.max_hp(settings) - self.wounds).max(1)
    }

    pub fn max_mp(&self, settings: &Settings) -> i64 {
        (self.level(settings) + 4) * self.profile.class.mp_per_level()
    }

    pub fn mp(&self, settings: &Settings) -> i64 {
        (self.max_mp(settings) - self.mp_spent).max(0)
    }
}

impl Room {
    pub fn source(&self, temple: Id) -> String {
        format!("room:{temple}/{}", self.id)
    }

    pub fn place(&self) -> (i64, i64, i64) {
        (self.floor, self.x, self.y)
    }
}

impl Quest {
    pub fn source(&self) -> String {
        format!("quest:{}", self.id)
    }

    pub fn is_for(&self, hero: Id) -> bool {
        self.heroes.is_empty() || self.heroes.contains(&hero)
    }
}
