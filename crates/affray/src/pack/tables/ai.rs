//! How an actor chooses when nobody commands it.

use crate::pack::syntax::shorthand::id_stands_for;
use crate::pack::syntax::table::{table, words};
use crate::pack::{Formula, List, Number, Percent, Rate, Targeting};

table! {
    /// An actor's own way of choosing.
    pub struct Ai {
        /// Tried by priority; the first that can be followed is.
        rules: List<Rule>,
        /// Tried after the rules, before the actor's skills in their listed order.
        fallback: Option<Rule>,
        /// Up to this much is added at random to each rule's `score` that is above 0. Default: 0.
        noise: Option<f64>,
        /// What it is after when no rule can be followed, most wanted first. Default: `damage`.
        motives: Vec<Motive>,
        /// How it aims every skill that has no `targeting`, unless a rule names a `target`.
        targeting: Option<Targeting>,
        /// Stages of its turn that are left out.
        skip: List<Stage>,
        /// The name of a function that the game registered, which replaces `motives`.
        motivator: Option<String>,
        /// The name of a function that the game registered, which lists the skills to try in place
        /// of the rules.
        selector: Option<String>,
        /// The name of a whole AI that the game registered, which replaces all of this one.
        custom: Option<String>,
    }
}

table! {
    /// "Use this skill on that target when…".
    pub struct Rule {
        /// The skill. Give exactly one of `skill`, `item`, `swap`, `capture` and `wait`.
        skill: Option<String>,
        /// An item of its team's.
        item: Option<String>,
        /// Swaps with this actor on the bench, or with `"healthiest"`.
        swap: Option<String>,
        /// With `true`, tries to capture its target.
        capture: Option<bool>,
        /// With `true`, does nothing.
        wait: Option<bool>,
        /// The chance that it is followed when it can be. Default: 100, which draws no dice.
        chance: Option<Rate>,
        /// Higher is tried first; ties go as listed. Default: 0.
        priority: Option<i64>,
        /// Of the rules of one priority that have a weight and can be followed, one is drawn by weight.
        weight: Option<Number>,
        /// What the skill is worth on one `target`. Of the rules of one priority that have a score, the best above 0 is
        /// followed. A skill of several targets adds them up.
        score: Option<Formula>,
        /// How the target is picked. Default: the valid target with the lowest HP.
        target: Option<Policy>,
        /// It picks the `target` for whom this is highest.
        highest: Option<Formula>,
        /// It picks the `target` for whom this is lowest.
        lowest: Option<Formula>,
        /// What must hold.
        when: Option<Conditions>,
    }
}

table! {
    /// Conditions, all of which must hold. "Below" is strict, and looks at the standing only.
    ///
    /// Short form: the `formula`.
    pub struct Conditions: Shorthand {
        /// The actor's HP is below this share of its maximum.
        self_hp_below: Option<Percent>,
        /// So is some ally's, the actor included.
        any_ally_hp_below: Option<Percent>,
        /// So is some enemy's.
        any_enemy_hp_below: Option<Percent>,
        /// A standing enemy is at most this far off.
        enemy_within: Option<f64>,
        /// Whether someone attacked the actor in their most recent turn.
        was_attacked: Option<bool>,
        /// The actor has lost at least this share of its maximum HP since some round in the history.
        hp_lost_lately: Option<Percent>,
        /// It is not 0. In an AI's rule, one that reads `target` says which targets the rule may pick.
        formula: Option<Formula>,
    }
}

table! {
    /// Something that an actor is after. Short form: its name.
    pub struct Motive: Shorthand {
        /// `damage`, `weaken`, `strengthen`, `resist`, `restore`, or a word of your own. Required.
        motive: Option<String>,
        /// What must hold.
        when: Option<Conditions>,
    }
}

id_stands_for!(Motive.motive);
id_stands_for!(Conditions.formula);

words! {
    /// A stage of an AI's turn.
    pub enum Stage {
        /// Choosing skills. Without it the actor can only move to fixed `points`.
        Selection,
        /// Choosing single targets. Without it only `fixed` ones are taken.
        Targeting,
        /// Using what it chose. Without it the actor only aims and moves.
        Execution,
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
