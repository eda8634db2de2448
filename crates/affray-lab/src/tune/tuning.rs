//! What a search for a win rate found, as data and in sentences.

use serde_json::Value;

use crate::numbers::{self, brief_percent};
use crate::played::Played;
use crate::report::hedged;

results! {
    /// What a search for a win rate found.
    pub struct Tuning {
        /// How it ended.
        pub outcome: TuningOutcome,
        /// The value that gives the rate or, at a jump, the nearer neighbour. Otherwise `null`.
        pub value: Value,
        /// The same in sentences.
        pub message: String,
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The path that was varied.
        pub path: String,
        /// The team that the rates are about.
        pub team: String,
        /// The rate that was asked for, from 0 to 1.
        pub goal: f64,
        /// Whether the rate only ever rises, or only ever falls, as far as the probes can tell.
        pub is_monotonic: bool,
        /// The value that came nearest, whatever the outcome, as it did on fresh seeds.
        pub nearest: Option<Probe>,
        /// At a jump, the values on either side of it, as they did on fresh seeds.
        pub neighbours: Vec<Probe>,
        /// Every value that was tried, from the least.
        pub probes: Vec<Probe>,
        /// What was played, but for the value that was varied.
        #[serde(default)]
        pub played: Played,
    }

    /// How a search for a win rate ended.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum TuningOutcome {
        /// A value gives the rate, within the tolerance.
        Found,
        /// One step takes the rate from one side of the goal to the other, and neither is near enough.
        Jump,
        /// Every value that was tried lies on one side of the goal.
        OutOfReach,
        /// The watcher stopped it.
        Interrupted,
    }

    /// The team's win rate at one value.
    pub struct Probe {
        /// The value.
        pub value: Value,
        /// The first battle's seed.
        pub seed: u64,
        /// How many were played.
        pub battles: u64,
        /// The team's share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
    }
}

impl Tuning {
    pub(super) fn describe(&self, turn: Option<&Probe>) -> String {
        let value = |probe: &Probe| numbers::value(&probe.value);
        let at = |probe: &Probe| format!("{} at {}", brief_percent(probe.rate), value(probe));
        let (path, goal) = (&self.path, brief_percent(self.goal));
        let team = self.played.names.team(&self.team).quoted();
        let mut message = match (
            self.outcome,
            &self.nearest,
            &self.neighbours[..],
            &self.probes[..],
        ) {
            (TuningOutcome::Found, Some(found), ..) => format!(
                "With {path}={}, {team} wins {} ({} to {}) of {} fresh battles.",
                value(found),
                brief_percent(found.rate),
                brief_percent(found.low),
                brief_percent(found.high),
                numbers::count(found.battles)
            ),
            (TuningOutcome::Jump, _, [low, high], _) => format!(
                "No value of {path} gives {team} {goal}: one step jumps over it, from {} to {}.",
                at(low),
                at(high)
            ),
            (TuningOutcome::OutOfReach, Some(nearest), _, [first, .., last]) => format!(
                "The range cannot reach {goal}: {team} wins {} and {}, and comes nearest at {}. Widen it, or vary something else.",
                at(first),
                at(last),
                value(nearest)
            ),
            (_, nearest, ..) => format!(
                "Interrupted; the nearest so far was {}.",
                nearest.as_ref().map_or("none".into(), at)
            ),
        };
        if let Some(turn) = turn {
            message += &format!(
                " The response is not monotonic: it turns near {}, so a value that was not tried may give {goal} too. A sweep shows its shape.",
                at(turn)
            );
        }
        hedged(self.played.is_unreliable, message)
    }
}
