//! From files to a ruleset.

mod diagnostics;
mod files;
mod ignored;
mod limits;
mod overrides;
mod slips;
mod values;
mod warnings;
