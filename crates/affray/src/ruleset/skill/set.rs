//! Skills and items that are named by id or by tag.

use std::sync::Arc;

use crate::gather::Gather;
use crate::pack::{At, Has, Map, Pack};
use crate::ruleset::check::Checker;
use crate::ruleset::formula::Who;
use crate::ruleset::{Handle, Rules, SkillId};

/// Sorted.
#[derive(Clone)]
pub(crate) struct SkillSet(Arc<[SkillId]>);

impl SkillSet {
    /// An id means that skill alone, or else that item.
    pub fn find(name: &str, rules: &Rules) -> Option<Self> {
        let item = || Some(rules.skill_of_item(rules.items.find(name)?));
        let only = rules.skills.find(name).or_else(item);
        only.map(|only| Self([only].into()))
            .or_else(|| rules.skill_tags.get(name).cloned())
    }

    pub fn compile(name: &str, at: At, rules: &Rules, checker: &mut Checker) -> Option<Self> {
        let found = Self::find(name, rules);
        if found.is_none() {
            checker.unknown(at, "skill", name, Self::names(rules));
        }
        found
    }

    pub fn names(rules: &Rules) -> impl Iterator<Item = &str> {
        (rules.skills.ids().chain(rules.items.ids()))
            .chain(rules.skill_tags.keys().map(String::as_str))
    }

    #[inline]
    pub fn contains(&self, skill: SkillId) -> bool {
        self.0.binary_search(&skill).is_ok()
    }

    pub fn all(&self) -> &[SkillId] {
        &self.0
    }
}

pub(crate) fn by_tag(pack: &Pack) -> Map<SkillSet> {
    let mut tagged = Map::<Vec<SkillId>>::new();
    for (index, skill) in pack.skills.values().chain(pack.items.values()).enumerate() {
        for tag in &skill.tags {
            tagged
                .entry(tag.clone())
                .or_default()
                .push(SkillId::from_index(index));
        }
    }
    tagged
        .into_iter()
        .map(|(tag, skills)| (tag, SkillSet(skills.into())))
        .gather()
}

/// The skills that an effect or a trigger names.
#[derive(Clone)]
pub(crate) enum Call {
    /// To use one, it is the first that its user knows or, `named` by its id, one that it need not know.
    Among {
        set: SkillSet,
        named: Option<SkillId>,
    },
    Random(SkillSet),
    OfEvent,
    LastOf(Who),
}

impl Call {
    pub fn compile(name: &str, at: At, rules: &Rules, checker: &mut Checker) -> Option<Self> {
        let who = |word| {
            [
                ("user", Who::User),
                ("target", Who::Target),
                ("subject", Who::Subject),
            ]
            .into_iter()
            .find(|known| known.0 == word)
        };
        let (tag, is_random) = match name
            .split_once('.')
            .filter(|_| rules.skills.find(name).is_none())
        {
            Some(("event", "skill")) => {
                let place = &checker.surroundings;
                checker.needs(
                    at,
                    true,
                    place.occasion.is_some() && place.facts.any(Has::SKILL),
                    "a trigger on a point that has a skill",
                );
                return Some(Self::OfEvent);
            }
            Some((word, "last_skill")) if let Some((_, who)) = who(word) => {
                checker.recall.skills = true;
                return Some(Self::LastOf(who));
            }
            Some(("random", tag)) => (tag, true),
            _ => (name, false),
        };
        let named = rules.skills.find(tag);
        let Some(set) = named
            .map(|only| SkillSet([only].into()))
            .or_else(|| rules.skill_tags.get(tag).cloned())
        else {
            let known = rules
                .skills
                .ids()
                .chain(rules.skill_tags.keys().map(String::as_str));
            checker.unknown(at, "skill", tag, known);
            return None;
        };
        if !is_random {
            return Some(Self::Among { set, named });
        }
        let skills = SkillSet(
            set.all()
                .iter()
                .copied()
                .filter(|&skill| rules.item_of(skill).is_none())
                .collect(),
        );
        checker.called.extend(skills.all());
        Some(Self::Random(skills))
    }

    pub fn named(&self) -> Option<SkillId> {
        match self {
            Self::Among { named, .. } => *named,
            _ => None,
        }
    }
}
