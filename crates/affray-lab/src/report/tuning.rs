//! The values that a tuning tried, as a table.

use super::{Report, Table, Titled, marked};
use crate::numbers::{self, brief_percent, count, interval, rate};
use crate::{Played, Tuning};

impl Titled for Tuning {
    fn heading(&self) -> [String; 2] {
        let seed = self.probes.first().map_or(0, |probe| probe.seed);
        let detail = format!(
            "a win rate of {} for {}, from seed {seed}",
            brief_percent(self.goal),
            self.played.names.team(&self.team).plain()
        );
        [self.played.names.run(&self.encounters), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Tuning {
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
