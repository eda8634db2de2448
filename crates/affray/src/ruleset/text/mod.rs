//! A pack's own sentences for its battles.

pub(crate) mod plurals;
pub(crate) mod reasons;
mod refusals;
pub(crate) mod template;
pub(crate) mod wording;
