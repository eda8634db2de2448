//! `sim` and `merge`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Folder, YARD, assert_has};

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
    assert_eq!(figures["length"]["turns"]["histogram"], json!([[2, 9]]));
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
Pack: yard.toml
Party: hero at level 1
Players: all by their rules
Ground: no positions

 Winner  Battles     Rate       95% interval
 party        10  100.00%  72.25% to 100.00%
 enemy         0    0.00%    0.00% to 27.75%
 (draw)        0    0.00%    0.00% to 27.75%

 Measure  Min  5%  Median  Mean  95%  Max
 rounds     2   2       2   2.0    2    2
 turns      3   3       3   3.0    3    3

 Battle    Seed
 shortest     4
 median       4
 longest      4

`affray run` shows the battle of a --seed. Add --breakdown to see what each actor and skill does.
";
    let printed = Folder::new().ok("sim yard.toml --battles 10 --seed 4");
    assert_eq!((&*printed.out, &*printed.err), (expected, ""));
}

#[test]
fn a_run_of_encounters_with_other_players_is_the_one_that_run_shows() {
    let folder = Folder::new();
    for seed in 0..3 {
        let args = format!("classic marsh bridge mine --ai party=random --json --seed {seed}");
        let (run, sim) = (
            folder.ok(&format!("run {args}")),
            folder.ok(&format!("sim {args} --battles 1")).json(),
        );
        assert_eq!(sim["turns"], run.events("turn_started").len());
        let reached = sim["stages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|stage| stage["reached"] == 1);
        assert_eq!(reached.count(), run.events("battle_ended").len());
    }
    let refused = folder.exits(1, "run classic marsh bridge --record run.json");
    assert_has(&refused.err, "a recording holds one encounter");
}

#[test]
fn a_recording_of_the_search_replays_without_it() {
    let folder = Folder::new();
    let run =
        folder.ok("run classic marsh --ai party=search:20 --seed 1 --json --record expert.json");
    assert_eq!(folder.ok("replay expert.json --json").out, run.out);
    assert_ne!(folder.ok("run classic marsh --seed 1 --json").out, run.out);
}

#[test]
fn an_unknown_ai_is_bad_usage_and_an_unknown_team_bad_input() {
    let folder = Folder::new();
    assert_has(
        &folder.exits(2, "sim yard.toml --ai party=serch").err,
        "did you mean `search`?",
    );
    assert_has(
        &folder.exits(2, "sim yard.toml --ai search").err,
        "expected TEAM=AI",
    );
    assert_has(
        &folder.exits(1, "run yard.toml --ai prty=search").err,
        "did you mean `party`?",
    );
}

#[test]
fn separate_seed_ranges_merge_to_the_bytes_of_one_run() {
    let sim = |seed, battles| {
        Folder::new()
            .ok(&format!(
                "sim classic marsh --breakdown --json --seed {seed} --battles {battles}"
            ))
            .out
    };
    let folder = Folder::new()
        .with("a.json", sim(5, 20))
        .with("b.json", sim(25, 30));
    assert_eq!(folder.ok("merge b.json a.json --json").out, sim(5, 50));
    assert_has(
        &folder.exits(1, "merge a.json a.json").err,
        "both hold the battle of seed 5",
    );
    assert_has(
        &folder.exits(1, "merge a.json yard.toml").err,
        "yard.toml: this is not what `affray sim --json` prints",
    );
    let folder = folder
        .with("edited.json", sim(5, 20).replace("[[5,20]]", "[[5,21]]"))
        .with("other.json", "{}");
    assert_has(
        &folder.exits(1, "merge edited.json b.json").err,
        "edited.json: this is not what `affray sim --json` prints: the counts in a `tally` do not add up",
    );
    assert_has(
        &folder.exits(1, "merge other.json").err,
        "missing field `tally`",
    );
}

#[test]
fn csv_keeps_an_id_from_being_run_as_a_formula() {
    let folder = Folder::new().with(
        "odd.toml",
        YARD.replace(r#"id = "party""#, r#"id = "=1+1, \"é\"""#),
    );
    let printed = folder.ok("sim odd.toml --battles 10 --seed 0 --csv").out;
    assert!(
        printed.starts_with("team,wins,rate,low,high\n\"'=1+1, \"\"é\"\"\",10,1.0,"),
        "{printed}"
    );
    assert_eq!(
        folder
            .ok("sim yard.toml --battles 10 --csv --table rounds")
            .out,
        "rounds,battles\n2,10\n"
    );
    assert!(
        folder
            .ok("sim yard.toml --battles 10 --csv --table skills")
            .out
            .starts_with("encounter,team,actor,skill,uses,")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_battles_so_far() {
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let mut endless = folder.command("sim moat.toml --seed 3 --battles 1000000000000 --json");
    let child = endless
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Its workers start once it listens for the signal.
    while fs::read_dir(format!("/proc/{}/task", child.id()))
        .unwrap()
        .count()
        < 2
    {
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!(done.status.code(), Some(130));
    let figures: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(
        figures,
        folder
            .ok(&format!(
                "sim moat.toml --seed 3 --battles {} --json",
                figures["battles"]
            ))
            .json()
    );
}
