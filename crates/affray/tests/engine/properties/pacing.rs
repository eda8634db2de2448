//! Random packs with casting, extra actions, repeats and actors who play themselves: further keys, laid over a pack with
//! mechanics.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::packs::{ENCOUNTER, SKILLS};
use super::values::*;
use super::{mechanics, packs};

pub fn pack() -> Json {
    let gauges = table([
        ("kind", word(&["charge_time"])),
        ("threshold", number(5, 30, 60)),
        ("ticks_per_round", number(2, 4, 5)),
    ]);
    let rules = table([
        ("pay_first", maybe(flag())),
        ("automatic", rarely(word(&["hp_percent < 50"]))),
        ("pick_weight", rarely(word(&["target.hp"]))),
    ]);
    let timed = table([
        ("cast_time", maybe(number(20, 150, 300))),
        ("uses_per_turn", rarely(number(1, 2, 3))),
    ]);
    let effect = prop_oneof![
        Just(json!({ "effect": "extra_action", "to": "self", "chance": 50 })),
        Just(json!({ "effect": "enter", "to": "allies" })),
        Just(json!({ "effect": "spend_turn" })),
        Just(json!({ "effect": "win", "chance": 10 })),
        Just(json!({ "effect": "taunt", "turns": "d3 - 1" })),
        Just(json!({ "effect": "guard", "amount": "hp - d20", "to": "self" })),
        Just(json!({ "effect": "physical", "amount": "d4" })),
    ];
    let own = table([
        ("target", word(&["all_enemies"])),
        ("side", word(&["enemy"])),
        ("always_hit", Just(json!(true)).boxed()),
        ("repeats", maybe(number(1, 2, 3))),
        ("picks", maybe(word(&["1", "3", "d3 - 1"]))),
        ("cast_time", maybe(number(20, 150, 300))),
        ("effects", list(effect.boxed(), 1..3)),
    ]);
    let keys = table([("rules", rules), ("skills", each(SKILLS, timed))]);
    let schedule = prop_oneof![
        3 => gauges,
        1 => table([("kind", word(&["declared", "rounds"]))]),
    ];
    let assemble = |(mut pack, schedule, own): (Value, Value, Value)| {
        pack["skills"][SKILLS[2]] = own;
        pack["rules"]["schedule"] = schedule;
        pack["encounters"][ENCOUNTER]["max_rounds"] = 6.into();
        pack
    };
    (joined(mechanics::over(packs::pack()), keys), schedule, own)
        .prop_map(assemble)
        .boxed()
}
