//! A scenario at each value of some variables, at the cost of its fight and not of its pack.
//!
//! A value may break an entry that the fight does not use, as a lower `max_hp` does another encounter's `hp`. Such
//! limits are ranges, so the rest of the pack is checked at the variables' extremes, and not again between them.

use affray::internal::{Checks, Subset};

use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::variable::Variable;

pub(crate) struct Points<'a> {
    scenario: &'a Scenario,
    variables: &'a [Variable],
    subset: Subset<'a>,
    wind_ups: Vec<String>,
    checks: Checks,
}

impl<'a> Points<'a> {
    pub fn new(scenario: &'a Scenario, variables: &'a [Variable]) -> Self {
        let mut points = Self {
            subset: scenario.subset(),
            wind_ups: scenario.wind_ups(),
            checks: Checks::Pack,
            scenario,
            variables,
        };
        // Otherwise every point is checked, so that the error is that of the first bad one.
        let extremes = combinations(variables.iter().map(Variable::extremes));
        if extremes.iter().all(|values| points.is_sound(values)) {
            points.checks = Checks::Fight;
        }
        points
    }

    fn is_sound(&self, values: &[String]) -> bool {
        // Where even the fight takes the whole pack, every point checks that anyway.
        let assignments = self.assignments(values);
        self.subset.with(&assignments, Checks::Fight).is_some() && self.at(values).is_ok()
    }

    /// Takes a value for each variable.
    pub fn at(&self, values: &[String]) -> Result<Scenario> {
        let assignments = self.assignments(values);
        self.scenario
            .on_subset(&self.subset, &assignments, self.checks)
            .map(|point| point.with_idle_wind_ups(&self.wind_ups))
            .map_or_else(|| self.scenario.with(&assignments), Ok)
    }

    fn assignments(&self, values: &[String]) -> Vec<String> {
        (self.variables.iter().zip(values))
            .map(|(variable, value)| variable.assignment(value))
            .collect()
    }
}

/// Each way to take one value of each list. The last list changes fastest.
pub(crate) fn combinations(lists: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let mut points = vec![Vec::new()];
    for values in lists {
        let extended = |point: &Vec<String>| {
            Vec::from_iter(
                (values.iter()).map(|value| [point.clone(), vec![value.clone()]].concat()),
            )
        };
        points = points.iter().flat_map(extended).collect();
    }
    points
}
