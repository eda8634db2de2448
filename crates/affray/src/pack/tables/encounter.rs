//! Encounters: who meets whom. A game also builds these at run time.

use super::actor::with_actor_keys;
use super::traits::{Traits, with_trait_keys};
use crate::pack::syntax::shorthand::id_stands_for;
use crate::pack::syntax::table::{table, words};
use crate::pack::{
    Actor, Area, Bounds, Facing, List, Map, Meta, Point, Rewards, Scaling, Schedule, TileMap,
};

with_trait_keys! {
    /// A fight that is ready to start. Its field holds its modifiers, triggers and resources, for everyone.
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
        /// Who acts when. Default: the pack's `rules.schedule`.
        schedule: Option<Schedule>,
        /// The edges of the plane that it is fought on.
        bounds: Option<Bounds>,
        /// The tile map that it is fought on.
        map: Option<TileMap>,
        /// Whether `escape` effects can be used. Default: true.
        escapable: Option<bool>,
        /// How the party's enemies grow with its level and gear.
        scaling: Option<Scaling>,
        /// Hooks that the game registered, which watch this battle.
        hooks: Vec<String>,
        /// What `party.flag` reads in it. A campaign's own flags take their places.
        flags: Map<i64>,
        /// What a campaign pays for winning it, besides the rewards of each enemy.
        rewards: Option<Rewards>,
    }
}

with_trait_keys! {
    /// One side of a fight. It holds its modifiers, triggers and resources for whoever is on it.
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
        members: Vec<Member>,
        /// Who waits to be swapped in.
        bench: Vec<Member>,
        /// Whether a downed or captured member is replaced from the bench, at no turn's cost.
        replace_downed: Option<bool>,
        /// In `declared` rounds, whether everyone sees what its actors have chosen. Default: false.
        shows_intents: Option<bool>,
        /// Whether other seats see only what it has shown: not its bench, its items, or the skills, abilities and
        /// equipment that it has not used. Default: false.
        secret: Option<bool>,
        /// Whether it has no members until some join it. Default: false.
        starts_empty: Option<bool>,
        /// How many of each item it has.
        items: Map<i64>,
        /// Once this many have joined it, no more are summoned or called. Default: 4.
        max_arrivals: Option<i64>,
        /// How many enemies it has room to capture. Default: any number; in a campaign, the roster's free slots.
        capture_slots: Option<i64>,
        /// Ways to win besides being the last team standing; any one will do.
        objectives: Vec<Objective>,
    }
}

with_actor_keys! {
    /// An actor as it enters a battle: one of the pack's, with whatever differs this time.
    ///
    /// Any key of an actor may be given. A table such as `stats` or `ai` is merged with the actor's; a
    /// list such as `skills` replaces it. Without `actor`, the keys describe a new one in full.
    pub struct Member: Shorthand {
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
        /// Where it starts. On a map, further copies take the nearest free tiles.
        at: Option<Point>,
        /// The way that it looks at first, where formulas read `angle`. Default: towards the nearest enemy.
        facing: Option<Facing>,
        /// Whether it has lost its instincts, its `ai` and its `capture_rate`, as the captured do. Default: false.
        tame: Option<bool>,
        /// Whether it stays when a campaign's party takes over its team. Default: false.
        guest: Option<bool>,
    }
}

id_stands_for!(Member.actor);

impl Team {
    /// Its members, and then its bench.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().chain(&self.bench)
    }
}

impl Member {
    /// Its id before any `#` and number.
    pub(crate) fn stem(&self) -> Option<&str> {
        self.id.as_deref().or(self.actor.as_deref())
    }
}

/// An actor's id without its number: `slime` for `slime#2`.
pub(crate) fn stem_of(id: &str) -> &str {
    id.split_once('#').map_or(id, |(stem, _)| stem)
}

table! {
    /// One way for a team to win. Give exactly one of `down`, `survive` and `reach`.
    pub struct Objective {
        /// The id of an enemy leader, who must be downed or captured. `slime` means every slime.
        down: Option<String>,
        /// The team must still be fighting at the end of this round.
        survive: Option<i64>,
        /// One of the team must stand here.
        reach: Option<Area>,
        /// With `reach`, the id of the one who must get there. Default: anyone on the team.
        actor: Option<String>,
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
