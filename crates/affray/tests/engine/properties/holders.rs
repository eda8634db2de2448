//! Random packs in which every kind of holder has triggers on every point: further keys, laid over a pack with mechanics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::mechanics::{self, effects};
use super::packs::{ACTORS, ENCOUNTER, SKILLS};
use super::values::*;

const ABILITIES: &[&str] = &["b0", "b1"];
const FURTHER: &[&str] = &["x0", "x1", "x2", "team", "field"];
const STANDING: &[&str] = &[
    "hp_percent < 70",
    "count(allies, each.has(x0)) > 0",
    "mod(battle.round, 2)",
    "has(field) or mana > 3",
    "enemies > 1",
    "points > 1",
    "turns_left(x1) == 1",
    "sum(everyone, each.hp) > 60",
    "last_skill > 0",
    "cooldown(k1) + pp(k1) + items(i0) > 1",
    "highest(enemies, each.distance) > 2",
    "shield > 0",
];
const CONDITIONS: &[&str] = &[
    "hp_percent < 80",
    "target.hp > user.hp",
    "subject.is_ally",
    "points > 0",
    "mod(turn, 2)",
    "true",
];

/// Each with whether it has a moment after, and what may be done before.
const OCCASIONS: &[(&str, bool, &str)] = &[
    ("battle_start", true, ""),
    ("turn_start", true, ""),
    ("turn_end", true, ""),
    ("downed", true, "cancel"),
    ("leaving", true, ""),
    ("revived", true, ""),
    ("moved", true, ""),
    ("skill_used", true, "cancel redirect"),
    ("targeting", true, "cancel redirect"),
    ("targeted", true, "cancel redirect"),
    ("hit_roll", false, "change"),
    ("evade_roll", false, "change"),
    ("missed", true, "cancel"),
    ("dodged", true, "cancel"),
    ("critical_hit", false, "change"),
    ("damage_dealt", true, "change cancel redirect share"),
    ("damage_taken", true, "change cancel redirect share"),
    ("healing_given", true, "change cancel redirect"),
    ("healing_taken", true, "change cancel redirect"),
    ("hp_changed", true, "change cancel"),
    ("attack", false, "change"),
    ("defense", false, "change"),
    ("foe_defense", false, "change"),
    ("effectiveness_taken", false, "change"),
    ("critical_roll", false, "change"),
    ("hit_dealt", true, ""),
    ("status_roll", false, "change"),
    ("resist_roll", false, "change"),
    ("status_given", true, "change cancel redirect"),
    ("status_gained", true, "change cancel redirect"),
    ("status_lost", true, ""),
    ("resource_changed", true, "change cancel"),
];

