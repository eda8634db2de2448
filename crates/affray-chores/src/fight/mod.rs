//! Fights: what each began with, the battle that decides it, and what it has come to.

mod bout;
mod checking;
mod content;
mod ending;
mod midnight;
mod plan;
mod rivals;
mod stakes;
mod starting;
mod view;

pub(crate) use bout::Move;
pub(crate) use stakes::Stakes;
pub(crate) use view::FightView;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::calendar;
use crate::model::{Id, Profile, Reward, tables};
use crate::store::records;
use plan::Plan;

/// More than a page can have missed and would want to play.
const KEPT_BEATS: usize = 12;

tables! {
    struct Fight {
        id: Id,
        hero: Id,
        /// The day that a win would count for.
        day: Date,
        plan: Plan,
        fighter: Fighter,
        /// Gone once the fight has ended.
        engine: Option<Engine>,
        gauges: Gauges,
        /// Chores by beast and position, in the order they were finished.
        done: Vec<[usize; 2]>,
        /// The latest time that it has seen. Only time after this counts.
        seen_at: Timestamp,
        /// When the hero began it, or last did something in it.
        moved_at: Timestamp,
        /// Leaving out pauses.
        elapsed_ms: i64,
        is_paused: bool,
        beats: Vec<NumberedBeat>,
        ending: Option<Ending>,
        /// Once it has ended, the last day on which the hero can go on from its chores.
        kept_until: Option<Date>,
        /// The entry of another hero's win that took its quest or room away.
        lost_to: Option<Id>,
    }

    /// The hero as it entered the fight.
    struct Fighter {
        profile: Profile,
        level: i64,
        hp: i64,
        max_hp: i64,
        mp: i64,
        max_mp: i64,
        owed_misses: i64,
    }

    /// The fight's own pack, and a save of its battle.
    struct Engine {
        pack: Value,
        battle: String,
    }

    /// What the battle read at `seen_at`, so that looking at a fight loads no battle.
    struct Gauges {
        hero_hp: i64,
        beast: usize,
        beast_hp: i64,
        left_ms: i64,
        total_ms: i64,
        /// Whether the coming strike is the one that Defend asked for.
        is_glancing: bool,
        is_bracing: bool,
    }
}

records! { Fight: "fights", "fight", usize::MAX; }

/// Beats count up from 1, so that each device can play those it has not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NumberedBeat {
    number: u64,
    #[serde(flatten)]
    beat: Beat,
}

/// One thing for the page to show. `hp` is what the one who was hit has left. The `ending` follows the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Beat {
    /// A beast comes on: the first, the next, or one that is hurt from earlier today.
    Appeared {
        beast: usize,
        is_hurt: bool,
    },
    /// At 0 HP the beast is beaten.
    Chore {
        beast: usize,
        chore: usize,
        amount: i64,
        hp: i64,
    },
    Strike {
        beast: usize,
        amount: i64,
        hp: i64,
        is_glancing: bool,
    },
    Defended {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Ending {
    Victory {
        /// `None` for a Test Fight.
        entry: Option<Id>,
        /// With the GP that went to the Hospital.
        reward: Reward,
        is_pending: bool,
        /// Whether the day's cap on free fights cut it.
        is_capped: bool,
        bill_paid: i64,
        bill_left: i64,
        level_before: i64,
        level: i64,
        /// The hero's, after the win.
        hp: i64,
        max_hp: i64,
    },
    /// `bill` is what the hero now owes.
    Defeat { bill: i64 },
    /// `amount` is the parting strike.
    Escape {
        amount: i64,
        is_softened: bool,
        avoided_by: Option<Dodge>,
    },
    /// The hero went to another fight, or to the Hospital.
    SetAside {},
    /// By the Game Master, or because the hero with this name finished first.
    CalledOff { finished_by: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Dodge {
    Gear,
    Agility,
    OwedMiss,
    FreeFight,
}

impl Fight {
    pub fn is_won(&self) -> bool {
        matches!(self.ending, Some(Ending::Victory { .. }))
    }

    /// The time that its clock has yet to be told of.
    fn unseen_ms(&self, now: Timestamp) -> i64 {
        if self.is_paused || self.ending.is_some() {
            0
        } else {
            calendar::milliseconds(self.seen_at, now)
        }
    }

    fn tell(&mut self, beat: Beat) {
        let number = self
            .beats
            .last()
            .map_or(1, |last| last.number.saturating_add(1));
        self.beats.push(NumberedBeat { number, beat });
        self.beats
            .drain(..self.beats.len().saturating_sub(KEPT_BEATS));
    }
}
