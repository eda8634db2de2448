//! A digest of a roster that is kept up as members change, so that reading it walks nobody.
//!
//! It is a sum, with a term for each member and one for each pair of neighbours. Ids are unique, so the pairs fix the
//! order. No term depends on how the roster came to be, so a loaded one has the same sum.

use std::sync::Arc;

use serde_json::json;

use super::SharedMap;
use super::roster::Companion;
use crate::StateHash;
use crate::ruleset::Rules;

/// The digests of one member's parts, so that only a part which has changed is written out again.
#[derive(Clone, Copy)]
struct MemberHash {
    id: u64,
    spec: u64,
    vitals: u64,
    whole: u64,
}

impl MemberHash {
    fn of(companion: &Companion, rules: &Rules) -> Self {
        Self::from_parts(
            StateHash::of(&json!(companion.id())).into(),
            StateHash::of(&json!(companion.spec(rules))).into(),
            None,
            companion,
        )
    }

    /// This, which is of `old`, for a member with the same id and blueprint.
    fn updated(self, old: &Companion, new: &Companion) -> Self {
        let vitals = (old.vitals == new.vitals).then_some(self.vitals);
        Self::from_parts(self.id, self.spec, vitals, new)
    }

    fn from_parts(id: u64, spec: u64, known_vitals: Option<u64>, companion: &Companion) -> Self {
        let Companion {
            member: _,
            is_active,
            xp,
            vitals,
            offered,
        } = companion;
        let vitals = known_vitals.unwrap_or_else(|| StateHash::of(&json!(vitals)).into());
        let mut parts = vec![spec, vitals, (*is_active).into(), xp.cast_unsigned()];
        parts.extend(
            offered
                .iter()
                .map(|skill| u64::from(StateHash::of_text(skill))),
        );
        Self {
            id,
            spec,
            vitals,
            whole: StateHash::of_numbers(&parts).into(),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct RosterHash {
    sum: u64,
    /// By the roster's own numbers.
    members: SharedMap<u64, MemberHash>,
}

impl RosterHash {
    /// In the place of `old`, or else last.
    pub fn put(&mut self, number: u64, old: Option<&Companion>, new: &Companion, rules: &Rules) {
        let known = self.members.get(&number).copied();
        let is_same = |old: &&Companion| Arc::ptr_eq(&old.member.blueprint, &new.member.blueprint);
        let hash = match known.zip(old.filter(is_same)) {
            Some((known, old)) => known.updated(old, new),
            None => MemberHash::of(new, rules),
        };
        if known.is_none() {
            self.exchange(0, pair(self.members.last().map(|(_, last)| last), &hash));
        }
        self.exchange(known.map_or(0, |known| known.whole), hash.whole);
        self.members.insert_mut(number, hash);
    }

    pub fn remove(&mut self, number: u64) {
        let neighbours = [
            self.members.range(..number).next_back(),
            self.members.range(number + 1..).next(),
        ];
        let [before, after] = neighbours.map(|found| found.map(|(_, &hash)| hash));
        let (before, leaver) = (before.as_ref(), self.members[&number]);
        self.exchange(leaver.whole, 0);
        self.exchange(pair(before, &leaver), 0);
        if let Some(after) = &after {
            self.exchange(pair(Some(&leaver), after), pair(before, after));
        }
        self.members.remove_mut(&number);
    }

    pub fn finish(&self) -> StateHash {
        self.sum.into()
    }

    fn exchange(&mut self, old_term: u64, new_term: u64) {
        self.sum = self.sum.wrapping_sub(old_term).wrapping_add(new_term);
    }
}

fn pair(before: Option<&MemberHash>, member: &MemberHash) -> u64 {
    StateHash::of_numbers(&[before.map_or(0, |before| before.id), member.id]).into()
}
