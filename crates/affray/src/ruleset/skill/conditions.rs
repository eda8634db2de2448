//! The conditions of rules, motives and manoeuvres, checked.

use std::sync::Arc;

use crate::pack;
use crate::pack::At;
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Expr, Formula, Scope};
use crate::ruleset::recall::Recall;

#[derive(Clone, Default)]
pub(crate) struct Conditions {
    /// The commonest condition, which is kept out of the list.
    pub self_hp_below: Option<i32>,
    pub others: Box<[Condition]>,
    /// A formula that reads `target`, and so holds or fails for each candidate.
    pub of_target: Option<Arc<Formula>>,
}

#[derive(Clone)]
pub(crate) enum Condition {
    AnyAllyHpBelow(i32),
    AnyEnemyHpBelow(i32),
    EnemyWithin(i32),
    WasAttacked(bool),
    HpLostLately(i32),
    Formula(Formula),
}

impl Conditions {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.self_hp_below.is_none() && self.others.is_empty() && self.of_target.is_none()
    }

    pub fn reads_context(&self) -> bool {
        let reads =
            |own: &Condition| matches!(own, Condition::Formula(formula) if formula.reads_context());
        self.others.iter().any(reads)
            || self
                .of_target
                .as_deref()
                .is_some_and(Formula::reads_context)
    }

    pub fn recall(&self) -> Recall {
        let needs = |condition: &Condition| match condition {
            Condition::WasAttacked(_) => Recall::TARGETS,
            Condition::HpLostLately(_) => Recall::ROUNDS,
            _ => Recall::NOTHING,
        };
        self.others.iter().map(needs).collect()
    }
}

pub(crate) fn compile(
    written: Option<&pack::Conditions>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Conditions {
    compile_with_formula(written, at, rules, checker).0
}

pub(crate) fn compile_with_formula(
    written: Option<&pack::Conditions>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> (Conditions, Option<Expr>) {
    let Some(written) = written else {
        return Default::default();
    };
    let enemy_within =
        (written.enemy_within).map(|distance| checker.distance(at.key("enemy_within"), distance));
    let expr = (written.formula.as_ref())
        .map(|text| Expr::compile(text, Scope::Condition, at.key("formula"), rules, checker));
    let formula = expr.clone().map(Formula::new);
    let of_target = formula.clone().filter(Formula::reads_target).map(Arc::new);
    let mut percent = |key, value| checker.percent(at.key(key), value);
    let others = [
        percent("any_ally_hp_below", written.any_ally_hp_below).map(Condition::AnyAllyHpBelow),
        percent("any_enemy_hp_below", written.any_enemy_hp_below).map(Condition::AnyEnemyHpBelow),
        percent("hp_lost_lately", written.hp_lost_lately).map(Condition::HpLostLately),
        enemy_within.map(Condition::EnemyWithin),
        written.was_attacked.map(Condition::WasAttacked),
        formula
            .filter(|_| of_target.is_none())
            .map(Condition::Formula),
    ];
    let conditions = Conditions {
        self_hp_below: percent("self_hp_below", written.self_hp_below),
        others: others.into_iter().flatten().collect(),
        of_target,
    };
    (conditions, expr)
}

/// For a skill, a motive or a manoeuvre, which is chosen before any target is.
pub(crate) fn compile_untargeted(
    written: Option<&pack::Conditions>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Conditions {
    let conditions = compile(written, at, rules, checker);
    if conditions.of_target.is_some() {
        checker.error(at, || "there is no `target` here".into());
    }
    conditions
}
