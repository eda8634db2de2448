//! The folder that `new` and `export` write a pack in.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::failure::Failure;

/// The folder must be new or empty, and no file is replaced.
pub fn write(folder: &Path, files: &[(impl AsRef<Path>, Vec<u8>)]) -> Result<(), Failure> {
    let write = |(name, bytes): &(_, Vec<u8>)| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(bytes)
    };
    let written = check_empty(folder).and_then(|()| files.iter().try_for_each(write));
    written.map_err(|cause| {
        Failure::Input(format!(
            "cannot write a game in {}: {cause}",
            folder.display()
        ))
    })
}

/// Hidden entries, such as `.git`, are no part of a pack.
fn check_empty(folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        return Err(io::Error::other("it is a file; name a new or empty folder"));
    }
    fs::create_dir_all(folder)?;
    match fs::read_dir(folder)?
        .flatten()
        .find(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        Some(entry) => Err(io::Error::other(format!(
            "it already holds {}; name a new or empty folder",
            entry.file_name().display()
        ))),
        None => Ok(()),
    }
}
