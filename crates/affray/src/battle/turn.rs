//! The one turn loop: open a turn, carry out a decision, close the turn, see whether it is over.

use super::engine::Engine;
use super::state::{ActorId, Phase, TeamId};
use super::validate::Action;
use super::{Cause, EventKind, FinalHp, Sink};

impl<S: Sink> Engine<'_, S> {
    #[inline]
    pub(super) fn open(&mut self) {
        self.emit(EventKind::BattleStarted {});
    }

    /// Runs upkeep and lost turns until someone must decide or the battle is over.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        while self.state.phase == Phase::BetweenTurns {
            if self.state.has_vacancies && self.ask_for_replacement() {
                return;
            }
            match self.next_actor() {
                Some(actor) => self.begin_turn(actor),
                None => self.end_battle(None),
            }
        }
    }

    pub(super) fn play_out(&mut self) -> Option<TeamId> {
        loop {
            self.advance();
            match self.state.phase {
                Phase::Turn(actor) => self.play_turn(actor),
                Phase::Replacing(actor) => self.perform(Action::Auto(actor)),
                Phase::Over { winner } => return winner,
                Phase::BetweenTurns => {}
            }
        }
    }

    /// Carries out an action that has been validated, and so cannot fail.
    pub(super) fn perform(&mut self, action: Action) {
        let is_replacing = matches!(self.state.phase, Phase::Replacing(_));
        match action {
            Action::Auto(actor) if is_replacing => {
                let first = self.view().reserves(self.state[actor].team).next();
                first.into_iter().for_each(|with| self.replace(actor, with));
            }
            Action::Auto(actor) => self.play_turn(actor),
            Action::Swap { actor, with } if is_replacing => self.replace(actor, with),
            Action::Swap { actor, with } => {
                self.swap(actor, with);
                self.end_turn(actor);
            }
            Action::UseSkill {
                actor,
                slot,
                target,
            } => {
                self.use_skill(
                    actor,
                    slot,
                    &self.cast[actor].blueprint.skills[slot],
                    target,
                );
                self.end_turn(actor);
            }
            Action::Capture {
                actor,
                target,
                bonus,
            } => {
                self.capture(actor, target, bonus);
                self.end_turn(actor);
            }
            Action::Pass(actor) => {
                self.emit(EventKind::Passed { actor });
                self.end_turn(actor);
            }
            Action::ApplyStatus {
                target,
                status,
                duration,
            } => {
                self.because(Cause::Host, |engine| {
                    engine.apply_status(target, status, duration)
                });
            }
            Action::RemoveStatus { target, position } => {
                self.because(Cause::Host, |engine| engine.remove_status(target, position));
            }
        }
    }

    /// Has an actor's own AI take its turn.
    #[inline(always)]
    fn play_turn(&mut self, actor: ActorId) {
        let rules = &self.cast[actor].blueprint.rules;
        let (view, dice) = self.view_and_dice();
        match view.follow_rules(actor, rules, dice) {
            Some((rule, target)) => self.use_skill(actor, rule.slot, &rule.known, target),
            None => self.emit(EventKind::Passed { actor }),
        }
        self.end_turn(actor);
    }

    #[inline(always)]
    fn begin_turn(&mut self, actor: ActorId) {
        self.state.turns += 1;
        self.state[actor].turns += 1;
        let round = self.state.round;
        self.emit(EventKind::TurnStarted { round, actor });
        let pools = self.state[actor].resources;
        let resources = &self.cast[actor].blueprint.resources;
        for (amount, resource) in self.state.resources[pools].iter_mut().zip(resources) {
            *amount = (*amount + resource.refresh).min(resource.max).max(0);
        }
        if self.state[actor].statuses.is_empty() || self.tick_statuses(actor) {
            self.state.phase = Phase::Turn(actor);
        } else {
            self.end_turn(actor);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, actor: ActorId) {
        self.state.phase = Phase::BetweenTurns;
        if self.state.is_unsettled {
            self.settle();
        }
        if !self.state[actor].statuses.is_empty() {
            self.expire_statuses(actor);
        }
    }

    /// Ends the battle if at most one team can fight on.
    fn settle(&mut self) {
        self.state.is_unsettled = false;
        if self.state.sides.teams_standing() > 1 {
            return;
        }
        let view = self.view();
        let mut fighting = self.cast.teams().filter(|&team| view.can_fight_on(team));
        let winner = fighting.next();
        if fighting.next().is_none() {
            self.end_battle(winner);
        }
    }

    fn end_battle(&mut self, winner: Option<TeamId>) {
        self.state.phase = Phase::Over { winner };
        for actor in self.state.actors() {
            self.discard_statuses(actor);
        }
        if !self.sink.is_listening() {
            return;
        }
        let fielded = (self.state.actors()).filter(|&actor| self.state[actor].place.is_on_field());
        let final_hp = fielded.map(|actor| FinalHp {
            actor,
            hp: self.state[actor].hp,
            max_hp: self.state[actor].max_hp(),
        });
        let (rounds, hp) = (self.state.round, final_hp.collect());
        self.emit(EventKind::BattleEnded { winner, rounds, hp });
    }
}
