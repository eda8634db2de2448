//! What a search for a win rate is after.

use crate::error::{Result, invalid};
use crate::stats::rate::check_win_rate;

/// What [`Lab::tune`](crate::Lab::tune) is after. A setting is left as it is by `None`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Goal {
    pub(super) win_rate: f64,
    pub(super) tolerance: f64,
    pub(super) team: Option<String>,
}

impl Goal {
    /// This win rate, from 0 to 1, for [the party](affray::View::party) and to within one point.
    pub fn win_rate(win_rate: f64) -> Self {
        Self {
            win_rate,
            tolerance: 0.01,
            team: None,
        }
    }

    /// Follows another team.
    pub fn team<'a>(mut self, team: impl Into<Option<&'a str>>) -> Self {
        self.team = team.into().map(Into::into).or(self.team);
        self
    }

    /// Sets how far off the rate may be. Halving it takes four times the battles.
    pub fn tolerance(mut self, tolerance: impl Into<Option<f64>>) -> Self {
        self.tolerance = tolerance.into().unwrap_or(self.tolerance);
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        check_win_rate(self.win_rate)?;
        if !(0.0001..=0.5).contains(&self.tolerance) {
            return invalid(format!(
                "a tolerance is 0.01 to 50 points, not {}",
                self.tolerance * 100.0
            ));
        }
        Ok(())
    }
}
