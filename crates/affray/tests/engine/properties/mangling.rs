//! Damaged packs are refused or loaded, and never panic.

use affray::pack::Source;
use affray::{Battle, Ruleset};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{for_all, packs};

const TOML: &str = r#"format = 1
name = "Épreuve"
charts.c.fire = { grass = 200 }
damage_types.fire = { attack = "matk", chart = "c" }
statuses.burn = { duration = 3, tick_hp = -2, modifiers = { def = -1 } }
[skills.bolt]
effects = [{ effect = "magical", damage_type = "fire", power = 4 }]
cost = { focus = 1 }
applies = [{ status = "burn", chance = 35 }]
[actors.hero]
stats = { max_hp = 40, matk = 4 }
skills = ["bolt"]
resources = { focus = { max = 3, refresh = 1 } }
ai.rules = [{ skill = "bolt", when = { self_hp_below = 80 } }]
[encounters.test]
max_rounds = 9
teams = [{ id = "a", members = ["hero"] }, { id = "b", members = [{ actor = "hero", count = 2, hp = 5 }] }]
"#;
const OVERRIDE: &str = r#"encounters.test.teams.b.members.0.stats={ "atk" = 3 }"#;

const SCRAPS: &[&str] = &[
    "",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    ".",
    "=",
    ":",
    "#",
    "\\",
    "\n",
    "\r",
    "\0",
    "é",
    "\u{feff}",
    "-",
    "0",
    "99999999999999999999",
];
const VALUES: &[&str] = &[
    "0",
    "-1",
    "0.7",
    "1e999",
    "nan",
    "9223372036854775807",
    "-9223372036854775808",
    "true",
    "null",
    "\"\"",
    "\"é#\"",
    "[]",
    "[[]]",
    "{}",
    "[{}]",
];

#[derive(Clone, Debug)]
enum Edit {
    /// Puts a scrap in place of some characters, which mostly breaks the syntax.
    Splice(Index, usize, &'static str),
    /// Puts another value in place of a number, which mostly keeps it.
    Replace(Index, &'static str),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let splice = (any::<Index>(), 0..8_usize, select(SCRAPS))
        .prop_map(|(at, cut, scrap)| Edit::Splice(at, cut, scrap));
    let replace = (any::<Index>(), select(VALUES)).prop_map(|(at, value)| Edit::Replace(at, value));
    vec(prop_oneof![splice, replace], 1..4)
}

fn mangle(text: &str, edits: &[Edit]) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for edit in edits {
        let (start, length, new) = match *edit {
            Edit::Splice(at, cut, scrap) => (at.index(text.len()), cut, scrap),
            Edit::Replace(at, value) => {
                let starts_number =
                    |&at: &usize| text[at].is_ascii_digit() && " :".contains(text[at - 1]);
                let numbers: Vec<_> = (1..text.len()).filter(starts_number).collect();
                let start = if numbers.is_empty() {
                    0
                } else {
                    *at.get(&numbers)
                };
                (
                    start,
                    text[start..]
                        .iter()
                        .take_while(|c| c.is_ascii_digit())
                        .count(),
                    value,
                )
            }
        };
        text.splice(start..text.len().min(start + length), new.chars());
    }
    text.into_iter().collect()
}

fn assert_handled(source: Source) {
    match Ruleset::compile(&source) {
        Ok(rules) => {
            for id in rules.pack().encounters.keys() {
                Battle::start(&rules, id, 1, &mut ())
                    .unwrap()
                    .play_out(&mut ());
            }
        }
        Err(error) => {
            assert!(
                error.to_string().contains("error: "),
                "refused without a reason"
            );
            assert!(
                error
                    .diagnostics()
                    .iter()
                    .all(|found| found.location.is_some()),
                "{error}"
            );
        }
    }
}

#[test]
fn mangled_toml() {
    for_all(600, edits(), |edits| {
        assert_handled(Source::new().file("p.toml", mangle(TOML, &edits)).unwrap())
    });
}

#[test]
fn mangled_json() {
    for_all(100, (packs::pack(), edits()), |(pack, edits)| {
        assert_handled(
            Source::new()
                .file("p.json", mangle(&pack.to_string(), &edits))
                .unwrap(),
        );
    });
}

#[test]
fn mangled_overrides() {
    let source = Source::new().file("p.toml", TOML).unwrap();
    assert!(Ruleset::compile(&source.clone().set(OVERRIDE)).is_ok());
    for_all(200, edits(), |edits| {
        assert_handled(source.clone().set(&mangle(OVERRIDE, &edits)))
    });
}
