//! Random packs with declared rounds, turn control and ground that matters: further keys, laid over a pack with tactics and
//! mechanics.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::packs::{ACTORS, ENCOUNTER, SKILLS, STATUSES};
use super::values::*;
use super::{mechanics, tactics};

const ZONED: &[&str] = &["z0", "z1"];

pub fn pack() -> Json {
    let declared = table([
        ("kind", word(&["declared"])),
        ("swap_priority", maybe(number(-1, 2, 9))),
        ("lost_target", maybe(word(&["random", "first", "fail"]))),
        ("follow_swaps", maybe(flag())),
        ("keep_choices", maybe(flag())),
    ]);
    let rules = table([
        (
            "speed",
            rarely(word(&["initiative + d6", "-initiative", "max_hp ^ 9"])),
        ),
        ("tiles", table([("~", tile()), ("*", tile())])),
        ("triggers", list(trigger(), 0..3)),
    ]);
    let zoned = table([
        ("duration", word(&["battle"])),
        ("tick_hp", maybe(number(-3, 2, 9))),
        ("prevents_action", rarely(rarely(flag()))),
        ("modifiers", some(&["def", "max_hp"], number(-3, 3, 9))),
        ("auras", rarely(auras())),
    ]);
    let actor = table([
        ("auras", rarely(auras())),
        (
            "movement",
            maybe(table([
                ("rate", number(1, 4, 9)),
                ("any_order", flag()),
                ("jump", maybe(number(0, 2, 3))),
            ])),
        ),
    ]);
    let keys = table([
        ("rules", rules),
        (
            "statuses",
            joined(
                each(ZONED, zoned),
                each(STATUSES, table([("auras", rarely(auras()))])),
            ),
        ),
        ("actors", each(ACTORS, actor)),
        (
            "skills",
            each(SKILLS, table([("priority", maybe(number(-1, 1, 9)))])),
        ),
    ]);
    let own = table([
        ("effects", list(effect(), 1..3)),
        ("any_time", flag()),
        (
            "range",
            maybe(table([
                ("max", number(1, 2, 3)),
                ("per_height", number(0, 1, 2)),
            ])),
        ),
    ]);
    let assemble = |(mut pack, declared, ties, own, shows): (Value, Value, Value, Value, bool)| {
        pack["skills"][SKILLS[2]] = own;
        if !declared.is_null() {
            pack["rules"]["schedule"] = declared;
            pack["encounters"][ENCOUNTER]["teams"][1]["shows_intents"] = shows.into();
        }
        pack["rules"]["schedule"]["ties"] = ties;
        pack["encounters"][ENCOUNTER]["max_rounds"] = 6.into();
        pack
    };
    (
        joined(mechanics::over(tactics::pack()), keys),
        maybe(declared),
        word(&["id", "random"]),
        own,
        any::<bool>(),
    )
        .prop_map(assemble)
        .boxed()
}

fn tile() -> Json {
    table([
        ("height", maybe(number(-1, 2, 1_000))),
        ("cover", maybe(number(0, 40, 1_000))),
        ("costs", some(&["grass"], number(1, 3, 4))),
        ("bars", rarely(list(word(&["grass"]), 1..2))),
        (
            "modifiers",
            some(&["def", "max_hp", "initiative"], number(-3, 3, 9)),
        ),
        ("statuses", list(word(ZONED), 0..2)),
    ])
}

fn auras() -> Json {
    let aura = table([
        ("status", word(ZONED)),
        ("within", maybe(number(0, 3, 9))),
        ("of", maybe(word(&["ally", "enemy", "anyone"]))),
    ]);
    list(aura, 1..2)
}

fn effect() -> Json {
    let own = prop_oneof![
        3 => table([("effect", word(&["extra_turn", "spend_turn", "swap", "exchange", "physical"]))]),
        1 => table([("effect", word(&["push"])), ("amount", number(-3, 3, STAT))]),
        1 => table([("effect", word(&["terrain"])), ("tile", word(&["~", "*", "#", "."])), ("amount", maybe(number(0, 1, STAT)))]),
    ];
    joined(own.boxed(), table([("to", rarely(word(&["self"])))]))
}

fn trigger() -> Json {
    let whose = || ("of", maybe(word(&["enemy", "anyone"])));
    let change = |before, amount| {
        Just(json!({ "before": before, "effect": "change", "amount": amount })).boxed()
    };
    let reaction = || {
        table([
            ("effects", list(effect(), 1..2)),
            ("per_round", number(1, 2, 3)),
            whose(),
        ])
    };
    prop_oneof![
        change(
            "damage_dealt",
            "event.amount + target.angle / 45 + user.height - target.cover / 9 + target.rank + count(all, each.in_sight)"
        ),
        change("priority", "event.amount + has_turn"),
        change("speed", "d9"),
        table([
            ("before", word(&["step"])),
            whose(),
            ("when", word(&["event.amount > 1", "event.distance < 2"])),
            ("effect", word(&["cancel", "physical"]))
        ]),
        joined(table([("before", word(&["step", "speed"]))]), reaction()),
        joined(
            table([(
                "on",
                word(&[
                    "step",
                    "moved",
                    "collision",
                    "hit_taken",
                    "turn_start",
                    "turn_end",
                    "battle_start",
                    "status_gained"
                ])
            )]),
            reaction()
        ),
    ]
    .boxed()
}
