//! An actor's own movement, before and after it acts: by command, or as its AI's manoeuvres say.

use std::ops::ControlFlow;

use super::paths::{Paths, Stop};
use super::steering::Goal;
use super::{Approach, ON_THE_WAY};
use crate::battle::CommandError;
use crate::battle::command::validate::Checked;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Stage};
use crate::battle::turn::plan::Plan;
use crate::battle::view::View;
use crate::extension::{Arriving, MovementPlan, PostMovement, PreMovement};
use crate::limits;
use crate::pack::{Motion, Point};
use crate::ruleset::ai::movement::{Course, Manoeuvre, Movement};
use crate::ruleset::space::geometry::{Band, SLACK, Spot, UNIT, UNLIMITED, fixed, real};
use crate::ruleset::stats::StatId;

/// One of a turn's two movements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leg {
    Before,
    After,
}

impl Leg {
    #[inline(always)]
    pub(super) fn of(self, movement: &Movement) -> &[Manoeuvre] {
        if self == Self::Before {
            &movement.before
        } else {
            &movement.after
        }
    }
}

impl View<'_> {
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
        let movement = &self.definition[actor].blueprint.movement;
        match self.leg().of(movement) {
            [] if !movement.is_any_order => 0,
            _ => self.left_of(self.leg(), self.rate(actor)),
        }
    }

    #[inline(always)]
    pub(super) fn left_of(self, leg: Leg, rate: i32) -> i32 {
        let left = rate - self.state.turn.moved[leg as usize];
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

impl Engine<'_> {
    pub(crate) fn walk_commanded(&mut self, actor: ActorId, to: Spot, cost: i32) {
        let (view, _, scratch) = self.parts();
        let stop = view
            .grid()
            .and_then(|grid| scratch.paths.find(view, grid, actor, cost.into(), to));
        self.walk(actor, to, cost, stop);
    }

    /// Makes one of the AI's two movements.
    #[inline(always)]
    pub(crate) fn manoeuvre(&mut self, actor: ActorId, movement: &Movement, leg: Leg, plan: &Plan) {
        if self.definition.has_positions && !leg.of(movement).is_empty() && self.turn_goes_on(actor)
        {
            match (leg, plan.approach) {
                (Leg::Before, _) if self.state[actor].extras.any(ON_THE_WAY) => {
                    if !self.aside().take_ground(actor, movement, plan) {
                        self.steer(actor, movement, leg, plan)
                    }
                }
                (Leg::Before, Approach::Needless) => {}
                (Leg::Before, Approach::Step(to, stop)) => self.step_to(actor, to, stop),
                _ => self.steer(actor, movement, leg, plan),
            }
        }
    }

    #[inline(never)]
    fn step_to(&mut self, actor: ActorId, to: Spot, stop: Option<Stop>) {
        let view = self.view();
        if to != view.state[actor].spot {
            self.walk(actor, to, view.left_of(Leg::Before, view.rate(actor)), stop);
        }
    }

    #[inline(never)]
    fn steer(&mut self, actor: ActorId, movement: &Movement, leg: Leg, plan: &Plan) {
        let Some(goal) = self.choose_goal(actor, leg.of(movement), leg, plan) else {
            return;
        };
        let (view, _, scratch) = self.parts();
        let fighter = &view.state[actor];
        if view.grid().is_none() && goal.is_met_from(fighter.spot) {
            return;
        }
        let budget = view.left_of(leg, view.rate(actor));
        if budget == 0 || !fighter.is_standing() {
            return;
        }
        let (to, stop) = match view.grid() {
            Some(grid) => match view.path_to(actor, grid, &goal, budget.into(), &mut scratch.paths)
            {
                Some(stop) => (stop.spot, Some(stop)),
                None => return,
            },
            None => (view.straight_to(fighter.spot, &goal, budget.into()), None),
        };
        if to != fighter.spot {
            self.walk(actor, to, budget, stop);
        }
    }

    #[inline(always)]
    fn choose_goal(
        &mut self,
        actor: ActorId,
        manoeuvres: &[Manoeuvre],
        leg: Leg,
        plan: &Plan,
    ) -> Option<Goal> {
        let manoeuvre = self.view().choose_manoeuvre(actor, manoeuvres, plan);
        let is_hooked = self.is_hooked::<PreMovement>() || self.is_hooked::<PostMovement>();
        // Usually there is one target, and nothing to choose among.
        if let (Some(Manoeuvre { course, points, .. }), [step], false) =
            (manoeuvre, &plan.steps[..], is_hooked)
            && let &[target] = &plan.targets[step.targets.clone()]
            && points.is_empty()
            && target != actor
        {
            let skill = &self.definition.skill_slot(actor, step.slot).skill;
            return Goal::new(*course, self.state[target].spot, Some(skill));
        }
        let mut points = std::mem::take(&mut self.scratch.points);
        points.clear();
        let mut course =
            manoeuvre.map(|own| self.view().list_points(actor, own, plan, &mut points));
        if is_hooked {
            let stage = self.state.turn.stage;
            self.state.turn.stage = if leg == Leg::After {
                Stage::Withdrawing
            } else {
                stage
            };
            course = self.let_hooks_steer(actor, leg, plan, course, &mut points);
            self.state.turn.stage = stage;
        }
        let goal = course.and_then(|course| self.view().goal(actor, course, plan, &points));
        self.scratch.points = points;
        goal
    }

    #[cold]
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
                    .map(|step| self.definition.skill_slot(actor, step.slot).skill.id)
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
    #[inline]
    pub(super) fn walk(&mut self, actor: ActorId, mut to: Spot, cost: i32, mut stop: Option<Stop>) {
        let leg = self.view().leg();
        let turn = &mut self.state.turn;
        if self.definition[actor].blueprint.movement.is_any_order {
            turn.moved = turn.moved.map(|moved| moved + cost);
        } else {
            turn.moved[leg as usize] += cost;
            if leg == Leg::After {
                turn.stage = Stage::Withdrawing;
            }
        }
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
                (to, stop) = (changed, None);
            }
        }
        let is_stepwise = self.state[actor].extras.any(ON_THE_WAY) || self.are_steps_hooked();
        if !(is_stepwise || self.is_listening()) {
            return self.relocate(actor, to, Vec::new());
        }
        let mut way = std::mem::take(&mut self.scratch.way);
        way.clear();
        stop.into_iter()
            .for_each(|stop| self.scratch.paths.list_way(stop, &mut way));
        match is_stepwise {
            true => self.aside().walk_by_steps(actor, to, &mut way),
            false => self.relocate(actor, to, way.iter().map(|spot| spot.to_point()).collect()),
        }
        self.scratch.way = way;
    }
}
