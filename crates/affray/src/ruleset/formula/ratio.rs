//! Exact fractions that saturate and never panic. Whole numbers, which most are, cost what integers do.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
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

    #[inline]
    pub fn new(numerator: i128, denominator: i128) -> Self {
        match denominator {
            1.. => Self::fitted(numerator, denominator),
            0 => Self::ZERO,
            _ => Self::fitted(-numerator, -denominator),
        }
    }

    /// For parts that are known to fit, the denominator above 0.
    #[inline(always)]
    pub fn within_bounds(numerator: i64, denominator: i64) -> Self {
        Self {
            numerator,
            denominator,
        }
    }

    /// The product of two fractions, whose denominators are above 0.
    #[inline(always)]
    fn product(a: i64, b: i64, c: i64, d: i64) -> Self {
        match (a.checked_mul(c), b.checked_mul(d)) {
            // Such parts need no other check.
            (Some(numerator), Some(denominator))
                if ((numerator ^ numerator >> 63) | denominator) >> 59 == 0 =>
            {
                Self::within_bounds(numerator, denominator)
            }
            _ => Self::wide_product(a, b, c, d),
        }
    }

    #[inline(never)]
    fn wide_product(a: i64, b: i64, c: i64, d: i64) -> Self {
        Self::fitted(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d))
    }

    #[inline(never)]
    fn wide_sum(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::fitted(a * d + c * b, b * d)
    }

    /// The denominator is above 0.
    #[inline(always)]
    fn fitted(numerator: i128, denominator: i128) -> Self {
        match (-LARGEST..=LARGEST).contains(&numerator) && denominator <= LARGEST {
            true => Self {
                numerator: numerator as i64,
                denominator: denominator as i64,
            },
            false => Self::reduced(numerator, denominator),
        }
    }

    #[cold]
    fn reduced(numerator: i128, denominator: i128) -> Self {
        let common = greatest_common_divisor(numerator.abs(), denominator);
        let (mut numerator, mut denominator) = (numerator / common, denominator / common);
        // Halving a small denominator would lose more than dropping the fraction does.
        if numerator.abs() > LARGEST && denominator < 1 << 30 {
            (numerator, denominator) = (numerator / denominator, 1);
        }
        while numerator.abs().max(denominator) > LARGEST && denominator > 1 {
            (numerator, denominator) = (numerator / 2, denominator / 2);
        }
        Self {
            numerator: numerator.clamp(-LARGEST, LARGEST) as i64,
            denominator: denominator as i64,
        }
    }

    #[inline(always)]
    pub(super) fn parts(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    #[inline(always)]
    pub(super) fn narrow_parts(self) -> (i64, i64) {
        (self.numerator, self.denominator)
    }

    #[inline(always)]
    pub fn is_true(self) -> bool {
        self.numerator != 0
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.denominator == 1 || self.numerator % self.denominator == 0
    }

    #[inline]
    pub fn floor(self) -> i64 {
        match self.denominator {
            1 => self.numerator,
            _ => self.numerator.div_euclid(self.denominator),
        }
    }

    /// To nearest, halves away from zero.
    #[inline]
    pub fn round(self) -> i64 {
        if self.denominator == 1 {
            return self.numerator;
        }
        (self.numerator + self.numerator.signum() * (self.denominator / 2)) / self.denominator
    }

    /// In units of `1 / scale`, rounded up, so that a third times three is not less than one.
    #[inline(always)]
    pub fn scaled(self, scale: u64) -> i128 {
        let scaled = i128::from(self.numerator) * i128::from(scale);
        match (u64::try_from(scaled), self.denominator) {
            (_, 1) => scaled,
            (Ok(narrow), denominator) => narrow.div_ceil(denominator as u64).into(),
            (Err(_), denominator) => -(-scaled).div_euclid(denominator.into()),
        }
    }

    /// By squaring, so that a large exponent costs little.
    #[inline(never)]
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

    /// To millionths where the exponent has a fraction, and then 0 for a negative number.
    #[inline(never)]
    pub fn pow(self, exponent: Self) -> Self {
        if exponent.is_whole() {
            return self.power(exponent.floor());
        }
        // By repeated roots, since those give the same bits everywhere and a library's power does not.
        let real = |own: Self| own.numerator as f64 / own.denominator as f64;
        let (mut root, mut fraction) = (
            real(self).max(0.0),
            real(exponent + Self::from(-exponent.floor())),
        );
        let mut result = real(self.power(exponent.floor()));
        for _ in 0..f64::MANTISSA_DIGITS {
            (root, fraction) = (root.sqrt(), fraction * 2.0);
            if fraction >= 1.0 {
                (result, fraction) = (result * root, fraction - 1.0);
            }
        }
        Self::new((result * 1e6).round() as i128, 1_000_000)
    }

    /// Rounded down to millionths; 0 for a negative number.
    #[inline(never)]
    pub fn sqrt(self) -> Self {
        Self::new(self.scaled(1_000_000_000_000).max(0).isqrt(), 1_000_000)
    }

    /// Has the sign of `divisor`, and is 0 when that is.
    #[inline(never)]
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
    #[inline(always)]
    fn from(whole: i64) -> Self {
        Self {
            numerator: whole.clamp(-LARGEST as i64, LARGEST as i64),
            denominator: 1,
        }
    }
}

impl From<i32> for Ratio {
    #[inline(always)]
    fn from(whole: i32) -> Self {
        i64::from(whole).into()
    }
}

impl From<bool> for Ratio {
    #[inline(always)]
    fn from(is_true: bool) -> Self {
        i64::from(is_true).into()
    }
}

impl Add for Ratio {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (a, b, c, d) = (
            self.numerator,
            self.denominator,
            other.numerator,
            other.denominator,
        );
        if b == d && (a + c).abs() <= LARGEST as i64 {
            Self::within_bounds(a + c, b)
        } else if let (Some(left), Some(right), Some(common)) =
            (a.checked_mul(d), c.checked_mul(b), b.checked_mul(d))
            && ((left ^ left >> 63) | (right ^ right >> 63) | common) >> 58 == 0
        {
            Self::within_bounds(left + right, common)
        } else {
            self.wide_sum(other)
        }
    }
}

impl Mul for Ratio {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::product(
            self.numerator,
            self.denominator,
            other.numerator,
            other.denominator,
        )
    }
}

impl Div for Ratio {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        match other.numerator {
            1.. => Self::product(
                self.numerator,
                self.denominator,
                other.denominator,
                other.numerator,
            ),
            0 => Self::ZERO,
            _ => Self::product(
                -self.numerator,
                self.denominator,
                other.denominator,
                -other.numerator,
            ),
        }
    }
}

impl Neg for Ratio {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }
}

impl Ord for Ratio {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Ratio {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

impl Default for Ratio {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Equal fractions in other terms hash otherwise, which costs a forecast no more than one merger.
impl Hash for Ratio {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        [self.numerator, self.denominator].hash(hasher);
    }
}
