//! Eight bytes of places and tactics, and then the drawing of a map.
#![no_main]

use affray::Ruleset;
use affray_fuzz::play;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[ax, ay, bx, by, rate, reach, tactics, count], rows)) = bytes.split_first_chunk()
    else {
        return;
    };
    let (here, there) = ([ax % 16, ay % 16], [bx % 16, by % 16]);
    let motions = [
        json!(true),
        json!({ "motion": "towards", "destination": "average" }),
        json!({ "motion": "away" }),
        json!({ "motion": "to_distance", "distance": reach % 8 }),
        json!({ "motion": "away_up_to_distance", "distance": reach % 8 }),
        json!({ "motion": "within_distance_range", "min": 2, "max": 4, "points": [here, there] }),
    ];
    let motion = |n: u8| &motions[usize::from(n) % motions.len()];
    let map = json!({
        "rows": String::from_utf8_lossy(rows),
        "tiles": { "%": { "blocks_sight": true, "room": "fog" }, "=": { "wall": true, "blocks_sight": false }, "^": { "cost": 7 } },
    });
    let team = |id: &str, at: [u8; 2], count: u8| {
        json!({
            "id": id, "members": [{ "actor": "imp", "at": at, "count": 1 + count % 4 }], "bench": ["imp"], "replace_downed": true,
        })
    };
    let pack = json!({
        "monster_ai": { "patrol_enabled": true, "patrol_step_chance": 1 },
        "skills": {
            "shove": { "effect": "physical", "power": 4, "range": 1.5, "recoil": [0, 1 + rate / 32] },
            "bomb": { "effect": "physical", "power": 3, "range": [reach / 64, 3 + reach % 8], "blast": 1.5 },
            "call": { "effect": "summon", "summon": "imp", "count": 2 },
            "raise": { "effect": "revive" },
        },
        "actors": { "imp": {
            "stats": { "max_hp": 7 }, "skills": ["shove", "bomb", "call", "raise"],
            "movement": { "rate": rate % 16, "before": motion(tactics % 16), "after": motion(tactics / 16) },
        } },
        "encounters": { "den": { "map": map, "teams": [team("a", here, count), team("b", there, count / 4)] } },
        "regions": { "cave": { "map": map, "patrols": { "imp": { "actor": "imp", "at": here, "encounter": "den" } } } },
    });
    play::pack(Ruleset::from_json(pack.to_string()), &mut play::dice(bytes));
});
