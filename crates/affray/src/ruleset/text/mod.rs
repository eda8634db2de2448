//! A pack's own sentences for its battles.

pub(crate) mod template;
pub(crate) mod wording;
