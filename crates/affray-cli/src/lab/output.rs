//! Prints a result as tables, JSON or CSV, and has its report written.

use std::io::{self, Write};

use affray::printable;
use affray_lab::{Report, Table};
use comfy_table::{CellAlignment, presets};
use serde::Serialize;
use serde_json::json;

use super::args::OutputArgs;
use super::page;
use super::sheet::Sheet;
use crate::failure::Failure;
use crate::terminal::{self, FAINT, NOTABLE, STRONG, paint};

/// `seed` is the one that the command used, if it takes one.
pub fn show(
    result: &(impl Report + Serialize + ?Sized),
    args: &OutputArgs,
    seed: Option<u64>,
    hint: Option<&str>,
    sheet: impl FnOnce() -> Sheet,
) -> Result<(), Failure> {
    // Either may fail, and the run was long, so the other is still done.
    let written = page::write(result, args, seed);
    let printed = print(result, args, hint, sheet);
    written.and(printed)
}

fn print(
    result: &(impl Report + Serialize + ?Sized),
    args: &OutputArgs,
    hint: Option<&str>,
    sheet: impl FnOnce() -> Sheet,
) -> Result<(), Failure> {
    let mut out = terminal::stdout();
    if args.json {
        terminal::write_json(&mut out, &json!(result))?;
    } else if args.csv {
        sheet().write(&mut out)?;
    } else {
        writeln!(out, "{}", paint(STRONG, result.title()))?;
        result
            .tables()
            .iter()
            .try_for_each(|table| write_table(&mut out, table))?;
        let remarks = result
            .remarks()
            .into_iter()
            .map(|remark| paint(NOTABLE, remark));
        let closing = Vec::from_iter(remarks.chain(hint.map(|hint| paint(FAINT, hint))));
        if !closing.is_empty() {
            writeln!(out, "\n{}", closing.join("\n"))?;
        }
    }
    Ok(out.flush()?)
}

fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let harmless =
        |cells: &[String]| Vec::from_iter(cells.iter().map(|cell| printable(cell).to_string()));
    let mut drawn = comfy_table::Table::new();
    drawn.load_preset(presets::NOTHING);
    drawn
        .set_header(harmless(&table.header))
        .add_rows(table.rows.iter().map(|row| harmless(row)));
    for column in drawn.column_iter_mut().skip(table.labels) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    writeln!(out)?;
    if let Some(caption) = &table.caption {
        writeln!(out, " {}", paint(FAINT, caption))?;
    }
    for (row, line) in drawn.lines().enumerate() {
        match row {
            0 => writeln!(out, "{}", paint(STRONG, line.trim_end()))?,
            _ => writeln!(out, "{}", line.trim_end())?,
        }
    }
    Ok(())
}
