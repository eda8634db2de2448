//! A formula as it is parsed. In this form, what is known of a skill or a hit can still be put into it.

use std::sync::Arc;

use super::{Crowd, Fact, Formula, Ratio, Scope, SkillFact, Summary, Term, parse};
use crate::pack::{self, At, Has, Occasion, did_you_mean};
use crate::ruleset::check::Checker;
use crate::ruleset::stats::StatId;
use crate::ruleset::{Rules, SkillId};

#[derive(Clone)]
pub(crate) enum Expr {
    Number(Ratio),
    Term(Term),
    Dice {
        count: u32,
        sides: u32,
    },
    Call(Function, Box<[Expr]>),
    /// What [`Function::LookUp`] looks in.
    Table(Arc<[Ratio]>),
    Aggregate(Summary, Crowd, Box<Expr>),
    /// The second, in which the [`Local`](Self::Local) of this number is what the first comes to.
    Bind(u32, Box<[Expr; 2]>),
    Local(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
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
    LookUp,
    /// With any exponent.
    Pow,
    Dice,
    Chance,
}

impl Function {
    pub(super) fn is_random(self) -> bool {
        matches!(self, Self::Dice | Self::Chance)
    }
}

impl From<i32> for Expr {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl Expr {
    /// One that is refused reads as 0.
    pub fn compile(
        written: &pack::Formula,
        scope: Scope,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Self {
        let text = &written.0;
        let parsed = parse::parse(
            text,
            scope,
            &checker.surroundings,
            rules,
            &mut checker.called_length,
        );
        let expr = parsed.unwrap_or_else(|refusal| {
            match refusal.in_named.filter(|_| checker.warns) {
                Some((name, fault)) => super::named::report(&name, fault, at, rules, checker),
                // What comes at run time is itself to blame, since the pack has loaded.
                None => checker.error_in("formula", at, text, refusal.fault.0, refusal.fault.1),
            }
            0.into()
        });
        expr.each_term(&mut |term| {
            if let Term::Of(_, Fact::Is(name)) = term
                && !rules.known_types.contains(&**name)
            {
                checker.warn(at, || {
                    let hint = did_you_mean(name, rules.known_types.iter().map(String::as_str));
                    format!("no actor or chart has a type `{name}`{hint}")
                });
            }
        });
        checker.note_reads(&expr);
        let place = &checker.surroundings;
        if place
            .occasion
            .is_some_and(|on| !on.point().has(Has::HIT) && on != Occasion::HpBelow)
            && expr.reads(|term| matches!(term, Term::Damage))
        {
            checker.warn(at, || {
                "there is no hit at this point, so `hit.damage` is 0".into()
            });
        }
        match checker.surroundings.skill {
            Some(skill) => expr.of_skill(skill),
            None => expr,
        }
    }

    pub fn stat(who: super::Who, stat: StatId) -> Self {
        Self::Term(Term::Of(who, Fact::Stat(stat)))
    }

    pub fn share_of(whole: Term, share: Ratio) -> Self {
        Self::call(Function::Multiply, [Self::Term(whole), Self::Number(share)])
    }

    /// Works out at once what reads nothing, and asks about several types in one go.
    pub fn call(function: Function, arguments: impl Into<Box<[Self]>>) -> Self {
        let arguments = arguments.into();
        match (function, &*arguments) {
            (
                Function::Or,
                [
                    Self::Term(Term::Of(who, Fact::IsAnyOf(some))),
                    Self::Term(Term::Of(same, Fact::IsAnyOf(more))),
                ],
            ) if who == same => return Self::Term(Term::Of(*who, Fact::IsAnyOf(some | more))),
            (Function::If, [Self::Number(test), yes, no]) => {
                return if test.is_true() { yes } else { no }.clone();
            }
            (Function::And, [Self::Number(test), _]) if !test.is_true() => return 0.into(),
            (Function::Or, [Self::Number(test), _]) if test.is_true() => return 1.into(),
            (Function::And | Function::Or, [Self::Number(_), test @ Self::Call(own, _)])
                if *own != Function::If && test.is_test() =>
            {
                return test.clone();
            }
            (Function::Multiply, [other, Self::Number(one)] | [Self::Number(one), other])
                if *one == 1.into() && !other.is_test() =>
            {
                return other.clone();
            }
            (Function::Dice, &[Self::Number(count), Self::Number(sides)]) => {
                let (count, sides) = super::code::dice(count, sides);
                return Self::Dice { count, sides };
            }
            _ => {}
        }
        let is_constant = !function.is_random()
            && (arguments.iter()).all(|own| matches!(own, Self::Number(_) | Self::Table(_)));
        let expr = Self::Call(function, arguments);
        match is_constant {
            true => Self::Number(Formula::new(expr).of_stats(&|_| 0)),
            false => expr,
        }
    }

    /// Itself, and all within it.
    fn each_part(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        let parts = match self {
            Self::Call(_, arguments) => &**arguments,
            Self::Aggregate(_, _, each) => std::slice::from_ref(&**each),
            Self::Bind(_, parts) => &**parts,
            _ => &[],
        };
        parts.iter().for_each(|own| own.each_part(visit));
    }

    pub(super) fn count(&self, is_wanted: &dyn Fn(&Self) -> bool) -> usize {
        let mut count = 0;
        self.each_part(&mut |own| count += usize::from(is_wanted(own)));
        count
    }

    pub(super) fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        self.count(is_wanted) > 0
    }

