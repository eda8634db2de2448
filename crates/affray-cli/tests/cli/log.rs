//! What `run` prints.

use affray::{Battle, Ruleset};

use crate::support::{Folder, YARD, assert_has};

#[test]
fn the_log_gives_the_teams_each_round_and_the_end() {
    let expected = "\
yard, seed 1

party
  Hero (hero)    20/20 HP
enemy
  Slime (slime)    7/7 HP

Round 1
  Hero uses Jab.
    Slime takes 4 damage (3/7 HP).
  Slime uses Ooze.
    Hero takes 3 damage (17/20 HP).

Round 2
  Hero uses Jab.
    Slime takes 4 damage (0/7 HP).
    Slime is down.

party
  Hero (hero)    17/20 HP
enemy
  Slime (slime)    0/7 HP, down

Victory for party after 2 rounds.
";
    assert_eq!(Folder::new().ok("run yard.toml --seed 1").out, expected);
}

#[test]
fn hp_is_shown_as_of_each_event_and_not_as_of_the_next_decision() {
    let pack = YARD.replace("power = 4", "power = 4\napplies = [\"poison\"]");
    let log = Folder::new()
        .with("sting.toml", pack)
        .ok("run sting.toml")
        .out;
    let lines = "
    Slime takes 4 damage (3/7 HP).
    Slime gets Poison for 2 turns.
  Slime loses 1 HP to Poison (2/7 HP).
";
    assert_has(&log, lines);
}

#[test]
fn a_status_that_lowers_max_hp_lowers_the_hp_shown() {
    let pack = YARD
        .replace("power = 3", "power = 3\napplies = [\"poison\"]")
        .replace("tick_hp = -1", "tick_hp = -1\nmodifiers = { max_hp = -10 }");
    let log = Folder::new()
        .with("wither.toml", pack)
        .ok("run wither.toml")
        .out;
    assert_has(&log, "Hero takes 3 damage (17/20 HP).");
    assert_has(&log, "Hero loses 1 HP to Poison (9/10 HP).");
}

#[test]
fn the_statuses_of_the_downed_end_without_a_line() {
    let pack = YARD.replace("power = 4", "power = 4\napplies = [\"poison\"]");
    let folder = Folder::new().with("sting.toml", pack);
    let expired = folder.ok("run sting.toml --json").events("status_expired");
    assert_eq!(expired.len(), 1);
    assert!(!folder.ok("run sting.toml").out.contains("Poison ends"));

    let outlived = folder.ok("run sting.toml --set statuses.poison.duration=1");
    assert_has(&outlived.out, "Poison ends for Slime.");
}

#[test]
fn a_draw_is_told_as_one() {
    let log = Folder::new()
        .ok("run yard.toml --set encounters.yard.max_rounds=1")
        .out;
    assert!(log.ends_with("A draw after 1 round.\n"), "{log}");
}

#[test]
fn json_is_the_events_of_the_library_one_a_line() {
    let rules = Ruleset::compile(&affray_packs::source("classic").unwrap()).unwrap();
    let mut events = Vec::new();
    let mut battle = Battle::start(&rules, "dragon", 3, &mut events).unwrap();
    battle.play_out(&mut events);
    let expected: Vec<_> = events
        .iter()
        .map(|event| battle.event_json(event).to_string())
        .collect();

    let printed = Folder::new().ok("run classic dragon --seed 3 --json");
    assert_eq!(printed.out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_summary_has_what_actors_teams_and_the_field_hold() {
    let pack = r#"
        rules.field.resources.tide = { max = 9, start = 2 }
        abilities.keen = { name = "Keen\u001b", modifiers.atk = 1 }
        equipment.oar = { name = "Old Oar", skills = ["swat"], resources.uses.max = 3 }
        statuses.sore = { name = "Sore", duration = 4, counts = "rounds", persistent = true }
        skills.swat = { effect = "physical", amount = 5, cost = { uses = 1, points = 2 } }
        skills.nip = { effect = "debuff", applies = ["sore"] }
        actors.hero = { stats.max_hp = 9, abilities = ["keen"], equipment = ["oar"] }
        actors.crab = { stats = { max_hp = 5, initiative = 1 }, skills = ["nip"] }
        encounters.quay.teams = [
          { id = "a", members = ["hero"], resources.points.max = 5 },
          { id = "b", members = ["crab"] },
        ]"#;
    let out = Folder::new()
        .with("quay.toml", pack)
        .ok("run quay.toml")
        .out;
    let (before, after) = out.split_once("Round 1").unwrap();
    assert_has(before, "9/9 HP, Old Oar uses 3/3, with Keen");
    assert_has(before, "  Shared: points 5/5\n");
    assert_has(before, "\nOn the field: tide 2/9\n");
    assert_has(after, "9/9 HP, Old Oar uses 2/3, Sore(4 rounds), with Keen");
    assert_has(after, "  Shared: points 3/5\n");
    assert!(!out.contains('\u{1b}'));
}
