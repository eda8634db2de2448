//! Balance tests as a table.

use super::{Report, Table};
use crate::numbers::battles;
use crate::{Expectation, Played, TestResults};

impl Expectation {
    pub(super) fn is_percent(&self) -> bool {
        let key = self.measure.split('.').next().unwrap_or_default();
        matches!(key, "win_rate" | "draw_rate" | "hp_left" | "survival")
    }

    fn written(&self, number: f64) -> String {
        let unit = if self.is_percent() { "%" } else { "" };
        format!("{}{unit}", (number * 100.0).round() / 100.0)
    }

    pub(super) fn wanted(&self) -> String {
        match [self.min, self.max].map(|end| end.map(|end| self.written(end))) {
            [Some(min), Some(max)] => format!("{min} to {max}"),
            [Some(min), None] => format!("at least {min}"),
            [None, max] => format!("at most {}", max.unwrap_or_default()),
        }
    }

    pub(super) fn found(&self) -> String {
        self.value
            .map_or("nothing to measure".into(), |value| self.written(value))
    }
}

impl Report for TestResults {
    fn title(&self) -> String {
        let passed = self.tests.iter().filter(|test| test.passed).count();
        format!(
            "Balance tests: {passed} passed, {} failed",
            self.tests.len() - passed
        )
    }

    fn conditions(&self) -> Vec<String> {
        let tests = self.tests.iter().map(|test| (&*test.test, &test.played));
        Played::lines_of_each(&Vec::from_iter(tests))
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.tests.iter().flat_map(|test| {
            test.expectations.iter().map(|own| {
                let verdict = if own.passed { "ok" } else { "FAILED" };
                [
                    verdict.into(),
                    test.test.clone(),
                    own.measure.clone(),
                    own.wanted(),
                    own.found(),
                ]
            })
        });
        vec![Table::new(
            3,
            ["", "Test", "Measure", "Expected", "Found"],
            rows,
        )]
    }

    fn remarks(&self) -> Vec<String> {
        let all = self
            .tests
            .iter()
            .flat_map(|test| test.expectations.iter().map(move |own| (test, own)));
        let remarks = all
            .filter(|(_, own)| !own.passed || own.is_close)
            .map(|(test, own)| {
                let verdict = match (own.passed, own.is_close) {
                    (true, _) => "It passes, but so narrowly that other seeds might not.",
                    (false, true) => "It fails, but so narrowly that other seeds might not.",
                    (false, false) => "It fails.",
                };
                format!(
                    "`tests.{}` expects {} of {}, and {} gave {}. {verdict}",
                    test.test,
                    own.measure,
                    own.wanted(),
                    battles(test.battles),
                    own.found()
                )
            });
        remarks.collect()
    }
}
