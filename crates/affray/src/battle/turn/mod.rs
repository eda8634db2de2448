//! The one turn loop: find who is next, open the turn, carry out decisions, close the turn.

mod casting;
mod declaring;
pub(crate) mod history;
pub(crate) mod monsters;
pub(crate) mod plan;
pub(crate) mod playout;
pub(crate) mod roster;
pub(crate) mod settle;
pub(crate) mod steps;

use std::hint::cold_path;

use super::command::validate::Action;
use super::definition::BattleDefinition;
use super::dice::Dice;
use super::effects::OF_HP;
use super::engine::{Audience, Case, Engine, Scratch};
use super::state::{ActorId, OpenTurn, Phase, State, TriggerEvent};
use super::{Cause, EventKind, Sink};
use crate::extension::TurnEnd;
use crate::extension::slot_of;
use crate::limits;
use crate::pack::Occasion;
use crate::pack::Timing;
use crate::pack::tables::points::Point;
use crate::ruleset::actor::extras::Extras;
use playout::Horizon;

/// What the start of an actor's turn, and the ticks of its statuses, must allow for.
const AT_TURN_START: Extras = Extras::all([
    OF_HP,
    Extras::INTERRUPTED,
    Extras::RESOURCES,
    Extras::ODD_STATUSES,
    Extras::SHARES,
    // These may change the list of statuses in the middle of their ticks.
    Extras::of([Point::TurnStart, Point::Downed]),
]);
pub(crate) const BETWEEN_TURNS: Extras = Extras::of([Point::BetweenTurns]);
const AT_TURN_END: Extras = Extras::all([
    Extras::hearing(Point::TurnEnd),
    BETWEEN_TURNS,
    Extras::KEPT_UP,
]);
const AT_ENTRY: Extras = Extras::all([
    Extras::hearing(Point::BattleStart),
    Extras::STARTS_WITH,
    Extras::SHARES,
    Extras::LIVE,
    Extras::GROUND,
]);

/// How a turn begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    /// For an actor with these extras.
    Open(Extras),
    /// Open, once those who are waiting to join have been let in.
    Held,
    Lost,
}

/// The turn loop with its events compiled away.
#[inline(never)]
fn play_unheard(
    definition: &BattleDefinition,
    state: &mut State,
    dice: &mut Dice,
    scratch: &mut Scratch,
    first: ActorId,
    goes_on: bool,
) {
    let audience = Audience::Nobody;
    Engine {
        definition,
        state,
        dice,
        scratch,
        audience,
    }
    .play_turns(first, goes_on);
}

