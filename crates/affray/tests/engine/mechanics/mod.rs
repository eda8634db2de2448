//! Mechanics as data: stats, formulas, effects, items, triggers and forecasts.

mod ai;
mod defaults;
mod effects;
mod forecast;
mod formulas;
mod holders;
mod items;
mod named_formulas;
mod pitfalls;
mod points;
mod recipes;
mod scripts;
mod stats;
mod statuses;
mod strikes;
mod triggers;
mod turn_rules;

use crate::support::Fight;

/// `hero`, `ally` and `foe` act in that order, have 100 HP, and know `hit` and `act`, a skill with these keys.
#[track_caller]
fn with_skill(lineup: &str, keys: &str, pack: &str) -> Fight {
    Fight::new(lineup, &cast(keys, pack))
}

/// `pack` may give the three actors further keys, as in `actors.foe.types = […]`.
fn cast(keys: &str, pack: &str) -> String {
    let actor = |(id, initiative)| {
        format!(
            "actors.{id}.stats.max_hp = 100
             actors.{id}.stats.initiative = {initiative}
             actors.{id}.skills = ['hit', 'act']\n"
        )
    };
    let actors = [("hero", 30), ("ally", 20), ("foe", 10)]
        .map(actor)
        .concat();
    format!("skills.act = {{ {keys} }}\n{actors}{pack}")
}

/// The same actors, where `act` is of no interest.
#[track_caller]
fn with_pack(lineup: &str, pack: &str) -> Fight {
    with_skill(lineup, "effect = 'buff'", pack)
}
