//! Random packs of the core rules that are valid, as JSON. A new key is one more line in the table that it belongs to.
//!
//! Every pack defines all the ids listed here, so that any entry may name any other.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use super::values::*;

/// The id of each pack's only encounter.
pub const ENCOUNTER: &str = "test";
pub const STATUSES: &[&str] = &["s0", "s1", "s2"];
pub const SKILLS: &[&str] = &["k0", "k1", "k2", "k3"];
pub const ACTORS: &[&str] = &["a0", "a1", "a2"];
pub const DAMAGE_TYPES: &[&str] = &["physical", "magical", "fire"];
const TYPES: &[&str] = &["grass", "water"];
const RESOURCES: &[&str] = &["mana", "rage"];
pub const STATS: &[&str] = &[
    "max_hp",
    "atk",
    "def",
    "matk",
    "mdef",
    "initiative",
    "acc",
    "eva",
    "crit",
    "critdmg",
    "res_physical",
    "res_fire",
    "will",
];

pub fn pack() -> Json {
    table([
        (
            "charts",
            each(&["chart"], each(&["fire"], some(TYPES, multiplier()))),
        ),
        ("damage_types", each(&["fire"], damage_type())),
        ("statuses", each(STATUSES, status())),
        ("skills", each(SKILLS, skill())),
        ("actors", each(ACTORS, actor())),
        ("encounters", each(&[ENCOUNTER], encounter())),
    ])
}

fn damage_type() -> Json {
    table([
        ("attack", maybe(word(STATS))),
        ("defense", maybe(word(STATS))),
        ("chart", maybe(word(&["chart"]))),
    ])
}

fn status() -> Json {
    table([
        ("duration", duration()),
        ("tick_hp", maybe(stat())),
        ("modifiers", some(STATS, stat())),
        ("prevents_action", rarely(flag())),
        ("stacking", maybe(word(&["refresh", "ignore"]))),
    ])
}

fn effect() -> Json {
    let application = table([
        ("status", word(STATUSES)),
        ("chance", maybe(percent())),
        ("to", maybe(word(&["target", "self"]))),
        ("duration", rarely(duration())),
    ]);
    table([
        (
            "effect",
            word(&["physical", "physical", "magical", "heal", "buff", "debuff"]),
        ),
        ("power", maybe(stat())),
        ("damage_type", maybe(word(DAMAGE_TYPES))),
        ("variance", maybe(percent())),
        ("crit_chance", maybe(percent())),
        ("crit_multiplier", maybe(multiplier())),
        ("applies", list(application, 0..3)),
    ])
}

fn skill() -> Json {
    let keys = table([
        (
            "target",
            maybe(word(&[
                "single",
                "self",
                "all_allies",
                "all_enemies",
                "all_others",
            ])),
        ),
        ("side", rarely(word(&["enemy", "ally", "any"]))),
        ("state", rarely(word(&["standing", "downed", "any"]))),
        ("accuracy", rarely(percent())),
        ("evadable", rarely(flag())),
        ("cooldown", rarely(number(0, 3, TURNS))),
        ("max_pp", maybe(number(0, 3, TURNS))),
        ("cost", rarely(some(RESOURCES, number(0, 3, STAT)))),
    ]);
    joined(
        keys,
        prop_oneof![effect(), table([("effects", list(effect(), 1..4))])].boxed(),
    )
}

fn actor() -> Json {
    let resource = table([
        ("max", number(0, 9, STAT)),
        ("start", maybe(Just(json!(0)).boxed())),
        ("refresh", maybe(stat())),
    ]);
    table([
        (
            "stats",
            joined(
                some(STATS, stat()),
                table([("max_hp", number(1, 30, STAT))]),
            ),
        ),
        ("skills", list(word(SKILLS), 0..6)),
        ("types", list(word(TYPES), 0..4)),
        ("resources", some(RESOURCES, resource)),
        ("capture_rate", maybe(percent())),
        (
            "ai",
            table([("rules", list(rule(), 0..3)), ("fallback", maybe(rule()))]),
        ),
    ])
}

fn rule() -> Json {
    let policies = &[
        "self",
        "lowest_hp_ally",
        "random_ally",
        "lowest_hp_enemy",
        "highest_threat_enemy",
        "random_enemy",
    ];
    table([
        ("skill", word(SKILLS)),
        ("priority", maybe(stat())),
        ("target", maybe(word(policies))),
        (
            "when",
            some(
                &["self_hp_below", "any_ally_hp_below", "any_enemy_hp_below"],
                percent(),
            ),
        ),
    ])
}

fn encounter() -> Json {
    let member = |lowest_hp: i64| {
        table([
            ("actor", word(ACTORS)),
            ("count", rarely(number(1, 2, 3))),
            ("hp", rarely(number(lowest_hp, 1, 1))),
        ])
    };
    let members = (member(1), vec(member(0), 0..2))
        .prop_map(|(standing, others)| others.into_iter().chain([standing]).collect());
    let team = table([
        ("members", members.boxed()),
        ("bench", list(member(0), 0..3)),
        ("replace_downed", maybe(flag())),
    ]);
    let teams = vec(team, 2..5).prop_map(|mut teams| {
        for (index, team) in teams.iter_mut().enumerate() {
            team["id"] = json!(format!("t{index}"));
        }
        json!(teams)
    });
    table([("max_rounds", number(1, 12, 20)), ("teams", teams.boxed())])
}