/// The same loop for a sink.
#[inline(never)]
fn play_heard(
    definition: &BattleDefinition,
    state: &mut State,
    dice: &mut Dice,
    scratch: &mut Scratch,
    sink: &mut dyn Sink,
    first: ActorId,
    goes_on: bool,
) {
    let audience = Audience::Sink(sink);
    Engine {
        definition,
        state,
        dice,
        scratch,
        audience,
    }
    .play_turns(first, goes_on);
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn open(&mut self) {
        self.emit(EventKind::BattleStarted {});
        let everyone: Extras = self
            .state
            .fighters
            .iter()
            .map(|fighter| fighter.extras)
            .collect();
        if everyone.any(AT_ENTRY) || self.definition.recall.targets {
            self.aside().take_the_field();
        }
        if everyone.any(Extras::AMBUSH) {
            self.spring_ambushes();
        }
        // An objective may be met from the start.
        self.state.is_unsettled |= self.definition.encounter.has_objectives;
    }

    /// Runs upkeep and lost turns until someone must decide, someone must be let in, or the battle is over.
    /// Gives the actor whose turn it began.
    #[inline(never)]
    pub(super) fn advance(&mut self) -> Option<ActorId> {
        let mut restarts = std::mem::take(&mut self.scratch.restarts);
        // A turn may have been held up for someone to join.
        if let Phase::Turn(actor) = self.state.phase {
            self.plays_unasked(actor);
        }
        while self.state.phase == Phase::BetweenTurns && !self.must_pause() {
            // The moment comes again after an arrival, so one who changes form at each would hold the battle for ever.
            if self.is_heard_between_turns() && restarts < limits::CHAIN_DEPTH {
                self.announce_to_all(Occasion::BetweenTurns);
                if self.must_pause() {
                    if self.state.has_arrivals_due() {
                        self.scratch.restarts = restarts + 1;
                    }
                    break;
                }
            }
            restarts = 0;
            match self.next_in_round() {
                Some(actor) if self.take_up(actor) && !self.plays_unasked(actor) => {
                    return Some(actor);
                }
                Some(_) => _ = self.is_cut_short(),
                None => _ = self.turn_round(),
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn is_heard_between_turns(&self) -> bool {
        self.state.broadcast.any(BETWEEN_TURNS)
            || self.definition.hooked_points >> slot_of(Occasion::BetweenTurns, Timing::After) & 1
                == 1
    }

    /// Plays as much of the open turn as nobody is asked about, and says whether that was any.
    #[inline(always)]
    fn plays_unasked(&mut self, actor: ActorId) -> bool {
        let mut has_played = self.plays_as_chosen(actor);
        while self.view().is_automatic(actor)
            && self.state.phase == Phase::Turn(actor)
            && !self.state.has_arrivals_due()
        {
            self.play_plan(actor);
            has_played = true;
        }
        has_played
    }

    /// Begins an actor's turn, and says whether it has any.
    #[inline(always)]
    fn take_up(&mut self, actor: ActorId) -> bool {
        let is_lost = match self.view().is_casting(actor) {
            true => !self.resume_turn(actor),
            false => self.begin_turn(actor) == Opening::Lost,
        };
        if is_lost {
            self.end_turn(actor);
        }
        !is_lost
    }

    /// Whether something must be decided before the next turn. Arrivals change the definition, which only the
    /// battle that lent it can do.
    #[inline(always)]
    pub(super) fn must_pause(&mut self) -> bool {
        self.settle_if_needed();
        self.state.phase.is_over()
            || self.state.has_arrivals_due()
            || self.state.has_vacancies && self.ask_for_replacement()
            || self.definition.has_schedule && self.ask_who_goes()
    }

    /// Has the AI decide until the battle is over, someone must be let in, or a playout has gone far enough.
    #[inline(never)]
    pub(super) fn play_on(&mut self, horizon: Option<Horizon>) {
        while !self.state.has_arrivals_due() {
            if let Some(horizon) = horizon {
                if horizon.is_reached(self.state) {
                    return;
                }
                *self.dice = horizon.dice(self.view());
            }
            let is_new = self.state.phase == Phase::BetweenTurns && self.advance().is_some();
            match self.state.phase {
                _ if self.state.has_arrivals_due() => return,
                Phase::Turn(actor) if is_new || self.view().is_turn_untouched(actor) => {
                    let goes_on = horizon.is_none()
                        && !self.definition.has_schedule
                        && !self.is_heard_between_turns();
                    match self.audience {
                        Audience::Nobody => play_unheard(
                            self.definition,
                            self.state,
                            self.dice,
                            self.scratch,
                            actor,
                            goes_on,
                        ),
                        Audience::Sink(ref mut sink) => play_heard(
                            self.definition,
                            self.state,
                            self.dice,
                            self.scratch,
                            *sink,
                            actor,
                            goes_on,
                        ),
                        Audience::Forecast(_) => self.play_plan(actor),
                    }
                }
                Phase::Turn(actor) => self.play_plan(actor),
                Phase::Declaring(actor) => self.declare(Action::Auto(actor)),
                Phase::Replacing(actor) | Phase::Choosing(actor) => {
                    self.decide_between_turns(actor)
                }
                Phase::Over { .. } | Phase::BetweenTurns => return,
            }
        }
    }

    /// Plays the turn that has just begun. If it `goes_on`, so it does those that follow in the round's order, for
    /// as long as nothing comes between them.
    #[inline(always)]
    fn play_turns(&mut self, mut actor: ActorId, goes_on: bool) {
        let mut extras = self.state[actor].extras;
        loop {
            let mut is_quiet = self.play_turn(actor, extras);
            (actor, extras) = loop {
                let state = &mut *self.state;
                if !(goes_on
                    && (is_quiet
                        || state.phase == Phase::BetweenTurns
                            && state.is_quiet()
                            && !state.broadcast.any(BETWEEN_TURNS)))
                {
                    return;
                }
                let Some(next) = state.order.take_next(&state.fighters, state.round) else {
                    is_quiet = self.turn_round();
                    continue;
                };
                match self.begin_turn(next) {
                    Opening::Open(extras) => break (next, extras),
                    Opening::Held => return,
                    Opening::Lost => {
                        cold_path();
                        self.aside().end_turn(next)
                    }
                }
                is_quiet = false;
            };
        }
    }

    /// Carries out an action that has been validated, and so cannot fail.
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Host(action) => {
                self.because(Cause::Host, |engine| engine.apply_host_command(action));
                self.catch_up();
            }
            Action::UseSkill {
                actor,
                slot,
                targets,
                ..
            } if self.view().is_out_of_turn(actor, slot) => self.interject(actor, slot, targets),
            action if self.state.phase.is_declaring() => self.declare(action),
            Action::Auto(actor) if self.state.phase == Phase::Turn(actor) => self.play_plan(actor),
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
        }
    }

    /// Has an actor use a skill in no turn of its own.
    fn interject(&mut self, actor: ActorId, slot: usize, mut targets: Vec<ActorId>) {
        let (turn, phase) = (self.state.turn, self.state.phase);
        // A turn in which nothing has been done yet is still beginning, and counts for the statuses that land.
        self.scratch.opening = phase
            .deciding()
            .filter(|&own| phase == Phase::Turn(own) && turn == OpenTurn::default());
        self.use_step(actor, self.definition.skill_slot(actor, slot), &mut targets);
        self.state.turn = turn;
        let opening = self.scratch.opening.take();
        let is_lost = opening.is_some_and(|own| {
            !self.scratch.given_early.is_empty() && !self.count_given_early(own, true)
        });
        self.catch_up();
        let Phase::Turn(own) = self.state.phase else {
            return;
        };
        let preventer = self.view().preventer(own);
        if let Some(status) = preventer.filter(|_| !is_lost) {
            self.because(Cause::Status(status), |engine| {
                engine.emit(EventKind::ActionPrevented { actor: own, status })
            });
        }
        if is_lost || preventer.is_some() {
            self.end_turn(own);
        }
    }

    /// Catches up with a change that came from outside the turn.
    pub(super) fn catch_up(&mut self) {
        self.settle_if_needed();
        match self.state.phase {
            Phase::Turn(actor) if !self.state.is_active(actor) => self.end_turn(actor),
            Phase::Replacing(_) | Phase::Choosing(_) | Phase::Declaring(_) => {
                self.state.phase = Phase::BetweenTurns
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn decide_between_turns(&mut self, actor: ActorId) {
        if self.view().is_waiting_for_time() {
            return self.wait_for(actor);
        }
        if self.ask_custom_ai(actor) {
            return;
        }
        if self.state.phase == Phase::Replacing(actor) {
            let first = self.view().reserves(self.state[actor].team).next();
            first.into_iter().for_each(|with| self.replace(actor, with));
        } else {
            self.activate(actor);
        }
    }

    fn activate(&mut self, actor: ActorId) {
        self.state.order.bring_forward(actor);
        self.state.phase = Phase::BetweenTurns;
        if let Some(actor) = self.next_in_round() {
            self.take_up(actor);
        }
    }

    #[inline]
    pub(super) fn pass(&mut self, actor: ActorId) {
        if self.state.turn == OpenTurn::default() {
            self.emit(EventKind::Passed { actor });
        }
        self.end_turn(actor);
    }

    #[inline(always)]
    fn begin_turn(&mut self, actor: ActorId) -> Opening {
        debug_assert!(self.view().has_every_extra(actor));
        let state = &mut *self.state;
        state.turns += 1;
        state.phase = Phase::Turn(actor);
        let fighter = &mut state.fighters[actor.index()];
        fighter.turns += 1;
        fighter.main_resource.add(fighter.main_resource.refresh);
        let (round, extras, has_statuses) =
            (state.round, fighter.extras, !fighter.statuses.is_empty());
        if extras.any(AT_TURN_START) {
            cold_path();
            return self.aside().start_with_extras(actor);
        }
        self.emit(EventKind::TurnStarted { round, actor });
        match !has_statuses || self.tick_statuses(actor, true, Case::PLAIN) {
            true => Opening::Open(extras),
            false => Opening::Lost,
        }
    }

    #[inline(never)]
    fn start_with_extras(&mut self, actor: ActorId) -> Opening {
        let state = &mut *self.state;
        let pools = &mut state.other_resources[state.fighters[actor.index()].other_resources];
        pools.iter_mut().for_each(|pool| pool.add(pool.refresh));
        self.emit(EventKind::TurnStarted {
            round: self.state.round,
            actor,
        });
        let fighter = &mut self.state[actor];
        if fighter.extras.any(Extras::INTERRUPTED) {
            (fighter.is_interrupted, fighter.was_felled) = (false, false);
            self.refresh_extras(actor);
        }
        self.scratch.opening = Some(actor);
        let extras = self.state[actor].extras;
        if extras.any(Extras::ODD_STATUSES) {
            self.open_odd_statuses(actor);
        }
        self.keep_up(actor);
        let has_statuses = !self.state[actor].statuses.is_empty() || extras.any(Extras::SHARES);
        let mut may_act = !has_statuses
            || self.state.is_active(actor) && self.tick_statuses(actor, true, Case::ANY);
        let mut event = TriggerEvent::of(Point::TurnStart, actor);
        if has_statuses {
            self.keep_up(actor);
        }
        if self.is_heard(Point::TurnStart, actor, actor) && self.state.is_active(actor) {
            self.dispatch(&mut event, Timing::After);
        }
        self.scratch.opening = None;
        if !self.scratch.given_early.is_empty() {
            may_act = self.count_given_early(actor, may_act);
        }
        match self.turn_goes_on(actor) && !event.is_cancelled && may_act {
            true if self.state.has_arrivals_due() => Opening::Held,
            true => Opening::Open(self.state[actor].extras),
            false => Opening::Lost,
        }
    }

    /// Settles what has just happened, and says whether the actor can still act.
    #[inline(always)]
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

    #[inline(never)]
    pub(super) fn end_turn(&mut self, actor: ActorId) {
        if self.state.phase.is_over() {
            return;
        }
        if self.view().is_casting(actor) {
            return self.put_turn_by();
        }
        if self.state.turn.extra_actions > 0 && self.begin_extra_action(actor) {
            return;
        }
        self.leave_schedule(actor);
        self.state.turn = OpenTurn::default();
        if self.definition.recall.targets {
            self.state.commit_marks(actor);
        }
        self.close_turn(actor);
    }

    /// Says whether the actor can take it. Otherwise the turn is to end, unless the battle has.
    #[cold]
    fn begin_extra_action(&mut self, actor: ActorId) -> bool {
        if !self.turn_goes_on(actor) || self.view().is_prevented(actor) {
            return self.state.phase.is_over();
        }
        let OpenTurn {
            extra_actions,
            delay,
            ..
        } = self.state.turn;
        self.state.turn = OpenTurn {
            extra_actions: extra_actions - 1,
            delay,
            ..OpenTurn::default()
        };
        let (slots, known) = (
            self.state[actor].slots,
            &self.definition[actor].blueprint.skills,
        );
        for (held, slot) in self.state.slots[slots].iter_mut().zip(known) {
            if !slot.skill.timing.has_own_limit {
                held.uses = 0;
            }
        }
        true
    }

    #[inline(always)]
    fn close_turn(&mut self, actor: ActorId) {
        self.state.phase = Phase::BetweenTurns;
        self.settle_if_needed();
        let is_answered = self.state[actor].extras.any(AT_TURN_END);
        if is_answered && self.state.is_active(actor) {
            self.after(TriggerEvent::of(Point::TurnEnd, actor));
        }
        if self.state.has_expiring {
            self.expire_statuses(actor);
        }
        if is_answered {
            self.keep_up(actor);
            self.hook(|_| TurnEnd { actor });
        }
    }
}
