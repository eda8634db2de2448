//! Encounters: who meets whom. A game also builds these at run time.

use super::actor::with_actor_keys;
use super::table::{table, words};
use super::values::ids_or_tables;
use super::{Actor, Map, Meta};

table! {
    /// A fight that is ready to start.
    pub struct Encounter {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// The battle is a draw after this many rounds. Default: 1000.
        max_rounds: Option<i64>,
        /// Two or more teams. Required.
        teams: Vec<Team>,
    }
}

table! {
    /// One side of a fight.
    pub struct Team {
        /// The team's id. Required.
        id: Option<String>,
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Who decides for it. Default: `ai`.
        control: Option<Control>,
        /// Who starts on the field. Required.
        #[serde(deserialize_with = "ids_or_tables")]
        members: Vec<Member>,
        /// Who waits to be swapped in.
        #[serde(deserialize_with = "ids_or_tables")]
        bench: Vec<Member>,
        /// Whether a downed or captured member is replaced from the bench, at no turn's cost.
        replace_downed: Option<bool>,
    }
}

with_actor_keys! {
    /// An actor as it enters a battle: one of the pack's, with whatever differs this time.
    ///
    /// Any key of an actor may be given. A table such as `stats` is merged with the actor's; a
    /// list such as `skills` replaces it. Without `actor`, the keys describe a new one in full.
    pub struct Member {
        /// The pack's actor that it is based on.
        actor: Option<String>,
        /// Its id in this battle. Default: `actor`.
        id: Option<String>,
        /// How many of it there are. Default: 1.
        count: Option<i64>,
        /// The HP it starts with. Default: its `max_hp`.
        hp: Option<i64>,
        /// The PP it starts with, by skill. Default: each skill's `max_pp`.
        pp: Map<i64>,
    }
}

impl From<&str> for Member {
    fn from(actor: &str) -> Self {
        Self::new().actor(actor)
    }
}

words! {
    /// Who decides for a team.
    #[derive(Default)]
    pub enum Control {
        /// Each actor's own AI.
        #[default]
        Ai,
        /// A person, through commands.
        Player,
    }
}
