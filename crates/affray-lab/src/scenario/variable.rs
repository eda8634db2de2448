//! A value of the pack that is varied, and the values that it takes.

use std::str::FromStr;

use affray::internal::SharedSort;
use serde_json::Value;

use crate::error::{LabError, Result, invalid};

/// A range with no step is swept in about this many.
const USUAL_STEPS: i64 = 10;
const MOST_DECIMALS: usize = 4;

/// A value of the pack to vary, read from text: `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` or `PATH=A,B,C`.
///
/// The path is that of an override. Both ends of a range are included. One whose ends are whole numbers stays
/// whole, so write `0.0..1.0` for a fraction.
///
/// ```
/// use affray_lab::Variable;
///
/// assert!("actors.ogre.stats.max_hp=100..300:25".parse::<Variable>().is_ok());
/// assert!("skills.bolt.damage_type=fire,ice".parse::<Variable>().is_ok());
/// assert!("skills.bolt.power=9..1".parse::<Variable>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub(crate) path: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    Range(Scale),
    Listed(Vec<String>),
}

/// Numbers in units of their last decimal, so that steps add up exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    low: i64,
    high: i64,
    step: Option<i64>,
    decimals: u32,
    is_percent: bool,
}

impl FromStr for Variable {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self> {
        let Some(path) = split_outside(text, '=')
            .next()
            .filter(|path| !path.trim().is_empty() && path.len() < text.len())
        else {
            return invalid("expected PATH=LOW..HIGH, such as actors.ogre.stats.max_hp=100..300");
        };
        let values = &text[path.len() + 1..];
        // The dots in a quoted value, such as a map, make no range.
        let range = (values.split_once("..")).filter(|(low, _)| !low.contains(['"', '\'']));
        let values = match range {
            // Or `0...5` would be read as 0 to 0.5.
            Some((_, rest)) if rest.starts_with('.') => {
                return invalid(format!("`{values}` has three dots, and a range has two"));
            }
            Some((low, rest)) => {
                Values::Range(Scale::parse(low, rest.strip_prefix('=').unwrap_or(rest))?)
            }
            None => {
                let listed: Vec<_> = split_outside(values, ',')
                    .map(|value| value.trim().to_owned())
                    .collect();
                if listed.len() < 2 || listed.contains(&String::new()) {
                    return invalid(format!(
                        "`{values}` is neither a range such as 100..300 nor a list such as 5,10,20"
                    ));
                }
                Values::Listed(listed)
            }
        };
        Ok(Self {
            path: path.trim().into(),
            values,
        })
    }
}

/// Splits at each `mark` that is not within quotes or brackets, so that `[1, 2]` and `max(1, 2)` stay whole.
fn split_outside(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0, None);
    text.split(move |letter| {
        match (quote, letter) {
            (Some(open), _) if open == letter => quote = None,
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        letter == mark && depth == 0 && quote.is_none()
    })
}

impl Variable {
    /// What it varies.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// How many values a sweep gives it, without making them.
    pub(crate) fn count(&self) -> u64 {
        match &self.values {
            Values::Range(scale) => scale.swept().last_position() as u64 + 1,
            Values::Listed(listed) => listed.len() as u64,
        }
    }

    /// As they are written in an override.
    pub(crate) fn swept(&self) -> Vec<String> {
        match &self.values {
            Values::Range(scale) => (0..self.count())
                .map(|position| scale.swept().text(position as i64))
                .collect(),
            Values::Listed(listed) => listed.clone(),
        }
    }

    /// The values between which all the others lie: of numbers the least and the most, and otherwise each.
    pub(crate) fn extremes(&self) -> Vec<String> {
        let listed = match &self.values {
            Values::Range(scale) => return vec![scale.text(0), scale.text(scale.last_position())],
            Values::Listed(listed) => listed,
        };
        let numbers = listed
            .iter()
            .map(|value| to_json(value).as_f64().zip(Some(value)));
        let Some(mut numbers) = numbers.collect::<Option<Vec<_>>>() else {
            return listed.clone();
        };
        numbers.shared_sort_by(|one, other| one.0.total_cmp(&other.0));
        let ends = numbers.first().into_iter().chain(numbers.last());
        ends.map(|&(_, value)| value.clone()).collect()
    }

