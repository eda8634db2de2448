//! `run --script`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, Printed, assert_has};

const RUN: &str = "run yard.toml --seed 1 --json --script moves.jsonl";
const PASS: &str = r#"{"command":"pass","actor":"hero"}"#;
const JAB: &str = r#"{"command":"use_skill","actor":"hero","skill":"jab","target":"slime"}"#;

#[track_caller]
fn play(status: i32, script: impl AsRef<[u8]>) -> Printed {
    Folder::new().with("moves.jsonl", script).exits(status, RUN)
}

#[test]
fn the_player_follows_the_script_and_then_its_ai() {
    let printed = play(0, [PASS, PASS].join("\n"));
    assert_eq!(printed.events("passed").len(), 2);
    assert_eq!(printed.events("battle_ended")[0]["rounds"], 2 + 2);
    assert_eq!(printed.err, "");
}

#[test]
fn a_byte_order_mark_crlf_and_blank_lines_change_nothing() {
    let untidy = play(
        0,
        format!("\u{feff}{PASS}\r\n\r\n  \r\n{JAB}\r\n{JAB}\r\n\r\n"),
    );
    assert_eq!(untidy.out, play(0, [PASS, JAB, JAB].join("\n")).out);
    assert_eq!(untidy.err, "");
}

#[test]
fn a_host_command_costs_no_turn() {
    let printed = play(
        0,
        r#"{"command":"apply_status","target":"slime","status":"poison"}"#,
    );
    assert_eq!(printed.events("status_applied")[0]["cause"]["kind"], "host");
    assert_eq!(printed.events("damaged")[0]["actor"], "hero");
}

#[test]
fn a_refused_line_is_blamed_after_the_events_before_it() {
    let printed = play(1, [JAB, "", &PASS.replace("hero", "slime")].join("\n"));
    assert_eq!(printed.events("damaged").len(), 2);
    let cause = "the battle is waiting for `hero`, not `slime` [not_your_turn]";
    assert_eq!(printed.err, format!("moves.jsonl:3: {cause}\n"));
}

#[test]
fn a_line_that_is_no_command_is_told_why() {
    let long = format!("{{{}}}", " ".repeat(1 << 20));
    for (line, cause) in [
        (
            &br#"{"command":"dance","actor":"hero"}"#[..],
            "`command`: unknown value `dance`; expected one of",
        ),
        (
            br#"{"command":"pass","actor":"hero","why":1}"#,
            "unknown key `why`",
        ),
        (br#"{"command":"pass"}"#, "the key `actor` is required"),
        (
            br#"{"command":"pass" "actor":"hero"}"#,
            "invalid JSON: Expected comma",
        ),
        (
            br#"{"actor":"hero","with":null,"command":"swap"}"#,
            "`with`: expected text in quotes, found null",
        ),
        (
            br#"{"command":"pass","actor":"hero","actor":"slime"}"#,
            "duplicate key `actor`",
        ),
        (b"{", "invalid JSON: Unterminated object"),
        (b"[1]", "expected one JSON object"),
        (b"\xff\xfe{\0", "not UTF-8"),
        (long.as_bytes(), "a line may hold 1 MiB"),
    ] {
        let printed = play(1, [PASS.as_bytes(), line].join(&b'\n'));
        assert_eq!(printed.events("passed").len(), 1);
        assert!(
            printed.err.starts_with("moves.jsonl:2: "),
            "{}",
            printed.err
        );
        assert_has(&printed.err, cause);
        assert_has(&printed.err, " [invalid_command]\n");
    }
}

#[test]
fn lines_left_over_earn_a_warning() {
    let printed = play(0, [JAB, JAB, "", JAB].join("\n"));
    assert_has(
        &printed.err,
        "moves.jsonl:4: warning: the battle ended before this line",
    );
}

#[test]
fn a_script_with_no_team_to_command_earns_a_warning() {
    let folder = Folder::new().with("moves.jsonl", PASS);
    let printed = folder.ok(&format!(
        "{RUN} --set encounters.yard.teams.party.control=ai"
    ));
    assert_has(&printed.err, "no team has `control = \"player\"`");
}

#[test]
fn a_missing_script_is_bad_input() {
    assert_has(&Folder::new().exits(1, RUN).err, "cannot read moves.jsonl");
}

#[test]
fn a_program_on_standard_input_sees_each_turn_before_it_answers() {
    let folder = Folder::new();
    let mut command = folder.command("run yard.toml --seed 1 --json --script -");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answered = 0;
    for line in BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
    {
        if line.contains("turn_started") && line.contains("hero") {
            writeln!(input, "{PASS}").unwrap();
            answered += 1;
        } else if line.contains("battle_ended") {
            break;
        }
    }
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(answered, 7, "20 HP last for seven hits of 3");
}
