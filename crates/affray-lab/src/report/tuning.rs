//! The values that a tuning tried, as a table.

use super::{Report, Table, marked};
use crate::Tuning;
use crate::numbers::{self, brief_percent, count, interval, rate};

impl Report for Tuning {
    fn title(&self) -> String {
        let seed = self.probes.first().map_or(0, |probe| probe.seed);
        format!(
            "{}: a win rate of {} for {}, from seed {seed}",
            self.played.names.run(&self.encounters),
            brief_percent(self.goal),
            self.played.names.team(&self.team).plain()
        )
    }

    fn conditions(&self) -> Vec<String> {
        self.played.lines()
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
            [
                &*self.path,
                "Battles",
                &marked(self.is_unreliable(), "Wins"),
                "95% interval",
            ],
            rows,
        )]
    }

    fn remarks(&self) -> Vec<String> {
        vec![self.message.clone()]
    }
}
