//! How `run` tells of items, effects, triggers and instincts.

use crate::support::{Folder, Printed, YARD, assert_has, exits};

/// Runs the yard, with each line of `changes` as a `--set`.
fn run(args: &str, changes: &str) -> Printed {
    let folder = Folder::new();
    let mut command = folder.command(&format!("run yard.toml --seed 1 {args}"));
    command.args(changes.lines().flat_map(|line| ["--set", line.trim()]));
    exits(0, &mut command)
}

fn log(changes: &str) -> String {
    run("", changes).out
}

/// The log of a yard whose hero opens with a skill that has these keys.
fn trick(keys: &str) -> String {
    let more = format!(
        "skills.trick = {{ {keys}, max_pp = 1 }}
         actors.hero.learns.trick = 1
         actors.hero.ai.rules = [{{ skill = 'trick' }}]"
    );
    log(&more)
}

#[test]
fn a_script_uses_an_item_and_the_roster_counts_the_stock() {
    let line = r#"{"command":"use_item","actor":"hero","item":"dart","target":"slime"}"#;
    let folder = Folder::new()
        .with("game/yard.toml", YARD)
        .with(
            "game/items.toml",
            "items.dart = { name = 'Dart', effect = 'physical', amount = 7 }",
        )
        .with("turns.jsonl", line);
    let run = "run game --script turns.jsonl";
    let log = folder
        .ok(&format!(
            "{run} --set encounters.yard.teams.party.items.dart=2"
        ))
        .out;
    assert_has(&log, "  Items: Dart (dart) ×2\n");
    assert_has(
        &log,
        "  Hero uses Dart (1 left).\n    Slime takes 7 damage (0/7 HP).\n",
    );
    assert_has(&log, "  Items: Dart (dart) ×1\n");
    assert_has(&folder.exits(1, run).err, "turns.jsonl:1: ");
}

#[test]
fn a_counter_stands_under_the_hit_that_it_answers() {
    let log = log("actors.hero.triggers = [{ name = 'Riposte', on = 'hit_taken', skill = 'jab' }]");
    let lines = "
    Hero takes 3 damage (17/20 HP).
    Hero's Riposte triggers.
      Hero uses Jab.
      Slime takes 4 damage (0/7 HP).
";
    assert_has(&log, lines);
}

#[test]
fn a_trigger_without_a_name_goes_by_its_bearer_or_its_occasion() {
    let triggers = "triggers = [{ on = 'battle_start', effect = 'shield', amount = 4 }]";
    let worn = log(&format!(
        "equipment.charm = {{ name = 'Charm', {triggers} }}\nactors.hero.equipment = ['charm']"
    ));
    assert_has(
        &worn,
        "\n  Hero's Charm triggers.\n    Hero gains a shield of 4.\n",
    );
    let own = log(&format!("actors.hero.{triggers}"));
    assert_has(&own, "\n  Hero reacts to taking the field.\n");
}

#[test]
fn a_shield_that_takes_a_whole_hit_gets_one_line() {
    let lines = "
    Hero's shield absorbs 3 (1 left).

Round 2
  Hero uses Jab.
    Slime takes 4 damage (3/7 HP).
  Slime uses Ooze.
    Hero's shield absorbs 1 and breaks.
    Hero takes 2 damage (18/20 HP).
";
    assert_has(&trick("effect = 'shield', amount = 4"), lines);
}

#[test]
fn each_effect_has_its_sentence() {
    for (keys, sentence) in [
        ("effect = 'guard'", "Hero guards against 50% of each hit."),
        (
            "effect = 'taunt', turns = 2",
            "Slime must attack Hero for 2 turns.",
        ),
        (
            "effect = 'delay', amount = 5",
            "Slime is delayed by 5 initiative.",
        ),
        (
            "effect = 'haste', amount = 5",
            "Hero is hastened by 5 initiative.",
        ),
        ("effect = 'escape'", "Hero flees."),
        (
            "effect = 'physical', chance = 0",
            "It has no effect on Slime.",
        ),
    ] {
        assert_has(
            &trick(keys),
            &format!("  Hero uses trick.\n    {sentence}\n"),
        );
    }
}

#[test]
fn stacks_and_immunity_are_told() {
    let stinging = "skills.jab.applies = [{ status = 'poison', stacks = 2 }]\nstatuses.poison.stacking = 'stack'";
    assert_has(&log(stinging), "Slime gets Poison ×2 for 2 turns.");
    let immune = format!("{stinging}\nactors.slime.immune_to = ['poison']");
    assert_has(&log(&immune), "Slime is immune to Poison.");
}

#[test]
fn an_ambush_comes_before_the_first_round() {
    let log = log("actors.slime.monster = { enable_ambush = true, ambush_chance = 1 }");
    assert_has(
        &log,
        "\n\nBefore round 1\n  Slime springs an ambush.\n  Slime uses Ooze.\n",
    );
}

#[test]
fn a_monster_that_flees_is_explained_and_listed_as_fled() {
    let changes = "monster_ai = { flee_threshold = 0.5, flee_chance = 1 }
         actors.slime.monster = { ai_enabled = true, enable_monster_flee = true }";
    let log = run("--explain", changes).out;
    assert_has(
        &log,
        "  ? Slime is hurt enough to flee, and will.\n  Slime flees.\n",
    );
    assert_has(&log, "3/7 HP, fled\n");
    let explained = run("--explain --json", changes).events("explained");
    assert_eq!(explained[1]["instead"], "flee");
}

#[test]
fn the_roster_gives_levels_and_scaling() {
    let log = log("actors.hero.level = 11\nencounters.yard.scaling = { percent_per_level = 10 }");
    assert_has(
        &log,
        "20/20 HP, level 11\nenemy, scaled to 200%\n  Slime (slime)  14/14 HP, level 1\n",
    );
}

#[test]
fn every_event_of_the_dungeon_has_a_sentence_of_its_own() {
    let folder = Folder::new();
    for encounter in ["nest", "sluice", "casting_floor", "belfry"] {
        let log = folder.ok(&format!("run dungeon {encounter} --seed 1")).out;
        // An event without one is shown by its name, in lower case.
        let is_bare = |line: &&str| line.trim_start().starts_with(char::is_lowercase);
        assert_eq!(log.lines().find(is_bare), None);
    }
}

#[test]
fn check_counts_the_tables_that_a_pack_may_do_without() {
    let summary = "4 encounters, 6 stat rules, 2 abilities, 2 items, 5 equipment pieces, 1 region; 0 warnings.";
    assert_has(&Folder::new().ok("check dungeon").out, summary);
}
