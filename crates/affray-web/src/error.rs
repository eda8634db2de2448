//! Why a server could not start.

use std::io;
use std::path::{Path, PathBuf};

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The data folder or the file in it cannot be used.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Data {
        /// The folder or the file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Another server is running on the data folder.
    #[error("{}: the game is already running on this folder", path.display())]
    #[non_exhaustive]
    Running {
        /// The folder.
        path: PathBuf,
    },
    /// The port cannot be listened on.
    #[error("cannot listen on port {port}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The port.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
}

pub(crate) fn data_error(path: &Path, cause: impl ToString) -> ServeError {
    ServeError::Data {
        path: path.into(),
        cause: cause.to_string(),
    }
}
