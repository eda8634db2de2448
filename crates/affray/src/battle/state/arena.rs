//! Many short lists in one vector, so that a battle clones with a few copies however many fight.

use std::ops::{Index, IndexMut};

/// Where one list lies in its arena.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    start: u32,
    len: u32,
    capacity: u32,
}

impl List {
    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

#[derive(Default)]
pub(crate) struct Arena<T>(Vec<T>);

impl<T: Copy + Default> Arena<T> {
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List {
        let start = self.0.len() as u32;
        self.0.extend(items);
        let len = self.0.len() as u32 - start;
        List {
            start,
            len,
            capacity: len,
        }
    }

    /// One item, with a single bounds check; the caller keeps `index` within the list.
    #[inline(always)]
    pub fn at(&self, list: List, index: usize) -> &T {
        debug_assert!(index < list.len());
        &self.0[list.start as usize + index]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, list: List, index: usize) -> &mut T {
        debug_assert!(index < list.len());
        &mut self.0[list.start as usize + index]
    }

    /// An empty list that takes this many items before it has to move.
    pub fn reserve(&mut self, capacity: usize) -> List {
        let mut list = self.add(std::iter::repeat_n(T::default(), capacity));
        list.clear();
        list
    }

    #[inline]
    pub fn push(&mut self, list: &mut List, item: T) {
        if list.len == list.capacity {
            self.grow(list);
        }
        self.0[(list.start + list.len) as usize] = item;
        list.len += 1;
    }

    /// Moves the list to the end. Doubling keeps the gaps it leaves smaller than the list itself.
    #[cold]
    fn grow(&mut self, list: &mut List) {
        let old = list.start as usize..(list.start + list.len) as usize;
        list.start = self.0.len() as u32;
        list.capacity = (list.capacity * 2).max(2);
        self.0.extend_from_within(old);
        (self.0).resize((list.start + list.capacity) as usize, T::default());
    }

    /// Takes one item out, and keeps the order of the rest.
    #[inline]
    pub fn remove(&mut self, list: &mut List, index: usize) -> T {
        let items = &mut self[*list];
        let removed = items[index];
        for later in index + 1..items.len() {
            items.swap(later - 1, later);
        }
        list.len -= 1;
        removed
    }
}

impl<T> Index<List> for Arena<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List) -> &[T] {
        &self.0[list.start as usize..list.start as usize + list.len as usize]
    }
}

impl<T> IndexMut<List> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, list: List) -> &mut [T] {
        &mut self.0[list.start as usize..list.start as usize + list.len as usize]
    }
}

impl<T: Copy> Clone for Arena<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        // Most battles leave several arenas empty, and copying nothing still costs a call.
        if !(self.0.is_empty() && source.0.is_empty()) {
            self.0.clone_from(&source.0);
        }
    }
}

/// Declares a struct whose `clone_from` reuses each field's memory, which a derived one does not.
///
/// The fields after `if test { … }` are empty unless `test` holds of the struct, and are then skipped.
macro_rules! reusable {
    (
        $(#[$meta:meta])* $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
        $(if $test:ident { $($(#[$rare_meta:meta])* $rare_visibility:vis $rare:ident: $rare_type:ty,)* })?
    ) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type,)*
            $($($(#[$rare_meta])* $rare_visibility $rare: $rare_type,)*)?
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self {
                    $($field: Clone::clone(&self.$field),)*
                    $($($rare: Clone::clone(&self.$rare),)*)?
                }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(if self.$test() || source.$test() {
                    $(self.$rare.clone_from(&source.$rare);)*
                })?
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusable;
