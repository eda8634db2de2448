//! Follows `docs/tutorial.md` as a reader would.
//!
//! A `toml` block is a new file and a `diff` block an edit, each of the last file that the text before it names.
//! A `console` block is run. An `sh` block waits for a person, and is not.

use std::fs;

use crate::support::Folder;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");

#[test]
fn every_step_of_the_tutorial_prints_what_the_page_quotes() {
    let (folder, page) = (Folder::new(), PAGE.replace("\r\n", "\n"));
    let (parts, mut commands) = (Vec::from_iter(page.split("```")), Vec::new());
    for [prose, block] in parts.as_chunks().0 {
        let file = || {
            let name = prose.rsplit('`').find(|code| code.starts_with("my-game/"));
            folder.path(name.expect("the text names a file"))
        };
        match block.split_once('\n').unwrap() {
            ("toml", text) => fs::write(file(), text).unwrap(),
            ("diff", edit) => {
                fs::write(file(), edited(&fs::read_to_string(file()).unwrap(), edit)).unwrap()
            }
            ("console", session) => commands.extend(replay(&folder, session)),
            ("sh", _) => {}
            (kind, _) => panic!("a `{kind}` block would go unchecked"),
        }
    }
    commands.dedup();
    assert_eq!(
        commands,
        ["new", "check", "run", "check", "sim", "tune", "test"]
    );
}

fn edited(text: &str, edit: &str) -> String {
    let [old, new] = ['-', '+'].map(|sign| {
        Vec::from_iter(edit.lines().filter_map(|line| line.strip_prefix(sign))).join("\n")
    });
    assert_eq!(text.matches(&old).count(), 1, "{old}");
    text.replace(&old, &new)
}

/// Gives the name of each command. One must succeed, unless `echo $?` shows its status.
fn replay<'a>(folder: &Folder, session: &'a str) -> Vec<&'a str> {
    let mut steps = session.strip_prefix("$ ").unwrap().split("\n$ ").peekable();
    let mut names = Vec::new();
    while let Some(step) = steps.next() {
        let (command, quoted) = step.split_once('\n').unwrap();
        let arguments = command.strip_prefix("affray ").unwrap();
        let status = (steps.next_if(|next| next.starts_with("echo $?\n")))
            .map_or(0, |echo| echo.lines().nth(1).unwrap().parse().unwrap());
        let printed = folder.exits(status, arguments);
        let printed = printed.out + &printed.err;
        let lines = [quoted, &printed].map(|text| Vec::from_iter(text.lines()));
        assert!(
            fits(&lines[0], &lines[1]),
            "`{command}` printed:\n{printed}"
        );
        names.extend(arguments.split(' ').next());
    }
    names
}

/// Line for line, where `…` stands for one or more.
fn fits(quoted: &[&str], printed: &[&str]) -> bool {
    match (quoted, printed) {
        (["…", rest @ ..], _) => {
            (1..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        ([line, rest @ ..], [same, more @ ..]) => line == same && fits(rest, more),
        _ => quoted.is_empty() && printed.is_empty(),
    }
}
