//! Strikes, Defend and pauses.

use serde_json::{Value, json};

use crate::support::*;

fn fighting() -> (Home, i64) {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    (home, fight)
}

fn pause(home: &mut Home, fight: Option<i64>, is_paused: bool) {
    home.gm(json!({ "action": "pause", "fight": fight, "is_paused": is_paused }));
}

fn kinds(view: &Value) -> String {
    Vec::from_iter(
        list(&view["beats"])
            .iter()
            .map(|beat| beat["kind"].as_str().unwrap()),
    )
    .join(" ")
}

#[test]
fn a_strike_falls_due_when_the_clock_empties_and_lands_on_a_tap() {
    let (mut home, fight) = fighting();
    has!(home.wait(9 * MINUTE - 1).act(fight, "take_strike"), { "hero": { "hp": 100 }, "clock": { "is_strike_due": false } });
    has!(home.wait(1).fight(fight), { "hero": { "hp": 100 }, "clock": { "left_ms": 0, "is_strike_due": true } });
    has!(home.act(fight, "take_strike")["beats"][1], { "kind": "strike", "amount": 12, "hp": 88, "is_glancing": false });
    assert_eq!(home.hero(ASH)["hp"], 88);
}

#[test]
fn a_strike_is_a_percent_of_max_hp_to_the_nearest_point() {
    for (settings, is_boss, amount) in [
        (json!({}), true, 20),
        (json!({ "base_hp": 110 }), false, 13),
        (json!({ "base_hp": 130 }), false, 16),
        (json!({ "base_hp": 3 }), false, 1),
        (json!({ "boss_strike_percent": 35 }), true, 35),
        (json!({ "strike_percent": 0 }), false, 0),
    ] {
        let mut home = Home::new();
        home.set(settings);
        home.edit("beast", 1, json!({ "is_boss": is_boss }));
        let fight = home.start(ASH, quest(1));
        assert_eq!(
            home.wait(HOUR).act(fight, "take_strike")["beats"][1]["amount"],
            amount
        );
    }
}

#[test]
fn reopened_eight_hours_late_there_is_one_strike_and_then_a_fresh_clock() {
    let (mut home, fight) = fighting();
    has!(home.wait(8 * HOUR).enter(quest(1)), { "id": fight, "clock": { "is_strike_due": true } });
    home.wait(MINUTE).act(fight, "take_strike");
    has!(home.act(fight, "take_strike"), { "hero": { "hp": 88 }, "clock": { "left_ms": 9 * MINUTE } });
}

#[test]
fn a_due_strike_lands_before_anything_else_that_the_hero_does() {
    for (action, hp) in [
        (chore(1, 0, 0), 88),
        (json!({ "action": "defend", "fight": 1 }), 88),
        (json!({ "action": "run_away", "fight": 1 }), 76),
        (start(ASH, quest(2)), 88),
        (
            json!({ "action": "bench", "hero": ASH, "is_benched": true }),
            88,
        ),
    ] {
        let (mut home, fight) = fighting();
        home.wait(9 * MINUTE).play(action);
        has!(home.fight(fight)["beats"][1], { "kind": "strike", "amount": 12 });
        assert_eq!(home.hero(ASH)["hp"], hp);
    }
}

#[test]
fn no_gear_agility_or_owed_miss_avoids_an_ordinary_strike() {
    let mut home = Home::new();
    home.equip(
        json!({ "class": "ninja", "agility": 100, "gear": [{ "name": "Cloak", "dodge": 100 }] }),
    );
    home.adjust(json!({ "owed_misses": 3 }));
    let fight = home.start(ASH, quest(1));
    home.wait(HOUR).act(fight, "take_strike");
    has!(home.hero(ASH), { "hp": 88, "owed_misses": 3 });
}

#[test]
fn a_strike_that_defeats_the_hero_comes_before_even_the_last_chore() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -88 }));
    let fight = home.start(ASH, quest(2));
    has!(home.wait(HOUR).chore(fight, 0), { "beasts": [{ "hp": 40 }], "ending": { "kind": "defeat" } });
}

