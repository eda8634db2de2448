//! An axis with round ticks.

use maud::{Markup, html};

use super::length;
use crate::numbers::count;

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    step: f64,
    unit: &'static str,
}

impl Scale {
    pub const PERCENT: Self = Self {
        low: 0.0,
        high: 100.0,
        step: 25.0,
        unit: "%",
    };

    /// From the least of the values to the most, exactly.
    pub fn across(values: impl IntoIterator<Item = f64>, unit: &'static str) -> Self {
        let values = Vec::from_iter(values);
        let [low, high] = [f64::min, f64::max].map(|end| values.iter().copied().reduce(end));
        let (low, high) = match low.zip(high) {
            Some((low, high)) if low < high => (low, high),
            Some((0.0, _)) | None => (0.0, 1.0),
            Some((only, _)) => (only - only.abs() / 2.0, only + only.abs() / 2.0),
        };
        Self {
            low,
            high,
            step: round_step((high - low) / 7.0),
            unit,
        }
    }

    /// Holds 0 and all the values, and ends on ticks.
    pub fn from_zero(values: impl IntoIterator<Item = f64>, unit: &'static str) -> Self {
        let exact = Self::across(values.into_iter().chain([0.0]), unit);
        let step = round_step((exact.high - exact.low) / 5.0);
        Self {
            low: (exact.low / step).floor() * step,
            high: (exact.high / step).ceil() * step,
            step,
            unit,
        }
    }

    /// With no tick between whole numbers.
    pub fn whole(self) -> Self {
        Self {
            step: self.step.max(1.0),
            ..self
        }
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// How far along a value lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub(super) fn x(self, value: f64) -> String {
        length(self.share(value))
    }

    pub(super) fn y(self, value: f64) -> String {
        length(1.0 - self.share(value))
    }

    pub(super) fn ticks(self) -> impl Iterator<Item = f64> {
        // Without the slack, rounding would lose a tick at either end.
        let first = (self.low / self.step - 1e-9).ceil() as i64;
        let last = (self.high / self.step + 1e-9).floor() as i64;
        (first..=last).map(move |tick| tick as f64 * self.step)
    }

    pub(super) fn label(self, tick: f64) -> String {
        let (sign, size, unit) = (if tick < 0.0 { "−" } else { "" }, tick.abs(), self.unit);
        match -self.step.log10().floor() {
            ..=-6.0 => format!("{sign}{}M{unit}", count((size / 1e6) as u64)),
            ..=0.0 => format!("{sign}{}{unit}", count(size as u64)),
            decimals => format!("{sign}{size:.*}{unit}", decimals as usize),
        }
    }

    /// The labels under a chart.
    pub(super) fn axis(self, name: &str) -> Markup {
        html! {
            div.axis {
                svg height="20" aria-hidden="true" {
                    @for tick in self.ticks() { text x=(self.x(tick)) y="15" { (self.label(tick)) } }
                }
                (name)
            }
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|times| times * power);
    steps.find(|&step| step >= rough).unwrap_or(10.0 * power)
}
