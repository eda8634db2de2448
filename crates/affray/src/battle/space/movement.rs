//! An actor's own movement, before and after it acts: by command, or as its AI's manoeuvres say.

use std::ops::ControlFlow;

use super::paths::{Paths, Stop};
use crate::battle::CommandError;
use crate::battle::choice::Plan;
use crate::battle::command::validate::Checked;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, Stage};
use crate::battle::view::View;
use crate::extension::{Arriving, MovementPlan, PostMovement, PreMovement};
use crate::limits;
use crate::pack::{Motion, Point};
use crate::ruleset::ai::movement::{Course, Manoeuvre};
use crate::ruleset::features::Features;
use crate::ruleset::space::geometry::{Band, SLACK, Spot, UNIT, UNLIMITED, fixed, real};
use crate::ruleset::stats::StatId;

/// One of a turn's two movements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leg {
    Before,
    After,
}

impl<'a> View<'a> {
    pub(super) fn manoeuvres(self, actor: ActorId, leg: Leg) -> &'a [Manoeuvre] {
        let movement = &self.definition[actor].blueprint.movement;
        if leg == Leg::Before {
            &movement.before
        } else {
            &movement.after
        }
    }

    /// How far an actor can go in one movement; 0 when it has none.
    #[inline]
    pub(crate) fn rate(self, actor: ActorId) -> i32 {
        let movement = &self.definition[actor].blueprint.movement;
        if movement.before.is_empty() && movement.after.is_empty() {
            return 0;
        }
        let percent = 100 + i64::from(self.state[actor].get(StatId::MOVE_PERCENT));
        (i64::from(movement.rate) * percent / 100).clamp(0, (limits::DISTANCE * UNIT).into()) as i32
    }

    fn leg(self) -> Leg {
        if self.state.turn.stage == Stage::Approaching {
            Leg::Before
        } else {
            Leg::After
        }
    }

    /// What is left of the movement that the open turn is in.
    pub(crate) fn movement_left(self, actor: ActorId) -> i32 {
        if self.manoeuvres(actor, self.leg()).is_empty() {
            return 0;
        }
        let left = self.rate(actor) - self.state.turn.moved[self.leg() as usize];
        let least_step = self.grid().map_or(SLACK + 1, |grid| grid.least_cost);
        if left < least_step { 0 } else { left }
    }

    /// Checks a commanded move, and gives where it ends and what it costs.
    pub(crate) fn check_move(self, actor: ActorId, point: Point) -> Checked<(Spot, i32)> {
        let (from, to, left) = (
            self.state[actor].spot,
            self.check_footing(actor, point)?,
            self.movement_left(actor),
        );
        let cost = match self.grid() {
            None => Band::up_to(left)
                .spans(from, to)
                .then(|| from.length_to(to).rounded()),
            Some(grid) => Paths::default()
                .find(self, grid, actor, left.into(), to)
                .map(|stop| stop.cost),
        };
        let too_far = || CommandError::TooFar {
            to: point.to_string(),
            left: real(left).to_string(),
        };
        Ok((to, cost.filter(|_| left > 0).ok_or_else(too_far)? as i32))
    }

    /// Whether the actor has begun the movement that the open turn is in.
    pub(crate) fn has_moved(self) -> bool {
        self.state.turn.moved[self.leg() as usize] > 0
    }

    /// Where a commanded move can end, with what it costs: on a map every tile, and on a plane a sample.
    pub(crate) fn destinations(self, actor: ActorId) -> Vec<(Spot, i32)> {
        let (from, left, mut found) = (
            self.state[actor].spot,
            self.movement_left(actor),
            Vec::new(),
        );
        if let Some(grid) = self.grid() {
            Paths::default().explore(self, grid, actor, left.into(), |stop| {
                found.extend((stop.cost > 0).then_some((stop.spot, stop.cost as i32)));
                ControlFlow::Continue(())
            });
        } else if left > 0 {
            const COMPASS: [[i32; 2]; 8] = [
                [1, 0],
                [1, 1],
                [0, 1],
                [-1, 1],
                [-1, 0],
                [-1, -1],
                [0, -1],
                [1, -1],
            ];
            let ends = COMPASS.into_iter().flat_map(|[x, y]| {
                let heading = Spot {
                    x: from.x + x * UNIT,
                    y: from.y + y * UNIT,
                };
                [left, left / 2].map(|step| {
                    self.definition
                        .encounter
                        .ground
                        .confine(from.stepped(heading, step.into()))
                })
            });
            let moves = ends.filter_map(|to| self.check_move(actor, to.to_point()).ok());
            found.extend(moves.filter(|&(_, cost)| cost > 0));
        }
        found
    }
}

