//! The same fight at each value of one or two variables.

use serde_json::{Map, Value};

use crate::error::{LabError, invalid};
use crate::lab::Lab;
use crate::played::Played;
use crate::scenario::Scenario;
use crate::scenario::points::{self, Points};
use crate::scenario::variable::{self, Variable};
use crate::simulate::rows::TeamRow;
use crate::simulate::tally::Tally;

/// The most combinations of values in one sweep.
const MAX_POINTS: u64 = 10_000;
const USUAL_BATTLES: u64 = 10_000;

results! {
    /// How a team's win rate follows one or two of the pack's values.
    pub struct Sweep {
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The team that the rows are about.
        pub team: String,
        /// The paths that were varied.
        pub paths: Vec<String>,
        /// One for each combination of values. The last path changes fastest.
        pub rows: Vec<SweepRow>,
        /// What was played, but for the values that were varied.
        #[serde(default)]
        pub played: Played,
        /// The exact counts of each row, which merge with those of other seeds.
        pub tallies: Vec<Tally>,
    }

    /// One point of a sweep.
    pub struct SweepRow {
        /// The value of each path, under that path.
        #[serde(flatten)]
        pub values: Map<String, Value>,
        /// How many battles were played.
        pub battles: u64,
        /// The team's wins.
        pub wins: u64,
        /// The battles that nobody won.
        pub draws: u64,
        /// The team's share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
        /// The mean length.
        pub mean_rounds: f64,
    }
}

impl Lab {
    /// Simulates each combination of one or two variables' values on the same seeds: 10,000 battles each by
    /// default, or 100 with the search AI. Without a `team`, it follows [the party](affray::View::party).
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let toughness = "actors.rat.stats.max_hp=4..20:8".parse()?;
    /// let sweep = affray_lab::Lab::new().battles(500).sweep(&feud, &[toughness], Some("attic"))?;
    ///
    /// assert_eq!(sweep.rows[1].values["actors.rat.stats.max_hp"], 12);
    /// assert!(sweep.rows.is_sorted_by_key(|row| row.wins));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), and when a value is refused or there are over 10,000 points.
    pub fn sweep(
        &self,
        scenario: &Scenario,
        variables: &[Variable],
        team: Option<&str>,
    ) -> Result<Sweep, LabError> {
        match variables {
            [one, other] if one.path == other.path => {
                return invalid(format!("`{}` is varied twice", one.path));
            }
            [_] | [_, _] => {}
            _ => {
                return invalid(format!(
                    "a sweep varies one or two values, not {}",
                    variables.len()
                ));
            }
        }
        let count = variables
            .iter()
            .map(Variable::count)
            .fold(1, u64::saturating_mul);
        if count > MAX_POINTS {
            return invalid(format!(
                "{count} points are too many: a sweep holds {MAX_POINTS}; take larger steps"
            ));
        }
        let points = points::combinations(variables.iter().map(Variable::swept));
        let scenarios = Points::new(scenario, variables);
        // A range that runs past what the pack allows should say so before the long wait.
        points.last().map(|last| scenarios.at(last)).transpose()?;

        let mut sweep = Sweep {
            encounters: scenario.encounter_ids(),
            team: scenario.followed(team)?,
            paths: variables
                .iter()
                .map(|variable| variable.path.clone())
                .collect(),
            played: Played::of(scenario, &self.ai).varying(scenario, variables),
            rows: Vec::new(),
            tallies: Vec::new(),
        };
        let lab =
            self.begin((self.planned(USUAL_BATTLES)).and_then(|each| each.checked_mul(count)));
        for point in points.iter().take_while(|_| !lab.watch.is_stopped()) {
            let edited = scenarios.at(point)?;
            let mut tally = lab.tally(&edited, USUAL_BATTLES)?;
            // Subsets share one pack, and any other point has its own.
            if !edited.is_subset() {
                tally.release_pack();
            }
            let values = sweep
                .paths
                .iter()
                .cloned()
                .zip(point.iter().map(|value| variable::to_json(value)));
            sweep
                .rows
                .push(SweepRow::of(values.collect(), &sweep.team, &tally));
            // A value may bring in an actor or a skill that the pack as it stands does not field.
            sweep.played.add_caveats(&tally.played.caveats);
            sweep.tallies.push(tally);
        }
        Ok(sweep)
    }
}

impl Sweep {
    /// Adds the same sweep over other seeds, as [`Tally::merge`] does.
    ///
    /// # Errors
    /// As for that, and when the two have different points or follow different teams.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabError> {
        let points = |sweep: &Self| {
            (
                sweep.team.clone(),
                sweep.tallies.len(),
                Vec::from_iter(sweep.rows.iter().map(|row| row.values.clone())),
            )
        };
        if points(self) != points(other) {
            return Err(LabError::CannotMerge(
                "they are not sweeps of the same values and team".into(),
            ));
        }
        self.tallies
            .iter()
            .zip(&other.tallies)
            .try_for_each(|(ours, theirs)| ours.check_merge(theirs))?;
        for ((row, tally), more) in self
            .rows
            .iter_mut()
            .zip(&mut self.tallies)
            .zip(&other.tallies)
        {
            tally.add(more);
            // In the order of the paths, which a trip through JSON may have lost.
            let values = (self.paths.iter()).filter_map(|path| row.values.remove_entry(path));
            *row = SweepRow::of(values.collect(), &self.team, tally);
        }
        self.played.merge(&other.played);
        Ok(())
    }
}

impl SweepRow {
    fn of(values: Map<String, Value>, team: &str, tally: &Tally) -> Self {
        let counts = tally.whole();
        let TeamRow {
            wins,
            rate,
            low,
            high,
            ..
        } = TeamRow::of(team, counts);
        Self {
            values,
            battles: counts.battles(),
            wins,
            draws: counts.draws,
            rate,
            low,
            high,
            mean_rounds: counts.rounds.mean(),
        }
    }
}
