//! Compiles an RPG Maker MV or MZ project to an ordinary pack. The project is only read, and none of its code is run.
//!
//! ```no_run
//! let rules = affray::Ruleset::compile(&affray_rpgmaker::source("Documents/Games/Quest")?)?;
//! let mut battle = affray::Battle::start(&rules, "troop_5", 7, &mut ())?;
//! battle.play_out(&mut ());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actors;
mod caveats;
mod draft;
mod editor;
mod effects;
mod enemies;
mod equipment;
mod events;
mod formula;
mod importer;
mod maps;
mod own;
mod places;
mod project;
mod row;
mod rules;
mod script;
mod skills;
mod states;
mod stats;
mod traits;
mod troops;

use std::path::{Path, PathBuf};

use affray::PackError;
use affray::internal::Drive;
use affray::pack::Source;

use importer::Importer;
use own::OwnFile;
pub use project::{FILE_BYTES, OWN_FILE};
use project::{Folders, Project};

/// Why a project cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            cause: cause.into(),
        }
    }
}

impl From<Error> for PackError {
    fn from(error: Error) -> Self {
        Self::general(error.to_string())
    }
}

/// A project as the files of a pack, or else whatever [`Source::from_path`] finds there.
///
/// # Errors
/// When it cannot be read, or is a game that is encrypted or of an older RPG Maker.
pub fn source(path: impl AsRef<Path>) -> Result<Source, PackError> {
    internal::source_on(Drive::Disk, path.as_ref())
}

/// For Affray's own crates, which depend on this one by exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    use std::path::Path;

    use affray::PackError;
    use affray::internal::Drive;
    use affray::pack::Source;

    pub use crate::editor::editor_field;
    use crate::project::{Folders, refusal};
    use crate::{OWN_FILE, files};

    /// Before the name of each file that the importer made.
    pub const IMPORTED: &str = "(imported) ";

    pub fn source_on(drive: Drive, path: &Path) -> Result<Source, PackError> {
        let Some(folders) = Folders::find(drive, path) else {
            return refusal(drive, path)
                .map_or_else(|| drive.source(path), |refusal| Err(refusal.into()));
        };
        let own = folders.own_file();
        files(&folders)?
            .into_iter()
            .try_fold(Source::new(), |source, (name, text)| {
                match name == OWN_FILE {
                    true => source.file(&own.to_string_lossy(), text),
                    false => source.file(&format!("{}{name}", IMPORTED), text),
                }
            })
    }
}

/// The name and text of each file of the pack that a project comes to, its [`OWN_FILE`] included.
///
/// # Errors
/// When there is no project there, or it cannot be read.
pub fn import(path: impl AsRef<Path>) -> Result<Vec<(String, String)>, Error> {
    let path = path.as_ref();
    let no_project = || {
        Error::new(
            path,
            "there is no RPG Maker project here: that has data/System.json, or www/data/System.json",
        )
    };
    let refusal = || project::refusal(Drive::Disk, path).unwrap_or_else(no_project);
    files(&Folders::find(Drive::Disk, path).ok_or_else(refusal)?)
}

/// The files whose saving may change what a project comes to, or `None` when there is no project there.
pub fn watched_files(path: impl AsRef<Path>) -> Option<Vec<PathBuf>> {
    let folders = Folders::find(Drive::Disk, path.as_ref())?;
    let data = std::fs::read_dir(folders.game.join("data"))
        .into_iter()
        .flatten()
        .flatten();
    let mut files = Vec::from_iter(
        data.map(|entry| entry.path())
            .chain([folders.game.join("js/plugins.js"), folders.own_file()]),
    );
    files.sort();
    Some(files)
}

fn files(folders: &Folders) -> Result<Vec<(String, String)>, Error> {
    let (project, own) = (Project::read(folders)?, OwnFile::read(folders)?);
    if let Some(fault) = own.text.as_ref().and_then(|own| project.maps.fault_in(own)) {
        return Err(fault.clone());
    }
    let name = folders.drive.name_of(&folders.top).unwrap_or_default();
    let mut files = (Importer::new(&project, &own).run(&name))
        .map_err(|cause| Error::new(&folders.top, cause))?;
    files.extend(own.text.map(|text| (OWN_FILE.into(), text)));
    Ok(files)
}
