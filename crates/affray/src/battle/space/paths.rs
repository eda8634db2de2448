//! Cheapest paths on a tile map. Actors pass through allies but not enemies, and stop on free tiles.
//!
//! Written here because which of two equal paths is taken is a rule of the game, and a library would be free to
//! change it: of the tiles from which one is reached as cheaply, the first row by row counts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::lattice::Lattice;
use super::mover::Mover;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::limits;
use crate::ruleset::space::geometry::{SLACK, Spot, UNIT};
use crate::ruleset::space::ground::Grid;

const NODE_BITS: u32 = 2 * limits::MAP_SIDE.next_power_of_two().trailing_zeros();

/// The working memory of a search, which afterwards holds its paths.
#[derive(Default)]
pub(crate) struct Paths {
    lattice: Lattice,
    pub(super) mover: Mover,
    nodes: Vec<Node>,
    /// Marks the nodes of the latest search, so that a search costs what it visits.
    search: u64,
    /// Nodes to visit, each below the least that a path through it can cost.
    frontier: BinaryHeap<Reverse<u64>>,
    /// Those that are as promising as the one being visited, and so need no sorting.
    level: Vec<u64>,
    /// Those that have yet to be put in the frontier, which many never need to be.
    later: Vec<u64>,
    visited: Vec<u32>,
    /// Whether the latest search visited each tile that its actor can get to.
    is_exhaustive: bool,
    /// Set while one actor looks for a target that it can get at, and so nothing moves between two searches.
    pub is_standing_still: bool,
}

#[derive(Clone, Copy, Default)]
struct Node {
    reached_in: u64,
    taken_in: u64,
    cost: i64,
    previous: u32,
    is_visited: bool,
}

/// A tile that a search has reached.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub spot: Spot,
    pub cost: i64,
    /// The last node on the way there, which is usually its own.
    node: usize,
}

/// Where a search is heading: somewhere within `radius` of a spot.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub spot: Spot,
    pub radius: i32,
    /// How far from the spot it matters just which tile one is on.
    pub detail: i32,
    /// The most that the way may cost from one free tile to the next.
    pub longest_leg: i64,
}

impl Heading {
    /// No more than the steps that are left from a tile, by the octagon around the circle.
    #[inline(always)]
    fn fewest_steps(self) -> impl Fn(Spot) -> i64 {
        let radius = i64::from(self.radius) + i64::from(SLACK);
        // Just over √2 times as far.
        let diagonal = ((radius * 1449) >> 10) + 1;
        move |from| {
            let (dx, dy) = (
                i64::from(from.x - self.spot.x).abs(),
                i64::from(from.y - self.spot.y).abs(),
            );
            let beyond = (dx + dy - diagonal).max(dx.max(dy) - radius).max(0);
            ((beyond + i64::from(UNIT - 1)) as u32 / UNIT as u32).into()
        }
    }
}

impl Paths {
    /// Visits the free tiles within `budget` of the actor, cheapest first and then row by row.
    pub fn explore(
        &mut self,
        view: View,
        grid: &Grid,
        actor: ActorId,
        budget: i64,
        mut visit: impl FnMut(Stop) -> ControlFlow<()>,
    ) {
        let from = view.state[actor].spot;
        self.lattice
            .near(grid, from, budget / i64::from(grid.least_cost));
        self.begin(view, grid, actor, true);
        self.spread(
            grid,
            from,
            (budget, i64::MAX),
            |_| 0,
            |stop| visit(stop).map_break(|()| i64::MIN),
        );
    }

    /// The free tile that `is_goal` and costs least, and of those the first row by row.
    pub(super) fn head_for(
        &mut self,
        view: View,
        grid: &Grid,
        actor: ActorId,
        heading: Heading,
        is_goal: impl Fn(Spot) -> bool,
    ) -> Option<Stop> {
        // Danger does not lie along the lines at which the ground changes.
        let detail = if self.mover.is_wary {
            limits::MAP_SIDE as i32
        } else {
            heading.detail / UNIT + 2
        };
        self.lattice.far(view, grid, heading.spot, detail.into());
        self.begin(view, grid, actor, true);
        let (fewest_steps, least_cost) = (heading.fewest_steps(), i64::from(grid.least_cost));
        let least_left = |spot| fewest_steps(spot) * least_cost;
        let mut best: Option<Stop> = None;
        self.spread(
            grid,
            view.state[actor].spot,
            (i64::MAX, heading.longest_leg),
            least_left,
            |stop| {
                if !is_goal(stop.spot) {
                    return ControlFlow::Continue(());
                }
                best = best.filter(|best| best.node < stop.node).or(Some(stop));
                // Another as cheap may come first, or offer a path that does.
                ControlFlow::Break(stop.cost)
            },
        );
        self.is_exhaustive = best.is_none() && self.lattice.is_whole(grid);
        best
    }

