//! Colours, control characters and closed pipes.

use crate::support::{Folder, YARD, assert_has, closed_pipe, exits};

#[test]
fn colour_is_left_out_of_a_pipe_unless_forced_and_no_color_wins() {
    let folder = Folder::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = folder.command("run yard.toml");
        command.envs(variables.iter().map(|name| (name, "1")));
        exits(0, &mut command).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_severity_is_coloured() {
    let folder = Folder::new().with("bad.toml", "formt = 1");
    let printed = exits(
        1,
        folder.command("check bad.toml").env("CLICOLOR_FORCE", "1"),
    );
    assert_has(&printed.err, "bad.toml:1:1: \x1b[1m\x1b[31merror\x1b[0m: ");
}

#[test]
fn text_from_a_pack_or_a_script_cannot_steer_the_terminal() {
    const STEERING: &str = r"\u001b[2J\u009b\u202e";
    let pack = YARD
        .replace("name = \"", &format!("name = \"{STEERING}"))
        .replace("\"party\"", &format!("\"{STEERING}\""))
        .replace(
            "teams",
            &format!("name = \"{STEERING}\"\ndescription = \"{STEERING}\"\nteams"),
        )
        .replace("power = 4", "power = 4\napplies = [\"poison\"]");
    let folder = Folder::new()
        .with("loud.toml", pack)
        .with("loud.jsonl", format!(r#"{{"command":"{STEERING}"}}"#));
    for (status, args) in [
        (0, "run loud.toml"),
        (0, "run loud.toml --json"),
        (0, "sim loud.toml --battles 1"),
        (0, "sim loud.toml --battles 1 --json"),
        (1, "run yard.toml --script loud.jsonl"),
    ] {
        let printed = exits(status, folder.command(args).env("CLICOLOR_FORCE", "1"));
        let all = printed.out + &printed.err;
        assert_has(&all, "[2J");
        assert!(
            !all.contains("\x1b[2J") && !all.contains(['\u{9b}', '\u{202e}']),
            "{args}"
        );
    }
    let ended = folder.ok("run loud.toml --json").events("battle_ended");
    assert_eq!(ended[0]["winner"], "\x1b[2J\u{9b}\u{202e}");
}

#[test]
fn a_closed_standard_output_is_no_error() {
    let folder = Folder::new();
    for args in [
        "--help",
        "check classic",
        "run classic dragon",
        "run classic dragon --seed 1 --json",
        "sim yard.toml --battles 1",
        "sim yard.toml --battles 1 --seed 1 --json",
    ] {
        assert_eq!(
            exits(0, folder.command(args).stdout(closed_pipe())).err,
            "",
            "{args}"
        );
    }
}

#[test]
fn a_closed_standard_error_leaves_the_exit_status_alone() {
    let folder = Folder::new().with("bad.toml", "formt = 1");
    for (status, args) in [
        (0, "run yard.toml --json"),
        (1, "check bad.toml"),
        (2, "run"),
    ] {
        exits(status, folder.command(args).stderr(closed_pipe()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (folder, full) = (Folder::new(), std::fs::File::create("/dev/full").unwrap());
    let printed = exits(1, folder.command("run yard.toml").stdout(full));
    assert_has(&printed.err, "cannot write the output");
}
