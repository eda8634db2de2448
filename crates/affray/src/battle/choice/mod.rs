//! How the built-in AI chooses. Choosing reads the battle and changes nothing but the dice.

mod conditions;
mod detours;
mod explain;
mod factors;
mod instincts;
mod planner;
mod rules;
mod weights;

pub use explain::{Explanation, FactorValue, ScoredCandidate, Verdict, Wish};
pub(crate) use weights::Scoring;
mod scores;
