//! Compiles a test's pack, and reads what is said about one.

use affray::Ruleset;
use affray::pack::{Diagnostic, Source};

use super::dice;

/// `pack` together with `stock.toml` and the `probe` skill.
#[track_caller]
pub fn rules(pack: &str) -> Ruleset {
    let source = Source::new()
        .file("stock.toml", include_str!("stock.toml"))
        .and_then(|source| source.file("probe.toml", dice::probe_pack()))
        .and_then(|source| source.file("pack.toml", pack));
    match source.and_then(|source| Ruleset::compile(&source)) {
        Ok(rules) => rules,
        Err(error) => panic!("the test's pack is refused:\n{error}"),
    }
}

/// Each diagnostic as `path: message`.
pub fn messages(diagnostics: &[Diagnostic]) -> Vec<String> {
    let message = |found: &Diagnostic| format!("{}: {}", found.path, found.message);
    diagnostics.iter().map(message).collect()
}

/// Why `pack`, on its own, is refused.
#[track_caller]
pub fn errors(pack: &str) -> Vec<String> {
    let error = Ruleset::from_toml(pack).expect_err("the pack should be refused");
    messages(error.diagnostics())
}

/// What `pack`, on its own, loads in spite of.
#[track_caller]
pub fn warnings(pack: &str) -> Vec<String> {
    messages(Ruleset::from_toml(pack).unwrap().warnings())
}
