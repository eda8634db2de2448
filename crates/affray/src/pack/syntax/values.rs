//! Values that people spell in more than one way.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A whole percent: `35`, or `"35%"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Percent(pub i64);

impl From<i32> for Percent {
    fn from(percent: i32) -> Self {
        Self(percent.into())
    }
}

impl<'de> Deserialize<'de> for Percent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PercentVisitor).map(Self)
    }
}

struct PercentVisitor;

impl Visitor<'_> for PercentVisitor {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole percent such as 35")
    }

    fn visit_i64<E: Error>(self, percent: i64) -> Result<i64, E> {
        Ok(percent)
    }

    fn visit_u64<E: Error>(self, percent: u64) -> Result<i64, E> {
        Ok(percent.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<i64, E> {
        if number == 1.0 {
            Err(E::custom("1.0 could mean 1% or 100%; write 1 or 100"))
        } else if number.fract() == 0.0 {
            Ok(number as i64)
        } else if number.abs() < 5.0 {
            let percent = (number * 100.0).round();
            Err(E::custom(format_args!(
                "expected a whole percent, found the fraction {number}; for {percent}% write {percent}"
            )))
        } else {
            Err(E::invalid_type(Unexpected::Float(number), &self))
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i64, E> {
        text.trim()
            .strip_suffix('%')
            .and_then(|digits| digits.trim_end().parse().ok())
            .ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }
}

/// A number, or arithmetic as text: `"user.atk * 4 - target.def * 2 + 2d6"`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula(pub(crate) String);

impl Formula {
    /// As it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Formula {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        Self(number.to_string())
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self(number.to_string())
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<i64>() {
            Ok(number) if number.to_string() == self.0 => serializer.serialize_i64(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FormulaVisitor).map(Self)
    }
}

struct FormulaVisitor;

impl Visitor<'_> for FormulaVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a formula in quotes")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }
}

/// Declares a value that is mostly a plain number, and may be a formula.
macro_rules! number_or_formula {
    ($($(#[$meta:meta])* $name:ident from $($number:ty)*;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        pub struct $name(pub(crate) Formula);

        impl $name {
            /// As it was written.
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }

            /// Its value, when it is a plain whole number.
            pub fn as_whole(&self) -> Option<i64> {
                self.as_str().trim().parse().ok()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        $(impl From<$number> for $name {
            fn from(number: $number) -> Self {
                number.to_string().into()
            }
        })*
    )*};
}

number_or_formula! {
    /// A whole number, or a formula.
    Number from i8 u8 i16 u16 i32 u32 i64;
    /// A percent such as `35` or `"6.25%"`, or a formula that gives one. A chance may also be a test, as in `"d20 >= 11"`.
    Rate from i32;
    /// How long a status lasts: a whole number, a formula, or `"battle"`.
    Lifetime from i32;
}

impl From<Percent> for Rate {
    fn from(Percent(percent): Percent) -> Self {
        percent.to_string().into()
    }
}

impl From<Duration> for Lifetime {
    fn from(duration: Duration) -> Self {
        match duration {
            Duration::Turns(turns) => turns.to_string().into(),
            Duration::Battle => "battle".into(),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.deserialize_any(OrFormula(false, "a whole number"));
        text.map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Lifetime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.deserialize_any(OrFormula(false, "a whole number or \"battle\""));
        text.map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Rate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.deserialize_any(OrFormula(true, "a percent such as 35"));
        text.map(Self::from)
    }
}

/// Reads a number as text, or any text as it is. It has whether that is a percent, and what a number should be.
struct OrFormula(bool, &'static str);

impl Visitor<'_> for OrFormula {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.1)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<String, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<String, E> {
        match self.0 {
            // A smaller one was probably meant as a share of 1.
            true if number.is_finite() && number.fract() != 0.0 && number.abs() >= 5.0 => {
                Ok(format!("{number}%"))
            }
            true => self.visit_i64(PercentVisitor.visit_f64(number)?),
            false if number.fract() == 0.0 => self.visit_i64(number as i64),
            false => Err(E::invalid_type(Unexpected::Float(number), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        match PercentVisitor.visit_str::<E>(text) {
            Ok(percent) if self.0 => self.visit_i64(percent),
            _ => Ok(text.to_owned()),
        }
    }
}

/// How long the host gives a status for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duration {
    /// This many of its bearer's turns.
    Turns(i64),
    /// Until the battle ends; written `"battle"`.
    Battle,
}

impl From<i32> for Duration {
    fn from(turns: i32) -> Self {
        Self::Turns(turns.into())
    }
}

impl Serialize for Duration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Turns(turns) => serializer.serialize_i64(turns),
            Self::Battle => serializer.serialize_str("battle"),
        }
    }
}

impl<'de> Deserialize<'de> for Duration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = deserializer.deserialize_any(CountOr("battle"))?;
        Ok(count.map_or(Self::Battle, Self::Turns))
    }
}

/// A count that may be `"unlimited"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// At most this many.
    Count(i64),
    /// Any number.
    Unlimited,
}

impl From<i32> for Limit {
    fn from(count: i32) -> Self {
        Self::Count(count.into())
    }
}

impl Serialize for Limit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(count) => serializer.serialize_i64(count),
            Self::Unlimited => serializer.serialize_str("unlimited"),
        }
    }
}

impl<'de> Deserialize<'de> for Limit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = deserializer.deserialize_any(CountOr("unlimited"))?;
        Ok(count.map_or(Self::Unlimited, Self::Count))
    }
}

/// Reads a whole number, or one word that stands for "no end", as `None`.
struct CountOr(&'static str);

impl Visitor<'_> for CountOr {
    type Value = Option<i64>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number or \"{}\"", self.0)
    }

    fn visit_i64<E: Error>(self, count: i64) -> Result<Self::Value, E> {
        Ok(Some(count))
    }

    fn visit_u64<E: Error>(self, count: u64) -> Result<Self::Value, E> {
        Ok(Some(count.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E: Error>(self, count: f64) -> Result<Self::Value, E> {
        if count.fract() == 0.0 {
            Ok(Some(count as i64))
        } else {
            Err(E::invalid_type(Unexpected::Float(count), &self))
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        if text == self.0 {
            Ok(None)
        } else {
            Err(E::invalid_type(Unexpected::Str(text), &self))
        }
    }
}
