//! Weighted targeting: who is a candidate, what it scores, and who is kept.

use super::hero;
use crate::support::{Dice, Fight};

/// Each deals its `atk` with `poke`, to anyone. They act after the hero, in the order of their ids.
const PACK: &str = "
    skills.poke = { effect = 'physical', side = 'any' }
    skills.pat = { effect = 'buff', side = 'any' }
    skills.mend = { effect = 'heal', power = 5 }
    actors.friend = { stats = { max_hp = 50, atk = 4, res_physical = 10 }, skills = ['poke', 'pat'] }
    actors.imp = { stats = { max_hp = 20, atk = 5, res_physical = 20 }, skills = ['poke', 'pat'] }
    actors.ogre = { stats = { max_hp = 80, atk = 10, res_physical = 30, res_magical = 20 }, skills = ['poke', 'pat'] }
    actors.rock.stats.max_hp = 40";

fn fight(lineup: &str, targeting: &str) -> Fight {
    let keys =
        format!("skills = ['hit']\nstats.res_physical = 40\nai.targeting = {{ {targeting} }}");
    Fight::new(lineup, &(PACK.to_owned() + &hero(&keys)))
}

fn scores(fight: &mut Fight) -> String {
    let wish = fight
        .wait_for("hero")
        .battle
        .explain()
        .unwrap()
        .wishes
        .remove(0);
    let scores =
        (wish.candidates.iter()).map(|scored| format!("{}:{:.3}", scored.target, scored.score));
    scores.collect::<Vec<_>>().join(" ").replace(".000", "")
}

fn struck(fight: &mut Fight) -> String {
    fight.act("hero auto").words("damaged healed", "target")
}

fn after(lineup: &str, targeting: &str, commands: &[&str]) -> Fight {
    let mut fight = fight(lineup, targeting);
    for command in commands {
        fight.act(command);
    }
    fight
}

const ALL: &str = "hero friend vs imp ogre rock";

#[test]
fn each_factor_follows_its_formula() {
    // The hero has D 10 and R 40, and its friend 4 and 10. The imp has 5 and 20, the ogre 10 and 50.
    for (factor, expected) in [
        ("your_threat", "imp:0.500 ogre:0.200 rock:10"),
        ("team_threat", "imp:0.200 ogre:0.080 rock:4"),
        ("your_resist", "imp:8 ogre:4 rock:0"),
        ("team_resist", "imp:2 ogre:1 rock:0"),
        ("threat_opportunity", "imp:2.500 ogre:2.500 rock:2.500"),
        ("resist_opportunity", "imp:4 ogre:4 rock:0"),
        ("your_health_damage", "imp:0.500 ogre:0.125 rock:0.250"),
        ("team_health_damage", "imp:0.200 ogre:0.050 rock:0.100"),
    ] {
        assert_eq!(
            scores(&mut fight(ALL, &format!("weights.{factor} = 1"))),
            expected,
            "{factor}"
        );
    }
}

#[test]
fn factors_follow_a_change_of_stats() {
    let pack = format!(
        "{PACK}\nstatuses.fury = {{ duration = 3, modifiers.atk = 15 }}{}",
        hero("skills = ['hit']\nstats.res_physical = 40\nai.targeting.weights.your_resist = 1")
    );
    let mut fight = Fight::new("hero vs imp", &pack);
    fight.play("host apply fury imp; host join blue ogre");
    assert_eq!(scores(&mut fight), "imp:2 ogre:4");
}

#[test]
fn a_score_is_the_weighted_sum_over_weights_above_zero() {
    let weights = "weights = { missing_hp = 10, previous_target = 2, your_threat = -1 }";
    assert_eq!(
        scores(&mut after(ALL, weights, &["hero hit rock"])),
        "imp:0 ogre:0 rock:4.500"
    );
}

#[test]
fn random_draws_one_roll_for_each_candidate() {
    let mut fight = fight("hero vs imp dummy", "weights.random = 1000000");
    let mut dice = Dice::new(1);
    let expected = format!(
        "imp:{} dummy:{}",
        dice.roll(1_000_000),
        dice.roll(1_000_000)
    );
    assert_eq!(scores(&mut fight), expected);
    fight.act("hero auto");
    assert_eq!(fight.draws(), 2);
}

#[test]
fn expected_damage_allows_for_defenses_charts_criticals_and_misses() {
    let pack = "
        charts.c.fire = { grass = 200, stone = 0 }
        damage_types.fire = { defense = 'def', chart = 'c' }
        skills.burn = { effect = 'magical', damage_type = 'fire', damage = [19, 21], accuracy = 80, crit_chance = 25 }
        actors.fern = { stats = { max_hp = 9, def = 10 }, types = ['grass'] }
        actors.moth.stats = { max_hp = 9, eva = 30, dodge = 50, crit_immune = 1 }
        actors.rock = { stats.max_hp = 9, types = ['stone'] }";
    let keys = "skills = ['burn']\nai.targeting.weights.expected_damage = 1";
    let mut fight = Fight::new(
        "hero vs rock moth fern dummy",
        &(pack.to_owned() + &hero(keys)),
    );
    // The fern: (20 - 10) × 2 × 1.25 × 0.8. The moth: 20 × 0.5 × 0.5.
    assert_eq!(scores(&mut fight), "rock:0 moth:5 fern:20 dummy:20");
    assert_eq!(fight.draws(), 0);
}

