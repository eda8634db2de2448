//! The charts of comparisons, matrices and balance tests.

use maud::{Markup, html};

use super::charts::{Axis, Bar, Scale, WHISKERS, Width, bar_chart, figure, heat_map};
use super::{Drawn, Headline, headline};
use crate::numbers::{battles, count, counted, percent};
use crate::report::marked;
use crate::{Change, Comparison, Expectation, Matrix, Rate, Report, TestResult, TestResults};
use affray::internal::SharedSort;

const HEADLINE_CHANGES: usize = 4;

impl Comparison {
    fn differences(&self, of_rates: bool, title: &str, axis: &str) -> Markup {
        let changes = self.rows.iter().filter(|row| row.is_rate() == of_rates);
        let reach = changes.clone().flat_map(Change::amounts);
        let rows = changes.map(|row| {
            let [difference, low, high] = row.amounts();
            Bar {
                label: row.label(&self.played.names),
                aside: if row.is_significant {
                    ""
                } else {
                    "may be luck"
                }
                .into(),
                class: if row.is_significant { "" } else { "neutral" }.into(),
                whiskers: Some([low, high]),
                dot: Some(difference),
                figure: format!("{difference:+.2}"),
                detail: format!("{low:+.2} to {high:+.2}"),
                ..Bar::default()
            }
        });
        let furthest = reach.map(f64::abs).fold(0.01, f64::max);
        let bars = bar_chart(rows, Scale::from_zero([-furthest, furthest], ""), axis);
        let note = format!("{WHISKERS} One that crosses 0 may be luck.");
        figure(Width::Full, title, &note, bars)
    }
}

impl Drawn for Comparison {
    fn kind(&self) -> &'static str {
        "Comparison"
    }

    fn progress(&self) -> String {
        format!("{} of each version", battles(self.battles))
    }

    fn headlines(&self) -> Vec<Headline> {
        let changes = self.rows.iter().take(HEADLINE_CHANGES).map(|row| {
            let unit = if row.is_rate() { " points" } else { "" };
            let [before, after] = row.levels(percent);
            headline(
                marked(self.is_unreliable(), &row.label(&self.played.names)),
                format!("{:+.1}{unit}", row.amounts()[0]),
                format!("from {before} to {after}"),
            )
        });
        changes.collect()
    }

    fn charts(&self) -> Markup {
        let rates = self.rows.iter().filter(|row| row.team.is_some());
        let levels = rates.flat_map(|row| {
            let versions = [("before", "neutral", row.before), ("after", "", row.after)];
            versions.map(|(version, class, share)| {
                let wins = (share * self.battles as f64).round() as u64;
                let Rate { rate, low, high } = Rate::of(wins, self.battles);
                Bar {
                    aside: version.into(),
                    class: class.into(),
                    ..Bar::of_rate(row.label(&self.played.names), [rate, low, high])
                }
            })
        });
        let levels = bar_chart(levels, Scale::PERCENT, "Share of battles");
        html! {
            (self.differences(true, &marked(self.is_unreliable(), "Change in who wins"), "Percentage points, after less before"))
            (self.differences(false, "Change in length", "Mean rounds, after less before"))
            (figure(Width::Full, &marked(self.is_unreliable(), "Before and after"), WHISKERS, levels))
        }
    }
}

