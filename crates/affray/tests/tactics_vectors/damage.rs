//! One attack on all the case's targets.

use affray::extension::Extensions;
use affray::{Battle, Command, EventKind};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Checked, id, same, stands_at, start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    attacker: Attacker,
    targets: Vec<Target>,
    attacker_health: i32,
    results: Vec<Fate>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attacker {
    pos: [f64; 2],
    health: i64,
    reduction: Vec<i64>,
    resistance: Vec<i64>,
    damage: Vec<i64>,
    hit_chance: i64,
    always_hit: bool,
    crit_chance: Vec<i64>,
    crit_multiplier: Vec<f64>,
    range: (f64, Option<f64>),
    near_multiplier: f64,
    far_multiplier: f64,
    recoil: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    pos: [f64; 2],
    health: i64,
    reduction: Vec<i64>,
    resistance: Vec<i64>,
    dodge_chance: i64,
    crit_immune: bool,
    knockback_flat: i64,
    knockback_percent: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fate {
    hit: bool,
    health: i32,
    pos: [f64; 2],
}

pub fn check(case: Case) -> Checked {
    let mut battle = start(pack(&case), &Extensions::new(), &mut ())?;
    let mut events = Vec::new();
    battle.apply(&Command::auto("attacker"), &mut events)?;
    same(
        "the count of results",
        case.targets.len(),
        case.results.len(),
    )?;
    for (index, fate) in case.results.iter().enumerate() {
        let (id, handle) = (id(index), battle.actor(&id(index)).unwrap().handle());
        let is_hit = (events.iter()).any(
            |event| matches!(event.kind, EventKind::Damaged { target, .. } if target == handle),
        );
        same(&format!("the hit on {id}"), is_hit, fate.hit)?;
        has_health(&battle, &id, fate.health)?;
        stands_at(&battle, &id, fate.pos)?;
    }
    has_health(&battle, "attacker", case.attacker_health)
}

fn has_health(battle: &Battle, actor: &str, health: i32) -> Checked {
    let hp = battle.actor(actor).unwrap().hp();
    same(&format!("the HP of {actor}"), hp, health.max(0))
}

/// The id of a damage type, and its defense stat.
fn damage_type(index: usize) -> (String, String) {
    match index {
        0 => ("physical".into(), "def".into()),
        _ => (format!("type{index}"), format!("def{index}")),
    }
}

fn with_defenses(mut stats: Value, reduction: &[i64], resistance: &[i64]) -> Value {
    for (index, &reduction) in reduction.iter().enumerate() {
        stats[damage_type(index).1] = reduction.into();
    }
    for (index, &resistance) in resistance.iter().enumerate() {
        stats[format!("res_{}", damage_type(index).0)] = resistance.into();
    }
    stats
}

fn percent(multiplier: f64) -> i64 {
    (multiplier * 100.0).round() as i64
}

fn pack(case: &Case) -> Value {
    let attacker = &case.attacker;
    let further_types: Map<_, _> = (1..attacker.damage.len())
        .map(damage_type)
        .map(|(id, defense)| (id, json!({ "defense": defense })))
        .collect();
    let parts = attacker.damage.iter().enumerate().map(|(index, damage)| {
        json!({
            "damage_type": damage_type(index).0,
            "damage": [damage, damage],
            "crit_chance": attacker.crit_chance[index],
            "crit_multiplier": percent(attacker.crit_multiplier[index]),
        })
    });
    let stats = json!({
        "max_hp": attacker.health,
        "initiative": 1,
        "always_hit": i64::from(attacker.always_hit),
    });
    let striker = json!({
        "id": "attacker",
        "at": attacker.pos,
        "stats": with_defenses(stats, &attacker.reduction, &attacker.resistance),
        "skills": ["sweep"],
        "parts": parts.collect::<Vec<_>>(),
        "recoil": attacker.recoil,
        "range": {
            "min": attacker.range.0,
            "max": attacker.range.1,
            "near": percent(attacker.near_multiplier),
            "far": percent(attacker.far_multiplier),
        },
        "movement": 0,
    });
    let targets = case.targets.iter().enumerate().map(|(index, target)| {
        let stats = json!({
            "max_hp": target.health,
            "dodge": target.dodge_chance,
            "crit_immune": i64::from(target.crit_immune),
            "knockback": target.knockback_flat,
            "knockback_percent": target.knockback_percent,
        });
        let stats = with_defenses(stats, &target.reduction, &target.resistance);
        json!({ "id": id(index), "at": target.pos, "stats": stats })
    });
    json!({
        "rules": { "crit_before_defense": true, "rounding": "down", "min_damage": 0 },
        "damage_types": further_types,
        "skills": { "sweep": {
            "effect": "physical",
            "target": "all_enemies",
            "accuracy": attacker.hit_chance,
        } },
        "encounters": { "case": { "teams": [
            { "id": "attackers", "members": [striker] },
            { "id": "targets", "members": targets.collect::<Vec<_>>() },
        ] } },
    })
}
