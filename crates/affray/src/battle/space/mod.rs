//! Positions: who reaches whom, who is caught in a blast, and being put or pushed somewhere.

mod approach;
mod lattice;
mod movement;
mod paths;
mod steering;

pub(crate) use approach::Approach;
pub(crate) use movement::Leg;
pub(crate) use paths::Paths;

use super::command::validate::Checked;
use super::engine::Engine;
use super::state::ActorId;
use super::view::View;
use super::{CommandError, EventKind};
use crate::battle::state::TriggerEvent;
use crate::extension::{RecoilGiven, RecoilReceived};
use crate::limits;
use crate::pack::Point;
use crate::pack::tables::points;
use crate::ruleset::skill::{Aim, Blast, Skill};
use crate::ruleset::space::geometry::{Band, Circle, Spot, UNIT, fixed, real};
use crate::ruleset::space::ground::Grid;

impl<'a> View<'a> {
    #[inline]
    pub(super) fn grid(self) -> Option<&'a Grid> {
        self.definition.encounter.ground.grid()
    }

    /// Whether the target is in the skill's range and, where that matters, in sight.
    #[inline(always)]
    pub(super) fn reaches(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        !self.definition.has_positions
            || self.is_in_range(user, skill, target) && self.is_in_sight(user, skill, target)
    }

    /// An actor always reaches itself.
    #[inline(always)]
    pub(super) fn is_in_range(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        !self.definition.has_positions
            || user == target
            || skill
                .band()
                .spans(self.state[user].spot, self.state[target].spot)
    }

    /// Whether one movement in a straight line would bring the target into range.
    pub(super) fn could_get_in_range(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        let distance = || {
            self.state[user]
                .spot
                .length_to(self.state[target].spot)
                .rounded()
        };
        self.is_in_range(user, skill, target)
            || skill.band().excess(distance()).abs() <= self.rate(user).into()
    }

    #[inline(always)]
    fn is_in_sight(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        !skill.needs_sight || self.sees(self.state[user].spot, self.state[target].spot)
    }

    #[inline(always)]
    pub(super) fn sees(self, from: Spot, to: Spot) -> bool {
        self.grid().is_none_or(|grid| grid.sees(from, to))
    }

    /// Adds everyone around the targets, in this round's order.
    pub(super) fn add_blast(self, user: ActorId, skill: &Skill, targets: &mut Vec<ActorId>) {
        if skill.blast.is_none() {
            return;
        }
        let aimed = targets.len();
        for other in self.state.order.actors() {
            let catches =
                |&target: &ActorId| self.is_in_blast(user, skill, self.state[target].spot, other);
            if targets[..aimed].iter().any(catches) && !targets[..aimed].contains(&other) {
                targets.push(other);
            }
        }
    }

    /// Whether a skill that lands on `center` catches an actor. Walls shelter from a blast.
    #[inline(always)]
    pub(super) fn is_in_blast(
        self,
        user: ActorId,
        skill: &Skill,
        center: Spot,
        actor: ActorId,
    ) -> bool {
        let spot = self.state[actor].spot;
        skill.blast.is_some_and(|Blast { radius, group }| {
            Circle { center, radius }.holds(spot)
                && self.definition.has_positions
                && self.is_valid_target(user, Aim { group, ..skill.aim }, actor)
                && self.sees(center, spot)
        })
    }

    /// Whether, on a map, someone other than `actor` stands there.
    pub(super) fn is_taken(self, actor: ActorId, spot: Spot) -> bool {
        let stands_there = |other| {
            other != actor && self.state[other].spot == spot && self.state[other].is_standing()
        };
        self.grid().is_some() && self.state.actors().any(stands_there)
    }

    /// Checks that an actor could stand at a point, however it got there.
    pub(super) fn check_footing(self, actor: ActorId, point: Point) -> Checked<Spot> {
        let refuse = |reason| CommandError::CannotStandThere {
            to: point.to_string(),
            reason,
        };
        let spot = Spot::from_point(point).ok_or_else(|| refuse("it is out of bounds"))?;
        let objection = self.definition.encounter.ground.objection(spot);
        match objection.or_else(|| {
            self.is_taken(actor, spot)
                .then_some("someone else is there")
        }) {
            Some(reason) => Err(refuse(reason)),
            None => Ok(spot),
        }
    }

    /// Where a push away from `origin` ends: on a map, at the last tile before a wall or an actor.
    fn pushed_to(self, target: ActorId, origin: Spot, distance: i32) -> Spot {
        let start = self.state[target].spot;
        let along = |distance: i32| {
            start.stepped(
                origin,
                i64::from(if start == origin { distance } else { -distance }),
            )
        };
        let Some(grid) = self.grid() else {
            return self.definition.encounter.ground.confine(along(distance));
        };
        let is_open = |spot| {
            grid.tile_at(spot)
                .is_some_and(|tile| !grid.cells[tile].is_wall)
        };
        let mut last = start;
        for tiles in 1..=((distance + UNIT / 2) / UNIT).min(2 * limits::MAP_SIDE as i32) {
            let Some(next) = grid
                .tile_at(along(tiles * UNIT))
                .map(|tile| grid.spot_of(tile))
            else {
                break;
            };
            let has_way_round =
                is_open(Spot { x: next.x, ..last }) || is_open(Spot { y: next.y, ..last });
            if !is_open(next) || !has_way_round || self.is_taken(target, next) {
                break;
            }
            last = next;
        }
        last
    }
}

impl Engine<'_> {
    /// `path` is the tiles that were crossed, if any.
    #[inline]
    pub(super) fn relocate(&mut self, actor: ActorId, spot: Spot, path: Vec<Point>) {
        let from = self.set_spot(actor, spot);
        if from != spot && self.is_listening() {
            self.emit(EventKind::Moved {
                actor,
                from: from.to_point(),
                to: spot.to_point(),
                path,
            });
        }
        if from != spot {
            self.follow_move(actor);
        }
    }

    #[inline(always)]
    fn follow_move(&mut self, actor: ActorId) {
        self.keep_up(actor);
        self.after(TriggerEvent::of(points::Point::Moved, actor));
    }

    fn set_spot(&mut self, actor: ActorId, spot: Spot) -> Spot {
        self.state.is_unsettled |= self.definition.encounter.has_goal_areas;
        std::mem::replace(&mut self.state[actor].spot, spot)
    }

    pub(super) fn push_back(&mut self, actor: ActorId, target: ActorId, recoil: Band) {
        let mut distance =
            real(recoil.min + self.roll_up_to(recoil.max.abs_diff(recoil.min)) as i32);
        if let Some(given) = self.hook(|_| RecoilGiven {
            actor,
            target,
            distance,
            vetoed: false,
        }) {
            distance = if given.vetoed { return } else { given.distance };
        }
        if let Some(received) = self.hook(|_| RecoilReceived {
            actor,
            target,
            distance,
            vetoed: false,
        }) {
            distance = if received.vetoed {
                return;
            } else {
                received.distance
            };
        }
        let distance = fixed(distance.clamp(0.0, limits::DISTANCE.into())).unwrap_or(0);
        let to = self
            .view()
            .pushed_to(target, self.state[actor].spot, distance);
        let from = self.set_spot(target, to);
        if from != to {
            self.emit(EventKind::Pushed {
                actor,
                target,
                from: from.to_point(),
                to: to.to_point(),
            });
            self.follow_move(target);
        }
    }
}
