//! The plain simulation, and the counting that sweeps, tunings and tests build on.

pub(crate) mod figures;
pub(crate) mod rows;
pub(crate) mod tally;
pub(crate) mod ties;

use std::ops::Range;

use crate::error::{LabError, Result, invalid};
use crate::lab::Lab;
use crate::runner::simulator::Simulator;
use crate::scenario::Scenario;
use crate::stats::counts::{Merge, Totals};
use crate::stats::rate::Rate;
use figures::Figures;
use tally::Tally;

pub(crate) const USUAL_BATTLES: u64 = 100_000;
/// Where a run that waits for a precision stops whatever it has reached.
const MOST_FOR_PRECISION: u64 = 1_000_000_000;
const FIRST_BATCH: u64 = 100;

impl Lab {
    /// Plays a scenario many times: 100,000 by default, or 400 with the search AI.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let figures = affray_lab::Lab::new().battles(1_000).breakdown(true).simulate(&feud)?;
    /// assert!(figures.wins["attic"] > figures.wins["cellar"]);
    /// assert_eq!(figures.actors[0].actor, "rat");
    /// assert_eq!(figures.actors[0].survival, figures.teams[0].rate);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When an option is out of range or names an unknown team, a later foe in a run has the party's id, or the
    /// threads cannot be started.
    pub fn simulate(&self, scenario: &Scenario) -> Result<Figures, LabError> {
        let lab = self.begin(self.planned(USUAL_BATTLES));
        let mut tally = lab.tally(scenario, USUAL_BATTLES)?;
        // If none has ended, perhaps none does.
        if let Some(written) = scenario.written().filter(|_| tally.whole().battles() > 0) {
            tally.stages[0].tie = ties::deciding(&scenario.setups()[0], written);
        }
        if !self.defers_fingerprint {
            tally.release_pack();
        }
        Ok(tally.figures())
    }

    /// Counts that can be merged. They keep the pack in memory until they [release](Tally::release_pack) it.
    pub(crate) fn tally(&self, scenario: &Scenario, usual_battles: u64) -> Result<Tally> {
        Ok(Tally::new(
            scenario,
            self,
            self.totals(scenario, usual_battles)?,
        ))
    }

    pub(crate) fn totals(&self, scenario: &Scenario, usual_battles: u64) -> Result<Totals> {
        scenario.check(&self.ai)?;
        let mut totals = Totals::default();
        self.in_batches(usual_battles, |battles| {
            totals.merge(&self.count(scenario, battles)?);
            let (counts, played) = (totals.whole(), totals.whole().battles());
            let wins = counts.teams.values().map(|team| team.wins);
            let margins =
                (wins.chain([counts.draws])).map(|count| Rate::of(count, played).margin());
            Ok((played, margins.fold(0.0, f64::max)))
        })?;
        Ok(totals)
    }

    pub(crate) fn count(&self, scenario: &Scenario, battles: Range<u64>) -> Result<Totals> {
        let (teams, mut totals) = (scenario.teams(), Totals::none(scenario.setups().len()));
        let (scenario, lab, seed) = (scenario.clone(), self.clone(), self.seed);
        self.in_parallel(
            battles,
            move || Simulator::new(&scenario, &lab),
            move |simulator, battle| simulator.play(seed.wrapping_add(battle)).map(drop),
            |simulator| totals.merge(&simulator.finish(&teams)),
        )?;
        Ok(totals)
    }

    /// Asks for all the battles at once or, with a precision, for more until it is reached. `play` gives how
    /// many have been played in all, and the margin that they leave.
    ///
    /// The size of a batch depends on those results alone, so the threads have no say in where it stops.
    pub(crate) fn in_batches(
        &self,
        usual: u64,
        mut play: impl FnMut(Range<u64>) -> Result<(u64, f64)>,
    ) -> Result<()> {
        let Some(precision) = self.precision else {
            return play(0..self.battles_or(usual)).map(drop);
        };
        if !(precision > 0.0 && precision <= 0.5) {
            return invalid(format!(
                "a precision must be above 0 and at most 50 points, not {}",
                precision * 100.0
            ));
        }
        let most = self.battles.unwrap_or(MOST_FOR_PRECISION);
        let mut batch = 0..FIRST_BATCH.min(most);
        loop {
            let (played, margin) = play(batch.clone())?;
            if margin <= precision || played < batch.end || played == most {
                return Ok(());
            }
            // A margin shrinks with the square root of the battles, and faster near 0 and 100%.
            let growth = (margin / precision * (margin / precision) * 1.01).clamp(1.02, 3.0);
            batch = played..((played as f64 * growth) as u64).clamp(played + 1, most);
        }
    }
}
