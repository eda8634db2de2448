//! The example games that are built into Affray, as ordinary pack files.
//!
//! ```
//! use affray::{Battle, Ruleset};
//!
//! let source = affray_packs::source("classic").unwrap();
//! let rules = Ruleset::compile(&source)?;
//! let battle = Battle::start(&rules, "dragon", 7, &mut ())?;
//! assert_eq!(battle.teams().count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use affray::pack::Source;

struct BuiltIn {
    name: &'static str,
    /// Each file's name and text.
    files: &'static [(&'static str, &'static str)],
}

/// Embeds the named files of one folder under `packs/`.
macro_rules! built_in {
    ($name:literal: $($file:literal),+) => {
        BuiltIn {
            name: $name,
            files: &[$((
                concat!($name, "/", $file, ".toml"),
                include_str!(concat!("../packs/", $name, "/", $file, ".toml")),
            )),+],
        }
    };
}

const PACKS: &[BuiltIn] = &[
    built_in!("catcher": "abilities", "campaign", "creatures", "encounters", "items", "moves", "pack", "route", "tests", "weather"),
    built_in!("classic": "campaign", "encounters", "heroes", "items", "monsters", "pack", "route", "statuses", "tests"),
    built_in!("dungeon": "campaign", "encounters", "gear", "heroes", "monsters", "pack", "region", "route", "statuses", "tests"),
    built_in!("skirmish": "campaign", "encounters", "pack", "route", "tests", "watch", "wildlife", "wreckers"),
];

/// The names of the built-in packs.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    PACKS.iter().map(|pack| pack.name)
}

/// The files of a built-in pack, or `None` when there is none by that name.
pub fn source(name: &str) -> Option<Source> {
    let pack = PACKS.iter().find(|pack| pack.name == name)?;
    let source = (pack.files.iter()).try_fold(Source::new(), |source, (name, text)| {
        source.file(name, text)
    });
    Some(source.expect("embedded files are small, UTF-8 and named .toml"))
}
