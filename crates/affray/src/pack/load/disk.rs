//! Finds a pack's files on disk.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::own_files::is_own;
use super::{Format, Source};
use crate::limits;
use crate::pack::PackError;

impl Source {
    /// Reads one file, or every `.toml`, `.json`, `.csv` and `.xlsx` file in a folder and the folders below it.
    ///
    /// These are passed over: hidden files, those whose name ends in `.schema.json`, Excel's lock files,
    /// sheets whose name starts with `_`, and Affray's own saves, replays and results.
    ///
    /// # Errors
    /// When something cannot be read, or a folder holds no pack file; see also [`Source::file`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, PackError> {
        let path = path.as_ref();
        let mut files = Vec::new();
        if path.is_dir() {
            collect(path, 0, &mut files)?;
        } else {
            files.push(path.to_owned());
        }
        files.sort();
        let (unread, files): (Vec<_>, Vec<_>) =
            (files.into_iter()).partition(|file| file != path && is_other_sheet(file));
        // `actors.ods` beside `actors.csv` is only where that was saved from.
        let is_saved = |other: &PathBuf| {
            ["csv", "xlsx"]
                .iter()
                .any(|ending| files.contains(&other.with_extension(ending)))
        };
        let unread = unread.iter().filter(|other| !is_saved(other));
        let mut source = Self {
            read_from: (std::path::absolute(path).ok())
                .and_then(|whole| Some(whole.file_name()?.display().to_string())),
            unread: unread.map(|other| other.display().to_string()).collect(),
            ..Self::new()
        };
        let mut has_own = false;
        for file in &files {
            let bytes = read(file).map_err(|error| unreadable(file, &error))?;
            let name = file.to_string_lossy();
            let may_be_own = matches!(Format::of(&name), Some(Format::Json | Format::Csv));
            if file != path && may_be_own && is_own(&bytes) {
                has_own = true;
            } else {
                source = source.file(&name, bytes)?;
            }
        }
        if source.files.is_empty() {
            let folder = path.display();
            let but = if has_own {
                " but saves, results or empty ones"
            } else {
                ""
            };
            let cause =
                format!("{folder}: the folder holds no .toml, .json, .csv or .xlsx file{but}");
            return Err(PackError::general(cause));
        }
        Ok(source)
    }
}

fn collect(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), PackError> {
    const DEEPEST: usize = 16;
    if depth > DEEPEST {
        let cause = io::Error::other(format!("folders may nest {DEEPEST} deep"));
        return Err(unreadable(folder, &cause));
    }
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, &error))? {
        let entry = entry.map_err(|error| unreadable(folder, &error))?;
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        let is_sheet = Format::of(&name).is_some_and(Format::is_sheet) || is_other_sheet(&path);
        let is_aside = name.starts_with("~$") || is_sheet && name.starts_with('_');
        if is_aside || name.starts_with('.') || name.ends_with(".schema.json") {
            continue;
        }
        if path.is_dir() {
            collect(&path, depth + 1, files)?;
        } else if is_sheet || Format::of(&name).is_some() {
            files.push(path);
        }
    }
    Ok(())
}

/// Whether it is a spreadsheet of a format that is not read.
fn is_other_sheet(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["xls", "xlsm", "xlsb", "ods", "numbers"]
        .iter()
        .any(|other| ending.eq_ignore_ascii_case(other))
}

/// Reads one byte past the limit at most, which is enough to be refused.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = fs::File::open(path)?.take(limits::PACK_BYTES as u64 + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> PackError {
    PackError::general(format!("cannot read {}: {error}", path.display()))
}
