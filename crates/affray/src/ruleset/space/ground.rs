//! What a battle is fought on: nothing, a plane, or a tile map.

use std::sync::Arc;

use super::geometry::{Spot, UNIT};
use super::tiles::{self, TileKind};
use crate::pack::At;
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;
use crate::ruleset::text::reasons;
use crate::{limits, pack};

pub(crate) enum Ground {
    /// Nobody has a position, and everything is in range.
    Nowhere,
    Plane(Option<(Spot, Spot)>),
    Tiles(Grid),
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub cells: Box<[Cell]>,
    /// By symbol.
    pub kinds: Arc<[TileKind]>,
    /// Whether it matters who steps onto some tile of it, or from where.
    pub is_rough: bool,
    pub open_tiles: usize,
    pub least_cost: i32,
    /// The columns, and the rows, that are not walked just as both of their neighbours are.
    pub seams: [Lines; 2],
}

/// A set of a map's columns, or of its rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lines([u64; limits::MAP_SIDE.div_ceil(64)]);

impl Lines {
    /// Adds those from `first` to `last`.
    #[inline(always)]
    pub fn add(&mut self, first: usize, last: usize) {
        let (low, high) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
        if first / 64 == last / 64 {
            return self.0[first / 64] |= low & high;
        }
        self.0[first / 64] |= low;
        self.0[first / 64 + 1..last / 64].fill(u64::MAX);
        self.0[last / 64] |= high;
    }

    /// Calls `visit` with each, in order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub symbol: char,
    pub cost: i32,
    pub is_wall: bool,
    pub blocks_sight: bool,
    pub is_door: bool,
    pub is_teleport: bool,
    /// The same number for tiles of the same room.
    pub room: u16,
    pub height: i16,
    pub cover: i16,
    /// In [`Grid::kinds`].
    pub kind: u16,
}

impl Cell {
    pub fn bars_patrols(self) -> bool {
        self.is_door || self.is_teleport
    }
}

impl Ground {
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Tiles(grid) => Some(grid),
            _ => None,
        }
    }

    /// Those that its map has or that effects can lay, if it is a map.
    pub fn tile_kinds(&self) -> &[TileKind] {
        self.grid().map_or(&[], |grid| &grid.kinds)
    }

    /// Why nobody can ever stand at `spot`.
    pub fn objection(&self, spot: Spot) -> Option<&'static str> {
        match self {
            Self::Nowhere => Some(reasons::NO_POSITIONS),
            Self::Plane(_) => (self.confine(spot) != spot).then_some(reasons::OUT_OF_BOUNDS),
            Self::Tiles(grid) => grid.objection(spot),
        }
    }

    /// The nearest spot within a plane's bounds.
    #[inline]
    pub fn confine(&self, spot: Spot) -> Spot {
        match self {
            Self::Plane(Some((min, max))) => Spot {
                x: spot.x.clamp(min.x, max.x),
                y: spot.y.clamp(min.y, max.y),
            },
            _ => spot,
        }
    }
}

