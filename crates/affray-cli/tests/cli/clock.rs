//! Battles on a clock, starting from the example in `docs/tactics.md`.

use crate::support::{Folder, assert_has};

const RUN: &str = "run kennel.toml --seed 1 --script moves.jsonl";

fn kennel() -> Folder {
    let page = include_str!("../../../../docs/tactics.md");
    let section = page.split("### Clock").nth(1).unwrap();
    let block = |fence| {
        section
            .split(fence)
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
    };
    Folder::new()
        .with("kennel.toml", block("```toml"))
        .with("moves.jsonl", block("```json"))
}

#[test]
fn the_manuals_example_plays_as_it_says() {
    let printed = kennel().ok(RUN);
    let lines: Vec<_> = printed
        .out
        .lines()
        .map(str::trim)
        .skip_while(|&line| line != "Round 1")
        .collect();
    assert_eq!(
        lines[1..8],
        [
            "The clock moves on to 3.5 s.",
            "keeper uses shove.",
            "hound takes 10 damage (20/30 HP).",
            "hound's next turn is due in 3 s.",
            "The clock moves on to 1 min.",
            "hound uses bite.",
            "keeper takes 6 damage (24/30 HP).",
        ]
    );
    assert_eq!(printed.err, "");
}

#[test]
fn time_waits_for_the_script_even_when_the_enemy_would_be_next() {
    let printed = kennel().ok(&format!(
        "{RUN} --json --set rules.schedule.think_time=9000"
    ));
    assert_eq!(printed.events("clock_advanced")[0]["now"], 3500);
    assert_eq!(printed.events("turn_started")[0]["actor"], "keeper");
}

#[test]
fn a_delay_is_told_as_time() {
    let delay = "skills.shove.effects=[{effect='delay',amount=5400250}]";
    let printed = kennel().ok(&format!("{RUN} --set {delay}"));
    assert_has(&printed.out, "hound is delayed by 1 h 30 min 0.25 s.");
}

#[test]
fn with_no_script_the_ai_lets_time_pass_and_the_recording_replays() {
    let folder = kennel();
    let printed = folder.ok("run kennel.toml --seed 1 --json --explain --record kept.json");
    let times = printed.events("clock_advanced");
    assert_eq!(
        Vec::from_iter(times.iter().map(|event| &event["now"])),
        [1000, 2000, 3000]
    );
    assert_eq!(printed.events("explained").len(), 3);
    assert_eq!(
        folder
            .ok("replay kept.json --json")
            .events("clock_advanced"),
        times
    );
}

#[test]
fn the_simulator_needs_no_host() {
    let wins = |think_time| {
        let sim = format!(
            "sim kennel.toml --battles 10 --json --set rules.schedule.think_time={think_time}"
        );
        kennel().ok(&sim).json()["wins"]["yard"].clone()
    };
    // Five bites, at 4 s each, come before a slow keeper's first shove.
    assert_eq!([wins(1_000), wins(21_000)], [10, 0]);
}
