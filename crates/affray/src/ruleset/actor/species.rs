//! The pack's own actors. Each is checked with the pack, but its blueprint is kept only once something uses it.
//!
//! A blueprint holds a rule for each skill, and a copy of what each ability and piece of equipment gives. Those of a
//! large bestiary would take half as much again as the pack.

use std::sync::{Arc, OnceLock};

use super::Blueprint;
use crate::pack::{self, At, Pack};
use crate::ruleset::ai::monster::Odds;
use crate::ruleset::check::Checker;
use crate::ruleset::{Rules, SpeciesId};

pub(crate) struct Species {
    pub is_sound: bool,
    /// Its own as a monster, or else the pack's.
    pub odds: Odds,
    blueprint: OnceLock<Arc<Blueprint>>,
}

pub(crate) fn check(
    id: SpeciesId,
    written: &pack::Actor,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Species {
    let blueprint = super::compile(Some(id), written, at, pack, rules, checker);
    Species {
        is_sound: blueprint.is_sound,
        odds: (blueprint.instincts).map_or(rules.monster_odds, |instincts| instincts.odds),
        blueprint: OnceLock::new(),
    }
}

impl Rules {
    /// `pack` is the one that these rules were compiled from.
    pub fn blueprint(&self, species: SpeciesId, pack: &Pack) -> &Arc<Blueprint> {
        self.actors[species].blueprint.get_or_init(|| {
            let written = &pack.actors[self.actors.id(species).unwrap_or_default()];
            Arc::new(super::compile_again(Some(species), written, pack, self))
        })
    }
}
