//! Finds a pack's files on disk.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Format, Source};
use crate::limits;
use crate::pack::PackError;

impl Source {
    /// Reads one file, or every `.toml` and `.json` file in a folder and the folders below it.
    ///
    /// Hidden files and those whose name ends in `.schema.json` are passed over.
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
        if files.is_empty() {
            let folder = path.display();
            let cause = format!("{folder}: the folder holds no .toml or .json file");
            return Err(PackError::general(cause));
        }
        files.sort();
        files.iter().try_fold(Self::new(), |source, path| {
            let bytes = read(path).map_err(|error| unreadable(path, &error))?;
            source.file(&path.to_string_lossy(), bytes)
        })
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
        if name.starts_with('.') || name.ends_with(".schema.json") {
            continue;
        }
        if path.is_dir() {
            collect(&path, depth + 1, files)?;
        } else if Format::of(&name).is_some() {
            files.push(path);
        }
    }
    Ok(())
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