    /// Whether the latest search has shown already that there is no way to any goal.
    #[inline(always)]
    pub(super) fn rules_out(
        &self,
        grid: &Grid,
        heading: Heading,
        is_goal: &dyn Fn(Spot) -> bool,
    ) -> bool {
        self.is_standing_still && self.is_exhaustive && {
            let near =
                self.lattice
                    .nodes_around(grid, heading.spot, i64::from(heading.radius / UNIT) + 1);
            let mut stops = near
                .filter(|&node| self.nodes[node].reached_in == self.search)
                .map(|node| self.stop_at(node));
            !stops.any(|stop| self.is_free(grid, &stop) && is_goal(stop.spot))
        }
    }

    /// After a search that found no goal, the same among the tiles that have the least `shortfall`, which is no less than
    /// their distance from the spot.
    pub(super) fn closest_to(
        &self,
        grid: &Grid,
        spot: Spot,
        shortfall: impl Fn(Spot) -> i64,
    ) -> Option<Stop> {
        let mut least = (i64::MAX, 0, 0);
        for &node in &self.visited {
            let stop = self.stop_at(node as usize);
            let (dx, dy) = (stop.spot.x.abs_diff(spot.x), stop.spot.y.abs_diff(spot.y));
            if i64::from(dx.max(dy)) <= least.0 && self.is_free(grid, &stop) {
                least = least.min((shortfall(stop.spot), stop.cost, stop.node));
            }
        }
        (least.0 < i64::MAX).then(|| self.stop_at(least.2))
    }

    fn begin(&mut self, view: View, grid: &Grid, actor: ActorId, enemies_block: bool) {
        self.mover.prepare(view, grid, actor);
        (self.search, self.is_exhaustive) = (self.search + 1, false);
        self.frontier.clear();
        self.level.clear();
        self.later.clear();
        self.visited.clear();
        if self.nodes.len() < self.lattice.end() {
            self.nodes.resize(self.lattice.end(), Node::default());
        }
        let team = view.state[actor].team;
        for (other, fighter) in view.state.actors().zip(&view.state.fighters) {
            if other != actor
                && fighter.is_standing()
                && let Some(node) = self.lattice.node_at(fighter.spot)
            {
                let node = &mut self.nodes[node];
                node.taken_in = self.search;
                if enemies_block && fighter.team != team {
                    // As if it had been reached more cheaply than any path can.
                    (node.reached_in, node.cost) = (self.search, -1);
                }
            }
        }
    }

    /// A*. `least_left` never overrates the cost to the goal, and falls by no more than a step costs. `visit` may
    /// break with a cost, and the search then ends once only dearer paths are left.
    #[inline(always)]
    fn spread(
        &mut self,
        grid: &Grid,
        from: Spot,
        limits: (i64, i64),
        least_left: impl Fn(Spot) -> i64,
        visit: impl FnMut(Stop) -> ControlFlow<i64>,
    ) {
        match self.mover.is_particular {
            false => self.spread_as::<false>(grid, from, limits, least_left, visit),
            true => self.spread_as::<true>(grid, from, limits, least_left, visit),
        }
    }

