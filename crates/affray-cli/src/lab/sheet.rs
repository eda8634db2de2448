//! Results as CSV, with the keys and the full precision of their JSON.

use std::io::{self, Write};

use affray::printable;
use affray_lab::{Distribution, Figures, Levels, Matrix, StopRow, TestResult, Worth};
use serde::Serialize;
use serde_json::{Value, json};

use super::args::SimTable;

/// A header, and then the rows.
pub struct Sheet(Vec<Vec<Value>>);

const UNRELIABLE: &str = "is_unreliable";

impl Sheet {
    /// With a last column that says which rows a caveat spoils, if it spoils any and there is none yet.
    pub fn marked(mut self, are_unreliable: impl Iterator<Item = bool>) -> Self {
        if let [header, rows @ ..] = &mut self.0[..] {
            let marks = Vec::from_iter(are_unreliable.take(rows.len()));
            if marks.contains(&true) && header.last().is_none_or(|last| last != UNRELIABLE) {
                header.push(json!(UNRELIABLE));
                (rows.iter_mut().zip(marks)).for_each(|(row, mark)| row.push(json!(mark)));
            }
        }
        self
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        // Through memory, so that a closed pipe stays the error that it is.
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.0 {
            writer.write_record(row.iter().map(cell))?;
        }
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text).to_string(),
        other => other.to_string(),
    }
}

pub fn of_rows(rows: impl IntoIterator<Item = impl Serialize>) -> Sheet {
    let rows: Vec<_> = rows
        .into_iter()
        .filter_map(|row| json!(row).as_object().cloned())
        .collect();
    let header = rows
        .first()
        .map(|row| row.keys().map(|key| json!(key)).collect());
    Sheet(
        header
            .into_iter()
            .chain(rows.into_iter().map(|row| row.into_values().collect()))
            .collect(),
    )
}

pub fn needs_breakdown(table: SimTable) -> bool {
    !matches!(
        table,
        SimTable::Teams | SimTable::Stages | SimTable::Rounds | SimTable::Turns
    )
}

pub fn of_figures(figures: &Figures, table: Option<SimTable>) -> Sheet {
    let histogram = |measure: &str, of: &Distribution| {
        let bins = of.histogram.iter();
        of_rows(bins.map(|(value, battles)| json!({ measure: value, "battles": battles })))
    };
    match table.unwrap_or(if figures.actors.is_empty() {
        SimTable::Teams
    } else {
        SimTable::Actors
    }) {
        SimTable::Teams => {
            let draws = figures.draw_rate;
            let mut sheet = of_rows(&figures.teams);
            sheet.0.push(vec![
                json!("(draw)"),
                json!(figures.draws),
                json!(draws.rate),
                json!(draws.low),
                json!(draws.high),
            ]);
            sheet
        }
        SimTable::Stages => of_rows(&figures.stages),
        SimTable::Rounds => histogram("rounds", &figures.length.rounds),
        SimTable::Turns => histogram("turns", &figures.length.turns),
        SimTable::HpLeft => {
            let bins = figures
                .hp_left
                .iter()
                .flat_map(|(team, of)| of.histogram.iter().map(move |bin| (team, bin)));
            let rows = bins.map(
                |(team, (left, count))| json!({ "team": team, "hp_left": left, "battles": count }),
            );
            of_rows(rows)
        }
        SimTable::Actors => of_rows(&figures.actors),
        SimTable::Skills => of_rows(&figures.skills),
        SimTable::Statuses => of_rows(&figures.statuses),
        SimTable::Findings => of_rows(&figures.findings),
    }
}

pub fn of_matrix(matrix: &Matrix) -> Sheet {
    let ids = || matrix.contenders.iter().map(|id| json!(id));
    let rows = ids().zip(&matrix.win_rates).map(|(id, rates)| {
        [id].into_iter()
            .chain(rates.iter().map(|rate| json!(rate)))
            .collect()
    });
    Sheet(
        [[json!("contender")].into_iter().chain(ids()).collect()]
            .into_iter()
            .chain(rows)
            .collect(),
    )
}

pub fn of_tests(results: &[TestResult]) -> Sheet {
    let all = || {
        results
            .iter()
            .flat_map(|result| result.expectations.iter().map(move |own| (result, own)))
    };
    let mut sheet = of_rows(all().map(|(_, own)| own));
    for (row, test) in sheet.0.iter_mut().zip(
        ["test"]
            .into_iter()
            .chain(all().map(|(result, _)| result.test.as_str())),
    ) {
        row.insert(0, json!(test));
    }
    sheet.marked(all().map(|(result, _)| result.played.is_unreliable))
}

/// A figure that is a table of its own gets a column for each of its keys, as in `stock.potion`.
pub fn of_stops(stops: &[StopRow]) -> Sheet {
    let rows = Vec::from_iter(stops.iter().map(|row| json!(row)));
    let mut columns = Vec::new();
    for (key, value) in rows
        .first()
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
    {
        let inner = rows
            .iter()
            .filter_map(|row| row[key].as_object())
            .flat_map(|table| table.keys());
        match value.is_object() {
            true => columns.extend(
                std::collections::BTreeSet::from_iter(inner)
                    .into_iter()
                    .map(|inner| (key, Some(inner))),
            ),
            false => columns.push((key, None)),
        }
    }
    let header = columns.iter().map(|(key, inner)| {
        json!(inner.map_or_else(|| key.to_string(), |inner| format!("{key}.{inner}")))
    });
    let cells = |row: &Value| {
        Vec::from_iter(
            columns
                .iter()
                .map(|&(key, inner)| inner.map_or(&row[key], |inner| &row[key][inner]).clone()),
        )
    };
    Sheet(
        [header.collect()]
            .into_iter()
            .chain(rows.iter().map(cells))
            .collect(),
    )
}

pub fn of_levels(levels: &Levels) -> Sheet {
    let header = [json!("encounter"), json!("fair_at")]
        .into_iter()
        .chain(levels.levels.iter().map(|level| json!(level)));
    let rows = levels.encounters.iter().map(|row| {
        let rates = levels.levels.iter().map(|&level| json!(row.rate_at(level)));
        [json!(row.encounter), json!(row.level)]
            .into_iter()
            .chain(rates)
            .collect()
    });
    Sheet([header.collect()].into_iter().chain(rows).collect())
        .marked(levels.encounters.iter().map(|row| row.is_unreliable))
}

pub fn of_worth(worth: &Worth) -> Sheet {
    let rows = [(&worth.entries, false), (&worth.offers, true)]
        .into_iter()
        .flat_map(|(rows, is_offer)| {
            rows.iter().map(move |row| {
                let mut row = json!(row);
                row["is_offer"] = is_offer.into();
                row
            })
        });
    of_rows(rows)
}
