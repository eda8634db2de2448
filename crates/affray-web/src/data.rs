//! The data folder, and the household's file in it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use affray_chores::Household;

use crate::error::{ServeError, data_error};
use crate::pin;

const FILE: &str = "household.sqlite";
const LOCK: &str = "server.lock";

/// Makes the file if need be.
pub(crate) fn open(data: &Path) -> Result<Household, ServeError> {
    let file = data.join(FILE);
    Household::open(&file).map_err(|cause| data_error(&file, cause))
}

/// Makes the folder if need be, and keeps other servers off it until the file that it gives is closed. The system
/// sees to that however the process ends.
pub(crate) fn lock(data: &Path) -> Result<File, ServeError> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    (folder.recursive(true).create(data))
        .map_err(|cause| data_error(data, format!("cannot make a folder here: {cause}")))?;
    let path = data.join(LOCK);
    let file = File::create(&path).map_err(|cause| data_error(&path, cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(ServeError::Running { path: data.into() }),
        Err(TryLockError::Error(cause)) => Err(data_error(&path, cause)),
    }
}

/// Where this user's programs keep their data, with `affray` at the end; `None` for a user with no home.
pub fn usual_data_folder() -> Option<PathBuf> {
    Some(
        directories::BaseDirs::new()?
            .data_local_dir()
            .join("affray"),
    )
}

/// Gives the household in a folder a new PIN of six random digits, and says it. The server may be running.
///
/// # Errors
/// When no household has been set up there.
pub fn reset_pin(data: impl AsRef<Path>) -> Result<String, ServeError> {
    let file = data.as_ref().join(FILE);
    let missing = || data_error(data.as_ref(), "no household has been set up here");
    if !file.exists() {
        return Err(missing());
    }
    let mut household = open(data.as_ref())?;
    if !household
        .is_set_up()
        .map_err(|cause| data_error(&file, cause))?
    {
        return Err(missing());
    }
    let pin = pin::reset(&mut household).map_err(|problem| data_error(&file, problem))?;
    household
        .checkpoint()
        .map_err(|cause| data_error(&file, cause))?;
    Ok(pin)
}
