//! Sweeps, matrices, comparisons, tunings and balance tests as tables.

use super::numbers::{self, battles, count, interval, rate};
use super::{Report, Table};
use crate::findings::percent;
use crate::{Change, Comparison, Expectation, Matrix, Sweep, SweepRow, TestResult, Tuning};

/// A wider grid would not fit a terminal, and its rows are then listed or left to the chart.
const MOST_COLUMNS: usize = 24;

fn whole_percent(share: f64) -> String {
    format!("{:.0}", share * 100.0)
}

impl Sweep {
    /// The values of the path at this position, each once and in order.
    pub(super) fn axis(&self, position: usize) -> Vec<String> {
        let mut seen = std::collections::BTreeSet::new();
        let values = self.rows.iter().map(|row| self.value(row, position));
        values.filter(|value| seen.insert(value.clone())).collect()
    }

    pub(super) fn value(&self, row: &SweepRow, position: usize) -> String {
        self.paths
            .get(position)
            .and_then(|path| row.values.get(path))
            .map(numbers::value)
            .unwrap_or_default()
    }
}

impl Report for Sweep {
    fn title(&self) -> String {
        let played = battles(self.rows.iter().map(|row| row.battles).sum());
        let seed = self
            .tallies
            .first()
            .and_then(|tally| tally.seeds.first())
            .map_or(0, |&(first, _)| first);
        format!(
            "{}: how often {} wins, from {played}; each point from seed {seed}",
            self.encounters.join(", then "),
            self.team
        )
    }

    fn tables(&self) -> Vec<Table> {
        let (rows, columns) = (self.axis(0), self.axis(1));
        if let [down, across] = &self.paths[..]
            && (1..=MOST_COLUMNS).contains(&columns.len())
        {
            let grid =
                rows.into_iter()
                    .zip(self.rows.chunks(columns.len()))
                    .map(|(value, points)| {
                        let rates = (0..columns.len()).map(|column| {
                            points
                                .get(column)
                                .map(|point| whole_percent(point.rate))
                                .unwrap_or_default()
                        });
                        Vec::from_iter([value].into_iter().chain(rates))
                    });
            let margin = self
                .rows
                .iter()
                .map(|row| (row.high - row.low) * 50.0)
                .fold(0.0, f64::max);
            let caption =
                format!("Percent, to within {margin:.1}. Down: {down}. Across: {across}.");
            return vec![
                Table::new(
                    1,
                    [""].into_iter().chain(columns.iter().map(String::as_str)),
                    grid,
                )
                .captioned(caption),
            ];
        }
        let rows = self.rows.iter().map(|row| {
            let values = (0..self.paths.len()).map(|position| self.value(row, position));
            let draws = if row.draws > 0 {
                rate(row.draws as f64 / row.battles as f64)
            } else {
                String::new()
            };
            Vec::from_iter(values.chain([
                rate(row.rate),
                interval(row.low, row.high),
                draws,
                format!("{:.1}", row.mean_rounds),
            ]))
        });
        let header = self.paths.iter().map(String::as_str).chain([
            "Wins",
            "95% interval",
            "Draws",
            "Rounds",
        ]);
        vec![Table::new(0, header, rows).without_blank_columns()]
    }

    fn remarks(&self) -> Vec<String> {
        let is_flat = self.tallies.len() > 1
            && self
                .tallies
                .windows(2)
                .all(|pair| pair[0].whole() == pair[1].whole());
        Vec::from_iter(is_flat.then(|| {
            "Every point gave the very same results: these values do not matter in this fight."
                .into()
        }))
    }
}

impl Report for Matrix {
    fn title(&self) -> String {
        format!(
            "{} contenders: {} a pair, from seed {}",
            self.contenders.len(),
            battles(self.battles),
            self.seed
        )
    }

    fn tables(&self) -> Vec<Table> {
        let standings = self.standings.iter().map(|row| {
            let draws = if row.draws > 0 {
                rate(row.draws as f64 / row.battles as f64)
            } else {
                String::new()
            };
            [
                row.contender.clone(),
                rate(row.rate),
                interval(row.low, row.high),
                draws,
            ]
        });
        let standings = Table::new(
            1,
            ["Against all", "Wins", "95% interval", "Draws"],
            standings,
        )
        .without_blank_columns();
        let grid =
            (self.contenders.len() <= MOST_COLUMNS).then(|| {
                let rows = (1..).zip(&self.contenders).zip(&self.win_rates).map(
                    |((number, id), rates)| {
                        let rates = rates
                            .iter()
                            .map(|rate| rate.map(whole_percent).unwrap_or_default());
                        Vec::from_iter([format!("{number:>2} {id}")].into_iter().chain(rates))
                    },
                );
                let header = [String::new()]
                    .into_iter()
                    .chain((1..=self.contenders.len()).map(|number| number.to_string()));
                Table::new(1, header, rows)
                    .captioned("The percent of battles in which the row beats the column")
            });
        [standings].into_iter().chain(grid).collect()
    }

