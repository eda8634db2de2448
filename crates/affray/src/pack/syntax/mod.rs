//! What all tables share: their shape, their short forms, and the ways to spell a value.

pub(crate) mod shorthand;
pub(crate) mod table;
pub(crate) mod values;
