//! A battle as JSON for a player's screen. It is made from a [`View`], which has no way to the dice.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{ActorView, TeamView};
use crate::Entry;
use crate::battle::state::{Phase, Place};
use crate::battle::view::View;
use crate::pack::{Control, Facing, Map, Meta, Objective, Point};
use crate::schema::described;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct BattleJson<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    round: u32,
    max_rounds: u32,
    clock: Option<i64>,
    waiting_for: Option<&'a str>,
    is_declaring: bool,
    is_over: bool,
    winner: Option<&'a str>,
    resources: Vec<super::ResourceView<'a>>,
    statuses: Vec<super::ActiveStatus<'a>>,
    teams: Vec<TeamView<'a>>,
    actors: Vec<ActorView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TeamJson<'a> {
    id: &'a str,
    name: &'a str,
    control: Control,
    secret: bool,
    items: Vec<ItemStock<'a>>,
    objectives: &'a [Objective],
    resources: Vec<super::ResourceView<'a>>,
    statuses: Vec<super::ActiveStatus<'a>>,
}

/// An item that a team has, and how many.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ItemStock<'a> {
    #[serde(flatten)]
    item: Entry<'a>,
    count: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ActorJson<'a> {
    id: &'a str,
    name: &'a str,
    species: &'a str,
    description: &'a str,
    icon: Option<&'a str>,
    meta: &'a Map<Meta>,
    types: &'a [String],
    team: &'a str,
    place: Place,
    level: i32,
    hp: i32,
    max_hp: i32,
    shield: i32,
    stats: BTreeMap<&'a str, i32>,
    at: Option<Point>,
    facing: Option<Facing>,
    rank: Option<u32>,
    auras: Vec<super::AuraView<'a>>,
    gauge: Option<i64>,
    due_at: Option<i64>,
    has_chosen: bool,
    intent: Option<super::ShownIntent<'a>>,
    resources: Vec<super::ResourceView<'a>>,
    statuses: Vec<super::ActiveStatus<'a>>,
    skills: Vec<super::KnownSkill<'a>>,
    abilities: Vec<Entry<'a>>,
    equipment: &'a [String],
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let winner = match self.state.phase {
            Phase::Over { winner } => winner.and_then(|team| self.team(team)),
            _ => None,
        };
        BattleJson {
            id: self.id(),
            name: self.name(),
            description: self.description(),
            round: self.round(),
            max_rounds: self.max_rounds(),
            clock: self.clock(),
            waiting_for: self.waiting_for().map(ActorView::id),
            is_declaring: self.is_declaring(),
            is_over: self.state.phase.is_over(),
            winner: winner.map(TeamView::id),
            resources: self.resources().collect(),
            statuses: self.statuses().collect(),
            teams: self.teams().collect(),
            actors: self.actors().collect(),
        }
        .serialize(serializer)
    }
}

impl Serialize for TeamView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = self
            .items()
            .map(|(item, count)| ItemStock { item, count })
            .collect();
        TeamJson {
            id: self.id(),
            name: self.name(),
            control: self.control(),
            secret: self.is_secret(),
            objectives: self.objectives(),
            resources: self.resources().collect(),
            statuses: self.statuses().collect(),
            items,
        }
        .serialize(serializer)
    }
}

impl Serialize for ActorView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ActorJson {
            id: self.id(),
            name: self.name(),
            species: self.species(),
            description: self.description(),
            icon: self.icon(),
            meta: self.meta(),
            types: self.types(),
            team: self.team().id(),
            place: self.place(),
            level: self.level(),
            hp: self.hp(),
            max_hp: self.max_hp(),
            shield: self.shield(),
            stats: self.stats().collect(),
            at: self.at(),
            facing: self.facing(),
            rank: self.rank(),
            auras: self.auras(),
            gauge: self.gauge(),
            due_at: self.due_at(),
            has_chosen: self.has_chosen(),
            intent: self.intent(),
            resources: self.resources().collect(),
            statuses: self.statuses().collect(),
            skills: self.skills().collect(),
            abilities: self.abilities().collect(),
            equipment: self.equipment(),
        }
        .serialize(serializer)
    }
}

described!(View<'_> as "BattleView" = BattleJson);
described!(TeamView<'_> as "TeamView" = TeamJson);
described!(ActorView<'_> as "ActorView" = ActorJson);