    fn remarks(&self) -> Vec<String> {
        let lead = |one: usize, other: usize| {
            let rate = |one: usize, other: usize| *self.win_rates.get(one)?.get(other)?;
            Some(rate(one, other)? - rate(other, one)?)
        };
        // Four standard errors of an even match.
        let clear = 4.0 / (self.battles as f64).sqrt();
        let everyone = 0..self.contenders.len();
        let dominates = |one: usize, sign: f64| {
            everyone.clone().all(|other| {
                other == one || lead(one, other).is_some_and(|lead| sign * lead > clear)
            })
        };
        let verdicts = [
            (1.0, "has the better of every other"),
            (-1.0, "has the worse of it against every other"),
        ];
        let found = verdicts.into_iter().filter_map(|(sign, verdict)| {
            let one = everyone.clone().find(|&one| dominates(one, sign))?;
            Some(format!("`{}` {verdict}.", self.contenders[one]))
        });
        found.collect()
    }
}

impl Change {
    pub(super) fn label(&self) -> String {
        match (&self.team, &*self.measure) {
            (Some(team), _) => format!("{team} wins"),
            (None, "draw_rate") => "draws".into(),
            (None, _) => "rounds".into(),
        }
    }

    pub(super) fn is_rate(&self) -> bool {
        self.measure.ends_with("_rate")
    }
}

impl Report for Comparison {
    fn title(&self) -> String {
        format!(
            "{}: {} of each version, from seed {}",
            self.encounters.join(", then "),
            battles(self.battles),
            self.seed
        )
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.rows.iter().map(|row| {
            let level = |value: f64| {
                if row.is_rate() {
                    rate(value)
                } else {
                    format!("{value:.2}")
                }
            };
            let change =
                |value: f64| format!("{:+.2}", value * if row.is_rate() { 100.0 } else { 1.0 });
            [
                row.label(),
                level(row.before),
                level(row.after),
                change(row.difference),
                format!("{} to {}", change(row.low), change(row.high)),
            ]
        });
        vec![Table::new(
            1,
            ["Measure", "Before", "After", "Change", "95% interval"],
            rows,
        )]
    }

    fn remarks(&self) -> Vec<String> {
        let moved = self
            .rows
            .iter()
            .filter(|row| row.is_significant && row.team.is_some());
        let mut remarks: Vec<_> = moved
            .map(|row| {
                format!(
                    "`{}` wins {} often.",
                    row.team.as_deref().unwrap_or_default(),
                    if row.difference > 0.0 { "more" } else { "less" }
                )
            })
            .collect();
        if remarks.is_empty() {
            remarks.push("No win rate has changed by more than luck explains.".into());
        }
        remarks.push(match self.changed_seed {
            Some(seed) => format!(
                "{} of the battles ended differently, such as that of seed {seed}.",
                percent(self.changed as f64 / self.battles as f64)
            ),
            None => "Every battle had the same winner.".into(),
        });
        remarks
    }
}

impl Report for Tuning {
    fn title(&self) -> String {
        let seed = self.probes.first().map_or(0, |probe| probe.seed);
        format!(
            "{}: a win rate of {} for {}, from seed {seed}",
            self.encounters.join(", then "),
            percent(self.goal),
            self.team
        )
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.probes.iter().map(|probe| {
            [
                numbers::value(&probe.value),
                count(probe.battles),
                rate(probe.rate),
                interval(probe.low, probe.high),
            ]
        });
        vec![Table::new(
            0,
            [&*self.path, "Battles", "Wins", "95% interval"],
            rows,
        )]
    }

    fn remarks(&self) -> Vec<String> {
        vec![self.message.clone()]
    }
}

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

impl Report for [TestResult] {
    fn title(&self) -> String {
        let passed = self.iter().filter(|test| test.passed).count();
        format!(
            "Balance tests: {passed} passed, {} failed",
            self.len() - passed
        )
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.iter().flat_map(|test| {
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
