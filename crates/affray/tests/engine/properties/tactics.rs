//! Random packs with tactics: further keys, laid over a pack of the core rules.

use affray::limits;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::packs::{self, ACTORS, DAMAGE_TYPES, ENCOUNTER, SKILLS, STATUSES};
use super::values::*;

pub const STATS: &[&str] = &[
    "dodge",
    "always_hit",
    "crit_immune",
    "knockback",
    "knockback_percent",
    "undying",
    "always_first",
    "always_last",
    "move_percent",
];
const FACTORS: &[&str] = &[
    "random",
    "your_threat",
    "team_threat",
    "your_resist",
    "team_resist",
    "threat_opportunity",
    "resist_opportunity",
    "your_health_damage",
    "team_health_damage",
    "distance",
    "movement",
    "group_attack",
    "in_easy_range",
    "retaliation",
    "teamwork",
    "easy_defeat",
    "no_risk",
    "previous_target",
    "expected_damage",
    "missing_hp",
];
const MOTIVES: &[&str] = &["damage", "damage", "weaken", "restore"];
const INTERVALS: &[&str] = &["hp", "20 - initiative", "100 / enemies", "max_hp ^ 9"];
/// The tiles along a side of a map. Its even rows have no walls, which leaves room for everyone.
const SIDE: usize = 7;
const FURTHEST: f64 = limits::DISTANCE as f64;

