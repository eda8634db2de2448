//! Motives, the conditions that tactics add, and the stages that an AI can skip.

use super::{hero, runners};
use crate::support::Fight;

const SKILLS: &str = "
    skills.mend = { effect = 'heal', power = 1, motives = ['restore'] }
    skills.stab = { effect = 'physical', motives = ['damage'], cooldown = 1 }
    skills.hex = { effect = 'debuff', motives = ['weaken', 'spite'] }";

fn fight(lineup: &str, keys: &str) -> Fight {
    Fight::new(lineup, &(runners("rat:1") + SKILLS + &hero(keys)))
}

fn choices(fight: &mut Fight, turns: usize) -> Vec<String> {
    (0..turns)
        .map(|_| fight.act("hero auto").skills())
        .collect()
}

#[test]
fn the_default_motive_is_damage() {
    let mut fight = fight("hero vs rat", "skills = ['hex', 'stab']");
    assert_eq!(choices(&mut fight, 2), ["stab", ""]);
}

#[test]
fn the_first_motive_with_an_available_skill_wins() {
    let keys = "skills = ['hex', 'stab', 'mend']\nai.motives = ['restore', 'damage', 'spite']";
    let mut fight = fight("hero vs rat", keys);
    assert_eq!(choices(&mut fight, 2), ["stab", "hex"]);
    fight.act("rat hit hero");
    assert_eq!(choices(&mut fight, 1), ["mend"]);
}

#[test]
fn a_skill_without_motives_serves_them_all() {
    let mut fight = fight(
        "hero vs rat",
        "skills = ['stab', 'hit']\nai.motives = ['resist']",
    );
    assert_eq!(choices(&mut fight, 1), ["hit"]);
}

#[test]
fn rules_come_before_motives() {
    let mut fight = fight(
        "hero vs rat",
        "skills = ['stab', 'hex']\nai.rules = [{ skill = 'hex' }]",
    );
    assert_eq!(choices(&mut fight, 1), ["hex"]);
}

fn spiteful_when(lineup: &str, condition: &str) -> Fight {
    let motives = format!("[{{ motive = 'spite', when.{condition} }}]");
    fight(lineup, &format!("skills = ['hex']\nai.motives = {motives}"))
}

#[test]
fn was_attacked_looks_at_everyone_s_most_recent_turn() {
    let mut fight = spiteful_when("hero vs rat", "was_attacked = true");
    assert_eq!(choices(&mut fight, 1), [""]);
    fight.act("rat hit hero");
    assert_eq!(choices(&mut fight, 2), ["hex", ""]);
}

#[test]
fn hp_lost_lately_compares_with_the_rounds_in_the_history() {
    let mut fight = spiteful_when("hero vs rat", "hp_lost_lately = 20");
    fight.order(1);
    fight.act("rat hit hero");
    assert_eq!(choices(&mut fight, 1), [""]);
    fight.act("rat hit hero");
    assert_eq!(choices(&mut fight, 1), ["hex"]);
    fight.order(12);
    assert_eq!(choices(&mut fight, 1), [""]);
}

#[test]
fn enemy_within_includes_its_edge() {
    for (lineup, choice) in [
        ("hero@0,0 vs rat@3,4", "hex"),
        ("hero@0,0 rat@1,0 vs rat@3,4.1", ""),
    ] {
        assert_eq!(
            choices(&mut spiteful_when(lineup, "enemy_within = 5"), 1),
            [choice]
        );
    }
}

/// What the hero hit, and where it ended.
fn skipping(stage: &str, keys: &str) -> (usize, [f64; 2]) {
    let keys = format!("skills = ['hit']\nrange = 2\nai.skip = ['{stage}']\n{keys}");
    let mut fight = fight("hero@0,0 vs rat@3,0", &keys);
    (fight.act("hero auto").count("damaged"), fight.at("hero"))
}

#[test]
fn without_selection_an_actor_only_moves_to_fixed_points() {
    assert_eq!(skipping("selection", ""), (0, [0.0, 0.0]));
    assert_eq!(
        skipping("selection", "movement.before.points = [[0, 9]]"),
        (0, [0.0, 1.0])
    );
}

#[test]
fn without_targeting_only_fixed_targets_are_taken() {
    assert_eq!(skipping("targeting", ""), (0, [0.0, 0.0]));
    assert_eq!(
        skipping("targeting", "ai.targeting.fixed = ['rat']"),
        (1, [1.0, 0.0])
    );
}

#[test]
fn without_execution_an_actor_aims_and_moves() {
    assert_eq!(skipping("execution", ""), (0, [1.0, 0.0]));
}
