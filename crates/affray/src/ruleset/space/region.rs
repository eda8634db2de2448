//! Regions and their patrols, checked.

use std::collections::BTreeSet;

use super::ground::{self, Grid};
use crate::pack::At;
use crate::ruleset::Rules;
use crate::ruleset::ai::monster::Odds;
use crate::ruleset::check::Checker;
use crate::{limits, pack};

pub(crate) struct Region {
    pub grid: Grid,
    /// By id.
    pub patrols: Box<[Patrol]>,
}

pub(crate) struct Patrol {
    pub id: String,
    pub actor: String,
    pub encounter: String,
    pub origin: usize,
    pub odds: Odds,
}

pub(crate) fn compile(
    written: &pack::Region,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Region> {
    let map = checker.required(at.key("map"), written.map.as_ref())?;
    let grid = ground::grid(map, at.key("map"), rules, checker)?;
    let at = at.key("patrols");
    if written.patrols.len() > limits::ACTORS {
        checker.error(at, || {
            format!("a region may have {} patrols", limits::ACTORS)
        });
        return None;
    }
    let mut taken = BTreeSet::new();
    let patrols = written.patrols.iter().filter_map(|(id, patrol)| {
        let at = at.key(id);
        checker.id(at, id);
        let actor = checker.required(at.key("actor"), patrol.actor.as_ref());
        let species =
            actor.and_then(|actor| checker.find(at.key("actor"), "actor", actor, &rules.actors));
        let encounter = checker.required(at.key("encounter"), patrol.encounter.as_ref());
        if let Some(id) = encounter {
            checker.entry(at.key("encounter"), "encounter", id, &rules.encounters);
        }
        let point = checker.required(at.key("at"), patrol.at)?;
        let spot = checker.spot(at.key("at"), point);
        let origin = grid.tile_at(spot).unwrap_or_default();
        let objection = (grid.objection(spot))
            .or(grid.cells[origin]
                .bars_patrols()
                .then_some("it is a door or a teleport"))
            .or((!taken.insert(origin)).then_some("another patrol does"));
        if let Some(objection) = objection {
            checker.error(at.key("at"), || {
                format!("a patrol cannot start at {point}: {objection}")
            });
        }
        let odds = rules.actors[species?].odds;
        Some(Patrol {
            id: id.clone(),
            actor: actor?.clone(),
            encounter: encounter?.clone(),
            origin,
            odds,
        })
    });
    Some(Region {
        patrols: patrols.collect(),
        grid,
    })
}
