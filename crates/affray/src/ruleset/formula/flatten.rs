//! Turns a parsed formula into flat code.

use std::sync::Arc;

use super::code::{Instruction, Signs};
use super::operands::{Line, Sum, Switch};
use super::{Crowd, Expr, Fact, Function, Ratio, Summary, Term};

pub(super) fn flatten(expr: &Expr) -> Box<[Instruction]> {
    let mut writer = Writer::default();
    writer.value(expr);
    writer.code.into()
}

/// The jumps that go to one place, which is not written yet, each with the slot that the value then equals.
type Label = Vec<(usize, Option<u32>)>;

#[derive(Default)]
struct Writer {
    code: Vec<Instruction>,
    /// The slots that are in use, each with the number of the local that it holds, if it holds one.
    slots: Vec<Option<u32>>,
    /// The slot that the value is known to equal, which then needs no loading.
    loaded: Option<u32>,
    /// Whether nothing leads to what is written next, so far.
    has_jumped: bool,
}

impl Instruction {
    /// The one that gives a whole expression, if one does.
    fn loading(expr: &Expr) -> Option<Self> {
        (Line::of(expr).map(Self::Line))
            .or_else(|| Switch::of(expr).map(|switch| Self::Switch(switch.into())))
            .or_else(|| Sum::of(expr).map(|sum| Self::Sum(sum.into())))
            .or_else(|| {
                if let Expr::Term(term) = expr {
                    Some(Self::Term(term.clone()))
                } else {
                    None
                }
            })
    }

    fn on_line(function: Function, line: Line) -> Option<Self> {
        Some(match (function, line.as_constant()) {
            (Function::Add, Some(number)) => Self::Plus(number),
            (Function::Multiply, Some(number)) => Self::Times(number),
            (Function::Divide, Some(number)) => Self::Times(Ratio::from(1) / number),
            (Function::Max, Some(number)) => Self::AtLeast(number),
            (Function::Min, Some(number)) => Self::AtMost(number),
            (Function::Add, None) => Self::Add(line),
            (Function::Multiply, None) => Self::Multiply(line),
            (Function::Divide, None) => Self::Divide(line),
            (Function::Subtract, _) => return Self::on_line(Function::Add, -line),
            (Function::Power | Function::Pow | Function::Mod, Some(number)) => {
                Self::Apply(function, number)
            }
            _ => return None,
        })
    }
}

impl Function {
    pub(super) fn signs(self) -> Option<Signs> {
        Some(match self {
            Self::Less => [true, false, false],
            Self::AtMost => [true, true, false],
            Self::Equal => [false, true, false],
            Self::Unequal => [true, false, true],
            Self::AtLeast => [false, true, true],
            Self::Greater => [false, false, true],
            _ => return None,
        })
    }
}

impl Writer {
    fn push(&mut self, instruction: Instruction) {
        use Instruction::*;
        self.loaded = match instruction {
            Load(slot) if self.loaded == Some(slot) => return,
            Load(slot) | Store(slot) => Some(slot),
            Jump(_) | JumpIf(..) | JumpIfStat(..) | JumpIfSlotIs(..) | JumpIfIs(..) => self.loaded,
            _ => None,
        };
        self.has_jumped = matches!(instruction, Jump(_));
        self.code.push(instruction);
    }

