//! What is counted of one encounter, or of a whole run.
//!
//! It is all whole numbers, and all keyed by id, so the order in which battles are added changes nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::distribution::Bins;

pub(crate) trait Merge {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    #[inline(always)]
    fn merge(&mut self, other: &Self) {
        // A saturating add takes four instructions, and this takes two.
        let is_too_much;
        (*self, is_too_much) = self.overflowing_add(*other);
        if is_too_much {
            std::hint::cold_path();
            *self = Self::MAX;
        }
    }
}

impl Merge for Bins {
    fn merge(&mut self, other: &Self) {
        Bins::merge(self, other);
    }
}

impl<T: Merge + Default> Merge for BTreeMap<String, T> {
    fn merge(&mut self, other: &Self) {
        for (id, more) in other {
            self.entry(id.clone()).or_default().merge(more);
        }
    }
}

macro_rules! counts {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub(crate) struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        impl Merge for $name {
            fn merge(&mut self, other: &Self) {
                $(Merge::merge(&mut self.$field, &other.$field);)*
            }
        }
    )*};
}

counts! {
    struct Counts {
        teams: BTreeMap<String, TeamCounts>,
        draws: u64,
        /// The draws that the round cap made.
        capped: u64,
        rounds: Bins,
        turns: Bins,
    }

    struct TeamCounts {
        wins: u64,
        /// In percent, when it won.
        hp_left: Bins,
        actors: BTreeMap<String, ActorCounts>,
    }

    struct ActorCounts {
        battles: u64,
        survived: u64,
        fell_before_acting: u64,
        turns: u64,
        turns_lost: u64,
        passes: u64,
        damage_taken: u64,
        healing_taken: u64,
        /// What it did with no skill has an empty id.
        skills: BTreeMap<String, SkillCounts>,
        statuses: BTreeMap<String, StatusCounts>,
    }

    struct SkillCounts {
        uses: u64,
        charges: u64,
        hits: u64,
        criticals: u64,
        misses: u64,
        damage: u64,
        /// By the statuses that it applied.
        tick_damage: u64,
        healing: u64,
    }

    struct StatusCounts {
        applied: u64,
        turns: u64,
        damage: u64,
        healing: u64,
    }
}

impl Counts {
    pub fn battles(&self) -> u64 {
        self.rounds.battles()
    }

    /// Whether each battle has one result and one length.
    pub fn adds_up(&self) -> bool {
        let results = sum(self
            .teams
            .values()
            .map(|team| &team.wins)
            .chain([&self.draws]));
        [results, self.turns.battles()] == [self.battles(); 2] && self.capped <= self.draws
    }

    pub fn wins(&self, team: &str) -> u64 {
        self.teams.get(team).map_or(0, |team| team.wins)
    }

    /// Each actor, with its id.
    pub fn actors(&self) -> impl Iterator<Item = (&str, &ActorCounts)> {
        let actors = self.teams.values().flat_map(|team| &team.actors);
        actors.map(|(id, counts)| (id.as_str(), counts))
    }
}

pub(crate) fn sum<'a, T: Merge + Default + 'a>(all: impl IntoIterator<Item = &'a T>) -> T {
    all.into_iter().fold(T::default(), |mut sum, more| {
        sum.merge(more);
        sum
    })
}

/// An actor's id without its number.
pub(crate) fn stem(id: &str) -> &str {
    id.split('#').next().unwrap_or_default()
}
