//! Following a battle event by event.

use serde_json::{Value, json};

use crate::support::Client;

/// As a client would.
fn follow(value: &mut Value, path: &[Value], change: &Value) {
    let [Value::String(key), rest @ ..] = path else {
        assert!(
            value.is_null() || *value == change["from"] || change["from"].is_null(),
            "{change}"
        );
        return value.clone_from(&change["to"]);
    };
    let Value::Array(list) = value else {
        follow(&mut value[key], rest, change);
        if key == "stats" {
            value[key]
                .as_object_mut()
                .unwrap()
                .retain(|_, own| !own.is_null());
        }
        return;
    };
    match list
        .iter()
        .position(|own| own.get("id").or(own.get("name")).unwrap() == key)
    {
        Some(position) => follow(&mut list[position], rest, change),
        None => list.push(change["to"].clone()),
    }
    list.retain(|own| !own.is_null());
}

fn follow_steps(battle: &mut Value, progress: &Value) {
    for step in progress["steps"].as_array().unwrap() {
        let (changes, events) = (
            step["changes"].as_array().unwrap(),
            step["events"].as_array().unwrap(),
        );
        assert!(changes.is_sorted_by_key(|change| change["event"].as_u64()));
        for change in changes {
            assert!(
                change["event"]
                    .as_u64()
                    .is_none_or(|event| events[event as usize]["cause"].is_object())
            );
            follow(battle, change["path"].as_array().unwrap(), change);
        }
    }
    assert_eq!(*battle, progress["scene"]["battle"]);
}

#[test]
fn the_changes_lead_from_each_scene_to_the_next() {
    for (pack, encounter) in [
        ("classic", "dragon"),
        ("catcher", "ford"),
        ("dungeon", "casting_floor"),
    ] {
        let (mut client, mut battle) = (Client::of(json!({ "built_in": pack })), Value::Null);
        let mut ask = |request: Value| client.0.answer(request.to_string())["result"].take();
        follow_steps(
            &mut battle,
            &ask(json!({ "op": "start", "encounter": encounter, "seed": 5, "changes": true })),
        );
        follow_steps(
            &mut battle,
            &ask(json!({ "op": "ai", "until": "end", "most": 25, "changes": true })),
        );
        follow_steps(
            &mut Value::Null,
            &ask(json!({ "op": "log", "seat": null, "changes": true })),
        );

        ask(json!({ "op": "start_campaign", "seed": 5 }));
        let start = json!({ "command": "start_battle", "encounter": encounter });
        follow_steps(
            &mut battle,
            &ask(json!({ "op": "command", "command": start, "changes": true })),
        );
        follow_steps(
            &mut battle,
            &ask(json!({ "op": "ai", "until": "end", "most": 25, "changes": true })),
        );
    }
}

#[test]
fn a_cost_a_cooldown_and_a_stat_come_with_their_events_as_does_each_line() {
    let pack = r#"
        statuses.weak = { duration = 3, modifiers.atk = -2 }
        skills.hex = { effect = "magical", power = 4, applies = ["weak"], cost.mana = 3, cooldown = 2, max_pp = 5 }
        equipment.wand = {}
        actors.witch = { stats = { max_hp = 9, initiative = 1 }, resources.mana.max = 8, skills = ["hex"], equipment = ["wand"] }
        actors.ogre.stats = { max_hp = 30, atk = 6 }
        encounters.duel.teams = [{ id = "a", members = ["witch"] }, { id = "b", members = ["ogre"] }]
    "#;
    let mut client = Client::of(json!({ "files": { "duel.toml": pack } }));
    let opening = client.ask(json!({ "op": "start", "encounter": "duel", "seed": 1 }));
    assert_eq!(
        opening["scene"]["battle"]["actors"][0]["equipment"],
        json!(["wand"])
    );
    let step = client.ask(json!({ "op": "ai", "changes": true }))["steps"][0].take();
    let event =
        |of: &Value| step["events"][of["event"].as_u64().unwrap() as usize]["event"].clone();
    let change = |path: Value| {
        let found = step["changes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|own| own["path"] == path)
            .unwrap();
        json!([event(found), found["from"], found["to"], found["paid_for"]])
    };
    assert_eq!(
        change(json!(["actors", "witch", "skills", "hex", "cooldown"])),
        json!(["skill_used", 0, 2, null])
    );
    assert_eq!(
        change(json!(["actors", "ogre", "stats", "atk"])),
        json!(["status_applied", 6, 4, null])
    );
    assert_eq!(
        change(json!(["actors", "witch", "resources", "mana", "amount"])),
        json!(["status_applied", 8, 5, "hex"])
    );
    assert_eq!(
        change(json!(["actors", "witch", "skills", "hex", "pp"])),
        json!(["status_applied", 5, 4, "hex"])
    );
    let told = Vec::from_iter(step["lines"].as_array().unwrap().iter().map(event));
    assert_eq!(told, ["skill_used", "damaged", "status_applied"]);
}
