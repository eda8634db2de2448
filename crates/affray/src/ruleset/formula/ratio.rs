//! Exact fractions that saturate and never panic.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg};

/// Values stop here, in either direction: the product of two stats still fits.
const LARGEST: i128 = 1_000_000_000_000_000_000;

/// Both parts are at most [`LARGEST`], and the denominator is above 0. A fraction that does not fit
/// even in its lowest terms loses its least bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    numerator: i64,
    denominator: i64,
}

impl Ratio {
    pub const ZERO: Self = Self {
        numerator: 0,
        denominator: 1,
    };

    pub fn new(numerator: i128, denominator: i128) -> Self {
        let (mut numerator, mut denominator) =
            (numerator * denominator.signum(), denominator.abs());
        if denominator == 0 {
            return Self::ZERO;
        }
        if numerator.abs().max(denominator) > LARGEST {
            let common = greatest_common_divisor(numerator.abs(), denominator);
            (numerator, denominator) = (numerator / common, denominator / common);
            // Halving a small denominator would lose more than dropping the fraction does.
            if numerator.abs() > LARGEST && denominator < 1 << 30 {
                (numerator, denominator) = (numerator / denominator, 1);
            }
            while numerator.abs().max(denominator) > LARGEST && denominator > 1 {
                (numerator, denominator) = (numerator / 2, denominator / 2);
            }
        }
        Self {
            numerator: numerator.clamp(-LARGEST, LARGEST) as i64,
            denominator: denominator as i64,
        }
    }

    fn parts(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    pub fn is_true(self) -> bool {
        self.numerator != 0
    }

    pub fn is_whole(self) -> bool {
        self.numerator % self.denominator == 0
    }

    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// To nearest, halves away from zero.
    pub fn round(self) -> i64 {
        (self.numerator + self.numerator.signum() * (self.denominator / 2)) / self.denominator
    }

    /// In units of `1 / scale`, rounded up, so that a third times three is not less than one.
    pub fn scaled(self, scale: u64) -> i128 {
        let (numerator, denominator) = self.parts();
        -(-numerator * i128::from(scale)).div_euclid(denominator)
    }

    /// By squaring, so that a large exponent costs little.
    pub fn power(self, exponent: i64) -> Self {
        let one = Self::from(1);
        let size = exponent.unsigned_abs();
        let bits = (0..u64::BITS - size.leading_zeros()).rev();
        let raised = bits.fold(one, |so_far, bit| match size >> bit & 1 {
            0 => so_far * so_far,
            _ => so_far * so_far * self,
        });
        if exponent < 0 { one / raised } else { raised }
    }

    /// Rounded down to millionths; 0 for a negative number.
    pub fn sqrt(self) -> Self {
        Self::new(self.scaled(1_000_000_000_000).max(0).isqrt(), 1_000_000)
    }

    /// Has the sign of `divisor`, and is 0 when that is.
    pub fn modulo(self, divisor: Self) -> Self {
        if divisor.is_true() {
            self + -(divisor * (self / divisor).floor().into())
        } else {
            Self::ZERO
        }
    }
}

fn greatest_common_divisor(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl From<i64> for Ratio {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 1)
    }
}

impl From<i32> for Ratio {
    fn from(whole: i32) -> Self {
        i64::from(whole).into()
    }
}

impl From<bool> for Ratio {
    fn from(is_true: bool) -> Self {
        i64::from(is_true).into()
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * d + c * b, b * d)
    }
}

impl Mul for Ratio {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * c, b * d)
    }
}

impl Div for Ratio {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * d, b * c)
    }
}

impl Neg for Ratio {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}
