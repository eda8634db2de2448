//! Sorting and collecting for code that is not hot, with little to compile.
//!
//! The standard library compiles a whole sort, some 7 kB, for each place that sorts or that collects into a sorted map.

use std::cmp::Ordering;

/// For iterators.
pub trait Gather: Iterator + Sized {
    /// `collect` by inserting, the code for which is shared by all maps of one type.
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}

/// Stable sorts that all share one body. They allocate, so a turn does not use them.
pub trait SharedSort<T> {
    /// As `sort_by`.
    fn shared_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn shared_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.shared_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    /// As `sort`.
    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &mut |one, other| {
            compare(&self[one], &self[other])
        });
        rearrange(sources, &mut |one, other| self.swap(one, other));
    }
}

#[inline(never)]
fn sorted_positions(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..count);
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

/// Brings to each place what is at its source, one cycle after another.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::SharedSort;

    #[test]
    fn a_shared_sort_gives_what_the_standard_stable_one_does() {
        for count in 0..60_usize {
            let mut shared =
                Vec::from_iter((0..count).map(|place| (place * place * count % 7, place)));
            let mut standard = shared.clone();
            shared.shared_sort_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(shared, standard);
        }
    }
}
