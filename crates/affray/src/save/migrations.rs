//! Brings what an earlier version stored up to the present format.

use serde_json::{Value, json};

use super::SaveKind;
use crate::limits;

/// Brings the data of one format up to the next.
pub(super) type Migration = fn(SaveKind, &mut Value);

/// From format 1 on. Raising the format without adding one here does not compile.
pub(super) const MIGRATIONS: [Migration; limits::SAVE_FORMAT as usize - 1] = [to_format_2];

/// Format 1 listed the parts of the engine that a battle used, and its state hashes depended on that list.
fn to_format_2(kind: SaveKind, data: &mut Value) {
    let battle = match (kind, data) {
        (SaveKind::Battle, data) => Some(data),
        (SaveKind::Campaign, data) => data.pointer_mut("/fight/battle"),
        (SaveKind::Replay, Value::Object(replay)) => {
            replay.insert("has_older_hashes".into(), true.into());
            None
        }
        _ => None,
    };
    let Some(Value::Object(battle)) = battle else {
        return;
    };
    let features = battle.shift_remove("features").unwrap_or_default();
    let has_positions = features
        .as_array()
        .is_some_and(|all| all.contains(&json!("space")));
    let has = |key| {
        battle
            .get("encounter")
            .is_some_and(|encounter| !encounter[key].is_null())
    };
    if has_positions && !has("map") && !has("bounds") {
        battle.insert("is_open_plane".into(), true.into());
    }
}
