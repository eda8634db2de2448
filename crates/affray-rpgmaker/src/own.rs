//! The user's own pack file, whose entries take the places of imported ones.

use std::collections::BTreeMap;

use toml::de::DeTable;

use crate::Error;
use crate::project::{Folders, OWN_FILE, read_text};

#[derive(Default)]
pub(crate) struct OwnFile {
    pub text: Option<String>,
    /// Whether each has a `name`, by section and id.
    pub entries: BTreeMap<(String, String), bool>,
    /// Files that look as if they were meant to be it, from the project's folder.
    pub strays: Vec<String>,
}

impl OwnFile {
    /// The faults of its TOML are the pack's to report.
    pub fn read(folders: &Folders) -> Result<Self, Error> {
        let (mut own, path) = (Self::default(), folders.own_file());
        // Notepad adds the `.txt`, and Windows hides it.
        let names = [OWN_FILE.into(), format!("{OWN_FILE}.txt")];
        for folder in ["", "data/", "www/", "www/data/"] {
            let all = names.iter().map(|name| format!("{folder}{name}"));
            own.strays.extend(all.filter(|name| {
                let other = folders.top.join(name);
                other != path && folders.drive.is_file(&other)
            }));
        }
        if !folders.drive.has(&path) {
            return Ok(own);
        }
        let text = read_text(folders.drive, &path, "save it with the encoding UTF-8")?;
        for (section, entries) in DeTable::parse_recoverable(&text).0.get_ref() {
            for (id, entry) in entries.get_ref().as_table().into_iter().flatten() {
                let has_name = entry.get_ref().get("name").is_some();
                own.entries
                    .insert((section.to_string(), id.to_string()), has_name);
            }
        }
        own.text = Some(text);
        Ok(own)
    }
}
