//! The strike before the first turn.

use serde_json::json;

use super::{deeds, goblin, wounded};
use crate::support::Fight;

const AMBUSHER: &str = "enable_ambush = true, ambush_chance = 1";

#[test]
fn an_ambush_is_one_basic_attack_on_the_weakest_before_the_first_turn() {
    let spells =
        "ai_enabled = true, enable_monster_spells = true, spells = ['bolt'], spell_chance = 1";
    let fight = Fight::new(
        "hero squire wolf vs goblin",
        &goblin(&format!("{AMBUSHER}, {spells}")),
    );
    assert_eq!(
        fight
            .log
            .only("battle_started ambushed damaged turn_started"),
        [
            "battle_started battle",
            "ambushed goblin",
            "damaged goblin hit wolf 10",
            "turn_started 1 goblin"
        ]
    );
    assert_eq!(
        fight.log.one("ambushed"),
        json!({ "event": "ambushed", "actor": "goblin", "cause": { "kind": "rules" } })
    );
}

#[test]
fn it_happens_once_and_costs_no_turn_or_action_cooldown() {
    let mut fight = Fight::new(
        "hero vs goblin",
        &goblin(&format!("{AMBUSHER}, cooldown_turns = 2")),
    );
    assert_eq!(deeds(&mut fight, 3), "hit waited hit");
    assert_eq!((fight.log.count("ambushed"), fight.hp("hero")), (1, 70));
}

#[test]
fn several_ambush_by_initiative() {
    let pack = goblin(AMBUSHER)
        + &format!(
            "actors.orc = {{ stats = {{ max_hp = 9, initiative = 20 }}, skills = ['hit'], monster = {{ {AMBUSHER} }} }}"
        );
    let fight = Fight::new("hero vs goblin goblin orc", &pack);
    assert_eq!(
        fight.log.words("ambushed", "actor"),
        "orc goblin#1 goblin#2"
    );
}

#[test]
fn an_ambush_can_end_the_battle() {
    let fight = Fight::new("wolf vs goblin goblin", &goblin(AMBUSHER));
    assert_eq!(
        (fight.log.count("ambushed"), fight.log.count("turn_started")),
        (1, 0)
    );
    assert_eq!(fight.log.one("battle_ended")["winner"], "blue");
}

#[test]
fn the_benched_the_downed_and_latecomers_do_not_ambush() {
    let mut fight = Fight::staged(
        "hero vs goblin wolf / goblin",
        &goblin(AMBUSHER),
        wounded(0),
    );
    fight.play("host join blue goblin");
    fight.pass(4);
    assert_eq!(fight.log.count("ambushed damaged"), 0);
}

#[test]
fn a_monster_with_nobody_in_range_rolls_no_ambush() {
    let pack = goblin("enable_ambush = true") + "actors.goblin.range = 1";
    assert_eq!(Fight::new("dummy@0,0 vs goblin@1,0", &pack).draws(), 1);
    let fight = Fight::new("dummy@0,0 vs goblin@5,0", &pack);
    assert_eq!((fight.log.count("ambushed"), fight.draws()), (0, 0));
}

#[test]
fn a_spell_is_never_the_basic_attack() {
    let pack = goblin(&format!(
        "{AMBUSHER}, ai_enabled = true, enable_monster_spells = true, spells = ['bolt'], spell_chance = 0"
    ));
    let mut fight = Fight::new(
        "hero vs goblin",
        &pack.replace("actors.goblin.skills = ['hit']", ""),
    );
    assert_eq!(deeds(&mut fight, 1), "passed");
    assert_eq!(fight.log.only("ambushed damaged"), []);
}