pub fn over(base: Json) -> Json {
    let shared = || {
        table([
            ("triggers", triggers()),
            ("modifiers", modifiers()),
            ("starts_with", starts_with()),
        ])
    };
    let points =
        Just(json!({ "resources": { "points": { "max": 4, "start": 2, "refresh": 1 } } })).boxed();
    let rules = table([
        ("triggers", triggers()),
        ("team", joined(shared(), points)),
        ("field", maybe(shared())),
        (
            "hit",
            rarely(word(&[
                "roll.luck > 1",
                "skill.accuracy * 0.9 - target.eva",
            ])),
        ),
        ("critical", rarely(word(&["roll.luck == 4"]))),
        (
            "damage",
            rarely(word(&[
                "hit.attack + hit.power * (1 + hit.critical) - hit.defense / 2",
            ])),
        ),
        ("target_rolls", Just(json!({ "luck": "d4" })).boxed()),
    ]);
    let held_by = |holder: &str| Just(json!({ "held_by": holder })).boxed();
    let own = table([
        (
            "counts",
            maybe(word(&["rounds", "turn_starts", "source_turns"])),
        ),
        ("types", rarely(list(word(&["grass"]), 0..2))),
        ("opposite", rarely(word(&["s2"]))),
    ]);
    let statuses = table([
        ("x0", joined(status(), own.clone())),
        ("x1", joined(status(), own.clone())),
        ("x2", joined(status(), own)),
        ("team", joined(status(), held_by("team"))),
        ("field", joined(status(), held_by("field"))),
    ]);
    let actor = table([
        ("abilities", list(word(ABILITIES), 0..2)),
        ("starts_with", starts_with()),
        ("carries", each(&["i0", "i1"], number(0, 2, 9))),
    ]);
    let ability = table([("triggers", triggers()), ("modifiers", modifiers())]);
    let keys = table([
        ("rules", rules),
        ("statuses", statuses),
        ("abilities", each(ABILITIES, ability)),
        ("actors", each(ACTORS, actor)),
    ]);
    let skill = table([
        (
            "cost",
            rarely(some(&["points", "hp"], word(&["1", "points / 2"]))),
        ),
        ("cooldown", rarely(word(&["d2"]))),
        ("can_target", rarely(word(&["target.hp > 3"]))),
        ("modifiers", rarely(modifiers())),
        ("triggers", rarely(triggers())),
    ]);
    let weights = vec(maybe(word(&["2", "hp / 10"])), 4);
    let assemble = |(mut pack, own, skills, weights): (Value, Value, Vec<Value>, Vec<Value>)| {
        pack["skills"][SKILLS[3]] = own;
        for (id, keys) in SKILLS[1..].iter().zip(skills) {
            pack["skills"][id] = merged(pack["skills"][id].take(), keys);
        }
        let rules = pack["actors"][ACTORS[0]]["ai"]["rules"].as_array_mut();
        for (rule, weight) in rules
            .unwrap()
            .iter_mut()
            .zip(weights)
            .filter(|(_, weight)| !weight.is_null())
        {
            (rule["weight"], rule["lowest"]) = (weight, "target.atk + d2".into());
        }
        pack["encounters"][ENCOUNTER]["max_rounds"] = 6.into();
        pack
    };
    (
        joined(mechanics::over(base), keys),
        deed(),
        vec(skill, 3),
        weights,
    )
        .prop_map(assemble)
        .boxed()
}

fn starts_with() -> Json {
    rarely(list(word(FURTHER), 1..3))
}

fn modifiers() -> Json {
    let modifier = prop_oneof![
        table([
            ("flat", number(-5, 9, STAT)),
            ("when", maybe(word(STANDING)))
        ]),
        table([(
            "add_percent",
            word(&["hp_percent / 3", "10 * count(fallen)", "atk"])
        )]),
    ];
    some(
        &["atk", "def", "initiative", "acc", "max_hp"],
        maybe(modifier.boxed()),
    )
}

fn status() -> Json {
    let of_its_own = prop_oneof![
        table([
            ("on", word(&["expired"])),
            ("effect", word(&["down", "buff"])),
            ("to", word(&["self", "source", "bearer"]))
        ]),
        Just(
            json!({ "on": "turn_start", "by": "source", "effect": "resource", "resource": "hp", "amount": 2, "steals": true })
        ),
        Just(json!({ "on": "damage_taken", "of": "source", "consumes": true })),
        Just(
            json!({ "on": "turn_end", "effect": "resource", "resource": "charge", "amount": -1, "limit": 2 })
        ),
    ];
    let all = (triggers(), maybe(of_its_own.boxed())).prop_map(|(mut listed, own)| {
        listed
            .as_array_mut()
            .unwrap()
            .extend(Some(own).filter(|own| !own.is_null()));
        listed
    });
    table([
        ("duration", prop_oneof![duration(), word(&["d3"])].boxed()),
        (
            "stacking",
            word(&["refresh", "stack", "extend", "longest", "independent"]),
        ),
        ("suppresses", rarely(list(word(&["b0", "e0"]), 1..3))),
        ("per_source", rarely(flag())),
        ("replaces", rarely(list(word(FURTHER), 1..2))),
        (
            "lasts_while",
            rarely(word(&["source.standing", "hp_percent > 40", "not has(s0)"])),
        ),
        ("tick_hp", maybe(number(-3, 2, STAT))),
        ("prevents_action", rarely(rarely(flag()))),
        (
            "resources",
            table([(
                "charge",
                table([
                    ("max", word(&["2", "d3 + user.level"])),
                    ("refresh", maybe(number(-1, 1, 1))),
                ]),
            )]),
        ),
        ("modifiers", modifiers()),
        ("triggers", all.boxed()),
    ])
}

