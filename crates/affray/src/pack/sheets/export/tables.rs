//! Lays each table out as a sheet, and leaves behind what does not fit one.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::SheetFormat;
use super::cells::{Header, Writer, Written, quoted_if_needed};
use crate::gather::Gather;
use crate::limits;
use crate::pack::sheets::shape::Shape;
use crate::pack::sheets::spelling::Spelling;
use crate::pack::sheets::{csv, header, layout, naming, rows};

/// A key that would spread over more columns, as `learns` does in a large game, gets one.
const MOST_COLUMNS: usize = 64;
/// A chart with more types stays in TOML, as most of its grid would be empty.
const MOST_TYPES: usize = 1_000;
/// Excel's limit.
const LONGEST_NAME: usize = 31;

type Table = Map<String, Value>;
type Rows = Vec<Vec<Written>>;

pub(super) struct Sheet {
    pub name: String,
    /// The first is the header.
    pub rows: Rows,
}

pub(super) fn take_from(pack: &mut Value, shape: &Shape, format: SheetFormat) -> Vec<Sheet> {
    let (mut sheets, names) = (Vec::new(), naming::tables(shape));
    let Some(pack) = pack.as_object_mut() else {
        return sheets;
    };
    pack.retain(|name, table| {
        let (Some(table), Some(shape)) = (table.as_object_mut(), shape.key(name)) else {
            return true;
        };
        let before = sheets.len();
        let mut add = |name: String, rows: Rows| {
            if rows.len() > 1 {
                sheets.push(Sheet { name, rows });
            }
        };
        let writer = |root| Writer { root, format };
        let entry = layout::entry_of(&shape);
        match (&entry, &entry.as_ref().and_then(Shape::named)) {
            (None, _) => add(name.clone(), pairs(table, &writer(&shape))),
            (Some(entry), None) => add(name.clone(), entries(table, &writer(entry))),
            (Some(chart), Some(row)) => {
                let mut room = limits::TABS - names.len();
                table.retain(|id, rows| {
                    let sheet = format!("{name}.{id}");
                    let is_named = sheet.len() <= LONGEST_NAME
                        && quoted_if_needed(id) == *id
                        && naming::table_in(&sheet, &names) == Some((name, id));
                    let Some(rows) = rows.as_object_mut().filter(|_| is_named && room > 0) else {
                        return true;
                    };
                    let grid = grid(rows, chart, &writer(row));
                    let is_written = grid.len() > 1;
                    room -= usize::from(is_written);
                    add(sheet, grid);
                    !is_written || !rows.is_empty()
                });
            }
        }
        sheets.len() == before || !table.is_empty()
    });
    sheets
}

fn heading(text: &str) -> Written {
    Written {
        text: text.into(),
        is_number: false,
    }
}

fn pairs(table: &mut Table, writer: &Writer) -> Rows {
    let mut rows = vec![vec![heading("key"), heading("value")]];
    table.retain(|key, value| {
        let cells = writer
            .key(key, value, false)
            .filter(|_| !rows::is_summary(key));
        let is_left = cells.is_none();
        let cells = cells.into_iter().flatten();
        rows.extend(cells.map(|(header, cell)| vec![heading(&header.text()), cell]));
        is_left
    });
    rows
}

fn entries(table: &mut Table, writer: &Writer) -> Rows {
    let mut spread = BTreeMap::<String, BTreeSet<Header>>::new();
    for (key, value) in table.values().filter_map(Value::as_object).flatten() {
        let headers = spread.entry(key.clone()).or_default();
        if headers.len() <= MOST_COLUMNS {
            let cells = writer.key(key, value, false).into_iter().flatten();
            headers.extend(cells.map(|(header, _)| header));
        }
    }
    let mut rows = Vec::new();
    table.retain(|id, entry| {
        let label = writer
            .label(id)
            .filter(|_| !rows::is_summary(id) && id != "id");
        let (Some(label), Some(entry)) = (label, entry.as_object_mut()) else {
            return true;
        };
        let mut row = BTreeMap::new();
        entry.retain(|key, value| {
            let cells = writer.key(key, value, spread[key].len() > MOST_COLUMNS);
            cells.map(|cells| row.extend(cells)).is_none()
        });
        rows.push((label, row));
        !entry.is_empty()
    });
    align("id", rows, Header::text)
}

fn grid(chart: &mut Table, shape: &Shape, writer: &Writer) -> Rows {
    let label = |name: &str| {
        let text = quoted_if_needed(name);
        let is_sound = header::name(&text, &Spelling::default()).as_deref() == Ok(name);
        // A grid has no `id` by which to tell its separator.
        let may_mislead = name.bytes().any(|byte| csv::SEPARATORS.contains(&byte));
        writer
            .label(&text)
            .filter(|_| is_sound && !may_mislead && !rows::is_summary(name))
    };
    let types = chart.values().filter_map(Value::as_object).flatten();
    let types: BTreeSet<_> = types.map(|(name, _)| name).gather();
    let Some(percent) = writer.root.named().filter(|_| types.len() <= MOST_TYPES) else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    chart.retain(|attacker, row| {
        let cells = row
            .as_object()
            .filter(|row| !row.is_empty() && shape.key(attacker).is_none());
        let cells = cells.and_then(|row| {
            let mut cells = BTreeMap::new();
            for (defender, value) in row {
                cells.insert(label(defender)?.text, writer.value(value, &percent)?);
            }
            Some(cells)
        });
        (label(attacker).zip(cells))
            .map(|row| rows.push(row))
            .is_none()
    });
    align("attacker \\ defender", rows, String::clone)
}

/// Puts every row's cells under the headers of all of them.
fn align<H: Ord + Clone>(
    corner: &str,
    rows: Vec<(Written, BTreeMap<H, Written>)>,
    text: impl Fn(&H) -> String,
) -> Rows {
    let headers: BTreeSet<H> = rows
        .iter()
        .flat_map(|(_, row)| row.keys().cloned())
        .gather();
    let top = headers.iter().map(|header| heading(&text(header)));
    let top = [heading(corner)].into_iter().chain(top).collect();
    let body = rows.into_iter().map(|(label, mut row)| {
        let cells = headers
            .iter()
            .map(|header| row.remove(header).unwrap_or_default());
        [label].into_iter().chain(cells).collect()
    });
    [top].into_iter().chain(body).collect()
}
