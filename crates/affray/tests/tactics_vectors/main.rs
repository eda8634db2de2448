//! Results recorded from Parry, another engine with the same tactics rules, played in this one.
//!
//! They do not ship with Affray. Set `AFFRAY_VECTORS` to their folder and pass `--ignored`. Each case
//! becomes a pack of its own, and is played through the public API.

mod damage;
mod movement;
mod order;
mod targeting;

use std::fmt::Debug;
use std::path::Path;

use affray::extension::Extensions;
use affray::pack::Source;
use affray::{Battle, Ruleset, Sink};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[test]
#[ignore = "needs AFFRAY_VECTORS"]
fn damage_agrees() {
    check_file("damage.jsonl", damage::check);
}

#[test]
#[ignore = "needs AFFRAY_VECTORS"]
fn movement_agrees() {
    check_file("movement.jsonl", movement::check);
}

#[test]
#[ignore = "needs AFFRAY_VECTORS"]
fn order_agrees() {
    check_file("order.jsonl", order::check);
}

#[test]
#[ignore = "needs AFFRAY_VECTORS"]
fn targeting_agrees() {
    check_file("targeting.jsonl", targeting::check);
}

/// Checks every case of a file, and reports all that fail.
fn check_file<Case: DeserializeOwned>(name: &str, check: fn(Case) -> Checked) {
    let folder = std::env::var_os("AFFRAY_VECTORS").expect("AFFRAY_VECTORS should name a folder");
    let path = Path::new(&folder).join(name);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let (mut cases, mut failures) = (0, Vec::new());
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        cases += 1;
        let mut fields: Map<String, Value> = serde_json::from_str(line).expect("a JSON object");
        let id = fields.remove("id").expect("an `id`");
        let case = serde_json::from_value(fields.into()).map_err(Into::into);
        if let Err(failure) = case.and_then(check) {
            failures.push(format!("{id}: {failure}"));
        }
    }
    assert!(cases > 0, "{} is empty", path.display());
    assert!(
        failures.is_empty(),
        "{} of {cases} cases fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
    println!("{name}: {cases} cases agree");
}

/// Starts the encounter called `case`. A key whose value is null counts as left out.
fn start(mut pack: Value, extensions: &Extensions, events: &mut impl Sink) -> Checked<Battle> {
    drop_nulls(&mut pack);
    let source = Source::new().file("case.json", pack.to_string())?;
    let rules = Ruleset::compile_with(&source, extensions)?;
    Ok(Battle::start(&rules, "case", 1, events)?)
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// The id of a combatant. It is padded so that ids sort as their indices do.
fn id(index: usize) -> String {
    format!("c{index:04}")
}

fn ids(indices: impl IntoIterator<Item = usize>) -> Vec<String> {
    indices.into_iter().map(id).collect()
}

fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Checked {
    if found == expected {
        return Ok(());
    }
    Err(format!("{what} is {found:?}, not {expected:?}").into())
}

fn close(what: &str, found: f64, expected: f64) -> Checked {
    if (found - expected).abs() <= 0.001 * expected.abs().max(1.0) {
        return Ok(());
    }
    Err(format!("{what} is {found}, not {expected}").into())
}

fn stands_at(battle: &Battle, actor: &str, [x, y]: [f64; 2]) -> Checked {
    let found = battle.actor(actor).and_then(|actor| actor.at());
    let found = found.ok_or_else(|| format!("{actor} has no position"))?;
    close(&format!("the x of {actor}"), found.x, x)?;
    close(&format!("the y of {actor}"), found.y, y)
}
