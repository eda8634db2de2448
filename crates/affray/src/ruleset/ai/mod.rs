//! An actor's AI, flattened into one list of rules in the order that they are tried.

pub(crate) mod monster;
pub(crate) mod movement;
pub(crate) mod targeting;

use std::cmp::Reverse;
use std::sync::Arc;

use super::actor::SkillSlot;
use super::actor::skillbook::Skillbook;
use super::check::{ANY_AMOUNT, ANY_STAT, Checker};
use super::formula::{Formula, Quantity, Scope};
use super::skill::conditions::{self, Conditions};
use super::skill::{self, Aim, Group};
use super::{Rules, SkillId};
use crate::extension::{AiFn, MotivatorFn, SelectorFn};
use crate::gather::SharedSort;
use crate::limits;
use crate::pack::{self, At, Policy, Stage, TargetState};
use crate::ruleset::formula::Ratio;
use crate::ruleset::recall::Recall;
use crate::ruleset::skill::Skill;

const STANDARD_MOTIVES: [&str; 5] = ["damage", "weaken", "strengthen", "resist", "restore"];

pub(crate) struct Ai {
    /// The written rules, the fallback, and then each motive's skills.
    pub rules: Box<[Rule]>,
    /// The most that is added to a score at random.
    pub noise: Ratio,
    pub motives: Box<[(String, Conditions)]>,
    /// A bit for each stage of a turn that it skips.
    skipped: u8,
    pub motivator: Option<MotivatorFn>,
    pub selector: Option<SelectorFn>,
    pub custom: Option<AiFn>,
}

pub(crate) struct Rule {
    pub slot: SkillSlot,
    pub aiming: Aiming,
    pub when: Conditions,
    /// Whether it has no chance, and no condition beyond [`Conditions::self_hp_below`].
    pub is_simple: bool,
    pub origin: Origin,
    pub kind: RuleKind,
    pub chance: Quantity,
    /// For one of several that are drawn by weight. They stand together.
    pub weight: Option<Quantity>,
    /// For one of several of which the best is followed, what it is worth on a target. They stand together too.
    pub worth: Option<Formula>,
    /// For the first of either kind, how many they are.
    pub lot: usize,
    /// What picks its target, by being highest.
    pub score: Option<Arc<Formula>>,
}

/// What a rule does. To swap, capture or wait, its `slot` only says whom it may aim at.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum RuleKind {
    Use,
    /// With the actor of this id, or else the healthiest.
    Swap(Option<Box<str>>),
    Capture,
    Wait,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// By its position as written.
    Rule(u32),
    Fallback,
    /// By its position among the motives. Tried only while nothing that takes time has been chosen.
    Motive(u32),
    Selector,
    Instinct,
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
    /// The rule, by its position, whose condition each target must meet, or whose score picks one.
    pub filter: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    LowestHp,
    HighestThreat,
    Random,
}

/// Where a rule's candidates are found, worked out ahead for the usual cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    /// Any standing enemy will do, and the pick is not random.
    BestEnemy,
    /// The same, among those that meet the rule's condition.
    BestEnemyWhere,
    RandomEnemy,
    /// The standing ally with the lowest HP, among those that are fit for the skill and meet the rule's condition.
    BestAlly,
    /// As for everyone, but there is usually nobody to ask.
    DownedAlly,
    /// Only the actor itself can.
    User,
    /// Each actor has to be asked.
    Everyone,
}

impl Aiming {
    pub fn new(known: &SkillSlot, policy: Option<Policy>) -> Self {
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
            (Group::ENEMIES, TargetState::Standing) if !aim.hurt_only && !aim.capturable_only => {
                if pick == Pick::Random {
                    Search::RandomEnemy
                } else {
                    Search::BestEnemy
                }
            }
            (Group::USER, TargetState::Standing)
                if pick != Pick::Random && !aim.capturable_only =>
            {
                Search::User
            }
            (Group::ALLIES | Group::TEAMMATES, TargetState::Standing)
                if pick == Pick::LowestHp && !aim.capturable_only =>
            {
                Search::BestAlly
            }
            (Group::ALLIES | Group::TEAMMATES, TargetState::Downed) => Search::DownedAlly,
            _ => Search::Everyone,
        };
        Self {
            aim,
            pick,
            search,
            is_weighted: policy.is_none() && known.skill.targeting.is_some(),
            filter: None,
        }
    }
}

impl Rule {
    fn is_in_lot(&self) -> bool {
        self.weight.is_some() || self.worth.is_some()
    }

    fn new(known: &SkillSlot, policy: Option<Policy>, when: Conditions, origin: Origin) -> Self {
        Self {
            slot: known.clone(),
            aiming: Aiming::new(known, policy),
            is_simple: false,
            when,
            origin,
            kind: RuleKind::Use,
            chance: 100.into(),
            weight: None,
            worth: None,
            lot: 0,
            score: None,
        }
    }
}

