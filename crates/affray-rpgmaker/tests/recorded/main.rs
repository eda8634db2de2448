//! Figures recorded from RPG Maker's own engine, against those of the imported projects.
//!
//! They do not ship with Affray. Set `AFFRAY_RPGMAKER` to a folder of projects, each with its `oracle`, and pass `--ignored`.

mod actions;
mod params;

use std::path::{Path, PathBuf};

use affray::Ruleset;
use affray::pack::Member;
use serde_json::Value;

fn projects() -> Vec<(PathBuf, Ruleset)> {
    let folder = std::env::var_os("AFFRAY_RPGMAKER").expect("AFFRAY_RPGMAKER is set");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|own| own.unwrap().path());
    let all = Vec::from_iter(paths.map(|path| {
        let rules = Ruleset::compile(&affray_rpgmaker::source(&path).unwrap()).unwrap();
        (path, rules)
    }));
    assert!(!all.is_empty());
    all
}

fn rows(project: &Path, name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(project.join("oracle").join(name)).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A row's `kind`, `id` and `level`.
fn member(battler: &Value, id: &str) -> Member {
    let member =
        Member::from(format!("{}_{}", battler["kind"].as_str().unwrap(), battler["id"]).as_str())
            .id(id);
    battler["level"]
        .as_i64()
        .into_iter()
        .fold(member, Member::level)
}

/// Each way in which a row differs.
#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn equal<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, ours: T, theirs: T) {
        self.0
            .extend((ours != theirs).then(|| format!("{what} is {ours:?}, recorded {theirs:?}")));
    }

    fn near(&mut self, what: &str, ours: f64, theirs: f64, slack: f64) {
        self.0.extend(
            ((ours - theirs).abs() > slack).then(|| format!("{what} is {ours}, recorded {theirs}")),
        );
    }
}

#[test]
#[ignore = "needs AFFRAY_RPGMAKER"]
fn no_project_draws_a_warning() {
    for (path, rules) in projects() {
        assert_eq!(rules.warnings(), [], "{}", path.display());
    }
}
