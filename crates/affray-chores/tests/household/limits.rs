//! At each limit everything works, and one past it is refused.

use affray_chores::limits;
use serde_json::json;

use crate::support::*;

#[test]
fn one_past_a_size_is_refused_with_the_limit() {
    let mut home = Home::new();
    let beast = |keys| json!({ "action": "save_beast", "beast": with(json!({ "name": "B", "chores": checklist(1) }), keys) });
    let temple = |keys| json!({ "action": "save_temple", "temple": { "name": "T", "rooms": [with(json!({ "name": "R" }), keys)] } });
    let gear = vec![json!({ "name": "Sock" }); limits::GEAR + 1];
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
            temple(json!({ "level": 6 })),
            "temple.rooms.0.level: 6 is out of range; use 1 to 5",
        ),
        (
            temple(json!({ "y": 6 })),
            "temple.rooms.0.y: 6 is out of range; use 0 to 5",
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

#[test]
fn a_full_household_takes_no_new_record_but_can_still_be_edited() {
    let mut home = Home::new();
    for _ in 1..limits::TEMPLES {
        home.add("temple", json!({ "name": "T" }));
    }
    has!(home.refuse(json!({ "action": "save_temple", "temple": { "name": "T" } })), {
        "code": "too_many",
        "message": "A household can have 20 temples.",
    });
    home.edit("temple", 1, json!({ "name": "Renamed" }));
}

#[test]
fn the_largest_numbers_play_by_the_same_rules() {
    let mut home = Home::new();
    home.set(json!({
        "base_hp": limits::AMOUNT, "hp_per_level": 10_000, "xp_per_level": 1, "minutes_per_chore": limits::MINUTES,
        "parting_percent": 1000, "xp_percent": 1000, "bench_minutes": 10_080,
    }));
    home.equip(json!({ "gear": vec![json!({ "name": "Plate", "max_hp": 10_000 }); limits::GEAR] }));
    home.adjust(json!({ "xp": limits::AMOUNT }));
    home.edit(
        "beast",
        1,
        json!({ "max_hp": limits::AMOUNT, "chores": checklist(limits::CHORES) }),
    );
    home.edit("quest", 1, json!({ "beasts": vec![1; limits::BEASTS] }));
    let fight = home.start(ASH, quest(1));
    has!(home.fight(fight), { "clock": { "left_ms": 200 * HOUR }, "reward": { "xp": limits::AMOUNT } });
    let view = home.wait(200 * HOUR).chore(fight, 49);
    assert_eq!(
        [&view["hero"]["hp"], &view["beasts"][0]["hp"]],
        [2_080_000 - 249_600, 980_000]
    );
    assert_eq!(home.act(fight, "run_away")["hero"]["hp"], 1);
    home.bench(true);
    assert_eq!(home.wait(DAY * 7 / 2).hero(ASH)["hp"], 1 + 1_040_000);
}
