//! An actor's AI, flattened into one list of rules in the order that they are tried.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::actor::Known;
use super::check::{ANY_STAT, Checker};
use super::conditions::{self, Conditions};
use super::features::Features;
use super::skill::{Aim, Group};
use super::{Rules, SkillId};
use crate::extension::{AiFn, MotivatorFn, SelectorFn};
use crate::pack::path::At;
use crate::pack::{self, Policy, Stage, TargetState};

const STANDARD_MOTIVES: [&str; 5] = ["damage", "weaken", "strengthen", "resist", "restore"];

pub(crate) struct Ai {
    /// The written rules, the fallback, and then each motive's skills.
    pub rules: Box<[Rule]>,
    pub motives: Box<[(String, Conditions)]>,
    pub skipped: Box<[Stage]>,
    pub motivator: Option<MotivatorFn>,
    pub selector: Option<SelectorFn>,
    pub custom: Option<AiFn>,
}

pub(crate) struct Rule {
    pub known: Known,
    pub aiming: Aiming,
    pub when: Conditions,
    /// Whether it has no cost or condition beyond [`Known::main_cost`] and
    /// [`Conditions::self_hp_below`].
    pub is_simple: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// By its position as written.
    Rule(usize),
    Fallback,
    /// By its position among the motives. Tried only when nothing else was chosen.
    Motive(usize),
    Selector,
}

/// How a skill gets its targets.
#[derive(Clone, Copy)]
pub(crate) struct Aiming {
    /// The skill's aim, narrowed by the policy.
    pub aim: Aim,
    pub pick: Pick,
    pub search: Search,
    /// Whether the skill's weighted targeting decides, in place of `pick`.
    pub is_weighted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    LowestHp,
    HighestThreat,
    Random,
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

impl Aiming {
    pub fn new(known: &Known, policy: Option<Policy>) -> Self {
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
            aim,
            pick,
            search,
            is_weighted: policy.is_none() && known.skill.targeting.is_some(),
        }
    }
}

impl Rule {
    fn new(known: &Known, policy: Option<Policy>, when: Conditions, origin: Origin) -> Self {
        Self {
            known: known.clone(),
            aiming: Aiming::new(known, policy),
            is_simple: known.other_costs.is_empty() && when.others.is_empty(),
            when,
            origin,
        }
    }
}

impl Ai {
    pub fn features(&self) -> Features {
        let is_extended =
            self.motivator.is_some() || self.selector.is_some() || self.custom.is_some();
        let conditions = (self.rules.iter().map(|rule| &rule.when))
            .chain(self.motives.iter().map(|(_, when)| when));
        conditions.map(Conditions::features).collect::<Features>()
            | Features::PLANS.when(!self.skipped.is_empty())
            | Features::EXTENDED
                .without(Features::HOOKS)
                .when(is_extended)
    }
}

pub(super) fn compile(
    written: &pack::Ai,
    at: At,
    skills: &[Known],
    slots: &BTreeMap<SkillId, usize>,
    rules: &Rules,
    checker: &mut Checker,
) -> Ai {
    let compile = |written: &pack::Rule, at: At, origin, checker: &mut Checker| {
        let priority = checker.number(at.key("priority"), written.priority, ANY_STAT);
        let when = conditions::compile(written.when.as_ref(), at.key("when"), checker);
        let id = checker.required(at.key("skill"), written.skill.as_ref())?;
        let skill = checker.find(at.key("skill"), "skill", id, &rules.skills)?;
        let Some(&slot) = slots.get(&skill) else {
            checker.warn(at.key("skill"), || {
                format!("`{id}` is not among this actor's `skills`, so the rule is never followed")
            });
            return None;
        };
        let rule = Rule::new(&skills[slot], written.target, when, origin);
        if rule.aiming.aim.group == Group::NOBODY && written.target.is_some() {
            checker.warn(at.key("target"), || {
                format!("`{id}` cannot aim there, so the rule is never followed")
            });
        }
        Some((priority, rule))
    };
    let (mut ranked, at_rules) = (Vec::new(), at.key("rules"));
    for (index, rule) in checker.list(at_rules, written.rules.iter().enumerate()) {
        ranked.extend(compile(
            rule,
            at_rules.index(index),
            Origin::Rule(index),
            checker,
        ));
    }
    ranked.sort_by_key(|(priority, rule)| (Reverse(*priority), rule.known.skill.id));
    if let Some(fallback) = &written.fallback {
        ranked.extend(compile(
            fallback,
            at.key("fallback"),
            Origin::Fallback,
            checker,
        ));
    }
    let motives = motives(written, at.key("motives"), skills, checker);
    let last_resorts = motives
        .iter()
        .enumerate()
        .flat_map(|(index, (motive, when))| {
            let serving = skills.iter().filter(|known| known.skill.serves(motive));
            serving.map(move |known| Rule::new(known, None, when.clone(), Origin::Motive(index)))
        });
    let tried = ranked.into_iter().map(|(_, rule)| rule).chain(last_resorts);
    let extensions = &rules.extensions;
    Ai {
        rules: tried
            .filter(|rule| rule.aiming.aim.group != Group::NOBODY)
            .collect(),
        skipped: written.skip.as_slice().into(),
        motivator: (written.motivator.as_ref()).and_then(|name| {
            checker.registered(
                at.key("motivator"),
                "motivator",
                name,
                &extensions.motivators,
            )
        }),
        selector: (written.selector.as_ref()).and_then(|name| {
            checker.registered(at.key("selector"), "selector", name, &extensions.selectors)
        }),
        custom: (written.custom.as_ref())
            .and_then(|name| checker.registered(at.key("custom"), "AI", name, &extensions.ais)),
        motives,
    }
}

fn motives(
    written: &pack::Ai,
    at: At,
    skills: &[Known],
    checker: &mut Checker,
) -> Box<[(String, Conditions)]> {
    const MOST: usize = 32;
    if written.motives.is_empty() {
        return [("damage".to_owned(), Conditions::default())].into();
    }
    if written.motives.len() > MOST {
        checker.error(at, || format!("an actor may have {MOST} motives"));
    }
    let compile = |(index, written): (usize, &pack::Motive)| {
        let at = at.index(index);
        let when = conditions::compile(written.when.as_ref(), at.key("when"), checker);
        let motive = checker.required(at.key("motive"), written.motive.as_ref())?;
        let own = skills
            .iter()
            .flat_map(|known| &known.skill.motives)
            .map(String::as_str);
        let known = own.chain(STANDARD_MOTIVES);
        if !known.clone().any(|known| known == motive) {
            checker.warn(at.key("motive"), || {
                format!(
                    "none of this actor's skills has the motive `{motive}`{}",
                    pack::did_you_mean(motive, known)
                )
            });
        }
        Some((motive.clone(), when))
    };
    written
        .motives
        .iter()
        .take(MOST)
        .enumerate()
        .filter_map(compile)
        .collect()
}
