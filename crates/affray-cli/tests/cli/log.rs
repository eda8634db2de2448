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
