//! Skills that take time to cast. The turn is put by with its choice, and taken up again when the gauge has filled.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, OpenTurn, Phase, Stage};
use crate::battle::view::View;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::formula::{Formula, Ratio};

impl View<'_> {
    #[inline(always)]
    pub(crate) fn is_casting(self, actor: ActorId) -> bool {
        !self.state.choices.is_empty()
            && self.definition.declared().is_none()
            && self.state.has_chosen(actor)
    }
}

impl Engine<'_> {
    /// Says whether the skill has to wait.
    #[inline(never)]
    pub(super) fn begin_casting(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        percent: &Formula,
        targets: &[ActorId],
    ) -> bool {
        let Schedule::ChargeTime { threshold, .. } = self.definition.encounter.schedule else {
            return false;
        };
        let share = self.evaluate(percent, actor, targets.first().copied().unwrap_or(actor))
            / Ratio::from(100);
        let wait = (share * threshold.into()).round().min(threshold * 10_000);
        if wait <= 0 {
            return false;
        }
        self.choose_skill(actor, slot.index, targets);
        self.state[actor].bank = threshold - wait;
        self.state.turn.stage = Stage::Withdrawing;
        self.emit(EventKind::Charging {
            actor,
            skill: slot.skill.id,
            charge: 0.0,
            needed: wait as f64 / threshold as f64,
        });
        true
    }

    /// Closes the turn with nothing of what a turn's end does.
    pub(super) fn put_turn_by(&mut self) {
        (self.state.turn, self.state.phase) = (OpenTurn::default(), Phase::BetweenTurns);
        self.state.has_expiring = false;
    }

    /// Opens it again, with nothing of what a turn's start does. Says whether the actor can still act.
    #[cold]
    pub(super) fn resume_turn(&mut self, actor: ActorId) -> bool {
        (self.state.phase, self.state.has_expiring) = (Phase::Turn(actor), true);
        // It had its moves as it began.
        self.state.turn.moved = [self.view().rate(actor); 2];
        let can_act = !self.view().is_prevented(actor);
        if !can_act {
            self.state.forget_choice(actor);
        }
        can_act
    }
}
