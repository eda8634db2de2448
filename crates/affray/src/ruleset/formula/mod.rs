//! Formulas: arithmetic that a pack writes as text, compiled at load.
//!
//! They are worked out in exact fractions, and rounded once by whoever asked. Dividing by zero gives 0.

mod code;
mod names;
mod operands;
mod parse;
mod ratio;
mod tokens;

use code::Instruction;
pub(crate) use names::Scope;
use operands::Operand;
pub(crate) use ratio::Ratio;
pub(super) use tokens::decimal;

use super::check::Checker;
use super::stats::StatId;
use super::{ResourceId, Rules, StatusId};
use crate::pack;
use crate::pack::{At, did_you_mean};

#[derive(Clone)]
pub(crate) struct Formula {
    code: Box<[Instruction]>,
    /// Whether it is a bare percent, which is a share of what its recipient has.
    pub is_share: bool,
}

/// A formula as it is parsed.
#[derive(Clone)]
enum Expr {
    Number(Ratio),
    Term(Term),
    Dice { count: u32, sides: u32 },
    Call(Function, Box<[Expr]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Function {
    Load,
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
    If,
    Not,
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
#[repr(u8)]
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
#[repr(u8)]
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
    /// Types, by their [bits](Rules::type_bit).
    IsAnyOf(u64),
    /// A type that has no bit.
    Is(Box<str>),
}

/// Where a formula gets its terms and dice.
pub(crate) trait Facts {
    /// Any term but a stat.
    fn read(&self, term: &Term) -> Ratio;
    /// What it gives for [`StatId::ZERO`] makes no difference.
    fn stat(&self, who: Who, stat: StatId) -> i32;
    /// The sum of `count` dice, each from 1 to `sides`.
    fn throw(&mut self, count: u32, sides: u32) -> i64;
}

/// For formulas of stats alone.
impl<F: Fn(StatId) -> i32> Facts for F {
    fn read(&self, _: &Term) -> Ratio {
        Ratio::ZERO
    }

    fn stat(&self, _: Who, stat: StatId) -> i32 {
        self(stat)
    }

    fn throw(&mut self, _: u32, _: u32) -> i64 {
        0
    }
}

impl Formula {
    fn new(expr: Expr) -> Self {
        Self {
            code: code::flatten(expr).into(),
            is_share: false,
        }
    }

    pub(super) fn compile(
        written: &pack::Formula,
        scope: Scope,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Self {
        let text = &written.0;
        let formula = Self::new(parse::parse(text, scope, rules).unwrap_or_else(
            |(bytes, cause)| {
                checker.error_in("formula", at, text, bytes, cause);
                Expr::Number(Ratio::ZERO)
            },
        ));
        for term in formula.terms() {
            if let Term::Of(_, Fact::Is(name)) = term
                && !rules.known_types.contains(&*name)
            {
                checker.warn(at, || {
                    let hint = did_you_mean(&name, rules.known_types.iter().map(String::as_str));
                    format!("no actor or chart has a type `{name}`{hint}")
                });
            }
        }
        formula
    }

    /// `percent` of something about the target.
    pub(super) fn share_of(fact: Fact, percent: Ratio) -> Self {
        let whole = Expr::Term(Term::Of(Who::Target, fact));
        let share = Expr::Call(Function::Multiply, [whole, Expr::Number(percent)].into());
        Self {
            is_share: true,
            ..Self::new(share)
        }
    }

    pub fn constant(value: impl Into<Ratio>) -> Self {
        Self::new(Expr::Number(value.into()))
    }

    pub fn as_constant(&self) -> Option<Ratio> {
        match *self.code {
            [
                Instruction {
                    operand: Operand::Line(line),
                    ..
                },
            ] => line.as_constant(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(&self, facts: &mut impl Facts) -> Ratio {
        code::value(&self.code, facts)
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        (self.code.iter()).flat_map(|instruction| instruction.operand.terms())
    }

    pub fn reads_target(&self) -> bool {
        self.terms()
            .any(|term| matches!(term, Term::Of(Who::Target, _) | Term::Distance))
    }
}
