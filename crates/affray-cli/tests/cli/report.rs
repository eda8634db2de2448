//! `--report`, on the lab's commands.

use std::fs;

use crate::support::{Folder, YARD, closed_pipe, exits};

/// It would run for days.
const ENDLESS: &str = "sim classic dragon --battles 999999999999";

fn page(folder: &Folder) -> String {
    fs::read_to_string(folder.path("out.html")).unwrap()
}

#[test]
fn each_command_prints_as_usual_and_replaces_the_earlier_report() {
    let folder = Folder::new();
    let figures = folder
        .ok("sim classic dragon --seed 1 --battles 9 --json")
        .out;
    let tested = "skills.bite = { effect = 'physical', power = 4 }
        actors.rat = { stats.max_hp = 8, skills = ['bite'] }
        encounters.feud.teams = [{ id = 'a', members = ['rat'] }, { id = 'b', members = ['rat'] }]
        tests.feud = { battles = 9, within_rounds = 2 }";
    let folder = folder.with("a.json", figures).with("rats.toml", tested);
    for (command, kind) in [
        (
            "sim rats.toml --seed 1 --battles 9 --breakdown",
            "Simulation",
        ),
        (
            "sweep rats.toml --seed 1 --battles 9 --vary skills.bite.power=1,2 --csv",
            "Sweep",
        ),
        ("merge a.json", "Simulation"),
        (
            "tune rats.toml --seed 1 --battles 50 --vary skills.bite.accuracy=1..100 --win-rate 90",
            "Tuning",
        ),
        (
            "compare rats.toml rats.toml --seed 1 --battles 9 --json",
            "Comparison",
        ),
        ("matrix classic --seed 1 --battles 2", "Matrix"),
        ("test rats.toml", "Tests"),
    ] {
        let reported = folder.ok(&format!("{command} --report out.html"));
        assert_eq!(reported.out, folder.ok(command).out);
        assert!(
            page(&folder).contains(&format!("Affray · {kind}")),
            "{command}"
        );
    }
}

#[test]
fn the_command_on_the_page_gives_the_same_page_though_the_seed_was_picked() {
    let folder = Folder::new();
    folder.ok("sim classic dragon --battles 9 --report out.html");
    let first = page(&folder);
    assert!(first.contains("Damage by skill"));
    let (_, command) = first.split_once("<pre>affray ").unwrap();
    folder.ok(command.split_once("</pre>").unwrap().0);
    assert_eq!(page(&folder), first);
}

#[test]
fn a_file_that_is_no_report_or_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::new().with("mine.html", "<!DOCTYPE html>");
    for file in ["yard.toml", "mine.html", "."] {
        let refused = folder.exits(1, &format!("{ENDLESS} --report {file}"));
        assert!(
            refused.err.contains("is not an earlier report"),
            "{}",
            refused.err
        );
    }
    assert_eq!(fs::read_to_string(folder.path("yard.toml")).unwrap(), YARD);
    let refused = folder.exits(1, &format!("{ENDLESS} --report nowhere/out.html"));
    assert!(
        refused
            .err
            .contains("cannot write the report nowhere/out.html")
    );
}

#[test]
fn a_command_that_is_refused_leaves_no_file() {
    let folder = Folder::new();
    folder.exits(1, "sim classic nowhere --report out.html");
    assert!(!folder.path("out.html").exists());
}

#[test]
fn the_report_is_written_when_nobody_reads_the_output() {
    let folder = Folder::new();
    let mut command = folder.command("sim classic dragon --battles 9 --report out.html");
    exits(0, command.stdout(closed_pipe()));
    assert!(page(&folder).contains("Who wins"));
}
