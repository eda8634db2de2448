//! Equipment and abilities, checked, and what all of an actor's come to together.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::pack::syntax::table::Table;
use crate::pack::{self, At, Map, Pack};
use crate::ruleset::check::{ANY_AMOUNT, Checker};
use crate::ruleset::formula::Surroundings;
use crate::ruleset::skill::set::SkillSet;
use crate::ruleset::skill::{self, Skill};
use crate::ruleset::traits::{self, Holding, Keys, Traits, keys};
use crate::ruleset::{AbilityId, Bearer, EquipmentId, Handle, Rules, SkillId};

/// A piece of equipment, an ability, or what the pack gives every actor.
#[derive(Default)]
pub(crate) struct Gear {
    slot: Option<String>,
    traits: Traits,
    skills: Vec<SkillId>,
    abilities: Vec<AbilityId>,
    changes: Vec<(SkillSet, pack::Skill)>,
    gear_score: i64,
}

/// All that an actor has besides its own keys.
#[derive(Default)]
pub(crate) struct Loadout<'a> {
    pub traits: Traits,
    pub bearers: Vec<Bearer>,
    /// Each with the id of the piece that gives it, which pays for it first.
    pub skills: Vec<(SkillId, Option<&'a str>)>,
    changes: Vec<&'a (SkillSet, pack::Skill)>,
    pub gear_score: i64,
}

pub(crate) fn by_tag(pack: &Pack) -> Map<Vec<Bearer>> {
    let worn = (0..)
        .zip(pack.equipment.values())
        .map(|(index, own)| (Bearer::Equipment(Handle::from_index(index)), &own.tags));
    let had = (0..)
        .zip(pack.abilities.values())
        .map(|(index, own)| (Bearer::Ability(Handle::from_index(index)), &own.tags));
    let mut tagged = Map::<Vec<_>>::new();
    for (bearer, tags) in worn.chain(had) {
        tags.iter()
            .for_each(|tag| tagged.entry(tag.clone()).or_default().push(bearer));
    }
    tagged
}

impl Rules {
    /// The equipment and the abilities that have this id or tag.
    pub fn gear_called(&self, name: &str) -> Vec<Bearer> {
        let named = [
            self.equipment.find(name).map(Bearer::Equipment),
            self.abilities.find(name).map(Bearer::Ability),
        ];
        (named.into_iter().flatten())
            .chain(self.gear_tags.get(name).into_iter().flatten().copied())
            .collect()
    }
}

