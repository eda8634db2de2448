//! Balance tests: what a pack expects of its own fights.

use super::ai_player::AiPlayer;
use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::syntax::table::table;
use crate::pack::{Map, Meta};

table! {
    /// What a fight should come to over many battles. `affray test` checks it.
    pub struct BalanceTest {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// The encounter. Default: the one with this test's id.
        encounter: Option<String>,
        /// In place of `encounter`, a run of them, played as a campaign.
        encounters: Vec<String>,
        /// In place of `encounter`, a route. `battles` then counts playthroughs, 1,000 by default.
        route: Option<String>,
        /// With `route`, the stop that the figures are about. Default: its end.
        stop: Option<String>,
        /// The party's level. Default: as it is written.
        level: Option<i64>,
        /// Who fights: some actors, or `["pack"]` for the pack's `[party]`.
        party: Vec<String>,
        /// The team that the figures are about. Default: the player's, or else the first.
        team: Option<String>,
        /// Who plays each team. Default: `rules`.
        ai: Map<AiPlayer>,
        /// Overrides for this test alone, such as `actors.ogre.stats.max_hp=250`.
        set: Vec<String>,
        /// How many battles. Default: 10,000, or 100 with the search AI.
        battles: Option<i64>,
        /// The seed of the first. Default: 0.
        seed: Option<i64>,
        /// The percent of battles that the team wins. At a stop of a route, of first tries.
        win_rate: Option<Between>,
        /// The percent of battles that nobody wins.
        draw_rate: Option<Between>,
        /// 95% of battles must be over in this many rounds.
        within_rounds: Option<i64>,
        /// The mean length in rounds.
        mean_rounds: Option<Between>,
        /// The mean percent of its HP that the team has left when it wins, or when it comes to a stop.
        hp_left: Option<Between>,
        /// By actor, the percent of its battles that it survives. `slime` means every slime.
        survival: Map<Between>,
        /// By skill or item, its mean uses in a battle, by anyone.
        uses: Map<Between>,
        /// The percent of playthroughs that get to the stop.
        reached: Option<Between>,
        /// The party's mean level there.
        mean_level: Option<Between>,
        /// By currency, item or piece of equipment, the mean amount in its bag there.
        goods: Map<Between>,
        /// The percent that cannot pay for all that they want there or, with no `stop`, anywhere.
        short_of_gold: Option<Between>,
        /// The mean number of further fights that it takes to get past the stop or, with no `stop`, to the end.
        grinding: Option<Between>,
    }
}

table! {
    /// The values that pass, both ends included. Short form: `[55, 70]`.
    pub struct Between: Shorthand {
        /// Default: no least.
        min: Option<f64>,
        /// Default: no most.
        max: Option<f64>,
    }
}

impl<T: Into<f64>> From<[T; 2]> for Between {
    fn from([min, max]: [T; 2]) -> Self {
        Self::new().min(min).max(max)
    }
}

impl Shorthand for Between {
    const EXPECTED: &str = "[min, max], or a table with `min` or `max`";

    fn from_numbers(numbers: &[f64]) -> Option<Self> {
        <[f64; 2]>::try_from(numbers).ok().map(Self::from)
    }
}
