//! Ranges, their multipliers, and blasts.

use super::{hero, runners};
use crate::support::Fight;

fn fight(lineup: &str, shot: &str, keys: &str) -> Fight {
    let pack = runners("a:4 b:3 c:2 pal:1")
        + &format!("skills.shot = {{ effect = 'physical', power = 20, {shot} }}")
        + &hero(&format!("skills = ['shot']\nmovement = 0\n{keys}"));
    Fight::new(lineup, &pack)
}

fn struck(fight: &mut Fight, command: &str) -> String {
    fight.act(command).words("damaged", "target")
}

#[test]
fn a_range_includes_both_ends() {
    let mut fight = fight(
        "hero@0,0 vs a@1.9,0 b@2,0 c@3,4 pal@5.1,0",
        "range = [2, 5]",
        "",
    );
    assert_eq!(
        fight.battle.legal_actions().unwrap().skills[0].targets,
        ["b", "c"]
    );
    let (near, far) = (fight.refuse("hero shot a"), fight.refuse("hero shot pal"));
    assert_eq!([near.code(), far.code()], ["out_of_reach"; 2]);
    assert_eq!(
        near.to_string(),
        "`shot` does not reach `a`: it is 1.9 away, and the least range is 2"
    );
    assert_eq!(
        far.to_string(),
        "`shot` does not reach `pal`: it is 5.1 away, and the range is 5"
    );
}

#[test]
fn a_skill_s_range_replaces_its_user_s() {
    let line = "hero@0,0 vs a@4,0";
    assert_eq!(
        fight(line, "", "range = 3").refuse("hero shot a").code(),
        "out_of_reach"
    );
    assert_eq!(
        struck(&mut fight(line, "range = 4", "range = 3"), "hero shot a"),
        "a"
    );
}

#[test]
fn always_hit_does_not_lengthen_a_range() {
    let mut fight = fight("hero@0,0 vs a@4,0", "range = 3, always_hit = true", "");
    assert_eq!(fight.refuse("hero shot a").code(), "out_of_reach");
}

#[test]
fn a_skill_for_everyone_reaches_those_in_range() {
    let sweep = "target = 'all_enemies', range = 3";
    assert_eq!(
        struck(
            &mut fight("hero@0,0 vs a@1,0 b@4,0 c@0,3", sweep, ""),
            "hero shot"
        ),
        "a c"
    );
    assert_eq!(
        fight("hero@0,0 vs b@4,0", sweep, "")
            .refuse("hero shot")
            .code(),
        "out_of_reach"
    );
}

#[test]
fn the_ai_pays_nothing_for_a_skill_that_cannot_reach() {
    let mut fight = fight("hero@0,0 vs a@4,0", "range = 3, max_pp = 1", "");
    assert_eq!(fight.act("hero auto"), ["out_of_reach hero shot a"]);
    assert_eq!(fight.skill("hero", "shot").pp, Some(1));
}

#[test]
fn a_policy_makes_do_with_who_is_in_reach_and_weights_do_not() {
    let line = "hero@0,0 vs a@9,0 b@1,0";
    assert_eq!(struck(&mut fight(line, "range = 3", ""), "hero auto"), "b");
    assert_eq!(
        struck(
            &mut fight(line, "range = 3", "ai.targeting = {}"),
            "hero auto"
        ),
        ""
    );
}

#[test]
fn the_multiplier_runs_from_near_to_far_before_defense() {
    let shot = "target = 'all_enemies', range = { min = 2, max = 6, near = 200, far = 50 }";
    let mut fight = fight(
        "hero@0,0 vs a@2,0 b@4,0 c@6,0",
        shot,
        "[statuses.mail]\nduration = 1\nmodifiers.def = 4",
    );
    fight.play("host apply mail c");
    assert_eq!(fight.act("hero shot").amounts(), [40, 25, 10 - 4]);
}

#[test]
fn an_unlimited_range_is_all_near() {
    let mut fight = fight(
        "hero@0,0 vs a@900,0",
        "range = { near = 150, far = 10 }",
        "",
    );
    assert_eq!(fight.act("hero shot a").amounts(), [30]);
}

const CROWD: &str = "hero@0,0 pal@2,1 vs a@4,0 b@2,0 c@4.1,0";

#[test]
fn a_blast_catches_anyone_around_its_target_even_past_its_range() {
    assert_eq!(
        struck(&mut fight(CROWD, "range = 2, blast = 2", ""), "hero shot b"),
        "b hero a pal"
    );
}

#[test]
fn a_blast_can_be_kept_to_one_side() {
    let mut fight = fight(CROWD, "blast = { radius = 2, side = 'enemy' }", "");
    assert_eq!(struck(&mut fight, "hero shot b"), "b a");
}

#[test]
fn overlapping_blasts_hit_each_actor_once() {
    let mut fight = fight(CROWD, "blast = 1, targeting.max_targets = 2", "");
    assert_eq!(struck(&mut fight, "hero shot c a"), "c a");
}

#[test]
fn without_positions_a_blast_catches_nobody() {
    assert_eq!(
        struck(
            &mut fight("hero pal vs a b", "blast = 5", ""),
            "hero shot a"
        ),
        "a"
    );
}
