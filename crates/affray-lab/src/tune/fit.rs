//! Finds values with which a pack's balance tests pass, as near as it can to those that the pack has.

use std::collections::BTreeMap;

use affray::Ruleset;
use affray::internal::written_value;
use affray::pack::Map;
use serde_json::Value;

use super::TuningOutcome;
use super::descent::{Band, Descent, Point};
use crate::balance::{Expectation, TestResult, TestResults};
use crate::error::{LabError, Result, invalid};
use crate::lab::Lab;
use crate::numbers::{self, counted};
use crate::scenario::variable::{Scale, Variable, to_json};
use crate::stats::rate::Z;

const MOST_VARIABLES: usize = 32;
/// Of one test, while it searches.
const ROUGH_BATTLES: u64 = 1_000;
/// How often the rough figures are set right by the tests themselves.
const CORRECTIONS: usize = 6;

results! {
    /// What a search for values that pass the balance tests found.
    pub struct TestTuning {
        /// How it ended: `found`, `out_of_reach` or `interrupted`.
        pub outcome: TuningOutcome,
        /// By path, the values with which the tests pass, if there are any.
        pub values: Option<Map<Value>>,
        /// The same in sentences.
        pub message: String,
        /// Each value that was varied, as it was and as it is in the answer, or else in the nearest miss.
        pub changes: Vec<ValueChange>,
        /// Goals that no values meet together, though some meet any fewer. Each is `TEST.MEASURE`.
        pub conflicts: Vec<String>,
        /// How many sets of values were played.
        pub tried: u64,
        /// The tests, with those values.
        pub tests: TestResults,
    }

    /// One value that was varied.
    pub struct ValueChange {
        /// Its path.
        pub path: String,
        /// What the pack has, or `null` where it sets none.
        pub before: Value,
        /// What it is to be.
        pub after: Value,
    }
}

struct Parameter<'a> {
    variable: &'a Variable,
    scale: Scale,
    present: Value,
    /// The position nearest to that, and whether it stands for that value itself.
    home: (i64, bool),
}

struct Fit<'a> {
    lab: Lab,
    rules: &'a Ruleset,
    only: &'a [String],
    parameters: Vec<Parameter<'a>>,
    /// What each goal came to.
    rough: BTreeMap<Point, Vec<Option<f64>>>,
}

impl Lab {
    /// Moves several values at once, as little as it can, until the pack's `tests` that have these ids pass, or all of
    /// them. Each change counts by its share of its range. If none will do, it says which goals conflict.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// let rules = rules.with(["tests.feud.win_rate=[40, 55]"])?;
    /// let vary = ["actors.mouse.stats.acc=0..30".parse()?];
    /// let tuning = affray_lab::Lab::new().tune_to_tests(&rules, &vary, &[])?;
    /// assert!(tuning.tests.passed);
    /// assert!(tuning.values.unwrap()["actors.mouse.stats.acc"].as_i64() > Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`test`](Self::test), when a variable is no range or a value is refused, and when a caveat spoils a test.
    pub fn tune_to_tests(
        &self,
        rules: &Ruleset,
        variables: &[Variable],
        only: &[String],
    ) -> Result<TestTuning, LabError> {
        if !(1..=MOST_VARIABLES).contains(&variables.len()) {
            return invalid(format!(
                "a tuning varies 1 to {MOST_VARIABLES} values, not {}",
                variables.len()
            ));
        }
        let mut parameters = Vec::<Parameter>::new();
        for variable in variables {
            if parameters
                .iter()
                .any(|own| own.variable.path == variable.path)
            {
                return invalid(format!("`{}` is varied twice", variable.path));
            }
            // A range that runs past what the pack allows should say so before the long wait.
            (variable.extremes().iter())
                .try_for_each(|end| rules.with([variable.assignment(end)]).map(drop))?;
            let (scale, present) = (
                variable.scale()?,
                written_value(rules.pack(), &variable.path).unwrap_or_default(),
            );
            // A number that is left out is most often 0.
            let unset = scale
                .position_of(&0.into())
                .map(|(position, _)| (position, false));
            let home = scale.position_of(&present).or(unset).unwrap_or_default();
            parameters.push(Parameter {
                variable,
                scale,
                present,
                home,
            });
        }
        Fit {
            lab: self.begin(None),
            rules,
            only,
            parameters,
            rough: BTreeMap::new(),
        }
        .run()
    }
}

fn goals(results: &TestResults) -> impl Iterator<Item = (&TestResult, &Expectation)> {
    (results.tests.iter()).flat_map(|test| test.expectations.iter().map(move |own| (test, own)))
}