    pub(crate) fn scale(&self) -> Result<Scale> {
        match self.values {
            Values::Range(scale) => Ok(scale),
            Values::Listed(_) => invalid(format!(
                "tuning needs a range, as in {}=100..300",
                self.path
            )),
        }
    }

    pub(crate) fn assignment(&self, value: &str) -> String {
        format!("{}={value}", self.path)
    }
}

/// A number where it reads as one.
pub(crate) fn to_json(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

impl Scale {
    fn parse(low: &str, rest: &str) -> Result<Self> {
        let (high, step) = rest
            .split_once(':')
            .map_or((rest, None), |(high, step)| (high, Some(step)));
        let written: Vec<_> = [low, high].into_iter().chain(step).map(str::trim).collect();
        let is_percent = written.iter().any(|number| number.ends_with('%'));
        let digits = written.iter().map(|number| number.trim_end_matches('%'));
        let decimals = digits
            .clone()
            .filter_map(|number| Some(number.split_once('.')?.1.len()))
            .max();
        // Two places at least, so that `0.1..0.9` leaves a search something to choose from.
        let decimals = decimals.map_or(0, |decimals| decimals.clamp(2, MOST_DECIMALS)) as u32;
        let numbers = digits.map(|number| {
            let scaled = number.replace('_', "").parse::<f64>().ok().map(|read| read * f64::from(10u32.pow(decimals)));
            match scaled.filter(|scaled| scaled.abs() < 1e15 && (scaled - scaled.round()).abs() < 1e-3) {
                Some(scaled) => Ok(scaled.round() as i64),
                None => invalid(format!("`{number}` is not a number that a range can hold; it takes up to {MOST_DECIMALS} decimals")),
            }
        });
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        let (low, high, step) = (numbers[0], numbers[1], numbers.get(2).copied());
        if low >= high {
            return invalid(format!(
                "a range goes up, and {} is not below {}",
                written[0], written[1]
            ));
        }
        if step.is_some_and(|step| step <= 0) {
            return invalid(format!("a step must be above 0, not {}", written[2]));
        }
        Ok(Self {
            low,
            high,
            step,
            decimals,
            is_percent,
        })
    }

    /// With a round step, unless it has its own.
    fn swept(self) -> Self {
        let span = self.high - self.low;
        let round = (0..16).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let is_even = |step: &i64| {
            span % step == 0 && (USUAL_STEPS / 2..=USUAL_STEPS * 3 / 2).contains(&(span / step))
        };
        let step = (round.clone().find(is_even))
            .or(Some(span / USUAL_STEPS).filter(|&step| step > 0 && is_even(&step)))
            .or(round
                .clone()
                .find(|step| span / step <= USUAL_STEPS * 3 / 2));
        Self {
            step: self.step.or(step),
            ..self
        }
    }

    /// The last step is short when the range does not divide evenly.
    pub fn last_position(self) -> i64 {
        ((self.high - self.low) as u64).div_ceil(self.step.unwrap_or(1) as u64) as i64
    }

    /// The position nearest to a value as the pack has it, and whether the range holds that value.
    pub fn position_of(self, value: &Value) -> Option<(i64, bool)> {
        let text = value
            .as_str()
            .filter(|text| text.ends_with('%') == self.is_percent);
        let number = value
            .as_f64()
            .or_else(|| text?.trim_end_matches('%').parse().ok())?;
        let units = number * f64::from(10u32.pow(self.decimals));
        let position = ((units - self.low as f64) / self.step.unwrap_or(1) as f64).round() as i64;
        Some((
            position.clamp(0, self.last_position()),
            (self.low as f64..=self.high as f64).contains(&units),
        ))
    }

    pub fn text(self, position: i64) -> String {
        let units = (self.low + position * self.step.unwrap_or(1)).min(self.high);
        match (
            units as f64 / f64::from(10u32.pow(self.decimals)),
            self.is_percent,
        ) {
            (number, false) => number.to_string(),
            // With its sign, since a modifier needs one.
            (number, true) => format!("{number:+}%"),
        }
    }
}
