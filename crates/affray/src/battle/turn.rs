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

    /// Runs upkeep and lost turns until someone must decide or the battle is over. Gives the actor whose turn it began.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<ActorId> {
        while self.state.phase == Phase::BetweenTurns {
            if self.state.has_vacancies && self.ask_for_replacement() {
                break;
            }
            match self.next_actor() {
                Some(actor) if self.begin_turn(actor) => return Some(actor),
                Some(actor) => self.end_turn(actor),
                None => self.end_battle(None),
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn play_out(&mut self) -> Option<TeamId> {
        loop {
            let actor = match (self.advance(), self.state.phase) {
                (Some(actor), _) | (None, Phase::Turn(actor)) => actor,
                (None, Phase::Over { winner }) => return winner,
                (None, phase) => {
                    phase
                        .deciding()
                        .into_iter()
                        .for_each(|actor| self.perform(Action::Auto(actor)));
                    continue;
                }
            };
            self.play_turn(actor);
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
                self.use_skill(actor, &self.cast[actor].blueprint.skills[slot], target);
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
            Some((rule, target)) => self.use_skill(actor, &rule.known, target),
            None => self.emit(EventKind::Passed { actor }),
        }
        self.end_turn(actor);
    }

    /// Says whether the actor gets to act.
    #[inline(always)]
    fn begin_turn(&mut self, actor: ActorId) -> bool {
        let round = self.state.round;
        self.emit(EventKind::TurnStarted { round, actor });
        let state = &mut *self.state;
        state.turns += 1;
        state.phase = Phase::Turn(actor);
        let fighter = &mut state.fighters[actor.index()];
        fighter.turns += 1;
        fighter.main_resource.add(fighter.main_resource.refresh);
        if !fighter.other_resources.is_empty() {
            state.other_resources[fighter.other_resources]
                .iter_mut()
                .for_each(|pool| pool.add(pool.refresh));
        }
        fighter.statuses.is_empty() || self.tick_statuses(actor)
    }

    #[inline(always)]
    fn end_turn(&mut self, actor: ActorId) {
        self.state.phase = Phase::BetweenTurns;
        if self.state.is_unsettled {
            self.settle();
        }
        if self.state.has_expiring {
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
