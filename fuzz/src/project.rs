//! Imports an RPG Maker project that is on no disk, and now and then plays it.

use std::path::{Path, PathBuf};

use affray::Ruleset;
use affray::internal::Drive;
use fastrand::Rng;
use serde_json::Value;

/// `files` has each of the data folder's, by its stem. The importer may refuse them, but the loader must take what it
/// writes, since a designer cannot mend that.
pub fn play(files: &Value, rng: &mut Rng) {
    let file = |(stem, table): (&String, &Value)| {
        let path = PathBuf::from(format!("game/data/{stem}.json"));
        (path, table.to_string().into_bytes())
    };
    let files = files.as_object().into_iter().flatten().map(file).collect();
    let (drive, top) = (Drive::Copy(&files), Path::new("game"));
    if !drive.is_file(&top.join("data/System.json")) {
        return;
    }
    if let Ok(source) = affray_rpgmaker::internal::source_on(drive, top) {
        let rules = Ruleset::compile(&source)
            .unwrap_or_else(|problems| panic!("an imported pack is refused:\n{problems}"));
        // Its battles take many times as long as its import.
        if rng.u8(..8) == 0 {
            crate::play::pack(Ok(rules), rng);
        }
    }
}
