//! Plays a skill on one target, over and over, on a copy of the battle.

use std::collections::BTreeMap;

use super::probe::{Probe, Tally};
use crate::battle::Cause;
use crate::battle::dice::Dice;
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::state::{ActorId, Place, State};
use crate::battle::view::View;
use crate::ruleset::actor::SkillSlot;

/// The chance of each thing that can happen to the target.
pub(super) type Outcomes = BTreeMap<Tally, f64>;

/// The memory that trials are played in.
#[derive(Default)]
pub(super) struct Sandbox {
    state: State,
    scratch: Scratch,
    pub probe: Probe,
}

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub view: View<'a>,
    pub actor: ActorId,
    pub slot: &'a SkillSlot,
    /// The one whose odds are wanted.
    pub target: ActorId,
    /// Just that one, unless the skill comes to it by another way.
    pub aimed_at: &'a [ActorId],
}

impl Trial<'_> {
    /// One run down the probe's branches, which stops after passing `pauses_to_pass`. Gives the work that it took, in
    /// units of some nanoseconds.
    pub fn play(self, sandbox: &mut Sandbox, pauses_to_pass: Option<usize>) -> usize {
        let Sandbox {
            state,
            scratch,
            probe,
        } = sandbox;
        state.clone_from(self.view.state);
        probe.tally.reset(self.target);
        (probe.actor, probe.pauses_to_pass) = (self.actor, pauses_to_pass);
        (probe.stopped_at, probe.events) = (None, 0);
        let skill = &*self.slot.skill;
        probe.is_bystander = self.aimed_at != [self.target] || skill.picks.is_some();
        (scratch.cause, scratch.chain_depth) = (Cause::Rules, 0);
        let mut engine = Engine {
            definition: self.view.definition,
            state,
            dice: &mut Dice::new(0),
            scratch,
            audience: Audience::Forecast(probe),
        };
        engine.with_list(|engine, targets| {
            match skill.picks {
                None => targets.extend(self.aimed_at),
                Some(_) => targets.extend(self.view.valid_targets(self.actor, skill.aim).filter(
                    |&own| {
                        self.aimed_at.contains(&own)
                            || self.view.reaches(self.actor, skill, own)
                                && self.view.may_choose(self.actor, skill, own)
                    },
                )),
            }
            engine.use_step(self.actor, self.slot, targets);
        });
        let target = &state[probe.tally.target];
        probe.tally.is_downed |= target.is_standing() && target.is_spent();
        probe.tally.is_captured = target.place == Place::Captured;
        let copied = state.fighters.len() * if pauses_to_pass.is_some() { 6 } else { 2 };
        let relaid = state.relaid.0.as_ref().map_or(0, |grid| grid.cells.len());
        16 + copied + relaid + 12 * probe.events + 6 * probe.branches.trail().len()
    }
}
