//! A formula as flat code: each instruction changes one running value.
//!
//! So `(atk * 2 + 1) * matk - def / 4` is three instructions.

use std::sync::Arc;

use super::operands::{Line, Sum, Switch};
use super::{Aggregate, Expr, Facts, Formula, Function, Ratio, Term};
use crate::limits;

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Instruction {
    // These four replace the value.
    Line(Line),
    Term(Term),
    Switch(Box<Switch>),
    Sum(Box<Sum>),

    // Arithmetic on a number or a line is most of any formula.
    Plus(Ratio),
    Times(Ratio),
    Add(Line),
    Multiply(Line),
    Divide(Line),
    Floor,
    /// Takes the row that the value numbers.
    LookUp(Arc<[Ratio]>),
    /// A function of the value alone.
    Apply(Function),
    /// A function of the value, and of what so many of the following instructions come to.
    Combine(Function, u32),
    /// Passes over so many: always, or if the value's truth is this.
    Skip(Option<bool>, u32),
    /// Gives what so many of the following instructions come to, with the value as their latest local.
    Bind(u32),
    /// Replaces the value with a local, counted back from the latest.
    Local(u32),
}

/// The arguments of the named formulas that are running, the latest first.
struct Locals<'a>(Ratio, Option<&'a Locals<'a>>);

impl Instruction {
    /// The one that gives a whole expression, if one does.
    fn loading(expr: &Expr) -> Option<Self> {
        (Line::of(expr).map(Self::Line))
            .or_else(|| Switch::of(expr).map(|switch| Self::Switch(switch.into())))
            .or_else(|| Sum::of(expr).map(|sum| Self::Sum(sum.into())))
            .or_else(|| match expr {
                Expr::Term(term) => Some(Self::Term(term.clone())),
                &Expr::Aggregate(summary, crowd, ref each) => {
                    let each = Formula::new(Expr::clone(each));
                    Some(Self::Term(Term::Aggregate(
                        Aggregate {
                            summary,
                            crowd,
                            each,
                        }
                        .into(),
                    )))
                }
                _ => None,
            })
    }

    fn on_line(function: Function, line: Line) -> Option<Self> {
        Some(match (function, line.as_constant()) {
            (Function::Add, Some(number)) => Self::Plus(number),
            (Function::Multiply, Some(number)) => Self::Times(number),
            (Function::Divide, Some(number)) => Self::Times(Ratio::from(1) / number),
            (Function::Add, None) => Self::Add(line),
            (Function::Multiply, None) => Self::Multiply(line),
            (Function::Divide, None) => Self::Divide(line),
            (Function::Subtract, _) => return Self::on_line(Function::Add, -line),
            _ => return None,
        })
    }

    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Line(line) | Self::Add(line) | Self::Multiply(line) | Self::Divide(line) => {
                Vec::from_iter(line.term())
            }
            Self::Sum(sum) => sum.terms().collect(),
            Self::Term(whole @ Term::Aggregate(own)) => {
                own.each.terms().chain([whole.clone()]).collect()
            }
            Self::Term(term) => vec![term.clone()],
            Self::Switch(switch) => vec![switch.term.clone()],
            _ => Vec::new(),
        }
    }
}

/// `bound` are the numbers of the locals, the latest last.
pub(super) fn flatten(expr: &Expr, bound: &[u32]) -> Vec<Instruction> {
    use Function::*;
    let (within, flatten) = (self::flatten, |expr| self::flatten(expr, bound));
    let combine = |function, operand: &Expr, code: &mut Vec<Instruction>| {
        self::combine(function, operand, bound, code)
    };
    let (function, first, others) = match (Instruction::loading(expr), expr) {
        (Some(only), _) => return vec![only],
        (None, Expr::Call(function, arguments)) if let [first, others @ ..] = &**arguments => {
            (*function, first, others)
        }
        (None, Expr::Bind(number, parts)) => {
            let body = within(&parts[1], &[bound, &[*number]].concat());
            return [
                flatten(&parts[0]),
                vec![Instruction::Bind(body.len() as u32)],
                body,
            ]
            .concat();
        }
        (None, Expr::Local(number))
            if let Some(back) = bound.iter().rev().position(|own| own == number) =>
        {
            return vec![Instruction::Local(back as u32)];
        }
        _ => return within(&0.into(), &[]),
    };
    let mut code = flatten(first);
    match (function, others) {
        (If, [yes, no]) => {
            let (yes, no) = (flatten(yes), flatten(no));
            code.push(Instruction::Skip(Some(false), yes.len() as u32 + 1));
            code.extend(yes);
            code.push(Instruction::Skip(None, no.len() as u32));
            code.extend(no);
        }
        (And | Or, _) => {
            for other in others.iter().map(flatten) {
                code.push(Instruction::Skip(Some(function == Or), other.len() as u32));
                code.extend(other);
            }
            code.push(Instruction::Apply(function));
        }
        (Clamp, [low, high]) => {
            combine(Max, low, &mut code);
            combine(Min, high, &mut code);
        }
        (LookUp, [Expr::Table(rows)]) => code.push(Instruction::LookUp(Arc::clone(rows))),
        (Floor, _) => code.push(Instruction::Floor),
        (Min | Max, []) => {}
        (_, []) => code.push(Instruction::Apply(function)),
        _ => others
            .iter()
            .for_each(|other| combine(function, other, &mut code)),
    }
    code
}

