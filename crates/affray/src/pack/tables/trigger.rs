//! Triggers: what an actor, a status or a piece of equipment does by itself.

use super::skill::with_effect_keys;
use crate::pack::syntax::table::{table, words};
use crate::pack::{Conditions, Effect, Percent};

with_effect_keys! {
    /// "When this happens, do that." Give `skill`, `effect` or `effects`; it costs no turn and no resource.
    ///
    /// In its formulas, `user` is its owner. In `when`, `target` is the other party to the hit.
    pub struct Trigger {
        /// The name shown to people when it fires.
        name: Option<String>,
        /// When it may fire. Required.
        on: Option<Occasion>,
        /// For `hp_below`, the share of maximum HP. Required there.
        below: Option<Percent>,
        /// What must hold.
        when: Option<Conditions>,
        /// The chance that it fires. Default: 100, which draws no dice.
        chance: Option<Percent>,
        /// A skill to use, which can miss and must be in range. Its owner must be able to act.
        skill: Option<String>,
        /// The long form: several effects, done in this order.
        effects: Vec<Effect>,
        /// Whom its effects reach. Default: `self` when they are meant for allies; otherwise `other`
        /// where there is one, and `enemies` where there is not.
        to: Option<Audience>,
        /// How often it can fire in a battle. Default: once for `hp_below`, and else without limit. A
        /// status's trigger has no limit, but see `consumes`.
        limit: Option<crate::pack::Limit>,
        /// For a status, whether firing removes it. Default: false.
        consumes: Option<bool>,
        /// Whether its hits set off `hit_dealt` and `hit_taken` triggers in turn. Default: false.
        chains: Option<bool>,
    }
}

words! {
    /// When a trigger may fire.
    pub enum Occasion {
        /// Its owner takes the field: at the start, by joining or from the bench.
        BattleStart,
        /// Its owner's statuses have ticked.
        TurnStart,
        /// Its owner's turn is over.
        TurnEnd,
        /// Its owner landed a hit.
        HitDealt,
        /// Its owner was hit, even fatally.
        HitTaken,
        /// Its owner's hit downed someone.
        DownedOther,
        /// Its owner was downed.
        Downed,
        /// Its owner's HP fell from at least `below` to under it, and not to 0.
        HpBelow,
    }
}

words! {
    /// Whom a trigger's effects reach.
    pub enum Audience {
        /// Its owner; written `self`.
        #[serde(rename = "self")]
        User,
        /// The other party to the hit.
        Other,
        /// Its owner's whole team.
        Allies,
        /// Every enemy.
        Enemies,
        /// Everyone but its owner.
        AllOthers,
    }
}

impl Occasion {
    /// As it is written in a pack.
    pub fn name(self) -> &'static str {
        match self {
            Self::BattleStart => "battle_start",
            Self::TurnStart => "turn_start",
            Self::TurnEnd => "turn_end",
            Self::HitDealt => "hit_dealt",
            Self::HitTaken => "hit_taken",
            Self::DownedOther => "downed_other",
            Self::Downed => "downed",
            Self::HpBelow => "hp_below",
        }
    }
}
