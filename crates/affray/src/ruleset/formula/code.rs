//! A formula as flat code: each instruction changes one running value.
//!
//! So `(atk * 2 + 1) * matk - def / 4` is three instructions.

use std::sync::Arc;

use super::operands::{Line, Sum, Switch};
use super::{Aggregate, Expr, Facts, Formula, Function, Ratio, Term};

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Instruction {
    // These four replace the value, and all code begins with one.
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
}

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

pub(super) fn flatten(expr: &Expr) -> Vec<Instruction> {
    use Function::*;
    let (function, first, others) = match (Instruction::loading(expr), expr) {
        (Some(only), _) => return vec![only],
        (None, Expr::Call(function, arguments)) if let [first, others @ ..] = &**arguments => {
            (*function, first, others)
        }
        _ => return flatten(&0.into()),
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

fn combine(function: Function, operand: &Expr, code: &mut Vec<Instruction>) {
    if let Some(only) = Line::of(operand).and_then(|line| Instruction::on_line(function, line)) {
        return code.push(only);
    }
    let operand = flatten(operand);
    code.push(Instruction::Combine(function, operand.len() as u32));
    code.extend(operand);
}

/// The value of a whole formula.
#[inline(always)]
pub(super) fn value(code: &[Instruction], facts: &mut impl Facts) -> Ratio {
    match code {
        [Instruction::Line(line)] => line.read(facts),
        [Instruction::Term(term)] => facts.read(term),
        [Instruction::Switch(switch)] => switch.read(facts),
        [Instruction::Sum(sum)] => sum.read(facts),
        _ => run(code, facts),
    }
}

/// Left to right. The side of a conditional that is not taken throws no dice.
#[inline(never)]
fn run(code: &[Instruction], facts: &mut impl Facts) -> Ratio {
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
                match (function, self::value(operand, facts)) {
                    (Function::Add, operand) => value + operand,
                    (Function::Multiply, operand) => value * operand,
                    (function, operand) => apply(function, value, operand),
                }
            }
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
        Function::Sqrt => value.sqrt(),
        Function::Mod => value.modulo(operand),
        // These have instructions of their own.
        Function::And
        | Function::Or
        | Function::If
        | Function::Clamp
        | Function::Floor
        | Function::LookUp => value,
    }
}
