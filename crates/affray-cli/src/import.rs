//! `affray import`: writes an RPG Maker project out as a pack.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::failure::Failure;
use crate::{check, folder, load, terminal};

#[derive(Args)]
pub struct ImportArgs {
    /// The folder of an MV or MZ project, which is only read
    #[arg(value_name = "PROJECT", value_hint = ValueHint::DirPath)]
    project: PathBuf,
    /// The folder to write the pack in, which must be new or empty
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn import(args: &ImportArgs) -> Result<(), Failure> {
    let files = affray_rpgmaker::import(&args.project).map_err(affray::PackError::from)?;
    folder::write(
        &args.folder,
        &Vec::from_iter(
            files
                .into_iter()
                .map(|(name, text)| (name, text.into_bytes())),
        ),
    )?;
    let mut out = terminal::stdout();
    check::describe(
        &load::compile(load::source(&args.folder)?, &[])?,
        &args.folder,
        &mut out,
    )?;
    Ok(out.flush()?)
}
