//! The ground that a battle is fought on, for drawing it.

use crate::StatusId;
use crate::battle::view::View;
use crate::pack::Point;
use crate::ruleset::space::geometry::real;
use crate::ruleset::space::ground::{Grid, Ground};

/// A battle's tile map.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "yard", 7, &mut ())?;
/// let map = battle.view().terrain().unwrap();
/// assert_eq!((map.width(), map.height()), (4, 2));
/// assert!(map.tile(2, 0).unwrap().wall);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Terrain<'a>(pub(crate) &'a Grid);

/// One tile of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileView {
    /// The character that it was drawn with.
    pub symbol: char,
    /// The movement it takes to step onto it.
    pub cost: f64,
    /// Whether nobody can stand on it.
    pub wall: bool,
    /// Whether nobody can see past it.
    pub blocks_sight: bool,
    /// Whether it is a door.
    pub door: bool,
    /// Whether it is a teleport. Where it leads is up to the game.
    pub teleport: bool,
    /// In levels.
    pub height: i32,
    /// What it gives those beside it against those beyond it.
    pub cover: i32,
}

impl<'a> View<'a> {
    /// The tile map, if the battle has one.
    pub fn terrain(self) -> Option<Terrain<'a>> {
        self.grid().map(Terrain)
    }

    /// The lowest and highest position, if the battle has bounds or a map.
    pub fn bounds(self) -> Option<(Point, Point)> {
        let (min, max) = match &self.definition.encounter.ground {
            Ground::Nowhere => None,
            Ground::Plane(bounds) => *bounds,
            Ground::Tiles(grid) => Some((grid.spot_of(0), grid.spot_of(grid.cells.len() - 1))),
        }?;
        Some((min.to_point(), max.to_point()))
    }
}

impl<'a> Terrain<'a> {
    /// What the tile that is drawn with this character is called, if it has a name.
    pub fn name_of(self, symbol: char) -> Option<&'a str> {
        self.0.kind_of(symbol)?.name.as_deref()
    }

    /// The statuses that an actor has while it stands on such a tile.
    pub fn statuses_of(self, symbol: char) -> impl Iterator<Item = StatusId> + use<'a> {
        (self.0.kind_of(symbol).into_iter()).flat_map(|kind| kind.statuses.iter().copied())
    }

    /// Its columns.
    pub fn width(self) -> usize {
        self.0.width
    }

    /// Its rows.
    pub fn height(self) -> usize {
        self.0.height
    }

    /// The tile in column `x` of row `y`.
    pub fn tile(self, x: usize, y: usize) -> Option<TileView> {
        let cell =
            (x < self.width() && y < self.height()).then(|| self.0.cells[y * self.width() + x])?;
        Some(TileView {
            symbol: cell.symbol,
            cost: real(cell.cost),
            wall: cell.is_wall,
            blocks_sight: cell.blocks_sight,
            door: cell.is_door,
            teleport: cell.is_teleport,
            height: cell.height.into(),
            cover: cell.cover.into(),
        })
    }
}
