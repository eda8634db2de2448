//! What a battle is fought on: nothing, a plane, or a tile map.

use std::collections::BTreeMap;

use super::geometry::{Spot, UNIT};
use crate::pack::At;
use crate::pack::syntax::table::Table;
use crate::ruleset::check::Checker;
use crate::{limits, pack};

pub(crate) enum Ground {
    /// Nobody has a position, and everything is in range.
    Nowhere,
    Plane(Option<(Spot, Spot)>),
    Tiles(Grid),
}

pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub cells: Box<[Cell]>,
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

    /// Why nobody can ever stand at `spot`.
    pub fn objection(&self, spot: Spot) -> Option<&'static str> {
        match self {
            Self::Nowhere => Some("this battle has no positions"),
            Self::Plane(_) => (self.confine(spot) != spot).then_some("it is out of bounds"),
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
            _ if spot.x % UNIT != 0 || spot.y % UNIT != 0 => {
                Some("on a map, a position is two whole numbers")
            }
            None => Some("it is off the map"),
            Some(tile) => self.cells[tile].is_wall.then_some("it is inside a wall"),
        }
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

pub(crate) fn compile(written: &pack::Encounter, at: At, checker: &mut Checker) -> Ground {
    if let Some(map) = &written.map {
        if written.bounds.is_some() {
            checker.error(at.key("bounds"), || {
                "give `map` or `bounds`, not both".into()
            });
        }
        return grid(map, at.key("map"), checker).map_or(Ground::Plane(None), Ground::Tiles);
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

pub(crate) fn grid(written: &pack::TileMap, at: At, checker: &mut Checker) -> Option<Grid> {
    let legend = legend(written, at.key("tiles"), checker);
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
            let Some(&cell) = legend.get(&symbol) else {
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
    let open = cells.iter().filter(|cell| !cell.is_wall);
    Some(Grid {
        width,
        height,
        open_tiles: open.clone().count(),
        least_cost: open.map(|cell| cell.cost).min().unwrap_or(UNIT),
        seams: seams(&cells, width),
        cells: cells.into(),
    })
}

fn seams(cells: &[Cell], width: usize) -> [Lines; 2] {
    let [mut columns, mut rows] = [Lines::default(); 2];
    let differs = |one: &Cell, other: &Cell| (one.is_wall, one.cost) != (other.is_wall, other.cost);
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

fn legend(written: &pack::TileMap, at: At, checker: &mut Checker) -> BTreeMap<char, Cell> {
    let built_in = [
        (".", pack::Tile::new()),
        ("#", pack::Tile::new().wall(true)),
        ("~", pack::Tile::new().cost(2)),
        ("+", pack::Tile::new().door(true)),
        ("*", pack::Tile::new().teleport(true)),
    ];
    let mut rooms = BTreeMap::from([(None, 0)]);
    let own = checker
        .list(at, written.tiles.iter())
        .map(|(key, tile)| (key.as_str(), tile));
    let tiles = built_in.iter().map(|(key, tile)| (*key, tile)).chain(own);
    let compile = |(key, tile): (&str, &pack::Tile)| {
        let at = at.key(key);
        let Some(symbol) = key
            .parse()
            .ok()
            .filter(|symbol: &char| !symbol.is_whitespace())
        else {
            checker.error(at, || {
                "a tile is drawn with one character, and not a space".into()
            });
            return None;
        };
        let usual = built_in.iter().find(|(known, _)| *known == key);
        let tile = usual.map_or_else(|| tile.clone(), |(_, usual)| tile.merged_over(usual));
        let cost = checker.decimal(at.key("cost"), tile.cost.unwrap_or(1.0), 0.01..=1000.0);
        let is_wall = tile.wall.unwrap_or_default();
        let (cost, blocks_sight) = (
            checker.distance(at, cost),
            tile.blocks_sight.unwrap_or(is_wall),
        );
        let (is_door, is_teleport) = (tile.door == Some(true), tile.teleport == Some(true));
        let next_room = rooms.len() as u16;
        let room = *rooms.entry(tile.room.clone()).or_insert(next_room);
        Some((
            symbol,
            Cell {
                symbol,
                cost,
                is_wall,
                blocks_sight,
                is_door,
                is_teleport,
                room,
            },
        ))
    };
    tiles.filter_map(compile).collect()
}
