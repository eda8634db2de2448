//! Stat names. Those that the pack mentions get an index; any other is just handed back.

pub(crate) mod derived;
pub(crate) mod modifiers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::check::Checker;
use crate::gather::Gather;
use crate::limits;
use crate::pack::{At, Map};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StatId(u16);

macro_rules! built_in {
    ($($constant:ident = $name:literal,)*) => {
        /// The stats that the engine itself reads, in the order of their indices.
        pub(crate) const BUILT_IN: &[&str] = &[$($name),*];

        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }

        #[expect(dead_code, reason = "some are only reached through damage types")]
        impl StatId {
            $(pub const $constant: Self = Self(Position::$constant as u16);)*
        }
    };
}

built_in! {
    // Stands for "no stat": nothing can set it, so reading it needs no branch.
    ZERO = "",
    MAX_HP = "max_hp",
    ATK = "atk",
    DEF = "def",
    MATK = "matk",
    MDEF = "mdef",
    INITIATIVE = "initiative",
    ACC = "acc",
    EVA = "eva",
    CRIT = "crit",
    CRITDMG = "critdmg",
    DODGE = "dodge",
    ALWAYS_HIT = "always_hit",
    CRIT_IMMUNE = "crit_immune",
    KNOCKBACK = "knockback",
    KNOCKBACK_PERCENT = "knockback_percent",
    UNDYING = "undying",
    ALWAYS_FIRST = "always_first",
    ALWAYS_LAST = "always_last",
    MOVE_PERCENT = "move_percent",
    LEVEL = "level",
}

impl StatId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn is_built_in(self) -> bool {
        self.index() < BUILT_IN.len()
    }

    /// Whether it gives its actor [extras](super::actor::extras::Extras), or puts it first or last.
    #[inline]
    pub fn is_special(self) -> bool {
        (Self::DODGE..=Self::ALWAYS_LAST).contains(&self)
    }

    /// The first `count` indices, but for [`Self::ZERO`].
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (1..count as u16).map(Self)
    }

    /// Those by which a target answers a hit.
    pub const DEFENSES: [Self; 4] = [
        Self::DODGE,
        Self::CRIT_IMMUNE,
        Self::KNOCKBACK,
        Self::KNOCKBACK_PERCENT,
    ];

    /// The effective value for a sum of a base and its modifiers.
    #[inline]
    pub fn bound(self, value: i64) -> i32 {
        let lowest = if self == Self::MAX_HP {
            1
        } else {
            -limits::STAT
        };
        value.clamp(lowest.into(), limits::STAT.into()) as i32
    }
}

pub(crate) struct StatNames {
    ids: BTreeMap<String, StatId>,
    names: Vec<Arc<str>>,
    /// Formulas set this while the names are only borrowed.
    is_read: Vec<AtomicBool>,
}

impl Default for StatNames {
    fn default() -> Self {
        let ids = (0..).zip(BUILT_IN).skip(1);
        Self {
            ids: ids.map(|(id, &name)| (name.into(), StatId(id))).gather(),
            names: BUILT_IN.iter().map(|&name| name.into()).collect(),
            is_read: BUILT_IN.iter().map(|_| true.into()).collect(),
        }
    }
}

impl StatNames {
    pub fn len(&self) -> usize {
        self.is_read.len()
    }

    pub fn find(&self, name: &str) -> Option<StatId> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, stat: StatId) -> &Arc<str> {
        &self.names[stat.index()]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.ids.keys().map(String::as_str)
    }

    /// The stats that an actor shows, by name: those that it was written with, and any other that is not 0.
    pub fn shown<'a>(
        &'a self,
        written: &'a Map<i64>,
        effective: impl Fn(StatId) -> i32,
    ) -> BTreeMap<&'a str, i32> {
        let mut shown = BTreeMap::new();
        shown.extend(
            written
                .iter()
                .map(|(name, &base)| (name.as_str(), base as i32)),
        );
        for (name, &stat) in self.ids.iter().filter(|&(_, &stat)| stat != StatId::LEVEL) {
            if effective(stat) != 0 || written.contains_key(name) {
                shown.insert(name, effective(stat));
            }
        }
        shown
    }

    /// The index of a stat that a formula reads.
    pub(super) fn note_read(&self, name: &str) -> Option<StatId> {
        self.find(name)
            .inspect(|id| self.is_read[id.index()].store(true, Ordering::Relaxed))
    }

    pub fn is_read(&self, name: &str) -> bool {
        self.find(name)
            .is_some_and(|id| self.is_read[id.index()].load(Ordering::Relaxed))
    }

    pub fn read_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().filter(|name| self.is_read(name))
    }

    /// Gives a stat an index, unless there are too many.
    pub(super) fn add(&mut self, name: &str) -> Option<StatId> {
        if self.ids.contains_key(name) || self.len() - BUILT_IN.len() == limits::STAT_NAMES {
            return self.find(name);
        }
        let id = StatId(self.len() as u16);
        self.ids.insert(name.to_owned(), id);
        self.names.push(name.into());
        self.is_read.push(false.into());
        Some(id)
    }

    /// The index of a stat that some rule changes.
    pub(super) fn changed(&mut self, at: At, name: &str, checker: &mut Checker) -> StatId {
        self.add(name).unwrap_or_else(|| {
            let limit = limits::STAT_NAMES;
            checker.error(at, || {
                format!("a pack's rules may use {limit} different stats of its own")
            });
            StatId::ZERO
        })
    }

    /// The index of a stat that some rule reads.
    pub(super) fn read(&mut self, at: At, name: &str, checker: &mut Checker) -> StatId {
        let id = self.changed(at, name, checker);
        self.note_read(name);
        id
    }
}
