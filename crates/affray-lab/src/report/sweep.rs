//! A sweep as a table or a grid.

use super::{MOST_COLUMNS, Report, Table, Titled, marked};
use crate::numbers::{self, battles, interval, rate, rate_if_any, whole_percent};
use crate::{Played, Sweep, SweepRow, Tally};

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

impl Titled for Sweep {
    fn heading(&self) -> [String; 2] {
        let played = battles(self.rows.iter().map(|row| row.battles).sum());
        let seed = self.tallies.first().map_or(0, Tally::first_seed);
        let detail = format!(
            "how often {} wins, from {played}; each point from seed {seed}",
            self.played.names.team(&self.team).plain()
        );
        [self.played.names.run(&self.encounters), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Sweep {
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
            let caption = format!(
                "{}, to within {margin:.1}. Down: {down}. Across: {across}.",
                marked(self.is_unreliable(), "Percent")
            );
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
            let draws = rate_if_any(row.draws, row.battles);
            Vec::from_iter(values.chain([
                rate(row.rate),
                interval(row.low, row.high),
                draws,
                format!("{:.1}", row.mean_rounds),
            ]))
        });
        let wins = marked(self.is_unreliable(), "Wins");
        let header =
            self.paths
                .iter()
                .map(String::as_str)
                .chain([&wins, "95% interval", "Draws", "Rounds"]);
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
