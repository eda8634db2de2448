//! Automatic copies of the household's file, in the folder `backups` beside it. Each is a household's file itself.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::fmt::strtime;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Error, Result};
use crate::limits;

/// In a file's name, where colons cannot be.
const MOMENT: &str = "%Y%m%dT%H%M%SZ";

/// What a backup was made before. Each is counted apart, so that tidying the shop pushes out no hero's last copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    Daily,
    Import,
    Restore,
    HeroRemoval,
    Removal,
    Migration,
}

#[derive(Debug, Serialize)]
pub(crate) struct Backup {
    /// They count up, whatever the clock does.
    id: i64,
    at: Timestamp,
    occasion: Occasion,
    /// Its name in the folder, such as `household-0012-20260310T150000Z-daily.sqlite`.
    file: String,
}

#[derive(Debug)]
pub(crate) struct Backups {
    household: PathBuf,
    folder: PathBuf,
    prefix: String,
}

impl Backups {
    /// `None` for a household that has no file.
    pub fn beside(household: &Path) -> Option<Self> {
        let stem = household.file_stem().filter(|&stem| stem != ":memory:")?;
        Some(Self {
            household: household.into(),
            folder: household.with_file_name("backups"),
            prefix: format!("{}-", stem.display()),
        })
    }

    /// Newest first. Any other file in the folder is left alone.
    pub fn list(&self) -> Result<Vec<Backup>> {
        let files = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.map_err(|cause| self.failure(cause))?,
        };
        let names = files.filter_map(|file| file.ok()?.file_name().into_string().ok());
        let mut backups = Vec::from_iter(names.filter_map(|name| self.read_name(name)));
        backups.sort_by_key(|backup| Reverse(backup.id));
        Ok(backups)
    }

    fn read_name(&self, file: String) -> Option<Backup> {
        let name = file.strip_prefix(&self.prefix)?.strip_suffix(".sqlite")?;
        let (id, rest) = name.split_once('-')?;
        let (at, occasion) = rest.split_once('-')?;
        let at = strtime::parse(MOMENT, at).and_then(|at| at.to_datetime());
        Some(Backup {
            id: id.parse::<u32>().ok()?.into(),
            at: jiff::tz::Offset::UTC.to_timestamp(at.ok()?).ok()?,
            occasion: Occasion::deserialize(json!(occasion)).ok()?,
            file,
        })
    }

    pub fn path_of(&self, id: i64) -> Result<PathBuf> {
        let backup = self.list()?.into_iter().find(|backup| backup.id == id);
        let backup = backup.ok_or_else(|| Error::not_found("backup"))?;
        Ok(self.folder.join(backup.file))
    }

    /// Copies what has been committed, and so nothing of a transaction that is under way.
    pub fn make(&self, occasion: Occasion, at: Timestamp) -> Result {
        let earlier = self.list()?;
        let name = format!(
            "{}{:04}-{}-{}.sqlite",
            self.prefix,
            earlier.first().map_or(1, |latest| latest.id + 1),
            at.strftime(MOMENT),
            json!(occasion).as_str().unwrap_or_default(),
        );
        self.write(&name).map_err(|cause| self.failure(cause))?;
        let kept = match occasion {
            Occasion::Daily => limits::DAILY_BACKUPS,
            _ => limits::OTHER_BACKUPS,
        };
        let alike = earlier.iter().filter(|backup| backup.occasion == occasion);
        alike
            .skip(kept - 1)
            .try_for_each(|backup| fs::remove_file(self.folder.join(&backup.file)))
            .map_err(|cause| self.failure(cause))
    }

    /// It gets its name only once it is whole and on the disk.
    fn write(&self, name: &str) -> io::Result<()> {
        let partial = self.folder.join(format!("{}partial", self.prefix));
        fs::create_dir_all(&self.folder)?;
        let file = File::create(&partial)?;
        // It holds the PIN's hash too.
        file.set_permissions(fs::metadata(&self.household)?.permissions())?;
        let target = partial.as_os_str().as_encoded_bytes();
        Connection::open(&self.household)
            .and_then(|reader| reader.execute("VACUUM INTO CAST(? AS TEXT)", [target]))
            .map_err(io::Error::other)?;
        file.sync_all()?;
        drop(file);
        fs::rename(partial, self.folder.join(name))?;
        #[cfg(unix)]
        File::open(&self.folder)?.sync_all()?;
        Ok(())
    }

    fn failure(&self, cause: io::Error) -> Error {
        let folder = self.folder.display();
        Error::storage(format!("no backup can be kept in {folder}: {cause}"))
    }
}
