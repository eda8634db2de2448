//! A sorted map that takes little memory when it is small, as nearly every table of a pack is.
//!
//! A `BTreeMap` makes room for eleven entries at once, which is most of a kilobyte for `{ max = 9 }`.

use std::borrow::Borrow;
use std::collections::BTreeMap;

/// Beyond this, moving the later entries along would make inserting slow.
const FEW: usize = 64;

#[derive(Debug)]
pub(crate) enum LeanMap<K, V> {
    Few(Vec<(K, V)>),
    #[expect(
        clippy::box_collection,
        reason = "it keeps the whole as small as a `Vec`"
    )]
    Many(Box<BTreeMap<K, V>>),
}

impl<K, V> Default for LeanMap<K, V> {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl<K: Ord, V> LeanMap<K, V> {
    pub fn of_one(key: K, value: V) -> Self {
        Self::Few(vec![(key, value)])
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Few(few) => few.len(),
            Self::Many(many) => many.len(),
        }
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        match self {
            Self::Few(few) => find(few, key).ok().map(|at| &few[at].1),
            Self::Many(many) => many.get(key),
        }
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        match self {
            Self::Few(few) => find(few, key).ok().map(|at| &mut few[at].1),
            Self::Many(many) => many.get_mut(key),
        }
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        match self {
            Self::Few(few) => find(few, key).ok().map(|at| few.remove(at).1),
            Self::Many(many) => many.remove(key),
        }
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.get_mut(&key) {
            Some(old) => *old = value,
            None => _ = self.get_or_insert_with(key, || value),
        }
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        if let Self::Few(few) = self
            && few.len() == FEW
        {
            let mut many = BTreeMap::new();
            many.extend(std::mem::take(few));
            *self = Self::Many(many.into());
        }
        match self {
            Self::Few(few) => {
                let at = find(few, &key).unwrap_or_else(|at| {
                    few.reserve_exact(1);
                    few.insert(at, (key, make()));
                    at
                });
                &mut few[at].1
            }
            Self::Many(many) => many.entry(key).or_insert_with(make),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> + Clone {
        let (few, many) = match self {
            Self::Few(few) => (&few[..], None),
            Self::Many(many) => (&[][..], Some(&**many)),
        };
        (few.iter().map(|(key, value)| (key, value))).chain(many.into_iter().flatten())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        let (few, many) = match self {
            Self::Few(few) => (&mut few[..], None),
            Self::Many(many) => (&mut [][..], Some(&mut **many)),
        };
        (few.iter_mut().map(|(key, value)| (&*key, value))).chain(many.into_iter().flatten())
    }

    pub fn into_entries(self) -> impl Iterator<Item = (K, V)> {
        let (few, many) = match self {
            Self::Few(few) => (few, BTreeMap::new()),
            Self::Many(many) => (Vec::new(), *many),
        };
        few.into_iter().chain(many)
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for LeanMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries
            .into_iter()
            .for_each(|(key, value)| map.insert(key, value));
        map
    }
}

fn find<K: Borrow<Q>, V, Q: Ord + ?Sized>(few: &[(K, V)], key: &Q) -> Result<usize, usize> {
    few.binary_search_by(|(own, _)| own.borrow().cmp(key))
}
