//! What the values of a save or a replay weigh, by the memory that reading them takes. One unit is about 100 bytes.

use crate::json_weight::{Position, Weight};
use crate::limits;

const TABLE: usize = 4;
const TABLE_IN_LIST: usize = 10;
const MEMBER: usize = 25;
/// Their map makes room for eleven at once.
const MODIFIERS: usize = 16;
const STEP: usize = 3;
/// A key past this many is in a map, which takes more room for each, and not in a struct.
const WIDE_TABLE: usize = 64;
const IN_WIDE_TABLE: usize = 3;

/// The envelope is at depth 0, and its `data` at 1.
pub(super) fn of(at: Position) -> Weight {
    match (at.key, at.depth, at.is_item) {
        // A replay keeps these as text, and reads one at a time.
        (b"pack", 2, false) => Weight::Apart(limits::WEIGHT),
        (b"events", 5, true) => Weight::Apart(limits::COMMAND_VALUES),
        (b"steps", 3, true) => Weight::Of(STEP),
        // A roster's are kept as text too.
        (b"member", 4, false) => Weight::Capped(TABLE, limits::COMMAND_VALUES),
        (b"member", _, false) => Weight::Capped(MEMBER, limits::COMMAND_VALUES),
        (b"members" | b"bench", 5.., true) => Weight::Of(MEMBER),
        (b"cast" | b"arrivals", _, true) => Weight::Of(MEMBER),
        (b"command", 4, false) if at.is_object => Weight::Capped(TABLE, limits::COMMAND_VALUES),
        (b"encounter" | b"goods", ..) if at.is_object => {
            Weight::Capped(TABLE, limits::COMMAND_VALUES)
        }
        (b"modifiers", ..) if at.is_object => Weight::Of(MODIFIERS),
        (.., true) if at.is_object => Weight::Of(TABLE_IN_LIST),
        (.., false) if at.index >= WIDE_TABLE => {
            Weight::Of(IN_WIDE_TABLE * if at.is_object { TABLE } else { 1 })
        }
        _ if at.is_object => Weight::Of(TABLE),
        _ => Weight::Of(1),
    }
}
