//! A formula as flat code: each instruction changes one running value by one operand.
//!
//! An operand is usually a line through one stat, which covers numbers and plain stats too. So
//! `(atk * 2 + 1) * matk - def / 4` is three instructions.

use super::{Expr, Fact, Facts, Function, Ratio, Term, Who};
use crate::ruleset::stats::StatId;

#[derive(Clone)]
pub(super) struct Instruction {
    function: Function,
    /// Whether the running value can spare it its operand.
    is_lazy: bool,
    pub operand: Operand,
    /// How many of the instructions that follow are its group.
    span: u32,
    /// For a conditional, how many after those are the side that is taken when it fails.
    otherwise: u32,
}

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Operand {
    Line(Line),
    Term(Term),
    Switch(Box<Switch>),
    Dice { count: u32, sides: u32 },
    Group,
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
    fn of(expr: &Expr) -> Option<Self> {
        let Expr::Call(function, arguments) = expr else {
            return None;
        };
        let (switch, [yes, no]) = match (function, &**arguments) {
            (Function::Not, [test]) => (Self::testing(test)?, [false, true].map(Ratio::from)),
            (Function::If, &[ref test, Expr::Number(yes), Expr::Number(no)]) => {
                (Self::testing(test)?, [yes, no])
            }
            (_, &[Expr::Term(ref term), Expr::Number(mark)]) => {
                let holds = match function {
                    Function::Less => [true, false, false],
                    Function::AtMost => [true, true, false],
                    Function::Equal => [false, true, false],
                    Function::Unequal => [true, false, true],
                    Function::AtLeast => [false, true, true],
                    Function::Greater => [false, false, true],
                    _ => return None,
                };
                return Some(Self::new(term, mark, holds));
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
    fn read(&self, facts: &impl Facts) -> Ratio {
        let value = match self.term {
            Term::Of(who, Fact::Stat(stat)) => facts.stat(who, stat).into(),
            ref term => facts.read(term),
        };
        self.outcomes[(value.cmp(&self.mark) as i8 + 1) as usize]
    }
}

/// `(stat * scale + offset) / denominator`, which is small enough to be exact for any stat.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub who: Who,
    pub stat: StatId,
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

    pub fn as_constant(self) -> Option<Ratio> {
        (self.stat == StatId::ZERO).then(|| self.at(0))
    }

    fn of(expr: &Expr) -> Option<Self> {
        let (function, left, right) = match expr {
            Expr::Number(number) => return Some(Self::constant(*number)),
            &Expr::Term(Term::Of(who, Fact::Stat(stat))) => {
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
        let small = |part: i128| (part.abs() <= 100_000_000).then_some(part as i64);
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
    fn read(&self, facts: &impl Facts) -> Ratio {
        self.at(facts.stat(self.who, self.stat))
    }

    #[inline(always)]
    fn at(self, stat: i32) -> Ratio {
        Ratio::within_bounds(i64::from(stat) * self.scale + self.offset, self.denominator)
    }
}

pub(super) fn flatten(expr: Expr) -> Vec<Instruction> {
    let is_operand = Line::of(&expr).is_some() || Switch::of(&expr).is_some();
    let (function, arguments) = match expr {
        Expr::Call(function, arguments) if !is_operand => (function, arguments),
        operand => return step(Function::Load, operand),
    };
    let mut arguments = arguments.into_iter();
    let mut next = || arguments.next().unwrap_or(Expr::Number(Ratio::ZERO));
    let mut code = flatten(next());
    match function {
        Function::If => {
            let (mut when_true, otherwise) = (step(function, next()), step(Function::Load, next()));
            when_true[0].otherwise = otherwise.len() as u32;
            code.extend(when_true.into_iter().chain(otherwise));
        }
        Function::Clamp => {
            code.extend(step(Function::Max, next()));
            code.extend(step(function, next()));
        }
        _ => {
            code.extend(step(function, next()));
            code.extend(arguments.flat_map(|more| step(function, more)));
        }
    }
    code
}

/// One instruction, and its group.
fn step(function: Function, expr: Expr) -> Vec<Instruction> {
    let (operand, mut code) = match (Line::of(&expr), expr) {
        (Some(line), _) => (Operand::Line(line), Vec::new()),
        (_, Expr::Term(term)) => (Operand::Term(term), Vec::new()),
        (_, Expr::Dice { count, sides }) => (Operand::Dice { count, sides }, Vec::new()),
        (_, call) => match Switch::of(&call) {
            Some(switch) => (Operand::Switch(switch.into()), Vec::new()),
            None => (Operand::Group, flatten(call)),
        },
    };
    let span = code.len() as u32;
    code.insert(
        0,
        Instruction {
            function,
            is_lazy: matches!(function, Function::And | Function::Or | Function::If),
            operand,
            span,
            otherwise: 0,
        },
    );
    code
}

/// The value of a whole formula.
#[inline(always)]
pub(super) fn value(code: &[Instruction], facts: &mut impl Facts) -> Ratio {
    match code {
        [
            Instruction {
                operand: Operand::Line(line),
                ..
            },
        ] => line.read(facts),
        [
            Instruction {
                operand: Operand::Term(term),
                ..
            },
        ] => facts.read(term),
        [
            Instruction {
                operand: Operand::Switch(switch),
                ..
            },
        ] => switch.read(facts),
        _ => run(code, facts),
    }
}

/// Left to right. The side of a conditional that is not taken throws no dice.
#[inline(never)]
fn run(mut code: &[Instruction], facts: &mut impl Facts) -> Ratio {
    let mut value = Ratio::ZERO;
    while let [instruction, rest @ ..] = code {
        code = rest;
        let function = instruction.function;
        let operand =
            if let (Operand::Line(line), false) = (&instruction.operand, instruction.is_lazy) {
                line.read(facts)
            } else {
                let group;
                (group, code) = code.split_at(instruction.span as usize);
                if instruction.is_lazy && value.is_true() == (function == Function::Or) {
                    value = value.is_true().into();
                    continue;
                }
                match instruction.operand {
                    Operand::Line(line) => line.read(facts),
                    Operand::Term(ref term) => facts.read(term),
                    Operand::Switch(ref switch) => switch.read(facts),
                    Operand::Dice { count, sides } => facts.throw(count, sides).into(),
                    Operand::Group => run(group, facts),
                }
            };
        value = match function {
            Function::Load => operand,
            Function::Add => value + operand,
            Function::Subtract => value + -operand,
            Function::Multiply => value * operand,
            Function::Divide => value / operand,
            Function::Less => (value < operand).into(),
            Function::AtMost => (value <= operand).into(),
            Function::Greater => (value > operand).into(),
            Function::AtLeast => (value >= operand).into(),
            Function::Equal => (value == operand).into(),
            Function::Unequal => (value != operand).into(),
            Function::And | Function::Or => operand.is_true().into(),
            Function::If => {
                code = &code[instruction.otherwise as usize..];
                operand
            }
            Function::Not => (!value.is_true()).into(),
            Function::Negate => -value,
            Function::Min | Function::Clamp => value.min(operand),
            Function::Max => value.max(operand),
            Function::Abs => value.max(-value),
            Function::Floor => value.floor().into(),
            Function::Ceil => (-(-value).floor()).into(),
            Function::Round => value.round().into(),
            Function::Power => value.power(operand.floor()),
            Function::Sqrt => value.sqrt(),
            Function::Mod => value.modulo(operand),
        };
    }
    value
}
