//! A grid of rates, shaded from light to dark so that it reads in grey too.

use std::ops::Range;

use maud::{Markup, html};

use super::length;
use crate::numbers::{percent, whole_percent};

/// A longer side is cut into this many stretches at most, and a cell shows the mean of its block.
const MOST_CELLS: usize = 32;
const MOST_NUMBERED_COLUMNS: usize = 24;
/// With more, a phone has no room for the numbers.
const ROOMY_COLUMNS: usize = 9;
const RAMP: [[f64; 3]; 5] = [
    [253.0, 246.0, 216.0],
    [190.0, 226.0, 184.0],
    [96.0, 184.0, 190.0],
    [36.0, 106.0, 168.0],
    [20.0, 38.0, 92.0],
];

pub struct Axis<'a> {
    pub name: &'a str,
    pub labels: &'a [String],
    /// The position of the label that is the pack's own value.
    pub present: Option<usize>,
}

impl Axis<'_> {
    fn stretches(&self) -> Vec<(Range<usize>, String)> {
        let size = self.labels.len().div_ceil(MOST_CELLS).max(1);
        let stretch = |(position, labels): (usize, &[String])| {
            let label = match labels {
                [first, .., last] => format!("{first} to {last}"),
                _ => labels.concat(),
            };
            (position * size..position * size + labels.len(), label)
        };
        self.labels.chunks(size).enumerate().map(stretch).collect()
    }

    fn is_present(&self, stretch: &Range<usize>) -> bool {
        self.present
            .is_some_and(|present| stretch.contains(&present))
    }

    pub fn is_averaged(&self) -> bool {
        self.labels.len() > MOST_CELLS
    }
}

fn shade(rate: f64) -> String {
    let along = rate.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|part| {
        let (from, to) = (RAMP[stop][part], RAMP[stop + 1][part]);
        (from + (to - from) * (along - stop as f64)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `rate` takes a row and a column, and `meaning` says what it is.
pub fn heat_map(
    down: &Axis,
    across: &Axis,
    meaning: &str,
    rate: impl Fn(usize, usize) -> Option<f64>,
) -> Markup {
    let (rows, columns) = (down.stretches(), across.stretches());
    let mean = |rows: &Range<usize>, columns: &Range<usize>| {
        let rate = &rate;
        let block = (rows.clone()).flat_map(|row| columns.clone().map(move |column| (row, column)));
        let rates = Vec::from_iter(block.filter_map(|(row, column)| rate(row, column)));
        (!rates.is_empty()).then(|| rates.iter().sum::<f64>() / rates.len() as f64)
    };
    let width = 1.0 / columns.len().max(1) as f64;
    let longest = columns.iter().map(|(_, label)| label.chars().count()).max();
    let is_upright = (longest.unwrap_or(0) + 1) * columns.len() > 72;
    html! {
        div.heat.dense[columns.len() > ROOMY_COLUMNS].upright[is_upright] {
            p.across { (across.name) }
            p.down { (down.name) }
            div.columns { @for (column, label) in &columns { span.present[across.is_present(column)] title=(label) { (label) } } }
            @for (row, row_label) in &rows {
                span.label.present[down.is_present(row)] title=(row_label) { (row_label) }
                svg {
                    @for (position, (column, label)) in columns.iter().enumerate() {
                        @if let Some(rate) = mean(row, column) {
                            rect x=(length(position as f64 * width)) width=(length(width)) height="100%" fill=(shade(rate)) {
                                title { (row_label) ", " (label) ": " (percent(rate)) }
                            }
                            @if columns.len() <= MOST_NUMBERED_COLUMNS {
                                text.light[rate > 0.66] x=(length((position as f64 + 0.5) * width)) y="50%" dy="4" {
                                    (whole_percent(rate))
                                }
                            }
                        }
                    }
                    @if let Some(position) = columns.iter().position(|(column, _)| down.is_present(row) && across.is_present(column)) {
                        rect.present x=(length(position as f64 * width)) width=(length(width)) y="5%" height="90%" {}
                    }
                }
            }
        }
        p.legend {
            (meaning)
            span {
                "0%"
                svg width="160" height="12" aria-hidden="true" {
                    @for step in 0..20 {
                        rect x=(step * 8) width="8" height="12" fill=(shade(f64::from(step) / 19.0)) {}
                    }
                }
                "100%"
            }
        }
    }
}
