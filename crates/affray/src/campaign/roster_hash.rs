//! A digest of a roster that is kept up as members change, so that reading it walks nobody.
//!
//! It is a sum, with a term for each member and one for each pair of neighbours. Ids are unique, so the pairs fix the
//! order. No term depends on how the roster came to be, so a loaded one has the same sum.

use serde_json::json;

use super::roster::Companion;
use crate::StateHash;
use crate::ruleset::Rules;

/// The digests of one member's parts, so that only a part which has changed is written out again.
#[derive(Clone, Copy)]
pub(super) struct MemberHash {
    id: u64,
    spec: u64,
    vitals: u64,
    whole: u64,
}

impl MemberHash {
    pub fn of(companion: &Companion, rules: &Rules) -> Self {
        Self::from_parts(
            StateHash::of(&json!(companion.id())).into(),
            StateHash::of(&json!(companion.spec(rules))).into(),
            None,
            companion,
        )
    }

    /// This, which is of `old`, for a member with the same id and blueprint.
    pub fn updated(self, old: &Companion, new: &Companion) -> Self {
        let vitals = (old.vitals == new.vitals).then_some(self.vitals);
        Self::from_parts(self.id, self.spec, vitals, new)
    }

    fn from_parts(id: u64, spec: u64, known_vitals: Option<u64>, companion: &Companion) -> Self {
        let Companion {
            member: _,
            is_active,
            xp,
            vitals,
        } = companion;
        let vitals = known_vitals.unwrap_or_else(|| StateHash::of(&json!(vitals)).into());
        let parts = [spec, vitals, (*is_active).into(), xp.cast_unsigned()];
        Self {
            id,
            spec,
            vitals,
            whole: StateHash::of_numbers(&parts).into(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct RosterHash(u64);

impl RosterHash {
    pub fn push(&mut self, last: Option<&MemberHash>, joiner: &MemberHash) {
        self.exchange(0, joiner.whole);
        self.exchange(0, pair(last, joiner));
    }

    pub fn replace(&mut self, old: &MemberHash, new: &MemberHash) {
        self.exchange(old.whole, new.whole);
    }

    pub fn remove(
        &mut self,
        before: Option<&MemberHash>,
        leaver: &MemberHash,
        after: Option<&MemberHash>,
    ) {
        self.exchange(leaver.whole, 0);
        self.exchange(pair(before, leaver), 0);
        if let Some(after) = after {
            self.exchange(pair(Some(leaver), after), pair(before, after));
        }
    }

    pub fn finish(self) -> StateHash {
        self.0.into()
    }

    fn exchange(&mut self, old_term: u64, new_term: u64) {
        self.0 = self.0.wrapping_sub(old_term).wrapping_add(new_term);
    }
}

fn pair(before: Option<&MemberHash>, member: &MemberHash) -> u64 {
    StateHash::of_numbers(&[before.map_or(0, |before| before.id), member.id]).into()
}
