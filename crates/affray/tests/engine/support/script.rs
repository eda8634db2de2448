//! The shorthand for line-ups and commands.

use affray::Command;
use affray::pack::{Duration, Encounter, Member, Point, Team};

/// `"hero mage / cleric vs rat rat"`: teams `red`, `blue`, `green` and `gold`, a bench after `/`.
/// `hero@2,0` stands at a position.
pub fn encounter(lineup: &str) -> Encounter {
    let ids = ["red", "blue", "green", "gold"];
    Encounter::new().teams(lineup.split(" vs ").enumerate().map(|(index, team)| {
        let (members, bench) = team.split_once('/').unwrap_or((team, ""));
        Team::new()
            .id(ids[index])
            .members(members.split_whitespace().map(member))
            .bench(bench.split_whitespace())
    }))
}

fn member(word: &str) -> Member {
    match word.split_once('@') {
        Some((actor, at)) => Member::from(actor).at(point(at)),
        None => Member::from(word),
    }
}

fn point(word: &str) -> Point {
    let (x, y) = word.split_once(',').expect("a point is written `x,y`");
    [x, y].map(|number| number.parse::<f64>().unwrap()).into()
}

/// A command as JSON, or as one of the lines matched here.
#[track_caller]
pub fn command(line: &str) -> Command {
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
        ["host", "join", team, who] => Command::join(team, member(who)),
        ["host", "bench", team, who] => Command::join_bench(team, member(who)),
        ["host", "leave", actor] => Command::leave(actor),
        ["host", "team", actor, team] => Command::change_team(actor, team),
        ["host", "teleport", actor, to] => Command::teleport(actor, point(to)),
        ["host", "enable", actor, skill] => Command::enable_skill(actor, skill, true),
        ["host", "disable", actor, skill] => Command::enable_skill(actor, skill, false),
        ["host", "clock", to] => Command::advance_clock(number(to)),
        ["host", "end"] => Command::end_battle(None),
        ["host", "end", winner] => Command::end_battle(Some(winner)),
        [actor, "activate"] => Command::activate(actor),
        [actor, "move", to] if to.contains(',') => Command::move_to(actor, point(to)),
        [actor, "item", item] => Command::use_item(actor, item),
        [actor, "item", item, target] => Command::use_item_on(actor, item, target),
        [actor, "pass"] => Command::pass(actor),
        [actor, "auto"] => Command::auto(actor),
        [actor, "swap", with] => Command::swap(actor, with),
        [actor, "capture", target] => Command::capture(actor, target, 100),
        [actor, "capture", target, bonus] => Command::capture(actor, target, number(bonus)),
        [actor, skill] => Command::use_skill(actor, skill),
        [actor, skill, target] => Command::use_skill_on(actor, skill, target),
        [actor, skill, ref targets @ ..] => {
            Command::use_skill_on_each(actor, skill, targets.iter().copied())
        }
        _ => panic!("`{line}` is not a command"),
    }
}
