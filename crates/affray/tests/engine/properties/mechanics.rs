//! Random packs with mechanics and monsters: further keys, laid over another pack.

use affray::limits;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::packs::{self, ACTORS, DAMAGE_TYPES, ENCOUNTER, SKILLS, STATUSES};
use super::values::*;

const ITEMS: &[&str] = &["i0", "i1"];
const EQUIPMENT: &[&str] = &["e0", "e1"];
const STATUSES_AND_TAGS: &[&str] = &["s0", "s1", "s2", "ailment"];
const AMOUNTS: &[&str] = &[
    "3",
    "atk - target.def + 1d4",
    "2d3",
    "hit.damage / 2",
    "target.hp * 50%",
    "status.stacks * status.strength",
    "level + might",
    "target.has('s0') ? 9 : 1",
    "5 / target.shield",
    "max_hp ^ 9",
    "-(max_hp ^ 9)",
    "-2 * battle.round",
];
const CONDITIONS: &[&str] = &[
    "hp_percent < 60",
    "target.hp < target.max_hp",
    "not target.has('s1')",
    "mod(turn, 2) == 0",
    "allies >= enemies",
    "hit.damage > 2 or battle.distance < 2",
];
pub const MIGHT: std::ops::RangeInclusive<i32> = -5..=40;

pub fn over(base: Json) -> Json {
    let encounter = table([("escapable", rarely(flag())), ("scaling", maybe(scaling()))]);
    let keys = table([
        ("stats", stat_rules()),
        ("monster_ai", odds()),
        ("statuses", each(STATUSES, status())),
        ("items", each(ITEMS, skill())),
        ("equipment", each(EQUIPMENT, equipment())),
        ("actors", each(ACTORS, actor())),
        ("encounters", each(&[ENCOUNTER], encounter)),
    ]);
    let team = table([
        ("items", each(ITEMS, maybe(number(0, 2, 9)))),
        ("max_arrivals", maybe(number(0, 2, 3))),
    ]);
    let assemble = |(mut pack, skills, teams): (Value, Vec<Value>, Vec<Value>)| {
        // The first skill stays as it was, so that old and new keys meet in one battle.
        for (id, skill) in SKILLS[1..].iter().zip(skills) {
            pack["skills"][id] = skill;
        }
        let listed = pack["encounters"][ENCOUNTER]["teams"].as_array_mut();
        for (team, keys) in listed.unwrap().iter_mut().zip(teams) {
            *team = merged(team.take(), keys);
        }
        let stacking = json!({ "actors": { "a0": { "resources": { "mana": { "max": 9 } } } },
            "statuses": { "s2": { "stacking": "stack", "max_stacks": 30, "tags": ["ailment"] } } });
        merged(pack, stacking)
    };
    (joined(base, keys), vec(skill(), 3), vec(team, 4))
        .prop_map(assemble)
        .boxed()
}

fn stat_rules() -> Json {
    let might = word(&["atk * 2 + level", "matk / def", "crit ^ 3"]).prop_map(
        |formula| json!({ "formula": formula, "min": MIGHT.start(), "max": MIGHT.end() }),
    );
    table([
        ("might", might.boxed()),
        ("mdef", rarely(table([("formula", word(&["might / 2"]))]))),
        ("eva", rarely(table([("max", percent())]))),
    ])
}

fn modifiers() -> Json {
    let modifier = table([
        ("flat", rarely(stat())),
        (
            "add_percent",
            maybe(number(-120, 100, limits::MULTIPLIER.into())),
        ),
        ("multiply_percent", rarely(multiplier())),
        ("set", rarely(rarely(stat()))),
    ]);
    some(packs::STATS, maybe(modifier))
}

fn immunities() -> Json {
    rarely(list(word(STATUSES_AND_TAGS), 1..2))
}

fn status() -> Json {
    table([
        (
            "tick_hp",
            rarely(prop_oneof![word(AMOUNTS), word(&["-10%"])].boxed()),
        ),
        ("modifiers", modifiers()),
        ("immune_to", immunities()),
        ("triggers", triggers(("consumes", maybe(flag())))),
    ])
}

fn equipment() -> Json {
    table([
        ("modifiers", modifiers()),
        ("skills", list(word(SKILLS), 0..2)),
        ("immune_to", immunities()),
        ("triggers", triggers(("limit", rarely(number(1, 2, 3))))),
        ("gear_score", maybe(number(0, 30, STAT))),
    ])
}

