//! The lab's requests. The comments on their keys describe the protocol in its schema.

mod fights;
mod whole_game;

use affray::Ruleset;
use affray_lab::internal::refuse_endless;
use affray_lab::{Lab, LabError, Variable};
use serde_json::Value;

use crate::fault::{Fault, Result};
pub(crate) use fights::*;
pub(crate) use whole_game::*;

/// The events of one simulated battle, and of all the long ones that reach their last round.
const MOST_EVENTS: usize = 50_000_000;

/// A request that plays many battles.
pub(crate) trait LabRequest {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value>;
}

/// A session can neither wait for a battle that does not end, nor leave it running.
pub(crate) fn guarded(lab: &Lab) -> Lab {
    refuse_endless(lab.clone(), MOST_EVENTS)
}

fn variables(texts: &[String]) -> Result<Vec<Variable>> {
    texts.iter().map(|text| Ok(text.parse()?)).collect()
}

pub(crate) fn merge<T>(
    parts: Vec<T>,
    add: fn(&mut T, &T) -> std::result::Result<(), LabError>,
) -> Result<T> {
    let mut parts = parts.into_iter();
    let mut sum = parts
        .next()
        .ok_or_else(|| Fault::invalid("there is nothing to merge"))?;
    parts.try_for_each(|part| add(&mut sum, &part))?;
    Ok(sum)
}

impl From<LabError> for Fault {
    fn from(error: LabError) -> Self {
        match error {
            LabError::Pack(error) => error.into(),
            LabError::Setup(error) => error.into(),
            LabError::Team(error) => error.into(),
            LabError::Campaign(error) => error.into(),
            other => Self::new(other.code(), &other),
        }
    }
}
