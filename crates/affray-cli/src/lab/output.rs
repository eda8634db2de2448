//! Prints a result as tables, JSON or CSV, and has its files written.

use std::io::{self, Write};

use affray::printable;
use affray_lab::{Report, Table};
use comfy_table::{CellAlignment, presets};
use serde::Serialize;
use serde_json::json;

use super::args::OutputArgs;
use super::files;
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
    let written = files::write_report(result, args, seed);
    if args.csv {
        // A CSV file has no room for them.
        let lines = [result.conditions(), result.caveats()].concat();
        lines.iter().for_each(|line| terminal::note(line));
    }
    let printed = match &args.file {
        None => print(&mut terminal::stdout(), result, args, hint, sheet),
        Some(file) => {
            let mut bytes = Vec::new();
            print(&mut bytes, result, args, hint, sheet)
                .and_then(|()| files::write_result(file, &bytes))
        }
    };
    written.and(printed)
}

fn print(
    out: &mut impl Write,
    result: &(impl Report + Serialize + ?Sized),
    args: &OutputArgs,
    hint: Option<&str>,
    sheet: impl FnOnce() -> Sheet,
) -> Result<(), Failure> {
    if args.json {
        terminal::write_json(out, &json!(result))?;
    } else if args.csv {
        sheet()
            .marked(std::iter::repeat(result.is_unreliable()))
            .write(out)?;
    } else {
        writeln!(out, "{}", paint(STRONG, result.title()))?;
        for line in result.conditions() {
            writeln!(out, "{}", paint(FAINT, line))?;
        }
        for line in result.caveats() {
            writeln!(out, "{}", paint(NOTABLE, line))?;
        }
        result
            .tables()
            .iter()
            .try_for_each(|table| write_table(out, table))?;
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
