//! Triggers: what a holder does by itself.

use super::skill::with_effect_keys;
use crate::pack::syntax::table::{table, words};
use crate::pack::{Conditions, Effect, Formula, Limit, Map, Occasion, Percent, Rate};

with_effect_keys! {
    /// "When this happens, do that." Give `skill`, `effect` or `effects`; it costs no turn and no resource.
    ///
    /// In its formulas, `user` is its owner. In `when`, `target` is the other party, and `subject` the one
    /// that it happens to.
    pub struct Trigger {
        /// The name shown to people when it fires.
        name: Option<String>,
        /// It fires after this. Give `on` or `before`.
        on: Option<Occasion>,
        /// It fires before this, and may `change`, `cancel` or `redirect` it.
        before: Option<Occasion>,
        /// To whom that must happen. Default: `self`.
        of: Option<Watched>,
        /// How far off that one may be. Default: any distance.
        within: Option<f64>,
        /// Of several that answer one moment, the highest goes first. Default: 0.
        priority: Option<i64>,
        /// Numbers that are rolled before `when` is asked, and read as `roll.NAME`.
        rolls: Map<Formula>,
        /// For `hp_below`, the share of maximum HP. Required there.
        below: Option<Percent>,
        /// What must hold.
        when: Option<Conditions>,
        /// The chance that it fires. Default: 100, which draws no dice.
        chance: Option<Rate>,
        /// With `skill`, whether its owner must know it and be able to pay for it, and does. Default: false.
        pays: Option<bool>,
        /// The long form: several effects, done in this order.
        effects: Vec<Effect>,
        /// Whom its effects reach. Default: `self` when they are meant for allies; otherwise `other`
        /// where there is one, and `enemies` where there is not.
        to: Option<Audience>,
        /// Of those, it reaches only the one for whom this is highest.
        highest: Option<Formula>,
        /// Of those, it reaches only the one for whom this is lowest.
        lowest: Option<Formula>,
        /// On a status, who does it, and so is `user`. Default: `self`, its bearer.
        by: Option<Doer>,
        /// Whether it fires with no `triggered` event. Default: false.
        silent: Option<bool>,
        /// How often it can fire in a battle. Default: once for `hp_below`, and else without limit. On a
        /// status, it counts for as long as that lasts.
        limit: Option<Limit>,
        /// How often it can fire in a round.
        per_round: Option<i64>,
        /// How often it can fire in anyone's turn.
        per_turn: Option<i64>,
        /// For a status, whether firing removes it. Default: false.
        consumes: Option<bool>,
        /// Whether its hits set off `hit_dealt` and `hit_taken` triggers in turn. Default: false.
        chains: Option<bool>,
    }
}

words! {
    /// Whom a trigger's effects reach.
    pub enum Audience {
        /// Its owner; written `self`.
        #[serde(rename = "self")]
        User,
        /// The other party.
        Other,
        /// Its owner's whole team.
        Allies,
        /// Every enemy.
        Enemies,
        /// Everyone but its owner.
        AllOthers,
        /// Everyone.
        Everyone,
        /// The one that it happens to.
        Subject,
        /// The one who gave the status that it is on.
        Source,
        /// The actor who has the status that it is on, which is not its owner with `by = "source"`.
        Bearer,
    }
}

words! {
    /// Whose moments a trigger answers.
    #[derive(Default)]
    pub enum Watched {
        /// Its owner's; written `self`.
        #[default]
        #[serde(rename = "self")]
        User,
        /// Those of the others on its owner's team.
        Ally,
        /// Those of its owner's whole team.
        Team,
        /// Any enemy's.
        Enemy,
        /// Anyone's but its owner's.
        Other,
        /// Anyone's.
        Anyone,
        /// Those of the actor who gave the status that it is on.
        Source,
    }
}

words! {
    /// Who does what a status's trigger does.
    pub enum Doer {
        /// The one that the status acts on; written `self`.
        #[serde(rename = "self")]
        Bearer,
        /// The one who gave the status, wherever that one now is.
        Source,
    }
}
