//! A whole battle in which each combatant follows a script, one entry a round.

use affray::extension::Extensions;
use affray::{Event, EventKind, View};
use serde::Deserialize;
use serde_json::{Map, json};

use crate::{Checked, id, ids, same, start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    carry_over: bool,
    extra_turns: bool,
    simultaneous: bool,
    combatants: Vec<Combatant>,
    kills: Vec<Kill>,
    rounds: Vec<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Combatant {
    speed: i64,
    status: Status,
    delays: Vec<i64>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Status {
    Normal,
    AlwaysFirst,
    AlwaysLast,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kill {
    round: usize,
    actor: usize,
    victim: usize,
}

pub fn check(case: Case) -> Checked {
    let (mut skills, mut teams) = (Map::new(), Vec::new());
    for (index, combatant) in case.combatants.iter().enumerate() {
        let mut script = Vec::new();
        for (round, delay) in combatant.delays.iter().enumerate() {
            let kills =
                (case.kills.iter()).filter(|kill| (kill.round, kill.actor) == (round, index));
            // Two skills, so that the delay counts even when there is nobody to kill.
            let kill = json!({
                "effect": "physical",
                "turn_fraction": 0,
                "targeting": { "fixed": ids(kills.map(|kill| kill.victim)) },
            });
            let wait = json!({
                "effect": "buff",
                "delay": delay,
                "targeting": { "fixed": [id(index)] },
            });
            for (name, skill) in [("kill", kill), ("wait", wait)] {
                let name = format!("{name} {index} {round}");
                skills.insert(name.clone(), skill);
                script.push(name);
            }
        }
        let member = json!({
            "id": id(index),
            "stats": {
                "max_hp": 1,
                "initiative": combatant.speed,
                "always_first": i64::from(combatant.status == Status::AlwaysFirst),
                "always_last": i64::from(combatant.status == Status::AlwaysLast),
            },
            "skills": script,
            "ai": { "selector": "script", "skip": ["targeting"] },
        });
        teams.push(json!({ "id": id(index), "members": [member] }));
    }
    let scripted = case
        .combatants
        .iter()
        .map(|combatant| combatant.delays.len());
    let pack = json!({
        "rules": { "schedule": {
            "carry_over": case.carry_over,
            "extra_turns": case.extra_turns,
            "simultaneous": case.simultaneous,
        } },
        "skills": skills,
        "encounters": { "case": { "max_rounds": scripted.max(), "teams": teams } },
    });
    let extensions = Extensions::new().selector("script", |battle, selection, _| {
        let script = battle.actor(selection.actor).unwrap().skills();
        let entry = script.skip(2 * (selection.round as usize - 1)).take(2);
        entry.map(|known| known.handle).collect()
    });

    let mut rounds: Vec<Vec<String>> = Vec::new();
    let mut record = |event: Event, battle: View| {
        if let EventKind::TurnStarted { round, actor, .. } = event.kind {
            rounds.resize(round as usize, Vec::new());
            rounds[round as usize - 1].push(battle.actor(actor).unwrap().id().into());
        }
    };
    start(pack, &extensions, &mut record)?.play_out(&mut record);
    let played = case.rounds.into_iter().filter(|round| !round.is_empty());
    same("the order", rounds, played.map(ids).collect())
}
