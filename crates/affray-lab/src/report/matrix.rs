//! A matrix as standings and a grid.

use super::{MOST_COLUMNS, Report, Table, Titled, hedged, marked};
use crate::numbers::{battles, interval, rate, rate_if_any, whole_percent};
use crate::{Matrix, Played};

impl Matrix {
    pub(super) fn label(&self, contender: &str) -> String {
        self.played.names.actor(contender).plain()
    }
}

impl Titled for Matrix {
    fn heading(&self) -> [String; 2] {
        let detail = format!("{} a pair, from seed {}", battles(self.battles), self.seed);
        [format!("{} contenders", self.contenders.len()), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Matrix {
    fn tables(&self) -> Vec<Table> {
        let standings = self.standings.iter().map(|row| {
            let draws = rate_if_any(row.draws, row.battles);
            [
                self.label(&row.contender),
                rate(row.rate),
                interval(row.low, row.high),
                draws,
            ]
        });
        let standings = Table::new(
            1,
            [
                "Against all",
                &marked(self.is_unreliable(), "Wins"),
                "95% interval",
                "Draws",
            ],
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
                        Vec::from_iter(
                            [format!("{number:>2} {}", self.label(id))]
                                .into_iter()
                                .chain(rates),
                        )
                    },
                );
                let header = [String::new()]
                    .into_iter()
                    .chain((1..=self.contenders.len()).map(|number| number.to_string()));
                Table::new(1, header, rows).captioned(marked(
                    self.is_unreliable(),
                    "The percent of battles in which the row beats the column",
                ))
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
            let who = self.played.names.actor(&self.contenders[one]).quoted();
            Some(hedged(self.is_unreliable(), format!("{who} {verdict}.")))
        });
        found.collect()
    }
}
