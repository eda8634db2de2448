//! The AI's movement on a plane.

use affray::pack::Bounds;

use super::{hero, runners};
use crate::support::Fight;

fn pack(keys: &str) -> String {
    runners("rat:1")
        + "skills.mend = { effect = 'heal', range = 1 }
           statuses.lame = { duration = 2, modifiers.move_percent = -50 }"
        + &hero(keys)
}

/// Where a hero who starts at 0 ends, with a rat on the same line.
fn end(rat: f64, keys: &str) -> f64 {
    let mut fight = Fight::new(
        &format!("hero@0,0 vs rat@{rat},0"),
        &pack(&format!("skills = ['hit']\n{keys}")),
    );
    fight.act("hero auto");
    let [x, y] = fight.at("hero");
    assert_eq!(y, 0.0);
    x
}

fn moving(rat: f64, manoeuvre: &str) -> f64 {
    end(
        rat,
        &format!("movement = {{ rate = 3, before = {manoeuvre} }}"),
    )
}

#[test]
fn towards_up_to_distance_stops_short_and_never_backs_off() {
    let motion = "{ motion = 'towards_up_to_distance', distance = 4 }";
    assert_eq!(
        [9.0, 5.0, 4.0, 1.0].map(|rat| moving(rat, motion)),
        [3.0, 1.0, 0.0, 0.0]
    );
}

#[test]
fn away_up_to_distance_stops_short_and_never_closes_in() {
    let motion = "{ motion = 'away_up_to_distance', distance = 5 }";
    assert_eq!(
        [1.0, 4.0, 5.0, 9.0].map(|rat| moving(rat, motion)),
        [-3.0, -1.0, 0.0, 0.0]
    );
}

#[test]
fn within_distance_range_stops_at_the_nearer_edge() {
    let motion = "{ motion = 'within_distance_range', min = 4, max = 6 }";
    assert_eq!(
        [3.0, 5.0, 8.0].map(|rat| moving(rat, motion)),
        [-1.0, 0.0, 2.0]
    );
}

#[test]
fn away_from_one_s_own_spot_is_leftwards() {
    assert_eq!(moving(0.0, "{ motion = 'away' }"), -3.0);
}

#[test]
fn by_default_an_actor_moves_until_it_is_in_range() {
    assert_eq!(end(9.0, "range = 2"), 1.0);
    assert_eq!(end(9.0, ""), 0.0);
    let archer = "range = [3, 6]\nmovement = 5";
    assert_eq!(
        [8.0, 4.0, 1.0].map(|rat| end(rat, archer)),
        [2.0, 0.0, -2.0]
    );
}

#[test]
fn an_approach_at_any_angle_ends_in_range() {
    for y in 1..20 {
        let keys = "skills = ['hit']\nrange = 1.5\nmovement = 30";
        let mut fight = Fight::new(&format!("hero@0,0 vs rat@7,{y}"), &pack(keys));
        assert_eq!(fight.act("hero auto").amounts(), [10], "{y}");
    }
}

#[test]
fn the_movement_after_has_the_whole_rate_again() {
    let keys = "skills = ['hit']\nrange = 1\nmovement = { rate = 4, after.motion = 'away' }";
    let mut fight = Fight::new("hero@0,0 vs rat@3,0", &pack(keys));
    let log = fight.act("hero auto");
    assert_eq!(log.words("moved damaged", "event"), "moved damaged moved");
    assert_eq!(log.words("moved", "to"), "[2.0,0.0] [-2.0,0.0]");
}

#[test]
fn the_first_manoeuvre_that_applies_is_made() {
    let list = "[
        { skills = ['mend'], points = [[99, 0]] },
        { when.enemy_within = 2, motion = 'away' },
        { when.enemy_within = 5, skills = ['hit'], motion = 'to_distance', distance = 4 },
    ]";
    assert_eq!(
        [2.0, 5.0, 9.0].map(|rat| moving(rat, list)),
        [-3.0, 1.0, 0.0]
    );
}

#[test]
fn points_replace_the_targets() {
    assert_eq!(
        moving(
            5.0,
            "{ points = [[-1, 0], [-3, 0]], destination = 'average' }"
        ),
        -2.0
    );
}

#[test]
fn a_healer_walks_to_its_patient() {
    let mut fight = Fight::new("hero@0,0 rat@0,2 vs dummy@9,9", &pack("skills = ['mend']"));
    fight.play("host apply poison rat; hero pass");
    assert_eq!(fight.act("hero auto").words("healed", "target"), "rat");
    assert_eq!(fight.at("hero"), [0.0, 1.0]);
}

#[test]
fn move_percent_scales_the_rate() {
    let mut fight = Fight::new(
        "hero@0,0 vs rat@9,0",
        &pack("skills = ['hit']\nrange = 1\nmovement = 5"),
    );
    fight.play("host apply lame hero; hero auto");
    assert_eq!(fight.at("hero"), [2.5, 0.0]);
}

#[test]
fn bounds_stop_walks_and_pushes() {
    let keys = "skills = ['hit']\nrecoil = 9\nmovement = { rate = 5, before.motion = 'away' }";
    let mut fight = Fight::staged("hero@2,1 vs rat@3,1", &pack(keys), |encounter| {
        encounter.bounds = Some(Bounds::new().max([6, 2]));
    });
    for command in ["hero move 2,2.5", "host teleport rat -1,0"] {
        assert_eq!(fight.refuse(command).code(), "cannot_stand_there");
    }
    fight.act("hero auto");
    assert_eq!(
        [fight.at("hero"), fight.at("rat")],
        [[0.0, 1.0], [6.0, 1.0]]
    );
}

#[test]
fn a_reserve_comes_in_where_the_leaver_stood() {
    let mut fight = Fight::new("hero@2,3 / rat vs dummy@9,9", &pack(""));
    fight.play("hero swap rat");
    assert_eq!(
        (fight.at("rat"), fight.actor("hero").at()),
        ([2.0, 3.0], None)
    );
}

#[test]
fn without_positions_nobody_moves_and_everything_is_in_range() {
    let mut fight = Fight::new(
        "hero vs rat",
        &pack("skills = ['hit']\nrange = [3, 4]\nrecoil = 2"),
    );
    assert_eq!(fight.refuse("hero move 1,0").code(), "cannot_stand_there");
    assert_eq!(
        fight.act("hero auto"),
        ["skill_used hero hit", "damaged hero hit rat 10"]
    );
}
