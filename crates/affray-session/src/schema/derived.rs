//! Derives the protocol's schema from its types, to check or renew the stored one.

use std::path::Path;

use affray::pack::Pack;
use affray::{Explanation, Forecast, LegalActions};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::replies::{
    ComingTurn, Hello, PackInfo, PatrolsView, Progress, Review, Saved, Scene, StepHash,
};
use crate::request::Request;

/// Drops what the Rust docs say to Rust programmers alone: their examples, and what macros write on each field.
fn drop_rust_docs(schema: &mut Value) {
    match schema {
        Value::Object(keys) => {
            if let Some(Value::String(text)) = keys.get_mut("description") {
                text.truncate(text.find("\n\n```").unwrap_or(text.len()));
                if text.starts_with("The event's `") {
                    keys.shift_remove("description");
                }
            }
            keys.values_mut().for_each(drop_rust_docs);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_rust_docs),
        _ => {}
    }
}

fn schema() -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let request = generator.subschema_for::<Request>();
    macro_rules! results {
        ($($($op:literal)|* => $result:ty,)*) => { json!({ $($($op: generator.subschema_for::<$result>(),)*)* }) };
    }
    let mut results = results! {
        "hello" => Hello,
        "load_pack" | "pack_info" => PackInfo,
        "pack" => Pack,
        "start" | "start_campaign" | "command" | "answer_for" | "ai" | "undo" | "log" | "rerun" | "watch" => Progress,
        "view" => Scene,
        "members" => Vec<affray::campaign::MemberView>,
        "legal_actions" => Option<LegalActions>,
        "party_actions" => Vec<affray::campaign::PartyOption>,
        "definitions" => affray::pack::Definitions,
        "check" => (),
        "choose" => Option<affray::Command>,
        "forecast" => Forecast,
        "reach" => Vec<crate::reach::Reach>,
        "explain" => Option<Explanation>,
        "coming_turns" => Vec<ComingTurn>,
        "review" => Review,
        "hash" => StepHash,
        "save" => Saved,
        "start_patrols" | "tick_patrols" | "remove_patrol" => PatrolsView,
    };
    results["load"] = json!({ "anyOf": [results["start"], results["start_patrols"]] });
    let lab = results! {
        "simulate" | "merge" => affray_lab::Figures,
        "sweep" | "merge_sweeps" => affray_lab::Sweep,
        "tune" => affray_lab::Tuning,
        "compare" => affray_lab::Comparison,
        "matrix" => affray_lab::Matrix,
        "test" => affray_lab::TestResults,
        "tune_to_tests" => affray_lab::TestTuning,
        "playthrough" | "merge_playthroughs" => affray_lab::Playthrough,
        "playthrough_commands" => crate::lab::RouteCommands,
        "levels" => affray_lab::Levels,
        "worth" => affray_lab::Worth,
        "players" => affray_lab::Players,
    };
    (results.as_object_mut().unwrap()).extend(lab.as_object().unwrap().clone());
    let reply = |ok: bool, key: &str, value: Value| json!({ "type": "object", "properties": { "id": true, "ok": { "const": ok }, key: value }, "required": ["id", "ok", key] });
    let replies = [
        reply(true, "result", true.into()),
        reply(false, "error", generator.subschema_for::<Fault>().into()),
    ];

    let mut definitions = Value::from(generator.take_definitions(true));
    drop_rust_docs(&mut definitions);
    for request in definitions["Request"]["oneOf"]
        .as_array_mut()
        .into_iter()
        .flatten()
    {
        request["properties"]["id"] =
            json!({ "description": "Anything; it comes back in the reply." });
        request["properties"]["seat"] = json!({
            "description": "The team whose player asks, or `null` for a spectator. Left out, it is the host.",
            "type": ["string", "null"],
        });
    }
    definitions["Reply"] = json!({ "oneOf": replies });
    definitions["Results"] = json!({ "description": "The `result` of each `op`.", "type": "object", "properties": results });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "The Affray session protocol",
        "anyOf": [request, { "$ref": "#/definitions/Reply" }],
        "definitions": definitions,
    })
}

#[test]
fn the_stored_schema_is_current() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/schema/session.schema.json");
    let derived = format!("{:#}\n", schema());
    if std::env::var_os("AFFRAY_REGENERATE").is_some() {
        std::fs::write(&file, &derived).unwrap();
    }
    assert!(
        std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .eq(derived.lines()),
        "run `AFFRAY_REGENERATE=1 cargo test --workspace --lib stored_schema`"
    );
}
