//! What comes of standing somewhere: a tile's modifiers and statuses, auras, and changes to the ground.

use std::sync::Arc;

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Holder, Phase, StatusInstance, Via};
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::status::WHOLE_BATTLE;
use crate::ruleset::space::aura::Aura;
use crate::ruleset::space::geometry::{Band, Spot, UNIT};
use crate::ruleset::space::tiles::TileKind;
use crate::ruleset::stats::modifiers::Potency;
use crate::ruleset::{SkillId, StatusId};

/// Gaining a status may move someone, or bring an aura of its own. That is followed only so far.
const MOST_PASSES: usize = 8;

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn tile_under(self, actor: ActorId) -> Option<&'a TileKind> {
        let (grid, fighter) = (self.grid()?, &self.state[actor]);
        let cell = grid
            .cell_at(fighter.spot)
            .filter(|_| fighter.is_standing())?;
        Some(&grid.kinds[usize::from(cell.kind)])
    }

    pub(crate) fn each_aura_of(self, bearer: ActorId, mut visit: impl FnMut(Aura)) {
        if !self.state[bearer].is_standing() {
            return;
        }
        // What comes of an aura could otherwise keep itself up.
        let is_zoned = |via| match via {
            Via::Status(status, _) => self.definition.zoned.contains(&status),
            _ => false,
        };
        self.each_traits(bearer, |traits, held| {
            for &aura in traits.auras.iter().filter(|_| !is_zoned(held.site.via)) {
                if !self.is_suppressed(bearer, aura.bearer) {
                    visit(aura);
                }
            }
        });
    }

    pub(crate) fn is_from_ground(self, held: &StatusInstance) -> bool {
        held.turns_left == WHOLE_BATTLE && self.definition.zoned.contains(&held.status)
    }

    pub(super) fn list_auras(self, list: &mut Vec<(ActorId, Aura)>) {
        list.clear();
        for bearer in self.state.actors() {
            self.each_aura_of(bearer, |aura| list.push((bearer, aura)));
        }
    }

    /// Whether an aura would be over an actor who stood at `spot`.
    pub(super) fn is_under(
        self,
        (bearer, aura): (ActorId, Aura),
        actor: ActorId,
        spot: Spot,
    ) -> bool {
        let is_near = |distance| Band::up_to(distance).spans(self.state[bearer].spot, spot);
        aura.of.overlaps(self.relation(bearer, actor))
            && (bearer == actor || aura.within.is_none_or(is_near))
    }

    /// Whether an actor is to have a status for where it stands, and then whose aura that is.
    fn giver(
        self,
        actor: ActorId,
        status: StatusId,
        auras: &[(ActorId, Aura)],
    ) -> Option<Option<ActorId>> {
        let mut over = auras.iter().filter(|own| own.1.status == status);
        match over.find(|&&own| self.is_under(own, actor, self.state[actor].spot)) {
            Some(&(bearer, _)) => Some(Some(bearer)),
            None => self
                .tile_under(actor)?
                .statuses
                .contains(&status)
                .then_some(None),
        }
    }
}

