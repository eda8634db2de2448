//! Where the AI's manoeuvres take an actor, on a plane and on a map.

use super::paths::{Heading, Paths, Stop};
use crate::battle::state::ActorId;
use crate::battle::turn::plan::{Plan, Step};
use crate::battle::view::View;
use crate::pack::{Destination, Motion};
use crate::ruleset::ai::movement::{Course, Manoeuvre};
use crate::ruleset::skill::Skill;
use crate::ruleset::space::geometry::{Band, Spot, UNIT, UNLIMITED, divide};
use crate::ruleset::space::ground::Grid;
use std::ops::ControlFlow;

/// The distance that an actor wants to keep from a spot.
pub(super) struct Goal {
    spot: Spot,
    per_height: i32,
    /// `None` is "as far as possible".
    band: Option<Band>,
    needs_sight: bool,
    /// Whether the band is a skill's range, which allows nothing either way.
    is_range: bool,
}

/// What will do as the end of a route.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    /// Only a tile that meets the goal, and can be walked to.
    AtGoal,
    /// Failing that, the one that comes closest, or a place in a queue.
    Closest,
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

impl Goal {
    /// On a plane, where nothing is in the way.
    #[inline(always)]
    pub fn is_met_from(&self, spot: Spot) -> bool {
        self.band.is_some_and(|band| band.spans(spot, self.spot))
    }

    #[inline(always)]
    pub fn in_range(skill: &Skill, spot: Spot) -> Self {
        Self {
            spot,
            band: Some(skill.band()),
            per_height: skill.range.map_or(0, |range| range.per_height),
            needs_sight: skill.needs_sight,
            is_range: true,
        }
    }

    /// To stand on just this tile.
    pub fn at(spot: Spot) -> Self {
        Self {
            spot,
            band: Some(Band::up_to(0)),
            per_height: 0,
            needs_sight: false,
            is_range: true,
        }
    }

    /// `skill` is the one to get in range for.
    #[inline(always)]
    pub fn new(course: Course, spot: Spot, skill: Option<&Skill>) -> Option<Self> {
        let band = match course.motion {
            Motion::Away => None,
            Motion::InRange => return Some(Self::in_range(skill?, spot)),
            _ => Some(course.band),
        };
        Some(Self {
            spot,
            band,
            needs_sight: false,
            per_height: 0,
            is_range: false,
        })
    }
}

