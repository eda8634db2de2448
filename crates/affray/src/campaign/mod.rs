//! What outlives a battle: the party, its goods and levels, the bestiary, and patrols.
//!
//! ```
//! use affray::campaign::{Campaign, PartyCommand};
//! use affray::{Command, Ruleset};
//!
//! let rules = Ruleset::from_toml(r#"
//!     currencies.gold = {}
//!     skills.bite = { effect = "physical", power = 6 }
//!     actors.dog = { stats.max_hp = 40, skills = ["bite"] }
//!     actors.rat = { stats.max_hp = 10, skills = ["bite"], rewards = { xp = 25, currencies.gold = 3 } }
//!     party.members = ["dog"]
//!     encounters.cellar.teams = [{ id = "party", members = ["dog"] }, { id = "pests", members = ["rat"] }]
//! "#)?;
//! let mut campaign = Campaign::new(&rules, 7);
//! campaign.apply(PartyCommand::start_battle("cellar"))?;
//! while let Some(actor) = campaign.battle().and_then(|battle| battle.waiting_for()) {
//!     campaign.apply(Command::auto(actor.id()))?;
//! }
//! let dog = campaign.member("dog").unwrap();
//! assert_eq!((dog.level(), dog.hp(), campaign.currency("gold")), (2, 34, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor_set;
mod aftermath;
mod camp;
mod command;
mod defining;
mod error;
mod event;
mod event_log;
mod facts;
mod fielding;
mod goods;
mod growth;
mod learning;
mod memo;
mod menu;
mod party;
mod patrol;
pub(crate) mod playtest;
mod read;
mod rest;
mod rewards;
mod roster;
mod roster_hash;
mod snapshot;
pub(crate) mod starting;
mod telling;
mod transaction;
mod upkeep;

pub use crate::pack::tables::rewards::GoodKind;
pub use command::{CampaignCommand, PartyCommand};
pub use error::CampaignError;
pub use event::{BattleEvent, CampaignEvent, PartyEvent};
pub use menu::PartyOption;
pub use patrol::{PatrolView, Patrols};
pub use read::MemberView;
pub use transaction::{Reaction, Transaction};

use std::fmt;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

use crate::battle::Dice;
use crate::pack::Map;
use crate::ruleset::campaign::party::Caps;
use crate::ruleset::campaign::rewards::Good;
use crate::{Battle, Ruleset, TeamId};
use actor_set::ActorSet;
use roster::Roster;
use transaction::Reactor;

/// A map whose copies share what they have in common. That makes a transaction, like an undo, one cheap
/// clone, however large the party and its bag.
type SharedMap<K, V> = RedBlackTreeMapSync<K, V>;

/// A party, what it owns and knows, and the battle that it is in, if any.
///
/// Each command is one transaction: it happens whole, or is refused and changes nothing.
#[derive(Clone)]
pub struct Campaign {
    ruleset: Ruleset,
    reactors: Arc<[Reactor]>,
    seed: u64,
    /// For loot and the seeds of battles.
    dice: Dice,
    caps: Caps,
    roster: Roster,
    goods: SharedMap<Good, i64>,
    flags: SharedMap<String, i64>,
    bestiary: SharedMap<String, SpeciesRecord>,
    /// For pieces in the bag that have been used, what is left of their resources. The last is taken out first.
    used_equipment: SharedMap<String, Vec<Map<i32>>>,
    /// For each actor outside the party whose PP is kept, what is left of the skills that are not full.
    tracked_pp: SharedMap<String, Map<u32>>,
    fight: Option<Fight>,
    /// Only to look at, so it is not saved.
    last_battle: Option<Arc<Battle>>,
    is_narrated: bool,
}

#[derive(Clone)]
struct Fight {
    battle: Battle,
    team: TeamId,
    /// The members who are in it, under their own ids.
    brought: ActorSet,
    /// The foes that the bestiary has counted.
    met: ActorSet,
}

/// What the bestiary knows of one of the pack's actors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SpeciesRecord {
    /// How many have taken the field against the party.
    pub met: u32,
    /// How many were down when a battle ended.
    pub defeated: u32,
    /// How many were captured.
    pub captured: u32,
}

impl Campaign {
    /// Begins with the pack's `[party]`, or with nobody and room for one.
    pub fn new(rules: &Ruleset, seed: u64) -> Self {
        Self::beginning_with(&rules.rules().party, rules, seed)
    }

    /// The seed that it began with; see [`Battle::seed`].
    pub fn seed(&self) -> u64 {
        self.seed
    }

    fn empty(rules: &Ruleset, seed: u64, dice: Dice, caps: Caps) -> Self {
        Self {
            ruleset: rules.clone(),
            reactors: Arc::default(),
            seed,
            dice,
            caps,
            roster: Roster::new(rules),
            goods: SharedMap::default(),
            flags: SharedMap::default(),
            bestiary: SharedMap::default(),
            used_equipment: SharedMap::default(),
            tracked_pp: SharedMap::default(),
            fight: None,
            last_battle: None,
            is_narrated: true,
        }
    }
}

impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Campaign")
            .field("members", &self.members().collect::<Vec<_>>())
            .field("battle", &self.battle())
            .finish_non_exhaustive()
    }
}
