//! The chore game's server and pages.