#[test]
fn defend_takes_half_a_strike_a_second_later_and_buys_a_fresh_clock() {
    let (mut home, fight) = fighting();
    has!(home.wait(8 * MINUTE).act(fight, "defend"), {
        "hero": { "hp": 100, "is_bracing": true },
        "clock": { "left_ms": 1000, "is_glancing": true },
    });
    assert_eq!(home.wait(999).act(fight, "take_strike")["hero"]["hp"], 100);
    has!(home.wait(1).act(fight, "take_strike"), {
        "hero": { "hp": 94, "is_bracing": true },
        "clock": { "left_ms": 9 * MINUTE, "is_glancing": false },
    });
    has!(home.wait(9 * MINUTE).act(fight, "take_strike")["hero"], { "hp": 82, "is_bracing": false });
}

#[test]
fn acting_within_the_second_does_not_dodge_the_half_strike() {
    let (mut home, fight) = fighting();
    home.act(fight, "defend");
    home.act(fight, "defend");
    let view = home.chore(fight, 0);
    assert_eq!(kinds(&view), "appeared defended strike chore");
    has!(view, { "hero": { "hp": 94, "is_bracing": false }, "clock": { "left_ms": 6 * MINUTE } });
    home.act(fight, "defend");
    assert_eq!(home.enter(quest(2))["hero"]["hp"], 88);
}

#[test]
fn bracing_ends_with_the_chore_that_beats_a_beast_too() {
    let mut home = Home::new();
    let fight = home.start(ASH, free(&[2, 1]));
    home.act(fight, "defend");
    has!(home.chore(fight, 0), { "beast": 1, "hero": { "is_bracing": false } });
}

#[test]
fn defend_follows_its_settings_and_rounds_up() {
    let mut home = Home::new();
    home.set(json!({ "defend_percent": 10, "defend_seconds": 0 }));
    let fight = home.start(ASH, quest(1));
    assert_eq!(home.act(fight, "defend")["clock"]["is_strike_due"], true);
    has!(home.act(fight, "take_strike")["beats"][2], { "amount": 2, "is_glancing": true });
}

#[test]
fn time_going_backwards_brings_no_strike_and_is_not_counted_twice() {
    let (mut home, fight) = fighting();
    home.wait(5 * MINUTE).act(fight, "take_strike");
    has!(home.wait(-HOUR).act(fight, "take_strike"), { "hero": { "hp": 100 }, "clock": { "left_ms": 4 * MINUTE } });
    has!(home.wait(HOUR + MINUTE).act(fight, "take_strike"), { "hero": { "hp": 100 }, "clock": { "left_ms": 3 * MINUTE } });
}

#[test]
fn a_paused_clock_stands_still_and_chores_still_count() {
    let (mut home, fight) = fighting();
    let other = home.start(BO, quest(1));
    pause(home.wait(MINUTE), Some(fight), true);
    has!(home.wait(HOUR).act(fight, "take_strike"), { "clock": { "left_ms": 8 * MINUTE, "is_paused": true } });
    assert_eq!(home.fight(other)["clock"]["is_strike_due"], true);
    assert_eq!(
        home.refuse(json!({ "action": "defend", "fight": fight }))["code"],
        "paused"
    );
    assert_eq!(home.chore(fight, 0)["beasts"][0]["hp"], 66);
    pause(home.wait(HOUR), Some(fight), false);
    has!(home.wait(MINUTE).fight(fight), { "clock": { "left_ms": 5 * MINUTE }, "elapsed_ms": 2 * MINUTE });
}

#[test]
fn pausing_everything_holds_for_fights_that_start_later() {
    let (mut home, first) = fighting();
    pause(&mut home, None, true);
    home.start(BO, quest(1));
    assert_eq!(home.wait(HOUR).master()["is_paused"], true);
    pause(&mut home, None, false);
    has!(home.wait(MINUTE).master(), {
        "is_paused": false,
        "fights": [{ "id": first, "clock": { "left_ms": 8 * MINUTE } }, { "clock": { "left_ms": 8 * MINUTE } }],
    });
}

#[test]
fn a_pause_does_not_take_back_a_strike_that_is_due() {
    let (mut home, fight) = fighting();
    pause(home.wait(HOUR), None, true);
    assert_eq!(home.chore(fight, 0)["hero"]["hp"], 88);
}