fn deed() -> Json {
    let kind = |kinds| ("effect", word(kinds));
    let own = prop_oneof![
                6 => table([kind(&["buff", "debuff", "physical"]), ("applies", list(word(FURTHER), 1..3))]),
                1 => table([kind(&["cleanse"]), ("statuses", list(word(FURTHER), 0..2)), ("count", maybe(number(1, 2, 3))), ("stacks", maybe(number(1, 1, 2))), ("steals", flag())]),
                1 => table([kind(&["cleanse"]), ("statuses", list(word(&["guard", "shield", "taunt", "cover"]), 1..3)), ("steals", flag())]),
                2 => table([kind(&["use_skill", "force", "cooldown"]), ("skill", word(SKILLS))]),
                3 => table([kind(&["item"]), ("item", word(&["i0", "i1"])), ("steals", flag())]),
                1 => table([kind(&["resource"]), ("resource", word(&["points", "mana"])), ("amount", number(-2, 2, STAT)), ("steals", flag())]),
                2 => Just(json!({ "effect": "cleanse", "statuses": ["s2"], "stacks": 1, "hits": 2, "applies": [{ "status": "s2", "stacks": 3 }] })),
    1 => table([kind(&["transform"]), ("into", maybe(word(&["a0", "a1", "target"]))), ("amount", maybe(word(&["50%"])))]),
        1 => table([kind(&["cooldown", "restore_pp"]), ("amount", word(&["2", "-1"])), ("skill", maybe(word(&["target.last_skill"])))]),
        1 => table([kind(&["down"]), ("chance", word(&["12.5", "d4 == 1"]))]),
            ];
    let elsewhere = prop_oneof![
        3 => Just(json!({})),
        1 => table([("to", word(&["allies", "enemies", "everyone"])), ("highest", maybe(word(&["d9", "target.hp"])))]),
    ];
    table([(
        "effects",
        list(joined(own.boxed(), elsewhere.boxed()), 1..3),
    )])
}

fn triggers() -> Json {
    let reaction = || {
        prop_oneof![3 => deed(), 2 => effects(), 1 => table([("skill", word(SKILLS)), ("pays", flag())])].boxed()
    };
    let edits = |edit: &'static str| match edit {
        "change" => table([
            ("effect", word(&["change"])),
            (
                "amount",
                word(&["150%", "-50%", "event.amount + d3", "0", "max_hp ^ 9"]),
            ),
        ]),
        "cancel" => Just(json!({ "effect": "cancel", "chance": 50 })).boxed(),
        share => table([
            ("effect", word(&["redirect"])),
            ("to", word(&["self", "everyone", "enemies"])),
            (
                "amount",
                Just(json!((share == "share").then_some("50%"))).boxed(),
            ),
        ]),
    };
    let moment = select(OCCASIONS).prop_flat_map(move |(on, has_after, may)| {
        let before = may
            .split_whitespace()
            .map(|edit| joined(Just(json!({ "before": on })).boxed(), edits(edit)));
        let also =
            (!may.is_empty()).then(|| joined(Just(json!({ "before": on })).boxed(), reaction()));
        let after = has_after.then(|| joined(Just(json!({ "on": on })).boxed(), reaction()));
        prop::strategy::Union::new(before.chain(also).chain(after))
    });
    let whose = || {
        (
            "of",
            maybe(word(&["ally", "team", "enemy", "other", "anyone"])),
        )
    };
    let limits = || {
        table([
            ("when", rarely(word(CONDITIONS))),
            ("priority", rarely(number(-1, 1, STAT))),
            ("limit", rarely(number(1, 2, 3))),
            ("per_round", rarely(number(1, 1, 2))),
            ("per_turn", maybe(number(1, 1, 2))),
            ("chains", rarely(rarely(flag()))),
        ])
    };
    let question = prop_oneof![
        table([
            ("before", word(&["choosing", "chosen"])),
            ("effect", word(&["cancel"])),
            (
                "when",
                word(&["skill.is(k1)", "target.hp < 9 and skill.hostile"])
            )
        ]),
        Just(json!({ "before": "swapping", "effect": "cancel" })),
        Just(json!({ "before": "paying", "effect": "change", "amount": "50%" })),
    ];
    let trigger = prop_oneof![
        12 => joined(joined(moment.boxed(), table([whose()])), limits()),
        2 => joined(joined(table([("on", word(&["round_start", "round_end", "battle_end"]))]), reaction()), limits()),
        1 => joined(question.boxed(), table([whose()])),
    ];
    list(trigger.boxed(), 0..3)
}
