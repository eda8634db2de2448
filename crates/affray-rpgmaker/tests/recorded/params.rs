//! What each battler is before anything has happened to it.

use std::collections::BTreeSet;

use affray::pack::{Encounter, Team};
use affray::{ActorView, Ruleset, Setup};
use serde_json::{Value, json};

use crate::{Differences, member, projects, rows};

const PARAMS: [&str; 8] = [
    "max_hp", "max_mp", "atk", "def", "matk", "mdef", "agi", "luk",
];
const ADDED: [&str; 10] = [
    "hit_rate",
    "evasion",
    "critical_rate",
    "critical_evasion",
    "magic_evasion",
    "reflection",
    "counter",
    "hp_regen",
    "mp_regen",
    "tp_regen",
];
const MULTIPLIED: [&str; 10] = [
    "target_rate",
    "guard_rate",
    "recovery_rate",
    "item_rate",
    "mp_cost_rate",
    "tp_rate",
    "physical_rate",
    "magical_rate",
    "floor_rate",
    "xp_rate",
];
/// A multiplied rate is kept in ten-thousandths.
const ROUNDING: f64 = 0.000_051;

fn numbers(list: &Value) -> BTreeSet<i64> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_i64)
        .collect()
}

fn numbered<'a>(ids: impl Iterator<Item = &'a str>, stem: &str) -> BTreeSet<i64> {
    ids.filter_map(|id| id.strip_prefix(stem)?.parse().ok())
        .collect()
}

fn compare_stats(row: &Value, own: ActorView, found: &mut Differences) {
    for (key, stats, whole) in [
        ("params", &PARAMS[..], 1.0),
        ("xparams", &ADDED, 100.0),
        ("sparams", &MULTIPLIED, 10_000.0),
    ] {
        for (stat, theirs) in stats.iter().zip(row[key].as_object().unwrap().values()) {
            found.near(
                stat,
                f64::from(own.stat(stat)) / whole,
                theirs.as_f64().unwrap(),
                ROUNDING,
            );
        }
    }
    let mut rates = Vec::new();
    for (key, word) in [
        ("element_rates", "element"),
        ("state_rates", "state"),
        ("debuff_rates", ""),
    ] {
        for (id, rate) in row[key].as_object().unwrap() {
            let stat = match word {
                "" => format!("{}_debuff_rate", PARAMS[id.parse::<usize>().unwrap()]),
                _ => format!("{word}_{id}_rate"),
            };
            found.near(
                &stat,
                f64::from(own.stat(&stat)) / 10_000.0,
                rate.as_f64().unwrap(),
                ROUNDING,
            );
            rates.push(stat);
        }
    }
    let is_rate = |stat: &str| {
        stat.ends_with("_debuff_rate")
            || (stat.starts_with("element_") || stat.starts_with("state_"))
                && stat.ends_with("_rate")
    };
    for (stat, value) in own
        .stats()
        .filter(|own| is_rate(own.0) && !rates.iter().any(|listed| listed == own.0))
    {
        found.equal(stat, value, 10_000);
    }
    let mut elements = numbered(
        own.stats().filter(|own| own.1 > 0).map(|own| own.0),
        "attack_element_",
    );
    elements.extend((row["kind"] == "actor" && own.stat("weapons") == 0).then_some(1));
    found.equal(
        "attack elements",
        elements,
        numbers(&row["attack_elements"]),
    );
    found.equal(
        "attack skill",
        json!(own.stat("attack_skill")),
        row["attack_skill"].clone(),
    );
}

fn compare_holdings(row: &Value, own: ActorView, pack: &Value, found: &mut Differences) {
    let written = &pack["actors"][own.species()];
    let class = &pack["abilities"][format!("class_{}", row["class"])];
    let holders = || {
        [written, class]
            .into_iter()
            .chain(own.equipment().iter().map(|id| &pack["equipment"][id]))
    };
    let listed = |key: &'static str| {
        holders()
            .flat_map(move |holder| holder[key].as_array())
            .flatten()
            .filter_map(Value::as_str)
    };
    let mut resisted = numbered(listed("immune_to"), "state_");
    let mut triggers = holders()
        .flat_map(|holder| holder["triggers"].as_array())
        .flatten();
    resisted.extend(triggers.any(|own| own["before"] == "downed").then_some(1));
    found.equal("resisted states", resisted, numbers(&row["state_resist"]));
    if row["kind"] != "actor" {
        return;
    }
    let worn = own
        .equipment()
        .iter()
        .map(|id| format!("{}{}", &id[..1], id.split('_').nth(1).unwrap()));
    let theirs = row["equips"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|own| Some(own.as_str()?.to_owned()));
    found.equal("equipment", Vec::from_iter(worn), theirs.collect());

    // Attack and Guard are commands there, and a skill that only a state lends is not yet known.
    let lent = &pack["abilities"][format!("{}_lent_skills", own.species())]["changes"];
    let is_learnt = |id: &&str| {
        lent[id].is_null()
            || written["learns"][id]
                .as_i64()
                .is_some_and(|level| level <= own.level().into())
    };
    let commands = BTreeSet::from([own.stat("attack_skill").into(), 2]);
    let known = numbered(
        own.skills().map(|known| known.skill.id).filter(is_learnt),
        "skill_",
    );
    found.equal(
        "skills",
        &known - &commands,
        &numbers(&row["skills"]) - &commands,
    );

    let steps = pack["curves"][written["curve"].as_str().unwrap_or_default()]["steps"].as_array();
    let total: i64 = steps
        .into_iter()
        .flatten()
        .take(own.level() as usize - 1)
        .filter_map(Value::as_i64)
        .sum();
    found.equal("EXP", json!(total), row["exp_total"].clone());
}

fn compare(rules: &Ruleset, pack: &Value, row: &Value) -> Vec<String> {
    let teams = ["one", "other"].map(|id| Team::new().id(id).members([member(row, id)]));
    let setup = Setup::new(rules, &Encounter::new().teams(teams)).unwrap();
    let (own, mut found) = (setup.view().actor("one").unwrap(), Differences::default());
    compare_stats(row, own, &mut found);
    compare_holdings(row, own, pack, &mut found);
    found.0
}

#[test]
#[ignore = "needs AFFRAY_RPGMAKER"]
fn every_battler_is_as_recorded() {
    let mut differences = Vec::new();
    for (path, rules) in projects() {
        let pack = serde_json::to_value(rules.pack()).unwrap();
        for (line, row) in (1..).zip(rows(&path, "params.jsonl")) {
            differences.extend(
                compare(&rules, &pack, &row)
                    .into_iter()
                    .map(|own| format!("{}:{line}: {own}", path.display())),
            );
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
