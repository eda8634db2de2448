//! Brings what an earlier version stored up to the present format.

use serde_json::{Value, json};

use super::SaveKind;
use crate::limits;
use crate::pack::Map;

/// Brings the data of one format up to the next.
pub(super) type Migration = fn(SaveKind, &mut Value);

/// From format 1 on. Raising the format without adding one here does not compile.
pub(super) const MIGRATIONS: [Migration; limits::SAVE_FORMAT as usize - 1] = [to_format_2];

/// Format 1 kept a shield, a guard, a cover and a taunt as fields of their own, each with the turn that it was good for.
fn stances_to_statuses(state: &mut Value) {
    let list = |state: &mut Value, key| {
        state
            .get_mut(key)
            .and_then(Value::as_array_mut)
            .map(std::mem::take)
    };
    let turns_of = |actor: &Value| actor["turns"].as_i64().unwrap_or(0);
    if let Some(mut past) = list(state, "history") {
        past.iter_mut().for_each(stances_to_statuses);
        state["history"] = past.into();
    }
    let Some(mut actors) = list(state, "actors") else {
        return;
    };
    let turns: Map<i64> = (actors
        .iter()
        .filter_map(|actor| Some((actor["id"].as_str()?.to_owned(), turns_of(actor)))))
    .collect();
    for actor in &mut actors {
        let (turn, is_acting) = (turns_of(actor), state["phase"]["turn"] == actor["id"]);
        let Value::Object(actor) = actor else {
            continue;
        };
        let [shield, guard, cover, taunt, times_fired] =
            ["shield", "guard", "cover", "taunt", "times_fired"]
                .map(|key| actor.shift_remove(key).unwrap_or_default());
        let taunted_for = taunt[1]
            .as_i64()
            .map(|last| last.saturating_sub(turn))
            .filter(|&left| left > 0 || left == 0 && is_acting);
        let statuses = [
            shield.as_i64().filter(|&amount| amount > 0).map(|amount| json!({ "status": "#shield", "strength": amount })),
            (guard[0].as_i64().filter(|_| guard[1] == turn)).map(|taken| json!({ "status": "#guard", "turns_left": 1, "strength": 100 - taken.clamp(0, 100) })),
            (cover[0].as_str().filter(|&id| turns.get(id).is_some_and(|&turn| cover[1] == turn)))
                .map(|id| json!({ "status": "#cover", "turns_left": 1, "source": id, "strength": limits::STAT })),
            taunted_for.map(|left| json!({ "status": "#taunt", "turns_left": left, "source": taunt[0], "strength": 1 })),
        ];
        if let Some(vitals) = actor.entry("vitals").or_insert(json!({})).as_object_mut()
            && let Some(held) = vitals.entry("statuses").or_insert(json!([])).as_array_mut()
        {
            held.extend(statuses.into_iter().flatten());
        }
        actor.extend(
            (!times_fired.is_null())
                .then(|| ("numbers".into(), json!({ "times_fired": times_fired }))),
        );
    }
    state["actors"] = actors.into();
}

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
    battle
        .get_mut("play")
        .and_then(|play| play.get_mut("state"))
        .into_iter()
        .for_each(stances_to_statuses);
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
