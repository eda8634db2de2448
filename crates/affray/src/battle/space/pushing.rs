//! Pushing, pulling and exchanging: over the ground or, where there are no positions, within a team's line.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Detail, TriggerEvent};
use crate::battle::view::View;
use crate::extension::{RecoilGiven, RecoilReceived};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::ruleset::SkillId;
use crate::ruleset::formula::Ratio;
use crate::ruleset::space::geometry::{Band, Spot, UNIT, fixed, real};

/// What has stopped a push short.
struct Collision {
    /// How much further it would have gone.
    left: Ratio,
    /// Where it could not go.
    at: Spot,
}

impl View<'_> {
    /// Its place among its team's standing members, from 1. The fallen leave no gap.
    pub(crate) fn rank(self, actor: ActorId) -> u32 {
        let (fighter, state) = (&self.state[actor], self.state);
        let allies = state.sides.allies(fighter.team).iter();
        1 + allies
            .filter(|&&ally| state[ally].line < fighter.line)
            .count() as u32
    }

    /// Where a push away from `origin` ends, or a pull when it is negative: on a map, at the last tile before an actor,
    /// a wall, or ground that it could not step onto.
    fn pushed_to(self, target: ActorId, origin: Spot, distance: i32) -> (Spot, Option<Collision>) {
        let start = self.state[target].spot;
        let along = |distance: i32| {
            start.stepped(
                origin,
                i64::from(if start == origin { distance } else { -distance }),
            )
        };
        let Some(grid) = self.grid() else {
            let at = along(distance);
            let end = self.definition.encounter.ground.confine(at);
            let left = Ratio::new(end.length_to(at).rounded().into(), UNIT.into());
            return (end, (end != at).then_some(Collision { left, at }));
        };
        let is_open = |spot| {
            grid.tile_at(spot)
                .is_some_and(|tile| !grid.cells[tile].is_wall)
        };
        let mut last = start;
        let jump = self.definition[target].blueprint.movement.jump;
        let all = (distance.abs() + UNIT / 2) / UNIT;
        for tiles in 1..=all.min(2 * limits::MAP_SIDE as i32) {
            let wanted = along(tiles * UNIT * distance.signum());
            let next = grid
                .tile_at(wanted)
                .map_or(wanted, |tile| grid.spot_of(tile));
            let has_way_round =
                is_open(Spot { x: next.x, ..last }) || is_open(Spot { y: next.y, ..last });
            let is_barred =
                self.is_barred(target, next) || grid.height_at(next) - grid.height_at(last) > jump;
            if !is_open(next) || is_barred || !has_way_round || self.is_taken(target, next) {
                let left = (all - tiles + 1).into();
                return (last, Some(Collision { left, at: next }));
            }
            last = next;
        }
        (last, None)
    }
}

impl Engine<'_> {
    pub(crate) fn push_back(&mut self, actor: ActorId, target: ActorId, recoil: Band) {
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
        self.shove(actor, target, self.state[actor].spot, distance);
    }

    /// One who pushes itself backs away from whoever it aims at.
    pub(crate) fn push(&mut self, actor: ActorId, target: ActorId, amount: i32) {
        if !self.definition.has_positions {
            let rank = self.view().rank(target).saturating_add_signed(amount);
            return self.move_in_line(actor, target, rank);
        }
        let context = &self.state.context;
        let Some(origin) = Some(actor)
            .filter(|_| actor != target)
            .or(context.aimed_at)
            .or(context.other)
        else {
            return;
        };
        let (origin, from) = (self.state[origin].spot, self.state[target].spot);
        // A pull ends short of the puller.
        let room = (from.length_to(origin).rounded() - i64::from(UNIT)).max(0);
        let distance = (i64::from(amount.min(limits::DISTANCE)) * i64::from(UNIT)).max(-room);
        self.shove(actor, target, origin, distance as i32);
    }

    /// Says whether they could.
    pub(crate) fn exchange(&mut self, actor: ActorId, target: ActorId) -> bool {
        let [one, other] = [actor, target].map(|own| self.state[own]);
        let is_barred =
            self.view().is_barred(actor, other.spot) || self.view().is_barred(target, one.spot);
        if actor == target
            || is_barred
            || !one.is_standing()
            || !self.definition.has_positions && one.team != other.team
        {
            return false;
        }
        if self.definition.has_positions {
            for (own, to) in [(actor, other.spot), (target, one.spot)] {
                let (from, to) = (self.set_spot(own, to).to_point(), to.to_point());
                self.emit(EventKind::Moved {
                    actor: own,
                    from,
                    to,
                    path: Vec::new(),
                });
            }
            [actor, target]
                .into_iter()
                .for_each(|own| self.follow_move(own));
            return true;
        }
        (self.state[actor].line, self.state[target].line) = (other.line, one.line);
        for target in [actor, target] {
            let rank = self.view().rank(target);
            self.emit(EventKind::RankChanged {
                actor,
                target,
                rank,
            });
        }
        self.keep_all_up();
        [actor, target]
            .into_iter()
            .for_each(|own| self.follow_move(own));
        true
    }

    /// Has it trade places with one neighbour after another, as far as its line goes.
    fn move_in_line(&mut self, actor: ActorId, target: ActorId, wanted: u32) {
        let (first, team) = (self.view().rank(target), self.state[target].team);
        let rank = wanted.clamp(1, self.state.sides.allies(team).len() as u32);
        for _ in 0..rank.abs_diff(first) {
            let (line, state) = (self.state[target].line, &mut *self.state);
            let allies = state.sides.allies(team).iter().copied();
            let beyond = allies.filter(|&ally| state[ally].line.cmp(&line) == rank.cmp(&first));
            if let Some(next) = beyond.min_by_key(|&ally| state[ally].line.abs_diff(line)) {
                (state[target].line, state[next].line) = (state[next].line, line);
            }
        }
        if rank != first {
            self.emit(EventKind::RankChanged {
                actor,
                target,
                rank,
            });
            self.keep_all_up();
            self.follow_move(target);
        }
    }

    fn shove(&mut self, actor: ActorId, target: ActorId, origin: Spot, distance: i32) {
        let (to, collision) = self.view().pushed_to(target, origin, distance);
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
        let is_heard = self.is_heard(Point::Collision, actor, target);
        if let Some(Collision { left, at }) = collision.filter(|_| is_heard) {
            let in_the_way = (self.view().standing()).find(|&own| self.state[own].spot == at);
            for other in [Some(target), in_the_way].into_iter().flatten() {
                let event =
                    TriggerEvent::between(Point::Collision, actor, other, SkillId::NAMELESS);
                self.after(event.with(left, Detail::Nothing));
            }
        }
    }
}
