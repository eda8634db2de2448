//! How often something happened, and how far that figure can be trusted.

use crate::error::{Result, invalid};

/// The standard normal distribution has 95% of its mass within this distance of 0.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

results! {
    /// A share from 0 to 1, with the 95% Wilson score interval of the true one. Unlike the normal
    /// approximation, that keeps a width when a team wins every battle or none.
    #[derive(Copy)]
    pub struct Rate {
        /// The share that was seen.
        pub rate: f64,
        /// The interval's lower end.
        pub low: f64,
        /// The interval's upper end.
        pub high: f64,
    }
}

impl Rate {
    pub(crate) fn of(count: u64, total: u64) -> Self {
        let count = count.min(total);
        // The upper end mirrors the lower one, which makes it exactly 1 for a clean sweep.
        Self {
            rate: mean(count, total),
            low: wilson_low(count, total),
            high: 1.0 - wilson_low(total - count, total),
        }
    }

    /// Half the interval's width.
    pub(crate) fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

pub(crate) fn check_win_rate(rate: f64) -> Result<()> {
    match (0.0..=1.0).contains(&rate) {
        true => Ok(()),
        false => invalid(format!("a win rate is 0 to 100%, not {}%", rate * 100.0)),
    }
}

/// 0 when there is nothing to average.
pub(crate) fn mean(sum: u64, count: u64) -> f64 {
    sum as f64 / count.max(1) as f64
}

/// That of the change in a rate, from the pairs that went each way. It is Bonett and Price's, which adds one pair each
/// way so that it holds when few differ.
pub(crate) fn paired_interval(gained: u64, lost: u64, pairs: u64) -> [f64; 2] {
    let [lost, gained] = [lost, gained].map(|count| mean(count + 1, pairs + 2));
    let centre = gained - lost;
    let margin = Z * ((gained + lost - centre * centre) / (pairs + 2) as f64).sqrt();
    [(centre - margin).max(-1.0), (centre + margin).min(1.0)]
}

fn wilson_low(count: u64, total: u64) -> f64 {
    if count == 0 {
        return 0.0;
    }
    let (count, total) = (count as f64, total as f64);
    let margin = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
    (count + Z * Z / 2.0 - margin) / (total + Z * Z)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percents(count: u64, total: u64) -> String {
        let Rate { low, high, .. } = Rate::of(count, total);
        format!("{:.2} to {:.2}", low * 100.0, high * 100.0)
    }

    #[test]
    fn half_of_a_hundred_is_known_to_within_ten_points() {
        assert_eq!(percents(50, 100), "40.38 to 59.62");
    }

    #[test]
    fn none_or_all_of_ten_still_leaves_doubt() {
        assert_eq!(percents(0, 10), "0.00 to 27.75");
        assert_eq!(percents(10, 10), "72.25 to 100.00");
    }

    #[test]
    fn no_trials_rule_nothing_out() {
        assert_eq!(percents(0, 0), "0.00 to 100.00");
        assert_eq!(Rate::of(0, 0).rate, 0.0);
    }
}