impl Drawn for Matrix {
    fn kind(&self) -> &'static str {
        "Matrix"
    }

    fn progress(&self) -> String {
        let played = self.win_rates.iter().flatten().flatten().count() / 2;
        let all = self.contenders.len() * self.contenders.len().saturating_sub(1) / 2;
        format!("{} of {}", count(played as u64), counted(all, "pair"))
    }

    fn headlines(&self) -> Vec<Headline> {
        let mut played = self.standings.iter().filter(|row| row.battles > 0);
        let ends = [
            ("Strongest", played.next()),
            ("Weakest", played.next_back()),
        ];
        let ends = ends.into_iter().filter_map(|(label, row)| {
            let label = format!("{label}: {}", self.label(&row?.contender));
            Some(headline(
                marked(self.is_unreliable(), &label),
                percent(row?.rate),
                "of its battles won",
            ))
        });
        ends.collect()
    }

    fn charts(&self) -> Markup {
        let played = self.standings.iter().filter(|row| row.battles > 0);
        let rows = played
            .map(|row| Bar::of_rate(self.label(&row.contender), [row.rate, row.low, row.high]));
        let standings = bar_chart(rows, Scale::PERCENT, "Win rate");
        let axis = |name, labels| Axis {
            name,
            labels,
            present: None,
        };
        let labels = Vec::from_iter(self.contenders.iter().map(|id| self.label(id)));
        let ranks = Vec::from_iter((1..=self.contenders.len() as u64).map(count));
        let (down, across, note) = match axis("", &labels).is_averaged() {
            true => (
                axis("Rank", &ranks),
                axis("against rank", &ranks),
                "From the strongest. Each cell is the mean of neighbouring ranks.",
            ),
            false => (
                axis("", &labels),
                axis("against", &labels),
                "From the strongest. A dark cell below the diagonal is an upset.",
            ),
        };
        let rate = |row: usize, column: usize| *self.win_rates.get(row)?.get(column)?;
        html! {
            (figure(Width::Full, &marked(self.is_unreliable(), "Who beats whom"), note, heat_map(&down, &across, "How often the row wins", rate)))
            (figure(Width::Full, &marked(self.is_unreliable(), "Against all the others"), WHISKERS, standings))
        }
    }
}

impl Expectation {
    /// The title and the axis of the chart that it is in.
    fn chart(&self) -> [&'static str; 2] {
        match &self.measure {
            _ if self.is_percent() => ["Rates", "Percent"],
            measure if measure.starts_with("uses.") => {
                ["Uses of skills", "Uses in the mean battle"]
            }
            measure if measure.starts_with("goods.") => ["Goods", "Mean amount"],
            measure if measure == "mean_level" => ["Level", "Mean level"],
            measure if measure == "grinding" => ["Grinding", "Mean further fights"],
            _ => ["Length", "Rounds"],
        }
    }

    fn bar(&self, test: &TestResult) -> Bar {
        let (class, mark) = match (test.played.is_unreliable, self.passed) {
            (true, _) => ("neutral", "?"),
            (false, true) => ("", "✓"),
            (false, false) => ("failed", "✗"),
        };
        Bar {
            label: test.label(),
            aside: marked(test.played.is_unreliable, &self.label(&test.played.names)),
            class: class.into(),
            band: Some([self.min.unwrap_or(0.0), self.max.unwrap_or(f64::INFINITY)]),
            dot: self.value,
            figure: format!("{} {mark}", self.found()),
            detail: format!("expected {}", self.wanted()),
            ..Bar::default()
        }
    }
}

impl Drawn for TestResults {
    fn kind(&self) -> &'static str {
        "Tests"
    }

    fn progress(&self) -> String {
        counted(self.tests.len(), "test")
    }

    fn headlines(&self) -> Vec<Headline> {
        let tests = |label: &str, number: usize| {
            headline(
                label,
                count(number as u64),
                format!("of {}", self.progress()),
            )
        };
        let [passed, failed, unreliable] = self.verdicts();
        let mut all = vec![tests("Passed", passed), tests("Failed", failed)];
        all.extend((unreliable > 0).then(|| tests("Unreliable", unreliable)));
        all
    }

    fn charts(&self) -> Markup {
        let all = self
            .tests
            .iter()
            .flat_map(|test| test.expectations.iter().map(move |own| (test, own)));
        let mut all = Vec::from_iter(all);
        all.shared_sort_by_key(|(_, own)| (own.chart()[1], own.passed));
        html! {
            @for alike in all.chunk_by(|one, other| one.1.chart() == other.1.chart()) {
                @let [title, axis] = alike[0].1.chart();
                @let marks = alike.iter().flat_map(|(_, own)| [own.value, own.min, own.max]).flatten();
                @let scale = if alike[0].1.is_percent() { Scale::PERCENT } else { Scale::from_zero(marks, "") };
                @let rows = alike.iter().map(|(test, own)| own.bar(test));
                (figure(Width::Full, title, "The band is what passes, and the dot what was found.", bar_chart(rows, scale, axis)))
            }
        }
    }
}
