//! The file of `--report`.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use affray_lab::{Origin, Report, is_report};

use super::args::OutputArgs;
use super::watch;
use crate::failure::Failure;
use crate::wording;

/// Refuses a file that could not or may not be written, before the long run. It leaves nothing behind.
pub fn check(args: &OutputArgs) -> Result<(), Failure> {
    args.report.as_deref().map_or(Ok(()), |file| {
        try_out(file).map_err(|error| refusal(file, &error))
    })
}

pub fn write(
    result: &(impl Report + ?Sized),
    args: &OutputArgs,
    seed: Option<u64>,
) -> Result<(), Failure> {
    let Some(file) = &args.report else {
        return Ok(());
    };
    let origin = Origin::new()
        .command(command_line(seed))
        .interrupted(watch::ending().is_err());
    // Something else may have been saved under that name during the run.
    try_out(file)
        .and_then(|()| fs::write(file, result.html_from(&origin)))
        .map_err(|error| refusal(file, &error))
}

fn refusal(file: &Path, cause: &io::Error) -> Failure {
    Failure::Input(format!(
        "cannot write the report {}: {cause}",
        file.display()
    ))
}

fn try_out(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            File::create_new(file)?;
            fs::remove_file(file)
        }
        Err(error) => Err(error),
        Ok(found) if found.is_file() && is_report(File::open(file)?)? => {
            File::options().write(true).open(file).map(drop)
        }
        Ok(_) => Err(io::Error::other(
            "it exists and is not an earlier report; choose another name",
        )),
    }
}

/// As it was typed, and with the seed if that was picked.
fn command_line(seed: Option<u64>) -> String {
    let given = std::env::args_os().skip(1);
    let mut words = Vec::from_iter(given.map(|word| word.to_string_lossy().into_owned()));
    let options = words.iter().take_while(|word| *word != "--").count();
    let is_seed = |word: &String| word.split('=').next() == Some("--seed");
    if let Some(seed) = seed.filter(|_| !words[..options].iter().any(is_seed)) {
        words.splice(options..options, ["--seed".into(), seed.to_string()]);
    }
    wording::command_line(words)
}
