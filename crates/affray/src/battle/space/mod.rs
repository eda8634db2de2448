//! Positions: who reaches whom, who is caught in a blast, and being put somewhere.

mod approach;
mod facing;
mod lattice;
mod movement;
mod mover;
mod paths;
mod pushing;
mod steering;
mod stepping;
mod survey;
mod zones;

pub(crate) use approach::Approach;
pub(crate) use movement::Leg;
pub(crate) use paths::Paths;
pub(crate) use steering::Ending;
pub(crate) use survey::Survey;

use super::command::validate::Checked;
use super::engine::Engine;
use super::state::ActorId;
use super::view::View;
use super::{CommandError, EventKind};
use crate::battle::state::TriggerEvent;
use crate::pack::Point;
use crate::pack::tables::points;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::{Aim, Blast, Skill};
use crate::ruleset::space::geometry::{Band, Circle, Spot};
use crate::ruleset::space::ground::Grid;
use crate::ruleset::text::reasons;

/// What can happen to an actor as it walks.
pub(crate) const ON_THE_WAY: Extras =
    Extras::all([Extras::GROUND, Extras::of([points::Point::Step])]);

impl<'a> View<'a> {
    #[inline]
    pub(super) fn grid(self) -> Option<&'a Grid> {
        let drawn = self.definition.encounter.ground.grid()?;
        Some(self.state.relaid.0.as_deref().unwrap_or(drawn))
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
            || self
                .band_between(skill, self.state[user].spot, self.state[target].spot)
                .spans(self.state[user].spot, self.state[target].spot)
    }

    /// A skill's range, with what the height of one spot over another adds.
    #[inline(always)]
    pub(super) fn band_between(self, skill: &Skill, from: Spot, to: Spot) -> Band {
        match skill.range {
            Some(range)
                if range.per_height > 0
                    && let Some(grid) = self.grid() =>
            {
                range
                    .band
                    .lengthened(range.per_height, grid.height_at(from) - grid.height_at(to))
            }
            _ => skill.band(),
        }
    }

    /// Why nobody can stand at a spot, as the ground now is.
    pub(super) fn objection(self, spot: Spot) -> Option<&'static str> {
        match self.grid() {
            Some(grid) => grid.objection(spot),
            None => self.definition.encounter.ground.objection(spot),
        }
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
    pub(crate) fn add_blast(self, user: ActorId, skill: &Skill, targets: &mut Vec<ActorId>) {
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

    /// Whether the tile there is closed to an actor's types.
    pub(super) fn is_barred(self, actor: ActorId, spot: Spot) -> bool {
        let kind = self
            .grid()
            .and_then(|grid| Some(&grid.kinds[usize::from(grid.cell_at(spot)?.kind)]));
        kind.is_some_and(|kind| kind.cost_for(self.types_of(self.found(actor)).0).is_none())
    }

    /// Checks that an actor could stand at a point, however it got there.
    pub(super) fn check_footing(self, actor: ActorId, point: Point) -> Checked<Spot> {
        let refuse = |reason| CommandError::CannotStandThere {
            to: point.to_string(),
            reason,
        };
        let spot = Spot::from_point(point).ok_or_else(|| refuse(reasons::OUT_OF_BOUNDS))?;
        let objection = self
            .objection(spot)
            .or_else(|| self.is_barred(actor, spot).then_some(reasons::BARRED));
        match objection.or_else(|| self.is_taken(actor, spot).then_some(reasons::TAKEN)) {
            Some(reason) => Err(refuse(reason)),
            None => Ok(spot),
        }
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
        self.follow_ground(actor);
        self.keep_up(actor);
        self.after(TriggerEvent::of(points::Point::Moved, actor));
    }

    fn set_spot(&mut self, actor: ActorId, spot: Spot) -> Spot {
        self.state.is_unsettled |= self.definition.encounter.has_goal_areas;
        std::mem::replace(&mut self.state[actor].spot, spot)
    }
}
