//! The turns to come, found by running the schedule alone on a copy of the battle.

use crate::battle::Battle;
use crate::battle::state::{ActorId, OpenTurn, Phase, RoundStage};
use crate::limits;

/// A turn that has not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComingTurn {
    /// Whose it is.
    pub actor: ActorId,
    /// The round it falls in.
    pub round: u32,
}

impl Battle {
    /// The next `count` turns after the open one, were nobody's state to change. It draws no dice.
    ///
    /// What is yet to be chosen or drawn counts for nothing: such turns come by speed on middling dice, and then by id.
    ///
    /// It gives fewer when the last round ends first, and at most [`limits::LIST`].
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
    /// let turns = battle.coming_turns(3);
    /// let order = turns.iter().map(|turn| (battle.actor(turn.actor).unwrap().id(), turn.round));
    /// assert_eq!(Vec::from_iter(order), [("rat", 1), ("dog", 2), ("rat", 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn coming_turns(&self, count: usize) -> Vec<ComingTurn> {
        let (mut copy, mut silence) = (self.clone(), ());
        let mut engine = copy.engine(&mut silence);
        engine.stop_reactions();
        engine.scratch.is_preview = true;
        if let Phase::Turn(actor) = engine.state.phase {
            engine.leave_schedule(actor);
            engine.state.turn = OpenTurn::default();
        }
        let mut turns = Vec::new();
        while turns.len() < count.min(limits::LIST) && !engine.state.phase.is_over() {
            // Those who fall with a group of simultaneous turns have none after it.
            if engine.state.is_unsettled && !engine.state.order.is_in_group {
                engine
                    .state
                    .actors()
                    .for_each(|actor| engine.remove_if_due(actor));
                engine.state.is_unsettled = false;
            }
            if engine.view().clock().is_some() {
                engine.state.phase = Phase::BetweenTurns;
                engine
                    .idle_until()
                    .into_iter()
                    .for_each(|next| engine.wait_for(next));
            }
            if let Some(rules) = engine.definition.declared()
                && engine.state.order.stage == RoundStage::Declaring
            {
                engine.order_choices(rules);
            }
            let Some(actor) = engine.next_in_round() else {
                engine.state.order.is_in_group = false;
                engine.settle_if_needed();
                if !engine.state.phase.is_over()
                    && engine.open_round(false)
                    && engine.definition.declared().is_some()
                {
                    engine.state.order.stage = RoundStage::Declaring;
                }
                continue;
            };
            engine.state[actor].turns += 1;
            engine.leave_schedule(actor);
            turns.push(ComingTurn {
                actor,
                round: engine.state.round,
            });
        }
        turns
    }
}
