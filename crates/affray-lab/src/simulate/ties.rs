//! Finds out whether a fight is decided by how its actors' ids sort.
//!
//! Where foes start with equal initiative, it is played both ways round. The seeds and the work are fixed, so the
//! answer is the same in every part of a simulation.

use std::collections::BTreeMap;

use affray::internal::{Budget, SharedSort};
use affray::pack::Encounter;
use affray::{ActorView, Setup, View};
use serde::{Deserialize, Serialize};

use crate::scenario::tie_break::TieBreak;

const MOST_SEEDS: u64 = 200;
/// About a millisecond's worth.
const MOST_EVENTS: usize = 60_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tie {
    /// Two foes of equal initiative. The first has the lower id.
    pub actors: [String; 2],
    /// The team of the first.
    pub team: String,
    /// How many battles were played each way round.
    pub battles: u64,
    /// Its wins when it has the ties, and when the other has.
    pub wins: [u64; 2],
}

/// `None` unless the order moves a win rate by 10 points, and by more than luck explains.
pub(crate) fn deciding(setup: &Setup, written: &Encounter) -> Option<Tie> {
    let (pair, rules) = (tied_foes(setup.view())?, setup.view().ruleset());
    let (tie_break, team) = (
        TieBreak::new(rules.pack(), written.teams.iter()),
        pair[0].team(),
    );
    let [ahead, behind] = pair.map(|favoured| {
        let mut encounter = written.clone();
        tie_break.assign_ids(&mut encounter, favoured.team().handle().index());
        Setup::new(rules, &encounter).ok()
    });
    let (orders, budget) = ([ahead?, behind?], Budget::new(MOST_EVENTS));
    let has_won = |setup: &Setup, seed| {
        let mut nobody = ();
        let mut meter = budget.meter(&mut nobody);
        let outcome = setup.start(seed, &mut meter).play_out(&mut meter);
        budget.check().ok()?;
        Some(outcome.winner == Some(team.handle()))
    };
    let results = (0..MOST_SEEDS)
        .map_while(|seed| Some([has_won(&orders[0], seed)?, has_won(&orders[1], seed)?]));
    let (mut battles, mut wins, mut changed) = (0, [0, 0], 0);
    for won in results {
        battles += 1;
        wins = [0, 1].map(|order| wins[order] + u64::from(won[order]));
        changed += u64::from(won[0] != won[1]);
    }
    // McNemar's test, at three standard errors.
    let gap = wins[0].abs_diff(wins[1]);
    (gap * 10 >= battles && gap * gap > 9 * changed).then(|| Tie {
        actors: pair.map(|actor| actor.id().to_owned()),
        team: team.id().into(),
        battles,
        wins,
    })
}

fn tied_foes(battle: View<'_>) -> Option<[ActorView<'_>; 2]> {
    let mut first_with = BTreeMap::new();
    let mut pair = battle.actors().find_map(|actor| {
        let first = *first_with.entry(actor.stat("initiative")).or_insert(actor);
        (first.team().handle() != actor.team().handle()).then_some([first, actor])
    })?;
    pair.shared_sort_by_key(|actor| actor.id());
    Some(pair)
}
