//! A workbook to cells. Formulas are not worked out: each stands for the value that was saved with it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::book::{Book, Budget, Cell, Kind, cell_name};
use super::{naming, number};
use crate::limits;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// By row and column, both from 0.
type Cells = BTreeMap<(u32, u32), Cell>;

impl Book {
    pub fn from_xlsx(bytes: &[u8], budget: &mut Budget) -> Result<Self, String> {
        check_unzipped_size(bytes, budget)?;
        let is_uncalculated = is_uncalculated(bytes)?;
        let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
        let names: Vec<_> = (workbook.sheets_metadata().iter())
            .filter(|tab| tab.typ == SheetType::WorkSheet && !naming::is_set_aside(&tab.name))
            .map(|tab| tab.name.clone())
            .collect();
        if names.len() > limits::TABS {
            return Err(format!("a workbook may have {} tabs", limits::TABS));
        }
        let mut book = Self {
            workbook: Some(bytes.to_vec()),
            ..Self::default()
        };
        for name in names {
            let mut cells = read_tab(&mut workbook, &name, is_uncalculated, budget)
                .map_err(|cause| format!("tab {name}: {cause}"))?
                .into_iter()
                .peekable();
            while let Some(((row, _), first)) = cells.next() {
                let rest = std::iter::from_fn(|| cells.next_if(|((next, _), _)| *next == row));
                let all = [first].into_iter().chain(rest.map(|(_, cell)| cell));
                book.push_row(row as usize + 1, all.collect(), None);
            }
            book.end_tab(Some(name));
        }
        Ok(book)
    }
}

fn damaged(cause: impl Display) -> String {
    format!("this cannot be read as a workbook ({cause}); save it again as .xlsx, with no password")
}

/// Stated sizes will do, since unzipping fails as soon as a part outgrows its own.
fn check_unzipped_size(bytes: &[u8], budget: &mut Budget) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    for index in 0..archive.len() {
        let size = archive.by_index_raw(index).map_err(damaged)?.size();
        budget.unzipped = budget.unzipped.saturating_add(size);
    }
    if budget.unzipped > limits::UNZIPPED_BYTES {
        let limit = limits::UNZIPPED_BYTES >> 20;
        return Err(format!(
            "a pack's workbooks may unzip to {limit} MiB in all"
        ));
    }
    Ok(())
}

/// Whether whatever wrote the workbook says that it did not work the formulas out.
fn is_uncalculated(bytes: &[u8]) -> Result<bool, String> {
    const SIGNS: [&str; 4] = [
        "fullCalcOnLoad=1",
        "fullCalcOnLoad=true",
        "calcOnSave=0",
        "calcOnSave=false",
    ];
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut xml = Vec::new();
    if let Ok(mut part) = archive.by_name("xl/workbook.xml") {
        part.read_to_end(&mut xml).map_err(damaged)?;
    }
    let xml = String::from_utf8_lossy(&xml);
    Ok(xml
        .split('<')
        .filter(|tag| tag.contains("calcPr"))
        .any(|tag| {
            let bare = tag.replace(['"', '\'', ' '], "");
            SIGNS.iter().any(|sign| bare.contains(sign))
        }))
}

fn read_tab(
    workbook: &mut Workbook,
    name: &str,
    is_uncalculated: bool,
    budget: &mut Budget,
) -> Result<Cells, String> {
    let (mut cells, mut has_empty) = (Cells::new(), false);
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((stored, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let format = (reader.styles().get(style)).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        let place = stored.get_position();
        has_empty |= *stored.get_value() == DataRef::Empty;
        if let Some(cell) = convert(stored.get_value(), format, place.1 as usize) {
            budget.spend(&cell)?;
            cells.insert(place, cell);
        }
    }
    drop(reader);
    if has_empty || is_uncalculated {
        add_unsaved_formulas(workbook, name, is_uncalculated, &mut cells, budget)?;
    }
    for merged in workbook.merge_cells_by_sheet_name(name).map_err(damaged)? {
        let [from, to] = [merged.start, merged.end]
            .map(|(row, column)| cell_name(row as usize + 1, column as usize));
        if let Some(cell) = cells.get_mut(&merged.start) {
            cell.kind = Kind::unreadable(format!(
                "the cells {from}:{to} are merged; unmerge them, and fill each that should have this value"
            ));
        }
    }
    Ok(cells)
}

/// A script that writes a workbook gives its formulas no value, or 0, which would look like what was meant.
fn add_unsaved_formulas(
    workbook: &mut Workbook,
    name: &str,
    is_uncalculated: bool,
    cells: &mut Cells,
    budget: &mut Budget,
) -> Result<(), String> {
    const CAUSE: &str = "this formula was saved without its value; open the workbook in a spreadsheet program, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it again";
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(stored) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let is_missing = match &stored.value {
            DataRef::Empty => true,
            DataRef::Int(0) | DataRef::Float(0.0) => is_uncalculated,
            DataRef::String(text) => is_uncalculated && matches!(text.as_str(), "" | "0"),
            _ => false,
        };
        if stored.formula.is_some() && is_missing {
            let cell = Cell {
                column: stored.pos.1 as usize,
                text: "=…".into(),
                kind: Kind::unreadable(CAUSE),
            };
            budget.spend(&cell)?;
            cells.insert(stored.pos, cell);
        }
    }
    Ok(())
}

fn convert(value: &DataRef, format: &str, column: usize) -> Option<Cell> {
    const DATE: &str = "the spreadsheet has made a date or a time of this cell, as it does of 1-2 or 3/4; format the cell as text or as a number, and type it again";
    let (text, kind) = match value {
        DataRef::Empty => return None,
        DataRef::String(text) => return Cell::typed(column, text),
        DataRef::SharedString(text) => return Cell::typed(column, text),
        DataRef::Bool(flag) => return Cell::typed(column, if *flag { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => return Some(Cell::failed(column, error.to_string())),
        DataRef::Int(number) => (shown(*number as f64, format), Kind::Number),
        DataRef::Float(number) => (shown(*number, format), Kind::Number),
        _ => ("(a date)".into(), Kind::unreadable(DATE)),
    };
    Some(Cell {
        column,
        text: text.into(),
        kind,
    })
}

/// Keeps those parts of a format that change what a number says: a `%`, its `+`, and the zeros of `007`.
fn shown(number: f64, format: &str) -> String {
    let digits = number::stored(number);
    if !format.contains('%') {
        let is_padded = !format.is_empty() && format.bytes().all(|sign| sign == b'0');
        let width = if is_padded { format.len().min(20) } else { 0 };
        return match number >= 0.0 && number.fract() == 0.0 {
            true => format!("{digits:0>width$}"),
            false => digits,
        };
    }
    // In quotes or after a backslash it is only a label, and the number is not a hundredth.
    let mut unquoted = format.split('"').step_by(2);
    let is_scaled = unquoted.any(|part| part.replace("\\%", "").replace("_%", "").contains('%'));
    let is_signed = format.trim_start_matches(['\\', '"']).starts_with('+') && number >= 0.0;
    let sign = if is_signed { "+" } else { "" };
    match is_scaled {
        true => format!("{sign}{}%", number::stored(number * 100.0)),
        false => format!("{sign}{digits}%"),
    }
}
