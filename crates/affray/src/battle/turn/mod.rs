//! The one turn loop: find who is next, open the turn, carry out decisions, close the turn.

pub(crate) mod history;
pub(crate) mod monsters;
pub(crate) mod playout;
pub(crate) mod roster;
pub(crate) mod settle;
pub(crate) mod steps;

use super::command::validate::Action;
use super::engine::{Engine, Mode};
use super::state::{ActorId, OpenTurn, Phase};
use super::{Cause, EventKind};
use crate::extension::{TurnEnd, TurnStart};
use crate::pack::{Occasion, TargetMode};
use crate::ruleset::features::Features;
use playout::Horizon;

impl<M: Mode> Engine<'_, M> {
    #[inline]
    pub(super) fn open(&mut self) {
        self.emit(EventKind::BattleStarted {});
        if self.uses(Features::STEPWISE) {
            self.state
                .actors()
                .for_each(|actor| self.refresh_stats(actor));
            self.state
                .actors()
                .for_each(|actor| self.announce_entry(actor));
        }
        if self.uses(Features::MECHANICS) {
            self.spring_ambushes();
        }
        // An objective may be met from the start.
        self.state.is_unsettled |= self.uses(Features::OBJECTIVES);
    }

    /// Runs upkeep and lost turns until someone must decide, someone must be let in, or the battle is
    /// over. Gives the actor whose turn it began.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<ActorId> {
        while self.state.phase == Phase::BetweenTurns {
            if M::IS_FULL && self.must_pause()
                || self.state.has_vacancies && self.ask_for_replacement()
            {
                break;
            }
            if self.uses(Features::SCHEDULE) && self.ask_who_goes() {
                break;
            }
            match self.next_in_round() {
                Some(actor) if self.begin_turn(actor) => return Some(actor),
                Some(actor) => self.end_turn(actor),
                None => self.turn_round(),
            }
        }
        None
    }

    /// Arrivals change the definition, which only the battle that lent it can do.
    #[inline(always)]
    fn must_pause(&mut self) -> bool {
        self.settle_if_needed();
        self.state.phase.is_over() || self.state.has_arrivals_due()
    }

    /// Has the AI decide until the battle is over, someone must be let in, or a playout has gone far enough.
    #[inline(always)]
    pub(super) fn play_on(&mut self, horizon: Option<Horizon>) {
        while !M::IS_FULL || !self.state.has_arrivals_due() {
            if let Some(horizon) = horizon {
                if horizon.is_reached(self.state) {
                    return;
                }
                *self.dice = horizon.dice(self.state);
            }
            let actor = match (self.advance(), self.state.phase) {
                _ if M::IS_FULL && self.state.has_arrivals_due() => return,
                (Some(actor), _) | (None, Phase::Turn(actor)) => actor,
                (None, Phase::Replacing(actor) | Phase::Choosing(actor)) => {
                    self.decide_between_turns(actor);
                    continue;
                }
                (None, Phase::Over { .. } | Phase::BetweenTurns) => return,
            };
            self.play_turn(actor);
        }
    }

    /// Carries out an action that has been validated, and so cannot fail.
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Auto(actor) if self.state.phase == Phase::Turn(actor) => self.play_turn(actor),
            Action::Auto(actor) => self.decide_between_turns(actor),
            Action::Activate(actor) if self.state.phase == Phase::Turn(actor) => {}
            Action::Activate(actor) if self.view().clock().is_some() => self.call(actor),
            Action::Activate(actor) => self.activate(actor),
            Action::Swap { actor, with } if self.state.phase != Phase::Turn(actor) => {
                self.replace(actor, with)
            }
            Action::Swap { actor, with } => {
                self.swap(actor, with);
                self.end_turn(actor);
            }
            Action::UseSkill {
                actor,
                slot,
                fit,
                targets,
            } => self.take_commanded_step(actor, slot, fit, &targets),
            Action::Move { actor, to, cost } => {
                self.walk_commanded(actor, to, cost);
                self.end_turn_if_spent(actor);
            }
            Action::Capture {
                actor,
                target,
                bonus,
            } => {
                self.capture(actor, target, bonus);
                self.end_turn(actor);
            }
            Action::Pass(actor) => self.pass(actor),
            Action::Host(action) => {
                self.because(Cause::Host, |engine| engine.apply_host_command(action));
                self.catch_up();
            }
        }
    }

    /// Catches up with a change that came from outside the turn.
    pub(super) fn catch_up(&mut self) {
        self.settle_if_needed();
        match self.state.phase {
            Phase::Turn(actor) if !self.state.is_active(actor) => self.end_turn(actor),
            Phase::Replacing(_) | Phase::Choosing(_) => self.state.phase = Phase::BetweenTurns,
            _ => {}
        }
    }

    #[cold]
    fn decide_between_turns(&mut self, actor: ActorId) {
        if M::IS_FULL && self.view().is_waiting_for_time() {
            return self.wait_for(actor);
        }
        if M::IS_FULL && self.ask_custom_ai(actor) {
            return;
        }
        if self.state.phase == Phase::Replacing(actor) {
            let first = self.view().reserves(self.state[actor].team).next();
            first.into_iter().for_each(|with| self.replace(actor, with));
        } else if M::IS_FULL {
            self.activate(actor);
        }
    }

    fn activate(&mut self, actor: ActorId) {
        self.state.order.bring_forward(actor);
        self.state.phase = Phase::BetweenTurns;
        if let Some(actor) = self.next_in_round()
            && !self.begin_turn(actor)
        {
            self.end_turn(actor);
        }
    }

    /// Has an actor's own AI take the rest of its turn.
    #[inline(always)]
    fn play_turn(&mut self, actor: ActorId) {
        if self.uses(Features::STEPWISE) {
            return self.play_planned_turn(actor);
        }
        // What planning comes to when every skill takes one whole turn and reaches everyone.
        let rules = &self.definition[actor].blueprint.ai.rules;
        let (view, dice, _) = self.parts();
        match view.follow_rules(actor, rules, dice) {
            Some((rule, target)) => match rule.aiming.aim.mode {
                TargetMode::Single | TargetMode::User => {
                    self.use_skill(actor, &rule.known, &[target])
                }
                _ => self.use_skill_on_all(actor, &rule.known),
            },
            None => self.emit(EventKind::Passed { actor }),
        }
        self.end_turn(actor);
    }

    pub(super) fn pass(&mut self, actor: ActorId) {
        if self.state.turn == OpenTurn::default() {
            self.emit(EventKind::Passed { actor });
        }
        self.end_turn(actor);
    }

    /// Says whether the actor gets to act.
    #[inline(always)]
    fn begin_turn(&mut self, actor: ActorId) -> bool {
        let state = &mut *self.state;
        state.turns += 1;
        state.phase = Phase::Turn(actor);
        let fighter = &mut state.fighters[actor.index()];
        fighter.turns += 1;
        if M::IS_FULL {
            fighter.is_interrupted = false;
        }
        fighter.main_resource.add(fighter.main_resource.refresh);
        if !fighter.other_resources.is_empty() {
            state.other_resources[fighter.other_resources]
                .iter_mut()
                .for_each(|pool| pool.add(pool.refresh));
        }
        let (round, has_statuses) = (state.round, !fighter.statuses.is_empty());
        self.emit(EventKind::TurnStarted { round, actor });
        let may_act = !has_statuses || self.tick_statuses(actor);
        if self.uses(Features::REACTIONS) {
            self.start_reactions(actor) && may_act
        } else {
            may_act
        }
    }

    fn start_reactions(&mut self, actor: ActorId) -> bool {
        if self.state.is_active(actor) {
            self.trigger(actor, Occasion::TurnStart);
        }
        let is_vetoed = self.state.is_active(actor)
            && self
                .hook(|_| TurnStart {
                    actor,
                    vetoed: false,
                })
                .is_some_and(|start| start.vetoed);
        self.turn_goes_on(actor) && !is_vetoed
    }

    /// Settles what has just happened, and says whether the actor can still act.
    pub(super) fn turn_goes_on(&mut self, actor: ActorId) -> bool {
        self.settle_if_needed();
        self.state.phase == Phase::Turn(actor)
            && self.state.is_active(actor)
            && !self.view().is_interrupted(actor)
    }

    pub(super) fn end_turn_if_spent(&mut self, actor: ActorId) {
        if !self.turn_goes_on(actor) || !self.view().has_turn_left(actor) {
            self.end_turn(actor);
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, actor: ActorId) {
        if M::IS_FULL {
            if self.state.phase.is_over() {
                return;
            }
            self.leave_schedule(actor);
            self.state.turn = OpenTurn::default();
        }
        self.state.phase = Phase::BetweenTurns;
        if self.uses(Features::WEIGHTS) {
            self.state.commit_marks(actor);
        }
        self.settle_if_needed();
        if self.uses(Features::TRIGGERS) && self.state.is_active(actor) {
            self.trigger(actor, Occasion::TurnEnd);
        }
        if self.state.has_expiring {
            self.expire_statuses(actor);
        }
        self.hook(|_| TurnEnd { actor });
    }
}