pub fn pack() -> Json {
    let keys = table([
        ("rules", settings()),
        ("statuses", each(STATUSES, table([("modifiers", stats())]))),
        ("skills", each(SKILLS, skill())),
        ("actors", each(ACTORS, actor())),
    ]);
    let starts: Vec<_> = (0..SIDE)
        .step_by(2)
        .flat_map(|y| (0..SIDE).map(move |x| [x, y]))
        .collect();
    let parts = (
        joined(packs::pack(), keys),
        maybe(ground()),
        Just(starts).prop_shuffle(),
        vec(team(), 4),
    );
    let assemble = |(mut pack, ground, mut starts, teams): (Value, Value, Vec<_>, Vec<Value>)| {
        let encounter = &mut pack["encounters"][ENCOUNTER];
        for (team, keys) in encounter["teams"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(teams)
        {
            *team = merged(team.take(), keys);
            if let Some(objectives) = team.get_mut("objectives").and_then(Value::as_array_mut) {
                objectives
                    .retain(|objective| objective.get("reach").is_none() || !ground.is_null());
            }
            for member in team["members"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .filter(|_| !ground.is_null())
            {
                member["at"] = json!(starts.pop());
            }
        }
        if !ground.is_null() {
            *encounter = merged(encounter.take(), ground);
        }
        drop_unread_keys(&mut pack);
        pack
    };
    parts.prop_map(assemble).boxed()
}

/// A key that its neighbours leave without a meaning is an error.
fn drop_unread_keys(pack: &mut Value) {
    let drop = |table: &mut Value, key: &str, is_read: bool| {
        table
            .as_object_mut()
            .unwrap()
            .retain(|own, _| is_read || own != key);
    };
    let schedule = &mut pack["rules"]["schedule"];
    drop(schedule, "max_turns", schedule["extra_turns"] == true);
    let parts_crit = pack["rules"]["crit_before_defense"] == true;
    for (section, ids) in [("skills", SKILLS), ("actors", ACTORS)] {
        for id in ids {
            let entry = &mut pack[section][id];
            drop(
                entry,
                "targeting",
                entry.get("target").is_none_or(|mode| mode == "single"),
            );
            drop(entry, "charges", entry["charge_only"] == true);
            for part in entry
                .get_mut("parts")
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten()
            {
                drop(part, "crit_chance", parts_crit);
                drop(part, "crit_multiplier", parts_crit);
            }
        }
    }
}

fn settings() -> Json {
    let rounds = table([
        ("carry_over", flag()),
        ("extra_turns", flag()),
        ("max_turns", rarely(number(1, 4, 5))),
        ("simultaneous", flag()),
    ]);
    let charge_time = table([
        ("kind", word(&["charge_time"])),
        ("threshold", number(1, 30, STAT)),
        ("ticks_per_round", number(1, 3, 5)),
    ]);
    let clock = table([
        ("kind", word(&["clock"])),
        ("think_time", maybe(number(1, 30, STAT))),
    ]);
    let schedule = prop_oneof![4 => rounds, 2 => table([("kind", word(&["phases"]))]), 2 => charge_time, 3 => clock];
    table([
        ("crit_before_defense", maybe(flag())),
        ("rounding", maybe(word(&["nearest", "down"]))),
        ("min_damage", rarely(number(0, 2, STAT))),
        ("history", rarely(number(0, 2, 3))),
        ("schedule", schedule.boxed()),
    ])
}

fn stats() -> Json {
    some(STATS, maybe(stat()))
}

fn skill() -> Json {
    let blast = table([
        ("radius", distance()),
        ("side", maybe(word(&["enemy", "ally", "any"]))),
    ]);
    let pace = prop_oneof![
        5 => table([
            ("turn_fraction", maybe(one_of(&[0.25, 0.5, 1.5, 2.0, 1000.0]))),
            ("uses_per_turn", maybe(limit())),
        ]),
        1 => table([("turn_fraction", one_of(&[0.0])), ("uses_per_turn", number(1, 3, 4))]),
        1 => table([("charge_only", flag()), ("charges", maybe(word(SKILLS)))]),
    ];
    let keys = table([
        ("always_hit", rarely(flag())),
        ("range", maybe(range())),
        ("blast", rarely(blast)),
        ("needs_sight", rarely(flag())),
        ("motives", rarely(list(word(MOTIVES), 1..3))),
        ("targeting", rarely(targeting())),
        ("enabled", rarely(flag())),
        ("ends_turn", rarely(flag())),
        ("delay", rarely(stat())),
        ("charge", rarely(one_of(&[0.5, 3.0, 1000.0]))),
        ("partial_charge", rarely(flag())),
        ("keep_surplus", rarely(flag())),
    ]);
    joined(joined(keys, pace.boxed()), rolls())
}

fn rolls() -> Json {
    let roll = || (stat(), stat()).prop_map(ascending).boxed();
    let part = table([
        ("damage_type", maybe(word(DAMAGE_TYPES))),
        ("power", maybe(stat())),
        ("damage", maybe(roll())),
        ("crit_chance", rarely(percent())),
        ("crit_multiplier", rarely(multiplier())),
    ]);
    let damage = prop_oneof![3 => table([("damage", maybe(roll()))]), 1 => table([("parts", list(part, 1..4))])];
    joined(damage.boxed(), table([("recoil", rarely(band()))]))
}

fn actor() -> Json {
    let motive = table([("motive", word(MOTIVES)), ("when", rarely(conditions()))]);
    let ai = table([
        ("motives", rarely(list(motive, 1..4))),
        ("targeting", maybe(targeting())),
        (
            "skip",
            rarely(list(word(&["selection", "targeting", "execution"]), 0..2)),
        ),
    ]);
    let manoeuvres = || maybe(prop_oneof![flag(), list(manoeuvre(), 0..3)].boxed());
    let movement = table([
        ("rate", distance()),
        ("before", manoeuvres()),
        ("after", manoeuvres()),
    ]);
    let keys = table([
        ("stats", stats()),
        ("ai", ai),
        ("movement", maybe(movement)),
        (
            "interval",
            maybe(prop_oneof![number(1, 30, STAT), word(INTERVALS)].boxed()),
        ),
        ("range", maybe(range())),
    ]);
    joined(keys, rolls())
}

fn targeting() -> Json {
    let effects = some(
        &[
            "swap",
            "loyal",
            "neutral",
            "vindictive",
            "selfless",
            "allow_self",
        ],
        flag(),
    );
    let keys = table([
        ("weights", some(FACTORS, one_of(&[0.5, 1.0, 3.0, 1e9]))),
        ("max_targets", maybe(limit())),
        ("threshold", rarely(one_of(&[-1.0, 0.5, 2.0]))),
        (
            "areas",
            rarely(list(table([("at", point()), ("radius", distance())]), 1..3)),
        ),
        ("fixed", rarely(list(word(ACTORS), 0..3))),
    ]);
    joined(effects, keys)
}

fn manoeuvre() -> Json {
    let between = band().prop_map(
        |band| json!({ "motion": "within_distance_range", "min": band[0], "max": band[1] }),
    );
    let motion = prop_oneof![
        table([("motion", word(&["towards", "away", "in_range"]))]),
        table([
            (
                "motion",
                word(&[
                    "to_distance",
                    "towards_up_to_distance",
                    "away_up_to_distance"
                ])
            ),
            ("distance", distance()),
        ]),
        between,
    ];
    let keys = table([
        (
            "destination",
            word(&[
                "average",
                "first",
                "furthest",
                "nearest",
                "nearest_to_center",
            ]),
        ),
        ("points", rarely(list(point(), 1..3))),
        ("when", rarely(conditions())),
        ("skills", rarely(list(word(SKILLS), 1..3))),
    ]);
    joined(motion.boxed(), keys)
}

fn conditions() -> Json {
    table([
        ("enemy_within", maybe(distance())),
        ("was_attacked", rarely(flag())),
        ("hp_lost_lately", rarely(percent())),
    ])
}

fn ground() -> Json {
    let draw = |tiles: Vec<char>| {
        let row = |(y, row): (usize, &[char])| {
            let row = String::from_iter(row);
            if y % 2 == 0 {
                row.replace(['#', '='], ".")
            } else {
                row
            }
        };
        let rows: Vec<_> = tiles.chunks(SIDE).enumerate().map(row).collect();
        let tiles = json!({ "=": { "wall": true, "blocks_sight": false }, "*": { "cost": 0.5, "blocks_sight": true } });
        json!({ "map": { "rows": rows.join("\n"), "tiles": tiles } })
    };
    prop_oneof![
        1 => Just(json!({})),
        1 => Just(json!({ "bounds": { "max": [SIDE, SIDE] } })),
        3 => vec(select(&['.', '.', '#', '#', '~', '=', '*'][..]), SIDE * SIDE).prop_map(draw),
    ]
    .boxed()
}

fn team() -> Json {
    let place = table([("at", point()), ("radius", one_of(&[0.5, 1.0]))]);
    let objective = prop_oneof![
        3 => table([("down", word(ACTORS))]),
        1 => table([("survive", number(1, 1, 1))]),
        3 => table([("reach", place), ("actor", maybe(word(ACTORS)))]),
    ];
    table([
        ("control", maybe(word(&["ai", "player"]))),
        ("objectives", rarely(list(objective.boxed(), 0..2))),
    ])
}

fn one_of(numbers: &'static [f64]) -> Json {
    select(numbers).prop_map(Value::from).boxed()
}

fn limit() -> Json {
    prop_oneof![3 => number(1, 3, 4), 1 => Just(json!("unlimited"))].boxed()
}

fn distance() -> Json {
    one_of(&[0.0, 0.0001, 1.0, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, FURTHEST])
}

fn point() -> Json {
    list(
        one_of(&[0.0, 1.0, 2.5, 4.0, 6.0, 6.0, -FURTHEST, FURTHEST]),
        2..3,
    )
}

fn band() -> Json {
    (distance(), distance()).prop_map(ascending).boxed()
}

fn range() -> Json {
    let band = band().prop_map(|band| json!({ "min": band[0], "max": band[1] }));
    let ends = prop_oneof![band, table([("max", maybe(distance()))])];
    joined(ends.boxed(), some(&["near", "far"], multiplier()))
}

fn ascending((a, b): (Value, Value)) -> Value {
    if a.as_f64() <= b.as_f64() {
        json!([a, b])
    } else {
        json!([b, a])
    }
}
