//! The columns and rows of a map that one search steps between.
//!
//! Where neighbouring lines are alike, a cheapest path has no reason to turn, so a search to a far goal crosses
//! them in one stride and still finds the very path that it would tile by tile. Open ground then costs nothing,
//! however wide it is.

use crate::battle::view::View;
use crate::limits;
use crate::ruleset::space::geometry::{Spot, UNIT};
use crate::ruleset::space::ground::{Grid, Lines};

/// In tiles.
const SMALL_MAP: usize = 256;

/// A crossing of two lines is a node. Nodes are numbered row by row, as tiles are.
#[derive(Default)]
pub(super) struct Lattice {
    pub columns: Axis,
    pub rows: Axis,
    /// How many of a node's low bits give its column.
    pub shift: u32,
}

#[derive(Default)]
pub(super) struct Axis {
    /// In order.
    pub lines: Vec<u16>,
    /// Where each of the map's lines is among them. What it says of any other is left over from earlier searches.
    positions: Vec<u16>,
}

/// The line whose centre is nearest; any that is off the map is far beyond its end.
#[inline(always)]
fn line_at(coordinate: i32) -> usize {
    ((coordinate + UNIT / 2) as u32 / UNIT as u32) as usize
}

/// The first and last line within `radius` of a coordinate, as far as they are on a map of this `side`.
fn around(coordinate: i32, radius: i64, side: usize) -> (usize, usize) {
    let center = i64::from((coordinate + UNIT / 2).div_euclid(UNIT));
    let on_map = |line: i64| line.clamp(0, side as i64 - 1) as usize;
    (on_map(center - radius), on_map(center + radius))
}

impl Axis {
    fn set(&mut self, lines: &Lines, side: usize) {
        self.lines.clear();
        self.positions.resize(side, 0);
        lines.for_each(|line| {
            self.positions[line] = self.lines.len() as u16;
            self.lines.push(line as u16);
        });
    }

    #[inline(always)]
    fn find(&self, coordinate: i32) -> Option<usize> {
        let line = line_at(coordinate);
        let position = usize::from(*self.positions.get(line)?);
        (usize::from(*self.lines.get(position)?) == line).then_some(position)
    }
}

impl Lattice {
    /// Every line within `radius` tiles of a spot.
    pub fn near(&mut self, grid: &Grid, spot: Spot, radius: i64) {
        self.set(grid, [Lines::default(); 2], spot, radius);
    }

    /// The same, and all over the map the lines at which the ground changes or somebody stands.
    pub fn far(&mut self, view: View, grid: &Grid, spot: Spot, radius: i64) {
        // Choosing lines would take longer than it saves.
        if grid.cells.len() <= SMALL_MAP {
            if !self.is_whole(grid) {
                self.near(grid, Spot::default(), limits::MAP_SIDE as i64);
            }
            return;
        }
        let [mut columns, mut rows] = grid.seams;
        let keep = |lines: &mut Lines, coordinate: i32, side: usize| {
            let line = line_at(coordinate).min(side - 1);
            lines.add(line.saturating_sub(1), (line + 1).min(side - 1));
        };
        for fighter in view
            .state
            .fighters
            .iter()
            .filter(|fighter| fighter.is_standing())
        {
            keep(&mut columns, fighter.spot.x, grid.width);
            keep(&mut rows, fighter.spot.y, grid.height);
        }
        self.set(grid, [columns, rows], spot, radius);
    }

    /// Whether each tile is a node.
    pub fn is_whole(&self, grid: &Grid) -> bool {
        let is_whole =
            |axis: &Axis, side: usize| (axis.lines.len(), axis.positions.len()) == (side, side);
        is_whole(&self.columns, grid.width) && is_whole(&self.rows, grid.height)
    }

    /// Of one that is whole, those within `radius` tiles of a spot, in order.
    pub fn nodes_around(
        &self,
        grid: &Grid,
        spot: Spot,
        radius: i64,
    ) -> impl Iterator<Item = usize> {
        let ((left, right), (top, bottom)) = (
            around(spot.x, radius, grid.width),
            around(spot.y, radius, grid.height),
        );
        (top..bottom + 1)
            .flat_map(move |row| (row << self.shift | left)..(row << self.shift | right) + 1)
    }

    fn set(&mut self, grid: &Grid, [mut columns, mut rows]: [Lines; 2], spot: Spot, radius: i64) {
        let ((left, right), (top, bottom)) = (
            around(spot.x, radius, grid.width),
            around(spot.y, radius, grid.height),
        );
        columns.add(left, right);
        rows.add(top, bottom);
        self.columns.set(&columns, grid.width);
        self.rows.set(&rows, grid.height);
        self.shift = self
            .columns
            .lines
            .len()
            .next_power_of_two()
            .trailing_zeros();
    }

    /// One more than the last node.
    pub fn end(&self) -> usize {
        self.rows.lines.len() << self.shift
    }

    /// Which of the columns and which of the rows a node is on.
    #[inline(always)]
    pub fn place_of(&self, node: usize) -> [usize; 2] {
        [node & ((1 << self.shift) - 1), node >> self.shift]
    }

    #[inline(always)]
    pub fn spot_of(&self, node: usize) -> Spot {
        let [column, row] = self.place_of(node);
        Spot {
            x: i32::from(self.columns.lines[column]) * UNIT,
            y: i32::from(self.rows.lines[row]) * UNIT,
        }
    }

    /// That of the tile whose centre is nearest.
    #[inline(always)]
    pub fn node_at(&self, spot: Spot) -> Option<usize> {
        Some(self.rows.find(spot.y)? << self.shift | self.columns.find(spot.x)?)
    }
}
