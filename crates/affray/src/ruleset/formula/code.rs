//! A formula as flat code: each instruction changes one running value, and a few slots hold what is put by.
//!
//! So `(atk * 2 + 1) * matk - def / 4` is three instructions.

use std::sync::Arc;

use super::operands::{Line, Sum, Switch};
use super::{Crowd, Facts, Function, Ratio, Summary, Term, Who};
use crate::limits;
use crate::ruleset::stats::StatId;

/// Those beyond are on the heap.
const SLOTS: usize = 8;

/// Which of less, equal and greater make a comparison hold.
pub(super) type Signs = [bool; 3];

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Instruction {
    // These replace the value.
    Line(Line),
    Term(Term),
    Switch(Box<Switch>),
    Sum(Box<Sum>),
    Number(Ratio),
    Load(u32),
    Store(u32),
    // Arithmetic on a number, a line or a slot is most of any formula.
    Plus(Ratio),
    Times(Ratio),
    AtLeast(Ratio),
    AtMost(Ratio),
    Add(Line),
    Multiply(Line),
    Divide(Line),
    AddSlot(u32),
    SubtractSlot(u32),
    MultiplySlot(u32),
    AtLeastSlot(u32),
    Floor,
    Round,
    /// So many dice, with the value for their sides.
    Throw(Ratio),
    Chance,
    /// Takes the row that the value numbers.
    LookUp(Arc<[Ratio]>),
    /// A function of the value and, if it takes two, a number.
    Apply(Function, Ratio),
    /// A function of a slot and the value.
    Combine(Function, u32),
    // These go on at another instruction: always, by the value's truth, by a stat's, or by how a slot or a number compares.
    Jump(u32),
    JumpIf(bool, u32),
    JumpIfStat(Who, StatId, bool, u32),
    JumpIfSlotIs(Signs, u32, u32),
    JumpIfIs(Signs, Ratio, u32),
    /// Has `each` be the first of a crowd, or jumps if it has nobody.
    Enter(Crowd, u32),
    /// Adds 1 to a slot.
    Count(u32),
    /// Takes the value into the summary that a slot holds.
    Gather(Summary, u32),
    /// Loads a slot, and jumps back if the crowd has another.
    Next(Crowd, u32, u32),
}

impl Instruction {
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Line(line) | Self::Add(line) | Self::Multiply(line) | Self::Divide(line) => {
                Vec::from_iter(line.term())
            }
            &Self::JumpIfStat(who, stat, ..) => vec![Term::Of(who, super::Fact::Stat(stat))],
            Self::Sum(sum) => sum.terms().collect(),
            Self::Term(term) => vec![term.clone()],
            Self::Switch(switch) => vec![switch.term.clone()],
            _ => Vec::new(),
        }
    }
}

/// A count and sides, within their limits.
#[inline(always)]
pub(super) fn dice(count: Ratio, sides: Ratio) -> (u32, u32) {
    (
        count.floor().clamp(0, limits::DICE.into()) as u32,
        sides.floor().clamp(1, limits::DIE_SIDES.into()) as u32,
    )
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

/// All zeros, which are quickest to make. None is read before it is written.
#[derive(Default)]
struct Slots {
    near: [(i64, i64); SLOTS],
    #[expect(
        clippy::box_collection,
        reason = "it is seldom there, and this is moved about often"
    )]
    far: Option<Box<Vec<Ratio>>>,
}

impl Slots {
    #[inline(always)]
    fn get(&self, slot: u32) -> Ratio {
        match self.near.get(slot as usize) {
            Some(&(numerator, denominator)) => Ratio::within_bounds(numerator, denominator),
            None => self
                .far
                .as_ref()
                .map_or(Ratio::ZERO, |far| far[slot as usize]),
        }
    }

    #[inline(always)]
    fn set(&mut self, slot: u32, value: Ratio) {
        match self.near.get_mut(slot as usize) {
            Some(own) => *own = value.narrow_parts(),
            None => self.set_far(slot as usize, value),
        }
    }

    #[cold]
    fn set_far(&mut self, slot: usize, value: Ratio) {
        let far = self.far.get_or_insert_default();
        far.resize(far.len().max(slot + 1), Ratio::ZERO);
        far[slot] = value;
    }
}

#[inline(always)]
fn compares(signs: &Signs, left: Ratio, right: Ratio) -> bool {
    signs[(left.cmp(&right) as i8 + 1) as usize]
}

