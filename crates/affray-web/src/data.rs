//! The data folder, and the household's file in it.

use std::fs;
use std::path::{Path, PathBuf};

use affray_chores::Household;

use crate::error::{ServeError, data_error};
use crate::pin;

const FILE: &str = "household.sqlite";

fn open(file: &Path) -> Result<Household, ServeError> {
    Household::open(file).map_err(|cause| data_error(file, cause))
}

/// Makes the folder and the file if need be.
pub(crate) fn open_or_make(data: &Path) -> Result<Household, ServeError> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    (folder.recursive(true).create(data))
        .map_err(|cause| data_error(data, format!("cannot make a folder here: {cause}")))?;
    open(&data.join(FILE))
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
    let mut household = open(file.exists().then_some(&file).ok_or_else(missing)?)?;
    if !household
        .is_set_up()
        .map_err(|cause| data_error(&file, cause))?
    {
        return Err(missing());
    }
    pin::reset(&mut household).map_err(|problem| data_error(&file, problem))
}
