//! The ground that skills reach.

use affray::Command;
use serde_json::json;

use crate::support::*;

fn hall(map: &str) -> Client {
    let pack = json!({
        "skills": { "bomb": { "effect": "physical", "power": 1, "range": 600, "blast": 2 } },
        "actors": { "imp": { "stats": { "max_hp": 9 }, "skills": ["bomb"], "movement": 2 } },
        "encounters": { "hall": { "map": map, "teams": [
            { "id": "a", "members": [{ "actor": "imp", "at": [0, 0] }] },
            { "id": "b", "members": [{ "actor": "imp", "at": [2, 0] }] },
        ] } },
    });
    let mut client = Client::of(json!({ "pack": pack }));
    client.ask(json!({ "op": "start", "encounter": "hall", "seed": 1 }));
    client
}

#[test]
fn a_zone_is_runs_of_tiles_now_from_elsewhere_or_after_an_earlier_step() {
    let (mut client, throw) = (
        hall("...#.\n....."),
        Command::use_skill_on("imp#1", "bomb", "imp#2"),
    );
    client.ask(json!({ "op": "command", "command": Command::move_to("imp#1", [0.0, 1.0]) }));
    let now = client.ask(json!({ "op": "reach", "commands": [throw] }));
    assert_eq!(now[0]["blast"]["runs"], json!([[0, 0, 2], [1, 1, 3]]));
    assert_eq!(now[0]["range"]["origins"], json!([[0.0, 1.0]]));
    let before = client.ask(json!({ "op": "reach", "commands": [throw], "step": 0 }));
    assert_eq!(before[0]["range"]["runs"], json!([[0, 0, 2], [1, 0, 4]]));
    assert_eq!(
        client.ask(json!({ "op": "reach", "commands": [throw], "from": [0, 0] })),
        before
    );
}

#[test]
fn too_much_ground_is_refused_before_it_is_worked_out() {
    let mut client = hall(&format!("{}\n", ".".repeat(512)).repeat(512));
    let mut refusal = |count| {
        let commands = vec![Command::use_skill_on("imp#1", "bomb", "imp#2"); count];
        client.refuse(json!({ "op": "reach", "commands": commands }))
    };
    assert!(refusal(8).starts_with("reach_too_large"));
    assert_eq!(refusal(9), "invalid_request: `commands` may hold 8, not 9");
}