fn combine(function: Function, operand: &Expr, bound: &[u32], code: &mut Vec<Instruction>) {
    if let Some(only) = Line::of(operand).and_then(|line| Instruction::on_line(function, line)) {
        return code.push(only);
    }
    let operand = flatten(operand, bound);
    code.push(Instruction::Combine(function, operand.len() as u32));
    code.extend(operand);
}

/// A count and sides, within their limits.
pub(super) fn dice(count: Ratio, sides: Ratio) -> (u32, u32) {
    (
        count.floor().clamp(0, limits::DICE.into()) as u32,
        sides.floor().clamp(1, limits::DIE_SIDES.into()) as u32,
    )
}

/// The value of a whole formula.
#[inline(always)]
pub(super) fn value(code: &[Instruction], facts: &mut impl Facts) -> Ratio {
    value_with(code, facts, None)
}

#[inline(always)]
fn value_with(code: &[Instruction], facts: &mut impl Facts, locals: Option<&Locals>) -> Ratio {
    match code {
        [Instruction::Line(line)] => line.read(facts),
        [Instruction::Term(term)] => facts.read(term),
        [Instruction::Switch(switch)] => switch.read(facts),
        [Instruction::Sum(sum)] => sum.read(facts),
        _ => run(code, facts, locals),
    }
}

#[inline(always)]
fn local(mut locals: Option<&Locals>, back: u32) -> Ratio {
    for _ in 0..back {
        locals = locals.and_then(|own| own.1);
    }
    locals.map_or(Ratio::ZERO, |own| own.0)
}

/// Left to right. The side of a conditional that is not taken throws no dice.
#[inline(never)]
fn run(code: &[Instruction], facts: &mut impl Facts, locals: Option<&Locals>) -> Ratio {
    let (mut value, mut code) = (Ratio::ZERO, code.iter());
    while let Some(instruction) = code.next() {
        value = match instruction {
            Instruction::Line(line) => line.read(facts),
            Instruction::Term(term) => facts.read(term),
            Instruction::Switch(switch) => switch.read(facts),
            Instruction::Sum(sum) => sum.read(facts),
            Instruction::Plus(number) => value + *number,
            Instruction::Times(number) => value * *number,
            Instruction::Add(line) => value + line.read(facts),
            Instruction::Multiply(line) => value * line.read(facts),
            Instruction::Divide(line) => value / line.read(facts),
            Instruction::Floor => Ratio::within_bounds(value.floor(), 1),
            Instruction::LookUp(rows) => {
                rows[value.floor().clamp(1, rows.len() as i64) as usize - 1]
            }
            Instruction::Apply(Function::And | Function::Or) => value.is_true().into(),
            Instruction::Apply(function) => apply(*function, value, Ratio::ZERO),
            &Instruction::Combine(function, span) => {
                let (operand, rest) = code.as_slice().split_at(span as usize);
                code = rest.iter();
                let operand = match *operand {
                    [Instruction::Local(back)] => local(locals, back),
                    _ => value_with(operand, facts, locals),
                };
                match (function, operand) {
                    (Function::Dice, sides) => {
                        let (count, sides) = dice(value, sides);
                        facts.throw(count, sides).into()
                    }
                    (Function::Add, operand) => value + operand,
                    (Function::Multiply, operand) => value * operand,
                    (function, operand) => apply(function, value, operand),
                }
            }
            &Instruction::Bind(span) => {
                let (body, rest) = code.as_slice().split_at(span as usize);
                code = rest.iter();
                run(body, facts, Some(&Locals(value, locals)))
            }
            &Instruction::Local(back) => local(locals, back),
            &Instruction::Skip(truth, span) => {
                if truth.is_none_or(|truth| truth == value.is_true()) {
                    code = code.as_slice()[span as usize..].iter();
                }
                value
            }
        };
    }
    value
}

#[inline(never)]
fn apply(function: Function, value: Ratio, operand: Ratio) -> Ratio {
    match function {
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
        Function::Not => (!value.is_true()).into(),
        Function::Negate => -value,
        Function::Min => value.min(operand),
        Function::Max => value.max(operand),
        Function::Abs => value.max(-value),
        Function::Ceil => (-(-value).floor()).into(),
        Function::Round => value.round().into(),
        Function::Power => value.power(operand.floor()),
        Function::Pow => value.pow(operand),
        Function::Sqrt => value.sqrt(),
        Function::Mod => value.modulo(operand),
        // These have instructions of their own.
        Function::And
        | Function::Or
        | Function::If
        | Function::Clamp
        | Function::Floor
        | Function::LookUp
        | Function::Dice => value,
    }
}
