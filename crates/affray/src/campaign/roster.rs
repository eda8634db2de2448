//! The members of a party, in the order they joined.

use rpds::RedBlackTreeSetSync;

use super::SharedMap;
use super::roster_hash::RosterHash;
use crate::battle::Vitals;
use crate::gather::Gather;
use crate::ruleset::Rules;
use crate::ruleset::actor::member::{Member, MemberKind};
use crate::ruleset::resource::{Resource, split_name};
use crate::{ActorId, Ruleset, StateHash, View, pack};

/// One member.
#[derive(Clone)]
pub(super) struct Companion {
    /// Its id and its blueprint; what it carries is in `vitals` alone.
    pub member: Member,
    pub is_active: bool,
    /// Towards its next level.
    pub xp: i64,
    pub vitals: Vitals,
    /// The skills that it could learn in place of others.
    pub offered: Vec<String>,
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
            offered: Vec::new(),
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
            kind: MemberKind::Party,
            ..self.member.clone()
        }
    }

    /// Takes on what it came out of a battle with. The PP of skills that it has put aside stays as it was.
    pub fn carry(&mut self, battle: View, actor: ActorId, rules: &Rules) {
        self.vitals.update(battle, actor);
        self.fit_vitals(rules);
    }

    /// By `StatId`.
    pub fn stats(&self, rules: &Rules) -> Vec<i32> {
        self.vitals.stats(&self.member.blueprint, rules)
    }

    pub fn max_hp(&self, rules: &Rules) -> i32 {
        self.vitals.max_hp(&self.member.blueprint, rules)
    }

    pub fn amount_of(&self, resource: &Resource) -> i32 {
        let kept = self.vitals.resources.get(&*resource.name);
        kept.copied().unwrap_or(resource.start)
    }

    pub fn fit_vitals(&mut self, rules: &Rules) {
        self.vitals.keep_what_lasts(&self.member.blueprint, rules);
    }

    /// Restores all but the resources of its equipment: a rest mends no weapon.
    pub fn rest(&mut self, rules: &Rules) {
        let mut resources = std::mem::take(&mut self.vitals.resources);
        resources.retain(|name, _| is_of_equipment(name, rules));
        self.vitals = Vitals {
            hp: self.member.blueprint.max_hp(rules),
            resources,
            ..Vitals::default()
        };
    }

    /// Whether it is active, a standing reserve, and unrested.
    fn indexes(&self, rules: &Rules) -> [bool; 3] {
        let Vitals {
            hp,
            pp,
            resources,
            statuses,
        } = &self.vitals;
        let is_rested = *hp == self.member.blueprint.max_hp(rules)
            && pp.is_empty()
            && resources.keys().all(|name| is_of_equipment(name, rules))
            && statuses.is_empty();
        [
            self.is_active,
            !self.is_active && self.is_standing(),
            !is_rested,
        ]
    }
}

fn is_of_equipment(resource: &str, rules: &Rules) -> bool {
    split_name(resource)
        .0
        .is_some_and(|holder| rules.equipment.find(holder).is_some())
}

/// The most members that a hash writes out; a larger roster gives its running digest. Changing this changes hashes.
const HASHED_AS_SAVED: usize = 100;

/// Only [`all`](Self::all) takes longer in a large party. Whatever a command asks for has an index.
#[derive(Clone)]
pub(super) struct Roster {
    ruleset: Ruleset,
    /// By a number that grows with each who joins.
    members: SharedMap<u64, Companion>,
    numbers: SharedMap<String, u64>,
    active: Numbers,
    standing_reserves: Numbers,
    unrested: Numbers,
    /// Only while it is large.
    hash: Option<RosterHash>,
}

type Numbers = RedBlackTreeSetSync<u64>;

impl Roster {
    pub fn new(ruleset: &Ruleset) -> Self {
        Self {
            ruleset: ruleset.clone(),
            members: SharedMap::default(),
            numbers: SharedMap::default(),
            active: Numbers::default(),
            standing_reserves: Numbers::default(),
            unrested: Numbers::default(),
            hash: None,
        }
    }

    pub fn len(&self) -> usize {
        self.members.size()
    }

    pub fn active_count(&self) -> usize {
        self.active.size()
    }

    /// A digest of every member and of their order, if they are too many to write out.
    pub fn hash(&self) -> Option<StateHash> {
        self.hash
            .as_ref()
            .filter(|_| self.len() > HASHED_AS_SAVED)
            .map(RosterHash::finish)
    }

    pub fn get(&self, id: &str) -> Option<&Companion> {
        self.members.get(self.numbers.get(id)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Companion> {
        self.members.values()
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
        numbers.iter().map(|number| &self.members[number])
    }

    /// In the place of the member with the same id, or else last.
    pub fn put(&mut self, companion: Companion) {
        let number = self.numbers.get(companion.id()).copied();
        let number = number.unwrap_or_else(|| {
            let number = self.members.last().map_or(0, |(last, _)| last + 1);
            self.numbers.insert_mut(companion.id().into(), number);
            number
        });
        let rules = self.ruleset.rules();
        if let Some(hash) = &mut self.hash {
            hash.put(number, self.members.get(&number), &companion, rules);
        }
        let belongs = companion.indexes(rules);
        self.members.insert_mut(number, companion);
        if self.hash.is_none() && self.len() > HASHED_AS_SAVED {
            let hash = self.hash.insert(RosterHash::default());
            (self.members.iter()).for_each(|(&number, own)| hash.put(number, None, own, rules));
        }
        self.index(number, belongs);
    }

    /// Changes a member where it is, if there is such a one. Its id must stay.
    pub fn edit(&mut self, id: &str, change: impl FnOnce(&mut Companion)) {
        let Some((number, companion)) = (self.numbers.get(id))
            .and_then(|&number| Some((number, self.members.get_mut(&number)?)))
        else {
            return;
        };
        let rules = self.ruleset.rules();
        let (old, belonged) = (
            self.hash.as_ref().map(|_| companion.clone()),
            companion.indexes(rules),
        );
        change(companion);
        if let Some(hash) = &mut self.hash {
            hash.put(number, old.as_ref(), companion, rules);
        }
        let belongs = companion.indexes(rules);
        if belongs != belonged {
            self.index(number, belongs);
        }
    }

    pub fn remove(&mut self, id: &str) {
        let Some(&number) = self.numbers.get(id) else {
            return;
        };
        self.hash.iter_mut().for_each(|hash| hash.remove(number));
        self.index(number, [false; 3]);
        self.members.remove_mut(&number);
        self.numbers.remove_mut(id);
    }

    fn index(&mut self, number: u64, belongs: [bool; 3]) {
        let indexes = [
            &mut self.active,
            &mut self.standing_reserves,
            &mut self.unrested,
        ];
        for (numbers, belongs) in indexes.into_iter().zip(belongs) {
            // Writing to a shared set copies a path of it, even when nothing changes.
            match (belongs, numbers.contains(&number)) {
                (true, false) => numbers.insert_mut(number),
                (false, true) => _ = numbers.remove_mut(&number),
                _ => {}
            }
        }
    }
}
