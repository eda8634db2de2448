//! Plays a skill on one target, over and over, on a copy of the battle.

use std::collections::BTreeMap;

use super::probe::{Probe, Tally};
use crate::battle::Cause;
use crate::battle::dice::{Branches, Dice};
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::state::{ActorId, Place, State};
use crate::battle::view::View;
use crate::ruleset::skill::Skill;

const MOST_SAMPLES: u32 = 2_000;

/// The chance of each thing that can happen to the target.
pub(super) type Outcomes = BTreeMap<Tally, f64>;

pub(super) struct Trial<'a> {
    pub view: View<'a>,
    pub skill: &'a Skill,
    actor: ActorId,
    aimed_at: ActorId,
    /// Who takes the hit.
    pub target: ActorId,
    state: State,
    dice: Dice,
    scratch: Scratch,
}

impl<'a> Trial<'a> {
    pub fn new(view: View<'a>, actor: ActorId, skill: &'a Skill, aimed_at: ActorId) -> Self {
        Self {
            view,
            skill,
            actor,
            aimed_at,
            target: view.protector(actor, skill, aimed_at).unwrap_or(aimed_at),
            state: view.state.clone(),
            dice: Dice::new(0),
            scratch: Scratch::default(),
        }
    }

    /// One run down `branches`, which stops after passing `pauses_to_pass`. Without that, it is played to its end
    /// with the trial's own dice.
    pub fn play(&mut self, branches: Branches, pauses_to_pass: Option<usize>) -> Probe {
        self.state.clone_from(self.view.state);
        let mut probe = Probe {
            branches,
            actor: self.actor,
            target: self.target,
            tally: Tally::default(),
            pauses_to_pass,
            stopped_at: None,
            work: self.state.fighters.len(),
        };
        self.scratch.cause = Cause::Skill(self.skill.id);
        let mut engine = Engine {
            definition: self.view.definition,
            state: &mut self.state,
            dice: &mut self.dice,
            scratch: &mut self.scratch,
            audience: Audience::Forecast(&mut probe),
        };
        engine.perform_skill(self.actor, self.skill, &[self.aimed_at], true);
        let target = &self.state[self.target];
        probe.tally.is_downed |= target.is_standing() && target.is_spent();
        probe.tally.is_captured = target.place == Place::Captured;
        probe
    }

    /// The outcomes of as many plays as `allowance` pays for, and of one at least.
    pub fn sample(&mut self, allowance: usize) -> Outcomes {
        let (mut outcomes, mut samples, mut work) = (Outcomes::new(), 0, 0);
        while samples < MOST_SAMPLES && work <= allowance {
            let probe = self.play(Branches::default(), None);
            *outcomes.entry(probe.tally).or_default() += 1.0;
            samples += 1;
            work += probe.work;
        }
        for chance in outcomes.values_mut() {
            *chance /= f64::from(samples);
        }
        outcomes
    }
}