/// Left to right. The side of a conditional that is not taken throws no dice.
#[inline(never)]
fn run(whole: &[Instruction], facts: &mut impl Facts) -> Ratio {
    let (mut value, mut slots, mut code) = (Ratio::ZERO, Slots::default(), whole.iter());
    while let Some(instruction) = code.next() {
        let mut jump_if = |holds: bool, to: u32| {
            if holds {
                code = whole[to as usize..].iter();
            }
            value
        };
        value = match *instruction {
            Instruction::Line(ref line) => line.read_in_line(facts),
            Instruction::Term(ref term) => facts.read(term),
            Instruction::Switch(ref switch) => switch.read(facts),
            Instruction::Sum(ref sum) => sum.read(facts),
            Instruction::Number(number) => number,
            Instruction::Load(slot) => slots.get(slot),
            Instruction::Store(slot) => {
                slots.set(slot, value);
                value
            }
            Instruction::Plus(number) => value + number,
            Instruction::Times(number) => value * number,
            Instruction::AtLeast(number) => value.max(number),
            Instruction::AtMost(number) => value.min(number),
            Instruction::Add(ref line) => value + line.read_in_line(facts),
            Instruction::Multiply(ref line) => value * line.read_in_line(facts),
            Instruction::Divide(ref line) => value / line.read_in_line(facts),
            Instruction::AddSlot(slot) => value + slots.get(slot),
            Instruction::SubtractSlot(slot) => value + -slots.get(slot),
            Instruction::MultiplySlot(slot) => value * slots.get(slot),
            Instruction::AtLeastSlot(slot) => value.max(slots.get(slot)),
            Instruction::Floor => Ratio::within_bounds(value.floor(), 1),
            Instruction::Round => Ratio::within_bounds(value.round(), 1),
            Instruction::Throw(count) => {
                let (count, sides) = dice(count, value);
                Ratio::within_bounds(facts.throw(count, sides), 1)
            }
            Instruction::Chance => facts.lands(value).into(),
            Instruction::LookUp(ref rows) => {
                rows[value.floor().clamp(1, rows.len() as i64) as usize - 1]
            }
            Instruction::Apply(function, number) => apply(function, value, number),
            Instruction::Combine(Function::Dice, slot) => {
                let (count, sides) = dice(slots.get(slot), value);
                facts.throw(count, sides).into()
            }
            Instruction::Combine(Function::Divide, slot) => slots.get(slot) / value,
            Instruction::Combine(function, slot) => apply(function, slots.get(slot), value),
            Instruction::Jump(to) => jump_if(true, to),
            Instruction::JumpIf(truth, to) => jump_if(value.is_true() == truth, to),
            Instruction::JumpIfStat(who, stat, truth, to) => {
                jump_if((facts.stat_in_line(who, stat) != 0) == truth, to)
            }
            Instruction::JumpIfSlotIs(ref signs, slot, to) => {
                jump_if(compares(signs, slots.get(slot), value), to)
            }
            Instruction::JumpIfIs(ref signs, number, to) => {
                jump_if(compares(signs, value, number), to)
            }
            Instruction::Enter(crowd, to) => {
                jump_if(!facts.take_next(crowd, true), to);
                Ratio::ZERO
            }
            Instruction::Count(slot) => {
                slots.set(slot, slots.get(slot) + 1.into());
                value
            }
            Instruction::Gather(summary, slot) => {
                let summed = match (summary, slots.get(slot)) {
                    (Summary::Highest, so_far) => so_far.max(value),
                    (Summary::Lowest, so_far) => so_far.min(value),
                    (_, so_far) => so_far + value,
                };
                slots.set(slot, summed);
                value
            }
            Instruction::Next(crowd, slot, back) => {
                jump_if(facts.take_next(crowd, false), back);
                slots.get(slot)
            }
        };
    }
    value
}

#[inline(never)]
fn apply(function: Function, value: Ratio, operand: Ratio) -> Ratio {
    match function {
        Function::Subtract => value + -operand,
        Function::Negate => -value,
        Function::Min => value.min(operand),
        Function::Abs => value.max(-value),
        Function::Ceil => (-(-value).floor()).into(),
        Function::Power => value.power(operand.floor()),
        Function::Pow => value.pow(operand),
        Function::Sqrt => value.sqrt(),
        Function::Mod => value.modulo(operand),
        // The others have instructions of their own.
        _ => value,
    }
}