impl Grid {
    pub fn objection(&self, spot: Spot) -> Option<&'static str> {
        match self.tile_at(spot) {
            _ if spot.x % UNIT != 0 || spot.y % UNIT != 0 => Some(reasons::BETWEEN_TILES),
            None => Some(reasons::OFF_MAP),
            Some(tile) => self.cells[tile].is_wall.then_some(reasons::WALL),
        }
    }

    pub fn kind_of(&self, symbol: char) -> Option<&TileKind> {
        find(&self.kinds, symbol)
    }

    #[inline]
    pub fn cell_at(&self, spot: Spot) -> Option<&Cell> {
        self.tile_at(spot).map(|tile| &self.cells[tile])
    }

    pub fn height_at(&self, spot: Spot) -> i32 {
        self.cell_at(spot).map_or(0, |cell| cell.height.into())
    }

    /// No less than the greatest difference in height.
    pub fn height_span(&self) -> i32 {
        let heights = self.kinds.iter().map(|kind| i32::from(kind.cell.height));
        heights.clone().max().unwrap_or(0) - heights.min().unwrap_or(0)
    }

    /// The best of the tiles beside a spot that lie towards an attacker.
    pub fn cover_at(&self, spot: Spot, attacker: Spot) -> i32 {
        let (dx, dy) = (
            (attacker.x - spot.x).signum(),
            (attacker.y - spot.y).signum(),
        );
        let sides = [
            Spot {
                x: spot.x + dx * UNIT,
                ..spot
            },
            Spot {
                y: spot.y + dy * UNIT,
                ..spot
            },
        ];
        let between = sides
            .into_iter()
            .filter(|&side| side != spot && side != attacker);
        between
            .filter_map(|side| Some(self.cell_at(side)?.cover.into()))
            .max()
            .unwrap_or(0)
    }

    /// Makes a tile another kind.
    pub fn lay(&mut self, tile: usize, kind: u16) {
        let (kind, x, y) = (
            &self.kinds[usize::from(kind)],
            tile % self.width,
            tile / self.width,
        );
        self.open_tiles += usize::from(self.cells[tile].is_wall);
        self.open_tiles -= usize::from(kind.cell.is_wall);
        self.cells[tile] = kind.cell;
        self.is_rough |= kind.is_rough();
        self.least_cost = self.least_cost.min(kind.least_cost());
        self.seams[0].add(x.saturating_sub(1), (x + 1).min(self.width - 1));
        self.seams[1].add(y.saturating_sub(1), (y + 1).min(self.height - 1));
    }

    /// The tile whose centre is nearest.
    #[inline]
    pub fn tile_at(&self, spot: Spot) -> Option<usize> {
        let line = |coordinate: i32| usize::try_from((coordinate + UNIT / 2).div_euclid(UNIT)).ok();
        let (column, row) = (line(spot.x)?, line(spot.y)?);
        (column < self.width && row < self.height).then_some(row * self.width + column)
    }

    #[inline]
    pub fn spot_of(&self, tile: usize) -> Spot {
        Spot {
            x: (tile % self.width) as i32 * UNIT,
            y: (tile / self.width) as i32 * UNIT,
        }
    }

    /// Up, left, right and down, walls excepted.
    #[inline]
    pub fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let column = tile % self.width;
        let around = [
            tile.checked_sub(self.width),
            (column > 0).then(|| tile - 1),
            (column + 1 < self.width).then_some(tile + 1),
            Some(tile + self.width).filter(|&below| below < self.cells.len()),
        ];
        around
            .into_iter()
            .flatten()
            .filter(|&next| !self.cells[next].is_wall)
    }

    /// Whether the straight line between two tiles' centres crosses nothing that blocks sight. A line
    /// that only touches a corner is blocked when both tiles at that corner block it.
    pub fn sees(&self, from: Spot, to: Spot) -> bool {
        let tile = |spot: Spot| [spot.x / UNIT, spot.y / UNIT].map(|line| line as isize);
        let ([x, y], [goal_x, goal_y], width) = (tile(from), tile(to), self.width as isize);
        let (dx, dy) = ((goal_x - x).abs(), (goal_y - y).abs());
        let (across, along) = ((goal_x - x).signum(), (goal_y - y).signum() * width);
        let (mut tile, goal) = (y * width + x, goal_y * width + goal_x);
        let blocks = |tile: isize| self.cells[tile as usize].blocks_sight;
        // Which grid line the ray meets next: a vertical one when positive.
        let mut lead = dx - dy;
        while tile != goal {
            (tile, lead) = match lead {
                1.. => (tile + across, lead - 2 * dy),
                ..0 => (tile + along, lead + 2 * dx),
                0 if blocks(tile + across) && blocks(tile + along) => return false,
                0 => (tile + across + along, 2 * (dx - dy)),
            };
            if tile != goal && blocks(tile) {
                return false;
            }
        }
        true
    }
}

fn find(kinds: &[TileKind], symbol: char) -> Option<&TileKind> {
    let found = kinds.binary_search_by_key(&symbol, |kind| kind.cell.symbol);
    kinds.get(found.ok()?)
}

