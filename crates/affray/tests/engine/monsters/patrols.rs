//! Monsters that wander a region between battles.

use std::collections::BTreeSet;

use affray::campaign::Patrols;
use affray::{Ruleset, Setup};

use crate::support::{Dice, errors, seed_rolling};

const RESTLESS: &str = "patrol_enabled = true, patrol_step_chance = 1";
/// Where the party is when it does not matter.
const AWAY: [usize; 2] = [99, 99];

/// A rat `a` that starts at `at`, with these keys of `monster_ai`.
fn pack(rows: &str, at: [usize; 2], odds: &str) -> String {
    format!(
        "monster_ai = {{ {odds} }}
        actors.rat.stats.max_hp = 5
        encounters.rats.teams = [{{ id = 'a', members = ['rat'] }}, {{ id = 'b', members = ['rat'] }}]
        regions.cellar.map.rows = '''{rows}'''
        regions.cellar.patrols.a = {{ actor = 'rat', at = {at:?}, encounter = 'rats' }}\n"
    )
}

fn start(pack: &str, seed: u64) -> Patrols {
    Patrols::new(&Ruleset::from_toml(pack).unwrap(), "cellar", seed).unwrap()
}

/// Where the last patrol is at the start and after each tick.
fn trail(mut patrols: Patrols, ticks: usize) -> Vec<[usize; 2]> {
    let step = |_| {
        let at = patrols.all().last().unwrap().at;
        patrols.tick(AWAY);
        at
    };
    (0..=ticks).map(step).collect()
}

/// The columns that it visits in a long while.
fn columns(pack: &str) -> Vec<usize> {
    let seen: BTreeSet<_> = trail(start(pack, 1), 2_000)
        .iter()
        .map(|at| at[0])
        .collect();
    seen.into_iter().collect()
}

