//! Named rolls: numbers that are thrown once, and read by several formulas.

use std::sync::Arc;

use crate::pack::{self, At, Map};
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Expr, Formula, Scope};
use crate::ruleset::{Rules, SkillId};

/// As it is written.
#[derive(Clone)]
pub(crate) struct NamedRoll {
    pub name: Arc<str>,
    is_per_target: bool,
    expr: Expr,
}

/// As it is rolled.
#[derive(Clone)]
pub(crate) struct Roll {
    pub name: Arc<str>,
    /// What formulas know it by. One that has the name of one of the pack's takes its place.
    pub number: u32,
    pub formula: Formula,
    /// One with no dice only keeps a number, and is not told of.
    pub is_thrown: bool,
}

/// Compiles a holder's `rolls` and `target_rolls`, and lets the formulas that follow read them.
pub(crate) fn compile(
    [per_use, per_target]: [&Map<pack::Formula>; 2],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<NamedRoll> {
    let mut rolls = Vec::new();
    for (key, written) in [("rolls", per_use), ("target_rolls", per_target)] {
        let at = at.key(key);
        for (name, formula) in checker.list(at, written.iter()) {
            let is_per_target = key == "target_rolls";
            if is_per_target && per_use.contains_key(name) {
                checker.error(at.key(name), || format!("`rolls` has a `{name}` too"));
            }
            rolls.push(NamedRoll {
                name: name.as_str().into(),
                is_per_target,
                expr: Expr::compile(formula, Scope::Amount, at.key(name), rules, checker),
            });
        }
    }
    checker.surroundings.rolls = rolls.iter().map(|roll| roll.name.to_string()).collect();
    rolls
}

/// Those of the pack's that were `read`, and then a holder's `own`: the ones for each use, and the ones for each target.
pub(crate) fn to_roll(
    own: &[NamedRoll],
    read: &[u32],
    skill: Option<SkillId>,
    rules: &Rules,
) -> [Box<[Roll]>; 2] {
    let all = || (0..).zip(rules.settings.rolls.iter().chain(own));
    let is_needed = |&(number, roll): &(u32, &NamedRoll)| {
        number as usize >= rules.settings.rolls.len()
            || read.contains(&number) && own.iter().all(|other| other.name != roll.name)
    };
    [false, true].map(|is_per_target| {
        let wanted = all()
            .filter(is_needed)
            .filter(|(_, roll)| roll.is_per_target == is_per_target);
        let compile = |(number, roll): (u32, &NamedRoll)| Roll {
            name: Arc::clone(&roll.name),
            is_thrown: roll.expr.throws_dice(),
            number: all()
                .find(|first| first.1.name == roll.name)
                .map_or(number, |first| first.0),
            formula: Formula::new(
                skill.map_or_else(|| roll.expr.clone(), |skill| roll.expr.of_skill(skill)),
            ),
        };
        wanted.map(compile).collect()
    })
}
