//! What each step costs one actor: by its types, its jump and, when it is wary, by what it would walk into.

use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::pack::{Occasion, Timing};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Group;
use crate::ruleset::skill::trigger::Action;
use crate::ruleset::space::geometry::{Band, Spot, UNIT, UNLIMITED};
use crate::ruleset::space::ground::{Cell, Grid};

/// How far out of its way an actor goes to spare itself one dangerous tile.
const DETOUR: i32 = 3 * UNIT;

#[derive(Default)]
pub(super) struct Mover {
    /// Unless it is, each tile costs what it says.
    pub is_particular: bool,
    /// Whether the searches that follow count a dangerous tile as dearer than it is.
    pub is_wary: bool,
    /// By kind of tile, each with whether it hurts to stand there.
    costs: Vec<(Option<i32>, bool)>,
    jump: i32,
    threats: Vec<Threat>,
}

/// The ground on which an enemy answers a step.
struct Threat {
    center: Spot,
    band: Band,
    needs_sight: bool,
}

impl Mover {
    #[inline(always)]
    pub fn prepare(&mut self, view: View, grid: &Grid, actor: ActorId) {
        self.is_particular = grid.is_rough | self.is_wary;
        if grid.is_rough && !self.is_wary {
            self.note_costs(view, grid, actor);
        }
    }

    #[inline(never)]
    fn note_costs(&mut self, view: View, grid: &Grid, actor: ActorId) {
        let types = view.types_of(view.found(actor)).0;
        self.costs.clear();
        (self.costs).extend(grid.kinds.iter().map(|kind| (kind.cost_for(types), false)));
        self.jump = view.definition[actor].blueprint.movement.jump;
    }

    /// Notes the dangers too, as a wary search needs.
    pub fn study(&mut self, view: View, grid: &Grid, actor: ActorId) {
        self.note_costs(view, grid, actor);
        for ((_, hurts), kind) in self.costs.iter_mut().zip(grid.kinds.iter()) {
            *hurts = kind
                .statuses
                .iter()
                .any(|&status| view.usual_tick(actor, status) < 0.0);
        }
        self.threats.clear();
        for &enemy in view.state.sides.enemies(view.state[actor].team) {
            if view.state[enemy].extras.any(Extras::WATCHES) && !view.is_prevented(enemy) {
                self.add_threats(view, enemy);
            }
        }
    }

    fn add_threats(&mut self, view: View, owner: ActorId) {
        view.each_traits(owner, |traits, held| {
            for (position, trigger) in (0..).zip(&traits.triggers) {
                let skill = match &trigger.action {
                    Action::Skill { call, .. } => call
                        .named()
                        .and_then(|id| view.definition.rules().skill(id)),
                    _ => None,
                };
                let mut band = skill.map_or(Band::ANY, |skill| skill.band());
                band.max = band.max.min(trigger.within.unwrap_or(UNLIMITED));
                let listener = Listener {
                    owner,
                    held,
                    position,
                };
                if trigger.on == Occasion::Step
                    && trigger.of.overlaps(Group::ENEMIES)
                    && view.is_within_limits(listener, trigger)
                {
                    self.threats.push(Threat {
                        center: view.state[owner].spot,
                        band,
                        needs_sight: trigger.timing == Timing::After
                            && skill.is_some_and(|skill| skill.needs_sight),
                    });
                }
            }
        });
    }

    pub fn has_dangers(&self) -> bool {
        !self.threats.is_empty() || self.costs.iter().any(|kind| kind.1)
    }

    pub fn hurts(&self, cell: &Cell) -> bool {
        self.costs[usize::from(cell.kind)].1
    }

    pub fn is_threatened(&self, grid: &Grid, spot: Spot) -> bool {
        self.threats.iter().any(|own| {
            own.band.spans(own.center, spot) && (!own.needs_sight || grid.sees(own.center, spot))
        })
    }

    /// What it takes to step onto a tile, if it can at all.
    #[inline(always)]
    pub fn true_cost(&self, cell: &Cell) -> Option<i32> {
        match self.is_particular {
            true => self.costs[usize::from(cell.kind)].0,
            false => Some(cell.cost),
        }
    }

    /// The same from a tile beside it, with what a wary one would give to avoid it.
    #[inline(never)]
    pub fn step_cost(&self, grid: &Grid, from: &Cell, to: &Cell, spot: Spot) -> Option<i32> {
        let (cost, hurts) = self.costs[usize::from(to.kind)];
        let is_dangerous = self.is_wary && !to.is_wall && (hurts || self.is_threatened(grid, spot));
        let cost = cost.filter(|_| i32::from(from.height.abs_diff(to.height)) <= self.jump)?;
        Some(cost + DETOUR * i32::from(is_dangerous))
    }
}
