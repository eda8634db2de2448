//! Saves on disk. A write happens whole or not at all, and never destroys what could not be read.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::{Save, SaveError};
use crate::limits;

impl Save {
    /// Reads a file that [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// When the file cannot be read, and as for [`from_json`](Self::from_json).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        Self::from_json(read_bounded(path).map_err(|cause| io_error(path, &cause))?)
    }

    /// Writes a file, so that a crash leaves either the old one or the new one.
    ///
    /// # Errors
    /// When it cannot be written, or the file is read-only or holds anything but a sound save of the same kind.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        self.check_replaceable(path)?;
        // What could not be read back must not take the place of what can.
        let text = self.to_json_within_limits()?;
        replace(path, &text).map_err(|cause| io_error(path, &cause))
    }

    fn check_replaceable(&self, path: &Path) -> Result<(), SaveError> {
        let cause = match fs::metadata(path) {
            Err(missing) if missing.kind() == io::ErrorKind::NotFound => return Ok(()),
            Ok(found) if !found.is_file() => "it is not a file".to_owned(),
            // A rename would not mind.
            Ok(found) if found.permissions().readonly() => "it is read-only".to_owned(),
            Ok(found) if found.len() == 0 => return Ok(()),
            _ => match Self::read(path) {
                Ok(old) if old.kind == self.kind => return Ok(()),
                Ok(old) => format!("it holds {}", old.kind.noun()),
                Err(unread @ SaveError::Io { .. }) => return Err(unread),
                Err(unsound) => unsound.to_string(),
            },
        };
        Err(SaveError::WouldOverwrite {
            path: path.display().to_string(),
            cause,
        })
    }
}

fn io_error(path: &Path, cause: &io::Error) -> SaveError {
    // The kind alone, since the message may name the temporary file.
    SaveError::Io {
        path: path.display().to_string(),
        cause: match cause.kind() {
            io::ErrorKind::NotFound => "no such file or folder".into(),
            kind => kind.to_string(),
        },
    }
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limits::SAVE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Through a link, and not over it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let create = |name: &Path| File::options().write(true).create_new(true).open(name);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    writeln!(file, "{text}")?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // The rename itself is only durable once the folder is; Windows cannot open one.
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
