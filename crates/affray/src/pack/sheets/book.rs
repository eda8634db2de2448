//! The cells of one file, with no meaning yet. Only those that hold something are kept, so a stray
//! cell far away costs no more than a near one.

use std::ops::Range;

use compact_str::CompactString;

use super::errors::is_error;
use crate::limits;
use crate::pack::Location;
use crate::pack::diagnostic::column_letters;
use crate::pack::load::tree::Span;

#[derive(Debug, Default)]
pub(crate) struct Book {
    pub(super) tabs: Vec<Tab>,
    /// Those of all tabs.
    pub(super) rows: Vec<Row>,
    /// Such a file was mostly saved where decimals have points, which settles what `1,200` means.
    pub(super) is_comma_separated: bool,
    /// An xlsx file as it was given.
    pub workbook: Option<Vec<u8>>,
}

#[derive(Debug)]
pub(super) struct Tab {
    /// A CSV file's only tab has none.
    pub name: Option<String>,
    pub rows: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Row {
    /// Its place in [`Book::rows`].
    pub index: usize,
    /// As a spreadsheet program shows it, from 1.
    pub number: usize,
    /// In the order of their columns; at least one.
    pub cells: Vec<Cell>,
    /// In a CSV file, how many cells it has, the empty included.
    pub width: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// From 0.
    pub column: usize,
    /// Most are short enough to need no memory of their own, and there may be a million.
    pub text: CompactString,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// Text, in which a number may be written in anyone's way.
    Typed,
    /// A number that a workbook stores as one, spelt with a point and perhaps a `%`.
    Number,
    /// Why it has no value. That is only an error if the cell is needed.
    #[expect(clippy::box_collection, reason = "it keeps each cell small")]
    Unreadable(Box<String>),
}

impl Kind {
    pub fn unreadable(cause: impl Into<String>) -> Self {
        Self::Unreadable(Box::new(cause.into()))
    }
}

/// What a pack's sheets have used of the limits that they share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    pub cells: usize,
    text: usize,
    pub(super) unzipped: u64,
}

impl Budget {
    pub(super) fn spend(&mut self, cell: &Cell) -> Result<(), String> {
        self.cells += 1;
        // A workbook stores a repeated text once, so its size does not bound this.
        self.text += cell.text.len();
        if self.cells > limits::CELLS {
            let limit = limits::CELLS;
            return Err(format!("a pack's sheets may fill {limit} cells in all"));
        }
        if self.text > limits::PACK_BYTES {
            let limit = limits::PACK_BYTES >> 20;
            return Err(format!("a pack's cells may hold {limit} MiB in all"));
        }
        Ok(())
    }
}

impl Cell {
    /// `None` for one that holds only spaces.
    pub fn typed(column: usize, text: &str) -> Option<Self> {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(is_blank);
        if is_error(text) {
            return Some(Self::failed(column, text.into()));
        }
        (!text.is_empty()).then(|| Self {
            column,
            text: text.into(),
            kind: Kind::Typed,
        })
    }

    pub fn failed(column: usize, text: String) -> Self {
        let cause = format!("the cell holds the error {text:.20}; mend its formula");
        Self {
            column,
            text: text.into(),
            kind: Kind::unreadable(cause),
        }
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let found = self.cells.binary_search_by_key(&column, |cell| cell.column);
        found.ok().map(|at| &self.cells[at])
    }
}

impl Book {
    pub(super) fn push_row(&mut self, number: usize, mut cells: Vec<Cell>, width: Option<usize>) {
        if !cells.is_empty() {
            cells.shrink_to_fit();
            self.rows.push(Row {
                index: self.rows.len(),
                number,
                cells,
                width,
            });
        }
    }

    /// Makes a tab of the rows since the last one.
    pub(super) fn end_tab(&mut self, name: Option<String>) {
        let start = self.tabs.last().map_or(0, |tab| tab.rows.end);
        let rows = start..self.rows.len();
        self.tabs.push(Tab { name, rows });
    }

    /// The excerpt is the cell among its nearest neighbours.
    pub fn locate(&self, file: &str, span: Span) -> Option<Location> {
        const NEIGHBOURS: usize = 3;
        let (index, column) = span.cell();
        let row = self.rows.get(index)?;
        let tab = self.tabs.iter().find(|tab| tab.rows.contains(&index))?;
        let shown = |column: usize, most: usize| {
            let text = row.cell(column).map_or("", |cell| &cell.text);
            let rest = if text.chars().nth(most).is_some() {
                "…"
            } else {
                ""
            };
            format!("{text:.most$}{rest}").replace(['\n', '\r', '\t'], " ")
        };
        let first = column.saturating_sub(NEIGHBOURS);
        let last = row.cells.last()?.column.min(column + NEIGHBOURS);
        let mut excerpt = String::from(if first > 0 { "… | " } else { "" });
        excerpt.extend((first..column).map(|column| shown(column, 16) + " | "));
        let start = excerpt.chars().count();
        excerpt += &shown(column, 60);
        let highlight = start..excerpt.chars().count();
        excerpt.extend((column + 1..=last).map(|column| format!(" | {}", shown(column, 16))));
        Some(Location {
            file: file.into(),
            tab: tab.name.clone(),
            cell: Some(cell_name(row.number, column)),
            line: row.number,
            column: column + 1,
            excerpt,
            highlight,
        })
    }
}

/// Such as `C5`, for a row from 1 and a column from 0.
pub(super) fn cell_name(row: usize, column: usize) -> String {
    format!("{}{row}", column_letters(column + 1))
}
