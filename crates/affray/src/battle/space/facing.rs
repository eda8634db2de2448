//! The way that actors look, which is kept only where some formula reads `angle`.

use std::cmp::Ordering;

use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::pack::Facing;
use crate::ruleset::space::geometry::Spot;

impl View<'_> {
    /// How many degrees a spot is from straight ahead of an actor: 0, 90 or 180, and 45 or 135 just between those.
    pub(crate) fn angle(self, actor: ActorId, spot: Spot) -> i32 {
        let fighter = &self.state[actor];
        let (dx, dy) = (spot.x - fighter.spot.x, spot.y - fighter.spot.y);
        let (ahead, aside) = match fighter.facing.filter(|_| spot != fighter.spot) {
            None => return 0,
            Some(Facing::North) => (-dy, dx),
            Some(Facing::East) => (dx, dy),
            Some(Facing::South) => (dy, dx),
            Some(Facing::West) => (-dx, dy),
        };
        let from_side = match ahead.abs().cmp(&aside.abs()) {
            Ordering::Less => 0,
            Ordering::Equal => 45,
            Ordering::Greater => 90,
        };
        90 - from_side * ahead.signum()
    }
}

impl Engine<'_> {
    /// Of two ways that are as near, it takes east or west.
    #[inline(always)]
    pub(crate) fn face(&mut self, actor: ActorId, spot: Spot) {
        let fighter = &mut self.state[actor];
        if !self.definition.recall.facing || spot == fighter.spot {
            return;
        }
        let (dx, dy) = (spot.x - fighter.spot.x, spot.y - fighter.spot.y);
        fighter.facing = Some(match (dx.abs() >= dy.abs(), dx > 0, dy > 0) {
            (true, true, _) => Facing::East,
            (true, false, _) => Facing::West,
            (false, _, true) => Facing::South,
            (false, _, false) => Facing::North,
        });
    }

    /// For one who has yet to look any way.
    pub(super) fn face_nearest_enemy(&mut self, actor: ActorId) {
        let (state, fighter) = (&*self.state, &self.state[actor]);
        let enemies = state
            .sides
            .enemies(fighter.team)
            .iter()
            .map(|&enemy| state[enemy].spot);
        if self.definition.recall.facing
            && fighter.facing.is_none()
            && let Some(nearest) = enemies.min_by_key(|spot| spot.squared_to(fighter.spot))
        {
            self.face(actor, nearest);
        }
    }
}
