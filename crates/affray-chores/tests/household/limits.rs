//! At each limit everything works, and one past it is refused.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn one_past_a_size_is_refused_with_the_limit() {
    let mut home = Home::new();
    let beast = |keys| json!({ "action": "save_beast", "beast": with(json!({ "name": "B", "chores": checklist(1) }), keys) });
    let temple = |keys| json!({ "action": "save_temple", "temple": { "name": "T", "rooms": [with(json!({ "name": "R" }), keys)] } });
    let gear = vec![json!({ "name": "Sock" }); 11];
    for (action, message) in [
        (
            beast(json!({ "chores": checklist(51) })),
            "beast.chores: 51 are too many; the limit is 50",
        ),
        (
            beast(json!({ "name": "é".repeat(81) })),
            "beast.name: a name may have 80 characters, and this has 81",
        ),
        (
            beast(json!({ "max_hp": 1_000_001 })),
            "beast.max_hp: 1000001 is out of range; use 1 to 1000000",
        ),
        (
            beast(json!({ "minutes_per_chore": 241 })),
            "beast.minutes_per_chore: 241 is out of range; use 0.1 to 240",
        ),
        (
            temple(json!({ "floor": 6 })),
            "temple.rooms.0.floor: 6 is out of range; use 1 to 5",
        ),
        (
            temple(json!({ "y": 6 })),
            "temple.rooms.0.y: 6 is out of range; use 0 to 5",
        ),
        (
            json!({ "action": "save_prize", "prize": { "name": "P", "price": 1_000_001 } }),
            "prize.price: 1000001 is out of range; use 0 to 1000000",
        ),
        (
            beast(json!({ "reward": { "gp": 1_000_001 } })),
            "beast.reward.gp: 1000001 is out of range; use 0 to 1000000",
        ),
        (
            with(start(ASH, quest(1)), json!({ "request": "é".repeat(33) })),
            "request: give a text of 1 to 64 bytes",
        ),
        (
            start(ASH, free(&[1; 11])),
            "target.beasts: 11 are too many; the limit is 10",
        ),
        (
            json!({ "action": "save_hero", "profile": { "name": "H", "gear": gear } }),
            "profile.gear: 11 are too many; the limit is 10",
        ),
        (
            json!({ "action": "adjust_hero", "hero": ASH, "by": { "gp": i64::MIN } }),
            "by.gp: -9223372036854775808 is out of range; use -1000000 to 1000000",
        ),
    ] {
        assert_eq!(home.refuse(action)["message"], message);
    }
}

/// `count` copies of a record, numbered from 1.
fn copies(record: &Value, count: usize) -> Value {
    (1..=count)
        .map(|id| with(record.clone(), json!({ "id": id })))
        .collect()
}

#[test]
fn a_full_table_takes_no_new_record_by_form_or_by_import_but_can_still_be_edited() {
    for (table, noun, most) in [
        ("heroes", "hero", 200),
        ("beasts", "beast", 500),
        ("quests", "quest", 500),
        ("prizes", "prize", 500),
        ("temples", "temple", 20),
    ] {
        let mut home = Home::new();
        let mut export = home.export();
        let record = export[table][0].take();
        export[table] = copies(&record, most + 1);
        assert_eq!(
            home.import(export.to_string()).unwrap_err()["message"],
            format!("{table}: {} are too many; the limit is {most}", most + 1)
        );
        export[table] = copies(&record, most);
        home.import(export.to_string()).unwrap();

        let save = |id| match noun {
            "hero" => json!({ "action": "save_hero", "id": id, "profile": record["profile"] }),
            _ => {
                json!({ "action": format!("save_{noun}"), noun: with(record.clone(), json!({ "id": id })) })
            }
        };
        has!(home.refuse(save(0)), { "code": "too_many", "message": format!("A household can have {most} {table}.") });
        assert_eq!(home.gm(save(most))["id"], most);
    }
}

#[test]
fn a_balance_stops_at_a_billion() {
    let mut home = Home::new();
    let mut export = home.export();
    export["heroes"][0]["gp"] = 1_000_000_001.into();
    assert_eq!(
        home.import(export.to_string()).unwrap_err()["field"],
        "heroes.0.gp"
    );
    export["heroes"][0]["gp"] = 999_999_999.into();
    home.import(export.to_string()).unwrap();
    home.win(ASH, quest(1));
    assert_eq!(home.hero(ASH)["gp"], 1_000_000_000);
}

#[test]
fn each_setting_is_taken_at_both_ends_of_its_range_and_refused_past_them() {
    let mut home = Home::new();
    for (keys, least, most) in [
        ("first_weekday", 1, 7),
        (
            "strike_percent boss_strike_percent defend_percent softened_percent",
            0,
            100,
        ),
        ("defend_seconds", 0, 60),
        ("parting_percent xp_percent gp_percent ap_percent", 0, 1000),
        (
            "free_ap_per_beast free_ap_per_day hospital_bill heal_price",
            0,
            1_000_000,
        ),
        ("bench_minutes", 1, 10_080),
        ("base_hp xp_per_level", 1, 1_000_000),
        ("hp_per_level", 0, 10_000),
    ] {
        for key in keys.split(' ') {
            let save = |value| json!({ "action": "save_settings", "settings": { "name": "Home", key: value } });
            for (edge, past) in [(least, least - 1), (most, most + 1)] {
                home.gm(save(edge));
                let message =
                    format!("settings.{key}: {past} is out of range; use {least} to {most}");
                assert_eq!(home.refuse(save(past))["message"], message);
            }
        }
    }
}

#[test]
fn a_town_lists_a_checklist_once_however_many_fights_have_its_beast() {
    let mut home = Home::new();
    home.edit("beast", 1, json!({ "chores": [{ "name": "Sweep" }] }));
    home.edit("quest", 1, json!({ "beasts": vec![1; 10] }));
    let town = home.town(ASH);
    assert_eq!(town.to_string().matches("Sweep").count(), 1);
    has!(town["temples"][0]["rooms"][0], { "beasts": [1], "chores": 1 });
    has!(town["beasts"], [{ "id": 1, "roams": false }, { "id": 2, "roams": true }]);
}

#[test]
fn the_largest_numbers_play_by_the_same_rules() {
    let mut home = Home::new();
    home.set(json!({
        "base_hp": 1_000_000, "hp_per_level": 10_000, "xp_per_level": 1, "minutes_per_chore": 240,
        "parting_percent": 1000, "xp_percent": 1000, "bench_minutes": 10_080,
    }));
    home.equip(json!({ "gear": vec![json!({ "name": "Plate", "max_hp": 10_000 }); 10] }));
    home.adjust(json!({ "xp": 1_000_000 }));
    home.edit(
        "beast",
        1,
        json!({ "max_hp": 1_000_000, "chores": checklist(50) }),
    );
    home.edit("quest", 1, json!({ "beasts": vec![1; 10] }));
    let fight = home.start(ASH, quest(1));
    has!(home.fight(fight), { "clock": { "left_ms": 200 * HOUR }, "reward": { "xp": 1_000_000 } });
    let view = home.wait(200 * HOUR).chore(fight, 49);
    assert_eq!(
        [&view["hero"]["hp"], &view["beasts"][0]["hp"]],
        [2_080_000 - 249_600, 980_000]
    );
    assert_eq!(home.act(fight, "run_away")["hero"]["hp"], 1);
    home.bench(true);
    assert_eq!(home.wait(DAY * 7 / 2).hero(ASH)["hp"], 1 + 1_040_000);
}
