//! `sim`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Folder;

fn bench_file(name: &str) -> String {
    let packs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bench/packs");
    fs::read_to_string(packs.join(name)).unwrap()
}

#[test]
fn the_benchmark_packs_give_their_expected_figures() {
    let expected: Value = serde_json::from_str(&bench_file("expected.json")).unwrap();
    for name in ["duel", "party"] {
        let folder = Folder::new().with("pack.toml", bench_file(&format!("{name}.toml")));
        let (battles, seed) = (&expected[name]["battles"], &expected[name]["seed"]);
        let args = format!("sim pack.toml --battles {battles} --seed {seed} --json");
        let figures = folder.ok(&args).json();
        for key in ["battles", "seed", "wins", "draws", "turns"] {
            assert_eq!(figures[key], expected[name][key], "{name}: {key}");
        }
    }
}

#[test]
fn ten_thousand_battles_print_the_same_bytes_on_1_2_and_8_threads() {
    let folder = Folder::new().with("duel.toml", bench_file("duel.toml"));
    let args = "sim duel.toml --battles 10000 --seed 5 --json --threads";
    let [one, two, eight] = [1, 2, 8].map(|threads| folder.ok(&format!("{args} {threads}")));
    assert_eq!(one.json()["battles"], 10_000);
    assert_eq!(one.out, two.out);
    assert_eq!(one.out, eight.out);
}

#[test]
fn battle_i_is_the_run_of_the_seed_plus_i_which_wraps() {
    let (folder, first) = (Folder::new(), u64::MAX - 2);
    let (mut party_wins, mut turns) = (0, 0);
    for index in 0..6 {
        let seed = first.wrapping_add(index);
        let run = folder.ok(&format!("run classic dragon --json --seed {seed}"));
        party_wins += u64::from(run.events("battle_ended")[0]["winner"] == "party");
        turns += run.events("turn_started").len();

        let battles = index + 1;
        let args = format!("sim classic dragon --json --seed {first} --battles {battles}");
        let sim = folder.ok(&args).json();
        assert_eq!(sim["wins"]["party"], party_wins);
        assert_eq!(sim["turns"], turns);
    }
}

#[test]
fn draws_are_counted_apart_and_a_team_without_wins_is_listed() {
    let args = "sim yard.toml --battles 9 --json --set encounters.yard.max_rounds=1";
    let figures = Folder::new().ok(args).json();
    assert_eq!(figures["wins"], json!({ "party": 0, "enemy": 0 }));
    assert_eq!(figures["draws"], 9);
    assert_eq!(
        figures["length"]["turns"],
        json!({ "min": 2, "mean": 2.0, "max": 2 })
    );
}

#[test]
fn the_default_is_100_000_battles() {
    assert_eq!(
        Folder::new().ok("sim yard.toml --json").json()["battles"],
        100_000
    );
}

#[test]
fn the_tables_give_rates_intervals_and_lengths_with_no_progress_bar_in_a_pipe() {
    let expected = "\
yard: 10 battles from seed 4

 Winner  Battles     Rate       95% interval
 party        10  100.00%  72.25% to 100.00%
 enemy         0    0.00%    0.00% to 27.75%
 (draw)        0    0.00%    0.00% to 27.75%

 Length  Min  Mean  Max
 rounds    2   2.0    2
 turns     3   3.0    3
";
    let printed = Folder::new().ok("sim yard.toml --battles 10 --seed 4");
    assert_eq!((&*printed.out, &*printed.err), (expected, ""));
}
