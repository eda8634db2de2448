//! An actor's own movement, before and after it acts: by command, or as its AI's manoeuvres say.

use std::ops::ControlFlow;

use super::paths::{Paths, Stop};
use crate::battle::CommandError;
use crate::battle::choice::Plan;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, Stage};
use crate::battle::validate::Checked;
use crate::battle::view::View;
use crate::extension::{Arriving, MovementPlan, PostMovement, PreMovement};
use crate::limits;
use crate::pack::{Destination, Motion, Point};
use crate::ruleset::features::Features;
use crate::ruleset::geometry::{Band, SLACK, Spot, UNIT, UNLIMITED, divide, fixed, real};
use crate::ruleset::ground::Grid;
use crate::ruleset::movement::{Course, Manoeuvre};
use crate::ruleset::stats::StatId;

/// One of a turn's two movements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leg {
    Before,
    After,
}

/// The distance that an actor wants to keep from a spot.
struct Goal {
    spot: Spot,
    /// `None` is "as far as possible".
    band: Option<Band>,
    needs_sight: bool,
}

fn destination(kind: Destination, from: Spot, points: &[Spot]) -> Option<Spot> {
    let mut all = points.iter().copied();
    let count = points.len() as i128;
    let sum = || all_summed(points);
    match kind {
        Destination::First => all.next(),
        Destination::Nearest => all.min_by_key(|point| point.squared_to(from)),
        Destination::Furthest => all.min_by_key(|point| std::cmp::Reverse(point.squared_to(from))),
        Destination::Average => (count > 0).then(sum).map(|(x, y)| Spot {
            x: divide(x, count) as i32,
            y: divide(y, count) as i32,
        }),
        Destination::NearestToCenter => {
            // Scaled up by the count, so that a tie is an exact one.
            let (x, y) = sum();
            all.min_by_key(|point| {
                (i128::from(point.x) * count - x).pow(2) + (i128::from(point.y) * count - y).pow(2)
            })
        }
    }
}

fn all_summed(points: &[Spot]) -> (i128, i128) {
    points.iter().fold((0, 0), |(x, y), point| {
        (x + i128::from(point.x), y + i128::from(point.y))
    })
}

