//! Settings that no battle could follow are refused when the pack is checked.

use crate::support::errors;

#[track_caller]
fn assert_refused(pack: &str, path: &str, cause: &str) {
    let errors = errors(pack);
    assert!(
        matches!(&errors[..], [only] if only.starts_with(path) && only.contains(cause)),
        "{pack}\n{errors:#?}"
    );
}

fn encounter(keys: &str, red: &str, blue: &str) -> String {
    format!(
        "actors.a.stats.max_hp = 1
         [encounters.e]
         {keys}
         teams = [{{ id = 'red', members = [{{ actor = 'a', {red} }}] }}, {{ id = 'blue', members = [{{ actor = 'a', {blue} }}] }}]"
    )
}

#[test]
fn a_minimum_above_its_maximum() {
    for (key, value) in [
        ("range", "[5, 2]"),
        ("damage", "[5, 2]"),
        ("recoil", "[5, 2]"),
        ("parts", "[{ damage = [5, 2] }]"),
        (
            "movement.before",
            "{ motion = 'within_distance_range', min = 5, max = 2 }",
        ),
    ] {
        let pack = format!("actors.a = {{ stats.max_hp = 1, {key} = {value} }}");
        assert_refused(
            &pack,
            &format!("actors.a.{key}"),
            "the minimum, 5, is above the maximum, 2",
        );
    }
    let pack = encounter(
        "bounds = { min = [5, 0], max = [2, 9] }",
        "at = [0, 0]",
        "at = [1, 0]",
    );
    assert_refused(
        &pack,
        "encounters.e.bounds",
        "the minimum is above the maximum",
    );
}

#[test]
fn a_start_where_nobody_can_stand() {
    for (ground, at, cause) in [
        ("map = '.#.'", "at = [1, 0]", "inside a wall"),
        ("map = '.#.'", "at = [3, 0]", "off the map"),
        ("map = '.#.'", "at = [1.5, 0]", "whole numbers"),
        ("map = '.#.'", "at = [0, 0]", "someone else"),
        ("bounds.max = [2, 2]", "at = [3, 0]", "out of bounds"),
        ("", "", "each member needs `at"),
    ] {
        assert_refused(
            &encounter(ground, "at = [0, 0]", at),
            "encounters.e.teams",
            cause,
        );
    }
}

#[test]
fn more_actors_than_open_tiles() {
    let pack = encounter("map = '.#.'", "at = [0, 0], count = 2", "at = [2, 0]");
    assert_refused(
        &pack,
        "encounters.e.teams",
        "3 actors do not fit on the map's 2 open tiles",
    );
}

#[test]
fn a_map_that_cannot_be_read() {
    for (map, cause) in [
        (
            r#"map = "...\n..""#,
            "ragged: row 1 has 2 tiles, and row 0 has 3",
        ),
        ("map = '..?'", "unknown tile `?` at [2, 0]"),
        ("map = ''", "a side is 1 to 512"),
        ("map = { rows = '..', tiles.ab = {} }", "one character"),
        ("map = { rows = '..', tiles.x.cost = 0 }", "out of range"),
        ("map = '..'\nbounds.max = [2, 2]", "not both"),
    ] {
        assert_refused(
            &encounter(map, "at = [0, 0]", "at = [1, 0]"),
            "encounters.e.",
            cause,
        );
    }
}

#[test]
fn a_skill_that_takes_no_time_and_has_no_limit() {
    let pack = "skills.s = { effect = 'physical', turn_fraction = 0, uses_per_turn = 'unlimited' }";
    assert_refused(pack, "skills.s.uses_per_turn", "its turn would never end");
}

#[test]
fn a_motion_without_its_distance() {
    let pack = "actors.a = { stats.max_hp = 1, movement.after.motion = 'to_distance' }";
    assert_refused(pack, "actors.a.movement.after", "distance");
}

#[test]
fn an_unknown_factor() {
    let pack = "actors.a = { stats.max_hp = 1, ai.targeting.weights.distanse = 1 }";
    assert_refused(
        pack,
        "actors.a.ai.targeting.weights.distanse",
        "did you mean `distance`?",
    );
}

#[test]
fn an_objective_that_cannot_be_met() {
    for (objective, cause) in [
        ("survive = 6", "out of range"),
        (
            "reach.at = [1, 0]",
            "nobody can get there: it is inside a wall",
        ),
        ("survive = 1, down = 'a'", "exactly one of"),
    ] {
        let pack = encounter("map = '.#.'\nmax_rounds = 5", "at = [0, 0]", "at = [2, 0]").replace(
            "id = 'red',",
            &format!("id = 'red', objectives = [{{ {objective} }}],"),
        );
        assert_refused(&pack, "encounters.e.teams", cause);
    }
}