    fn value(&mut self, expr: &Expr) {
        use Function::*;
        match (Instruction::loading(expr), expr) {
            (_, &Expr::Number(number)) if !self.code.is_empty() => {
                self.push(Instruction::Number(number))
            }
            (Some(only), _) => self.push(only),
            (None, &Expr::Local(number)) => self.push(Instruction::Load(self.slot_of(number))),
            (None, Expr::Bind(number, parts)) => self.bind(*number, parts, Self::value),
            (None, &Expr::Aggregate(summary, crowd, ref each)) => {
                self.aggregate(summary, crowd, each)
            }
            (None, Expr::Call(function, arguments)) => match (*function, &**arguments) {
                (If, [test, yes, no]) => self.choice(test, yes, no),
                (own, _) if matches!(own, And | Or | Not) || own.signs().is_some() => {
                    self.choice(expr, &1.into(), &0.into())
                }
                (Dice, [Expr::Number(count), sides]) => {
                    self.then(sides, Instruction::Throw(*count))
                }
                (LookUp, [row, Expr::Table(rows)]) => {
                    self.then(row, Instruction::LookUp(Arc::clone(rows)))
                }
                (Chance, [only]) => self.then(only, Instruction::Chance),
                (Floor, [only]) => self.then(only, Instruction::Floor),
                (Round, [only]) => self.then(only, Instruction::Round),
                (Min | Max, [only]) => self.value(only),
                (own, [only]) => self.then(only, Instruction::Apply(own, Ratio::ZERO)),
                (Clamp, [first, low, high]) => {
                    self.value(first);
                    self.combine(Max, low);
                    self.combine(Min, high);
                }
                // What one instruction can take in need not be put by.
                (own @ (Add | Multiply | Min | Max), [first, second])
                    if self.taking(own, second).is_none()
                        && let Some(last) = self.taking(own, first) =>
                {
                    self.then(second, last)
                }
                (own, all) => {
                    all.iter().take(1).for_each(|first| self.value(first));
                    all.iter()
                        .skip(1)
                        .for_each(|other| self.combine(own, other));
                }
            },
            (None, _) => self.value(&0.into()),
        }
    }

    fn aggregate(&mut self, summary: Summary, crowd: Crowd, each: &Expr) {
        use Instruction::*;
        self.push(Number(match summary {
            Summary::Count | Summary::Sum => Ratio::ZERO,
            Summary::Highest => i64::MIN.into(),
            Summary::Lowest => i64::MAX.into(),
        }));
        self.storing(None, |writer, slot| {
            let (empty, back) = (writer.jump(Enter(crowd, 0)), writer.code.len() as u32);
            if summary == Summary::Count {
                let uncounted = writer.jumps_if(each, false);
                writer.push(Count(slot));
                writer.place(uncounted);
            } else {
                writer.then(each, Gather(summary, slot));
            }
            writer.push(Next(crowd, slot, back));
            writer.place(empty);
        });
    }

    fn then(&mut self, first: &Expr, next: Instruction) {
        self.value(first);
        self.push(next);
    }

    fn choice(&mut self, test: &Expr, yes: &Expr, no: &Expr) {
        let otherwise = self.jumps_if(test, false);
        self.value(yes);
        let end = self.jump(Instruction::Jump(0));
        self.place(otherwise);
        self.value(no);
        self.place(end);
    }

    /// The one instruction that is a function of the value and an operand, if there is one.
    fn taking(&self, function: Function, operand: &Expr) -> Option<Instruction> {
        match (function, operand) {
            (Function::Add, &Expr::Local(number)) => {
                Some(Instruction::AddSlot(self.slot_of(number)))
            }
            (Function::Subtract, &Expr::Local(number)) => {
                Some(Instruction::SubtractSlot(self.slot_of(number)))
            }
            (Function::Multiply, &Expr::Local(number)) => {
                Some(Instruction::MultiplySlot(self.slot_of(number)))
            }
            _ => Instruction::on_line(function, Line::of(operand)?),
        }
    }

    fn combine(&mut self, function: Function, operand: &Expr) {
        match self.taking(function, operand) {
            Some(only) => self.push(only),
            None => self.storing(None, |writer, slot| {
                writer.then(
                    operand,
                    match function {
                        Function::Add => Instruction::AddSlot(slot),
                        Function::Multiply => Instruction::MultiplySlot(slot),
                        Function::Max => Instruction::AtLeastSlot(slot),
                        _ => Instruction::Combine(function, slot),
                    },
                )
            }),
        }
    }

