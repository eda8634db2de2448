//! Where files are read from. A browser has no disk, and is handed a copy of one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};

/// Where files are read from.
#[derive(Clone, Copy, Debug)]
pub enum Drive<'a> {
    /// The computer's own.
    Disk,
    /// Each file's bytes, by its path.
    Copy(&'a BTreeMap<PathBuf, Vec<u8>>),
}

impl Drive<'_> {
    /// Whether a file is there.
    pub fn is_file(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Copy(files) => files.contains_key(path),
        }
    }

    /// Whether a folder is there.
    pub fn is_folder(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_dir(),
            Self::Copy(files) => below(files, path).next().is_some(),
        }
    }

    /// Whether anything is there.
    pub fn has(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Copy(_) => self.is_file(path) || self.is_folder(path),
        }
    }

    /// What the file or folder is called, also where the path is only `.`.
    pub fn name_of(self, path: &Path) -> Option<String> {
        let whole = match self {
            Self::Disk => std::path::absolute(path).ok()?,
            Self::Copy(_) => path.into(),
        };
        Some(whole.file_name()?.display().to_string())
    }

    /// The files and folders that are directly in one.
    pub(super) fn entries(self, folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
        match self {
            Self::Disk => (fs::read_dir(folder)?.map(|entry| Ok(entry?.path()))).collect(),
            Self::Copy(files) => Ok(below(files, folder)
                .filter_map(|rest| Some(folder.join(rest.iter().next()?)))
                .collect()),
        }
    }

    /// Reads one byte past `most` at most, which is enough to be refused.
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn read(self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Disk => fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes),
            Self::Copy(files) => {
                let file = files.get(path).ok_or(io::ErrorKind::NotFound)?;
                file.take(most + 1).read_to_end(&mut bytes)
            }
        }?;
        Ok(bytes)
    }
}

/// The paths of a folder's files, from there. They sort by their parts, so they follow one another.
fn below<'a>(
    files: &'a BTreeMap<PathBuf, Vec<u8>>,
    folder: &'a Path,
) -> impl Iterator<Item = &'a Path> {
    let later = files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
}
