//! How an actor chooses when nobody commands it.

use super::Percent;
use super::table::{table, words};

table! {
    /// An actor's own way of choosing.
    pub struct Ai {
        /// Tried by priority; the first that can be followed is.
        rules: Vec<Rule>,
        /// Tried after the rules, before the actor's skills in their listed order.
        fallback: Option<Rule>,
    }
}

table! {
    /// "Use this skill on that target when…".
    pub struct Rule {
        /// The skill. Required.
        skill: Option<String>,
        /// Higher is tried first; ties go by skill id. Default: 0.
        priority: Option<i64>,
        /// How the target is picked. Default: the valid target with the lowest HP.
        target: Option<Policy>,
        /// What must hold.
        when: Option<Conditions>,
    }
}

table! {
    /// Conditions, all of which must hold. "Below" is strict, and looks at the standing only.
    pub struct Conditions {
        /// The actor's HP is below this share of its maximum.
        self_hp_below: Option<Percent>,
        /// So is some ally's, the actor included.
        any_ally_hp_below: Option<Percent>,
        /// So is some enemy's.
        any_enemy_hp_below: Option<Percent>,
    }
}

words! {
    /// How a rule picks among its skill's valid targets. Ties go by id.
    pub enum Policy {
        /// The actor; written `self`.
        #[serde(rename = "self")]
        User,
        /// The ally with the fewest HP.
        LowestHpAlly,
        /// Any ally.
        RandomAlly,
        /// The enemy with the fewest HP.
        LowestHpEnemy,
        /// The enemy with the highest base `atk` plus base `matk`.
        HighestThreatEnemy,
        /// Any enemy.
        RandomEnemy,
    }
}
