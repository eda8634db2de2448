//! What a chore does to a beast and to the clock.

use serde_json::json;

use crate::support::*;

fn hp_after_each_chore(max_hp: i64, chores: usize) -> Vec<i64> {
    let mut home = Home::new();
    home.edit(
        "beast",
        1,
        json!({ "max_hp": max_hp, "chores": checklist(chores) }),
    );
    let fight = home.start(ASH, quest(1));
    (0..chores)
        .rev()
        .map(|position| number(&home.chore(fight, position)["beasts"][0]["hp"]))
        .collect()
}

#[test]
fn a_chore_deals_its_share_rounded_up_in_any_order() {
    assert_eq!(hp_after_each_chore(100, 3), [66, 32, 0]);
    assert_eq!(hp_after_each_chore(100, 1), [0]);
}

#[test]
fn a_beast_keeps_one_hp_until_its_last_chore() {
    assert_eq!(hp_after_each_chore(9, 4), [6, 3, 1, 0]);
    assert_eq!(hp_after_each_chore(2, 5), [1, 1, 1, 1, 0]);
    assert_eq!(hp_after_each_chore(1, 2), [1, 0]);
}

#[test]
fn the_clock_is_three_minutes_for_each_chore_left_and_a_chore_refills_it() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    has!(home.wait(8 * MINUTE).fight(fight)["clock"], { "left_ms": MINUTE, "total_ms": 9 * MINUTE });
    has!(home.chore(fight, 1), {
        "clock": { "left_ms": 6 * MINUTE, "total_ms": 6 * MINUTE },
        "elapsed_ms": 8 * MINUTE,
        "beasts": [{ "chores": [{ "is_done": false }, { "is_done": true }, { "is_done": false }] }],
        "beats": [
            { "number": 1, "kind": "appeared", "is_hurt": false },
            { "number": 2, "kind": "chore", "chore": 1, "amount": 34, "hp": 66 },
        ],
    });
}

#[test]
fn a_chores_minutes_win_over_the_beasts_and_those_over_the_households() {
    let mut home = Home::new();
    home.set(json!({ "minutes_per_chore": 0.5 }));
    let chores = json!([{ "name": "Long", "minutes": 20 }, { "name": "Usual" }]);
    home.edit(
        "beast",
        1,
        json!({ "minutes_per_chore": 2, "chores": chores }),
    );
    let fight = home.start(ASH, quest(1));
    assert_eq!(home.fight(fight)["clock"]["left_ms"], 22 * MINUTE);
    assert_eq!(home.chore(fight, 0)["clock"]["left_ms"], 2 * MINUTE);
    assert_eq!(home.enter(quest(2))["clock"]["left_ms"], 30_000);
}

#[test]
fn one_chore_finished_three_times_across_a_reopen_counts_once() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    home.wait(MINUTE).chore(fight, 0);
    assert_eq!(home.start(ASH, quest(1)), fight);
    has!(home.wait(MINUTE).chore(fight, 0), { "beasts": [{ "hp": 66 }], "clock": { "left_ms": 4 * MINUTE } });
    home.start(ASH, quest(2));
    let again = home.start(ASH, quest(1));
    has!(home.chore(again, 0), { "beasts": [{ "hp": 66 }], "clock": { "left_ms": 4 * MINUTE } });
}

#[test]
fn beasts_come_one_after_another_each_with_its_own_clock_and_bite() {
    let mut home = Home::new();
    home.edit("beast", 1, json!({ "is_boss": true }));
    home.edit("quest", 1, json!({ "beasts": [2, 1, 2] }));
    let fight = home.start(ASH, quest(1));
    assert_eq!(home.refuse(chore(fight, 1, 0))["code"], "not_on_checklist");
    has!(home.wait(2 * MINUTE).chore(fight, 0), {
        "beast": 1,
        "beasts": [{ "hp": 0 }, { "hp": 100 }, { "hp": 40 }],
        "clock": { "left_ms": 9 * MINUTE },
        "beats": [{ "beast": 0 }, { "kind": "chore", "hp": 0 }, { "kind": "appeared", "beast": 1 }],
        "ending": null,
    });
    assert_eq!(
        home.wait(9 * MINUTE).act(fight, "take_strike")["hero"]["hp"],
        80
    );
    has!(home.finish(fight), { "kind": "victory", "reward": { "xp": 20 + 50 + 20, "gp": 4 + 10 + 4 } });
}

#[test]
fn a_chore_that_is_not_on_the_checklist_is_refused() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    assert_eq!(home.refuse(chore(fight, 0, 3))["code"], "not_on_checklist");
    assert_eq!(
        home.refuse(chore(fight, usize::MAX, 0))["code"],
        "not_on_checklist"
    );
    assert_eq!(home.refuse(chore(99, 0, 0))["code"], "not_found");
}

#[test]
fn a_rooms_background_wins_over_its_beasts() {
    let mut home = Home::new();
    let rooms = json!([{ "name": "Attic", "x": 2, "beasts": [1], "background": "embers" }]);
    home.edit("temple", 1, json!({ "rooms": rooms }));
    assert_eq!(home.enter(room())["beasts"][0]["background"], "embers");
    assert_eq!(home.enter(quest(1))["beasts"][0]["background"], "swirl");
}

#[test]
fn a_view_holds_the_latest_beats_and_nothing_of_the_dice() {
    let mut home = Home::new();
    home.edit("beast", 1, json!({ "chores": checklist(20) }));
    let fight = home.start(ASH, quest(1));
    for position in 0..19 {
        home.chore(fight, position);
    }
    let view = home.fight(fight);
    let numbers = list(&view["beats"])
        .iter()
        .map(|beat| number(&beat["number"]));
    assert_eq!(Vec::from_iter(numbers), Vec::from_iter(9..=20));
    assert!(home.export().to_string().contains("dice"));
    assert!(!format!("{view}{}{}", home.master(), home.town(ASH)).contains("dice"));
}
