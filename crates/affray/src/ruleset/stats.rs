//! Stat names. Only those that a rule reads or changes get an index; the rest are just handed back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::check::Checker;
use super::features::Features;
use crate::limits;
use crate::pack::path::At;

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

    /// What a battle needs once someone has this stat.
    pub fn features(self) -> Features {
        Features::DAMAGE.when((Self::DODGE..=Self::UNDYING).contains(&self))
            | Features::SCHEDULE.when(self == Self::ALWAYS_FIRST || self == Self::ALWAYS_LAST)
    }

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
    is_read: Vec<bool>,
}

impl Default for StatNames {
    fn default() -> Self {
        let ids = (0..).zip(BUILT_IN).skip(1);
        Self {
            ids: ids.map(|(id, &name)| (name.into(), StatId(id))).collect(),
            names: BUILT_IN.iter().map(|&name| name.into()).collect(),
            is_read: vec![true; BUILT_IN.len()],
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

    pub fn all(&self) -> impl Iterator<Item = StatId> + use<> {
        (1..self.len() as u16).map(StatId)
    }

    pub fn is_read(&self, name: &str) -> bool {
        self.find(name).is_some_and(|id| self.is_read[id.index()])
    }

    pub fn read_names(&self) -> impl Iterator<Item = &str> + Clone {
        let read = self.ids.iter().filter(|(_, id)| self.is_read[id.index()]);
        read.map(|(name, _)| name.as_str())
    }

    /// The index of a stat that some rule changes.
    pub(super) fn changed(&mut self, at: At, name: &str, checker: &mut Checker) -> StatId {
        if let Some(id) = self.find(name) {
            return id;
        }
        if self.len() - BUILT_IN.len() == limits::STAT_NAMES {
            let limit = limits::STAT_NAMES;
            checker.error(at, || {
                format!("a pack's rules may use {limit} different stats of its own")
            });
            return StatId::ZERO;
        }
        let id = StatId(self.len() as u16);
        self.ids.insert(name.to_owned(), id);
        self.names.push(name.into());
        self.is_read.push(false);
        id
    }

    /// The index of a stat that some rule reads.
    pub(super) fn read(&mut self, at: At, name: &str, checker: &mut Checker) -> StatId {
        let id = self.changed(at, name, checker);
        self.is_read[id.index()] = true;
        id
    }
}
