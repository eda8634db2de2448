//! Whom a seat knows of, and by which ids.
//!
//! A number in an id tells of namesakes: `ox#1` on the field means another ox on the bench. So a seat has ids of its own,
//! which are numbered as if it had seen everyone.

use std::collections::{BTreeMap, BTreeSet};

use crate::battle::definition::{ActorDefinition, written};
use crate::battle::{ActorId, BattleDefinition, Sign, TeamId, View};
use crate::gather::{Gather, SharedSort};

pub(crate) struct Knowledge {
    pub team: Option<TeamId>,
    /// In the order that it came to know them.
    pub known: Vec<ActorId>,
    /// The battle's, with the seat's ids and names. One whom it does not know has an empty id.
    pub definition: BattleDefinition,
}

impl View<'_> {
    /// Whether a team keeps anything from the seat of another, or of none.
    pub(crate) fn is_hidden_from(self, seat: Option<TeamId>, team: TeamId) -> bool {
        seat != Some(team) && self.definition.team(team).is_secret
    }
}

impl Knowledge {
    pub fn of(team: Option<TeamId>, view: View) -> Self {
        let mut definition = view.definition.clone();
        if !definition.has_secrets {
            let known = view.state.actors().collect();
            return Self {
                team,
                known,
                definition,
            };
        }
        let since = |actor: ActorId| {
            let is_hidden = view.is_hidden_from(team, view.definition[actor].first_team);
            let sign = if is_hidden { Sign::Seen } else { Sign::Entered };
            Some((view.state.shown.when(actor, sign)?, actor))
        };
        let known: BTreeSet<_> = view.state.actors().filter_map(since).gather();
        let mut at_start = BTreeMap::<&str, usize>::new();
        for &(_, actor) in known.iter().take_while(|known| known.0 == 0) {
            *at_start.entry(view.definition[actor].stem()).or_default() += 1;
        }
        (definition.actors.iter_mut())
            .for_each(|unknown| (unknown.id, unknown.name) = Default::default());
        // For each stem: how many so far, and the highest number among them.
        let mut so_far = BTreeMap::<&str, (usize, usize)>::new();
        for &(when, actor) in &known {
            let real = &view.definition[actor];
            let (stem, is_numbered) = (real.stem(), real.number().is_some());
            let (count, highest) = so_far.entry(stem).or_default();
            *count += 1;
            let number = match when {
                0 => (is_numbered && at_start[stem] > 1).then_some(*highest + 1),
                _ => (*count > 1).then_some((*highest + 1).max(*count)),
            };
            *highest = number.unwrap_or(*highest);
            let name = written(&real.blueprint, view.ruleset()).name.as_deref();
            let plain = ActorDefinition {
                id: stem.into(),
                name: name.unwrap_or(stem).into(),
                ..real.clone()
            };
            definition.actors[actor.index()] =
                number.map_or_else(|| plain.clone(), |number| plain.numbered(number));
        }
        let known = Vec::from_iter(known.into_iter().map(|known| known.1));
        definition.by_id.clone_from(&known);
        (definition.by_id).shared_sort_by_key(|actor| &definition.actors[actor.index()].id);
        Self {
            team,
            known,
            definition,
        }
    }

    pub fn knows(&self, actor: ActorId) -> bool {
        self.definition
            .id_of(actor)
            .is_some_and(|id| !id.is_empty())
    }

    /// The real battle under the seat's ids. Nothing is hidden in it yet.
    pub fn renamed<'a>(&'a self, view: View<'a>) -> View<'a> {
        View {
            definition: &self.definition,
            ..view
        }
    }
}
