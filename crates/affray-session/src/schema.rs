//! The protocol's JSON Schema.

use affray::pack::Pack;
use affray::{Explanation, Forecast, LegalActions};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::replies::{
    ComingTurn, Hello, PackInfo, PatrolsView, Progress, Review, Saved, Scene, StepHash,
};
use crate::request::Request;

/// The JSON Schema (draft 7) of one line of the protocol, which is a `Request` or a `Reply`. Among its
/// `definitions`, `Results` gives the `result` of each `op`.
pub fn schema() -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let request = generator.subschema_for::<Request>();
    macro_rules! results {
        ($($($op:literal)|* => $result:ty,)*) => { json!({ $($($op: generator.subschema_for::<$result>(),)*)* }) };
    }
    let mut results = results! {
        "hello" => Hello,
        "load_pack" | "pack_info" => PackInfo,
        "pack" => Pack,
        "start" | "start_campaign" | "command" | "ai" | "undo" | "log" | "rerun" => Progress,
        "view" => Scene,
        "members" => Vec<affray::campaign::MemberView>,
        "legal_actions" => Option<LegalActions>,
        "check" => (),
        "choose" => Option<affray::Command>,
        "forecast" => Forecast,
        "explain" => Option<Explanation>,
        "coming_turns" => Vec<ComingTurn>,
        "review" => Review,
        "hash" => StepHash,
        "save" => Saved,
        "start_patrols" | "tick_patrols" | "remove_patrol" => PatrolsView,
    };
    results["load"] = json!({ "anyOf": [results["start"], results["start_patrols"]] });
    #[cfg(feature = "lab")]
    results.as_object_mut().into_iter().for_each(|results| {
        let lab = results! {
            "simulate" | "merge" => affray_lab::Figures,
            "sweep" | "merge_sweeps" => affray_lab::Sweep,
            "tune" => affray_lab::Tuning,
            "compare" => affray_lab::Comparison,
            "matrix" => affray_lab::Matrix,
            "test" => affray_lab::TestResults,
        };
        results.extend(lab.as_object().cloned().unwrap_or_default());
    });
    let reply = |ok: bool, key: &str, value: Value| json!({ "type": "object", "properties": { "id": true, "ok": { "const": ok }, key: value }, "required": ["id", "ok", key] });
    let replies = [
        reply(true, "result", true.into()),
        reply(false, "error", generator.subschema_for::<Fault>().into()),
    ];

    let mut definitions = Value::from(generator.take_definitions(true));
    for request in definitions["Request"]["oneOf"]
        .as_array_mut()
        .into_iter()
        .flatten()
    {
        request["properties"]["id"] =
            json!({ "description": "Anything; it comes back in the reply." });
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
