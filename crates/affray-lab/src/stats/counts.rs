//! What is counted of one encounter, or of a whole run.
//!
//! It is all whole numbers, and all keyed by id, so the order in which battles are added changes nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::stats::distribution::Bins;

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
        /// To its user's own side, by hits and ticks. It is in neither of those.
        #[serde(default)]
        friendly_damage: u64,
        healing: u64,
    }

    struct StatusCounts {
        applied: u64,
        turns: u64,
        damage: u64,
        healing: u64,
    }
}

impl SkillCounts {
    /// To enemies, by hits and ticks.
    pub fn dealt(&self) -> u64 {
        self.damage.saturating_add(self.tick_damage)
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

    /// The mean percent of its HP that the team has left when it wins, if that was counted.
    pub fn mean_hp_left(&self, team: &str) -> Option<f64> {
        let bins = &self.teams.get(team)?.hp_left;
        (bins.battles() > 0).then(|| bins.mean())
    }

    /// Each actor, with its id.
    pub fn actors(&self) -> impl Iterator<Item = (&str, &ActorCounts)> {
        let actors = self.teams.values().flat_map(|team| &team.actors);
        actors.map(|(id, counts)| (id.as_str(), counts))
    }
}

/// The counts of each of a scenario's encounters and, if there are several, of the run.
#[derive(Default)]
pub(crate) struct Totals {
    pub stages: Vec<Counts>,
    pub run: Option<Counts>,
}

impl Totals {
    /// Of no battles, in so many encounters.
    pub fn none(stages: usize) -> Self {
        Self {
            stages: vec![Counts::default(); stages],
            run: (stages > 1).then(Counts::default),
        }
    }

    pub fn whole(&self) -> &Counts {
        self.run.as_ref().unwrap_or(&self.stages[0])
    }
}

impl Merge for Totals {
    fn merge(&mut self, other: &Self) {
        self.stages.resize_with(other.stages.len(), Counts::default);
        for (counts, more) in self.stages.iter_mut().zip(&other.stages) {
            counts.merge(more);
        }
        if let Some(more) = &other.run {
            self.run.get_or_insert_default().merge(more);
        }
    }
}

pub(crate) use counts;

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
