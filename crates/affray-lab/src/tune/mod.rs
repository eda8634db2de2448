//! Finds the value that gives an asked win rate, or the values that pass a pack's tests.

mod descent;
mod fit;
mod goal;
mod search;
mod tuning;

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::scenario::Scenario;
use crate::scenario::variable::Variable;
pub use fit::{TestTuning, ValueChange};
pub use goal::Goal;
use search::Search;
pub use tuning::{Probe, Tuning, TuningOutcome};

impl Lab {
    /// Finds the value of a range that gives a win rate, and confirms it on fresh seeds.
    ///
    /// A value gets at most the battles that measure it to a third of the tolerance, or 400 with the search AI,
    /// or as many as [`battles`](Self::battles) says.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// use affray_lab::{Goal, Lab, TuningOutcome};
    ///
    /// let accuracy = "actors.mouse.stats.acc=0..30".parse()?;
    /// let goal = Goal::win_rate(0.5).team("cellar").tolerance(0.05);
    /// let tuning = Lab::new().tune(&feud, &accuracy, &goal)?;
    ///
    /// assert_eq!(tuning.outcome, TuningOutcome::Found);
    /// let even = feud.with([format!("{}={}", tuning.path, tuning.value)])?;
    /// let rate = Lab::new().battles(2_000).simulate(&even)?.teams[1].rate;
    /// assert!((0.45..0.55).contains(&rate));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), and when the variable is no range, a value is refused, or the goal
    /// is no rate.
    pub fn tune(
        &self,
        scenario: &Scenario,
        variable: &Variable,
        goal: &Goal,
    ) -> Result<Tuning, LabError> {
        goal.check()?;
        Search::new(self, scenario, variable, goal)?.run()
    }
}
