//! Formulas: arithmetic that a pack writes as text, compiled at load.
//!
//! They are worked out in exact fractions, and rounded once by whoever asked. Dividing by zero gives 0.

mod code;
mod expr;
mod flatten;
pub(super) mod named;
mod names;
mod operands;
mod parse;
mod quantity;
mod ratio;
pub(super) mod tables;
mod terms;
mod tokens;

use code::Instruction;
pub(crate) use expr::{Expr, Function};
pub(crate) use names::{Scope, Surroundings};
pub(crate) use quantity::Quantity;
pub(crate) use ratio::Ratio;
pub(crate) use terms::{Crowd, Fact, HitFact, PartyFact, SkillFact, Summary, Term, Who};
use tokens::decimal;
pub(super) use tokens::signed_decimal;

use super::Rules;
use super::check::Checker;
use super::stats::StatId;
use crate::pack::{self, At};

#[derive(Clone)]
pub(crate) struct Formula {
    code: Box<[Instruction]>,
    /// Whether it is a bare percent, which is a share of what its recipient has.
    pub is_share: bool,
}

/// Where a formula gets its terms and dice.
pub(crate) trait Facts {
    /// Any term but a stat of one who [is at hand](Who::is_at_hand).
    fn read(&self, term: &Term) -> Ratio;
    /// What it gives for [`StatId::ZERO`] makes no difference.
    fn stat(&self, who: Who, stat: StatId) -> i32;
    /// The same, with more code for less time.
    #[inline(always)]
    fn stat_in_line(&self, who: Who, stat: StatId) -> i32 {
        self.stat(who, stat)
    }

    /// The sum of `count` dice, each from 1 to `sides`.
    fn throw(&mut self, count: u32, sides: u32) -> i64;

    /// Whether a chance, in percent, comes up.
    fn lands(&mut self, percent: Ratio) -> bool {
        self.throw(1, 1_000_000) as i128 <= percent.scaled(10_000)
    }

    /// Has `each` mean the first of a crowd, or the next, and says whether there is one.
    fn take_next(&mut self, _: Crowd, _is_first: bool) -> bool {
        false
    }
}

/// For formulas of stats alone.
impl Facts for &dyn Fn(StatId) -> i32 {
    fn read(&self, term: &Term) -> Ratio {
        match *term {
            Term::Of(_, Fact::RestingStat(stat)) => self(stat).into(),
            _ => Ratio::ZERO,
        }
    }

    fn stat(&self, _: Who, stat: StatId) -> i32 {
        self(stat)
    }

    fn throw(&mut self, _: u32, _: u32) -> i64 {
        0
    }
}

impl Formula {
    pub fn new(expr: Expr) -> Self {
        Self {
            code: flatten::flatten(&expr),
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
        Self::new(Expr::compile(written, scope, at, rules, checker))
    }

    pub fn of_recipient(expr: Expr, is_share: bool) -> Self {
        Self {
            is_share,
            ..Self::new(expr)
        }
    }

    pub fn constant(value: impl Into<Ratio>) -> Self {
        Self::new(Expr::Number(value.into()))
    }

    pub fn as_constant(&self) -> Option<Ratio> {
        match *self.code {
            [Instruction::Line(line)] => line.as_constant(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(&self, facts: &mut impl Facts) -> Ratio {
        code::value(&self.code, facts)
    }

    /// For one that reads nothing but stats.
    #[inline]
    pub fn of_stats(&self, mut stat: &dyn Fn(StatId) -> i32) -> Ratio {
        self.value(&mut stat)
    }

    /// Its value, if it is a line or a test of one stat, where the user is the target too.
    #[inline(always)]
    pub fn of_one_stat(&self, stat: impl Fn(StatId) -> i32) -> Option<Ratio> {
        let stat: &dyn Fn(StatId) -> i32 = &stat;
        match &*self.code {
            [Instruction::Line(line)] => Some(line.read(&stat)),
            [Instruction::Switch(switch)]
                if matches!(switch.term, Term::Of(Who::User, Fact::Stat(_))) =>
            {
                Some(switch.read(&stat))
            }
            _ => None,
        }
    }

    /// Those within its counts and sums too.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.code.iter().flat_map(Instruction::terms)
    }

    /// Whether it asks anything of the skill, the status or the moment that it is worked out for.
    pub fn reads_context(&self) -> bool {
        self.terms().any(|term| match term {
            Term::Of(who, fact) => {
                matches!(who, Who::Source | Who::Subject | Who::Other)
                    || matches!(
                        fact,
                        Fact::Resource(_)
                            | Fact::MaxResource(_)
                            | Fact::RestingMaxResource(_)
                            | Fact::IsOfHitType
                    )
            }
            term => !matches!(
                term,
                Term::Round | Term::Distance | Term::Party(_) | Term::Variable(_)
            ),
        })
    }

    /// Whether it comes to the same whoever asks.
    pub fn is_impersonal(&self) -> bool {
        let is_relative = |own: &Instruction| matches!(own, Instruction::Enter(crowd, _) if !matches!(crowd, Crowd::All | Crowd::Everyone));
        !self.code.iter().any(is_relative)
            && self.terms().all(|term| match term {
                Term::Of(who, fact) => {
                    who == Who::Each
                        && !matches!(
                            fact,
                            Fact::IsAlly
                                | Fact::Distance
                                | Fact::InSight
                                | Fact::Angle
                                | Fact::Cover
                                | Fact::Chose(_)
                        )
                }
                term => matches!(term, Term::Round | Term::Party(_) | Term::Variable(_)),
            })
    }

    pub fn reads_target(&self) -> bool {
        self.terms().any(|term| {
            matches!(
                term,
                Term::Of(Who::Target, _) | Term::Distance | Term::Hit(HitFact::Effectiveness)
            )
        })
    }
}
