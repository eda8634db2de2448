//! Random text where a formula belongs.

use std::cell::Cell;

use affray::{Battle, Ruleset};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::for_all;

const VALUES: &[&str] = &[
    "0",
    "1",
    "0.5",
    "25%",
    "1000000000",
    "999999999999999999999999999999",
    "0.000000000000000000000000001",
    "atk",
    "target.hp",
    "hp_percent",
    "hit.damage",
    "2d6",
    "100d1000000",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "^", "<", "==", "and", "or"];
const SCRAPS: &[&str] = &[
    "(", ")", ",", ".", "?", ":", "'", "\"", "%", "d", "_", "é", "×", "\n", " ", "min", "has",
    "target", "not",
];

fn well_formed() -> impl Strategy<Value = String> {
    let value = select(VALUES).prop_map(String::from);
    value.prop_recursive(5, 24, 2, |inner| {
        let of_one = select(&["-", "not", "abs", "floor", "ceil", "round", "sqrt"][..]);
        prop_oneof![
            3 => (inner.clone(), select(OPERATORS), inner.clone()).prop_map(|(a, sign, b)| format!("({a} {sign} {b})")),
            1 => (of_one, inner.clone()).prop_map(|(name, a)| format!("({name}({a}))")),
            1 => (select(&["min", "max", "mod"][..]), inner.clone(), inner)
                .prop_map(|(name, a, b)| format!("{name}({a}, {b})")),
        ]
    })
}

#[test]
fn any_formula_is_refused_with_a_message_or_plays_to_the_end() {
    let scraps = vec(
        prop_oneof![select(VALUES), select(OPERATORS), select(SCRAPS)],
        0..8,
    );
    let text = prop_oneof![2 => well_formed(), 2 => scraps.prop_map(|scraps| scraps.concat()), 1 => ".{0,12}"];
    let (played, refused) = (Cell::new(0), Cell::new(0));
    for_all(400, text, |text| {
        let effects = ["physical", "heal", "shield", "delay"]
            .map(|kind| json!({ "effect": kind, "amount": text }));
        let team = |id| json!({ "id": id, "members": ["rat"] });
        let pack = json!({
            "statuses": { "odd": { "duration": 2, "tick_hp": text, "modifiers": { "atk": 7 } } },
            "skills": { "bite": { "effects": effects, "applies": [{ "status": "odd", "strength": text }] } },
            "actors": { "rat": { "stats": { "max_hp": 1_000_000_000, "atk": 3 }, "skills": ["bite"] } },
            "encounters": { "test": { "max_rounds": 2, "teams": [team("red"), team("blue")] } },
        });
        match Ruleset::from_json(pack.to_string()) {
            Ok(rules) => {
                let mut battle = Battle::start(&rules, "test", 1, &mut ()).unwrap();
                battle.play_out(&mut ());
                assert!(
                    battle
                        .actors()
                        .all(|rat| (0..=rat.max_hp()).contains(&rat.hp()))
                );
                played.set(played.get() + 1);
            }
            Err(error) => {
                assert!(error.to_string().contains("error: skills.bite."), "{error}");
                refused.set(refused.get() + 1);
            }
        }
    });
    assert!(
        played.get() > 50 && refused.get() > 50,
        "{played:?} {refused:?}"
    );
}