    #[inline(always)]
    fn spread_as<const IS_PARTICULAR: bool>(
        &mut self,
        grid: &Grid,
        from: Spot,
        (budget, longest_leg): (i64, i64),
        least_left: impl Fn(Spot) -> i64,
        mut visit: impl FnMut(Stop) -> ControlFlow<i64>,
    ) {
        let Some(start) = self.lattice.node_at(from) else {
            return;
        };
        let (search, mut enough) = (self.search, i64::MAX);
        let first = &mut self.nodes[start];
        (
            first.reached_in,
            first.cost,
            first.previous,
            first.is_visited,
        ) = (search, 0, start as u32, false);
        self.level
            .push((least_left(self.lattice.spot_of(start)) as u64) << NODE_BITS | start as u64);
        while let Some(key) = self.next_key(enough) {
            let (promise, node) = (
                (key >> NODE_BITS) as i64,
                key as usize & ((1 << NODE_BITS) - 1),
            );
            if promise > enough {
                return;
            }
            if std::mem::replace(&mut self.nodes[node].is_visited, true) {
                continue;
            }
            self.visited.push(node as u32);
            let stop = self.stop_at(node);
            if promise == stop.cost
                && self.is_free(grid, &stop)
                && let ControlFlow::Break(cost) = visit(stop)
            {
                enough = cost;
            }
            let [column, row] = self.lattice.place_of(node);
            let (columns, rows) = (&self.lattice.columns.lines, &self.lattice.rows.lines);
            let (x, y, below) = (
                usize::from(columns[column]),
                usize::from(rows[row]),
                1 << self.lattice.shift,
            );
            let dearest = match longest_leg {
                i64::MAX => i64::MAX,
                _ => longest_leg - self.cost_since_free_tile(node),
            };
            // A macro, so that each of the four knows which way it goes.
            macro_rules! step {
                ($next:expr, $x:expr, $y:expr, $tiles:expr) => {
                    let (reached, cell) =
                        (&mut self.nodes[$next], &grid.cells[$y * grid.width + $x]);
                    let spot = Spot {
                        x: $x as i32 * UNIT,
                        y: $y as i32 * UNIT,
                    };
                    let (each, is_open) = match IS_PARTICULAR {
                        false => (cell.cost, true),
                        true => (self.mover)
                            .step_cost(grid, &grid.cells[y * grid.width + x], cell, spot)
                            .map_or((0, false), |each| (each, true)),
                    };
                    let cost = stop.cost + i64::from(each) * $tiles as i64;
                    let is_passable = is_open && i64::from(each) <= dearest;
                    if reached.reached_in == search && cost >= reached.cost {
                        // A longer run of allies must not come between a path and the legs that were counted on it.
                        let is_safe = dearest == longest_leg || reached.taken_in != search;
                        if cost == reached.cost && is_safe && is_passable {
                            reached.previous = reached.previous.min(node as u32);
                        }
                    } else if is_passable && !cell.is_wall && cost <= budget {
                        (reached.reached_in, reached.cost) = (search, cost);
                        (reached.previous, reached.is_visited) = (node as u32, false);
                        let least = cost + least_left(spot);
                        let key = (least as u64) << NODE_BITS | $next as u64;
                        match least == promise {
                            true => self.level.push(key),
                            false => self.later.push(key),
                        }
                    }
                };
            }
            if let Some(up) = row.checked_sub(1).map(|up| usize::from(rows[up])) {
                step!(node - below, x, up, y - up);
            }
            if let Some(left) = column.checked_sub(1).map(|left| usize::from(columns[left])) {
                step!(node - 1, left, y, x - left);
            }
            if let Some(right) = columns.get(column + 1).map(|&right| usize::from(right)) {
                step!(node + 1, right, y, right - x);
            }
            if let Some(down) = rows.get(row + 1).map(|&down| usize::from(down)) {
                step!(node + below, x, down, down - y);
            }
        }
    }

    /// What it has cost to pass the allies on the way to a node, since the last tile where one could stop.
    #[inline(always)]
    fn cost_since_free_tile(&self, node: usize) -> i64 {
        let (end, mut free) = (&self.nodes[node], &self.nodes[node]);
        while free.taken_in == self.search && free.cost > 0 {
            free = &self.nodes[free.previous as usize];
        }
        end.cost - free.cost
    }