impl Fit<'_> {
    fn run(&mut self) -> Result<TestTuning> {
        let home = Vec::from_iter(self.parameters.iter().map(|parameter| parameter.home.0));
        let first = self.play(&home, None)?;
        if let Some(cause) = first.tests.iter().find_map(TestResult::why_unreliable) {
            return invalid(cause);
        }
        let (mut point, mut results) = (home.clone(), first.clone());
        // Well inside the bounds if it can be, so that the answer owes nothing to the tests' own seeds.
        for has_margin in [true, false] {
            for _ in 0..CORRECTIONS {
                if results.passed || self.lab.watch.is_stopped() {
                    return Ok(self.conclude(&point, results, Vec::new()));
                }
                let bands = self.bands(&first, (&point, &results), has_margin)?;
                let (next, is_met) = self.descent(&home, &bands).search(&point, true)?;
                if next != point {
                    results = self.play(&next, None)?;
                }
                let is_stuck = !is_met || next == point;
                point = next;
                if is_stuck {
                    break;
                }
            }
        }
        if results.passed || self.lab.watch.is_stopped() {
            return Ok(self.conclude(&point, results, Vec::new()));
        }

        // A goal stays only if the others can be met without it.
        let mut bands = self.bands(&first, (&point, &results), false)?;
        for goal in (0..bands.len()).rev() {
            let kept = bands[goal].take();
            if self.descent(&home, &bands).search(&point, false)?.1 {
                bands[goal] = kept;
            }
        }
        let conflicts = goals(&first).zip(bands).filter(|(_, band)| band.is_some());
        let conflicts = conflicts
            .map(|((test, own), _)| format!("{}.{}", test.test, own.measure))
            .collect();
        Ok(self.conclude(&point, results, conflicts))
    }

    fn descent<'d>(
        &'d mut self,
        home: &'d Point,
        bands: &'d [Option<Band>],
    ) -> Descent<'d, impl FnMut(&Point) -> Result<Vec<Option<f64>>>> {
        Descent {
            lasts: self
                .parameters
                .iter()
                .map(|parameter| parameter.scale.last_position())
                .collect(),
            known: self.rough.keys().cloned().collect(),
            measure: move |point: &Point| self.measure(point),
            home,
            bands,
        }
    }

    /// What the rough figures must come to, going by how far off they are at a point where the true ones are known.
    fn bands(
        &mut self,
        first: &TestResults,
        (point, known): (&Point, &TestResults),
        has_margin: bool,
    ) -> Result<Vec<Option<Band>>> {
        let rough = self.measure(point)?;
        let bands =
            goals(first)
                .zip(goals(known))
                .zip(rough)
                .map(|(((test, goal), (_, here)), rough)| {
                    let (min, max) = (
                        goal.min.unwrap_or(f64::NEG_INFINITY),
                        goal.max.unwrap_or(f64::INFINITY),
                    );
                    let margin = |bound: f64| match goal.is_percent() {
                        _ if !has_margin || bound.is_infinite() => 0.0,
                        true => (Z * (bound * (100.0 - bound) / test.battles.max(1) as f64).sqrt())
                            .min((max - min) / 4.0),
                        false => (bound / 100.0).min((max - min) / 4.0),
                    };
                    // What passes now need not pass any better.
                    let now = goal.value.filter(|_| goal.passed);
                    let (min, max) = (min + margin(min), max - margin(max));
                    Some(Band {
                        min: now.map_or(min, |now| now.min(min)),
                        max: now.map_or(max, |now| now.max(max)),
                        offset: here
                            .value
                            .zip(rough)
                            .map_or(0.0, |(real, rough)| real - rough),
                        is_percent: goal.is_percent(),
                    })
                });
        Ok(bands.collect())
    }

    fn measure(&mut self, point: &Point) -> Result<Vec<Option<f64>>> {
        if !self.rough.contains_key(point) && !self.lab.watch.is_stopped() {
            let results = self.play(point, Some(ROUGH_BATTLES))?;
            self.rough.insert(
                point.clone(),
                goals(&results).map(|(_, own)| own.value).collect(),
            );
        }
        Ok(self.rough.get(point).cloned().unwrap_or_default())
    }

    /// As it is written in an override; `None` for the pack's own.
    fn values<'p>(
        &'p self,
        point: &'p Point,
    ) -> impl Iterator<Item = (&'p Parameter<'p>, Option<String>)> {
        (self.parameters.iter().zip(point)).map(|(parameter, &position)| {
            (
                parameter,
                ((position, true) != parameter.home).then(|| parameter.scale.text(position)),
            )
        })
    }

    fn play(&self, point: &Point, most: Option<u64>) -> Result<TestResults> {
        let overrides = Vec::from_iter(
            self.values(point)
                .filter_map(|(parameter, value)| Some(parameter.variable.assignment(&value?))),
        );
        self.lab.play_tests(self.rules, self.only, &overrides, most)
    }

    fn conclude(&self, point: &Point, tests: TestResults, conflicts: Vec<String>) -> TestTuning {
        let changes = Vec::from_iter(self.values(point).map(|(parameter, value)| ValueChange {
            path: parameter.variable.path.clone(),
            before: parameter.present.clone(),
            after: value.map_or_else(|| parameter.present.clone(), |value| to_json(&value)),
        }));
        let moved = Vec::from_iter(
            changes
                .iter()
                .filter(|own| own.before != own.after)
                .map(|own| format!("{}={}", own.path, numbers::value(&own.after))),
        );
        let quoted = Vec::from_iter(conflicts.iter().map(|goal| format!("`{goal}`")));
        let (outcome, message) = match &quoted[..] {
            _ if tests.passed && moved.is_empty() => (
                TuningOutcome::Found,
                "The tests pass already, so nothing needs to change.".into(),
            ),
            _ if tests.passed => (
                TuningOutcome::Found,
                format!(
                    "The tests pass with {}: {}.",
                    counted(moved.len(), "change"),
                    moved.join(", ")
                ),
            ),
            _ if self.lab.watch.is_stopped() => (
                TuningOutcome::Interrupted,
                "Interrupted before any values passed.".into(),
            ),
            [only] => (
                TuningOutcome::OutOfReach,
                format!(
                    "No values in these ranges meet {only}, whatever becomes of the other goals. Widen them, or vary something else."
                ),
            ),
            _ => (
                TuningOutcome::OutOfReach,
                format!(
                    "These goals conflict: {}. No values in these ranges meet them all; loosen one, or vary something that moves only one of them.",
                    quoted.join(", ")
                ),
            ),
        };
        TestTuning {
            outcome,
            values: tests.passed.then(|| {
                changes
                    .iter()
                    .map(|own| (own.path.clone(), own.after.clone()))
                    .collect()
            }),
            message,
            changes,
            conflicts,
            tried: self.rough.len().max(1) as u64,
            tests,
        }
    }
}
