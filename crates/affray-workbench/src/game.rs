//! The game that is open, as its files have it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use affray::Ruleset;
use affray::internal::{Drive, WrittenNumber, rewrite, written_numbers};
use affray::pack::Source;
use affray_rpgmaker::internal::source_on;
use affray_session::Session;
use serde_json::{Value, json};

use crate::fault::{Fault, Result, ask};

pub(crate) enum Location {
    BuiltIn(String),
    Copy(PathBuf, BTreeMap<PathBuf, Vec<u8>>),
    Disk(PathBuf),
}

pub(crate) struct Game {
    location: Location,
    pub source: Source,
    pub rules: Ruleset,
    numbers: OnceCell<Vec<WrittenNumber>>,
}

impl Game {
    pub fn open(location: Location) -> Result<Self> {
        let source = match &location {
            Location::BuiltIn(name) => affray_packs::source(name)
                .ok_or_else(|| Fault::invalid(format!("there is no built-in game `{name}`")))?,
            Location::Copy(path, files) => source_on(Drive::Copy(files), path)?,
            Location::Disk(path) => source_on(Drive::Disk, path)?,
        };
        Ok(Self {
            rules: Ruleset::compile(&source)?,
            location,
            source,
            numbers: OnceCell::new(),
        })
    }

    /// What the command line would be given for it.
    pub fn argument(&self) -> String {
        match &self.location {
            Location::BuiltIn(name) => name.clone(),
            Location::Copy(path, _) | Location::Disk(path) => path.display().to_string(),
        }
    }

    pub fn numbers(&self) -> &[WrittenNumber] {
        self.numbers.get_or_init(|| written_numbers(&self.source))
    }

    /// The session's `pack_info`, and what else the pages offer.
    pub fn describe(&self) -> Result<Value> {
        let mut session = Session::new().with_ruleset(self.rules.clone());
        let (mut info, pack) = (
            ask(&mut session, &json!({ "op": "pack_info" }))?,
            self.rules.pack(),
        );
        let named = |id: &String, name: &Option<String>| json!({ "id": id, "name": name.as_ref().unwrap_or(id) });
        info["routes"] = (pack.routes.iter().map(|(id, own)| named(id, &own.name))).collect();
        let places = pack.places.iter().map(|(id, own)| {
            let mut place = named(id, &own.name);
            place["can_visit"] = (own.inn.is_some() || !own.shop.is_empty()).into();
            place["can_roam"] = (!own.encounters.is_empty()).into();
            place
        });
        info["places"] = places.collect();
        info["caveats"] = pack.caveats.values().map(|own| json!(own)).collect();
        Ok(info)
    }

    /// It writes nothing: the page offers them as downloads.
    pub fn files_with(&self, values: &[(String, String)]) -> Result<Value> {
        let mut built_in = BTreeMap::new();
        let drive = match &self.location {
            Location::BuiltIn(_) => {
                built_in.extend(
                    self.source
                        .files()
                        .map(|(name, text)| (name.into(), text.into())),
                );
                Drive::Copy(&built_in)
            }
            Location::Copy(_, files) => Drive::Copy(files),
            Location::Disk(_) => Drive::Disk,
        };
        let changed = rewrite(drive, &self.source, values)?;
        built_in.extend(
            changed
                .into_iter()
                .map(|file| (file.path, file.text.into_bytes())),
        );
        let files = built_in.iter().map(|(path, bytes)| json!({ "path": path.to_string_lossy(), "text": String::from_utf8_lossy(bytes) }));
        Ok(files.collect())
    }
}
