//! Formulas: arithmetic that a pack writes as text, compiled at load.
//!
//! They are worked out in exact fractions, and rounded once by whoever asked. Dividing by zero gives 0.

mod names;
mod parse;
mod ratio;
mod tokens;

pub(crate) use names::Scope;
pub(crate) use ratio::Ratio;
pub(super) use tokens::decimal;

use super::check::Checker;
use super::stats::StatId;
use super::{ResourceId, Rules, StatusId};
use crate::pack;
use crate::pack::At;

#[derive(Clone)]
pub(crate) struct Formula(Expr);

#[derive(Clone)]
enum Expr {
    Number(Ratio),
    Term(Term),
    Dice { count: u32, sides: u32 },
    Call(Function, Box<[Expr]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Not,
    If,
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Mod,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    User,
    Target,
}

/// Something that a formula reads.
#[derive(Clone)]
pub(crate) enum Term {
    Of(Who, Fact),
    Round,
    Distance,
    /// Of the hit that set off a trigger, or of all that this use of a skill has dealt so far.
    Damage,
    Strength,
    Stacks,
    Party(PartyFact),
}

/// What a campaign knows.
#[derive(Clone)]
pub(crate) enum PartyFact {
    /// The highest among the active.
    Level,
    Size,
    Has(Box<str>),
    Captured(Box<str>),
    Flag(Box<str>),
}

#[derive(Clone)]
pub(crate) enum Fact {
    Stat(StatId),
    Hp,
    HpPercent,
    Shield,
    Turn,
    Allies,
    Enemies,
    Resource(ResourceId),
    MaxResource(ResourceId),
    Has(StatusId),
    Stacks(StatusId),
    Is(Box<str>),
}

/// Where a formula gets its terms and dice.
pub(crate) trait Facts {
    fn read(&self, term: &Term) -> Ratio;
    /// The sum of `count` dice, each from 1 to `sides`.
    fn throw(&mut self, count: u32, sides: u32) -> i64;
}

/// For formulas of stats alone.
impl<F: Fn(StatId) -> i32> Facts for F {
    fn read(&self, term: &Term) -> Ratio {
        match term {
            Term::Of(_, Fact::Stat(stat)) => self(*stat).into(),
            _ => Ratio::ZERO,
        }
    }

    fn throw(&mut self, _: u32, _: u32) -> i64 {
        0
    }
}

impl Formula {
    pub(super) fn compile(
        written: &pack::Formula,
        scope: Scope,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Self {
        let text = &written.0;
        Self(
            parse::parse(text, scope, rules).unwrap_or_else(|(bytes, cause)| {
                checker.error_in("formula", at, text, bytes, cause);
                Expr::Number(Ratio::ZERO)
            }),
        )
    }

    /// `percent` of something about the target.
    pub(super) fn share_of(fact: Fact, percent: Ratio) -> Self {
        let whole = Expr::Term(Term::Of(Who::Target, fact));
        Self(Expr::Call(
            Function::Multiply,
            [whole, Expr::Number(percent)].into(),
        ))
    }

    pub fn constant(value: impl Into<Ratio>) -> Self {
        Self(Expr::Number(value.into()))
    }

    pub fn as_constant(&self) -> Option<Ratio> {
        match self.0 {
            Expr::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn value(&self, facts: &mut dyn Facts) -> Ratio {
        self.0.value(facts)
    }

    pub fn terms(&self) -> Vec<&Term> {
        let (mut terms, mut pending) = (Vec::new(), vec![&self.0]);
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Term(term) => terms.push(term),
                Expr::Call(_, arguments) => pending.extend(arguments),
                Expr::Number(_) | Expr::Dice { .. } => {}
            }
        }
        terms
    }

    pub fn reads_target(&self) -> bool {
        (self.terms().iter()).any(|term| matches!(term, Term::Of(Who::Target, _) | Term::Distance))
    }
}

impl Expr {
    /// Left to right. The side of a conditional that is not taken throws no dice.
    fn value(&self, facts: &mut dyn Facts) -> Ratio {
        let (function, arguments) = match self {
            Self::Number(value) => return *value,
            Self::Term(term) => return facts.read(term),
            Self::Dice { count, sides } => return facts.throw(*count, *sides).into(),
            Self::Call(function, arguments) => (*function, arguments),
        };
        let first = arguments[0].value(facts);
        let mut nth = |position: usize| arguments[position].value(facts);
        match function {
            Function::Add => first + nth(1),
            Function::Subtract => first + -nth(1),
            Function::Multiply => first * nth(1),
            Function::Divide => first / nth(1),
            Function::Power => first.power(nth(1).floor()),
            Function::Negate => -first,
            Function::Less => (first < nth(1)).into(),
            Function::AtMost => (first <= nth(1)).into(),
            Function::Greater => (first > nth(1)).into(),
            Function::AtLeast => (first >= nth(1)).into(),
            Function::Equal => (first == nth(1)).into(),
            Function::Unequal => (first != nth(1)).into(),
            Function::And => (first.is_true() && nth(1).is_true()).into(),
            Function::Or => (first.is_true() || nth(1).is_true()).into(),
            Function::Not => (!first.is_true()).into(),
            Function::If => nth(if first.is_true() { 1 } else { 2 }),
            Function::Min => (1..arguments.len()).map(nth).fold(first, Ratio::min),
            Function::Max => (1..arguments.len()).map(nth).fold(first, Ratio::max),
            Function::Clamp => first.max(nth(1)).min(nth(2)),
            Function::Abs => first.max(-first),
            Function::Floor => first.floor().into(),
            Function::Ceil => (-(-first).floor()).into(),
            Function::Round => first.round().into(),
            Function::Sqrt => first.sqrt(),
            Function::Mod => first.modulo(nth(1)),
        }
    }
}
