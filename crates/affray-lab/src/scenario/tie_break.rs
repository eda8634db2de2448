//! Takes the names out of an encounter's ties.
//!
//! The engine breaks ties by id, so here each member gets an id that sorts by its place.

use std::collections::BTreeSet;

use affray::pack::{Encounter, Pack, Team};

use crate::scenario::lineup::id_of;
use crate::stats::counts::stem;

/// Knows the ids that an AI or an objective looks for. Those members keep theirs.
pub(crate) struct TieBreak {
    sought: BTreeSet<String>,
}

impl TieBreak {
    /// For encounters whose members come from these teams.
    pub fn new<'a>(pack: &'a Pack, teams: impl Iterator<Item = &'a Team> + Clone) -> Self {
        let members = (teams.clone()).flat_map(|team| team.members.iter().chain(&team.bench));
        let ais = (pack.actors.values().flat_map(|own| [&own.ai, &own.tame_ai]))
            .chain(members.flat_map(|own| [&own.ai, &own.tame_ai]))
            .flatten();
        let skills = pack.skills.values().chain(pack.items.values());
        let targets = (ais.clone().map(|ai| &ai.targeting))
            .chain(skills.map(|skill| &skill.targeting))
            .flatten()
            .flat_map(|targeting| &targeting.fixed);
        let swaps = ais
            .flat_map(|ai| ai.rules.iter().flatten().chain(&ai.fallback))
            .flat_map(|rule| &rule.swap);
        let goals = (teams.flat_map(|team| &team.objectives))
            .flat_map(|goal| goal.down.iter().chain(&goal.actor));
        let sought = targets.chain(swaps).chain(goals);
        Self {
            sought: sought.map(|id| stem(id).into()).collect(),
        }
    }

    /// Has the team at position `favoured` win every tie, and the rest go as they are listed.
    pub fn assign_ids(&self, encounter: &mut Encounter, favoured: usize) {
        for (side, team) in encounter.teams.iter_mut().enumerate() {
            // Before or after any id that is kept.
            let mark = if side == favoured { ' ' } else { char::MAX };
            for (place, member) in team.members.iter_mut().chain(&mut team.bench).enumerate() {
                if !self.sought.contains(id_of(member)) {
                    member.id = Some(format!("{mark}{side:05}.{place:05}"));
                }
            }
        }
    }
}
