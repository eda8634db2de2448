//! `run` in battles with positions: the map, the sentences, and turns of several commands.

use crate::support::{Folder, MOAT, assert_has};

/// The log of a battle in the yard or at the moat, with a script and some overrides.
#[track_caller]
fn log(pack: &str, script: &str, overrides: &[&str]) -> String {
    let sets: String = overrides
        .iter()
        .map(|set| format!(" --set {set}"))
        .collect();
    let folder = Folder::new().with("moves.jsonl", script);
    let printed = folder.ok(&format!(
        "run {pack}.toml --seed 1 --script moves.jsonl{sets}"
    ));
    assert_eq!(printed.err, "");
    printed.out
}

#[test]
fn the_teams_have_positions_and_the_map_follows_them() {
    let opening = "
enemy
  Troll (troll)    12/12 HP at [6, 1]

     0 1 2 3 4 5 6
   0 K . . # . . .   K Knight 20/20
   1 . . ~ ~ . . T   S Squire 10/10
   2 S . . # . . .   T Troll 12/12

Round 1
";
    assert_has(&log("moat", "", &[]), opening);
}

#[test]
fn a_script_plays_a_whole_phase_and_the_map_is_drawn_after_the_round() {
    let script = r#"
        {"command":"activate","actor":"squire"}
        {"command":"move","actor":"squire","to":[1,2]}
        {"command":"pass","actor":"squire"}
        {"command":"move","actor":"knight","to":[5,1]}
        {"command":"use_skill","actor":"knight","skill":"chop","target":"troll"}
        {"command":"move","actor":"knight","to":[4,0]}
        {"command":"pass","actor":"knight"}"#;
    let round = "
Round 1
  Squire moves from [0, 2] to [1, 2].
  Knight moves from [0, 0] to [5, 1].
  Knight uses Chop.
    Troll takes 6 damage (6/12 HP).
  Knight moves from [5, 1] to [4, 0].
  Troll moves from [6, 1] to [6, 0].
  Troll cannot reach Knight with Club.

     0 1 2 3 4 5 6
   0 . . . # K . T   K Knight 20/20
   1 . . ~ ~ . . .   S Squire 10/10
   2 . S . # . . .   T Troll 6/12

Round 2
";
    assert_has(
        &log("moat", script, &["actors.knight.movement.rate=8"]),
        round,
    );
}

#[test]
fn a_letter_is_neither_a_tile_nor_another_actor_and_the_downed_leave_the_map() {
    let pack = MOAT
        .replace("map = ", "map.tiles.T.cost = 3\nmap.rows = ")
        .replace("..~~...", "..TT...")
        .replace("Squire", "Knave");
    let log = Folder::new()
        .with("trees.toml", pack)
        .ok("run trees.toml --set actors.knight.movement.rate=20")
        .out;
    assert_has(&log, "   1 . . T T . . t   k Knave 10/10\n");
    assert_has(
        &log,
        "   1 . . T T . K .   k Knave 10/10\n   2 k . . # . . .\n",
    );
}

#[test]
fn a_map_wider_than_64_tiles_is_not_drawn() {
    let is_drawn = |width: usize| {
        let wider = format!("{}\n", ".".repeat(width - 4));
        let pack = MOAT.replace("...\n", &wider);
        Folder::new()
            .with("wide.toml", pack)
            .ok("run wide.toml")
            .out
            .contains("K Knight")
    };
    assert_eq!([64, 65].map(is_drawn), [true, false]);
}

#[test]
fn the_ways_that_a_skill_can_go_have_their_sentences() {
    for (set, lines) in [
        (
            "actors.slime.stats.knockback=2",
            "    Hero takes 2 damage back from Slime (18/20 HP).\n",
        ),
        (
            "actors.slime.stats.dodge=100",
            "  Hero uses Jab.\n    Slime dodges.\n",
        ),
        (
            "actors.slime.stats.res_physical=100",
            "    Slime takes no damage.\n",
        ),
        (
            "skills.jab.turn_fraction=2.5",
            "  Hero charges Jab (1 of 2.5 turns).\n",
        ),
    ] {
        assert_has(&log("yard", "", &[set]), lines);
    }
    let pushing = [
        "skills.chop.recoil=1",
        "actors.knight.movement.rate=8",
        "encounters.moat.teams.enemy.members.troll.at=[5,1]",
    ];
    assert_has(
        &log("moat", "", &pushing),
        "    Troll is pushed to [6, 1].\n",
    );
}

#[test]
fn a_skill_that_does_not_reach_twice_in_a_row_is_told_once() {
    let twice = [
        "skills.club.turn_fraction=0.5",
        "skills.club.uses_per_turn=2",
        "actors.troll.ai.fallback.skill=club",
        "actors.knight.movement=0",
        "encounters.moat.max_rounds=1",
    ];
    assert_eq!(
        log("moat", "", &twice)
            .matches("Troll cannot reach")
            .count(),
        1
    );
}

#[test]
fn the_commands_of_the_host_have_their_sentences() {
    let script = r#"
        {"command":"teleport","actor":"troll","to":[4,2]}
        {"command":"enable_skill","actor":"troll","skill":"club","enabled":false}
        {"command":"enable_skill","actor":"troll","skill":"club","enabled":true}
        {"command":"join","team":"enemy","member":{"actor":"troll","id":"gran","name":"Gran","at":[6,0]}}
        {"command":"join","team":"enemy","member":{"actor":"troll","id":"tot","name":"Tot"},"bench":true}
        {"command":"change_team","actor":"troll","team":"party"}
        {"command":"leave","actor":"squire"}
        {"command":"end_battle"}"#;
    let lines = "
  Troll is put at [4, 2].
  Troll may no longer use Club.
  Troll may now use Club.
  Gran (12/12 HP) joins enemy at [6, 0].
  Tot (12/12 HP) joins enemy on the bench.
  Troll goes over to party.
  Squire leaves the battle.
";
    let log = log("moat", script, &[]);
    assert_has(&log, lines);
    assert_has(&log, "10/10 HP, gone\n");
}

#[test]
fn an_objective_is_told_by_what_it_asked() {
    for (objective, told) in [
        ("{down='troll'}", "Troll is defeated"),
        ("{survive=1}", "holding out for 1 round"),
        ("{reach={at=[0,2]}}", "reaching [0, 2]"),
    ] {
        let set = format!("encounters.moat.teams.party.objectives=[{objective}]");
        assert_has(
            &log("moat", "", &[&set]),
            &format!("  Objective met for party: {told}.\n"),
        );
    }
}

#[test]
fn the_tactics_script_of_the_docs_is_accepted() {
    let blocks = include_str!("../../../../docs/cli.md").split("```json");
    let script = blocks
        .filter_map(|block| block.split("```").next())
        .find(|block| block.contains(r#""activate""#));
    let folder = Folder::new().with("moves.jsonl", script.unwrap());
    let log = folder
        .ok("run skirmish customs_house --script moves.jsonl")
        .out;
    assert_has(
        &log,
        "Round 1\n  Surgeon moves from [3, 4] to [4, 4].\n  Onager charges Boulder",
    );
}
