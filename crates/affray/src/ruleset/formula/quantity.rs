//! Numbers that may be formulas. A plain one costs a battle no more than it would if it could not be.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Expr, Formula, Function, Ratio, Scope, signed_decimal};
use crate::pack::{self, At, Number, Rate};
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;

#[derive(Clone, Default)]
pub(crate) struct Quantity {
    /// Its value when it has no formula, and else 0.
    pub fixed: i32,
    pub formula: Option<Arc<Formula>>,
}

impl From<i32> for Quantity {
    fn from(fixed: i32) -> Self {
        Self {
            fixed,
            formula: None,
        }
    }
}

impl From<Expr> for Quantity {
    fn from(expr: Expr) -> Self {
        match expr.as_whole() {
            Some(fixed) => fixed.into(),
            None => Self {
                fixed: 0,
                formula: Some(Formula::new(expr).into()),
            },
        }
    }
}

impl Quantity {
    #[inline(always)]
    pub fn is_fixed(&self) -> bool {
        self.formula.is_none()
    }
}

impl Expr {
    pub fn as_whole(&self) -> Option<i32> {
        match self {
            Self::Number(number) if number.is_whole() => number.floor().try_into().ok(),
            _ => None,
        }
    }
}

/// The value of `12.5`, `-12.5` or `12.5%`, where each is a percent.
fn plain_percent(text: &str) -> Option<Ratio> {
    signed_decimal(text.trim().trim_end_matches('%').trim_end())
}

impl Checker<'_> {
    fn constant_within(&mut self, expr: Expr, range: RangeInclusive<i32>, at: At) -> Expr {
        let Expr::Number(number) = expr else {
            return expr;
        };
        let outermost = if number < Ratio::from(*range.start()) {
            number.floor()
        } else {
            -(-number).floor()
        };
        let allowed = self.within(at, outermost, range);
        if i64::from(allowed) == outermost {
            expr
        } else {
            allowed.into()
        }
    }

    /// A whole number or a formula, whose result the caller is to keep within `range` as well.
    pub fn whole(
        &mut self,
        written: &pack::Formula,
        scope: Scope,
        range: RangeInclusive<i32>,
        at: At,
        rules: &Rules,
    ) -> Expr {
        if let Ok(number) = written.0.trim().parse() {
            return self.within(at, number, range).into();
        }
        let (errors, text) = (self.errors(), written.0.trim());
        if plain_percent(text).is_some_and(|number| text.ends_with('%') || !number.is_whole()) {
            self.error(at, || {
                format!("expected a whole number or a formula, found {text}")
            });
        }
        match Expr::compile(written, scope, at, rules, self) {
            // A formula that was refused reads as 0, which is no second fault.
            _ if self.errors() > errors => (*range.start().max(&0)).into(),
            Expr::Number(number) => {
                self.constant_within(Expr::Number(number.round().into()), range, at)
            }
            expr => expr,
        }
    }

    /// The same for a key that is `usual` when left out.
    pub fn quantity(
        &mut self,
        written: Option<&Number>,
        usual: i32,
        scope: Scope,
        range: RangeInclusive<i32>,
        at: At,
        rules: &Rules,
    ) -> Quantity {
        written.map_or(usual.into(), |own| {
            self.whole(&own.0, scope, range, at, rules).into()
        })
    }

    /// A percent, or a formula that gives one.
    pub fn rate(
        &mut self,
        written: &pack::Formula,
        scope: Scope,
        range: RangeInclusive<i32>,
        at: At,
        rules: &Rules,
    ) -> Expr {
        let text = &written.0;
        if let Ok(number) = text.parse() {
            return self.within(at, number, range).into();
        }
        let expr = match plain_percent(text) {
            Some(percent) if percent.floor() == 0 && percent.is_true() && !text.contains('%') => {
                self.error(at, || {
                    format!("{text} could be a share of 1; for that percent, write \"{text}%\"")
                });
                Expr::Number(percent)
            }
            Some(percent) => Expr::Number(percent),
            None => match Expr::compile(written, scope, at, rules, self) {
                choice if choice.is_choice_of_percents(text) => {
                    Expr::call(Function::Multiply, [choice, 100.into()])
                }
                expr => expr,
            },
        };
        let starts_with_share = text
            .split_once('%')
            .is_some_and(|(number, _)| plain_percent(number).is_some());
        if starts_with_share && !matches!(expr, Expr::Number(_)) {
            self.warn(at, || {
                "this formula gives a percent, and in a formula `50%` is 0.5; for half, write 50"
                    .into()
            });
        }
        self.constant_within(expr, range, at)
    }

    /// A [`rate`](Self::rate) up to 100, or a test.
    pub fn odds(&mut self, written: &pack::Formula, at: At, rules: &Rules) -> Expr {
        // What is known of the skill may make a number of a test, and must wait until it has been told for one.
        let skill = self.surroundings.skill.take();
        let expr = match written.0.trim() {
            "true" => 100.into(),
            _ => self
                .rate(written, Scope::Amount, 0..=100, at, rules)
                .into_chance(),
        };
        self.surroundings.skill = skill;
        skill.map_or_else(|| expr.clone(), |skill| expr.of_skill(skill))
    }

    /// The same for a key that is 100 when left out.
    pub fn chance(&mut self, written: Option<&Rate>, at: At, rules: &Rules) -> Quantity {
        written.map_or(100.into(), |own| self.odds(&own.0, at, rules).into())
    }
}
