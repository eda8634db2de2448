//! One round that gives everyone their last targets, and then the actor's explanation of its choice.

use affray::extension::Extensions;
use affray::{Battle, Command};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Checked, close, id, ids, same, start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    actor: usize,
    combatants: Vec<Combatant>,
    weights: Map<String, Value>,
    effects: Vec<String>,
    threshold: f64,
    max_targets: Option<usize>,
    allow_self: bool,
    areas: Vec<[f64; 3]>,
    #[serde(rename = "override")]
    fixed: Option<Vec<usize>>,
    scores: Vec<Option<f64>>,
    chosen: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Combatant {
    team: usize,
    pos: [f64; 2],
    health: i64,
    damage: [i64; 2],
    resistance: i64,
    rate: f64,
    range: (f64, Option<f64>),
    last_targets: Vec<usize>,
    hostile: bool,
}

pub fn check(case: Case) -> Checked {
    let mut battle = start(pack(&case), &Extensions::new(), &mut ())?;
    for (index, combatant) in case.combatants.iter().enumerate() {
        let team = format!("team {}", combatant.team);
        battle.apply(&Command::change_team(id(index), team), &mut ())?;
        if combatant.health <= 0 {
            battle.apply(&Command::apply_status(id(index), "drain", None), &mut ())?;
        }
    }
    let others = (0..case.combatants.len()).filter(|&index| index != case.actor);
    for index in [case.actor].into_iter().chain(others) {
        take_last_turn(&mut battle, &id(index), &case.combatants[index])?;
    }
    for (actor, combatant) in battle.actors().zip(&case.combatants) {
        same("HP", actor.hp().into(), combatant.health.max(0))?;
    }

    let explanation = battle.explain().ok_or("no turn is open")?;
    same("the actor", &explanation.actor, &id(case.actor))?;
    let wish = explanation.wishes.first().ok_or("there is no wish")?;
    for (index, &expected) in case.scores.iter().enumerate() {
        let scored = (wish.candidates.iter()).find(|candidate| candidate.target == id(index));
        let what = format!("the score of {}", id(index));
        match (scored.map(|candidate| candidate.score), expected) {
            (Some(found), Some(expected)) => close(&what, found, expected)?,
            (found, expected) => same(&what, found, expected)?,
        }
    }
    same("the choice", &wish.targets, &ids(case.chosen))
}

fn take_last_turn(battle: &mut Battle, actor: &str, combatant: &Combatant) -> Checked {
    if !combatant.last_targets.is_empty() {
        let skill = if combatant.hostile { "glare" } else { "smile" };
        let targets = ids(combatant.last_targets.iter().copied());
        battle.apply(&Command::use_skill_on_each(actor, skill, targets), &mut ())?;
    }
    if battle.waiting_for().is_some_and(|next| next.id() == actor) {
        battle.apply(&Command::pass(actor), &mut ())?;
    }
    Ok(())
}

fn pack(case: &Case) -> Value {
    let gesture = |motive: &str| {
        json!({
            "effect": "debuff",
            "side": "any",
            "motives": [motive],
            "range": { "min": 0 },
            "targeting": { "max_targets": "unlimited" },
        })
    };
    // Ties go by the roster, which lists team by team. So each starts alone, and then changes sides.
    let alone = (0..case.combatants.len())
        .map(|index| json!({ "id": id(index), "members": [member(case, index)] }));
    let last_team = case.combatants.iter().map(|combatant| combatant.team).max();
    let sides = (0..=last_team.unwrap_or(0))
        .map(|team| json!({ "id": format!("team {team}"), "starts_empty": true }));
    json!({
        "statuses": { "drain": { "duration": 1, "tick_hp": -1 } },
        "skills": {
            "strike": { "effect": "physical" },
            "glare": gesture("weaken"),
            "smile": gesture("strengthen"),
        },
        "encounters": { "case": { "teams": alone.chain(sides).collect::<Vec<_>>() } },
    })
}

fn member(case: &Case, index: usize) -> Value {
    let (combatant, is_actor) = (&case.combatants[index], index == case.actor);
    json!({
        "id": id(index),
        "at": combatant.pos,
        "stats": {
            "max_hp": combatant.health.max(1),
            "undying": 1,
            "initiative": i64::from(is_actor),
            "res_physical": combatant.resistance,
        },
        "skills": ["strike", "glare", "smile"],
        "damage": combatant.damage,
        "range": { "min": combatant.range.0, "max": combatant.range.1 },
        "movement": combatant.rate,
        "ai": is_actor.then(|| ai(case)),
    })
}

fn ai(case: &Case) -> Value {
    let areas = (case.areas.iter()).map(|[x, y, radius]| json!({ "at": [x, y], "radius": radius }));
    let mut targeting = json!({
        "weights": case.weights,
        "threshold": case.threshold,
        "max_targets": case.max_targets.map_or(json!("unlimited"), Value::from),
        "allow_self": case.allow_self,
        "areas": areas.collect::<Vec<_>>(),
        "fixed": case.fixed.clone().map(ids),
    });
    for effect in &case.effects {
        targeting[effect] = true.into();
    }
    // An empty override means nobody, where an empty `fixed` means no override.
    let skip = case.fixed.is_some().then_some(["targeting"]);
    json!({ "targeting": targeting, "skip": skip })
}
