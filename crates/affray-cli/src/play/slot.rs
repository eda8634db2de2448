//! The file that a game is saved in. A file is replaced only while it holds this game's own last save.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use affray::{Save, SaveError};

pub struct Slot {
    folder: PathBuf,
    /// Where the game was last saved or read from, and what the file held then.
    own: Option<(PathBuf, Save)>,
}

impl Slot {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            own: None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.own.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn read(&mut self, path: &Path) -> Result<Save, SaveError> {
        let save = Save::read(self.folder.join(path))?;
        self.own = Some((path.into(), save.clone()));
        Ok(save)
    }

    /// For when another game begins.
    pub fn release(&mut self) {
        self.own = None;
    }

    /// A name like `stem` that no file has. The stem is a pack's text, so it must not choose the folder.
    pub fn free_name(&self, stem: &str) -> String {
        let is_plain = |sign: &char| sign.is_alphanumeric() || *sign == '_';
        let stem: String = stem.chars().filter(is_plain).take(40).collect();
        let stem = if stem.is_empty() { "battle" } else { &stem };
        let names = (1..).map(|number| match number {
            1 => format!("{stem}.save"),
            _ => format!("{stem}-{number}.save"),
        });
        let mut free = names.filter(|name| self.folder.join(name).symlink_metadata().is_err());
        free.next().unwrap_or_default()
    }

    pub fn write(&mut self, path: &Path, save: Save) -> Result<(), String> {
        let (file, name) = (self.folder.join(path), path.display());
        let is_ours = self.own.as_ref().is_some_and(|(own, last)| {
            own == path && Save::read(&file).is_ok_and(|found| found.to_json() == last.to_json())
        });
        if !is_ours {
            // Claiming the name in one step keeps two games from taking the same one.
            File::create_new(&file).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => format!("{name} is taken; choose another name"),
                ErrorKind::NotFound => format!("cannot write {name}: no such folder"),
                kind => format!("cannot write {name}: {kind}"),
            })?;
        }
        if let Err(error) = save.write(&file) {
            if !is_ours {
                let _ = fs::remove_file(&file);
            }
            return Err(error.to_string());
        }
        self.own = Some((path.into(), save));
        Ok(())
    }
}
