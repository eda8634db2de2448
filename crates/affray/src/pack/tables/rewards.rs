//! What a party can own and win: currencies, rewards and loot tables.

use crate::pack::syntax::table::{table, words};
use crate::pack::{Formula, Map, Meta, Percent};

table! {
    /// Money, or anything else that is only counted.
    pub struct Currency {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// The most that a party can hold. Default: a billion.
        max: Option<i64>,
    }
}

table! {
    /// What a campaign pays for a beaten enemy or a won encounter.
    ///
    /// Amounts may throw dice, and read the enemy's stats, `battle.round` and the `party`.
    pub struct Rewards {
        /// Experience, for those who fought.
        xp: Option<Formula>,
        /// How much of each currency.
        currencies: Map<Formula>,
        /// How many of each item.
        items: Map<Formula>,
        /// How many of each piece of equipment.
        equipment: Map<Formula>,
        /// A loot table to roll.
        loot: Option<String>,
    }
}

table! {
    /// A table of things that may drop.
    pub struct Loot {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// How the drops are chosen. Default: `pick_one`.
        mode: Option<LootMode>,
        /// How many times it is rolled. Default: 1.
        rolls: Option<i64>,
        /// What may drop. Required.
        drops: Vec<LootDrop>,
    }
}

table! {
    /// One line of a loot table. Give one of `currency`, `item`, `equipment` and `loot`, or none for "nothing".
    pub struct LootDrop {
        /// A currency.
        currency: Option<String>,
        /// An item.
        item: Option<String>,
        /// A piece of equipment.
        equipment: Option<String>,
        /// Another table to roll.
        loot: Option<String>,
        /// How much of it. Default: 1.
        count: Option<Formula>,
        /// For `pick_one`, its share of the picks. Default: 1.
        weight: Option<i64>,
        /// For `roll_each`, the chance that it drops. Default: 100.
        chance: Option<Percent>,
        /// A formula without which the line is left out.
        when: Option<Formula>,
    }
}

words! {
    /// How a loot table chooses.
    #[derive(Default)]
    pub enum LootMode {
        /// One line, by weight.
        #[default]
        PickOne,
        /// Every line, each by its own chance.
        RollEach,
    }
}

words! {
    /// The kinds of thing that a party holds.
    pub enum GoodKind {
        /// One of the pack's `currencies`.
        Currency,
        /// One of its `items`.
        Item,
        /// A piece of its `equipment` that nobody is wearing.
        Equipment,
    }
}

impl GoodKind {
    /// As it is written in a pack.
    pub fn name(self) -> &'static str {
        match self {
            Self::Currency => "currency",
            Self::Item => "item",
            Self::Equipment => "equipment",
        }
    }
}

table! {
    /// Amounts of things, such as a price.
    pub struct Goods {
        /// How much of each currency.
        currencies: Map<i64>,
        /// How many of each item.
        items: Map<i64>,
        /// How many of each piece of equipment.
        equipment: Map<i64>,
    }
}