impl View<'_> {
    /// The first that applies.
    #[inline(always)]
    pub(super) fn choose_manoeuvre<'m>(
        self,
        actor: ActorId,
        all: &'m [Manoeuvre],
        plan: &Plan,
    ) -> Option<&'m Manoeuvre> {
        match all {
            [first, ..] if first.skills.is_empty() && first.when.is_empty() => Some(first),
            _ => self.find_manoeuvre(actor, all, plan),
        }
    }

    #[inline(never)]
    fn find_manoeuvre<'m>(
        self,
        actor: ActorId,
        all: &'m [Manoeuvre],
        plan: &Plan,
    ) -> Option<&'m Manoeuvre> {
        let is_chosen = |skill| {
            plan.steps
                .iter()
                .any(|step| self.definition.skill_slot(actor, step.slot).skill.id == skill)
        };
        all.iter().find(|manoeuvre| {
            (manoeuvre.skills.is_empty() || manoeuvre.skills.iter().copied().any(is_chosen))
                && self.holds(actor, &manoeuvre.when)
        })
    }

    /// Adds what a manoeuvre moves relative to.
    pub(super) fn list_points(
        self,
        actor: ActorId,
        manoeuvre: &Manoeuvre,
        plan: &Plan,
        points: &mut Vec<Spot>,
    ) -> Course {
        if !manoeuvre.points.is_empty() {
            points.extend(&manoeuvre.points);
            return manoeuvre.course;
        }
        for step in &plan.steps {
            for &target in &plan.targets[step.targets.clone()] {
                // An actor is always in range of itself, which should not keep it from its other targets.
                if target != actor || manoeuvre.course.motion != Motion::InRange {
                    points.push(self.state[target].spot);
                }
            }
        }
        manoeuvre.course
    }

    pub(super) fn goal(
        self,
        actor: ActorId,
        course: Course,
        plan: &Plan,
        points: &[Spot],
    ) -> Option<Goal> {
        let spot = destination(course.destination, self.state[actor].spot, points)?;
        let is_for_others = |step: &&Step| {
            plan.targets[step.targets.clone()]
                .iter()
                .any(|&target| target != actor)
        };
        let step = plan.steps.iter().find(is_for_others).or(plan.steps.first());
        Goal::new(
            course,
            spot,
            step.map(|step| &*self.definition.skill_slot(actor, step.slot).skill),
        )
    }

    #[inline(always)]
    pub(super) fn straight_to(self, from: Spot, goal: &Goal, budget: i64) -> Spot {
        let length = from.length_to(goal.spot);
        let step = goal.band.map_or(-budget, |band| {
            band.excess(length.rounded()).clamp(-budget, budget)
        });
        self.definition
            .encounter
            .ground
            .confine(from.stepped_along(goal.spot, length, step))
    }

    /// Where `budget` takes an actor towards a goal; `None` when that is no step at all.
    pub(super) fn path_to(
        self,
        actor: ActorId,
        grid: &Grid,
        goal: &Goal,
        budget: i64,
        paths: &mut Paths,
    ) -> Option<Stop> {
        if goal.band.is_some() {
            let end = self.route(actor, grid, goal, Ending::Closest, paths)?;
            return paths.furthest_towards(end, budget);
        }
        let mut furthest: Option<(i64, Stop)> = None;
        paths.explore(self, grid, actor, budget, |stop| {
            let distance = stop.spot.length_to(goal.spot).rounded();
            furthest = furthest
                .filter(|best| best.0 >= distance)
                .or(Some((distance, stop)));
            ControlFlow::Continue(())
        });
        paths.furthest_towards(furthest?.1, budget)
    }

    /// To the cheapest tile that meets the goal or, when none does, the one that comes closest. `None` when the actor
    /// is there already.
    #[inline(never)]
    pub(super) fn route(
        self,
        actor: ActorId,
        grid: &Grid,
        goal: &Goal,
        ending: Ending,
        paths: &mut Paths,
    ) -> Option<Stop> {
        let (band, distance) = (goal.band?, |spot: Spot| spot.length_to(goal.spot).rounded());
        let band = match band.min == band.max && !goal.is_range {
            // Tiles cannot be at just any distance, and nobody can stand on a target.
            true if band.max < UNIT && self.is_taken(actor, goal.spot) => Band::up_to(UNIT),
            true => Band {
                min: (band.min - UNIT / 2).max(0),
                max: band.max + UNIT / 2,
            },
            false => band,
        };
        let sighted = grid
            .tile_at(goal.spot)
            .filter(|_| goal.needs_sight)
            .map(|tile| grid.spot_of(tile));
        let band_from = |spot: Spot| match goal.per_height {
            0 => band,
            each => band.lengthened(each, grid.height_at(spot) - grid.height_at(goal.spot)),
        };
        let longest = match goal.per_height {
            0 => band.max,
            each => band.lengthened(each, grid.height_span()).max,
        };
        let is_goal = |spot: Spot| {
            band_from(spot).spans(spot, goal.spot)
                && sighted.is_none_or(|target| grid.sees(spot, target))
        };
        if is_goal(self.state[actor].spot) {
            return None;
        }
        let shortfall = |spot: Spot| match band.spans(spot, goal.spot) {
            true => distance(spot),
            false => band.excess(distance(spot)).abs() + i64::from(band.max),
        };
        let heading = Heading {
            spot: goal.spot,
            radius: longest,
            detail: if band.max == UNLIMITED && sighted.is_none() {
                band.min
            } else {
                longest
            },
            longest_leg: i64::MAX,
        };
        let search =
            |paths: &mut Paths, heading| paths.head_for(self, grid, actor, heading, is_goal);
        let is_ruled_out = paths.rules_out(grid, heading, &is_goal);
        if is_ruled_out && ending == Ending::AtGoal {
            return None;
        }
        let Some(end) = search(paths, heading) else {
            return (ending == Ending::Closest)
                .then(|| paths.closest_to(grid, goal.spot, shortfall))
                .flatten();
        };
        let longest_leg = self.rate(actor).into();
        if is_ruled_out || paths.mover.is_wary || paths.can_be_walked(grid, end, longest_leg) {
            return Some(end);
        }
        // It goes round what it cannot cross in one move. With no way round, it queues.
        let round = search(
            paths,
            Heading {
                longest_leg,
                ..heading
            },
        );
        match ending {
            Ending::AtGoal => round,
            Ending::Closest => round.or_else(|| search(paths, heading)),
        }
    }
}
