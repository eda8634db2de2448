//! An actor's AI, flattened into one list of rules in the order that they are tried.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::actor::Known;
use super::check::{ANY_STAT, Checker};
use super::skill::{Aim, Group};
use super::{Rules, SkillId};
use crate::pack::path::At;
use crate::pack::{self, Policy, TargetState};

pub(crate) struct Rule {
    pub known: Known,
    /// The skill's aim, narrowed by the policy.
    pub aim: Aim,
    pub pick: Pick,
    pub search: Search,
    pub when: Conditions,
    /// Whether it has no cost or condition beyond those that [`Known::main_cost`] and
    /// [`Conditions::self_hp_below`] cover.
    pub is_simple: bool,
}

/// Where a rule's candidates are found, worked out ahead for the usual cases.
#[derive(Clone, Copy)]
pub(crate) enum Search {
    /// Any standing enemy will do.
    Enemies,
    /// Only the actor itself can.
    User,
    /// Each actor has to be asked.
    Everyone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    LowestHp,
    HighestThreat,
    Random,
}

#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    /// Above 100 when it is not asked for, and so always holds.
    pub self_hp_below: i32,
    pub any_ally_hp_below: Option<i32>,
    pub any_enemy_hp_below: Option<i32>,
}

impl Conditions {
    const NONE: Self = Self {
        self_hp_below: 101,
        any_ally_hp_below: None,
        any_enemy_hp_below: None,
    };
}

impl Rule {
    fn new(known: &Known, policy: Option<Policy>, when: Conditions) -> Self {
        let (group, pick) = match policy {
            None => (Group::EVERYONE, Pick::LowestHp),
            Some(Policy::User) => (Group::USER, Pick::LowestHp),
            Some(Policy::LowestHpAlly) => (Group::ALLIES, Pick::LowestHp),
            Some(Policy::RandomAlly) => (Group::ALLIES, Pick::Random),
            Some(Policy::LowestHpEnemy) => (Group::ENEMIES, Pick::LowestHp),
            Some(Policy::HighestThreatEnemy) => (Group::ENEMIES, Pick::HighestThreat),
            Some(Policy::RandomEnemy) => (Group::ENEMIES, Pick::Random),
        };
        let aim = Aim {
            group: group & known.skill.aim.group,
            ..known.skill.aim
        };
        let search = match (aim.group, aim.state) {
            (Group::ENEMIES, TargetState::Standing) if !aim.hurt_only => Search::Enemies,
            (Group::USER, TargetState::Standing) if pick != Pick::Random => Search::User,
            _ => Search::Everyone,
        };
        Self {
            known: known.clone(),
            aim,
            pick,
            search,
            when,
            is_simple: known.other_costs.is_empty()
                && when.any_ally_hp_below.or(when.any_enemy_hp_below).is_none(),
        }
    }
}

pub(super) fn compile(
    written: Option<&pack::Ai>,
    at: At,
    skills: &[Known],
    slots: &BTreeMap<SkillId, usize>,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[Rule]> {
    let compile = |written: &pack::Rule, at: At, checker: &mut Checker| {
        let priority = checker.number(at.key("priority"), written.priority, ANY_STAT);
        let when = conditions(written.when.as_ref(), at.key("when"), checker);
        let id = checker.required(at.key("skill"), written.skill.as_ref())?;
        let skill = checker.find(at.key("skill"), "skill", id, &rules.skills)?;
        let Some(&slot) = slots.get(&skill) else {
            checker.warn(at.key("skill"), || {
                format!("`{id}` is not among this actor's `skills`, so the rule is never followed")
            });
            return None;
        };
        let rule = Rule::new(&skills[slot], written.target, when);
        if rule.aim.group == Group::NOBODY && written.target.is_some() {
            checker.warn(at.key("target"), || {
                format!("`{id}` cannot aim there, so the rule is never followed")
            });
        }
        Some((priority, rule))
    };
    let mut tried = Vec::new();
    if let Some(ai) = written {
        let at_rules = at.key("rules");
        for (index, rule) in checker.list(at_rules, ai.rules.iter().enumerate()) {
            tried.extend(compile(rule, at_rules.index(index), checker));
        }
        tried.sort_by_key(|(priority, rule)| (Reverse(*priority), rule.known.skill.id));
        if let Some(fallback) = &ai.fallback {
            tried.extend(compile(fallback, at.key("fallback"), checker));
        }
    }
    let last_resorts = skills
        .iter()
        .map(|known| Rule::new(known, None, Conditions::NONE));
    let tried = tried.into_iter().map(|(_, rule)| rule).chain(last_resorts);
    tried
        .filter(|rule| rule.aim.group != Group::NOBODY)
        .collect()
}

fn conditions(written: Option<&pack::Conditions>, at: At, checker: &mut Checker) -> Conditions {
    let Some(written) = written else {
        return Conditions::NONE;
    };
    let mut percent = |key, value| checker.percent(at.key(key), value);
    Conditions {
        self_hp_below: percent("self_hp_below", written.self_hp_below)
            .unwrap_or(Conditions::NONE.self_hp_below),
        any_ally_hp_below: percent("any_ally_hp_below", written.any_ally_hp_below),
        any_enemy_hp_below: percent("any_enemy_hp_below", written.any_enemy_hp_below),
    }
}
