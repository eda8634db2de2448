//! The members of a party, in the order they joined.

use std::sync::Arc;

use rpds::RedBlackTreeSetSync;

use super::SharedMap;
use super::roster_hash::{MemberHash, RosterHash};
use crate::battle::Vitals;
use crate::gather::Gather;
use crate::ruleset::Rules;
use crate::ruleset::actor::member::{Casting, Member};
use crate::{Ruleset, StateHash, pack};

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
                .gather(),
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

    /// What makes it again, as a save keeps it.
    pub fn spec(&self, rules: &Rules) -> pack::Member {
        self.member.blueprint.spec(rules).id(self.id())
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

    /// By `StatId`.
    pub fn stats(&self, rules: &Rules) -> Vec<i32> {
        self.vitals.stats(&self.member.blueprint, rules)
    }

    pub fn max_hp(&self, rules: &Rules) -> i32 {
        self.vitals.max_hp(&self.member.blueprint, rules)
    }

    pub fn fit_vitals(&mut self, rules: &Rules) {
        self.vitals.keep_what_lasts(&self.member.blueprint, rules);
    }
}

/// Only [`all`](Self::all) takes longer in a large party. Whatever a command asks for has an index.
#[derive(Clone)]
pub(super) struct Roster {
    ruleset: Ruleset,
    /// By a number that grows with each who joins.
    members: SharedMap<u64, Entry>,
    numbers: SharedMap<String, u64>,
    active: Numbers,
    standing_reserves: Numbers,
    unrested: Numbers,
    hash: RosterHash,
}

type Numbers = RedBlackTreeSetSync<u64>;

/// A member, and what has been worked out from it.
struct Entry {
    companion: Companion,
    max_hp: i32,
    hash: MemberHash,
}

impl Roster {
    pub fn new(ruleset: &Ruleset) -> Self {
        Self {
            ruleset: ruleset.clone(),
            members: SharedMap::default(),
            numbers: SharedMap::default(),
            active: Numbers::default(),
            standing_reserves: Numbers::default(),
            unrested: Numbers::default(),
            hash: RosterHash::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.members.size()
    }

    pub fn active_count(&self) -> usize {
        self.active.size()
    }

    /// A digest of every member, and of their order.
    pub fn hash(&self) -> StateHash {
        self.hash.finish()
    }

    pub fn get(&self, id: &str) -> Option<&Companion> {
        Some(&self.members.get(self.numbers.get(id)?)?.companion)
    }

    pub fn all(&self) -> impl Iterator<Item = &Companion> {
        self.members.values().map(|entry| &entry.companion)
    }

    pub fn active(&self) -> impl Iterator<Item = &Companion> {
        self.among(&self.active)
    }

    pub fn standing_reserves(&self) -> impl Iterator<Item = &Companion> {
        self.among(&self.standing_reserves)
    }

    /// Those whom a rest would change.
    pub fn unrested(&self) -> impl Iterator<Item = &Companion> {
        self.among(&self.unrested)
    }

    fn among<'a>(&'a self, numbers: &'a Numbers) -> impl Iterator<Item = &'a Companion> {
        numbers.iter().map(|number| &self.members[number].companion)
    }

    /// In the place of the member with the same id, or else last.
    pub fn put(&mut self, companion: Companion) {
        let number = self.numbers.get(companion.id()).copied();
        let old = number.map(|number| &self.members[&number]);
        let entry = Entry::new(companion, old, self.ruleset.rules());
        let number = match number.zip(old) {
            Some((number, old)) => {
                self.hash.replace(&old.hash, &entry.hash);
                number
            }
            None => {
                let last = self.members.last();
                self.hash
                    .push(last.map(|(_, last)| &last.hash), &entry.hash);
                let number = last.map_or(0, |(last, _)| last + 1);
                self.numbers.insert_mut(entry.companion.id().into(), number);
                number
            }
        };
        self.index(number, Some(&entry));
        self.members.insert_mut(number, entry);
    }

    pub fn remove(&mut self, id: &str) {
        let Some(&number) = self.numbers.get(id) else {
            return;
        };
        let neighbours = [
            self.members.range(..number).next_back(),
            self.members.range(number + 1..).next(),
        ];
        let [before, after] = neighbours.map(|found| found.map(|(_, entry)| &entry.hash));
        self.hash.remove(before, &self.members[&number].hash, after);
        self.index(number, None);
        self.members.remove_mut(&number);
        self.numbers.remove_mut(id);
    }

    fn index(&mut self, number: u64, entry: Option<&Entry>) {
        let mark = |numbers: &mut Numbers, belongs: fn(&Entry) -> bool| {
            // Writing to a shared set copies a path of it, even when nothing changes.
            match (entry.is_some_and(belongs), numbers.contains(&number)) {
                (true, false) => numbers.insert_mut(number),
                (false, true) => _ = numbers.remove_mut(&number),
                _ => {}
            }
        };
        mark(&mut self.active, |entry| entry.companion.is_active);
        mark(&mut self.standing_reserves, |entry| {
            !entry.companion.is_active && entry.companion.is_standing()
        });
        mark(&mut self.unrested, |entry| !entry.is_rested());
    }
}

impl Entry {
    /// Takes from the member's `old` entry whatever still holds.
    fn new(companion: Companion, old: Option<&Self>, rules: &Rules) -> Self {
        let blueprint = &companion.member.blueprint;
        let old = old.filter(|old| Arc::ptr_eq(&old.companion.member.blueprint, blueprint));
        Self {
            max_hp: old.map_or_else(|| blueprint.max_hp(rules), |old| old.max_hp),
            hash: match old {
                Some(old) => old.hash.updated(&old.companion, &companion),
                None => MemberHash::of(&companion, rules),
            },
            companion,
        }
    }

    fn is_rested(&self) -> bool {
        let rested = Vitals {
            hp: self.max_hp,
            ..Vitals::default()
        };
        self.companion.vitals == rested
    }
}
