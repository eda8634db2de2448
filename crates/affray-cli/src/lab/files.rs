//! The files of `--report` and `--output`. Each replaces only an earlier one of its kind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use affray::internal::is_lab_result;
use affray::limits;
use affray_lab::{Origin, Report, is_report};

use super::args::OutputArgs;
use crate::failure::Failure;
use crate::signals;

struct Kind {
    noun: &'static str,
    is_earlier: fn(File) -> io::Result<bool>,
}

const REPORT: Kind = Kind {
    noun: "report",
    is_earlier: is_report,
};
const RESULT: Kind = Kind {
    noun: "result",
    is_earlier: is_result,
};

/// Refuses a file that could not or may not be written, before the long run. It leaves nothing behind.
pub fn check(args: &OutputArgs) -> Result<(), Failure> {
    if args.file.is_some() && args.file == args.report {
        return Err(Failure::Input(
            "--output and --report name the same file".into(),
        ));
    }
    for (kind, file) in [(REPORT, &args.report), (RESULT, &args.file)] {
        if let Some(file) = file {
            kind.try_out(file)
                .map_err(|error| kind.refusal(file, &error))?;
        }
    }
    Ok(())
}

pub fn write_report(
    result: &(impl Report + ?Sized),
    args: &OutputArgs,
    seed: Option<u64>,
) -> Result<(), Failure> {
    let Some(file) = &args.report else {
        return Ok(());
    };
    let origin = Origin::new()
        .command(command_line(seed))
        .interrupted(signals::check().is_err());
    REPORT.write(file, result.html_from(&origin).as_bytes())
}

pub fn write_result(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    RESULT.write(file, bytes)
}

/// A table with no rows is a blank file.
fn is_result(file: File) -> io::Result<bool> {
    let mut start = Vec::new();
    (file.take(limits::SAVE_BYTES as u64)).read_to_end(&mut start)?;
    Ok(start.is_empty() || is_lab_result(&start))
}

impl Kind {
    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), Failure> {
        // Something else may have been saved under that name during the run.
        (self.try_out(file).and_then(|()| fs::write(file, bytes)))
            .map_err(|error| self.refusal(file, &error))
    }

    fn refusal(&self, file: &Path, cause: &io::Error) -> Failure {
        let (noun, file) = (self.noun, file.display());
        Failure::Input(format!("cannot write the {noun} {file}: {cause}"))
    }

    fn try_out(&self, file: &Path) -> io::Result<()> {
        match fs::metadata(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                File::create_new(file)?;
                fs::remove_file(file)
            }
            Err(error) => Err(error),
            Ok(found) if found.is_file() && (self.is_earlier)(File::open(file)?)? => {
                File::options().write(true).open(file).map(drop)
            }
            Ok(_) => Err(io::Error::other(format!(
                "it exists and is not an earlier {}; choose another name",
                self.noun
            ))),
        }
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
    affray_lab::internal::command_line(words)
}
