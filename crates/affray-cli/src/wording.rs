//! Small pieces of wording that several commands share.

use affray::pack::{Countdown, Pack, Point};
use affray::{ActiveStatus, ActorView, ResourceView, TeamView, View};

/// "1 turn" or "1,200 turns".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let (stem, ending) = match (count, noun.strip_suffix("ty")) {
        (1, _) => (noun, ""),
        (_, Some(stem)) => (stem, "ties"),
        _ if noun.ends_with('s') => (noun, "es"),
        _ => (noun, "s"),
    };
    format!("{} {stem}{ending}", indicatif::HumanCount(count))
}

/// "Poisoned×2(3)", or "Rain(3 rounds)": a bare number is of turns.
pub fn status(active: ActiveStatus) -> String {
    let left = active.turns_left.map(|left| match active.counts {
        Countdown::Rounds => format!("({})", counted(left, "round")),
        _ => format!("({left})"),
    });
    stacked(active) + &left.unwrap_or_default()
}

/// A status's name, with its stacks where it has several.
pub fn stacked(active: ActiveStatus) -> String {
    match active.stacks {
        ..2 => active.status.name.into(),
        stacks => format!("{}×{stacks}", active.status.name),
    }
}

/// "Glass Sword uses" for `glass_sword.uses`.
pub fn resource_name(name: &str, pack: &Pack) -> String {
    let names = &pack.resource_names;
    let Some((id, own)) = name.rsplit_once('.').filter(|_| !names.contains_key(name)) else {
        return names.get(name).map_or(name, String::as_str).into();
    };
    let holders = [
        (pack.equipment.get(id)).map(|it| (&it.name, &it.resources)),
        (pack.skills.get(id)).map(|it| (&it.name, &it.resources)),
        (pack.statuses.get(id)).map(|it| (&it.name, &it.resources)),
    ];
    // A skill and the status that it gives often share an id.
    let holder = (holders.into_iter().flatten()).find(|(_, pools)| pools.contains_key(own));
    let holder = holder.and_then(|(name, _)| name.as_deref());
    let own = names.get(own).map_or(own, String::as_str);
    format!("{} {own}", holder.unwrap_or(id))
}

/// "points 3/5".
pub fn resource(pool: ResourceView, pack: &Pack) -> String {
    let name = resource_name(pool.name, pack);
    format!("{name} {}/{}", pool.amount, pool.max)
}

pub fn decimal(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

/// A team's actors: any line from the front, and then the rest.
pub fn in_rank_order(team: TeamView<'_>) -> Vec<ActorView<'_>> {
    let mut actors = Vec::from_iter(team.actors());
    actors.sort_by_cached_key(|actor| actor.rank().unwrap_or(u32::MAX));
    actors
}

/// A position as a script writes it, to two decimals at most.
pub fn place(point: Point) -> String {
    // Adding 0 turns -0 into 0.
    let [x, y] = [point.x, point.y].map(|number| (number * 100.0).round() / 100.0 + 0.0);
    format!("[{x}, {y}]")
}

/// Its name, or the id where there is no such actor.
pub fn actor_name<'a>(battle: View<'a>, id: &'a str) -> &'a str {
    battle.actor(id).map_or(id, |actor| actor.name())
}