impl<'a> View<'a> {
    fn manoeuvres(self, actor: ActorId, leg: Leg) -> &'a [Manoeuvre] {
        let movement = &self.cast[actor].blueprint.movement;
        if leg == Leg::Before {
            &movement.before
        } else {
            &movement.after
        }
    }

    /// How far an actor can go in one movement; 0 when it has none.
    #[inline]
    pub(in crate::battle) fn rate(self, actor: ActorId) -> i32 {
        let movement = &self.cast[actor].blueprint.movement;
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
    pub(in crate::battle) fn movement_left(self, actor: ActorId) -> i32 {
        if self.manoeuvres(actor, self.leg()).is_empty() {
            return 0;
        }
        let left = self.rate(actor) - self.state.turn.moved[self.leg() as usize];
        let least_step = self.grid().map_or(SLACK + 1, |grid| grid.least_cost);
        if left < least_step { 0 } else { left }
    }

    /// Checks a commanded move, and gives where it ends and what it costs.
    pub(in crate::battle) fn check_move(
        self,
        actor: ActorId,
        point: Point,
    ) -> Checked<(Spot, i32)> {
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

    /// The tiles that a commanded move can end on.
    pub(in crate::battle) fn reachable_tiles(self, actor: ActorId) -> Vec<Point> {
        let mut tiles = Vec::new();
        if let Some(grid) = self.grid() {
            Paths::default().explore(
                self,
                grid,
                actor,
                self.movement_left(actor).into(),
                |stop| {
                    tiles.extend((stop.cost > 0).then(|| stop.spot.to_point()));
                    ControlFlow::Continue(())
                },
            );
        }
        tiles
    }

    /// The first manoeuvre that applies, with its points put in `points`.
    fn choose_course(
        self,
        actor: ActorId,
        leg: Leg,
        plan: &Plan,
        points: &mut Vec<Spot>,
    ) -> Option<Course> {
        let is_chosen = |skill| {
            plan.steps
                .iter()
                .any(|step| self.cast.known(actor, step.slot).skill.id == skill)
        };
        let manoeuvre = self.manoeuvres(actor, leg).iter().find(|manoeuvre| {
            (manoeuvre.skills.is_empty() || manoeuvre.skills.iter().copied().any(is_chosen))
                && self.holds(actor, &manoeuvre.when)
        })?;
        points.extend(&manoeuvre.points);
        if points.is_empty() {
            let targets = plan
                .steps
                .iter()
                .flat_map(|step| &plan.targets[step.targets.clone()]);
            // An actor is always in range of itself, which should not keep it from its other targets.
            let counted = targets
                .filter(|&&target| target != actor || manoeuvre.course.motion != Motion::InRange);
            points.extend(counted.map(|&target| self.state[target].spot));
        }
        Some(manoeuvre.course)
    }

    fn goal(self, actor: ActorId, course: Course, plan: &Plan, points: &[Spot]) -> Option<Goal> {
        let spot = destination(course.destination, self.state[actor].spot, points)?;
        let (band, needs_sight) = match course.motion {
            Motion::Away => (None, false),
            Motion::InRange => {
                let is_for_others =
                    |targets: &[ActorId]| targets.iter().any(|&target| target != actor);
                let step = plan
                    .steps
                    .iter()
                    .find(|step| is_for_others(&plan.targets[step.targets.clone()]));
                let skill = &self
                    .cast
                    .known(actor, step.or(plan.steps.first())?.slot)
                    .skill;
                (Some(skill.band()), skill.needs_sight)
            }
            _ => (Some(course.band), false),
        };
        Some(Goal {
            spot,
            band,
            needs_sight,
        })
    }

    fn straight_to(self, actor: ActorId, goal: &Goal, budget: i64) -> Spot {
        let from = self.state[actor].spot;
        let step = match goal.band {
            Some(band) if band.spans(from, goal.spot) => return from,
            Some(band) => band
                .excess(from.length_to(goal.spot).rounded())
                .clamp(-budget, budget),
            None => -budget,
        };
        self.cast
            .encounter
            .ground
            .confine(from.stepped(goal.spot, step))
    }

    /// Heads for the cheapest tile that meets the goal or, when none does, the one that comes closest.
    fn path_to(
        self,
        actor: ActorId,
        grid: &Grid,
        goal: &Goal,
        budget: i64,
        paths: &mut Paths,
    ) -> Option<Stop> {
        let band = goal.band.map(|band| match band.min == band.max {
            // Tiles cannot be at just any distance, and nobody can stand on a target.
            true if band.max < UNIT && self.is_taken(actor, goal.spot) => Band::up_to(UNIT),
            true if !goal.needs_sight => Band {
                min: (band.min - UNIT / 2).max(0),
                max: band.max + UNIT / 2,
            },
            _ => band,
        });
        let sighted = grid
            .tile_at(goal.spot)
            .map(|tile| grid.spot_of(tile))
            .filter(|_| goal.needs_sight);
        let mut best: Option<(i64, usize)> = None;
        paths.explore(
            self,
            grid,
            actor,
            if band.is_some() { i64::MAX } else { budget },
            |stop| {
                let distance = stop.spot.length_to(goal.spot).rounded();
                let shortfall = match band {
                    None => i64::MAX - distance,
                    Some(band) if !band.spans(stop.spot, goal.spot) => {
                        band.excess(distance).abs() + i64::from(band.max)
                    }
                    Some(_) if sighted.is_some_and(|target| !grid.sees(stop.spot, target)) => {
                        distance
                    }
                    Some(_) => 0,
                };
                if best.is_none_or(|(least, _)| shortfall < least) {
                    best = Some((shortfall, stop.tile));
                }
                if shortfall == 0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        paths.furthest_towards(grid, best?.1, budget)
    }
}

impl<M: Mode> Engine<'_, M> {
    pub(in crate::battle) fn walk_commanded(&mut self, actor: ActorId, to: Spot, cost: i32) {
        let (view, _, scratch) = self.parts();
        let stop = view
            .grid()
            .and_then(|grid| scratch.paths.find(view, grid, actor, cost.into(), to));
        self.walk(actor, to, cost, stop);
    }

    /// Makes one of the AI's two movements.
    pub(in crate::battle) fn manoeuvre(&mut self, actor: ActorId, leg: Leg, plan: &Plan) {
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
                    .map(|step| self.cast.known(actor, step.slot).skill.id)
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
