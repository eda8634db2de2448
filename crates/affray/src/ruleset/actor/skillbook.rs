//! Gathers an actor's skills: its own, those of its level and equipment, and a monster's spells.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Cost, SkillSlot};
use crate::gather::{Gather, SharedSort};
use crate::pack::At;
use crate::ruleset::check::Checker;
use crate::ruleset::resource::{Resource, position_among};
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::special::Special;
use crate::ruleset::{ResourceId, Rules, SkillId};
use crate::{limits, pack};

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
    /// `piece` is the equipment that gives it.
    pub fn add(
        &mut self,
        skill: Arc<Skill>,
        piece: Option<&str>,
        resources: &[Resource],
        rules: &Rules,
    ) {
        let slot = *self.slots.entry(skill.id).or_insert(self.skills.len());
        if slot < self.skills.len() {
            return;
        }
        let cost = skill.cost.iter().filter_map(|(name, amount)| {
            let holders = rules.skills.id(skill.id).into_iter().chain(piece);
            let mut own =
                holders.filter_map(|holder| rules.resources.find(&format!("{holder}.{name}")));
            let resource = (own.find(|&id| position_among(resources, id).is_some()))
                .or(rules.resources.find(name))
                .or((name == "hp").then_some(ResourceId::HP))?;
            Some(Cost {
                resource,
                amount: amount.clone(),
            })
        });
        let costs: Box<[Cost]> = cost.collect();
        let main_cost = match &*costs {
            [] => Some(0),
            [only]
                if position_among(resources, only.resource) == Some(0)
                    && only.amount.is_fixed() =>
            {
                Some(only.amount.fixed)
            }
            _ => None,
        };
        let is_odd = main_cost.is_none() || !skill.cooldown.is_fixed();
        let is_free = !is_odd && costs.is_empty() && skill.cooldown.fixed == 0 && skill.max_pp == 0;
        let has_conditions = skill.when.is_some()
            || matches!(
                skill.special(),
                Some(Special::Summon(_) | Special::Capture { .. } | Special::Escape)
            );
        self.skills.push(SkillSlot {
            is_free,
            is_odd,
            has_conditions,
            is_metered: !is_free && !has_conditions && !is_odd,
            skill,
            index: slot,
            main_cost: main_cost.unwrap_or(0),
            costs,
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
    let mut seen = BTreeSet::new();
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
    lessons.shared_sort();
    for (from, skill) in lessons {
        if from <= level {
            &mut own
        } else {
            &mut unlearned
        }
        .push(skill);
    }
    let forgets = written.forgets.as_deref().unwrap_or_default();
    let forgotten = checker.find_all(at.key("forgets"), "skill", forgets, &rules.skills);
    own.retain(|skill| !forgotten.contains(skill));
    // So that a rule of its AI may still name one.
    unlearned.extend(forgotten);
    (own, unlearned)
}

/// The skills that an actor knows without its equipment and abilities, by the level at which it learned them.
pub(crate) fn own_skill_ids(written: &pack::Actor) -> Vec<&String> {
    let level = written.level.unwrap_or(1);
    let mut learned = Vec::from_iter(written.learns.iter().filter(|lesson| *lesson.1 <= level));
    learned.shared_sort_by_key(|lesson| lesson.1);
    let spells = written.monster.iter().flat_map(|monster| &monster.spells);
    let mut seen = written.forgets.iter().flatten().gather::<BTreeSet<_>>();
    (written.skills.iter().flatten())
        .chain(learned.into_iter().map(|lesson| lesson.0))
        .chain(spells)
        .filter(|&skill| seen.insert(skill))
        .collect()
}
