//! How often something happened, and how far that figure can be trusted.

/// So many out of so many, such as a team's wins out of all battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proportion {
    count: u64,
    total: u64,
}

/// A range of rates, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Proportion {
    pub(crate) fn new(count: u64, total: u64) -> Self {
        Self { count, total }
    }

    /// How often it happened.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How often it could have.
    pub fn total(self) -> u64 {
        self.total
    }

    /// The share, from 0 to 1; 0 when the total is.
    pub fn rate(self) -> f64 {
        self.count as f64 / self.total.max(1) as f64
    }

    /// The 95% Wilson score interval of the true rate. Unlike the normal approximation, it keeps
    /// a width when a team wins every battle or none.
    pub fn interval(self) -> Interval {
        let low = |count| wilson_low(count, self.total);
        // The upper end mirrors the lower one, which makes it exactly 1 for a clean sweep.
        Interval {
            low: low(self.count),
            high: 1.0 - low(self.total - self.count),
        }
    }
}

fn wilson_low(count: u64, total: u64) -> f64 {
    /// The standard normal distribution has 95% of its mass within this distance of 0.
    const Z: f64 = 1.959_963_984_540_054;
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
        let Interval { low, high } = Proportion::new(count, total).interval();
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
        assert_eq!(Proportion::new(0, 0).rate(), 0.0);
    }
}