impl Ai {
    /// `skills` are all that it may aim.
    pub fn recall<'a>(&self, skills: impl Iterator<Item = &'a Skill>) -> Recall {
        let is_extended =
            self.motivator.is_some() || self.selector.is_some() || self.custom.is_some();
        let conditions = (self.rules.iter().map(|rule| &rule.when))
            .chain(self.motives.iter().map(|(_, when)| when));
        let weighed = skills.filter_map(|skill| skill.targeting.as_deref());
        (conditions.map(Conditions::recall))
            .chain(weighed.map(targeting::Targeting::recall))
            .chain([Recall::all_if(is_extended)])
            .collect()
    }

    #[inline]
    pub fn skips(&self, stage: Stage) -> bool {
        self.skipped >> stage as u8 & 1 == 1
    }

    /// Whether it skips no stage, and each rule is for a skill or an item, and has no formula but its condition.
    pub fn only_uses_skills(&self) -> bool {
        self.skipped == 0
            && self.rules.iter().all(|rule| {
                rule.kind == RuleKind::Use
                    && !rule.is_in_lot()
                    && rule.score.is_none()
                    && rule.chance.is_fixed()
            })
    }
}

/// What a rule names, unless it is something that the actor cannot have.
fn subject(
    written: &pack::Rule,
    at: At,
    book: &Skillbook,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<(SkillSlot, RuleKind)> {
    let nameless = |checker: &mut Checker| {
        let capture = pack::Skill::new().effect(pack::EffectKind::Capture);
        SkillSlot::slotless(
            skill::compile(SkillId::NAMELESS, &capture, at, rules, checker),
            Default::default(),
        )
    };
    let refuse = |checker: &mut Checker| {
        checker.error(at, || {
            "give exactly one of `skill`, `item`, `swap`, `capture` and `wait`".into()
        });
        None
    };
    let has_other = written.skill.is_some()
        || written.item.is_some()
        || written.swap.is_some()
        || written.capture == Some(true);
    if written.wait == Some(true) && !has_other {
        return Some((nameless(checker), RuleKind::Wait));
    }
    match (
        &written.skill,
        &written.item,
        &written.swap,
        written.capture.unwrap_or_default(),
    ) {
        _ if written.wait == Some(true) => refuse(checker),
        (Some(id), None, None, false) => {
            let skill = checker.find(at.key("skill"), "skill", id, &rules.skills)?;
            let is_granted = || {
                rules.inherited.contains(&skill)
                    || (rules.equipment.items.iter().chain(&rules.abilities.items))
                        .any(|gear| gear.grants(skill))
            };
            if !book.slots.contains_key(&skill) && !book.unlearned.contains(&skill) && !is_granted()
            {
                checker.warn(at.key("skill"), || {
                    format!(
                        "`{id}` is not among this actor's `skills`, so the rule is never followed"
                    )
                });
            }
            Some((book.skills[*book.slots.get(&skill)?].clone(), RuleKind::Use))
        }
        (None, Some(id), None, false) => Some((
            rules.items[checker.find(at.key("item"), "item", id, &rules.items)?].clone(),
            RuleKind::Use,
        )),
        (None, None, Some(with), false) => Some((
            nameless(checker),
            RuleKind::Swap((with != "healthiest").then(|| with.as_str().into())),
        )),
        (None, None, None, true) if !rules.settings.is_capture_free => {
            checker.warn(at.key("capture"), || {
                "with `rules.free_capture = false` this rule is never followed; name an `item` that captures".into()
            });
            None
        }
        (None, None, None, true) => Some((nameless(checker), RuleKind::Capture)),
        (None, None, None, false) => checker.required(at.key("skill"), None),
        _ => refuse(checker),
    }
}

pub(super) fn compile(
    written: &pack::Ai,
    at: At,
    book: &Skillbook,
    rules: &Rules,
    checker: &mut Checker,
) -> Ai {
    let compile = |written: &pack::Rule, at: At, origin, checker: &mut Checker| {
        let priority = checker.number(at.key("priority"), written.priority, ANY_STAT);
        let when = conditions::compile(written.when.as_ref(), at.key("when"), rules, checker);
        let chance = checker.chance(written.chance.as_ref(), at.key("chance"), rules);
        let weight = (written.weight.as_ref()).map(|own| {
            checker.quantity(
                Some(own),
                0,
                Scope::Condition,
                ANY_AMOUNT,
                at.key("weight"),
                rules,
            )
        });
        let score = checker.score([&written.highest, &written.lowest], at, rules);
        checker.needs(
            at.key("target"),
            written.target.is_some(),
            written.swap.is_none(),
            "a skill, an item or a capture",
        );
        let worth = (written.score.as_ref())
            .map(|own| Formula::compile(own, Scope::Amount, at.key("score"), rules, checker));
        let is_scored_alone = (written.skill.is_some() || written.item.is_some())
            && weight.is_none()
            && score.is_none()
            && written.target.is_none()
            && origin != Origin::Fallback;
        checker.needs(at.key("score"), worth.is_some(), is_scored_alone, "one of `rules` for a skill or an item, with no `weight`, `target`, `highest` or `lowest`");
        let (known, kind) = subject(written, at, book, rules, checker)?;
        let mut rule = Rule {
            kind,
            chance,
            weight,
            worth,
            score,
            ..Rule::new(&known, written.target, when, origin)
        };
        rule.aiming.is_weighted &= rule.score.is_none();
        if rule.aiming.aim.group == Group::NOBODY && written.target.is_some() {
            let id = rules.skill_id(known.skill.id).unwrap_or("capture");
            checker.warn(at.key("target"), || {
                format!("`{id}` cannot aim there, so the rule is never followed")
            });
        }
        Some((priority, rule))
    };
    let skills = &book.skills[..book.ordinary];
    let (mut ranked, at_rules) = (Vec::new(), at.key("rules"));
    let listed = written.rules.as_deref().unwrap_or_default();
    for (index, rule) in checker.list(at_rules, listed.iter().enumerate()) {
        ranked.extend(compile(
            rule,
            at_rules.index(index),
            Origin::Rule(index as u32),
            checker,
        ));
    }
    ranked.retain(|(_, rule)| rule.aiming.aim.group != Group::NOBODY);
    ranked.shared_sort_by_key(|&(priority, _)| Reverse(priority));
    for equals in ranked.chunk_by_mut(|one, next| one.0 == next.0) {
        // Each lot stands where the first of it is listed.
        let kind = |rule: &Rule| (rule.weight.is_some(), rule.worth.is_some());
        for own in [(true, false), (false, true)] {
            if let Some(first) = equals.iter().position(|(_, rule)| kind(rule) == own) {
                equals[first..].shared_sort_by_key(|(_, rule)| kind(rule) != own);
                equals[first].1.lot = equals.iter().filter(|(_, rule)| kind(rule) == own).count();
            }
        }
    }
    if let Some(fallback) = &written.fallback {
        checker.needs(
            at.key("fallback").key("weight"),
            fallback.weight.is_some(),
            false,
            "one of `rules`",
        );
        if fallback.priority.is_some() {
            checker.warn(at.key("fallback").key("priority"), || {
                "the fallback is always tried last".into()
            });
        }
        ranked.extend(compile(
            fallback,
            at.key("fallback"),
            Origin::Fallback,
            checker,
        ));
    }
    let motives = motives(written, at.key("motives"), skills, rules, checker);
    let last_resorts = motives
        .iter()
        .enumerate()
        .flat_map(|(index, (motive, when))| {
            let serving = skills.iter().filter(|known| known.skill.serves(motive));
            serving.map(move |known| {
                Rule::new(known, None, when.clone(), Origin::Motive(index as u32))
            })
        });
    let tried = ranked.into_iter().map(|(_, rule)| rule).chain(last_resorts);
    let mut tried: Box<[Rule]> = tried
        .filter(|rule| rule.aiming.aim.group != Group::NOBODY)
        .collect();
    for (position, rule) in (0..).zip(&mut tried) {
        rule.is_simple = rule.chance.fixed >= 100 && rule.when.others.is_empty();
        if rule.score.is_some() {
            (rule.aiming.filter, rule.aiming.search) = (Some(position), Search::Everyone);
        } else if rule.when.of_target.is_some() {
            rule.aiming.filter = Some(position);
            rule.aiming.search = match rule.aiming.search {
                Search::BestEnemy => Search::BestEnemyWhere,
                search @ (Search::BestAlly | Search::DownedAlly) => search,
                _ => Search::Everyone,
            };
        }
    }
    let extensions = &rules.extensions;
    Ai {
        rules: tried,
        noise: Ratio::new(
            (checker.decimal(
                at.key("noise"),
                written.noise.unwrap_or(0.0),
                0.0..=limits::STAT.into(),
            ) * 1e6)
                .round() as i128,
            1_000_000,
        ),
        skipped: (written.skip.iter().flatten()).fold(0, |bits, &stage| bits | 1 << stage as u8),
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
    skills: &[SkillSlot],
    rules: &Rules,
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
        let when =
            conditions::compile_untargeted(written.when.as_ref(), at.key("when"), rules, checker);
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
