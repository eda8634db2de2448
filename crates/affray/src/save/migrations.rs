//! Brings what an earlier version stored up to the present format.

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::SaveKind;
use super::pieces::Fields;
use crate::gather::Gather;
use crate::json_text::JsonText;
use crate::limits;
use crate::pack::Map;

/// Brings the data of one format up to the next. `None` leaves it as it is.
pub(super) type Migration = fn(SaveKind, &RawValue) -> Option<JsonText>;

/// From format 1 on. Raising the format without adding one here does not compile.
pub(super) const MIGRATIONS: [Migration; limits::SAVE_FORMAT as usize - 1] = [to_format_2];

/// Format 1 kept a shield, a guard, a cover and a taunt as fields of their own, each with the turn that it was good for.
fn stances_to_statuses(state: &mut Value) {
    let turns_of = |actor: &Value| actor["turns"].as_i64().unwrap_or(0);
    let Some(mut actors) =
        (state.get_mut("actors").and_then(Value::as_array_mut)).map(std::mem::take)
    else {
        return;
    };
    let turns: Map<i64> = (actors
        .iter()
        .filter_map(|actor| Some((actor["id"].as_str()?.to_owned(), turns_of(actor)))))
    .gather();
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

/// Only one level is parsed, since a whole save takes many times its size as a [`Value`].
fn fields(object: &RawValue) -> Option<Fields<'_>> {
    serde_json::from_str(object.get()).ok()
}

fn with<'a>(mut fields: Fields<'a>, key: &str, value: &'a RawValue) -> JsonText {
    fields.insert(key.into(), value);
    JsonText::of(&fields)
}

/// Format 1 listed the parts of the engine that a battle used, and its state hashes depended on that list.
fn to_format_2(kind: SaveKind, data: &RawValue) -> Option<JsonText> {
    match kind {
        SaveKind::Battle => battle_to_format_2(data),
        SaveKind::Campaign => {
            let campaign = fields(data)?;
            let fight = fields(campaign.get("fight")?)?;
            let battle = battle_to_format_2(fight.get("battle")?)?;
            let fight = with(fight, "battle", battle.raw());
            Some(with(campaign, "fight", fight.raw()))
        }
        SaveKind::Replay => Some(with(fields(data)?, "has_older_hashes", RawValue::TRUE)),
        SaveKind::Patrols => None,
    }
}

fn battle_to_format_2(battle: &RawValue) -> Option<JsonText> {
    let mut battle = fields(battle)?;
    let features: Vec<String> = (battle.remove("features"))
        .and_then(|features| serde_json::from_str(features.get()).ok())
        .unwrap_or_default();
    let encounter: Value = serde_json::from_str(battle.get("encounter")?.get()).ok()?;
    let has_positions = features.iter().any(|feature| feature == "space");
    if has_positions && encounter["map"].is_null() && encounter["bounds"].is_null() {
        battle.insert("is_open_plane".into(), RawValue::TRUE);
    }
    let play = fields(battle.get("play")?)?;
    let state = state_to_format_2(play.get("state")?)?;
    Some(with(battle, "play", with(play, "state", state.raw()).raw()))
}

/// The rounds that it remembers are parsed one at a time.
fn state_to_format_2(state: &RawValue) -> Option<JsonText> {
    let migrated = |round: &RawValue| {
        let mut round = serde_json::from_str(round.get()).ok()?;
        stances_to_statuses(&mut round);
        Some(JsonText::of(&round))
    };
    let mut state = fields(state)?;
    let history = state.remove("history");
    let now = migrated(JsonText::of(&state).raw())?;
    let Some(history) = history else {
        return Some(now);
    };
    let past: Vec<&RawValue> = serde_json::from_str(history.get()).ok()?;
    let past = past.into_iter().map(migrated).collect::<Option<Vec<_>>>()?;
    Some(with(
        fields(now.raw())?,
        "history",
        JsonText::of(&past).raw(),
    ))
}
