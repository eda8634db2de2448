//! The shorthand for line-ups and commands.

use affray::Command;
use affray::pack::{Duration, Encounter, Team};

/// `"hero mage / cleric vs rat rat"`: teams `red`, `blue`, `green` and `gold`, a bench after `/`.
pub(super) fn encounter(lineup: &str) -> Encounter {
    let ids = ["red", "blue", "green", "gold"];
    Encounter::new().teams(lineup.split(" vs ").enumerate().map(|(index, team)| {
        let (members, bench) = team.split_once('/').unwrap_or((team, ""));
        Team::new()
            .id(ids[index])
            .members(members.split_whitespace())
            .bench(bench.split_whitespace())
    }))
}

/// A command as JSON, or as one of the lines matched here.
#[track_caller]
pub(super) fn command(line: &str) -> Command {
    if line.starts_with('{') {
        return serde_json::from_str(line).unwrap();
    }
    let number = |word: &str| word.parse().unwrap();
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["host", "apply", status, target] => Command::apply_status(target, status, None),
        ["host", "apply", status, target, "battle"] => {
            Command::apply_status(target, status, Some(Duration::Battle))
        }
        ["host", "apply", status, target, turns] => {
            Command::apply_status(target, status, Some(Duration::Turns(number(turns))))
        }
        ["host", "remove", status, target] => Command::remove_status(target, status),
        [actor, "pass"] => Command::pass(actor),
        [actor, "auto"] => Command::auto(actor),
        [actor, "swap", with] => Command::swap(actor, with),
        [actor, "capture", target] => Command::capture(actor, target, 100),
        [actor, "capture", target, bonus] => Command::capture(actor, target, number(bonus)),
        [actor, skill] => Command::use_skill(actor, skill),
        [actor, skill, target] => Command::use_skill_on(actor, skill, target),
        _ => panic!("`{line}` is not a command"),
    }
}
