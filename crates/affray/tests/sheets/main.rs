//! Packs with spreadsheets in them.

mod cells;
mod export;
mod files;
mod layout;
mod workbooks;

use affray::pack::{Pack, Source};
use affray::{PackError, Ruleset};

fn load<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Result<Ruleset, PackError> {
    let source = (files.iter()).try_fold(Source::new(), |all, (name, bytes)| all.file(name, bytes));
    Ruleset::compile(&source?)
}

#[track_caller]
fn pack_of(toml: &str) -> Pack {
    Ruleset::from_toml(toml).unwrap().pack().clone()
}

/// The files load as this TOML does, with no warning.
#[track_caller]
fn assert_reads<T: AsRef<[u8]>>(files: &[(&str, T)], toml: &str) {
    let rules = load(files).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(rules.pack(), &pack_of(toml));
    assert_eq!(rules.warnings(), []);
}

/// The files draw exactly one error or warning, which has all of these parts.
#[track_caller]
fn assert_says<T: AsRef<[u8]>>(files: &[(&str, T)], parts: &[&str]) {
    let found = match load(files) {
        Ok(rules) => rules.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    assert_eq!(found.len(), 1, "{found:#?}");
    let said = found[0].to_string();
    for part in parts {
        assert!(said.contains(part), "expected {part:?} in:\n{said}");
    }
}