fn effect() -> Json {
    let kind = |kinds| ("effect", word(kinds));
    let amount = || ("amount", word(AMOUNTS));
    let own = prop_oneof![
        5 => table([
            kind(&["physical", "magical"]),
            ("amount", maybe(word(AMOUNTS))),
            ("damage_type", rarely(word(DAMAGE_TYPES))),
            ("drain", rarely(multiplier())),
            ("crit_chance", rarely(percent())),
        ]),
        5 => table([kind(&["heal", "revive", "shield", "restore_pp", "delay", "haste"]), amount()]),
        5 => table([kind(&["buff", "debuff", "guard", "cover", "taunt", "escape", "convert", "capture"])]),
        2 => table([kind(&["set_clock"]), ("amount", maybe(word(AMOUNTS)))]),
        1 => table([kind(&["cleanse"]), ("statuses", list(word(STATUSES_AND_TAGS), 0..2))]),
        1 => table([kind(&["resource"]), ("resource", word(&["mana"])), amount()]),
        1 => table([
            kind(&["summon"]),
            ("summon", word(ACTORS)),
            ("count", maybe(number(1, 2, 1_000))),
            ("level", maybe(level())),
        ]),
    ];
    let application = prop_oneof![
        table([
            ("status", word(STATUSES)),
            ("strength", maybe(word(AMOUNTS)))
        ]),
        table([
            ("status", word(&["s2"])),
            ("stacks", number(1, 3, limits::STACKS.into()))
        ]),
    ];
    let keys = table([
        (
            "hits",
            rarely(prop_oneof![number(1, 2, 3), Just(json!([1, 3]))].boxed()),
        ),
        ("chance", rarely(percent())),
        ("applies", list(application.boxed(), 0..2)),
    ]);
    joined(own.boxed(), keys)
}

pub fn effects() -> Json {
    let listed = table([
        ("to", rarely(word(&["self"]))),
        ("when", rarely(word(CONDITIONS))),
    ]);
    prop_oneof![
        effect(),
        table([("effects", list(joined(effect(), listed), 1..3))])
    ]
    .boxed()
}

fn skill() -> Json {
    let keys = table([
        (
            "target",
            rarely(word(&[
                "single",
                "self",
                "all_allies",
                "all_enemies",
                "all_others",
            ])),
        ),
        ("side", rarely(word(&["any"]))),
        ("state", rarely(word(&["any"]))),
        ("accuracy", rarely(percent())),
    ]);
    joined(effects(), keys)
}

fn triggers(bearers_own: (&'static str, Json)) -> Json {
    let occasion = prop_oneof![
        7 => table([("on", word(&[
            "battle_start", "turn_start", "turn_end", "hit_dealt", "hit_taken", "downed_other", "downed",
        ]))]),
        1 => table([("on", word(&["hp_below"])), ("below", percent())]),
    ];
    let audience = table([(
        "to",
        rarely(word(&["self", "allies", "enemies", "all_others"])),
    )]);
    let deed = prop_oneof![1 => table([("skill", word(SKILLS))]), 3 => joined(effects(), audience)];
    let keys = table([
        ("when", rarely(word(CONDITIONS))),
        ("chance", rarely(percent())),
        ("chains", rarely(flag())),
        bearers_own,
    ]);
    list(joined(joined(occasion.boxed(), deed.boxed()), keys), 0..2)
}

fn level() -> Json {
    number(1, 9, limits::LEVEL.into())
}

fn actor() -> Json {
    let deed = prop_oneof![
        3 => table([("skill", word(SKILLS))]),
        2 => table([("item", word(ITEMS))]),
        1 => table([("swap", word(&["healthiest", "a1"]))]),
        1 => Just(json!({ "capture": true })),
    ];
    let keys = table([
        ("chance", rarely(percent())),
        ("when", maybe(word(CONDITIONS))),
    ]);
    let growth = prop_oneof![number(0, 3, STAT), word(&["level ^ 2 / 3"])];
    let factor = select(&[0.0, 0.5, 1.5, 10_000.0][..]).prop_map(Value::from);
    table([
        ("level", maybe(level())),
        ("growth", some(&["max_hp", "atk"], growth.boxed())),
        ("learns", some(SKILLS, level())),
        ("equipment", list(word(EQUIPMENT), 0..2)),
        ("resistances", some(DAMAGE_TYPES, factor.boxed())),
        ("immune_to", immunities()),
        ("triggers", triggers(("limit", rarely(number(1, 2, 3))))),
        ("monster", maybe(monster())),
        (
            "ai",
            table([("rules", list(joined(deed.boxed(), keys), 0..4))]),
        ),
    ])
}

fn odds() -> Json {
    let fractions = &[
        "ambush_chance",
        "spell_chance",
        "flee_threshold",
        "flee_chance",
        "help_threshold",
        "help_chance",
    ];
    let fraction = select(&[0.0, 0.5, 1.0, 1.0][..]).prop_map(Value::from);
    joined(
        some(fractions, fraction.boxed()),
        table([("cooldown_turns", rarely(number(0, 2, TURNS)))]),
    )
}

fn monster() -> Json {
    let flags = &[
        "ai_enabled",
        "enable_ambush",
        "enable_monster_flee",
        "enable_monster_help",
        "enable_monster_spells",
    ];
    let lists = table([
        ("spells", list(word(SKILLS), 0..3)),
        ("reinforcements", list(word(ACTORS), 0..3)),
    ]);
    let mostly = prop::bool::weighted(0.7).prop_map(Value::from).boxed();
    joined(joined(each(flags, mostly), lists), odds())
}

fn scaling() -> Json {
    table([
        ("team", word(&["t0", "t1"])),
        ("level", maybe(level())),
        ("percent_per_level", maybe(stat())),
        ("max", maybe(number(100, 300, limits::MULTIPLIER.into()))),
        (
            "stats",
            maybe(list(word(&["max_hp", "def", "initiative", "might"]), 1..3)),
        ),
    ])
}
