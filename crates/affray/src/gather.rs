//! `collect` for sorted maps and sets, without its code.
//!
//! The standard one compiles a whole sort, some 7 kB, for each place that calls it. This one inserts, and that
//! code is shared by all maps of one type.

pub(crate) trait Gather: Iterator + Sized {
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}
