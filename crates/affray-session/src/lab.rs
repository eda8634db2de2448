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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

/// Of what [`Simulate::run`] gives.
#[cfg(feature = "schema")]
pub(crate) fn figures_schema() -> Value {
    let table = |keys: &[(&str, &Value)]| {
        let properties: Value = keys
            .iter()
            .map(|&(key, shape)| (key, shape.clone()))
            .collect();
        json!({ "type": "object", "properties": properties, "required": Vec::from_iter(keys.iter().map(|(key, _)| key)) })
    };
    let by_team = |shape: &Value| json!({ "type": "object", "additionalProperties": shape });
    let (count, number) = (&json!({ "type": "integer" }), &json!({ "type": "number" }));
    let rate = &table(&[("rate", number), ("low", number), ("high", number)]);
    let spread = &table(&[("min", count), ("mean", number), ("max", count)]);
    table(&[
        ("battles", count),
        ("wins", &by_team(count)),
        ("draws", count),
        ("turns", count),
        ("win_rates", &by_team(rate)),
        ("draw_rate", rate),
        ("length", &table(&[("rounds", spread), ("turns", spread)])),
    ])
}
