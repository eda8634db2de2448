//! Skills and items that are named by id or by tag.

use std::sync::Arc;

use crate::gather::Gather;
use crate::pack::{At, Map, Pack};
use crate::ruleset::check::Checker;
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

/// A skill for someone to use: the first of a set that it knows or, named by its id, one that it need not know.
#[derive(Clone)]
pub(crate) struct Call {
    pub among: SkillSet,
    pub named: Option<SkillId>,
}

impl Call {
    pub fn compile(name: &str, at: At, rules: &Rules, checker: &mut Checker) -> Option<Self> {
        let named = rules.skills.find(name);
        if named.is_none() && !rules.skill_tags.contains_key(name) {
            let known = rules
                .skills
                .ids()
                .chain(rules.skill_tags.keys().map(String::as_str));
            checker.unknown(at, "skill", name, known);
            return None;
        }
        let among = named.map_or_else(
            || rules.skill_tags[name].clone(),
            |only| SkillSet([only].into()),
        );
        Some(Self { among, named })
    }
}
