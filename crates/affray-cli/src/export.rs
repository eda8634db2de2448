//! `affray export`: writes a pack out as spreadsheets.

use std::io::Write;
use std::path::PathBuf;

use affray::pack::SheetFormat;
use affray::printable;
use clap::{Args, ValueEnum, ValueHint};

use crate::args::PackArgs;
use crate::failure::Failure;
use crate::{folder, load, terminal};

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pack: PackArgs,

    /// The folder to write it in, which must be new or empty
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// Which kind of spreadsheet
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A file for each table
    Csv,
    /// One workbook, with a tab for each table
    Xlsx,
}

pub fn export(args: &ExportArgs) -> Result<(), Failure> {
    let files = load::ruleset(&args.pack)?
        .pack()
        .to_sheets(match args.format {
            Format::Csv => SheetFormat::Csv,
            Format::Xlsx => SheetFormat::Xlsx,
        })?;
    folder::write(&args.folder, &files)?;

    let mut out = terminal::stdout();
    for (name, _) in &files {
        writeln!(
            out,
            "{}",
            printable(&args.folder.join(name).to_string_lossy())
        )?;
    }
    Ok(out.flush()?)
}
