//! The parts of a formula that are read in one step. Each stands for a shape that designers write all the time.

use std::ops::Neg;

use super::{Expr, Fact, Facts, Function, Ratio, Term, Who};
use crate::ruleset::stats::StatId;

/// A part of a [`Line`] or a [`Sum`] is at most this, so that a few products of one with a stat fit a [`Ratio`].
const LARGEST_PART: i128 = 100_000_000;

fn small(part: i128) -> Option<i64> {
    (part.abs() <= LARGEST_PART).then_some(part as i64)
}

/// `(stat * scale + offset) / denominator`, which is small enough to be exact for any stat.
#[derive(Clone, Copy)]
pub(super) struct Line {
    who: Who,
    stat: StatId,
    scale: i64,
    offset: i64,
    denominator: i64,
}

impl Line {
    fn constant(number: Ratio) -> Self {
        let (offset, denominator) = number.parts();
        Self {
            who: Who::User,
            stat: StatId::ZERO,
            scale: 0,
            offset: offset as i64,
            denominator: denominator as i64,
        }
    }

    pub fn term(&self) -> Option<Term> {
        (self.stat != StatId::ZERO).then_some(Term::Of(self.who, Fact::Stat(self.stat)))
    }

    pub fn as_constant(self) -> Option<Ratio> {
        (self.stat == StatId::ZERO).then(|| self.at(0))
    }

    pub fn of(expr: &Expr) -> Option<Self> {
        let (function, left, right) = match expr {
            Expr::Number(number) => return Some(Self::constant(*number)),
            &Expr::Term(Term::Of(who, Fact::Stat(stat))) if who.is_at_hand() => {
                return Some(Self {
                    who,
                    stat,
                    scale: 1,
                    offset: 0,
                    denominator: 1,
                });
            }
            Expr::Call(function, arguments) => match &**arguments {
                [left, right] => (*function, left, right),
                _ => return None,
            },
            _ => return None,
        };
        let one = Ratio::from(1);
        let (line, times, plus) = match (function, left, right) {
            (Function::Add, line, &Expr::Number(number))
            | (Function::Add, &Expr::Number(number), line) => (line, one, number),
            (Function::Subtract, line, &Expr::Number(number)) => (line, one, -number),
            (Function::Subtract, &Expr::Number(number), line) => (line, -one, number),
            (Function::Multiply, line, &Expr::Number(number))
            | (Function::Multiply, &Expr::Number(number), line) => (line, number, Ratio::ZERO),
            (Function::Divide, line, &Expr::Number(number)) => (line, one / number, Ratio::ZERO),
            _ => return None,
        };
        let (line, (a, b), (c, d)) = (Self::of(line)?, times.parts(), plus.parts());
        let [scale, offset, denominator] =
            [line.scale, line.offset, line.denominator].map(i128::from);
        [a, b, c, d, offset, denominator]
            .into_iter()
            .try_for_each(|part| small(part).map(drop))?;
        Some(Self {
            scale: small(scale * a * d)?,
            offset: small(offset * a * d + c * denominator * b)?,
            denominator: small(denominator * b * d)?,
            ..line
        })
    }

    #[inline(always)]
    pub fn read(&self, facts: &impl Facts) -> Ratio {
        self.at(facts.stat(self.who, self.stat))
    }

    #[inline(always)]
    pub fn read_in_line(&self, facts: &impl Facts) -> Ratio {
        self.at(facts.stat_in_line(self.who, self.stat))
    }

    #[inline(always)]
    fn at(self, stat: i32) -> Ratio {
        Ratio::within_bounds(i64::from(stat) * self.scale + self.offset, self.denominator)
    }
}

impl Neg for Line {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            scale: -self.scale,
            offset: -self.offset,
            ..self
        }
    }
}

/// A few lines and at most one throw, added up over one denominator: `atk * 2 / 3 + 1d4 - target.def`.
#[derive(Clone)]
pub(super) struct Sum {
    lines: Vec<Line>,
    /// How many dice, their sides, and what each pip counts for.
    throw: Option<(u32, u32, i64)>,
    denominator: i64,
}

impl Sum {
    const MOST_LINES: usize = 6;

