//! Playing ahead on a copy of a battle, with dice that are not its own.

use std::sync::Arc;

use crate::battle::command::validate::Action;
use crate::battle::dice::Dice;
use crate::battle::engine::Scratch;
use crate::battle::state::{Phase, State, TeamId};
use crate::battle::view::View;
use crate::battle::{Battle, Sink};

/// How far a playout goes, and what it rolls on the way.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    seed: u64,
    last_turn: u64,
}

impl Horizon {
    pub fn new(seed: u64, last_turn: u64) -> Self {
        Self { seed, last_turn }
    }

    #[inline(always)]
    pub fn is_reached(self, state: &State) -> bool {
        state.turns >= self.last_turn
    }

    /// Each turn has dice of its own. Two playouts from one seed then meet the same luck even after one has
    /// drawn more than the other, so that what differs between them is mostly the choice that they began with.
    #[inline(always)]
    pub fn dice(self, View { definition, state }: View) -> Dice {
        let moment = match definition.reorders {
            true if let Phase::Declaring(actor) = state.phase => {
                state.turns ^ (actor.index() as u64 + 1) << 48
            }
            true => state.turns,
            false => u64::from(state.round) << 32 | state.order.next as u64,
        };
        Dice::derived(self.seed, moment)
    }
}

impl View<'_> {
    /// A battle that stands just so, as far as a team can know. A view holds no dice, so these are not the real ones.
    /// Those whose choices are hidden from it have yet to choose.
    pub(crate) fn suppose(self, team: TeamId) -> Battle {
        let mut state = self.state.clone();
        state.choices.retain(|&(actor, _)| {
            let own = self.state[actor].team;
            own == team || self.definition.team(own).shows_intents
        });
        Battle {
            definition: Arc::new(self.definition.clone()),
            state,
            seed: 0,
            dice: Dice::new(0),
            scratch: Scratch::default(),
        }
    }
}

impl Battle {
    /// Takes one action of a playout, and runs on to the next decision.
    pub(crate) fn step_ahead(&mut self, action: Action, horizon: Horizon, events: &mut dyn Sink) {
        self.dice = horizon.dice(self.view());
        self.perform(action, events);
    }

    /// Leaves the rest of a playout to the actors' own AI.
    pub(crate) fn play_ahead(&mut self, horizon: Horizon, events: &mut dyn Sink) {
        while !(self.state.phase.is_over() || horizon.is_reached(&self.state)) {
            self.play_on(Some(horizon), events);
        }
    }
}
