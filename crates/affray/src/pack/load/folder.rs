//! Finds a pack's files in a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::drive::Drive;
use super::own_files::is_own;
use super::{Format, Source};
use crate::gather::SharedSort;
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
        Drive::Disk.source(path.as_ref())
    }
}

impl Drive<'_> {
    /// As [`Source::from_path`].
    ///
    /// # Errors
    /// As there.
    pub fn source(self, path: &Path) -> Result<Source, PackError> {
        let mut files = Vec::new();
        if self.is_folder(path) {
            collect(self, path, 0, &mut files)?;
        } else {
            files.push(path.to_owned());
        }
        files.shared_sort();
        let (unread, files): (Vec<_>, Vec<_>) =
            (files.into_iter()).partition(|file| file != path && is_other_sheet(file));
        // `actors.ods` beside `actors.csv` is only where that was saved from.
        let is_saved = |other: &PathBuf| {
            ["csv", "xlsx"]
                .iter()
                .any(|ending| files.contains(&other.with_extension(ending)))
        };
        let unread = unread.iter().filter(|other| !is_saved(other));
        let mut source = Source {
            read_from: self.name_of(path),
            unread: unread.map(|other| other.display().to_string()).collect(),
            ..Source::new()
        };
        let mut has_own = false;
        for file in &files {
            let bytes = (self.read(file, limits::PACK_BYTES as u64))
                .map_err(|error| unreadable(file, &error))?;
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

fn collect(
    drive: Drive,
    folder: &Path,
    depth: usize,
    files: &mut Vec<PathBuf>,
) -> Result<(), PackError> {
    const DEEPEST: usize = 16;
    if depth > DEEPEST {
        let cause = io::Error::other(format!("folders may nest {DEEPEST} deep"));
        return Err(unreadable(folder, &cause));
    }
    for path in drive
        .entries(folder)
        .map_err(|error| unreadable(folder, &error))?
    {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_sheet = Format::of(&name).is_some_and(Format::is_sheet) || is_other_sheet(&path);
        let is_aside = name.starts_with("~$") || is_sheet && name.starts_with('_');
        if is_aside || name.starts_with('.') || name.ends_with(".schema.json") {
            continue;
        }
        if drive.is_folder(&path) {
            collect(drive, &path, depth + 1, files)?;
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

fn unreadable(path: &Path, error: &io::Error) -> PackError {
    PackError::general(format!("cannot read {}: {error}", path.display()))
}
