//! JavaScript's numbers, which may be undefined or not a number. Either spreads through arithmetic, and ends as 0.

use crate::formula::Formula;

#[derive(Clone, PartialEq)]
pub(super) struct Value {
    number: Formula,
    /// When there is none.
    is_missing: Formula,
}

impl From<Formula> for Value {
    fn from(number: Formula) -> Self {
        Self::unless(Formula::truth(false), number)
    }
}

impl Value {
    pub fn unless(is_missing: Formula, number: Formula) -> Self {
        Self { number, is_missing }
    }

    pub fn missing() -> Self {
        Self::unless(Formula::truth(true), Formula::number(0.0))
    }

    pub fn is_random(&self) -> bool {
        self.number.is_random()
    }

    pub fn as_number(&self) -> Option<f64> {
        self.number
            .as_number()
            .filter(|_| self.is_missing == Formula::truth(false))
    }

    pub fn try_map<E>(self, mut map: impl FnMut(Formula) -> Result<Formula, E>) -> Result<Self, E> {
        Ok(Self::unless(map(self.is_missing)?, map(self.number)?))
    }

    pub fn or_zero(self) -> Formula {
        Formula::choice(&self.is_missing, Formula::number(0.0), self.number)
    }

    pub fn truth(&self) -> Formula {
        self.is_missing.clone().not().and(self.number.clone())
    }

    pub fn choice(test: &Formula, yes: Self, no: Self) -> Self {
        Self::unless(
            Formula::choice(test, yes.is_missing, no.is_missing),
            Formula::choice(test, yes.number, no.number),
        )
    }

    /// A function of several, which is missing when any of them is.
    pub fn of(all: Vec<Self>, function: impl FnOnce(Vec<Formula>) -> Formula) -> Self {
        let (missing, numbers): (Vec<_>, _) = all
            .into_iter()
            .map(|own| (own.is_missing, own.number))
            .unzip();
        Self::unless(
            missing.into_iter().fold(Formula::truth(false), Formula::or),
            function(numbers),
        )
    }

    pub fn unary(self, sign: &str) -> Self {
        match sign {
            "!" => self.truth().not().into(),
            "-" => Self::unless(self.is_missing, self.number.negated()),
            _ => self,
        }
    }

    pub fn binary(self, sign: &str, other: Self) -> Self {
        let are_tests = self.number.is_test() && other.number.is_test();
        match sign {
            "&&" if are_tests => return self.truth().and(other.truth()).into(),
            "||" if are_tests => return self.truth().or(other.truth()).into(),
            "&&" => return Self::choice(&self.truth(), other, self),
            "||" => return Self::choice(&self.truth(), self.number.into(), other),
            _ => {}
        }
        let (is_missing, left, right) = (
            self.is_missing.or(other.is_missing),
            self.number,
            other.number,
        );
        match sign {
            "!=" | "!==" => is_missing.or(left.compared("!=", right)).into(),
            "==" | "===" => is_missing.not().and(left.compared("==", right)).into(),
            "<" | "<=" | ">" | ">=" => is_missing.not().and(left.compared(sign, right)).into(),
            "**" => Self::unless(is_missing, Formula::call("pow", vec![left, right])),
            "%" => Self::unless(
                is_missing.or(right.clone().not()),
                Formula::call("remainder", vec![left, right]),
            ),
            "/" if right.as_number().is_none_or(|number| number == 0.0) => {
                Self::unless(is_missing, Formula::call("over", vec![left, right]))
            }
            _ => Self::unless(is_missing, left.arithmetic(sign, right)),
        }
    }
}
