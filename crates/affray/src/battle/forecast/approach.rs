//! A choice in a declared round begins with a move, so its odds are those from where that ends.

use crate::battle::dice::Dice;
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::space::Leg;
use crate::battle::state::{ActorId, Phase, State};
use crate::battle::turn::plan::{Plan, Step};
use crate::battle::view::View;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::timing::Fit;

impl View<'_> {
    /// The battle once the actor has moved, with nobody answering its steps. `None` when no move comes first.
    pub(super) fn after_chosen_move(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        fit: Fit,
        targets: &[ActorId],
    ) -> Option<State> {
        let is_put_off = self.state.phase.is_declaring() && !slot.skill.timing.is_any_time;
        if !(is_put_off && self.definition.has_positions) {
            return None;
        }
        let mut plan = Plan::default();
        plan.targets.extend(targets);
        plan.steps.push(Step {
            slot: slot.index,
            fit,
            aiming: None,
            targets: 0..targets.len(),
        });
        let mut state = self.state.clone();
        state.phase = Phase::Turn(actor);
        let mut engine = Engine {
            definition: self.definition,
            state: &mut state,
            dice: &mut Dice::new(0),
            scratch: &mut Scratch::default(),
            audience: Audience::Nobody,
        };
        engine.stop_reactions();
        let movement = &self.definition[actor].blueprint.movement;
        engine.manoeuvre(actor, movement, Leg::Before, &plan);
        (state.phase, state.turn) = (self.state.phase, self.state.turn);
        Some(state)
    }
}
