//! A playthrough as tables.

use std::collections::BTreeSet;

use affray::internal::{Gather, SharedSort};
use affray::pack::Map;

use super::{MOST_COLUMNS, Report, Table, Titled, marked, sentences};
use crate::numbers::{amount, brief_percent, count, counted, whole_percent};
use crate::{Played, Playthrough, StopKind, StopRow};

impl Playthrough {
    /// With its number, since a route may come to one place twice.
    pub(super) fn label(&self, position: usize) -> String {
        let row = &self.stops[position];
        match row.kind {
            StopKind::End => "The end".into(),
            _ => format!(
                "{} {}",
                position + 1,
                self.played.names.stop(&row.stop).plain()
            ),
        }
    }

    /// Each stop that anyone came to, with its position.
    pub(super) fn visited(&self) -> impl Iterator<Item = (usize, &StopRow)> + Clone {
        self.stops
            .iter()
            .enumerate()
            .filter(|(_, row)| row.reached > 0)
    }

    pub(super) fn keys(&self, of: fn(&StopRow) -> &Map<f64>) -> Vec<&String> {
        Vec::from_iter(
            self.stops
                .iter()
                .flat_map(|row| of(row).keys())
                .gather::<BTreeSet<_>>(),
        )
    }

    /// The same, from what the party has most of.
    pub(super) fn most_held(&self, of: fn(&StopRow) -> &Map<f64>) -> Vec<&String> {
        let mut ids = self.keys(of);
        let held = |id: &String| {
            (self.stops.iter())
                .filter_map(|row| of(row).get(id))
                .sum::<f64>()
        };
        ids.shared_sort_by(|one, other| held(other).total_cmp(&held(one)));
        ids
    }

    fn arrivals(&self) -> Table {
        let (resources, currencies) = (
            self.keys(|row| &row.resources),
            self.keys(|row| &row.currencies),
        );
        let resources = &resources[..resources.len().min(4)];
        let header = [
            "Stop",
            "",
            &marked(self.is_unreliable(), "Get there"),
            "Level",
            "HP",
        ]
        .map(String::from)
        .into_iter();
        let header = header
            .chain(resources.iter().map(|&name| name.clone()))
            .chain(
                currencies
                    .iter()
                    .map(|id| self.played.names.good(id).plain()),
            );
        let rows = self.stops.iter().enumerate().map(|(position, row)| {
            let share = |share: f64| format!("{}%", whole_percent(share));
            let state = [format!("{:.1}", row.level), share(row.hp)].into_iter();
            let pools = resources.iter().map(|&name| {
                row.resources
                    .get(name)
                    .copied()
                    .map(share)
                    .unwrap_or_default()
            });
            let money = currencies
                .iter()
                .map(|&id| count(row.currencies.get(id).map_or(0, |mean| mean.round() as u64)));
            let state = state
                .chain(pools)
                .chain(money)
                .map(|cell| if row.reached > 0 { cell } else { String::new() });
            let kind = if row.kind == StopKind::End {
                String::new()
            } else {
                format!("{:?}", row.kind).to_lowercase()
            };
            Vec::from_iter(
                [self.label(position), kind, brief_percent(row.reach_rate)]
                    .into_iter()
                    .chain(state),
            )
        });
        Table::new(2, header, rows).captioned("How the party comes to each stop")
    }

    fn trials(&self) -> Table {
        let rows = self
            .visited()
            .filter(|(_, row)| row.kind.has_fights() || row.kind == StopKind::Visit)
            .map(|(position, row)| {
                let of_fights = [
                    brief_percent(row.first_try.rate),
                    amount(row.fights),
                    if row.fights > 0.0 {
                        format!("{}%", whole_percent(row.hp_lost))
                    } else {
                        String::new()
                    },
                    amount(row.defeats),
                    amount(row.grinding),
                ];
                let of_fights = of_fights.map(|cell| {
                    if row.kind.has_fights() {
                        cell
                    } else {
                        String::new()
                    }
                });
                let short = (row.short_of_gold > 0.0).then(|| {
                    format!(
                        "{} by {}",
                        brief_percent(row.short_of_gold),
                        count(row.shortfall.round() as u64)
                    )
                });
                Vec::from_iter(
                    [self.label(position)]
                        .into_iter()
                        .chain(of_fights)
                        .chain([short.unwrap_or_default()]),
                )
            });
        let first_try = marked(self.is_unreliable(), "First try");
        let header = [
            "Stop",
            &first_try,
            "Fights won",
            "HP a fight",
            "Defeats",
            "Grinding",
            "Short of gold",
        ];
        Table::new(1, header, rows)
            .without_blank_columns()
            .captioned("How it fares there")
    }

    fn bags(&self) -> Option<Table> {
        let mut ids = self.most_held(|row| &row.stock);
        let caption = match ids.len().saturating_sub(MOST_COLUMNS / 3) {
            0 => "What it has in its bag".into(),
            more => format!("What it has most of in its bag; --json has {more} more"),
        };
        ids.truncate(MOST_COLUMNS / 3);
        let header = ["Stop".into()]
            .into_iter()
            .chain(ids.iter().map(|id| self.played.names.good(id).plain()));
        let rows = self.visited().map(|(position, row)| {
            let cells = ids
                .iter()
                .map(|&id| amount(row.stock.get(id).copied().unwrap_or(0.0)));
            Vec::from_iter([self.label(position)].into_iter().chain(cells))
        });
        (!ids.is_empty()).then(|| Table::new(1, header, rows).captioned(caption))
    }
}

impl Titled for Playthrough {
    fn heading(&self) -> [String; 2] {
        let route = self.played.names.stop(&self.route).plain();
        let detail = format!(
            "{} from seed {}",
            counted(self.playthroughs, "playthrough"),
            self.seed
        );
        [route, detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Playthrough {
    fn conditions(&self) -> Vec<String> {
        let mut lines = self.played.lines();
        lines.retain(|line| !line.starts_with("Ground"));
        lines
    }

    fn tables(&self) -> Vec<Table> {
        [self.arrivals(), self.trials()]
            .into_iter()
            .chain(self.bags())
            .collect()
    }

    fn remarks(&self) -> Vec<String> {
        sentences(&self.findings, self.is_unreliable()).collect()
    }
}