fn steps(trail: &[[usize; 2]]) -> usize {
    trail.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn a_patrol_stays_put_by_default_and_at_a_chance_of_0() {
    for odds in [
        "",
        "patrol_step_chance = 1",
        "patrol_enabled = true, patrol_step_chance = 0",
    ] {
        assert_eq!(columns(&pack("...", [1, 0], odds)), [1], "{odds}");
    }
}

#[test]
fn at_a_chance_of_1_each_tick_is_one_step_along_a_row_or_column() {
    let trail = trail(start(&pack("...\n...\n...", [1, 1], RESTLESS), 1), 200);
    let length =
        |pair: &[[usize; 2]]| pair[0][0].abs_diff(pair[1][0]) + pair[0][1].abs_diff(pair[1][1]);
    assert!(trail.windows(2).all(|pair| length(pair) == 1));
}

#[test]
fn a_certain_chance_draws_nothing_so_only_directions_are_rolled() {
    // `a` never steps, and `b` always has a way left and a way right.
    let row = ".".repeat(60);
    let pack = pack(&row, [0, 0], "patrol_enabled = true, patrol_step_chance = 0")
        + "actors.bat = { stats.max_hp = 1, monster = { patrol_step_chance = 1, patrol_radius = 25 } }
           regions.cellar.patrols.b = { actor = 'bat', at = [30, 0], encounter = 'rats' }";
    let mut dice = Dice::new(5);
    for pair in trail(start(&pack, 5), 20).windows(2) {
        assert_eq!(pair[1][0] > pair[0][0], dice.roll(2) == 1);
    }
}

#[test]
fn the_default_chance_is_a_tenth() {
    let pack = pack("...", [1, 0], "patrol_enabled = true");
    let moved = [999, 1_000].map(|face| steps(&trail(start(&pack, seed_rolling(10_000, face)), 1)));
    assert_eq!(moved, [1, 0]);
}

#[test]
fn steps_come_as_often_as_their_chance_says() {
    let pack = pack(
        "...",
        [1, 0],
        "patrol_enabled = true, patrol_step_chance = 0.35",
    );
    let times = steps(&trail(start(&pack, 1), 10_000));
    // 3,500, give or take three standard deviations of 48.
    assert!((3_356..=3_644).contains(&times), "{times}");
}

#[test]
fn the_radius_is_a_square_and_defaults_to_5() {
    assert_eq!(
        columns(&pack(".........", [1, 0], RESTLESS)),
        [0, 1, 2, 3, 4, 5, 6]
    );
    let yard = pack(
        &".....\n".repeat(5),
        [2, 2],
        &format!("{RESTLESS}, patrol_radius = 1"),
    );
    let seen: BTreeSet<_> = trail(start(&yard, 1), 500).into_iter().collect();
    assert_eq!(
        seen,
        (1..=3).flat_map(|x| (1..=3).map(move |y| [x, y])).collect()
    );
    assert_eq!(
        columns(&pack(
            "...",
            [1, 0],
            &format!("{RESTLESS}, patrol_radius = 0")
        )),
        [1]
    );
}

#[test]
fn walls_doors_and_teleports_stop_a_patrol_but_rough_ground_does_not() {
    for bar in ["#", "+", "*"] {
        assert_eq!(
            columns(&pack(&format!("..{bar}.."), [0, 0], RESTLESS)),
            [0, 1],
            "{bar}"
        );
    }
    for key in ["wall", "door", "teleport"] {
        let tile = format!("regions.cellar.map.tiles.x.{key} = true");
        assert_eq!(
            columns(&(pack("..x..", [0, 0], RESTLESS) + &tile)),
            [0, 1],
            "{key}"
        );
    }
    assert_eq!(columns(&pack(".~.", [0, 0], RESTLESS)), [0, 1, 2]);
}

#[test]
fn a_patrol_keeps_to_the_room_of_its_origin() {
    let tiles = "regions.cellar.map.tiles = { h.room = 'hall', w = { room = 'hall', cost = 2 }, k.room = 'kitchen' }";
    let from = |x| columns(&(pack("..hwk", [x, 0], RESTLESS) + tiles));
    assert_eq!(
        [from(0), from(2), from(4)],
        [vec![0, 1], vec![2, 3], vec![4]]
    );
}

#[test]
fn patrols_never_share_a_tile() {
    let second = "regions.cellar.patrols.b = { actor = 'rat', at = [2, 0], encounter = 'rats' }";
    assert_eq!(columns(&(pack("...", [0, 0], RESTLESS) + second)), [1, 2]);
}

#[test]
fn a_patrol_that_steps_onto_the_party_names_its_encounter() {
    let rules = Ruleset::from_toml(pack("..", [0, 0], RESTLESS)).unwrap();
    let mut patrols = Patrols::new(&rules, "cellar", 1).unwrap();
    assert_eq!(patrols.meeting([1, 0]), None);
    let met = patrols.tick([1, 0]).unwrap();
    assert_eq!(
        (met.id, met.actor, met.encounter, met.at),
        ("a", "rat", "rats", [1, 0])
    );
    assert!(Setup::encounter(&rules, met.encounter).is_ok());
}

#[test]
fn a_patrol_that_the_party_steps_onto_stays_until_it_is_removed() {
    let mut patrols = start(&pack("...", [1, 0], RESTLESS), 1);
    assert_eq!(patrols.tick([1, 0]).unwrap().at, [1, 0]);
    assert_eq!(
        [
            patrols.remove("a"),
            patrols.remove("a"),
            patrols.remove("z")
        ],
        [true, false, false]
    );
    assert_eq!(patrols.tick([1, 0]), None);
    assert_eq!(patrols.all().count(), 0);
}

#[test]
fn the_seed_fixes_the_trail() {
    let walk = |seed| trail(start(&pack("...\n...", [1, 0], RESTLESS), seed), 30);
    assert_eq!(walk(1), walk(1));
    assert_ne!(walk(1), walk(2));
}

#[test]
fn a_patrol_must_start_where_it_could_walk() {
    for (rows, at) in [
        (".#", [1, 0]),
        (".+", [1, 0]),
        (".*", [1, 0]),
        ("..", [2, 0]),
    ] {
        let found = errors(&pack(rows, at, ""));
        let expected = format!("regions.cellar.patrols.a.at: a patrol cannot start at {at:?}: ");
        assert!(
            found.len() == 1 && found[0].starts_with(&expected),
            "{found:?}"
        );
    }
}

#[test]
fn an_unknown_encounter_or_region_is_refused() {
    let pack = pack(".", [0, 0], "");
    assert_eq!(
        errors(&pack.replace("encounter = 'rats'", "encounter = 'ratz'")),
        ["regions.cellar.patrols.a.encounter: unknown encounter `ratz`; did you mean `rats`?"]
    );
    let error = Patrols::new(&Ruleset::from_toml(pack).unwrap(), "celar", 1).unwrap_err();
    assert_eq!(error.code(), "unknown_region");
    assert_eq!(
        error.to_string(),
        "unknown region `celar`; did you mean `cellar`?"
    );
}
