//! Many short lists in one vector, so that a battle clones with a few copies however many fight.

use std::ops::{Deref, Index, IndexMut};

/// Where one list lies in its arena.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

/// A list that can grow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    span: Span,
    capacity: u32,
}

impl Deref for List {
    type Target = Span;

    #[inline(always)]
    fn deref(&self) -> &Span {
        &self.span
    }
}

impl From<List> for Span {
    #[inline(always)]
    fn from(list: List) -> Self {
        list.span
    }
}

#[derive(Default, Hash)]
pub(crate) struct Arena<T>(Vec<T>);

impl<T: Copy + Default> Arena<T> {
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> Span {
        let start = self.0.len() as u32;
        self.0.extend(items);
        Span {
            start,
            len: self.0.len() as u32 - start,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One item, with a single bounds check; the caller keeps `index` within the list.
    #[inline(always)]
    pub fn at(&self, span: Span, index: usize) -> &T {
        debug_assert!(index < span.len());
        &self.0[span.start as usize + index]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, span: Span, index: usize) -> &mut T {
        debug_assert!(index < span.len());
        &mut self.0[span.start as usize + index]
    }

    /// An empty list that takes this many items before it has to move.
    pub fn reserve(&mut self, capacity: usize) -> List {
        let room = self.add(std::iter::repeat_n(T::default(), capacity));
        List {
            span: Span { len: 0, ..room },
            capacity: room.len,
        }
    }

    #[inline]
    pub fn push(&mut self, list: &mut List, item: T) {
        if list.len == list.capacity {
            self.grow(list);
        }
        self.0[(list.start + list.len) as usize] = item;
        list.span.len += 1;
    }

    /// Moves the list to the end. Doubling keeps the gaps it leaves smaller than the list itself.
    #[cold]
    fn grow(&mut self, list: &mut List) {
        let old = list.start as usize..(list.start + list.len) as usize;
        list.span.start = self.0.len() as u32;
        list.capacity = (list.capacity * 2).max(2);
        self.0.extend_from_within(old);
        (self.0).resize((list.start + list.capacity) as usize, T::default());
    }

    /// Takes one item out, and keeps the order of the rest.
    #[inline(always)]
    pub fn remove(&mut self, list: &mut List, index: usize) -> T {
        let items = &mut self[*list];
        let removed = items[index];
        for later in index + 1..items.len() {
            items.swap(later - 1, later);
        }
        list.span.len -= 1;
        removed
    }
}

impl<T, S: Into<Span>> Index<S> for Arena<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, span: S) -> &[T] {
        let Span { start, len } = span.into();
        &self.0[start as usize..start as usize + len as usize]
    }
}

impl<T, S: Into<Span>> IndexMut<S> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, span: S) -> &mut [T] {
        let Span { start, len } = span.into();
        &mut self.0[start as usize..start as usize + len as usize]
    }
}

impl<T: Copy> Clone for Arena<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

/// Declares a struct whose `clone_from` reuses each field's memory, which a derived one does not.
///
/// The fields in the `usually_empty` block are collections, and copying nothing into nothing is skipped.
macro_rules! reusable {
    (
        $(#[$meta:meta])* $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
        $(usually_empty { $($(#[$rare_meta:meta])* $rare_visibility:vis $rare:ident: $rare_type:ty,)* })?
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
                $($(if !(self.$rare.is_empty() && source.$rare.is_empty()) {
                    self.$rare.clone_from(&source.$rare);
                })*)?
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusable;
