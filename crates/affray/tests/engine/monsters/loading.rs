//! Monsters in packs: configurations that are pasted in, slips, and icons.

use affray::{Ruleset, Setup};

use super::{deed, goblin};
use crate::support::{Fight, errors, seed_rolling, warnings};

const CONFIGURATION: &str = r#"{
  "ambush_chance": 0.35,
  "spell_chance": 0.5,
  "flee_threshold": 0.25,
  "flee_chance": 0.4,
  "help_threshold": 0.4,
  "help_chance": 0.15,
  "cooldown_turns": 0
}"#;

/// An encounter for each flag, at an HP that is just under the threshold and at one that is not.
fn content() -> serde_json::Value {
    let encounter = |flag: &str, hp: i32| {
        let monster = serde_json::json!({ "ai_enabled": true, flag: true, "spells": ["bolt"] });
        let goblin = serde_json::json!({ "actor": "goblin", "hp": hp, "monster": monster });
        serde_json::json!({ "teams": [{ "id": "a", "members": ["rock"] }, { "id": "b", "members": [goblin] }] })
    };
    serde_json::json!({
        "skills": { "hit": { "effect": "physical" }, "bolt": { "effect": "magical" } },
        "actors": {
            "rock": { "stats": { "max_hp": 100 } },
            "goblin": { "stats": { "max_hp": 100 }, "skills": ["hit"] },
        },
        "encounters": {
            "ambush": encounter("enable_ambush", 100),
            "spell": encounter("enable_monster_spells", 100),
            "flee": encounter("enable_monster_flee", 24),
            "stay": encounter("enable_monster_flee", 25),
            "help": encounter("enable_monster_help", 39),
            "cope": encounter("enable_monster_help", 40),
        },
    })
}

fn assert_configured(rules: &Ruleset) {
    let shows = |encounter, face, sign| {
        let mut fight = Fight::start(
            Setup::encounter(rules, encounter).unwrap(),
            seed_rolling(10_000, face),
        );
        deed(&mut fight, "goblin") == sign || fight.log.count(sign) > 0
    };
    for (encounter, chance, sign) in [
        ("ambush", 3_500, "ambushed"),
        ("spell", 5_000, "bolt"),
        ("flee", 4_000, "fled"),
        ("help", 1_500, "help_called"),
    ] {
        assert_eq!(
            [chance - 1, chance].map(|face| shows(encounter, face, sign)),
            [true, false],
            "{encounter}"
        );
    }
    assert!(shows("stay", 0, "hit") && shows("cope", 0, "hit"));
}

#[test]
fn a_configuration_can_be_pasted_into_a_json_pack() {
    let pack = format!(
        r#"{{ "monster_ai": {CONFIGURATION}, {}"#,
        &content().to_string()[1..]
    );
    assert_configured(&Ruleset::from_json(pack).unwrap());
}

#[test]
fn a_configuration_can_stand_bare_in_a_file_of_its_name() {
    for text in [
        CONFIGURATION.to_owned(),
        format!(r#"{{ "monster_ai": {CONFIGURATION} }}"#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("content.json"), content().to_string()).unwrap();
        std::fs::write(folder.path().join("monster_ai.json"), text).unwrap();
        assert_configured(&Ruleset::load(folder.path()).unwrap());
    }
}

#[test]
fn a_slip_in_the_bare_file_is_reported_at_its_line() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("monster_ai.json"),
        CONFIGURATION.replace("0.5", "50"),
    )
    .unwrap();
    let error = Ruleset::load(folder.path()).unwrap_err().to_string();
    assert!(
        error.contains("monster_ai.json:3:19: error: monster_ai.spell_chance"),
        "{error}"
    );
}

#[test]
fn a_percent_is_refused_with_the_fraction_that_was_meant() {
    assert_eq!(
        errors("monster_ai.ambush_chance = 35"),
        [
            "monster_ai.ambush_chance: this is a fraction from 0 to 1, not a percent; for 35% write 0.35"
        ]
    );
    assert_eq!(
        errors("actors.imp = { stats.max_hp = 1, monster.flee_threshold = 12.5 }"),
        [
            "actors.imp.monster.flee_threshold: this is a fraction from 0 to 1, not a percent; for 12.5% write 0.125"
        ]
    );
}

#[test]
fn other_bad_numbers_are_refused_by_their_key() {
    for entry in [
        "help_chance = -0.1",
        "spell_chance = 101",
        "flee_chance = nan",
        "cooldown_turns = -1",
        "patrol_radius = -1",
        "patrol_step_chance = 2",
    ] {
        let (found, key) = (
            errors(&format!("monster_ai.{entry}")),
            entry.split(' ').next().unwrap(),
        );
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("monster_ai.{key}: ")),
            "{found:?}"
        );
    }
}

#[test]
fn unknown_spells_and_reinforcements_are_refused() {
    assert_eq!(
        errors(
            "skills.bolt.effect = 'magical'
            actors.wolf = { stats.max_hp = 1, monster = { ai_enabled = true, enable_monster_spells = true, enable_monster_help = true, spells = ['blot'], reinforcements = ['wolff'] } }"
        ),
        [
            "actors.wolf.monster.spells.0: unknown skill `blot`; did you mean `bolt`?",
            "actors.wolf.monster.reinforcements.0: unknown actor `wolff`; did you mean `wolf`?",
        ]
    );
}

#[test]
fn flags_that_can_do_nothing_bring_a_warning() {
    let about = |keys| {
        warnings(&format!(
            "actors.imp = {{ stats.max_hp = 1, monster = {{ {keys} }} }}"
        ))
    };
    assert_eq!(
        about("enable_monster_flee = true"),
        [
            "actors.imp.monster: without `ai_enabled = true`, its spell, flee and help flags are ignored"
        ]
    );
    assert_eq!(
        about("ai_enabled = true, enable_monster_spells = true"),
        ["actors.imp.monster.enable_monster_spells: this monster has no `spells`"]
    );
    assert!(about("ai_enabled = false, enable_monster_flee = true").is_empty());
}

#[test]
fn an_icon_is_handed_back_under_either_name() {
    for key in ["icon", "icon_slug"] {
        let fight = Fight::new(
            "hero vs goblin goblin",
            &(goblin("") + &format!("actors.goblin.{key} = 'goblin-scout'")),
        );
        assert_eq!(
            ["goblin#2", "hero"].map(|id| fight.actor(id).icon()),
            [Some("goblin-scout"), None]
        );
    }
}

#[test]
fn the_example_of_the_reference_loads_cleanly_and_plays() {
    let page = include_str!("../../../../../docs/monsters.md");
    let pack = page
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("toml")
        .unwrap();
    assert_eq!(warnings(pack), [""; 0]);
    let fight = Fight::encounter(pack);
    assert_eq!(fight.hp("goblin"), 33);
    for sign in ["ambushed", "help_called", "joined"] {
        let shows =
            |seed| fight.seed(seed).log.count(sign) + fight.seed(seed).play_out().count(sign) > 0;
        assert!((0..20).any(shows), "{sign}");
    }
}