#[test]
fn ties_go_by_the_roster() {
    assert_eq!(
        struck(&mut fight("hero vs rock ogre imp", "max_targets = 2")),
        "rock ogre"
    );
}

#[test]
fn a_threshold_keeps_scores_from_it_up() {
    let kept = |threshold| {
        let keys =
            format!("weights.your_resist = 1, max_targets = 'unlimited', threshold = {threshold}");
        struck(&mut fight(ALL, &keys))
    };
    assert_eq!([0, 4, 9].map(kept), ["imp ogre rock", "imp ogre", ""]);
}

#[test]
fn a_teammate_who_attacked_is_an_enemy_to_all_but_the_loyal() {
    let after_blow = |keys| struck(&mut after(ALL, keys, &["friend poke hero"]));
    assert_eq!(after_blow("weights.retaliation = 1"), "friend");
    assert_eq!(after_blow("weights.retaliation = 1, loyal = true"), "imp");
}

#[test]
fn a_grudge_needs_an_attack_and_lasts_until_the_attacker_s_next_turn() {
    let candidates = |commands| scores(&mut after("hero friend vs imp", "", commands));
    assert_eq!(candidates(&["friend pat hero"]), "imp:0");
    assert_eq!(candidates(&["friend poke hero"]), "friend:0 imp:0");
    assert_eq!(candidates(&["friend poke hero", "friend pass"]), "imp:0");
}

#[test]
fn a_loyal_actor_holds_nothing_against_a_teammate_who_is_a_candidate() {
    let keys = "neutral = true, loyal = true, vindictive = true, weights.retaliation = 1";
    let mut fight = after("imp vs hero friend", keys, &["friend poke hero"]);
    assert_eq!(scores(&mut fight), "imp:0 friend:0");
    assert_eq!(struck(&mut fight), "imp");
}

#[test]
fn vindictive_and_selfless_outrank_scores_and_cancel_each_other() {
    let first = |effects| {
        let keys = format!("weights.your_threat = 1, {effects}");
        struck(&mut after(
            ALL,
            &keys,
            &["imp poke friend", "ogre poke hero"],
        ))
    };
    assert_eq!(first("vindictive = true"), "ogre");
    assert_eq!(first("selfless = true"), "imp");
    assert_eq!(first("vindictive = true, selfless = true"), "rock");
}

#[test]
fn the_downed_target_nobody() {
    let keys = "weights.group_attack = 1";
    let mut fight = after(
        "hero friend vs imp ogre",
        keys,
        &["friend poke ogre", "imp poke ogre"],
    );
    assert_eq!(scores(&mut fight), "imp:0 ogre:2");
    fight.play("hero hit imp; friend poke ogre; imp poke ogre; ogre poke imp; hero hit imp");
    fight.play("friend poke ogre");
    assert_eq!(scores(&mut fight), "ogre:1");
}

#[test]
fn swap_neutral_and_allow_self_widen_the_candidates() {
    let all = |keys| {
        struck(&mut fight(
            "hero friend vs imp",
            &format!("max_targets = 9, {keys}"),
        ))
    };
    assert_eq!(all("allow_self = true"), "imp");
    assert_eq!(all("swap = true"), "friend");
    assert_eq!(all("swap = true, allow_self = true"), "hero friend");
    assert_eq!(all("neutral = true"), "friend imp");
    assert_eq!(all("neutral = true, allow_self = true"), "hero friend imp");
}

#[test]
fn a_skill_for_allies_weighs_the_hurt_ones_with_the_user() {
    let keys = "skills = ['mend']\nai.targeting.weights.missing_hp = 1";
    let mut fight = Fight::new(
        "hero friend rock vs imp ogre",
        &(PACK.to_owned() + &hero(keys)),
    );
    fight.act("imp poke friend");
    fight.act("ogre poke hero");
    assert_eq!(scores(&mut fight), "hero:0.100 friend:0.100");
}

#[test]
fn areas_keep_those_inside_or_on_a_circle() {
    let keys = "max_targets = 9, areas = [{ at = [0, 0], radius = 5 }, { at = [9, 9] }]";
    assert_eq!(
        struck(&mut fight("hero@0,0 vs imp@3,4 ogre@3,4.1 rock@9,9", keys)),
        "imp rock"
    );
}

#[test]
fn fixed_targets_are_taken_as_listed_whatever_else_is_set() {
    let keys = "fixed = ['rock', 'friend', 'nobody'], threshold = 99";
    assert_eq!(
        struck(&mut fight("hero friend vs imp rock rock", keys)),
        "rock#1 rock#2 friend"
    );
}

#[test]
fn a_skill_s_targeting_replaces_its_owner_s_and_a_rule_s_target_replaces_both() {
    let first = |rule: &str| {
        let keys = format!(
            "skills = ['dart']\nai.targeting.max_targets = 3\nai.rules = [{{ skill = 'dart', {rule} }}]"
        );
        let pack = format!(
            "{PACK}\nskills.dart = {{ effect = 'physical', power = 1, targeting.weights.your_threat = 1 }}{}",
            hero(&keys)
        );
        struck(&mut Fight::new(ALL, &pack))
    };
    assert_eq!(first(""), "rock");
    assert_eq!(first("target = 'highest_threat_enemy'"), "ogre");
}
