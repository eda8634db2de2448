//! The members of a party, in the order they joined.

use rpds::RedBlackTreeSetSync;

use super::SharedMap;
use crate::battle::Vitals;
use crate::ruleset::Rules;
use crate::ruleset::actor::member::{Casting, Member};

/// One member.
#[derive(Clone)]
pub(super) struct Companion {
    /// Its id and its blueprint; what it carries is in `vitals` alone.
    pub member: Member,
    pub is_active: bool,
    /// Towards its next level.
    pub xp: i64,
    pub vitals: Vitals,
}

impl Companion {
    pub fn new(member: &Member, is_active: bool, rules: &Rules) -> Self {
        let blueprint = &member.blueprint;
        let spent = member
            .pp
            .iter()
            .map(|&(slot, pp)| (&blueprint.skills[slot].skill, pp))
            .filter(|(skill, pp)| *pp < skill.max_pp);
        let vitals = Vitals {
            hp: member.hp.unwrap_or_else(|| blueprint.max_hp(rules)),
            pp: spent
                .filter_map(|(skill, pp)| Some((rules.skill_id(skill.id)?.into(), pp)))
                .collect(),
            ..Vitals::default()
        };
        Self {
            member: Member::new(&member.stem, blueprint),
            is_active,
            xp: 0,
            vitals,
        }
    }

    pub fn id(&self) -> &str {
        &self.member.stem
    }

    pub fn is_standing(&self) -> bool {
        self.vitals.hp > 0
    }

    /// As it enters a battle.
    pub fn fielded(&self) -> Member {
        Member {
            hp: Some(self.vitals.hp),
            casting: Casting::Party,
            ..self.member.clone()
        }
    }

    /// Takes on what it came out of a battle with. The PP of skills that it has put aside stays as it was.
    pub fn carry(&mut self, mut vitals: Vitals, rules: &Rules) {
        let blueprint = &self.member.blueprint;
        let is_put_aside = |id: &str| {
            rules
                .skills
                .find(id)
                .is_some_and(|skill| blueprint.slot_of(skill).is_none())
        };
        vitals.pp.extend(
            std::mem::take(&mut self.vitals.pp)
                .into_iter()
                .filter(|(id, _)| is_put_aside(id)),
        );
        self.vitals = vitals;
        self.fit_vitals(rules);
    }

    pub fn fit_vitals(&mut self, rules: &Rules) {
        self.vitals.keep_what_lasts(&self.member.blueprint, rules);
    }
}

/// Looking a member up, changing it and listing the active all take no longer in a large party.
#[derive(Clone, Default)]
pub(super) struct Roster {
    /// By a number that grows with each who joins.
    members: SharedMap<u64, Companion>,
    numbers: SharedMap<String, u64>,
    active: RedBlackTreeSetSync<u64>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.members.size()
    }

    pub fn active_count(&self) -> usize {
        self.active.size()
    }

    pub fn get(&self, id: &str) -> Option<&Companion> {
        self.members.get(self.numbers.get(id)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Companion> {
        self.members.values()
    }

    pub fn active(&self) -> impl Iterator<Item = &Companion> {
        self.active
            .iter()
            .filter_map(|number| self.members.get(number))
    }

    /// In the place of the member with the same id, or else last.
    pub fn put(&mut self, companion: Companion) {
        let number = self
            .numbers
            .get(companion.id())
            .copied()
            .unwrap_or_else(|| {
                let number = self.members.last().map_or(0, |(last, _)| last + 1);
                self.numbers.insert_mut(companion.id().into(), number);
                number
            });
        if companion.is_active {
            self.active.insert_mut(number);
        } else {
            self.active.remove_mut(&number);
        }
        self.members.insert_mut(number, companion);
    }

    pub fn remove(&mut self, id: &str) {
        if let Some(&number) = self.numbers.get(id) {
            self.members.remove_mut(&number);
            self.active.remove_mut(&number);
            self.numbers.remove_mut(id);
        }
    }
}
