//! Entries by id and by handle.
//!
//! Handles follow the byte order of ids, so "ties go by id" is a comparison of integers.

use std::marker::PhantomData;
use std::ops::Index;

pub(crate) trait Handle: Copy {
    fn from_index(index: usize) -> Self;
    fn to_index(self) -> usize;
}

macro_rules! handles {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl Handle for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn to_index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

handles! {
    /// A skill or an item of one ruleset; see [`Ruleset::skill`](crate::Ruleset::skill). Store its id instead.
    pub struct SkillId;
    /// A status of one ruleset; see [`Ruleset::status`](crate::Ruleset::status). Store its id instead.
    pub struct StatusId;
    /// A piece of equipment of one ruleset; see [`Ruleset::equipment`](crate::Ruleset::equipment).
    pub struct EquipmentId;
    /// An ability of one ruleset; see [`Ruleset::ability`](crate::Ruleset::ability).
    pub struct AbilityId;
    pub(crate) struct DamageTypeId;
    pub(crate) struct CurrencyId;
    pub(crate) struct CurveId;
    pub(crate) struct LootId;
    pub(crate) struct ItemIndex;
    pub(crate) struct ResourceId;
    pub(crate) struct TagId;
    /// One of the pack's actors, as opposed to an individual in a battle.
    pub(crate) struct SpeciesId;
}

impl ResourceId {
    /// What `hp` means in a cost or an effect, unless the pack has a resource of that name.
    pub const HP: Self = Self(u32::MAX);
}

impl StatusId {
    /// After every status.
    pub(crate) const NONE: Self = Self(u32::MAX);
    pub(crate) const GUARD: Self = Self(0);
    pub(crate) const COVER: Self = Self(1);
    pub(crate) const TAUNT: Self = Self(2);
    pub(crate) const SHIELD: Self = Self(3);
    /// The ids of those four, which no pack's status can have.
    pub(crate) const BUILT_IN: [&str; 4] = ["#guard", "#cover", "#taunt", "#shield"];

    /// Those have events of their own, and are listed nowhere.
    #[inline(always)]
    pub(crate) fn is_built_in(self) -> bool {
        self.to_index() < Self::BUILT_IN.len()
    }

    /// A small number that no other status of its ruleset has.
    #[inline]
    pub fn index(self) -> usize {
        self.to_index()
    }
}

impl SkillId {
    /// A small number that no other skill or item of its ruleset has.
    #[inline]
    pub fn index(self) -> usize {
        self.to_index()
    }

    /// Of a trigger's own effects.
    pub(crate) const NAMELESS: Self = Self(u32::MAX);

    #[inline(always)]
    pub(crate) fn named(self) -> Option<Self> {
        (self != Self::NAMELESS).then_some(self)
    }
}

/// All the ids are known before the first item is compiled, so entries may refer to later ones.
pub(crate) struct Catalog<H, T> {
    ids: Vec<String>,
    /// How many come first that are the engine's own, and not in order.
    built_in: usize,
    pub items: Vec<T>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Catalog<H, T> {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            built_in: 0,
            items: Vec::new(),
            handle: PhantomData,
        }
    }
}

impl<H: Handle, T> Catalog<H, T> {
    pub fn with_ids<'a>(sorted_ids: impl IntoIterator<Item = &'a String>) -> Self {
        Self {
            ids: sorted_ids.into_iter().cloned().collect(),
            ..Self::default()
        }
    }

    pub fn after_built_ins(mut self, ids: &[&str]) -> Self {
        self.ids.splice(..0, ids.iter().map(|&id| id.into()));
        self.built_in = ids.len();
        self
    }

    pub fn find(&self, id: &str) -> Option<H> {
        let index = self.ids[self.built_in..].binary_search_by(|known| known.as_str().cmp(id));
        index.ok().map(|index| H::from_index(self.built_in + index))
    }

    /// The same, or one of the engine's own.
    pub fn find_any(&self, id: &str) -> Option<H> {
        let built_in = self.ids[..self.built_in]
            .iter()
            .position(|known| known == id);
        built_in.map(H::from_index).or_else(|| self.find(id))
    }

    /// Whether or not they have been compiled yet.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id(&self, handle: H) -> Option<&str> {
        self.ids.get(handle.to_index()).map(String::as_str)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.ids[self.built_in..].iter().map(String::as_str)
    }
}

impl<H: Handle, T> Index<H> for Catalog<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        &self.items[handle.to_index()]
    }
}
