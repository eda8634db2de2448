//! Balance tests as a table.

use super::{Report, Table, Titled};
use crate::numbers::counted;
use crate::{Expectation, Names, Played, TestResult, TestResults};

impl Expectation {
    pub(crate) fn is_percent(&self) -> bool {
        let key = self.measure.split('.').next().unwrap_or_default();
        matches!(
            key,
            "win_rate" | "draw_rate" | "hp_left" | "survival" | "reached" | "short_of_gold"
        )
    }

    /// Its key, with the name of the actor or the skill that it is about.
    pub(super) fn label(&self, names: &Names) -> String {
        match self.measure.split_once('.') {
            Some(("survival", id)) => format!("survival.{}", names.actor(id).plain()),
            Some(("uses", id)) => format!("uses.{}", names.skill(id).plain()),
            Some(("goods", id)) => format!("goods.{}", names.good(id).plain()),
            _ => self.measure.clone(),
        }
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

impl TestResult {
    pub(super) fn label(&self) -> String {
        self.played.names.test(&self.test).plain()
    }

    pub(crate) fn why_unreliable(&self) -> Option<String> {
        let caveat = self.played.caveats.iter().find(|caveat| caveat.spoils)?;
        let (test, id) = (&self.test, &caveat.id);
        Some(format!(
            "`tests.{test}` cannot pass, since `caveats.{id}` spoils its figures. To judge it all the same, put `caveats.{id}.spoils=false` in its `set`."
        ))
    }
}

impl TestResults {
    /// How many passed, failed, and could not be judged.
    pub(super) fn verdicts(&self) -> [usize; 3] {
        let count = |is_such: fn(&&TestResult) -> bool| self.tests.iter().filter(is_such).count();
        [
            count(|test| test.passed),
            count(|test| !test.passed && !test.played.is_unreliable),
            count(|test| test.played.is_unreliable),
        ]
    }
}

impl Titled for TestResults {
    fn heading(&self) -> [String; 2] {
        let [passed, failed, unreliable] = self.verdicts();
        let verdicts = format!("{passed} passed, {failed} failed");
        let verdicts = match unreliable {
            0 => verdicts,
            _ => format!("{verdicts}, {unreliable} unreliable"),
        };
        ["Balance tests".into(), verdicts]
    }

    fn played(&self) -> Vec<&Played> {
        self.tests.iter().map(|test| &test.played).collect()
    }
}

impl Report for TestResults {
    fn conditions(&self) -> Vec<String> {
        let tests = self.tests.iter().map(|test| (test.label(), &test.played));
        Played::lines_of_each(&Vec::from_iter(tests))
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.tests.iter().flat_map(|test| {
            test.expectations.iter().map(|own| {
                let verdict = match (test.played.is_unreliable, own.passed) {
                    (true, _) => "UNRELIABLE",
                    (false, true) => "ok",
                    (false, false) => "FAILED",
                };
                [
                    verdict.into(),
                    test.label(),
                    own.label(&test.played.names),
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
            .filter(|test| !test.played.is_unreliable)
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
                    own.label(&test.played.names),
                    own.wanted(),
                    counted(
                        test.battles,
                        if test.route.is_some() {
                            "playthrough"
                        } else {
                            "battle"
                        }
                    ),
                    own.found()
                )
            });
        let unreliable = self.tests.iter().filter_map(TestResult::why_unreliable);
        remarks.chain(unreliable).collect()
    }
}
