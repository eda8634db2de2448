//! Places and distances: points, ranges, blasts, bounds and tile maps.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::pack::syntax::shorthand::{Shorthand, id_stands_for};
use crate::pack::syntax::table::{table, words};
use crate::pack::{Formula, Map, Meta, Modifier, Percent, Side, Watched};

/// A position, written `[x, y]`. On a map it is a column and a row, counted from the top left.
///
/// The engine keeps four decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards, on a map.
    pub y: f64,
}

impl<T: Into<f64>> From<[T; 2]> for Point {
    fn from([x, y]: [T; 2]) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Vec::<f64>::deserialize(deserializer)?[..] {
            [x, y] => Ok(Self { x, y }),
            _ => Err(D::Error::custom("a point is two numbers: [x, y]")),
        }
    }
}

table! {
    /// How far a skill reaches. Short forms: `5` for a maximum, and `[2, 8]`.
    pub struct Range: Shorthand {
        /// Default: 0.
        min: Option<f64>,
        /// Default: unlimited.
        max: Option<f64>,
        /// Multiplies damage at the minimum range, in percent. Default: 100.
        near: Option<Percent>,
        /// Multiplies damage at the maximum range, in percent. Default: 100.
        far: Option<Percent>,
        /// How much further it reaches for each level of height that its user stands above its target. Default: 0.
        per_height: Option<f64>,
    }
}

impl Shorthand for Range {
    const EXPECTED: &str = "a distance, [min, max] or a table";

    fn from_number(max: f64) -> Option<Self> {
        Some(Self::new().max(max))
    }

    fn from_numbers(numbers: &[f64]) -> Option<Self> {
        let [min, max] = *numbers else { return None };
        Some(Self::new().min(min).max(max))
    }
}

table! {
    /// A roll between two numbers, both included. Short forms: `4` for no roll, and `[3, 11]`.
    pub struct Roll: Shorthand {
        /// Default: 0.
        min: Option<f64>,
        /// Default: `min`.
        max: Option<f64>,
        /// For `hits`, a formula in place of both.
        formula: Option<Formula>,
    }
}

impl<T: Into<f64>> From<[T; 2]> for Roll {
    fn from([min, max]: [T; 2]) -> Self {
        Self::new().min(min).max(max)
    }
}

impl Shorthand for Roll {
    const EXPECTED: &str = "a number or [min, max]";

    fn from_text(formula: &str) -> Option<Self> {
        Some(Self::new().formula(formula))
    }

    fn from_number(number: f64) -> Option<Self> {
        Some([number, number].into())
    }

    fn from_numbers(numbers: &[f64]) -> Option<Self> {
        <[f64; 2]>::try_from(numbers).ok().map(Self::from)
    }
}

table! {
    /// Who else a skill catches around each target. Short form: the radius.
    pub struct Blast: Shorthand {
        /// How far from the target it reaches. Required.
        radius: Option<f64>,
        /// Whom it catches. Default: `any`, so allies and the user too.
        side: Option<Side>,
    }
}

impl Shorthand for Blast {
    const EXPECTED: &str = "a radius or a table";

    fn from_number(radius: f64) -> Option<Self> {
        Some(Self::new().radius(radius))
    }
}

table! {
    /// A circle, its edge included.
    pub struct Area {
        /// Its centre. Required.
        at: Option<Point>,
        /// Default: 0.
        radius: Option<f64>,
    }
}

table! {
    /// The rectangle that nobody can leave.
    pub struct Bounds {
        /// The corner with the lowest coordinates. Default: `[0, 0]`.
        min: Option<Point>,
        /// The opposite corner. Required.
        max: Option<Point>,
    }
}

table! {
    /// Terrain, drawn with one character a tile. Short form: the drawing.
    pub struct TileMap: Shorthand {
        /// One line a row. Spaces around a row are not tiles. Required.
        rows: Option<String>,
        /// What characters mean, besides `.` (floor), `#` (wall), `~` (cost 2), `+` (door) and `*` (teleport).
        tiles: Map<Tile>,
    }
}

id_stands_for!(TileMap.rows);

table! {
    /// One kind of tile.
    pub struct Tile {
        /// The name shown to people.
        name: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// The movement it takes to step onto it. Default: 1.
        cost: Option<f64>,
        /// What it takes an actor of some type instead. Of several that apply, the least counts.
        costs: Map<f64>,
        /// Types of actor that cannot step onto it.
        bars: Vec<String>,
        /// The only types that can. Default: any.
        only: Vec<String>,
        /// What `height` reads of whoever stands on it. Default: 0.
        height: Option<i64>,
        /// What `cover` reads of whoever stands beside it, against those beyond it. Default: 0.
        cover: Option<i64>,
        /// What it does to the stats of whoever stands on it.
        modifiers: Map<Modifier>,
        /// Statuses that an actor has for as long as it stands on it.
        statuses: Vec<String>,
        /// Whether nobody can stand on it. Default: false.
        wall: Option<bool>,
        /// Whether nobody can see past it. Default: as `wall`.
        blocks_sight: Option<bool>,
        /// Whether it is a door, which no patrol steps onto. Default: false.
        door: Option<bool>,
        /// Whether it is a teleport, which no patrol steps onto. Default: false.
        teleport: Option<bool>,
        /// For rooms that no door parts: a patrol keeps to tiles with the `room` of its origin.
        room: Option<String>,
    }
}

table! {
    /// A status that everyone near its bearer has, for as long as they are.
    pub struct Aura {
        /// The status. Required.
        status: Option<String>,
        /// How far it reaches. Default: any distance.
        within: Option<f64>,
        /// Who gets it. Default: `team`, which is its bearer too.
        of: Option<Watched>,
    }
}

words! {
    /// The way that an actor looks. North is up on a map.
    pub enum Facing {
        /// Towards lower rows.
        North,
        /// Towards higher columns.
        East,
        /// Towards higher rows.
        South,
        /// Towards lower columns.
        West,
    }
}
