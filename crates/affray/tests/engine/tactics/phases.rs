//! Team phases.

use affray::Decision;

use super::{red_is_a_player, runners};
use crate::support::Fight;

fn pack() -> String {
    runners("a:1 b:2 c:3 x:8 y:9") + "rules.schedule.kind = 'phases'"
}

fn with_a_player() -> Fight {
    Fight::staged("a b c vs x y", &pack(), red_is_a_player)
}

fn ready(fight: &Fight) -> String {
    fight.battle.legal_actions().unwrap().ready.join(" ")
}

#[test]
fn teams_go_as_listed_and_an_ai_s_actors_by_initiative() {
    assert_eq!(
        Fight::new("a b vs x y", &pack()).order(2),
        "b a y x | b a y x"
    );
}

#[test]
fn a_player_picks_who_goes_until_one_is_left() {
    let mut fight = with_a_player();
    assert_eq!(
        fight.battle.legal_actions().unwrap().decision,
        Decision::Activation
    );
    assert_eq!(ready(&fight), "c b a");
    fight.play("a activate; a pass");
    assert_eq!(ready(&fight), "c b");
    fight.play("b activate; b pass; c pass; y pass; x pass");
    assert_eq!(fight.log.turns(), "a b c y x");
    assert_eq!(ready(&fight), "c b a");
}

#[test]
fn nobody_acts_before_being_activated() {
    assert_eq!(with_a_player().refuse("c hit x").code(), "must_activate");
}

#[test]
fn only_an_actor_who_has_yet_to_act_in_this_phase_can_be_activated() {
    let mut fight = with_a_player();
    assert_eq!(fight.refuse("x activate").code(), "not_ready");
    fight.play("a activate");
    assert_eq!(fight.refuse("b activate").code(), "not_ready");
    fight.play("a pass");
    assert_eq!(fight.refuse("a activate").code(), "not_ready");
}

#[test]
fn auto_activates_and_leaves_the_turn_open() {
    let mut fight = with_a_player();
    assert_eq!(fight.play("b auto"), ["turn_started 1 b"]);
    assert_eq!(fight.waiting(), "b");
}

#[test]
fn a_stunned_actor_loses_its_turn_when_it_is_activated() {
    let mut fight = with_a_player();
    assert_eq!(
        fight
            .play("host apply stun a; a activate")
            .count("action_prevented"),
        1
    );
    assert_eq!(ready(&fight), "c b");
}

#[test]
fn the_question_is_dropped_when_the_host_leaves_one_actor_ready() {
    let mut fight = with_a_player();
    assert_eq!(fight.play("host leave c; host leave a").turns(), "b");
}

#[test]
fn a_turncoat_acts_with_its_new_team_from_the_next_round() {
    let mut fight = Fight::new("a b vs x y", &pack());
    fight.play("host team x red");
    assert_eq!(fight.order(2), "b a y x | x b a y");
}
