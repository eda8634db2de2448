//! The real-time clock. Time is an input: it moves when the host says so, or when the AI is left to play.
//!
//! Each standing actor has a deadline. A timed actor gets one turn when that has passed, however long ago. An
//! actor on call acts when its player likes, and its deadline is only when the AI would have finished thinking.

use std::cmp::Reverse;

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Phase};
use crate::battle::view::View;
use crate::limits;
use crate::pack::Control;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::stats::StatId;

impl<'a> View<'a> {
    /// On a `clock` schedule, the milliseconds since the battle began.
    pub fn clock(self) -> Option<i64> {
        matches!(self.definition.encounter.schedule, Schedule::Clock { .. })
            .then_some(self.state.order.now)
    }

    /// Whether no turn is open, and none will be until the clock advances or an actor is activated.
    /// [`waiting_for`](Self::waiting_for) is then whoever would be next, and `auto` would skip ahead to it.
    pub fn is_waiting_for_time(self) -> bool {
        self.clock().is_some() && matches!(self.state.phase, Phase::Choosing(_))
    }

    pub(crate) fn is_on_call(self, actor: ActorId) -> bool {
        self.definition[actor].blueprint.interval.is_none()
            && self.definition.team(self.state[actor].team).control == Control::Player
    }

    pub(crate) fn interval(self, actor: ActorId) -> i64 {
        match (
            &self.definition[actor].blueprint.interval,
            self.definition.encounter.schedule,
        ) {
            (Some(interval), _) => self
                .reckon(interval, self.found(actor), self.found(actor))
                .round()
                .clamp(1, limits::STAT.into()),
            (None, Schedule::Clock { think_time }) => think_time,
            (None, _) => 0,
        }
    }

    /// The bank holds one more than the deadline, or 0 while the actor's clock has yet to be wound.
    pub(crate) fn deadline(self, actor: ActorId) -> i64 {
        match self.state[actor].bank {
            0 => self.state.order.now + self.interval(actor),
            bank => bank - 1,
        }
    }

    pub(crate) fn standing(self) -> impl Iterator<Item = ActorId> + use<'a> {
        self.state
            .actors()
            .filter(move |&actor| self.state[actor].is_standing())
    }

    fn soonest(self, actors: impl Iterator<Item = ActorId>) -> Option<ActorId> {
        actors.min_by_key(|&actor| {
            let fighter = &self.state[actor];
            (
                self.deadline(actor),
                fighter.class(),
                Reverse(fighter.get(StatId::INITIATIVE)),
                self.tie_break(actor),
            )
        })
    }

    pub(crate) fn next_timed(self) -> Option<ActorId> {
        self.soonest(self.standing().filter(|&actor| !self.is_on_call(actor)))
    }

    /// A turn that is due comes before one that was asked for.
    fn next_by_clock(self) -> Option<ActorId> {
        let due = self
            .next_timed()
            .filter(|&actor| self.deadline(actor) <= self.state.order.now);
        due.or(self
            .state
            .order
            .called
            .filter(|&actor| self.state[actor].is_standing()))
    }
}

impl Engine<'_> {
    pub(crate) fn set_deadline(&mut self, actor: ActorId, deadline: i64) {
        self.state[actor].bank = deadline.max(0) + 1;
    }

    /// Starts the clock of everyone who has come onto the field, or has finished a turn.
    fn wind_clocks(&mut self) {
        for actor in self.state.actors() {
            if self.state[actor].is_standing() && self.state.phase != Phase::Turn(actor) {
                self.set_deadline(actor, self.view().deadline(actor));
            }
        }
    }

    /// Time never runs backwards.
    pub(crate) fn advance_clock(&mut self, now: i64) {
        if now > self.state.order.now {
            self.wind_clocks();
            self.state.order.now = now;
            self.emit(EventKind::ClockAdvanced { now });
        }
    }

    /// Lets the time pass that an actor needs, and has it go next.
    pub(crate) fn wait_for(&mut self, actor: ActorId) {
        self.advance_clock(self.view().deadline(actor));
        self.call(actor);
    }

    pub(crate) fn call(&mut self, actor: ActorId) {
        self.state.order.called = self.view().is_on_call(actor).then_some(actor);
        self.state.phase = Phase::BetweenTurns;
    }

    /// When nobody's turn has come, the actor whose turn will come first.
    pub(super) fn idle_until(&mut self) -> Option<ActorId> {
        self.wind_clocks();
        if self.state.round == 0 || self.view().next_by_clock().is_some() {
            return None;
        }
        self.state.order.called = None;
        self.view().soonest(self.view().standing())
    }

    /// A round ends when someone who has had a turn in it, or came in during it, is up.
    pub(super) fn next_on_clock(&mut self) -> Option<ActorId> {
        let actor = self
            .view()
            .next_by_clock()
            .filter(|&actor| self.state.is_active(actor))?;
        let order = &mut self.state.order;
        order.entries[order.next..]
            .iter()
            .find(|entry| entry.actor == actor)?;
        order.bring_forward(actor);
        order.next += 1;
        order.called.take_if(|&mut called| called == actor);
        self.state[actor].bank = 0;
        Some(actor)
    }
}
