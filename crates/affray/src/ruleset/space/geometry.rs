//! Positions and distances in fixed point, so that every machine gets the same bits.

use std::ops::RangeInclusive;

use crate::limits;
use crate::pack::{self, At, Point};
use crate::ruleset::check::Checker;

/// Ten-thousandths in one unit of distance, which on a map is one tile.
pub(crate) const UNIT: i32 = 10_000;
/// A distance that nothing is further than.
pub(crate) const UNLIMITED: i32 = i32::MAX;
const EDGE: i32 = limits::DISTANCE * UNIT;
/// A move ends on the nearest ten-thousandth, which must not leave it just out of range.
pub(crate) const SLACK: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub x: i32,
    pub y: i32,
}

/// A distance as `scaled / 2^shift`, with 32 significant bits however short it is.
#[derive(Clone, Copy)]
pub(crate) struct Length {
    pub scaled: i64,
    pub shift: u32,
}

impl Length {
    pub fn rounded(self) -> i64 {
        (self.scaled + (1 << self.shift >> 1)) >> self.shift
    }
}

/// The nearest ten-thousandths, or `None` past the limit.
pub(crate) fn fixed(value: f64) -> Option<i32> {
    (value.abs() <= limits::DISTANCE.into()).then(|| (value * f64::from(UNIT)).round() as i32)
}

pub(crate) fn real(fixed: impl Into<i64>) -> f64 {
    fixed.into() as f64 / f64::from(UNIT)
}

/// Rounds to nearest, halves away from zero. The denominator is above 0.
#[inline]
pub(crate) fn divide(numerator: i128, denominator: i128) -> i64 {
    let nudged = numerator + numerator.signum() * (denominator >> 1);
    // Half the bits are far quicker to divide, and nearly always enough.
    match (i64::try_from(nudged), i64::try_from(denominator)) {
        (Ok(nudged), Ok(denominator)) => nudged / denominator,
        _ => (nudged / denominator) as i64,
    }
}

/// The same as `isqrt`, in a fraction of its time: a float's root is off by 1 at most.
#[inline]
fn square_root(square: u64) -> u64 {
    let near = ((square as f64).sqrt() as u64).min(u32::MAX.into());
    let at_most = near - u64::from(near * near > square);
    at_most + u64::from(square - at_most * at_most > 2 * at_most)
}

impl Spot {
    pub fn from_point(point: Point) -> Option<Self> {
        Some(Self {
            x: fixed(point.x)?,
            y: fixed(point.y)?,
        })
    }

    pub fn to_point(self) -> Point {
        Point {
            x: real(self.x),
            y: real(self.y),
        }
    }

    #[inline]
    pub fn squared_to(self, other: Self) -> u64 {
        let (dx, dy) = (
            i64::from(self.x) - i64::from(other.x),
            i64::from(self.y) - i64::from(other.y),
        );
        (dx * dx + dy * dy) as u64
    }

    #[inline]
    pub fn length_to(self, other: Self) -> Length {
        let squared = self.squared_to(other);
        let shift = (squared.leading_zeros() / 2).min(31);
        Length {
            scaled: square_root(squared << (2 * shift)) as i64,
            shift,
        }
    }

    /// Moves `step` along the line to `goal`, backwards when negative. From the goal itself, forwards is +x.
    pub fn stepped(self, goal: Self, step: i64) -> Self {
        self.stepped_along(goal, self.length_to(goal), step)
    }

    /// The same, when the `length` to the goal is known.
    #[inline]
    pub fn stepped_along(self, goal: Self, length: Length, step: i64) -> Self {
        let along = |from: i32, to: i32| {
            // The shifted length is below 2³², and no step reaches 2³¹.
            let (part, whole) = (
                ((i64::from(to) - i64::from(from)) << length.shift) * step,
                length.scaled,
            );
            (part + part.signum() * (whole / 2)) / whole
        };
        let (dx, dy) = match length.scaled {
            0 => (step, 0),
            _ => (along(self.x, goal.x), along(self.y, goal.y)),
        };
        let moved = |from: i32, delta: i64| {
            (i64::from(from) + delta).clamp((-EDGE).into(), EDGE.into()) as i32
        };
        Self {
            x: moved(self.x, dx),
            y: moved(self.y, dy),
        }
    }
}

/// The distances from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub min: i32,
    pub max: i32,
}

impl Band {
    /// With its end further off by `each` for every level that is dropped.
    pub fn lengthened(self, each: i32, drop: i32) -> Self {
        let max = i64::from(self.max) + i64::from(each) * i64::from(drop.max(0));
        Self {
            max: max.min((limits::DISTANCE * UNIT).max(self.max).into()) as i32,
            ..self
        }
    }

    pub const ANY: Self = Self::up_to(UNLIMITED);

    pub const fn up_to(max: i32) -> Self {
        Self { min: 0, max }
    }

    /// The squares of the distances that count as within it.
    #[inline(always)]
    pub fn squares(self) -> RangeInclusive<u64> {
        let most = if self.max == UNLIMITED {
            u64::MAX
        } else {
            ((self.max + SLACK) as u64).pow(2)
        };
        ((self.min - SLACK).max(0) as u64).pow(2)..=most
    }

    #[inline(always)]
    pub fn spans(self, from: Spot, to: Spot) -> bool {
        self.squares().contains(&from.squared_to(to))
    }

    /// How much too far (positive) or too near (negative) a distance is.
    #[inline]
    pub fn excess(self, distance: i64) -> i64 {
        let max = if self.max == UNLIMITED {
            i64::MAX
        } else {
            self.max.into()
        };
        distance - distance.clamp(self.min.into(), max)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub center: Spot,
    pub radius: i32,
}

impl Circle {
    #[inline]
    pub fn holds(self, spot: Spot) -> bool {
        Band::up_to(self.radius).spans(self.center, spot)
    }
}

impl Checker<'_> {
    pub fn distance(&mut self, at: At, value: f64) -> i32 {
        fixed(self.decimal(at, value, 0.0..=limits::DISTANCE.into())).unwrap_or_default()
    }

    pub fn spot(&mut self, at: At, point: Point) -> Spot {
        Spot::from_point(point).unwrap_or_else(|| {
            let limit = limits::DISTANCE;
            self.error(at, || {
                format!("{point} is out of range: use coordinates from -{limit} to {limit}")
            });
            Spot::default()
        })
    }

    pub fn band(&mut self, at: At, min: Option<f64>, max: Option<f64>) -> Band {
        let min = min.map_or(0, |min| self.distance(at.key("min"), min));
        let max = max.map_or(UNLIMITED, |max| self.distance(at.key("max"), max));
        self.ordered(at, real(min), real(max));
        Band {
            min: min.min(max),
            max,
        }
    }

    pub fn circle(&mut self, at: At, area: &pack::Area) -> Circle {
        let center = self.required(at.key("at"), area.at).unwrap_or_default();
        Circle {
            center: self.spot(at.key("at"), center),
            radius: self.distance(at.key("radius"), area.radius.unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_square_root_is_exact_on_both_sides_of_every_size_of_square() {
        let roots = (0..32).flat_map(|bits| [1 << bits, (1 << bits) + 1, (2 << bits) - 1]);
        let squares =
            roots.flat_map(|root: u64| [root * root - 1, root * root, root * root + 2 * root]);
        for square in squares {
            assert_eq!(square_root(square), square.isqrt(), "{square}");
        }
    }
}
