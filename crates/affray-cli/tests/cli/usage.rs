//! Naming a pack, an encounter, a seed and overrides.

use crate::support::{Folder, YARD, assert_has};

#[test]
fn a_built_in_pack_is_named_in_place_of_a_path() {
    let printed = Folder::new().ok("run classic dragon --seed 1");
    assert_has(&printed.out, "Victory for ");
    assert_eq!(printed.err, "");
}

#[test]
fn a_path_wins_over_a_built_in_name() {
    let folder = Folder::new().with("classic/pack.toml", YARD);
    assert_has(&folder.ok("check classic").out, "2 actors");
}

#[test]
fn an_unknown_pack_lists_the_built_in_ones() {
    let printed = Folder::new().exits(1, "run baroque");
    assert_has(&printed.err, "`baroque` is not a file");
    assert_has(&printed.err, "`classic`");
}

#[test]
fn one_of_several_encounters_must_be_named() {
    let folder = Folder::new().with("empty.toml", "format = 1");
    assert_has(
        &folder.exits(1, "run classic").err,
        "`bridge`, `dragon`, `marsh`, `mine`",
    );
    assert_has(
        &folder.exits(1, "sim classic dargon").err,
        "did you mean `dragon`?",
    );
    assert_has(&folder.exits(1, "run empty.toml").err, "no encounters");
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_output() {
    let folder = Folder::new();
    for args in [
        "run classic dragon",
        "run classic dragon --json",
        "sim classic dragon --battles 20",
        "sim classic dragon --battles 20 --json",
    ] {
        let picked = folder.ok(args);
        let told = if args.ends_with("--json") {
            &picked.err
        } else {
            &picked.out
        };
        let (_, seed) = told.lines().next().unwrap().split_once("seed ").unwrap();
        assert!(seed.parse::<u64>().unwrap() < 1 << 53);
        let again = folder.ok(&format!("{args} --seed {seed}"));
        assert_eq!((again.out, &*again.err), (picked.out, ""));
    }
}

#[test]
fn each_set_overrides_one_value() {
    let sets = "--set skills.jab.power=1 --set actors.hero.stats.max_hp=2";
    let folder = Folder::new();
    let run = folder.ok(&format!("run yard.toml --json {sets}"));
    assert_eq!(run.events("battle_ended")[0]["hp"]["slime"], 7 - 1);
    let sim = folder.ok(&format!("sim yard.toml --battles 5 --json {sets}"));
    assert_eq!(sim.json()["wins"]["enemy"], 5);
}

#[test]
fn a_bad_override_is_bad_input() {
    let printed = Folder::new().exits(1, "run yard.toml --set skills.jab.powr=1");
    assert_has(&printed.err, "did you mean `power`?");
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    for (args, blamed) in [
        ("", "Usage"),
        ("fight yard.toml", "fight"),
        ("run", "<PACK>"),
        ("run yard.toml --seed -1", "--seed"),
        ("run yard.toml --seed 18446744073709551616", "--seed"),
        ("sim yard.toml --battles 0", "--battles"),
        ("sim yard.toml --threads 0", "--threads"),
        ("sim yard.toml --threads 100000", "--threads"),
    ] {
        let printed = folder.exits(2, args);
        assert_has(&printed.err, blamed);
        assert_eq!(printed.out, "");
    }
}
