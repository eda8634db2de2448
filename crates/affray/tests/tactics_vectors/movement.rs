//! One turn of an actor who aims at the case's targets and moves as it says.

use affray::Command;
use affray::extension::Extensions;
use serde::Deserialize;
use serde_json::json;

use crate::{Checked, id, ids, stands_at, start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pos: [f64; 2],
    rate: f64,
    targets: Vec<[f64; 2]>,
    destination: String,
    motion: String,
    distance: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    end: [f64; 2],
}

pub fn check(case: Case) -> Checked {
    let post = |id: &str, at| json!({ "id": id, "at": at, "stats": { "max_hp": 1 } });
    let targets = (case.targets.iter().enumerate()).map(|(index, &at)| post(&id(index), at));
    // There has to be an enemy even when there is no target.
    let enemies: Vec<_> = targets.chain([post("bystander", [0.0, 0.0])]).collect();
    let mover = json!({
        "id": "mover",
        "at": case.pos,
        "stats": { "max_hp": 1, "initiative": 1 },
        "skills": ["point"],
        "ai": { "skip": ["targeting"], "targeting": { "fixed": ids(0..case.targets.len()) } },
        "movement": {
            "rate": case.rate,
            "before": {
                "destination": case.destination,
                "motion": case.motion,
                "distance": case.distance,
                "min": case.min,
                "max": case.max,
            },
        },
    });
    let pack = json!({
        "skills": { "point": { "effect": "debuff" } },
        "encounters": { "case": { "teams": [
            { "id": "movers", "members": [mover] },
            { "id": "targets", "members": enemies },
        ] } },
    });
    let mut battle = start(pack, &Extensions::new(), &mut ())?;
    battle.apply(&Command::auto("mover"), &mut ())?;
    stands_at(&battle, "mover", case.end)
}