    pub fn of(expr: &Expr) -> Option<Self> {
        let (sign, left, right) = match (Line::of(expr), expr) {
            (Some(line), _) => {
                return Some(Self {
                    lines: vec![line],
                    throw: None,
                    denominator: line.denominator,
                });
            }
            (_, &Expr::Dice { count, sides }) => {
                return Some(Self {
                    lines: Vec::new(),
                    throw: Some((count, sides, 1)),
                    denominator: 1,
                });
            }
            (_, Expr::Call(function, arguments)) => match (function, &**arguments) {
                (Function::Add, [left, right]) => (1, left, right),
                (Function::Subtract, [left, right]) => (-1, left, right),
                _ => return None,
            },
            _ => return None,
        };
        let (left, right) = (Self::of(left)?, Self::of(right)?);
        let denominator = small(i128::from(left.denominator) * i128::from(right.denominator))?;
        let (left, right) = (left.over(denominator, 1)?, right.over(denominator, sign)?);
        let lines = [left.lines, right.lines].concat();
        (lines.len() <= Self::MOST_LINES && left.throw.zip(right.throw).is_none()).then_some(Self {
            lines,
            throw: left.throw.or(right.throw),
            denominator,
        })
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.lines.iter().filter_map(Line::term)
    }

    /// Times `sign`, and over a multiple of its denominator.
    fn over(mut self, denominator: i64, sign: i64) -> Option<Self> {
        let factor = i128::from(sign * denominator / self.denominator);
        let of_lines = self
            .lines
            .iter_mut()
            .flat_map(|line| [&mut line.scale, &mut line.offset]);
        for part in of_lines.chain(self.throw.iter_mut().map(|(.., pip)| pip)) {
            *part = small(i128::from(*part) * factor)?;
        }
        Some(self)
    }

    #[inline(never)]
    pub fn read(&self, facts: &mut impl Facts) -> Ratio {
        let mut sum = self
            .throw
            .map_or(0, |(count, sides, pip)| facts.throw(count, sides) * pip);
        for line in &self.lines {
            sum += i64::from(facts.stat_in_line(line.who, line.stat)) * line.scale + line.offset;
        }
        Ratio::within_bounds(sum, self.denominator)
    }
}

/// One of three numbers, as a term is below, at or above a mark. That covers `hp_percent < 30`, `not has(burn)` and
/// `is(fire) ? 1.5 : 1`.
#[derive(Clone)]
pub(super) struct Switch {
    pub term: Term,
    mark: Ratio,
    outcomes: [Ratio; 3],
}

impl Switch {
    pub fn of(expr: &Expr) -> Option<Self> {
        let Expr::Call(function, arguments) = expr else {
            return None;
        };
        let (switch, [yes, no]) = match (function, &**arguments) {
            (Function::Not, [test]) => (Self::testing(test)?, [false, true].map(Ratio::from)),
            (Function::If, &[ref test, Expr::Number(yes), Expr::Number(no)]) => {
                (Self::testing(test)?, [yes, no])
            }
            (_, &[Expr::Term(ref term), Expr::Number(mark)]) => {
                return Some(Self::new(term, mark, function.signs()?));
            }
            _ => return None,
        };
        let outcomes = switch
            .outcomes
            .map(|outcome| if outcome.is_true() { yes } else { no });
        Some(Self { outcomes, ..switch })
    }

    fn testing(test: &Expr) -> Option<Self> {
        match test {
            Expr::Term(term) => Some(Self::new(term, Ratio::ZERO, [true, false, true])),
            _ => Self::of(test),
        }
    }

    fn new(term: &Term, mark: Ratio, holds: [bool; 3]) -> Self {
        Self {
            term: term.clone(),
            mark,
            outcomes: holds.map(Ratio::from),
        }
    }

    #[inline(always)]
    pub fn read(&self, facts: &impl Facts) -> Ratio {
        let value = match self.term {
            Term::Of(who, Fact::Stat(stat)) if who.is_at_hand() => facts.stat(who, stat).into(),
            ref term => facts.read(term),
        };
        self.outcomes[(value.cmp(&self.mark) as i8 + 1) as usize]
    }
}
