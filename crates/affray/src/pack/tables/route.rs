//! Routes: the way that a player takes through a game, for the lab to play.

use crate::pack::syntax::shorthand::id_stands_for;
use crate::pack::syntax::table::table;
use crate::pack::{Goods, Map, Member, Meta, Percent};

table! {
    /// Somewhere that a route can lead: a town with a shop and an inn, or a wood with monsters in it.
    pub struct RoutePlace {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Its random encounters, each with its weight.
        encounters: Map<i64>,
        /// The mean number of steps from one of them to the next. Default: 30.
        steps: Option<i64>,
        /// The price of each item and piece of equipment that is sold here.
        shop: Map<i64>,
        /// The price of a rest. Default: it has no inn.
        inn: Option<i64>,
        /// What is paid here. Default: the pack's only currency.
        currency: Option<String>,
    }
}

table! {
    /// A way through the game, and the habits of the player who takes it. `affray playthrough` plays it.
    pub struct Route {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// What happens, in order. Required.
        stops: Vec<Stop>,
        /// After a fight, the downed are revived, and whoever is below this share of its HP is healed. Default: 50.
        heal_below: Option<Percent>,
        /// How many of each item it likes to have when it leaves a shop.
        stock: Map<i64>,
        /// Whether it buys equipment that is better than what it wears. Default: true.
        upgrades: Option<bool>,
        /// Whether it puts on better equipment from its bag. Default: true.
        equips: Option<bool>,
        /// How often it loads its save and tries a stop again. Default: 20.
        retries: Option<i64>,
        /// How many more fights it seeks before each new try, where it last roamed. Default: 3.
        grind: Option<i64>,
    }
}

table! {
    /// One stop of a route. Give one of `fight`, `roam`, `visit`, `rest`, `gift` and `join`. Short form: its `fight`.
    pub struct Stop: Shorthand {
        /// What reports and tests call it. Default: its encounter, its place, who joins, `rest` or `gift`.
        id: Option<String>,
        /// An encounter that must be won.
        fight: Option<String>,
        /// A place whose random encounters are fought, for some `fights` or `steps`.
        roam: Option<String>,
        /// With `roam`, how many.
        fights: Option<i64>,
        /// With `roam`, how far it walks.
        steps: Option<i64>,
        /// A place whose inn and shop are used.
        visit: Option<String>,
        /// With `true`, a rest that costs nothing.
        rest: Option<bool>,
        /// What it is given or finds.
        gift: Option<Goods>,
        /// Who joins the party: on the field if there is room, and else in reserve.
        join: Option<Member>,
    }
}

id_stands_for!(Stop.fight);

impl Stop {
    /// Its `id`, or else the default.
    pub fn label(&self) -> &str {
        let named = [&self.id, &self.fight, &self.roam, &self.visit];
        (named.into_iter().find_map(Option::as_deref))
            .or_else(|| self.join.as_ref()?.stem())
            .unwrap_or(if self.gift.is_some() { "gift" } else { "rest" })
    }
}

impl RoutePlace {
    /// Its `steps`, or else the default.
    pub fn mean_steps(&self) -> i64 {
        self.steps.unwrap_or(30)
    }
}