impl Engine<'_> {
    /// For one who has just come onto the field.
    #[inline(always)]
    pub(crate) fn take_stand(&mut self, actor: ActorId) {
        if self.state[actor].extras.any(Extras::GROUND) {
            self.aside().face_nearest_enemy(actor);
            self.aside().refresh_ground(actor);
        }
    }

    /// Follows a change in where an actor is, or in the ground under it.
    #[inline(always)]
    pub(crate) fn follow_ground(&mut self, actor: ActorId) {
        if self.state[actor].extras.any(Extras::GROUND) {
            self.aside().refresh_ground(actor);
        }
    }

    #[inline(never)]
    fn refresh_ground(&mut self, actor: ActorId) {
        let kinds = self.definition.encounter.ground.tile_kinds().iter();
        for kind in kinds.filter(|kind| !kind.traits.is_empty()) {
            self.refresh_modified(actor, &kind.traits);
        }
        self.refresh_zones();
    }

    /// Gives and takes statuses, until everyone has those of its tile and of the auras over it.
    #[inline(never)]
    pub(crate) fn refresh_zones(&mut self) {
        if self.definition.zoned.is_empty()
            || !self.state.broadcast.any(Extras::GROUND)
            || self.state.phase.is_over()
        {
            return;
        }
        if let Some(again) = &mut self.scratch.zoning {
            *again = true;
            return;
        }
        let mut auras = std::mem::take(&mut self.scratch.auras);
        for _ in 0..MOST_PASSES {
            self.scratch.zoning = Some(false);
            self.view().list_auras(&mut auras);
            self.because(Cause::Rules, |engine| {
                for actor in engine.state.actors() {
                    (engine.definition.zoned.iter())
                        .for_each(|&status| engine.refresh_zone(actor, status, &auras));
                }
            });
            if self.scratch.zoning.take() == Some(false) {
                break;
            }
        }
        self.scratch.auras = auras;
    }

    fn refresh_zone(&mut self, actor: ActorId, status: StatusId, auras: &[(ActorId, Aura)]) {
        let (view, holder) = (self.view(), Holder::Actor(actor));
        let is_lasting =
            |held: &StatusInstance| held.status == status && held.turns_left == WHOLE_BATTLE;
        let position = self.state.statuses_of(holder).iter().position(is_lasting);
        let is_open = self.state[actor].is_standing() && view.holder_for(actor, status) == holder;
        match (
            position,
            view.giver(actor, status, auras).filter(|_| is_open),
        ) {
            (Some(position), None) => self.remove_status(holder, position),
            (None, Some(source))
                if view.position_of_status(holder, status).is_none()
                    && !view.is_immune(actor, status) =>
            {
                let instance = StatusInstance::new(status, WHOLE_BATTLE, Potency::ONE, source);
                self.apply_status(actor, SkillId::NAMELESS, instance);
                if self.state.phase == Phase::Turn(actor) && self.view().is_prevented(actor) {
                    self.interrupt(holder);
                }
            }
            _ => {}
        }
    }

    /// Says whether there is a map. No wall is laid on anyone.
    pub(crate) fn lay_tiles(
        &mut self,
        actor: ActorId,
        target: ActorId,
        symbol: char,
        radius: Ratio,
    ) -> bool {
        let (view, center) = (self.view(), self.state[target].spot);
        let Some((grid, kind)) = view
            .grid()
            .and_then(|grid| Some((grid, grid.kind_of(symbol)?)))
        else {
            return false;
        };
        let widest = 2 * limits::MAP_SIDE as i32 * UNIT;
        let reach = radius.scaled(UNIT as u64).clamp(0, widest.into()) as i32;
        let radius = reach / UNIT + 1;
        let lines = |middle: i32, side: usize| {
            (middle / UNIT - radius).max(0)..=(middle / UNIT + radius).min(side as i32 - 1)
        };
        let spots = lines(center.y, grid.height).flat_map(|y| {
            lines(center.x, grid.width).map(move |x| Spot {
                x: x * UNIT,
                y: y * UNIT,
            })
        });
        let is_held = |spot| {
            view.state
                .fighters
                .iter()
                .any(|own| own.spot == spot && own.place.is_on_field())
        };
        let tiles = Vec::from_iter(spots.filter_map(|spot| {
            let tile = grid
                .tile_at(spot)
                .filter(|_| Band::up_to(reach).spans(center, spot))?;
            (grid.cells[tile].symbol != symbol && !(kind.cell.is_wall && is_held(spot)))
                .then_some(tile)
        }));
        if tiles.is_empty() {
            return true;
        }
        let event = EventKind::TilesChanged {
            actor,
            target,
            tile: symbol.to_string().into(),
            name: kind.name.clone().unwrap_or(format!("`{symbol}`")).into(),
            at: tiles
                .iter()
                .map(|&tile| grid.spot_of(tile).to_point())
                .collect(),
        };
        let (kind, drawn) = (kind.cell.kind, self.definition.encounter.ground.grid());
        if let Some(drawn) = drawn {
            let grid = Arc::make_mut(
                self.state
                    .relaid
                    .0
                    .get_or_insert_with(|| drawn.clone().into()),
            );
            tiles.into_iter().for_each(|tile| grid.lay(tile, kind));
        }
        self.emit(event);
        self.state.actors().for_each(|own| self.refresh_stats(own));
        self.keep_all_up();
        true
    }
}