    pub fn each_term(&self, visit: &mut dyn FnMut(&Term)) {
        self.each_part(&mut |own| {
            if let Self::Term(term) = own {
                visit(term)
            }
        });
    }

    /// As much of a test, from its start, as must hold for all of it to and `is_wanted`.
    pub fn leading(&self, is_wanted: &dyn Fn(&Formula) -> bool) -> Option<Formula> {
        let own = Formula::new(self.clone());
        match self {
            _ if is_wanted(&own) => Some(own),
            Self::Call(Function::And, tests) => tests[0].leading(is_wanted),
            _ => None,
        }
    }

    pub fn throws_dice(&self) -> bool {
        self.has(&|own| {
            matches!(own, Self::Dice { .. })
                || matches!(own, Self::Call(function, _) if function.is_random())
        })
    }

    pub fn has_aggregate(&self) -> bool {
        self.has(&|own| matches!(own, Self::Aggregate(..)))
    }

    pub fn reads(&self, is_wanted: impl Fn(&Term) -> bool) -> bool {
        let mut is_read = false;
        self.each_term(&mut |term| is_read |= is_wanted(term));
        is_read
    }

    /// With something else in place of each term that `known` has an answer for.
    pub fn bound(&self, known: &dyn Fn(&Term) -> Option<Self>) -> Self {
        self.replaced(&|own| {
            if let Self::Term(term) = own {
                known(term)
            } else {
                None
            }
        })
    }

    /// The same for any part that has none of its own.
    pub(super) fn replaced(&self, known: &dyn Fn(&Self) -> Option<Self>) -> Self {
        match self {
            Self::Call(function, arguments) => Self::call(
                *function,
                Vec::from_iter(arguments.iter().map(|own| own.replaced(known))),
            ),
            Self::Aggregate(summary, crowd, each) => {
                Self::Aggregate(*summary, *crowd, each.replaced(known).into())
            }
            Self::Bind(number, parts) => Self::Bind(
                *number,
                parts.each_ref().map(|own| own.replaced(known)).into(),
            ),
            _ => known(self).unwrap_or_else(|| self.clone()),
        }
    }

    /// As it reads in this skill.
    pub fn of_skill(&self, skill: SkillId) -> Self {
        self.bound(&|term| match term {
            Term::Skill(None, SkillFact::Is(set)) => Some(Self::Number(set.contains(skill).into())),
            Term::Skill(None, fact) => Some(Self::Term(Term::Skill(Some(skill), fact.clone()))),
            _ => None,
        })
    }

    /// Whether it only chooses between percents, as `a ? 150% : 100%` does. Each then means what it would alone.
    pub fn is_choice_of_percents(&self, text: &str) -> bool {
        let words =
            text.split(|letter: char| !(letter.is_ascii_digit() || matches!(letter, '.' | '%')));
        let percents = Vec::from_iter(
            words
                .filter(|word| word.ends_with('%'))
                .filter_map(super::decimal),
        );
        let mut ends = vec![self];
        let mut has_percent = false;
        while let Some(end) = ends.pop() {
            match end {
                Self::Call(Function::If, arguments) => ends.extend(&arguments[1..]),
                Self::Number(number)
                    if percents.contains(number.max(&-*number)) && !std::ptr::eq(end, self) =>
                {
                    has_percent = true
                }
                Self::Number(number) if !number.is_true() => {}
                _ => return false,
            }
        }
        has_percent
    }

    /// Whether it says yes or no, and not how much.
    fn is_test(&self) -> bool {
        use Function::*;
        match self {
            Self::Bind(_, parts) => parts[1].is_test(),
            Self::Call(If, arguments) => arguments[1..].iter().any(Self::is_test),
            Self::Call(function, _) => matches!(
                function,
                Less | AtMost | Greater | AtLeast | Equal | Unequal | And | Or | Not | Chance
            ),
            Self::Term(Term::Of(_, fact)) => matches!(
                fact,
                Fact::Has(_)
                    | Fact::HasAny(_)
                    | Fact::Is(_)
                    | Fact::IsAnyOf(_)
                    | Fact::IsOfHitType
                    | Fact::Standing
                    | Fact::IsAlly
                    | Fact::Chose(_)
            ),
            Self::Term(Term::Hit(fact)) => matches!(
                fact,
                super::HitFact::Critical | super::HitFact::Missed | super::HitFact::Is(_)
            ),
            Self::Term(Term::Skill(_, fact)) => {
                !matches!(fact, SkillFact::Id | SkillFact::Power | SkillFact::Accuracy)
            }
            Self::Term(term) => matches!(
                term,
                Term::IsStatus(_) | Term::IsResource(_) | Term::IsRedirected
            ),
            _ => false,
        }
    }

    /// In percent: a test that holds is 100.
    pub(super) fn into_chance(self) -> Self {
        match self.is_test() {
            true => Self::call(Function::If, [self, 100.into(), 0.into()]),
            false => self,
        }
    }
}
