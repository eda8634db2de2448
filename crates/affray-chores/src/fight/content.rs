//! A fight as a pack. Chores, striking, defending and running are ordinary skills, on a clock schedule.

use serde_json::{Map, Value, json};

use super::Fighter;
use super::plan::Plan;
use crate::model::{Beast, Chore, Settings};
use crate::rewards::percent_of;

pub(super) const ENCOUNTER: &str = "fight";
pub(super) const HERO: &str = "hero";
pub(super) const DEFEND: &str = "defend";
/// On the hero, from Defend until the half strike has landed.
pub(super) const GUARDING: &str = "guarding";
/// On the hero, from Defend until its next chore or the next whole strike.
pub(super) const BRACING: &str = "bracing";
const OWED_MISSES: &str = "owed_misses";

pub(super) fn beast_id(beast: usize) -> String {
    format!("beast_{beast}")
}

pub(super) fn chore_id(beast: usize, chore: usize) -> String {
    format!("chore_{beast}_{chore}")
}

pub(super) fn run_id(beast: usize) -> String {
    format!("run_{beast}")
}

impl Fighter {
    pub(super) fn gear_dodge(&self) -> i64 {
        self.profile.gear.iter().map(|gear| gear.dodge).sum()
    }

    pub(super) fn dodge(&self) -> i64 {
        self.gear_dodge() + self.profile.agility
    }
}

pub(super) fn pack(plan: &Plan, fighter: &Fighter) -> Value {
    let settings = &plan.settings;
    let (mut skills, mut actors) = (Map::new(), Map::new());
    skills.insert(
        DEFEND.into(),
        json!({ "evadable": false, "effects": [
            { "effect": "set_clock", "amount": settings.defend_seconds * 1000 },
            { "effect": "buff", "to": "self", "applies": [GUARDING, BRACING] },
        ]}),
    );
    for (index, beast) in plan.beasts.iter().enumerate() {
        skills.insert(
            run_id(index),
            run(plan, fighter, strike(beast, fighter, settings)),
        );
        skills.extend(
            beast
                .chores
                .iter()
                .enumerate()
                .map(|(position, own)| (chore_id(index, position), chore(own, beast, settings))),
        );
        actors.insert(beast_id(index), json!({
            "stats": { "max_hp": beast.max_hp, "strike": strike(beast, fighter, settings) },
            "resources": {
                "chores": { "max": beast.chores.len() },
                "time": { "max": beast.chores.iter().map(|own| milliseconds(own, beast, settings)).sum::<i64>() },
            },
            "interval": "time",
            "skills": ["strike"],
        }));
    }
    actors.insert(
        HERO.into(),
        json!({
            "stats": { "max_hp": fighter.max_hp, "dodge": fighter.dodge() },
            "resources": { OWED_MISSES: { "max": fighter.owed_misses } },
            "skills": Vec::from_iter(skills.keys()),
        }),
    );
    let glancing = format!("ceil(user.strike * {}%)", settings.defend_percent);
    skills.insert("strike".into(), json!({ "evadable": false, "effects": [
        { "effect": "physical", "amount": format!("if(target.has('{GUARDING}'), {glancing}, user.strike)") },
        { "effect": "cleanse", "statuses": [BRACING], "when": format!("not target.has('{GUARDING}')") },
        { "effect": "cleanse", "statuses": [GUARDING] },
    ]}));
    json!({
        "format": 1,
        "rules": { "min_damage": 0, "schedule": { "kind": "clock" } },
        "statuses": { GUARDING: { "duration": "battle" }, BRACING: { "duration": "battle" } },
        "skills": skills,
        "actors": actors,
        "encounters": { ENCOUNTER: { "max_rounds": affray::limits::TURNS, "teams": [
            { "id": "heroes", "control": "player", "members": [{ "actor": HERO, "hp": fighter.hp }] },
            { "id": "beasts", "members": [beast_id(0)], "bench": Vec::from_iter((1..plan.beasts.len()).map(beast_id)), "replace_downed": true },
        ]}},
    })
}

/// To the nearest point, and at least 1 unless strikes are turned off.
pub(super) fn strike(beast: &Beast, fighter: &Fighter, settings: &Settings) -> i64 {
    let percent = if beast.is_boss {
        settings.boss_strike_percent
    } else {
        settings.strike_percent
    };
    ((fighter.max_hp * percent + 50) / 100).max(percent.min(1))
}

fn milliseconds(chore: &Chore, beast: &Beast, settings: &Settings) -> i64 {
    (chore
        .minutes
        .or(beast.minutes_per_chore)
        .unwrap_or(settings.minutes_per_chore)
        * 60_000.0)
        .round() as i64
}

fn chore(chore: &Chore, beast: &Beast, settings: &Settings) -> Value {
    let share = format!("ceil(target.max_hp / {})", beast.chores.len());
    json!({ "max_pp": 1, "evadable": false, "effects": [
        { "effect": "physical", "amount": format!("if(target.chores > 1, min({share}, target.hp - 1), {share})") },
        { "effect": "resource", "resource": "chores", "amount": -1 },
        { "effect": "resource", "resource": "time", "amount": -milliseconds(chore, beast, settings) },
        { "effect": "set_clock" },
        { "effect": "cleanse", "to": "self", "statuses": [BRACING] },
    ]})
}

/// Before it is held to leaving 1 HP.
pub(super) fn parting_strike(plan: &Plan, fighter: &Fighter, strike: i64, is_bracing: bool) -> i64 {
    let whole = percent_of(strike, plan.settings.parting_percent);
    if plan.is_free() {
        0
    } else if is_bracing || fighter.profile.class.is_slippery() {
        percent_of(whole, plan.settings.softened_percent)
    } else {
        whole
    }
}

/// The hero aims it at itself, so that its own `dodge` may spare it the parting strike but never the escape.
fn run(plan: &Plan, fighter: &Fighter, strike: i64) -> Value {
    if plan.is_free() {
        return json!({ "effect": "escape" });
    }
    let [softened, usual] =
        [true, false].map(|is_bracing| parting_strike(plan, fighter, strike, is_bracing));
    json!({ "target": "self", "side": "ally", "evadable": true, "effects": [
        {
            "effect": "physical",
            "when": format!("user.{OWED_MISSES} == 0"),
            "amount": format!("min(if(user.has('{BRACING}'), {softened}, {usual}), user.hp - 1)"),
        },
        { "effect": "resource", "resource": OWED_MISSES, "amount": -1 },
        { "effect": "escape", "to": "self" },
    ]})
}
