//! One hit of a skill, against its forecast.
//!
//! The figures were recorded for a hit that nothing counters, whatever it costs, and with amounts that are not cut to what the
//! target has. So each skill gets two copies that are one free hit: its amount as damage, and its other effects.

use affray::pack::{Encounter, Team};
use affray::{Command, Ruleset, Setup, TargetForecast};
use serde_json::{Value, json};

use crate::{Differences, member, projects, rows};

const DEBUFFS: [&str; 8] = [
    "max_hp_down",
    "max_mp_down",
    "atk_down",
    "def_down",
    "matk_down",
    "mdef_down",
    "agi_down",
    "luk_down",
];
/// Chances were recorded to four places, and rates are kept to as many.
const EXACT: f64 = 0.000_3;
const ESTIMATED: f64 = 0.02;

fn is_amount(effect: &Value) -> bool {
    effect["amount"]
        .as_str()
        .is_some_and(|own| own.contains("dealt(") || own.contains("restored("))
}

fn with_single_hits(rules: &Ruleset, rows: &[Value]) -> Ruleset {
    let mut pack = serde_json::to_value(rules.pack()).unwrap();
    pack["rules"]["schedule"] = json!({ "kind": "declared" });
    pack["rules"]["abilities"] = json!([]);
    pack["rules"]["triggers"] = json!([]);
    pack["rules"].as_object_mut().unwrap().remove("automatic");
    pack["abilities"]["tp"]["triggers"] = json!([]);
    for row in rows {
        let skill = pack["skills"][format!("skill_{}", row["skill"])].clone();
        let is_kept = |tag: &&Value| {
            tag.as_str()
                .is_some_and(|tag| tag.starts_with("attack_states"))
        };
        let (tags, effects) = (
            skill["tags"].as_array().into_iter().flatten(),
            skill["effects"].as_array().into_iter().flatten(),
        );
        let aimed = |mut keys: Value| {
            (keys["target"], keys["side"], keys["state"]) =
                (json!("single"), json!("any"), json!("standing"));
            keys.as_object_mut()
                .unwrap()
                .retain(|_, own| !own.is_null());
            keys
        };
        let amount = effects.clone().find(|own| is_amount(own));
        let mut hit = aimed(json!({
            "effect": "physical", "amount": amount.map_or("0", |own| own["amount"].as_str().unwrap().trim_start_matches('-')),
            "crit_chance": amount.map(|own| &own["crit_chance"]),
        }));
        for key in ["accuracy", "evadable", "always_hit"]
            .into_iter()
            .filter(|key| !skill[key].is_null())
        {
            hit[key] = skill[key].clone();
        }
        let on_target = |own: &&Value| own["to"].is_null() || own["to"] == "target";
        let others = effects
            .filter(on_target)
            .filter_map(|own| match own["effect"].as_str() {
                Some("down") => Some(own.clone()),
                _ => own["applies"]
                    .is_array()
                    .then(|| json!({ "effect": "buff", "applies": own["applies"] })),
            });
        let others = Vec::from_iter([json!({ "effect": "buff" })].into_iter().chain(others));
        pack["skills"][format!("hit_{}", row["skill"])] = hit;
        pack["skills"][format!("effects_{}", row["skill"])] = aimed(
            json!({ "always_hit": true, "tags": Vec::from_iter(tags.filter(is_kept)), "effects": others }),
        );
    }
    Ruleset::from_json(pack.to_string()).unwrap()
}

fn compare_amount(row: &Value, odds: &TargetForecast, found: &mut Differences) {
    let number = |value: &Value| value.as_f64().unwrap();
    let slack = if odds.exact { EXACT } else { ESTIMATED };
    found.near(
        "the chance to land",
        odds.hit_chance,
        number(&row["p_lands"]),
        slack,
    );
    let (Some(ours), true) = (odds.damage, row["damage"].is_object()) else {
        return found.equal(
            "that it has an amount",
            odds.damage.is_some_and(|own| own.max > 0),
            row["damage"].is_object() && odds.hit_chance > 0.0,
        );
    };
    let (critical, size) = (number(&row["critical"]).clamp(0.0, 1.0), |key: &str| {
        number(&row["damage"][key]).abs()
    });
    if matches!(row["damage_type"].as_i64(), Some(1 | 5)) {
        found.near(
            "the chance of a critical hit",
            odds.crit_chance,
            critical,
            slack,
        );
    }
    found.equal(
        "the least",
        ours.min as f64,
        size(if critical < 1.0 {
            "min"
        } else {
            "min_critical"
        }),
    );
    found.equal(
        "the most",
        ours.max as f64,
        size(if critical > 0.0 {
            "max_critical"
        } else {
            "max"
        }),
    );
    let mean = size("base") * (1.0 - critical) + size("base_critical") * critical;
    found.near("the mean", ours.mean, mean, 0.5 + mean * slack);
}

fn compare_statuses(row: &Value, odds: &TargetForecast, found: &mut Differences) {
    for (key, own) in ["states", "debuffs"].into_iter().flat_map(|key| {
        row[key]
            .as_array()
            .into_iter()
            .flatten()
            .map(move |own| (key, own))
    }) {
        let id = match key {
            "states" => format!("state_{}", own["state"]),
            _ => DEBUFFS[own["param"].as_u64().unwrap() as usize].into(),
        };
        let listed = odds.statuses.iter().find(|status| status.status == id);
        let ours = if own["state"] == 1 {
            odds.down_chance
        } else {
            listed.map_or(0.0, |status| status.chance)
        };
        found.near(
            &id,
            ours,
            own["chance"].as_f64().unwrap().min(1.0),
            if odds.exact { EXACT } else { ESTIMATED },
        );
    }
}

fn compare(rules: &Ruleset, row: &Value) -> Vec<String> {
    let skills = ["hit", "effects"].map(|word| format!("{word}_{}", row["skill"]));
    let members = [
        member(&row["user"], "user").skills(skills.clone()),
        member(&row["target"], "other"),
    ];
    let teams = ["one", "two"].into_iter().zip(members).map(|(id, own)| {
        Team::new()
            .id(id)
            .control(affray::pack::Control::Player)
            .members([own])
    });
    let battle = Setup::new(rules, &Encounter::new().teams(teams))
        .unwrap()
        .start(1, &mut ());
    let target = if row["user"] == row["target"] {
        "user"
    } else {
        "other"
    };
    let [hit, effects] = skills.map(|skill| {
        battle
            .forecast(&Command::use_skill_on("user", &skill, target))
            .unwrap()
            .targets
            .remove(0)
    });
    let mut found = Differences::default();
    compare_amount(row, &hit, &mut found);
    compare_statuses(row, &effects, &mut found);
    found.0
}

#[test]
#[ignore = "needs AFFRAY_RPGMAKER"]
fn nearly_every_hit_is_forecast_as_recorded() {
    for (path, rules) in projects() {
        let rows = rows(&path, "actions.jsonl");
        let rules = with_single_hits(&rules, &rows);
        let differing = (1..)
            .zip(&rows)
            .map(|(line, row)| (line, compare(&rules, row)))
            .filter(|own| !own.1.is_empty());
        let differing = differing
            .inspect(|(line, found)| println!("{}:{line}: {}", path.display(), found.join("; ")))
            .count();
        println!(
            "{}: {} of {} agree",
            path.display(),
            rows.len() - differing,
            rows.len()
        );
        assert!(differing * 100 <= rows.len(), "{}", path.display());
    }
}
