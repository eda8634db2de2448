//! The Game Master's records.

use serde_json::json;

use crate::support::*;

#[test]
fn a_wrong_value_is_refused_with_its_place() {
    let mut home = Home::new();
    let beast = |keys| with(json!({ "name": "B", "chores": checklist(1) }), keys);
    for (kind, record, field) in [
        ("beast", beast(json!({ "chores": [] })), "beast.chores"),
        (
            "beast",
            beast(json!({ "chores": [{ "name": "A" }, { "name": " " }] })),
            "beast.chores.1.name",
        ),
        (
            "beast",
            beast(json!({ "chores": [{ "name": "A", "minutes": 0 }] })),
            "beast.chores.0.minutes",
        ),
        (
            "beast",
            beast(json!({ "name": "Two\nlines" })),
            "beast.name",
        ),
        ("beast", beast(json!({ "max_hp": 0 })), "beast.max_hp"),
        ("beast", beast(json!({ "max_hp": "ten" })), "beast.max_hp"),
        ("beast", beast(json!({ "hp": 5 })), "beast.hp"),
        ("beast", beast(json!({ "look": "<svg>" })), "beast.look"),
        (
            "beast",
            beast(json!({ "reward": { "gp": -1 } })),
            "beast.reward.gp",
        ),
        ("quest", json!({ "name": "Q" }), "quest.beasts"),
        (
            "quest",
            json!({ "name": "Q", "beasts": [1, 9] }),
            "quest.beasts.1",
        ),
        (
            "quest",
            json!({ "name": "Q", "beasts": [1], "heroes": [9] }),
            "quest.heroes.0",
        ),
        (
            "quest",
            json!({ "name": "Q", "beasts": [1], "repeat": "hourly" }),
            "quest.repeat",
        ),
        (
            "temple",
            json!({ "name": "T", "rooms": [{ "name": "A" }, { "name": "B" }] }),
            "temple.rooms.1.x",
        ),
        ("prize", json!({ "name": "P", "stock": -1 }), "prize.stock"),
        (
            "settings",
            json!({ "name": "H", "time_zone": "Mars/Olympus" }),
            "settings.time_zone",
        ),
        (
            "settings",
            json!({ "name": "H", "strike_percent": 101 }),
            "settings.strike_percent",
        ),
    ] {
        has!(home.refuse(json!({ "action": format!("save_{kind}"), kind: record })), { "code": "invalid", "field": field });
    }
}

#[test]
fn names_lose_their_outer_spaces_and_are_otherwise_kept_as_typed() {
    let mut home = Home::new();
    let name = "<b>Zoë's \"🧦\"</b>'); DROP TABLE heroes; {hp}";
    home.equip(json!({ "name": format!("  {name} ") }));
    home.edit(
        "beast",
        1,
        json!({ "name": name, "chores": [{ "name": name }] }),
    );
    home.set(json!({ "time_zone": " europe/lisbon " }));
    has!(home.enter(quest(1)), { "hero": { "name": name }, "beasts": [{ "name": name, "chores": [{ "name": name }] }] });
    assert_eq!(home.master()["settings"]["time_zone"], "Europe/Lisbon");
}

#[test]
fn saving_a_hero_leaves_its_balances_and_wounds_alone() {
    let mut home = Home::new();
    home.adjust(json!({ "gp": 7, "hp": -30 }));
    home.equip(json!({ "class": "mage", "gear": [{ "name": "Hat", "max_hp": 20 }] }));
    has!(home.hero(ASH), { "gp": 7, "hp": 90, "max_hp": 120, "max_mp": 40 });
}

#[test]
fn adjusting_stays_within_bounds_and_leaves_the_hp_of_a_fighter_alone() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -500, "mp": 500, "xp": -5, "owed_misses": -2 }));
    has!(home.town(ASH), { "hero": { "hp": 1, "mp": 10, "xp": 0, "owed_misses": 0 }, "entries": [] });
    home.start(ASH, quest(1));
    assert_eq!(
        home.refuse(json!({ "action": "adjust_hero", "hero": ASH, "by": { "hp": 5 } }))["code"],
        "in_fight"
    );
}

#[test]
fn what_is_in_use_cannot_be_removed_and_the_message_says_by_what() {
    let mut home = Home::new();
    let remove = |kind, id| json!({ "action": "remove", "kind": kind, "id": id });
    has!(home.refuse(remove("beast", 1)), {
        "code": "in_use",
        "message": "The quest “Tidy up” has this beast. Change or remove that first.",
    });
    home.remove("quest", 1);
    assert!(
        home.refuse(remove("beast", 1))["message"]
            .to_string()
            .contains("“Attic” in “Upstairs”")
    );
    home.edit("quest", 2, json!({ "heroes": [BO] }));
    assert_eq!(home.refuse(remove("hero", BO))["code"], "in_use");
}

#[test]
fn a_removed_hero_takes_its_fights_and_entries_along() {
    let mut home = Home::new();
    home.edit(
        "quest",
        1,
        json!({ "heroes": [ASH, BO], "needs_approval": true }),
    );
    home.win(BO, quest(1));
    home.start(BO, room());
    home.remove("hero", BO);
    has!(home.export(), { "heroes": [{ "id": ASH }], "quests": [{ "heroes": [ASH] }, {}], "entries": [], "fights": [] });
}

#[test]
fn a_removed_record_cannot_be_saved_and_its_number_is_not_used_again() {
    let mut home = Home::new();
    home.remove("prize", 1);
    let stale = json!({ "action": "save_prize", "prize": { "id": 1, "name": "Story" } });
    assert_eq!(home.refuse(stale)["code"], "not_found");
    assert_eq!(home.add("prize", json!({ "name": "Film" })), 2);
}

#[test]
fn every_quest_and_room_of_the_sample_can_be_won() {
    let mut home = Home::founded(":memory:", true);
    let town = home.town(1);
    let quests = list(&town["quests"])
        .iter()
        .map(|own| quest(number(&own["id"])));
    let rooms = list(&town["temples"][0]["rooms"])
        .iter()
        .filter(|own| own["status"] == "open");
    let rooms = rooms.map(|own| with(room(), cut_to(own, &json!({ "floor": 0, "x": 0, "y": 0 }))));
    let endings = Vec::from_iter(
        quests
            .chain(rooms)
            .map(|target| home.win(1, target)["kind"].take()),
    );
    assert_eq!(endings, ["victory"; 7 + 5]);
}

#[test]
fn the_manual_lists_every_setting_with_its_default() {
    let page = include_str!("../../../../docs/chores.md");
    for (key, default) in Home::empty().master()["settings"].as_object().unwrap() {
        let default = default
            .as_f64()
            .map_or(default.to_string(), |number| number.to_string());
        let is_asked = key == "name" || key == "time_zone";
        let row = format!(
            "| `{key}` | {} |",
            if is_asked {
                "asked at set-up"
            } else {
                &default
            }
        );
        assert!(page.contains(&row), "{row}");
    }
}
