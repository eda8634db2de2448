//! Actors, checked. A pack's actor and a member that overrides one both become a blueprint.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ai::{self, Ai};
use super::check::{ANY_AMOUNT, ANY_STAT, Checker};
use super::damage::Rolls;
use super::features::Features;
use super::movement::{self, Movement};
use super::skill::{self, Habits, Skill};
use super::stats::StatId;
use super::{Rules, SkillId, SpeciesId, targeting};
use crate::extension::HookTable;
use crate::limits;
use crate::pack;
use crate::pack::path::At;

/// All that stays the same about an actor during a battle.
pub(crate) struct Blueprint {
    pub species: Option<SpeciesId>,
    /// Its keys after overriding; `None` when they are the species' own.
    pub customised: Option<Box<pack::Actor>>,
    /// The base stats that some rule uses.
    pub stats: Box<[(StatId, i32)]>,
    pub max_hp: i32,
    pub skills: Box<[Known]>,
    pub resources: Box<[Resource]>,
    pub ai: Ai,
    pub movement: Movement,
    pub hooks: HookTable,
    pub features: Features,
    pub capture_rate: i32,
    pub is_sound: bool,
}

/// A skill in one of an actor's slots.
#[derive(Clone)]
pub(crate) struct Known {
    pub skill: Arc<Skill>,
    pub slot: usize,
    /// What it takes from the actor's first resource, which is checked with no loop and no branch.
    pub main_cost: i32,
    pub other_costs: Box<[Cost]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// Which of the actor's resources pays; past their end when it lacks the one asked for.
    pub resource: usize,
    pub amount: i32,
}

pub(crate) struct Resource {
    pub name: String,
    pub max: i32,
    pub start: i32,
    pub refresh: i32,
}

impl Known {
    pub fn costs(&self) -> impl Iterator<Item = Cost> {
        let main = (self.main_cost > 0).then_some(Cost {
            resource: 0,
            amount: self.main_cost,
        });
        main.into_iter().chain(self.other_costs.iter().copied())
    }
}

impl Blueprint {
    /// The slot that gains when `known` is charged.
    pub fn slot_charged_by(&self, known: &Known) -> usize {
        known
            .skill
            .timing
            .charges
            .and_then(|fed| self.slot_of(fed))
            .unwrap_or(known.slot)
    }
    pub fn slot_of(&self, skill: SkillId) -> Option<usize> {
        self.skills.iter().position(|known| known.skill.id == skill)
    }
}

pub(super) fn compile(
    species: Option<SpeciesId>,
    written: &pack::Actor,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Blueprint {
    let errors = checker.errors();
    let (stats, max_hp) = stats(written, at.key("stats"), rules, checker);
    let resources = resources(written, at.key("resources"), checker);
    let (no_ai, no_movement) = (pack::Ai::new(), pack::Movement::new());
    let (written_ai, at_ai) = (written.ai.as_ref().unwrap_or(&no_ai), at.key("ai"));
    let habits = Habits {
        range: (written.range.as_ref()).map(|range| skill::range(range, at.key("range"), checker)),
        rolls: Rolls::compile(
            written.damage.as_ref(),
            &written.parts,
            written.recoil.as_ref(),
            at,
            rules,
            checker,
        ),
        targeting: (written_ai.targeting.as_ref())
            .map(|own| targeting::compile(own, at_ai.key("targeting"), rules, checker)),
    };
    let (skills, slots) = skills(
        written,
        at.key("skills"),
        &resources,
        &habits,
        rules,
        checker,
    );
    checker.list(at.key("types"), written.types.iter()).count();
    let ai = ai::compile(written_ai, at_ai, &skills, &slots, rules, checker);
    let movement = written.movement.as_ref().unwrap_or(&no_movement);
    let movement = movement::compile(movement, at.key("movement"), rules, checker);
    let nonzero_stats = stats.iter().filter(|&&(_, value)| value != 0);
    Blueprint {
        species,
        customised: None,
        features: nonzero_stats
            .map(|(stat, _)| stat.features())
            .chain(skills.iter().map(|known| known.skill.features(rules)))
            .chain([
                ai.features(),
                movement.features(),
                Features::EXTENDED.when(!written.hooks.is_empty()),
            ])
            .collect(),
        ai,
        movement,
        hooks: checker.hooks(at.key("hooks"), &written.hooks, &rules.extensions),
        capture_rate: checker
            .percent(at.key("capture_rate"), written.capture_rate)
            .unwrap_or(0),
        stats,
        max_hp,
        skills,
        resources,
        is_sound: checker.errors() == errors,
    }
}

fn stats(
    written: &pack::Actor,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> (Box<[(StatId, i32)]>, i32) {
    let max_hp = checker.required(at.key("max_hp"), written.stats.get("max_hp"));
    let max_hp = max_hp.map_or(1, |&hp| {
        checker.within(at.key("max_hp"), hp, 1..=limits::STAT)
    });
    let others = checker.list(at, written.stats.iter());
    let others = others.filter(|(name, _)| *name != "max_hp");
    let used = others.filter_map(|(name, &value)| {
        let value = checker.within(at.key(name), value, ANY_STAT);
        Some((rules.stats.find(name)?, value))
    });
    (used.chain([(StatId::MAX_HP, max_hp)]).collect(), max_hp)
}

fn resources(written: &pack::Actor, at: At, checker: &mut Checker) -> Box<[Resource]> {
    let listed = checker.list(at, written.resources.iter());
    let compile = |(name, resource): (&String, &pack::Resource)| {
        let at = at.key(name);
        let max = checker.required(at.key("max"), resource.max);
        let max = max.map_or(limits::STAT, |max| {
            checker.within(at.key("max"), max, ANY_AMOUNT)
        });
        Resource {
            name: name.clone(),
            max,
            start: (resource.start)
                .map_or(max, |start| checker.within(at.key("start"), start, 0..=max)),
            refresh: checker.number(at.key("refresh"), resource.refresh, ANY_STAT),
        }
    };
    listed.map(compile).collect()
}

fn skills(
    written: &pack::Actor,
    at: At,
    resources: &[Resource],
    habits: &Habits,
    rules: &Rules,
    checker: &mut Checker,
) -> (Box<[Known]>, BTreeMap<SkillId, usize>) {
    let (mut known, mut slots) = (Vec::new(), BTreeMap::new());
    for (index, id) in checker.list(at, written.skills.iter().enumerate()) {
        let at = at.index(index);
        let Some(handle) = checker.find(at, "skill", id, &rules.skills) else {
            continue;
        };
        if slots.contains_key(&handle) {
            checker.warn(at, || format!("`{id}` is listed twice, and counts once"));
            continue;
        }
        let skill = rules.skills[handle].wielded(habits, rules);
        let cost = skill.cost.iter().map(|(name, amount)| Cost {
            resource: (resources.binary_search_by(|own| own.name.cmp(name))).unwrap_or(usize::MAX),
            amount: *amount,
        });
        let (main, others): (Vec<_>, Vec<_>) = cost.partition(|cost| cost.resource == 0);
        slots.insert(handle, known.len());
        known.push(Known {
            skill,
            slot: known.len(),
            main_cost: main.first().map_or(0, |cost| cost.amount),
            other_costs: others.into(),
        });
    }
    (known.into(), slots)
}