    /// Whether the way to a stop has a free tile within each `leg` of cost.
    pub(super) fn can_be_walked(&self, grid: &Grid, stop: Stop, leg: i64) -> bool {
        let mut node = stop.node;
        while self.nodes[node].cost > 0 {
            let step = self.true_cost(grid, node);
            node = self.nodes[node].previous as usize;
            if self.cost_since_free_tile(node) + step > leg {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn true_cost(&self, grid: &Grid, node: usize) -> i64 {
        let cell = grid.cell_at(self.lattice.spot_of(node));
        cell.and_then(|cell| self.mover.true_cost(cell))
            .unwrap_or(0)
            .into()
    }

    /// After a wary search, the last free tile that `budget` really pays for on the way to a stop. Short of that stop, it is
    /// one that does not hurt, if there is any.
    pub(super) fn afforded(&self, grid: &Grid, end: Stop, budget: i64) -> Option<Stop> {
        let back = |&node: &usize| Some(self.nodes[node].previous as usize);
        let way = std::iter::successors(Some(end.node), back)
            .take_while(|&node| self.nodes[node].cost > 0);
        let mut cost: i64 = way.clone().map(|node| self.true_cost(grid, node)).sum();
        let mut furthest = None;
        for node in way {
            let stop = Stop {
                cost,
                ..self.stop_at(node)
            };
            if cost <= budget && self.nodes[node].taken_in != self.search {
                if node == end.node
                    || !grid
                        .cell_at(stop.spot)
                        .is_some_and(|cell| self.mover.hurts(cell))
                {
                    return Some(stop);
                }
                furthest = furthest.or(Some(stop));
            }
            cost -= self.true_cost(grid, node);
        }
        furthest
    }

    /// The most promising node that is left.
    #[inline(always)]
    fn next_key(&mut self, enough: i64) -> Option<u64> {
        if let Some(key) = self.level.pop() {
            return Some(key);
        }
        let is_wanted = |key: &u64| (key >> NODE_BITS) as i64 <= enough;
        self.later
            .drain(..)
            .filter(is_wanted)
            .for_each(|key| self.frontier.push(Reverse(key)));
        Some(self.frontier.pop()?.0)
    }

    #[inline(always)]
    fn stop_at(&self, node: usize) -> Stop {
        Stop {
            spot: self.lattice.spot_of(node),
            cost: self.nodes[node].cost,
            node,
        }
    }

    /// Only a search's start can be inside a wall, or on ground that bars the mover.
    #[inline(always)]
    fn is_free(&self, grid: &Grid, stop: &Stop) -> bool {
        self.nodes[stop.node].taken_in != self.search
            && (stop.cost > 0
                || grid.objection(stop.spot).is_none() && self.is_open(grid, stop.spot))
    }

    fn is_open(&self, grid: &Grid, spot: Spot) -> bool {
        !self.mover.is_particular
            || grid
                .cell_at(spot)
                .is_some_and(|cell| self.mover.true_cost(cell).is_some())
    }

    /// The last free tile within `budget` on the way to a stop; `None` when that is no step at all.
    pub fn furthest_towards(&self, mut stop: Stop, budget: i64) -> Option<Stop> {
        while stop.cost > 0 {
            if stop.cost <= budget && self.nodes[stop.node].taken_in != self.search {
                return Some(stop);
            }
            let before = self.stop_at(self.nodes[stop.node].previous as usize);
            if before.cost < budget {
                // The tiles between two nodes are alike, and nobody stands on them.
                let (tiles, along) = stride(before.spot, stop.spot);
                let each = (stop.cost - before.cost) / i64::from(tiles);
                let steps = ((budget - before.cost) / each).min(i64::from(tiles) - 1);
                if steps > 0 {
                    return Some(Stop {
                        spot: along(steps as i32),
                        cost: before.cost + steps * each,
                        ..before
                    });
                }
            }
            stop = before;
        }
        None
    }

    /// Each tile on the way to a stop, without the start.
    pub fn list_way(&self, stop: Stop, way: &mut Vec<Spot>) {
        let (mut to, mut node) = (stop.spot, stop.node);
        way.clear();
        loop {
            let from = self.stop_at(node);
            let (tiles, along) = stride(from.spot, to);
            way.extend((1..=tiles).rev().map(along));
            if from.cost == 0 {
                return way.reverse();
            }
            (to, node) = (from.spot, self.nodes[node].previous as usize);
        }
    }

    /// The cheapest way to one spot within `budget`.
    pub fn find(
        &mut self,
        view: View,
        grid: &Grid,
        actor: ActorId,
        budget: i64,
        goal: Spot,
    ) -> Option<Stop> {
        let mut found = None;
        self.explore(view, grid, actor, budget, |stop| {
            found = (stop.spot == goal).then_some(stop);
            if found.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found
    }
}

/// The tiles from one spot to another in its row or column, and where so many of them lead.
fn stride(from: Spot, to: Spot) -> (i32, impl Fn(i32) -> Spot) {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let along = move |steps: i32| Spot {
        x: from.x + dx.signum() * steps * UNIT,
        y: from.y + dy.signum() * steps * UNIT,
    };
    ((dx + dy).abs() / UNIT, along)
}

impl View<'_> {
    /// Where an actor who would like to stand at `wanted` can.
    pub(crate) fn free_spot_near(self, actor: ActorId, wanted: Spot, paths: &mut Paths) -> Spot {
        let Some(grid) = self.grid() else {
            return self.definition.encounter.ground.confine(wanted);
        };
        let mut found = None;
        paths.lattice.far(self, grid, wanted, 1);
        paths.begin(self, grid, actor, false);
        paths.spread(
            grid,
            wanted,
            (i64::MAX, i64::MAX),
            |_| 0,
            |stop| {
                found = Some(stop.spot);
                ControlFlow::Break(i64::MIN)
            },
        );
        // Its room may be full while another is not.
        let is_free = |&spot: &Spot| {
            let node = paths.lattice.node_at(spot);
            node.is_none_or(|node| paths.nodes[node].taken_in != paths.search)
        };
        let open = (0..grid.cells.len()).filter(|&tile| !grid.cells[tile].is_wall);
        let nearest = || {
            open.map(|tile| grid.spot_of(tile))
                .filter(is_free)
                .min_by_key(|&spot| (!paths.is_open(grid, spot), spot.squared_to(wanted)))
        };
        found.or_else(nearest).unwrap_or(wanted)
    }
}
