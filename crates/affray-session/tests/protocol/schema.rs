//! The schemas of the protocol and of packs.

use affray::Ruleset;
use serde_json::json;

use crate::support::*;

#[test]
fn the_schema_refuses_what_the_session_would() {
    assert!(LINE(&json!({ "op": "hello", "id": 1 })).is_ok());
    assert!(LINE(&json!({ "op": "start", "encounter": "cellar" })).is_err());
    assert!(
        LINE(&json!({ "op": "command", "command": { "command": "pass", "acter": "dog" } }))
            .is_err()
    );
    assert!(RESULTS(&json!({ "hash": { "step": "one", "hash": "0" } })).is_err());
}

#[test]
fn the_packs_schema_takes_every_short_form_and_refuses_slips() {
    let fits = fits(affray::pack::schema(), "");
    let short = json!({
        "$schema": "affray.schema.json",
        "charts": { "wet": { "description": "Damp.", "fire": { "water": "50%" } } },
        "statuses": { "rage": { "duration": "battle", "modifiers": { "atk": "+25%", "def": -1 } } },
        "skills": { "bomb": { "effect": "physical", "damage": [1, 6], "range": 3, "blast": 1, "applies": ["rage"], "uses_per_turn": "unlimited" } },
        "actors": {
            "rat": { "stats": { "max_hp": 5 }, "icon_slug": "rat", "movement": 2, "ai": { "motives": ["damage"], "rules": [{ "skill": "bomb", "when": "hp < 3" }] } },
            "bat": { "stats": { "max_hp": 5 }, "movement": { "before": true, "after": { "motion": "in_range" } } },
        },
        "encounters": { "den": { "map": "..", "teams": [
            { "id": "a", "members": [{ "actor": "rat", "at": [0, 0], "icon_slug": "rat" }], "bench": ["bat"] },
            { "id": "b", "members": [{ "actor": "bat", "at": [1, 0] }] },
        ]}},
    });
    Ruleset::from_json(short.to_string()).unwrap();
    assert_eq!(fits(&short), Ok(()));
    for slip in [
        json!({ "skils": {} }),
        json!({ "skills": { "a": { "effect": "fysical" } } }),
        json!({ "skills": { "a": { "accuracy": true } } }),
        json!({ "actors": { "a": { "capture_rate": "high" } } }),
    ] {
        assert!(fits(&slip).is_err(), "{slip}");
    }
}

#[test]
fn every_key_of_a_pack_is_described() {
    for (name, table) in affray::pack::schema()["definitions"].as_object().unwrap() {
        for (key, shape) in table.pointer("/anyOf/0").unwrap_or(table)["properties"]
            .as_object()
            .into_iter()
            .flatten()
        {
            assert!(shape["description"].is_string(), "{name}.{key}");
        }
    }
}
