//! A comparison as a table.

use super::{Report, Table, Titled, hedged, marked};
use crate::numbers::{battles, brief_percent, rate};
use crate::{Change, Comparison, Names, Played};

impl Change {
    pub(super) fn label(&self, names: &Names) -> String {
        match (&self.team, &*self.measure) {
            (Some(team), _) => format!("{} wins", names.team(team).plain()),
            (None, "draw_rate") => "draws".into(),
            (None, _) => "rounds".into(),
        }
    }

    /// The difference and its interval; of a rate, in points.
    pub(super) fn amounts(&self) -> [f64; 3] {
        let times = if self.is_rate() { 100.0 } else { 1.0 };
        [self.difference, self.low, self.high].map(|amount| amount * times)
    }

    /// Before and after, with a rate in this form.
    pub(super) fn levels(&self, rate: fn(f64) -> String) -> [String; 2] {
        [self.before, self.after].map(|value| match self.is_rate() {
            true => rate(value),
            false => format!("{value:.2}"),
        })
    }

    pub(super) fn is_rate(&self) -> bool {
        self.measure.ends_with("_rate")
    }
}

impl Titled for Comparison {
    fn heading(&self) -> [String; 2] {
        let detail = format!(
            "{} of each version, from seed {}",
            battles(self.battles),
            self.seed
        );
        [self.played.names.run(&self.encounters), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played_before, &self.played]
    }
}

impl Report for Comparison {
    fn conditions(&self) -> Vec<String> {
        Played::lines_of_each(&[
            ("Before".into(), &self.played_before),
            ("After".into(), &self.played),
        ])
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.rows.iter().map(|row| {
            let ([before, after], [difference, low, high]) = (row.levels(rate), row.amounts());
            [
                row.label(&self.played.names),
                before,
                after,
                format!("{difference:+.2}"),
                format!("{low:+.2} to {high:+.2}"),
            ]
        });
        vec![Table::new(
            1,
            [
                "Measure",
                &marked(self.played_before.is_unreliable, "Before"),
                &marked(self.played.is_unreliable, "After"),
                &marked(self.is_unreliable(), "Change"),
                "95% interval",
            ],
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
                    "{} wins {} often.",
                    self.played
                        .names
                        .team(row.team.as_deref().unwrap_or_default())
                        .quoted(),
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
                brief_percent(self.changed as f64 / self.battles as f64)
            ),
            None => "Every battle had the same winner.".into(),
        });
        let hedge = |remark| hedged(self.is_unreliable(), remark);
        remarks.into_iter().map(hedge).collect()
    }
}
