//! Where a session gets its pack.

use std::path::PathBuf;

use affray::Ruleset;
use affray::pack::{Map, Source};
use serde::Deserialize;

use crate::fault::{Fault, Result};

/// Give exactly one of `built_in`, `path`, `files` and `pack`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PackSource {
    /// The name of a built-in pack.
    built_in: Option<String>,
    /// A file, a folder or an RPG Maker project, where the session may read files.
    path: Option<PathBuf>,
    /// The text of each file, by its name.
    files: Option<Map<String>>,
    /// The pack itself.
    #[cfg_attr(test, schemars(with = "Option<affray::pack::Pack>"))]
    pack: Option<String>,
    /// Overrides, each as `actors.ogre.stats.max_hp=250`.
    #[serde(default)]
    set: Vec<String>,
}

impl PackSource {
    pub fn compile(self, reads_files: bool) -> Result<Ruleset> {
        let source = match (self.built_in, self.path, self.files, self.pack) {
            (Some(name), None, None, None) => built_in(&name)?,
            (None, Some(path), None, None) if reads_files => from_path(path)?,
            (None, Some(_), None, None) => {
                return Err(Fault::new(
                    "no_files",
                    "this session reads no files; send their text in `files`",
                ));
            }
            (None, None, Some(files), None) => files
                .into_iter()
                .try_fold(Source::new(), |source, (name, text)| {
                    source.file(&name, text)
                })?,
            (None, None, None, Some(pack)) => Source::new().file("pack.json", pack)?,
            _ => {
                return Err(Fault::invalid(
                    "give exactly one of `built_in`, `path`, `files` and `pack`",
                ));
            }
        };
        Ok(Ruleset::compile(
            &self
                .set
                .iter()
                .fold(source, |source, assignment| source.set(assignment)),
        )?)
    }
}

fn from_path(path: PathBuf) -> std::result::Result<Source, affray::PackError> {
    #[cfg(feature = "rpgmaker")]
    return affray_rpgmaker::source(path);
    #[cfg(not(feature = "rpgmaker"))]
    Source::from_path(path)
}

pub(crate) fn built_in_names() -> Vec<&'static str> {
    #[cfg(feature = "built-in")]
    return affray_packs::names().collect();
    #[cfg(not(feature = "built-in"))]
    Vec::new()
}

fn built_in(name: &str) -> Result<Source> {
    #[cfg(feature = "built-in")]
    if let Some(source) = affray_packs::source(name) {
        return Ok(source);
    }
    Err(Fault::new(
        "unknown_pack",
        format!(
            "there is no built-in pack `{name}`; this build has {:?}",
            built_in_names()
        ),
    ))
}
