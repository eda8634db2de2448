//! A battle as JSON for a player's screen. It is made from a [`View`], which has no way to the dice.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{ActorView, TeamView};
use crate::Entry;
use crate::battle::state::{Phase, Place};
use crate::battle::view::View;
use crate::gather::Gather;
use crate::pack::{Control, Facing, Map, Meta, Objective, Point};
use crate::schema::described;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct BattleJson<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    round: u32,
    /// The round after which it is a draw.
    max_rounds: u32,
    /// On a clock, the milliseconds since it began.
    clock: Option<i64>,
    /// The id of the actor who must decide.
    waiting_for: Option<&'a str>,
    /// Whether the choices of a declared round are being gathered.
    is_declaring: bool,
    is_over: bool,
    /// The id of the winning team. A draw has none.
    winner: Option<&'a str>,
    /// Those that everyone shares.
    resources: Vec<super::ResourceView<'a>>,
    /// Those on the whole field, such as the weather.
    statuses: Vec<super::ActiveStatus<'a>>,
    teams: Vec<TeamView<'a>>,
    /// Everyone who is or was in it, in the order they entered.
    actors: Vec<ActorView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TeamJson<'a> {
    id: &'a str,
    name: &'a str,
    control: Control,
    /// Whether other seats see only what it has shown.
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
    /// Its id in this battle, such as `slime#2`.
    id: &'a str,
    name: &'a str,
    /// The id of the pack's actor that it is based on.
    species: &'a str,
    description: &'a str,
    icon: Option<&'a str>,
    /// Whatever the pack put in its `meta` table.
    meta: &'a Map<Meta>,
    types: &'a [String],
    team: &'a str,
    place: Place,
    level: i32,
    hp: i32,
    max_hp: i32,
    /// The damage that its shield can still take.
    shield: i32,
    /// Their effective values, modifiers included.
    stats: BTreeMap<&'a str, i32>,
    /// Where it is, when the battle has positions and it is on the field.
    at: Option<Point>,
    /// The way that it looks, when some formula reads `angle`.
    facing: Option<Facing>,
    /// Its place in its team's line, from 1, in a battle with ranks.
    rank: Option<u32>,
    auras: Vec<super::AuraView<'a>>,
    /// The initiative that it has stored up, with `carry_over` or `charge_time`.
    gauge: Option<i64>,
    /// On a clock, when its next turn falls due.
    due_at: Option<i64>,
    /// In a declared round, whether it has a choice that is yet to be carried out.
    has_chosen: bool,
    /// That choice, if its team shows its intents.
    intent: Option<super::ShownIntent<'a>>,
    resources: Vec<super::ResourceView<'a>>,
    statuses: Vec<super::ActiveStatus<'a>>,
    skills: Vec<super::KnownSkill<'a>>,
    abilities: Vec<Entry<'a>>,
    /// The ids of what it wears and wields.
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
            stats: self.stats().gather(),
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
