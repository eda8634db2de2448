//! Gathers an actor's skills: its own, those of its level and equipment, and a monster's spells.

use super::{Cost, Resource, SkillSlot};
use crate::pack::At;
use crate::ruleset::check::Checker;
use crate::ruleset::skill::Habits;
use crate::ruleset::{Rules, SkillId};
use crate::{limits, pack};
use std::collections::BTreeMap;

/// An actor's skills while they are being gathered.
#[derive(Default)]
pub(crate) struct Skillbook {
    pub skills: Vec<SkillSlot>,
    /// How many of them are not only a monster's spells.
    pub ordinary: usize,
    pub slots: BTreeMap<SkillId, usize>,
    pub unlearned: Vec<SkillId>,
}

impl Skillbook {
    pub fn add(&mut self, id: SkillId, resources: &[Resource], habits: &Habits, rules: &Rules) {
        let slot = *self.slots.entry(id).or_insert(self.skills.len());
        if slot < self.skills.len() {
            return;
        }
        let skill = rules.skills[id].wielded(habits, rules);
        let cost = skill.cost.iter().map(|(name, amount)| Cost {
            resource: (resources.binary_search_by(|own| own.name.cmp(name))).unwrap_or(usize::MAX),
            amount: *amount,
        });
        let (main, others): (Vec<_>, Vec<_>) = cost.partition(|cost| cost.resource == 0);
        let is_free = skill.cost.is_empty() && skill.cooldown == 0 && skill.max_pp == 0;
        let has_conditions = skill.when.is_some() || skill.special().is_some();
        self.skills.push(SkillSlot {
            is_free,
            has_conditions,
            is_metered: !is_free && !has_conditions && others.is_empty(),
            skill,
            index: slot,
            main_cost: main.first().map_or(0, |cost| cost.amount),
            other_costs: others.into(),
        });
    }
}

/// The skills that it has at this level, and those that it has yet to learn.
pub(crate) fn own_skills(
    written: &pack::Actor,
    level: i32,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> (Vec<SkillId>, Vec<SkillId>) {
    let (listed, at_skills, at_learns) = (
        written.skills.as_deref().unwrap_or_default(),
        at.key("skills"),
        at.key("learns"),
    );
    let (mut own, mut unlearned) = (
        checker.find_all(at_skills, "skill", listed, &rules.skills),
        Vec::new(),
    );
    let mut seen = std::collections::BTreeSet::new();
    for (index, id) in listed
        .iter()
        .enumerate()
        .filter(|&(_, id)| !seen.insert(id))
    {
        checker.warn(at_skills.index(index), || {
            format!("`{id}` is listed twice, and counts once")
        });
    }
    let mut lessons: Vec<_> = (checker.list(at_learns, written.learns.iter()))
        .filter_map(|(id, &from)| {
            let from = checker.within(at_learns.key(id), from, 1..=limits::LEVEL);
            Some((
                from,
                checker.find(at_learns.key(id), "skill", id, &rules.skills)?,
            ))
        })
        .collect();
    lessons.sort();
    for (from, skill) in lessons {
        if from <= level {
            &mut own
        } else {
            &mut unlearned
        }
        .push(skill);
    }
    (own, unlearned)
}
