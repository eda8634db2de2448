//! Cheapest paths on a tile map. Actors pass through allies but not enemies, and stop on free tiles.
//!
//! Written here because which of two equal paths is taken is a rule of the game, and a library
//! would be free to change it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::pack::Point;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::space::ground::Grid;

/// The working memory of a search, which afterwards holds its paths.
#[derive(Default)]
pub(crate) struct Paths {
    nodes: Vec<Node>,
    /// Marks the nodes of the latest search, so that a search costs what it visits and not the map.
    search: u64,
    frontier: BinaryHeap<Reverse<(i64, usize)>>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    reached_in: u64,
    taken_in: u64,
    cost: i64,
    previous: usize,
}

/// A tile that a search has reached.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub tile: usize,
    pub spot: Spot,
    pub cost: i64,
}

impl Paths {
    /// Visits the free tiles within `budget` of the actor, cheapest first and then row by row.
    pub fn explore(
        &mut self,
        view: View,
        grid: &Grid,
        actor: ActorId,
        budget: i64,
        visit: impl FnMut(Stop) -> ControlFlow<()>,
    ) {
        self.begin(view, grid, actor, true);
        self.spread(grid, view.state[actor].spot, budget, visit);
    }

    fn begin(&mut self, view: View, grid: &Grid, actor: ActorId, enemies_block: bool) {
        self.search += 1;
        self.frontier.clear();
        self.nodes.resize(grid.cells.len(), Node::default());
        let others = view
            .state
            .actors()
            .filter(|&other| other != actor)
            .map(|other| &view.state[other]);
        for other in others.filter(|other| other.is_standing()) {
            let Some(tile) = grid.tile_at(other.spot) else {
                continue;
            };
            self.nodes[tile].taken_in = self.search;
            if enemies_block && other.team != view.state[actor].team {
                // As if it had been reached more cheaply than any path can.
                (self.nodes[tile].reached_in, self.nodes[tile].cost) = (self.search, -1);
            }
        }
    }

    fn spread(
        &mut self,
        grid: &Grid,
        from: Spot,
        budget: i64,
        mut visit: impl FnMut(Stop) -> ControlFlow<()>,
    ) {
        let Some(start) = grid.tile_at(from) else {
            return;
        };
        self.reach(start, start, 0);
        while let Some(Reverse((cost, tile))) = self.frontier.pop() {
            if cost > self.nodes[tile].cost {
                continue;
            }
            if self.is_free(tile)
                && !grid.cells[tile].is_wall
                && visit(Stop {
                    tile,
                    spot: grid.spot_of(tile),
                    cost,
                })
                .is_break()
            {
                return;
            }
            for next in grid.neighbours(tile) {
                let (cost, node) = (cost + i64::from(grid.cells[next].cost), &self.nodes[next]);
                if cost <= budget && (node.reached_in != self.search || cost < node.cost) {
                    self.reach(next, tile, cost);
                }
            }
        }
    }

    fn reach(&mut self, tile: usize, previous: usize, cost: i64) {
        self.nodes[tile] = Node {
            reached_in: self.search,
            cost,
            previous,
            ..self.nodes[tile]
        };
        self.frontier.push(Reverse((cost, tile)));
    }

    fn is_free(&self, tile: usize) -> bool {
        self.nodes[tile].taken_in != self.search
    }

    /// The path to a reached tile, backwards, without its start.
    fn back_from(&self, tile: usize) -> impl Iterator<Item = usize> {
        let tiles = std::iter::successors(Some(tile), |&tile| Some(self.nodes[tile].previous));
        tiles.take_while(|&tile| self.nodes[tile].previous != tile)
    }

    /// The last free tile within `budget` on the way to a reached one.
    pub fn furthest_towards(&self, grid: &Grid, tile: usize, budget: i64) -> Option<Stop> {
        let tile = self
            .back_from(tile)
            .find(|&tile| self.nodes[tile].cost <= budget && self.is_free(tile))?;
        Some(Stop {
            tile,
            spot: grid.spot_of(tile),
            cost: self.nodes[tile].cost,
        })
    }

    pub fn path_to(&self, grid: &Grid, tile: usize) -> Vec<Point> {
        let mut path: Vec<_> = self
            .back_from(tile)
            .map(|tile| grid.spot_of(tile).to_point())
            .collect();
        path.reverse();
        path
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

impl View<'_> {
    /// Where an actor who would like to stand at `wanted` can.
    pub(crate) fn free_spot_near(self, actor: ActorId, wanted: Spot, paths: &mut Paths) -> Spot {
        let Some(grid) = self.grid() else {
            return self.definition.encounter.ground.confine(wanted);
        };
        let mut found = None;
        paths.begin(self, grid, actor, false);
        paths.spread(grid, wanted, i64::MAX, |stop| {
            found = Some(stop.spot);
            ControlFlow::Break(())
        });
        // Its room may be full while another is not.
        let free =
            (0..grid.cells.len()).filter(|&tile| paths.is_free(tile) && !grid.cells[tile].is_wall);
        let nearest = || {
            free.map(|tile| grid.spot_of(tile))
                .min_by_key(|spot| spot.squared_to(wanted))
        };
        found.or_else(nearest).unwrap_or(wanted)
    }
}
