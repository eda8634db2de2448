//! Simulations.

use affray::Ruleset;
use affray::campaign::EncounterRef;
use affray_lab::Simulation;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::{Fault, Result};
use crate::game;

/// Battle `i`, from 0, is the one that `start` gives with the seed `seed + i`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Simulate {
    /// One of the pack's by id, or one put together now.
    encounter: EncounterRef,
    /// How many.
    battles: u64,
    /// The seed of the first.
    seed: u64,
    /// The figures are the same on any number. Default: all cores.
    threads: Option<usize>,
}

impl Simulate {
    pub fn run(&self, ruleset: &Ruleset) -> Result<Value> {
        let setup = game::setup(ruleset, &self.encounter)?;
        let simulation = Simulation::new(&setup, self.battles).first_seed(self.seed);
        let tally = self
            .threads
            .into_iter()
            .fold(simulation, Simulation::threads)
            .run();
        Ok(json!(
            tally.map_err(|cause| Fault::new("simulation_failed", cause))?
        ))
    }
}
