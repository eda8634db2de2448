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
        /// In place of `encounter`, a run of them, with HP and PP carried over.
        encounters: Vec<String>,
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
        /// The percent of battles that the team wins.
        win_rate: Option<Between>,
        /// The percent of battles that nobody wins.
        draw_rate: Option<Between>,
        /// 95% of battles must be over in this many rounds.
        within_rounds: Option<i64>,
        /// The mean length in rounds.
        mean_rounds: Option<Between>,
        /// The mean percent of its HP that the team has left when it wins.
        hp_left: Option<Between>,
        /// By actor, the percent of its battles that it survives. `slime` means every slime.
        survival: Map<Between>,
        /// By skill or item, its mean uses in a battle, by anyone.
        uses: Map<Between>,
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
