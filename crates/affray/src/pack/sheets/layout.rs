//! Finds each sheet's table, its header, and how its rows are to be read.

use std::path::Path;

use super::Report;
use super::book::{Book, Row};
use super::naming::{self, squashed};
use super::shape::Shape;
use crate::pack::load::tree::Span;
use crate::pack::{closest, one_of};

/// How far down a header is looked for.
pub(super) const HEADER_ROWS: usize = 50;

pub(super) struct Layout<'a> {
    file: usize,
    pub book: &'a Book,
    pub table: &'a str,
    /// Of what a header leads into: an entry, a chart's row, or the one table.
    pub shape: Shape<'a>,
    pub form: Form<'a>,
    pub titles: &'a [Row],
    pub header: &'a Row,
    pub body: &'a [Row],
    /// The column that names each row.
    pub labels: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form<'a> {
    /// A row for each id, and a column for each key.
    Entries,
    /// A row for each key, with its value in this column.
    Pairs(usize),
    /// The one chart of this id.
    Grid(&'a str),
}

impl Layout<'_> {
    pub fn span(&self, row: &Row, column: usize) -> Span {
        Span::of_cell(self.file, row.index, column)
    }
}

/// Whether a header is that of the column which names the rows.
pub(super) fn names_rows(header: &str) -> bool {
    header.len() < 20 && matches!(squashed(header).as_str(), "id" | "key")
}

pub(super) fn of_book<'a>(
    book: &'a Book,
    file: usize,
    path: &'a str,
    pack: &Shape<'a>,
    report: &mut Report,
) -> Vec<Layout<'a>> {
    let (path, tables) = (Path::new(path), naming::tables(pack));
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let stem = stem.unwrap_or_default();
    if naming::is_set_aside(stem) {
        return Vec::new();
    }
    let of_file = naming::table_in(stem, &tables).or_else(|| {
        let folder = path.parent()?.file_name()?.to_str()?;
        let (table, rest) = naming::table_in(folder, &tables)?;
        rest.is_empty().then_some((table, stem))
    });
    let filled: Vec<_> = (book.tabs.iter())
        .filter(|tab| !tab.rows.is_empty())
        .map(|tab| {
            let name = tab.name.as_deref();
            let own = name.and_then(|name| naming::table_in(name, &tables));
            (name, own, &book.rows[tab.rows.clone()])
        })
        .collect();
    let has_named_tab = filled.iter().any(|(_, own, _)| own.is_some());
    let mut layouts = Vec::new();
    for &(tab, own, rows) in &filled {
        let corner = Span::of_cell(file, rows[0].index, rows[0].cells[0].column);
        let name = tab.unwrap_or(stem);
        if naming::is_aside(name) && naming::table_in(name, &tables).is_none() {
            continue;
        }
        let is_slip = own.is_none() && closest(name, tables.iter().copied()).is_some();
        let inherited = of_file.filter(|_| tab.is_none() || !is_slip);
        let Some((table, rest)) = own.or(inherited) else {
            let (what, hint) = (tab.map_or("file", |_| "tab"), one_of(name, tables.clone()));
            let cause = format!("the {what} `{name}` is named after no table");
            let advice = "start its name with `_` if it is no part of the pack";
            match has_named_tab && !is_slip {
                true => report.warn(corner, format!("{cause}, so it is not read; {advice}")),
                false => report.refuse(corner, format!("{cause} ({advice}){hint}")),
            }
            continue;
        };
        // In `charts.xlsx`, each tab is the chart of its name.
        let id = if rest.is_empty() && own.is_none() {
            tab
        } else {
            Some(rest)
        };
        match pack.key(table).map(|shape| find(rows, shape, id.unwrap_or_default())) {
            Some(Ok((shape, form, header, labels))) => layouts.push(Layout {
                file,
                book,
                table,
                shape,
                form,
                titles: &rows[..header],
                header: &rows[header],
                body: &rows[header + 1..],
                labels,
            }),
            Some(Err(cause)) => report.refuse(
                corner,
                format!("by its name this sheet holds `{table}`, but {cause}; start the name with `_` if it is no part of the pack"),
            ),
            None => {}
        }
    }
    layouts
}

/// What a table's sheet has a row for: an entry, a chart's row, or (`None`) a key.
pub(super) fn entry_of<'a>(table: &Shape<'a>) -> Option<Shape<'a>> {
    table
        .named()
        .filter(|entry| entry.is_table() && !entry.is_any)
}

/// Gives the shape, the form, the header's place among the rows, and the column of labels.
fn find<'a>(
    rows: &[Row],
    table: Shape<'a>,
    id: &'a str,
) -> Result<(Shape<'a>, Form<'a>, usize, usize), &'static str> {
    let top = &rows[..rows.len().min(HEADER_ROWS)];
    let column = |row: &Row, word: &str| {
        let found = row.cells.iter().find(|cell| squashed(&cell.text) == word);
        found.map(|cell| cell.column)
    };
    let mut numbered = top.iter().enumerate();
    let Some(entry) = entry_of(&table) else {
        return numbered
            .find_map(|(at, row)| {
                let labels = column(row, "key").or_else(|| column(row, "id"))?;
                Some((
                    table.clone(),
                    Form::Pairs(column(row, "value")?),
                    at,
                    labels,
                ))
            })
            .ok_or("no row has the headers `key` and `value`");
    };
    let Some(chart_row) = entry.named() else {
        return numbered
            .find_map(|(at, row)| Some((entry.clone(), Form::Entries, at, column(row, "id")?)))
            .ok_or("no row has the header `id`");
    };
    if id.is_empty() {
        return Err("the name lacks the chart's id, as in `charts.elemental`");
    }
    // A title is narrower than the header, and no row below is fuller.
    let labels = rows.iter().map(|row| row.cells[0].column).min();
    let labels = labels.unwrap_or_default();
    let fullness = |row: &Row| row.cells.iter().filter(|cell| cell.column > labels).count();
    let header = numbered.rev().max_by_key(|(_, row)| fullness(row));
    Ok((
        chart_row,
        Form::Grid(id),
        header.map_or(0, |(at, _)| at),
        labels,
    ))
}
