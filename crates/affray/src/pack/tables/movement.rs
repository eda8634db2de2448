//! How far an actor moves, and where its AI takes it.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::keys::Keyed;
use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::syntax::table::{table, words};
use crate::pack::{Conditions, Point};

table! {
    /// How an actor moves, in an encounter that has positions. Short form: the rate.
    pub struct Movement: Shorthand {
        /// The distance it may cover before acting, and again after. Default: 1.
        rate: Option<f64>,
        /// Its movement before acting. Default: into range of its first skill.
        before: Option<Manoeuvres>,
        /// Its movement after acting. Default: none.
        after: Option<Manoeuvres>,
        /// Whether `rate` is for the whole turn, to be spent before, between and after its skills. Default: false.
        any_order: Option<bool>,
        /// The most levels of height that one step may go up or down. Default: 1.
        jump: Option<i64>,
    }
}

impl Shorthand for Movement {
    const EXPECTED: &str = "a rate or a table";

    fn from_number(rate: f64) -> Option<Self> {
        Some(Self::new().rate(rate))
    }
}

/// What one movement of a turn may be; the first that applies is made.
///
/// Written as a list, as one table, as `true` (into range) or as `false` (no movement, for a player too).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Manoeuvres(pub(crate) Vec<Manoeuvre>);

impl Manoeuvres {
    /// In the order that they are tried.
    pub fn as_slice(&self) -> &[Manoeuvre] {
        &self.0
    }
}

impl From<Vec<Manoeuvre>> for Manoeuvres {
    fn from(all: Vec<Manoeuvre>) -> Self {
        Self(all)
    }
}

impl From<bool> for Manoeuvres {
    fn from(moves: bool) -> Self {
        Self(Vec::from_iter(
            moves.then(|| Manoeuvre::new().motion(Motion::InRange)),
        ))
    }
}

impl From<Manoeuvre> for Manoeuvres {
    fn from(only: Manoeuvre) -> Self {
        Self(vec![only])
    }
}

impl<'de> Deserialize<'de> for Manoeuvres {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyForm)
    }
}

struct AnyForm;

impl<'de> Visitor<'de> for AnyForm {
    type Value = Manoeuvres;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("true, false, a table or a list of tables")
    }

    fn visit_bool<E>(self, moves: bool) -> Result<Manoeuvres, E> {
        Ok(moves.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Manoeuvres, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Manoeuvres)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Manoeuvres, A::Error> {
        Manoeuvre::from_entries(entries).map(Manoeuvres::from)
    }
}

table! {
    /// One way of moving, relative to this turn's targets.
    pub struct Manoeuvre {
        /// Which point it moves relative to. Default: `nearest`.
        destination: Option<Destination>,
        /// How. Default: `towards`.
        motion: Option<Motion>,
        /// Required by the three motions that keep one distance.
        distance: Option<f64>,
        /// For `within_distance_range`. Default: 0.
        min: Option<f64>,
        /// For `within_distance_range`. Default: unlimited.
        max: Option<f64>,
        /// Used in place of the targets' positions.
        points: Vec<Point>,
        /// It applies only when these hold.
        when: Option<Conditions>,
        /// It applies only when one of these skills was chosen for the turn.
        skills: Vec<String>,
    }
}

words! {
    /// Which of several points an actor moves relative to. Ties go to the earliest.
    #[derive(Default)]
    pub enum Destination {
        /// Their mean.
        Average,
        /// The first.
        First,
        /// The furthest from the actor.
        Furthest,
        /// The nearest to the actor.
        #[default]
        Nearest,
        /// The nearest to their mean.
        NearestToCenter,
    }
}

words! {
    /// How an actor moves relative to its destination.
    #[derive(Default)]
    pub enum Motion {
        /// Up to it.
        #[default]
        Towards,
        /// As far from it as it can.
        Away,
        /// Closer or further, to stand at `distance`.
        ToDistance,
        /// Closer, until it is within `distance`.
        TowardsUpToDistance,
        /// Further, until it is at least `distance` off.
        AwayUpToDistance,
        /// Until it is between `min` and `max` off.
        WithinDistanceRange,
        /// Until it is in range, and in sight, for the first skill chosen.
        InRange,
    }
}
