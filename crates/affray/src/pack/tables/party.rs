//! The party that a campaign starts with, and how its members grow.

use crate::pack::syntax::table::{table, words};
use crate::pack::{Formula, Goods, Map, Member, Meta, Percent};

table! {
    /// The `[party]` table: how a campaign begins, and its rules.
    pub struct Party {
        /// How many members take the field. Default: as many as `members` lists, or 1.
        max_active: Option<i64>,
        /// How many members there can be, the active included. Default: `max_active`, or as many as are listed.
        max_roster: Option<i64>,
        /// How many standing reserves wait on a battle's bench. Default: 20.
        max_bench: Option<i64>,
        /// How many skills a member can know, besides those of its equipment and abilities. Default: any number.
        max_skills: Option<i64>,
        /// Who is active at the start.
        members: Vec<Member>,
        /// Who is in reserve at the start.
        reserves: Vec<Member>,
        /// What it holds at the start.
        goods: Option<Goods>,
        /// The level curve of each actor who has none. Default: `next = "20 * level"`.
        curve: Option<String>,
        /// How experience is shared among those who fought. Default: `each`.
        xp: Option<XpShare>,
        /// What those who stayed on the bench get, in percent of a fighter's share. Default: 0.
        bench_xp: Option<Percent>,
    }
}

words! {
    /// How experience is shared.
    #[derive(Default)]
    pub enum XpShare {
        /// Each gets all of it.
        #[default]
        Each,
        /// It is divided among them.
        Split,
    }
}

table! {
    /// The experience that levels take. Give one of `next`, `total` and `steps`.
    pub struct Curve {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// What it takes to get from `level` to the next.
        next: Option<Formula>,
        /// What it takes in all to get to `level`.
        total: Option<Formula>,
        /// What it takes to get from level 1 to 2, from 2 to 3, and so on to the last.
        steps: Vec<i64>,
        /// With a formula, the last level. Default: 100.
        max_level: Option<i64>,
    }
}

table! {
    /// One way for a party's member to become another actor.
    pub struct Evolution {
        /// The actor that it becomes. Required.
        into: Option<String>,
        /// The level that it needs.
        level: Option<i64>,
        /// An item that it uses up.
        item: Option<String>,
        /// A formula that must hold, of its stats and the `party`.
        when: Option<Formula>,
        /// Whether it waits to be asked, and does not come with a level gained. Default: true with an
        /// `item` or without a `level`.
        on_request: Option<bool>,
    }
}
