//! A formula as flat code: each instruction changes one running value by one operand.
//!
//! So `(atk * 2 + 1) * matk - def / 4` is three instructions.

use super::operands::Operand;
use super::{Expr, Facts, Function, Ratio};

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

pub(super) fn flatten(expr: Expr) -> Vec<Instruction> {
    let is_operand = Operand::of(&expr).is_some();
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
    let (operand, mut code) = match Operand::of(&expr) {
        Some(operand) => (operand, Vec::new()),
        None => (Operand::Group, flatten(expr)),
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
    let [only] = code else {
        return run(code, facts);
    };
    match &only.operand {
        Operand::Line(line) => line.read(facts),
        Operand::Term(term) => facts.read(term),
        Operand::Switch(switch) => switch.read(facts),
        Operand::Sum(sum) => sum.read(facts),
        Operand::Group | Operand::Table(_) => Ratio::ZERO,
    }
}

/// Left to right. The side of a conditional that is not taken throws no dice.
#[inline(never)]
fn run(mut code: &[Instruction], facts: &mut impl Facts) -> Ratio {
    let mut value = Ratio::ZERO;
    while let [instruction, rest @ ..] = code {
        code = rest;
        let function = instruction.function;
        // Arithmetic on a line is most of any formula.
        if let Operand::Line(line) = &instruction.operand
            && let Some(result) = match function {
                Function::Load => Some(line.read(facts)),
                Function::Add => Some(value + line.read(facts)),
                Function::Multiply => Some(value * line.read(facts)),
                Function::Divide => Some(value / line.read(facts)),
                Function::Floor => Some(Ratio::within_bounds(value.floor(), 1)),
                _ => None,
            }
        {
            value = result;
            continue;
        }
        let group;
        (group, code) = code.split_at(instruction.span as usize);
        if instruction.is_lazy && value.is_true() == (function == Function::Or) {
            value = value.is_true().into();
            continue;
        }
        let operand = match &instruction.operand {
            Operand::Line(line) => line.read(facts),
            Operand::Term(term) => facts.read(term),
            Operand::Switch(switch) => switch.read(facts),
            Operand::Sum(sum) => sum.read(facts),
            Operand::Group => run(group, facts),
            Operand::Table(rows) => rows[value.floor().clamp(1, rows.len() as i64) as usize - 1],
        };
        value = match function {
            Function::Load | Function::LookUp => operand,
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
