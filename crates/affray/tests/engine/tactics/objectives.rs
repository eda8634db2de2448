//! Winning without being the last team standing.

use affray::pack::{Area, Objective};

use super::runners;
use crate::support::{Fight, Log};

fn fight(lineup: &str, red: &[Objective], blue: &[Objective]) -> Fight {
    let pack = runners("a:3 b:2 c:1") + "actors.boss = { stats.max_hp = 10, capture_rate = 100 }";
    Fight::staged(lineup, &pack, |encounter| {
        encounter.teams[0].objectives = red.to_vec();
        encounter.teams[1].objectives = blue.to_vec();
    })
}

fn down(leader: &str) -> Objective {
    Objective::new().down(leader)
}

fn survive(rounds: i64) -> Objective {
    Objective::new().survive(rounds)
}

fn reach(x: i32, radius: f64) -> Objective {
    Objective::new().reach(Area::new().at([x, 0]).radius(radius))
}

fn ending(log: &Log) -> String {
    log.only("battle_ended").lines().concat()
}

#[test]
fn downing_or_capturing_the_leader_wins() {
    for command in ["a hit boss", "a capture boss 300"] {
        let log = fight("a vs b boss", &[survive(9), down("boss")], &[]).play(command);
        let met = log.one("objective_met");
        assert_eq!(
            (&met["team"], &met["objective"]),
            (&"red".into(), &1.into())
        );
        assert_eq!(ending(&log), "battle_ended red 1");
    }
}

#[test]
fn a_leader_s_id_means_every_copy() {
    let mut fight = fight("a b vs c boss boss", &[down("boss")], &[]);
    assert_eq!(ending(&fight.play("a hit boss#1")), "");
    assert_eq!(ending(&fight.play("b hit boss#2")), "battle_ended red 1");
}

#[test]
fn a_leader_who_leaves_or_has_yet_to_come_is_not_down() {
    let mut fight = fight("a vs b", &[down("boss")], &[]);
    assert_eq!(
        ending(&fight.play("a pass; host join blue boss; host leave boss; b pass")),
        ""
    );
}

#[test]
fn surviving_wins_when_the_round_ends() {
    let mut fight = fight("a vs b", &[], &[survive(2)]);
    assert_eq!(ending(&fight.pass(3)), "");
    assert_eq!(ending(&fight.pass(1)), "battle_ended blue 2");
}

#[test]
fn surviving_the_last_round_is_a_win_and_not_a_draw() {
    let mut fight = Fight::staged("a vs b", &runners("a:2 b:1"), |encounter| {
        encounter.max_rounds = Some(1);
        encounter.teams[0].objectives = vec![survive(1)];
    });
    assert_eq!(ending(&fight.pass(2)), "battle_ended red 1");
}

#[test]
fn a_team_that_is_out_meets_no_objective() {
    let mut fight = fight("boss vs a vs b", &[survive(1)], &[]);
    assert_eq!(ending(&fight.play("a hit boss; b pass")), "");
}

#[test]
fn two_teams_that_meet_objectives_at_once_draw() {
    let log = fight("a vs b", &[survive(1)], &[survive(1)]).pass(2);
    assert_eq!(
        (log.count("objective_met"), ending(&log)),
        (2, "battle_ended null 1".into())
    );
}

#[test]
fn reaching_a_place_wins_at_once_however_one_gets_there() {
    for command in [
        "a move 1,0",
        "host teleport a 3,0",
        "host join red c@2,0",
        "host team b red",
    ] {
        let mut fight = fight("a@0,0 vs b@2,0 boss@9,0", &[reach(2, 1.0)], &[]);
        assert_eq!(
            ending(&fight.play(command)),
            "battle_ended red 1",
            "{command}"
        );
    }
}

#[test]
fn a_place_can_be_for_one_actor_only() {
    let mut fight = fight("a@0,0 b@0,0 vs c@9,0", &[reach(1, 0.0).actor("b")], &[]);
    assert_eq!(ending(&fight.play("a move 1,0; a pass")), "");
    assert_eq!(ending(&fight.play("b move 1,0")), "battle_ended red 1");
}

#[test]
fn the_last_team_standing_wins_without_its_objective() {
    let log = fight("a vs boss", &[survive(5)], &[]).play("a hit boss");
    assert_eq!(
        (log.count("objective_met"), ending(&log)),
        (0, "battle_ended red 1".into())
    );
}