pub(crate) fn compile(
    written: &pack::Encounter,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Ground {
    if let Some(map) = &written.map {
        if written.bounds.is_some() {
            checker.error(at.key("bounds"), || {
                "give `map` or `bounds`, not both".into()
            });
        }
        return grid(map, at.key("map"), rules, checker).map_or(Ground::Plane(None), Ground::Tiles);
    }
    if let Some(bounds) = &written.bounds {
        let at = at.key("bounds");
        let min = checker.spot(at.key("min"), bounds.min.unwrap_or_default());
        let Some(max) = checker.required(at.key("max"), bounds.max) else {
            return Ground::Plane(None);
        };
        let max = checker.spot(at.key("max"), max);
        let is_sound = min.x <= max.x && min.y <= max.y;
        if !is_sound {
            checker.error(at, || "the minimum is above the maximum".into());
        }
        return Ground::Plane(is_sound.then_some((min, max)));
    }
    let mut members = written.teams.iter().flat_map(|team| &team.members);
    match members.any(|member| member.at.is_some()) {
        true => Ground::Plane(None),
        false => Ground::Nowhere,
    }
}

pub(crate) fn grid(
    written: &pack::TileMap,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Grid> {
    let kinds = tiles::legend(&written.tiles, at.key("tiles"), rules, checker);
    let at = at.key("rows");
    let rows: Vec<_> = checker
        .required(at, written.rows.as_ref())?
        .trim()
        .lines()
        .map(str::trim)
        .collect();
    let (width, height) = (
        rows.first().map_or(0, |row| row.chars().count()),
        rows.len(),
    );
    let limit = limits::MAP_SIDE;
    if width == 0 || width.max(height) > limit {
        checker.error(at, || {
            format!("the map is {width} by {height} tiles; a side is 1 to {limit}")
        });
        return None;
    }
    let mut cells = Vec::with_capacity(width * height);
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            checker.error(at, || {
                format!("the map is ragged: row {y} has {length} tiles, and row 0 has {width}")
            });
            return None;
        }
        for (x, symbol) in row.chars().enumerate() {
            let Some(&TileKind { cell, .. }) = find(&kinds, symbol) else {
                checker.error(at, || {
                    format!(
                        "unknown tile `{symbol}` at [{x}, {y}]; describe it in the map's `tiles`"
                    )
                });
                return None;
            };
            cells.push(cell);
        }
    }
    let mut is_drawn = vec![false; kinds.len()];
    cells
        .iter()
        .for_each(|cell| is_drawn[usize::from(cell.kind)] = true);
    let drawn = kinds
        .iter()
        .filter(|kind| is_drawn[usize::from(kind.cell.kind)]);
    let open = drawn.clone().filter(|kind| !kind.cell.is_wall);
    Some(Grid {
        width,
        height,
        open_tiles: cells.iter().filter(|cell| !cell.is_wall).count(),
        least_cost: open.map(TileKind::least_cost).min().unwrap_or(UNIT),
        is_rough: drawn.clone().any(TileKind::is_rough),
        seams: seams(&cells, width, &kinds),
        cells: cells.into(),
        kinds: kinds.into(),
    })
}

fn seams(cells: &[Cell], width: usize, kinds: &[TileKind]) -> [Lines; 2] {
    let [mut columns, mut rows] = [Lines::default(); 2];
    let is_rough = |cell: &Cell| kinds[usize::from(cell.kind)].is_rough();
    let differs = |one: &Cell, other: &Cell| {
        one.kind != other.kind
            && ((one.is_wall, one.cost) != (other.is_wall, other.cost)
                || is_rough(one)
                || is_rough(other))
    };
    for (tile, cell) in cells.iter().enumerate() {
        let (x, y) = (tile % width, tile / width);
        if x > 0 && differs(cell, &cells[tile - 1]) {
            columns.add(x - 1, x);
        }
        if y > 0 && differs(cell, &cells[tile - width]) {
            rows.add(y - 1, y);
        }
    }
    [columns, rows]
}
