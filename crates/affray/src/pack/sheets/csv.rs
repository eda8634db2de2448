//! CSV text to cells.

use std::cmp::Reverse;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::book::{Book, Budget, Cell};
use super::layout::{HEADER_ROWS, names_rows};
use crate::limits;
use crate::pack::diagnostic::column_letters;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

impl Book {
    pub fn from_csv(text: &str, budget: &mut Budget) -> Result<Self, String> {
        check_widths(text)?;
        // Excel takes this line as an order, and does not show it as a row.
        let (text, separator) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', separator, b'\n', ..] => (&text[6..], *separator),
            _ => (text, separator(text)),
        };
        let mut book = Self {
            is_comma_separated: separator == b',',
            ..Self::default()
        };
        let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
        let (mut number, mut start) = (0, 0);
        while (reader.read_record(&mut record)).map_err(|error| error.to_string())? {
            let end = reader.position().byte() as usize;
            let written = text[start..end].trim_start_matches(['\n', '\r']);
            // The reader passes over empty lines, which are rows all the same.
            number += 1 + (end - start - written.len());
            start = end;
            if let Some(column) = unclosed_quote(&record, written, separator) {
                return Err(format!(
                    "row {number}, column {}: this cell opens a quote that is not closed; a \" inside a quoted cell is written twice",
                    column_letters(column + 1)
                ));
            }
            let cells = (record.iter().enumerate())
                .filter_map(|(column, text)| Cell::typed(column, text))
                .map(|cell| budget.spend(&cell).map(|()| cell))
                .collect::<Result<_, _>>()?;
            book.push_row(number, cells, Some(record.len()));
        }
        book.end_tab(None);
        Ok(book)
    }
}

/// The reader makes room for each cell of a row, the empty included, before any is counted.
fn check_widths(text: &str) -> Result<(), String> {
    let is_wide = |line: &str| {
        line.bytes()
            .filter(|byte| SEPARATORS.contains(byte))
            .nth(limits::VALUES)
            .is_some()
    };
    match text
        .lines()
        .position(|line| line.len() > limits::VALUES && is_wide(line))
    {
        Some(index) => Err(format!(
            "line {} has too many values: a pack may hold {}",
            index + 1,
            limits::VALUES
        )),
        None => Ok(()),
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The one that sets the `id` header apart soonest, or for a chart the one that gives the most cells.
fn separator(text: &str) -> u8 {
    let merit = |separator: &u8| {
        let records = reader(text, *separator).into_records().flatten();
        let top: Vec<_> = records.take(HEADER_ROWS).collect();
        match top.iter().position(|record| record.iter().any(names_rows)) {
            Some(header) => (Some(Reverse(header)), top[header].len()),
            None => (None, top.iter().map(|record| record.len() - 1).sum()),
        }
    };
    // Of equals the last wins, and that should be the comma.
    let best = SEPARATORS.into_iter().rev().max_by_key(merit);
    best.unwrap_or(b',')
}

/// The reader lets an open quote swallow the rows after it, without a word.
fn unclosed_quote(record: &StringRecord, written: &str, separator: u8) -> Option<usize> {
    let mut rest = written;
    record.iter().position(|text| {
        if !text.contains('\n') {
            return false;
        }
        let quoted = format!("\"{}\"", text.trim_end_matches(' ').replace('"', "\"\""));
        let padded = format!("\"{}\"", text.replace('"', "\"\""));
        let Some((_, after)) = (rest.split_once(&padded)).or_else(|| rest.split_once(&quoted))
        else {
            return true;
        };
        rest = after.trim_start_matches(' ');
        (rest.bytes().next()).is_some_and(|next| ![separator, b'\n', b'\r'].contains(&next))
    })
}
