//! A turn that is commanded one step at a time.

use super::{hero, runners};
use crate::support::Fight;

const SKILLS: &str = "
    skills.jab = { effect = 'physical', turn_fraction = 0.25, uses_per_turn = 2 }
    skills.kick = { effect = 'physical', turn_fraction = 0.5 }
    skills.bow = { effect = 'physical', turn_fraction = 0.25, ends_turn = true }
    skills.spit = { effect = 'physical', turn_fraction = 0 }
    skills.volley = { effect = 'physical', targeting.max_targets = 2 }";

fn fight(lineup: &str, keys: &str) -> Fight {
    Fight::new(
        lineup,
        &(runners("rat:3 bat:2 cat:1") + SKILLS + &hero(keys)),
    )
}

fn boxer() -> Fight {
    fight(
        "hero / cat vs rat",
        "skills = ['jab', 'kick', 'bow', 'hit']",
    )
}

fn skirmisher() -> Fight {
    let keys = "skills = ['kick', 'jab', 'bow']\nrange = 2\nmovement = { rate = 3, after = true }";
    fight("hero@0,0 vs rat@5,0", keys)
}

/// The time and the movement that are left.
fn left(fight: &Fight) -> (f64, f64) {
    let legal = fight.battle.legal_actions().unwrap();
    (legal.time_left, legal.movement_left)
}

#[test]
fn a_turn_stays_open_until_its_time_is_spent() {
    let mut fight = boxer();
    fight.play("hero jab rat; hero kick rat");
    assert_eq!((fight.waiting(), left(&fight)), ("hero", (0.25, 0.0)));
    assert_eq!(fight.play("hero jab rat").turns(), "rat");
}

#[test]
fn a_step_is_refused_past_the_time_or_the_uses() {
    let mut fight = boxer();
    fight.play("hero jab rat; hero jab rat");
    assert_eq!(fight.refuse("hero jab rat").code(), "no_uses_left");
    for command in ["hero hit rat", "hero swap cat", "hero capture rat"] {
        assert_eq!(fight.refuse(command).code(), "no_time_left");
    }
}

#[test]
fn pass_ends_a_turn_and_is_reported_only_when_nothing_was_done() {
    assert_eq!(
        boxer()
            .play("hero jab rat; hero pass")
            .only("passed turn_started"),
        ["turn_started 1 rat"]
    );
}

#[test]
fn ends_turn_closes_the_turn_but_for_the_movement_after() {
    assert_eq!(boxer().play("hero bow rat").turns(), "rat");
    let mut fight = skirmisher();
    fight.play("hero move 3,0; hero bow rat");
    assert_eq!(fight.refuse("hero jab rat").code(), "no_time_left");
    assert_eq!(fight.play("hero move 0,0").turns(), "rat");
}

#[test]
fn a_full_turn_waits_for_a_skill_that_takes_no_time() {
    let mut fight = fight("hero vs rat", "skills = ['hit', 'spit']");
    assert_eq!(fight.play("hero hit rat").turns(), "");
    assert_eq!(fight.play("hero spit rat").turns(), "rat");
}

#[test]
fn each_movement_has_the_whole_rate_and_may_be_split() {
    let mut fight = skirmisher();
    fight.play("hero move 1,0; hero move 3,0");
    assert_eq!(left(&fight), (1.0, 0.0));
    assert_eq!(fight.refuse("hero move 3.5,0").code(), "too_far");
    fight.play("hero kick rat");
    assert_eq!(left(&fight), (0.5, 3.0));
    fight.play("hero move 3,1");
    assert_eq!(left(&fight), (0.0, 2.0));
    assert_eq!(fight.play("hero move 3,3").turns(), "rat");
}

#[test]
fn a_movement_that_is_off_is_off_for_a_player_too() {
    let mut fight = fight(
        "hero@0,0 vs rat@5,0",
        "skills = ['hit']\nmovement.before = false",
    );
    assert_eq!(fight.refuse("hero move 1,0").code(), "too_far");
    assert_eq!(fight.play("hero hit rat").turns(), "rat");
}

#[test]
fn auto_takes_over_with_the_movement_and_time_that_are_left() {
    let mut fight = skirmisher();
    let log = fight.play("hero move -1,0; hero auto");
    assert_eq!(log.only("moved").0[1]["to"], serde_json::json!([1.0, 0.0]));

    let keys = "skills = ['kick', 'jab']\nai.rules = [{ skill = 'jab' }, { skill = 'kick' }]";
    let mut fight = self::fight("hero vs rat", keys);
    assert_eq!(
        fight.play("hero jab rat; hero auto").skills(),
        "jab jab kick"
    );
}

#[test]
fn a_command_names_up_to_max_targets_different_targets() {
    let mut fight = fight("hero vs rat bat cat", "skills = ['volley', 'hit']");
    assert_eq!(
        fight.battle.legal_actions().unwrap().skills[0].max_targets,
        2
    );
    for command in [
        "hero volley rat bat cat",
        "hero volley rat rat",
        "hero hit rat bat",
    ] {
        assert_eq!(fight.refuse(command).code(), "too_many_targets");
    }
    assert_eq!(
        fight.refuse("hero volley rat hero").code(),
        "invalid_target"
    );
    let log = fight.act("hero volley cat rat");
    assert_eq!(
        (log.skills(), log.words("damaged", "target")),
        ("volley".into(), "cat rat".into())
    );
}

#[test]
fn target_and_targets_add_up_in_json() {
    let mut fight = fight("hero vs rat bat", "skills = ['volley']");
    let command = r#"{"command":"use_skill","actor":"hero","skill":"volley","target":"bat","targets":["rat"]}"#;
    assert_eq!(fight.play(command).words("damaged", "target"), "bat rat");
}

#[test]
fn an_actors_targeting_leaves_what_a_player_may_do_as_it_is() {
    let option = |keys: &str| {
        let pack =
            super::runners("pal:2 rat:1") + &super::hero(&format!("skills = ['hit']\n{keys}"));
        let mut legal = crate::support::Fight::new("hero pal vs rat rat", &pack)
            .battle
            .legal_actions()
            .unwrap();
        let option = legal.skills.remove(0);
        (option.targets, option.max_targets)
    };
    for keys in [
        "fixed = ['rat']",
        "neutral = true, allow_self = true",
        "swap = true",
        "max_targets = 2",
    ] {
        assert_eq!(
            option(&format!("ai.targeting = {{ {keys} }}")),
            option(""),
            "{keys}"
        );
    }
}
