//! Where the AI's manoeuvres take an actor, on a plane and on a map.

use super::Leg;
use super::paths::{Paths, Stop};
use crate::battle::choice::Plan;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::pack::{Destination, Motion};
use crate::ruleset::ai::movement::Course;
use crate::ruleset::space::geometry::{Band, Spot, UNIT, divide};
use crate::ruleset::space::ground::Grid;
use std::ops::ControlFlow;

/// The distance that an actor wants to keep from a spot.
pub(super) struct Goal {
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

impl View<'_> {
    /// The first manoeuvre that applies, with its points put in `points`.
    pub(super) fn choose_course(
        self,
        actor: ActorId,
        leg: Leg,
        plan: &Plan,
        points: &mut Vec<Spot>,
    ) -> Option<Course> {
        let is_chosen = |skill| {
            plan.steps
                .iter()
                .any(|step| self.definition.known(actor, step.slot).skill.id == skill)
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

    pub(super) fn goal(
        self,
        actor: ActorId,
        course: Course,
        plan: &Plan,
        points: &[Spot],
    ) -> Option<Goal> {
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
                    .definition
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

    pub(super) fn straight_to(self, actor: ActorId, goal: &Goal, budget: i64) -> Spot {
        let from = self.state[actor].spot;
        let step = match goal.band {
            Some(band) if band.spans(from, goal.spot) => return from,
            Some(band) => band
                .excess(from.length_to(goal.spot).rounded())
                .clamp(-budget, budget),
            None => -budget,
        };
        self.definition
            .encounter
            .ground
            .confine(from.stepped(goal.spot, step))
    }

    /// Heads for the cheapest tile that meets the goal or, when none does, the one that comes closest.
    pub(super) fn path_to(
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
