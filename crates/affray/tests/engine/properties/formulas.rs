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

/// A formula of whole numbers with its value, which is worked out here. `atk` is 3, `luck` -2, and two stand with 5 HP each.
fn with_value() -> impl Strategy<Value = (String, i64)> {
    const KNOWN: &[(&str, i64)] = &[
        ("0", 0),
        ("2", 2),
        ("atk", 3),
        ("target.luck", -2),
        ("def", 0),
        ("hp", 5),
        ("sum(all, each.hp - each.atk)", 4),
    ];
    let known = select(KNOWN).prop_map(|(text, value)| (text.to_owned(), value));
    known.prop_recursive(5, 20, 3, |inner| {
        (0..18_usize, inner.clone(), inner.clone(), inner).prop_map(
            |(shape, (a, x), (b, y), (c, z))| {
                let all = [
                    (format!("({a} + {b})"), x + y),
                    (format!("({a} - {b})"), x - y),
                    (format!("clamp({a} * {b}, -9, 9)"), (x * y).clamp(-9, 9)),
                    (format!("floor({a} / 2)"), x.div_euclid(2)),
                    (format!("({a} < {b})"), (x < y).into()),
                    (format!("({a} >= {b})"), (x >= y).into()),
                    (format!("({a} != {b})"), (x != y).into()),
                    (format!("({a} and {b})"), (x != 0 && y != 0).into()),
                    (format!("({a} or {b})"), (x != 0 || y != 0).into()),
                    (format!("(not {a})"), (x == 0).into()),
                    (format!("({a} ? {b} : {c})"), if x != 0 { y } else { z }),
                    (format!("max({a}, {b}, {c})"), x.max(y).max(z)),
                    (format!("min({a}, {b})"), x.min(y)),
                    (format!("less({a}, {b})"), y - x),
                    (format!("either({a}, {b})"), if x > 0 { x } else { y - x }),
                    (format!("above({a})"), if x < 5 { 2 + x } else { x }),
                    (
                        format!("twist({a}, {b})"),
                        if (if x != 0 { x } else { y }) < 1 {
                            x
                        } else {
                            y
                        },
                    ),
                    (format!("round({a} / 2)"), (x + x.signum()) / 2),
                ];
                all[shape].clone()
            },
        )
    })
}

#[test]
fn flat_code_gives_what_the_formula_says() {
    for_all(600, with_value(), |(text, value)| {
        let team = |id| json!({ "id": id, "members": ["rat"] });
        let pack = json!({
            "formulas": {
                "less": { "of": ["a", "b"], "gives": "b - a" },
                "either": { "of": ["a", "b"], "gives": "a > 0 ? a : less(a, b)" },
                "twist": { "of": ["a", "b"], "gives": "(a ? a : b) < 1 ? a : b" },
                "above": { "of": ["a"], "gives": "count(all, each.hp > a) + a" },
            },
            "skills": { "note": { "target": "self", "effect": "set_variable", "variable": "found", "amount": text } },
            "actors": { "rat": { "stats": { "max_hp": 5, "atk": 3, "luck": -2 }, "skills": ["note"] } },
            "encounters": { "test": { "teams": [team("red"), team("blue")] } },
        });
        if text.len() <= affray::limits::FORMULA_LENGTH {
            let mut battle = Battle::start(
                &Ruleset::from_json(pack.to_string()).unwrap(),
                "test",
                1,
                &mut (),
            )
            .unwrap();
            battle.step_turn(&mut ());
            assert_eq!(battle.view().variable("found"), value, "{text}");
        }
    });
}