impl<M: Mode> Engine<'_, M> {
    pub(crate) fn walk_commanded(&mut self, actor: ActorId, to: Spot, cost: i32) {
        let (view, _, scratch) = self.parts();
        let stop = view
            .grid()
            .and_then(|grid| scratch.paths.find(view, grid, actor, cost.into(), to));
        self.walk(actor, to, cost, stop);
    }

    /// Makes one of the AI's two movements.
    pub(crate) fn manoeuvre(&mut self, actor: ActorId, leg: Leg, plan: &Plan) {
        if !self.uses(Features::SPACE)
            || self.view().manoeuvres(actor, leg).is_empty()
            || !self.turn_goes_on(actor)
        {
            return;
        }
        let stage = self.state.turn.stage;
        if leg == Leg::After {
            self.state.turn.stage = Stage::Withdrawing;
        }
        let mut points = std::mem::take(&mut self.scratch.points);
        points.clear();
        let mut course = self.view().choose_course(actor, leg, plan, &mut points);
        if self.is_hooked::<PreMovement>() || self.is_hooked::<PostMovement>() {
            course = self.let_hooks_steer(actor, leg, plan, course, &mut points);
        }
        let (view, _, scratch) = self.parts();
        let budget = i64::from(view.movement_left(actor));
        let goal = course.and_then(|course| view.goal(actor, course, plan, &points));
        let goal = goal.filter(|_| budget > 0 && view.state[actor].is_standing());
        let arrival = goal.and_then(|goal| match view.grid() {
            Some(grid) => view
                .path_to(actor, grid, &goal, budget, &mut scratch.paths)
                .map(|stop| (stop.spot, Some(stop))),
            None => Some((view.straight_to(actor, &goal, budget), None)),
        });
        self.scratch.points = points;
        self.state.turn.stage = if leg == Leg::After {
            stage
        } else {
            self.state.turn.stage
        };
        if let Some((to, stop)) = arrival.filter(|&(to, _)| to != self.state[actor].spot) {
            self.walk(actor, to, budget as i32, stop);
        }
    }

    fn let_hooks_steer(
        &mut self,
        actor: ActorId,
        leg: Leg,
        plan: &Plan,
        course: Option<Course>,
        points: &mut Vec<Spot>,
    ) -> Option<Course> {
        let meant = course.map(
            |Course {
                 destination,
                 motion,
                 band,
             }| MovementPlan {
                skills: plan
                    .steps
                    .iter()
                    .map(|step| self.definition.known(actor, step.slot).skill.id)
                    .collect(),
                points: points.iter().map(|spot| spot.to_point()).collect(),
                destination,
                motion,
                distance: real(
                    if motion == Motion::AwayUpToDistance || band.max == UNLIMITED {
                        band.min
                    } else {
                        band.max
                    },
                ),
                min: real(band.min),
                max: (band.max != UNLIMITED).then(|| real(band.max)),
            },
        );
        let edited = match leg {
            Leg::Before => self
                .hook(|_| PreMovement { actor, plan: meant })
                .map(|point| point.plan),
            Leg::After => self
                .hook(|_| PostMovement { actor, plan: meant })
                .map(|point| point.plan),
        };
        let Some(edited) = edited else { return course };
        let edited = edited?;
        points.clear();
        points.extend(edited.points.into_iter().filter_map(Spot::from_point));
        let distance = |value: f64| fixed(value.clamp(0.0, limits::DISTANCE.into())).unwrap_or(0);
        let (min, max) = (distance(edited.min), edited.max.map_or(UNLIMITED, distance));
        Some(Course::new(
            edited.destination,
            edited.motion,
            distance(edited.distance),
            Band {
                min: min.min(max),
                max,
            },
        ))
    }

    /// `stop` is the end of a path that the latest search found.
    fn walk(&mut self, actor: ActorId, mut to: Spot, cost: i32, stop: Option<Stop>) {
        let leg = self.view().leg();
        self.state.turn.moved[leg as usize] += cost;
        if leg == Leg::After {
            self.state.turn.stage = Stage::Withdrawing;
        }
        let crossed = stop.zip(self.view().grid()).filter(|_| self.is_listening());
        let mut path = crossed.map_or_else(Vec::new, |(stop, grid)| {
            self.scratch.paths.path_to(grid, stop.tile)
        });
        let describe = |view: View| Arriving {
            actor,
            from: view.state[actor].spot.to_point(),
            to: to.to_point(),
            vetoed: false,
        };
        if let Some(arriving) = self.hook(describe) {
            let footing = self.view().check_footing(actor, arriving.to);
            let Some(changed) = footing
                .ok()
                .filter(|_| !arriving.vetoed && self.state[actor].is_standing())
            else {
                return;
            };
            if changed != to {
                (to, path) = (changed, Vec::new());
            }
        }
        self.relocate(actor, to, path);
    }
}