    /// Puts the value by in a slot, for as long as `write` takes.
    fn storing<T>(&mut self, local: Option<u32>, write: impl FnOnce(&mut Self, u32) -> T) -> T {
        let slot = self.slots.len() as u32;
        self.push(Instruction::Store(slot));
        self.slots.push(local);
        let result = write(self, slot);
        self.slots.pop();
        result
    }

    fn slot_of(&self, local: u32) -> u32 {
        self.slots
            .iter()
            .rposition(|&own| own == Some(local))
            .unwrap_or_default() as u32
    }

    fn bind<T>(
        &mut self,
        number: u32,
        [argument, body]: &[Expr; 2],
        write: impl FnOnce(&mut Self, &Expr) -> T,
    ) -> T {
        let is_pure = !argument.has(&|own| {
            matches!(
                own,
                Expr::Dice { .. }
                    | Expr::Call(Function::Dice | Function::Chance, _)
                    | Expr::Aggregate(..)
            )
        });
        if is_pure
            && (matches!(argument, Expr::Number(_))
                || body.count(&|own| matches!(own, Expr::Local(read) if *read == number)) <= 1)
        {
            return write(
                self,
                &body.replaced(&|own| {
                    matches!(own, Expr::Local(read) if *read == number).then(|| argument.clone())
                }),
            );
        }
        self.value(argument);
        self.storing(Some(number), |writer, _| write(writer, body))
    }

    /// Code that jumps when a test's truth is this, and else goes on.
    fn jumps_if(&mut self, test: &Expr, truth: bool) -> Label {
        let (function, arguments) = match test {
            &Expr::Term(Term::Of(who, Fact::Stat(stat))) if who.is_at_hand() => {
                return self.jump(Instruction::JumpIfStat(who, stat, truth, 0));
            }
            Expr::Bind(number, parts) => {
                return self.bind(*number, parts, |writer, body| writer.jumps_if(body, truth));
            }
            Expr::Call(function, arguments) => (Some(*function), &**arguments),
            _ => (None, &[][..]),
        };
        let signs = function
            .and_then(Function::signs)
            .map(|signs| signs.map(|holds| holds == truth));
        match (function, signs, arguments) {
            (Some(Function::Not), _, [only]) => self.jumps_if(only, !truth),
            (Some(own @ (Function::And | Function::Or)), _, [earlier @ .., last]) => {
                let deciding = own == Function::Or;
                let decided =
                    Label::from_iter(earlier.iter().flat_map(|own| self.jumps_if(own, deciding)));
                let label = self.jumps_if(last, truth);
                if truth == deciding {
                    return [decided, label].concat();
                }
                self.place(decided);
                label
            }
            (_, Some(signs), [left, Expr::Number(number)]) => {
                self.value(left);
                self.jump(Instruction::JumpIfIs(signs, *number, 0))
            }
            (_, Some(signs), [left, right]) => {
                self.value(left);
                self.storing(None, |writer, slot| {
                    writer.value(right);
                    writer.jump(Instruction::JumpIfSlotIs(signs, slot, 0))
                })
            }
            _ => {
                self.value(test);
                self.jump(Instruction::JumpIf(truth, 0))
            }
        }
    }

    fn jump(&mut self, jump: Instruction) -> Label {
        self.push(jump);
        vec![(self.code.len() - 1, self.loaded)]
    }

    /// Has a label's jumps go to what is written next.
    fn place(&mut self, label: Label) {
        use Instruction::*;
        let here = self.code.len() as u32;
        for (jump, loaded) in label {
            let is_only_way = std::mem::take(&mut self.has_jumped);
            self.loaded = loaded.filter(|_| is_only_way || loaded == self.loaded);
            if let Jump(to)
            | JumpIf(_, to)
            | JumpIfStat(.., to)
            | JumpIfSlotIs(.., to)
            | JumpIfIs(.., to)
            | Enter(_, to) = &mut self.code[jump]
            {
                *to = here;
            }
        }
    }
}