impl Gear {
    /// With the keys that all gear has.
    fn new(
        keys: Keys,
        [skills, abilities]: [&[String]; 2],
        bearer: Bearer,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Self {
        Self {
            traits: traits::compile(keys, Holding::Gear(bearer), at, rules, checker),
            skills: checker.find_all(at.key("skills"), "skill", skills, &rules.skills),
            abilities: checker.find_all(
                at.key("abilities"),
                "ability",
                abilities,
                &rules.abilities,
            ),
            ..Self::default()
        }
    }

    pub fn grants(&self, skill: SkillId) -> bool {
        self.skills.contains(&skill)
    }

    pub fn has_resource(&self, name: &str) -> bool {
        self.traits.resources.iter().any(|own| *own.name == *name)
    }
}

pub(crate) fn ability(
    id: AbilityId,
    written: &pack::Ability,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Gear {
    let (granted, bearer) = ([&written.skills[..], &[]], Bearer::Ability(id));
    let gear = Gear::new(keys!(written), granted, bearer, at, rules, checker);
    Gear {
        changes: changes(&written.changes, at.key("changes"), pack, rules, checker),
        ..gear
    }
}

pub(crate) fn equipment(
    id: EquipmentId,
    written: &pack::Equipment,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Gear {
    let surroundings = Surroundings {
        holder: rules.equipment.id(id).map(Into::into),
        ..Surroundings::default()
    };
    let wearers = written.worn_by.as_deref().unwrap_or_default();
    checker.find_all(at.key("worn_by"), "actor", wearers, &rules.actors);
    let (granted, bearer) = (
        [&written.skills[..], &written.abilities],
        Bearer::Equipment(id),
    );
    let gear = checker.in_place(surroundings, |checker| {
        Gear::new(keys!(written), granted, bearer, at, rules, checker)
    });
    Gear {
        slot: written.slot.clone(),
        changes: changes(&written.changes, at.key("changes"), pack, rules, checker),
        gear_score: checker
            .number(at.key("gear_score"), written.gear_score, ANY_AMOUNT)
            .into(),
        ..gear
    }
}

pub(crate) fn common(
    written: &pack::Settings,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Gear {
    let granted = [&written.skills[..], &written.abilities];
    Gear::new(keys!(written), granted, Bearer::Rules, at, rules, checker)
}

fn changes(
    written: &Map<pack::Skill>,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<(SkillSet, pack::Skill)> {
    let listed = checker.list(at, written.iter());
    let compile = |(name, change): (&String, &pack::Skill)| {
        let at = at.key(name);
        let fixed = [
            ("name", change.name.is_some()),
            ("description", change.description.is_some()),
            ("meta", !change.meta.is_empty()),
            ("text", change.text.is_some()),
            ("tags", !change.tags.is_empty()),
            ("max_pp", change.max_pp.is_some()),
            ("modifiers", !change.modifiers.is_empty()),
            ("triggers", !change.triggers.is_empty()),
            ("resources", !change.resources.is_empty()),
        ];
        checker.all_need(
            at,
            &fixed,
            false,
            "the skill itself, and cannot be changed by who holds it",
        );
        let (set, errors) = (
            SkillSet::compile(name, at, rules, checker)?,
            checker.errors(),
        );
        for &skill in set.all() {
            checker.needs(
                at,
                rules.item_of(skill).is_some() && set.all().len() == 1,
                false,
                "a skill, and this is an item",
            );
            if checker.errors() == errors {
                changed(skill, [change], at, pack, rules, checker);
            }
        }
        Some((set, change.clone()))
    };
    listed.filter_map(compile).collect()
}

/// A skill with each of `changes` laid over it. The skill's own faults have been reported where it stands.
fn changed<'a>(
    id: SkillId,
    changes: impl IntoIterator<Item = &'a pack::Skill>,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Skill> {
    let mut changes = changes.into_iter().peekable();
    changes.peek().filter(|_| checker.errors() == 0)?;
    let mut written = pack.skills.get(rules.skills.id(id)?)?.clone();
    for change in changes {
        // Either form takes the place of the other.
        if change.effect.is_some() || !change.effects.is_empty() {
            (written.effect, written.effects) = (None, Vec::new());
        }
        written.merge(change);
    }
    let warns = std::mem::replace(&mut checker.warns, false);
    let skill = skill::compile(id, &written, at, rules, checker);
    checker.warns = warns;
    Some(skill)
}

impl<'a> Loadout<'a> {
    /// Its abilities, then its equipment, then what the pack gives everyone.
    pub fn new(written: &'a pack::Actor, at: At, rules: &'a Rules, checker: &mut Checker) -> Self {
        let worn = worn(
            written.equipment.as_deref().unwrap_or_default(),
            at.key("equipment"),
            rules,
            checker,
        );
        let own = written.abilities.as_deref().unwrap_or_default();
        let own = checker.find_all(at.key("abilities"), "ability", own, &rules.abilities);
        let granted = worn
            .iter()
            .map(|&piece| &rules.equipment[piece])
            .chain([&rules.common]);
        let mut loadout = Self::default();
        for &ability in own.iter().chain(granted.flat_map(|gear| &gear.abilities)) {
            if !loadout.bearers.contains(&Bearer::Ability(ability)) {
                loadout.bearers.push(Bearer::Ability(ability));
                loadout.add(&rules.abilities[ability], None);
            }
        }
        for piece in worn {
            loadout.bearers.push(Bearer::Equipment(piece));
            loadout.add(&rules.equipment[piece], rules.equipment.id(piece));
        }
        loadout.add(&rules.common, None);
        loadout
    }

    fn add(&mut self, gear: &'a Gear, piece: Option<&'a str>) {
        self.traits.extend(&gear.traits);
        self.skills
            .extend(gear.skills.iter().map(|&skill| (skill, piece)));
        self.changes.extend(&gear.changes);
        self.gear_score += gear.gear_score;
    }

    /// A skill as this loadout has it.
    pub fn skill(
        &self,
        id: SkillId,
        at: At,
        pack: &Pack,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Arc<Skill> {
        let changes = self.changes.iter().filter(|change| change.0.contains(id));
        changed(
            id,
            changes.map(|change| &change.1),
            at,
            pack,
            rules,
            checker,
        )
        .map_or_else(|| Arc::clone(&rules.skills[id]), Arc::new)
    }
}

fn worn(ids: &[String], at: At, rules: &Rules, checker: &mut Checker) -> Vec<EquipmentId> {
    const MOST: usize = 100;
    if ids.len() > MOST {
        checker.error(at, || {
            format!("an actor may have {MOST} pieces of equipment")
        });
    }
    let mut slots = BTreeMap::new();
    let find = |(index, id): (usize, &String)| {
        let piece = checker.find(at.index(index), "equipment", id, &rules.equipment)?;
        if let Some(slot) = &rules.equipment[piece].slot
            && let Some(earlier) = slots.insert(slot, id.clone())
        {
            checker.error(at.index(index), || {
                format!("`{earlier}` and `{id}` both go in the slot `{slot}`")
            });
        }
        Some(piece)
    };
    ids.iter().enumerate().take(MOST).filter_map(find).collect()
}
