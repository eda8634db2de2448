//! The library's answers in a player's words: names for ids, and odds as short phrases.

use affray::pack::{Countdown, Map, Objective, Pack};
use affray::{ActiveStatus, Command, KnownSkill, ShownIntent, Spread, TargetForecast, View};

pub use crate::wording::decimal;
use crate::wording::{actor_name, counted, place, stacked};

/// The name of an entry in one of a pack's tables, or else its id.
macro_rules! name_in {
    ($table:expr, $id:expr) => {{
        let id: &str = $id;
        let name = $table.get(id).and_then(|entry| entry.name.as_deref());
        name.unwrap_or(id).to_owned()
    }};
}
pub(super) use name_in;

/// What is only likely is never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 1e-6 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 - 1e-6 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// As minutes and seconds, with tenths.
pub fn time(millis: i64) -> String {
    let tenths = millis.max(0) / 100;
    match tenths / 600 {
        0 => format!("{}.{}s", tenths / 10, tenths % 10),
        minutes => format!("{minutes}:{:02}", tenths % 600 / 10),
    }
}

fn spread(spread: Spread) -> String {
    match spread.min == spread.max {
        true => spread.min.to_string(),
        false => format!("{}–{}", spread.min, spread.max),
    }
}

/// Every part of one target's odds, the most telling first.
pub fn odds(odds: &TargetForecast, pack: &Pack) -> Vec<String> {
    let about = if odds.exact { "" } else { "about " };
    let chance =
        |chance: f64, of: &str| (chance > 0.0).then(|| format!("{} {of}", percent(chance)));
    let statuses = (odds.statuses.iter())
        .map(|status| chance(status.chance, &name_in!(pack.statuses, &status.status)));
    let can_miss = odds.damage.is_some() || odds.hit_chance < 1.0 - 1e-9;
    let parts = [
        (odds.damage).map(|damage| format!("{about}{} damage", spread(damage))),
        (odds.healing).map(|healing| format!("{about}+{} HP", spread(healing))),
        chance(odds.capture_chance, "to capture"),
        can_miss.then(|| format!("{} to hit", percent(odds.hit_chance))),
        chance(odds.down_chance, "to down"),
        chance(odds.crit_chance, "critical"),
    ];
    parts.into_iter().chain(statuses).flatten().collect()
}

/// What the pack says that a skill takes, and how much of it is left.
pub fn price(known: KnownSkill, pack: &Pack) -> String {
    let none = Map::new();
    price_at(
        known,
        pack.skills.get(known.skill.id).map_or(&none, |it| &it.cost),
        pack,
    )
}

/// The same, where its costs are known as things stand.
pub fn price_at(known: KnownSkill, costs: &Map<impl std::fmt::Display>, pack: &Pack) -> String {
    let parts = [
        (known.cooldown > 0).then(|| format!("wait {}", known.cooldown)),
        (known.charge > 0.0).then(|| format!("charge {}", decimal(known.charge))),
        (known.pp.zip(known.max_pp)).map(|(pp, max)| format!("{pp}/{max} PP")),
    ];
    let costs = costs
        .iter()
        .map(|(pool, cost)| (pack.resource_names.get(pool).unwrap_or(pool), cost));
    let costs = costs.map(|(pool, cost)| match cost.to_string() {
        number if number.parse::<f64>().is_ok() => format!("{number} {pool}"),
        formula => format!("{pool} by {formula}"),
    });
    let parts: Vec<_> = parts.into_iter().flatten().chain(costs).collect();
    parts.join(" · ")
}

/// A status in full. `battle` names the actor whose turns it may count.
pub fn status_in_full(active: ActiveStatus, battle: Option<View>) -> String {
    let source = battle
        .zip(active.source)
        .map(|(view, id)| actor_name(view, id));
    let left = active.turns_left.map(|left| match (active.counts, source) {
        (Countdown::Rounds, _) => counted(left, "round"),
        (Countdown::SourceTurns, Some(source)) => format!("{left} of {source}'s turns"),
        _ => counted(left, "turn"),
    });
    let left = left.map(|left| format!(", {left} left"));
    let name = stacked(active) + &left.unwrap_or_default();
    described(&name, active.status.description)
}

pub fn described(name: &str, description: &str) -> String {
    match description {
        "" => name.into(),
        _ => format!("{name}: {description}"),
    }
}

pub fn objective(objective: &Objective, battle: View) -> String {
    let name = |id| actor_name(battle, id);
    match (&objective.down, objective.survive, &objective.reach) {
        (Some(id), ..) => format!("down {}", name(id)),
        (_, Some(round), _) => format!("survive round {round}"),
        (.., area) => {
            let at = area.as_ref().and_then(|area| area.at).map(place);
            let who = objective.actor.as_deref().map(name);
            format!(
                "get {} to {}",
                who.unwrap_or("anyone"),
                at.unwrap_or_default()
            )
        }
    }
}

/// "Maul → Wanderer".
pub fn intent(battle: View, intent: ShownIntent) -> String {
    let what = (intent.skill).map_or_else(|| intent.action.replace('_', " "), |it| it.name.into());
    let whom = intent
        .target
        .map(|id| format!(" → {}", actor_name(battle, id)));
    what + &whom.unwrap_or_default()
}

pub fn hint(battle: View, command: &Command) -> String {
    let none = "press a; the search found nothing better than the actor's own AI";
    format!("Tip: {}", deed(battle, command).unwrap_or(none.into()))
}

/// What a command has its actor do, unless that is left to the AI.
pub fn deed(battle: View, command: &Command) -> Option<String> {
    let pack = battle.ruleset().pack();
    let aimed = |name: String, target: &Option<String>, targets: &[String]| {
        let names = target
            .iter()
            .chain(targets)
            .map(|id| actor_name(battle, id));
        match names.collect::<Vec<_>>().join(" and ") {
            nobody if nobody.is_empty() => format!("use {name}"),
            names => format!("use {name} on {names}"),
        }
    };
    Some(match command {
        Command::UseSkill {
            skill,
            target,
            targets,
            ..
        } => aimed(name_in!(pack.skills, skill), target, targets),
        Command::UseItem {
            item,
            target,
            targets,
            ..
        } => aimed(name_in!(pack.items, item), target, targets),
        Command::Move { to, .. } => format!("move to {}", place(*to)),
        Command::Activate { actor: id, .. } => format!("let {} go next", actor_name(battle, id)),
        Command::Swap { with, .. } => format!("bring in {}", actor_name(battle, with)),
        Command::Capture { target, .. } => format!("capture {}", actor_name(battle, target)),
        Command::Pass { .. } => "end the turn".into(),
        Command::AdvanceClock { .. } => "wait".into(),
        _ => return None,
    })
}
