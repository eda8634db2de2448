//! What a victory pays, and to whom.

use serde_json::json;

use crate::support::*;

#[test]
fn a_victory_pays_at_once_and_tames_the_quest_for_that_hero() {
    let mut home = Home::new();
    has!(home.win(ASH, quest(1)), { "kind": "victory", "reward": { "xp": 50, "gp": 10, "ap": 2 }, "is_pending": false });
    has!(home.hero(ASH), { "xp": 50, "gp": 10, "ap": 2, "open_fight": null });
    has!(home.quest(ASH), { "status": "tamed", "won_by": null, "won_on": "2026-03-10", "opens_on": "2026-03-11" });
    assert_eq!(home.refuse(start(ASH, quest(1)))["code"], "tamed");
    assert_eq!(home.quest(BO)["status"], "open");
}

#[test]
fn a_temple_beast_pays_percents_of_its_hp_rounded_up_and_its_room_is_cleared() {
    let mut home = Home::new();
    home.edit("beast", 1, json!({ "max_hp": 101 }));
    has!(home.win(ASH, room())["reward"], { "xp": 51, "gp": 11, "ap": 3 });
    has!(home.town(ASH)["temples"][0]["rooms"], [{ "status": "tamed" }, { "status": "tamed", "beasts": [] }]);
    assert_eq!(home.quest(ASH)["status"], "open");
    home.set(json!({ "xp_percent": 200, "gp_percent": 0, "ap_percent": 1 }));
    has!(home.win(BO, room())["reward"], { "xp": 202, "gp": 0, "ap": 2 });
}

#[test]
fn the_game_masters_rewards_take_precedence() {
    let mut home = Home::new();
    home.edit(
        "beast",
        1,
        json!({ "reward": { "xp": 1, "gp": 2, "ap": 3 } }),
    );
    home.edit("quest", 1, json!({ "beasts": [1, 2] }));
    has!(home.win(ASH, quest(1))["reward"], { "xp": 1 + 20, "gp": 2 + 4, "ap": 3 + 1 });
    home.edit("quest", 1, json!({ "reward": { "gp": 7 } }));
    has!(home.win(BO, quest(1))["reward"], { "xp": 0, "gp": 7, "ap": 0 });
    let rooms = json!([{ "name": "Attic", "x": 2, "beasts": [1], "reward": { "ap": 9 } }]);
    home.edit("temple", 1, json!({ "rooms": rooms }));
    has!(home.win(ASH, room())["reward"], { "xp": 0, "gp": 0, "ap": 9 });
}

#[test]
fn a_win_keeps_hp_unless_the_setting_restores_it() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -30 }));
    assert_eq!(home.win(ASH, quest(1))["hp"], 70);
    home.set(json!({ "win_restores_hp": true }));
    home.win(ASH, quest(2));
    assert_eq!(home.hero(ASH)["hp"], 100);
}

#[test]
fn levels_come_at_100_300_and_600_xp_and_each_adds_10_hp() {
    let mut home = Home::new();
    home.adjust(json!({ "xp": 50, "hp": -30 }));
    has!(home.win(ASH, quest(1)), { "level_before": 1, "level": 2, "hp": 80, "max_hp": 110 });
    home.adjust(json!({ "xp": 499 }));
    has!(home.hero(ASH), { "level": 3, "level_xp": 300, "next_level_xp": 600, "max_hp": 120, "max_mp": 14 });
    home.adjust(json!({ "xp": 1_000_000 }));
    has!(home.hero(ASH), { "level": 99, "next_level_xp": null });
}

#[test]
fn free_fights_pay_one_ap_a_beast_up_to_the_days_cap_and_need_no_approval() {
    let mut home = Home::new();
    home.set(json!({ "needs_approval": true }));
    home.edit("beast", 2, json!({ "reward": { "gp": 50, "ap": 50 } }));
    for (ap, is_capped) in [(3, false), (2, true), (0, true)] {
        has!(home.win(ASH, free(&[2, 2, 2])), { "reward": { "ap": ap }, "is_capped": is_capped, "is_pending": false });
    }
    has!(home.town(ASH), { "hero": { "xp": 0, "gp": 0, "ap": 5 }, "free_ap_today": 5, "free_ap_per_day": 5 });
    assert_eq!(home.win(BO, free(&[2]))["reward"]["ap"], 1);
    assert_eq!(home.wait(DAY).win(ASH, free(&[2]))["reward"]["ap"], 1);
}

#[test]
fn whoever_finishes_first_ends_it_for_the_others() {
    let mut home = Home::new();
    home.edit("quest", 1, json!({ "sharing": "first" }));
    let slower = home.start(BO, quest(1));
    home.chore(slower, 0);
    home.win(ASH, quest(1));
    has!(home.finish(slower), { "kind": "called_off", "finished_by": "Ash" });
    has!(home.quest(BO), { "status": "tamed", "won_by": "Ash", "chores_done": 0 });
    assert_eq!(home.refuse(start(BO, quest(1)))["code"], "tamed");
    assert_eq!(home.hero(BO)["gp"], 0);
}

#[test]
fn a_first_win_that_is_pending_holds_the_room_until_it_is_rejected() {
    let mut home = Home::new();
    home.set(json!({ "needs_approval": true }));
    home.edit("temple", 1, json!({ "sharing": "first" }));
    let won = home.win(ASH, room());
    assert_eq!(home.refuse(start(BO, room()))["code"], "pending");
    home.decide("reject", &won["entry"]);
    assert_eq!(home.win(BO, room())["kind"], "victory");
}

#[test]
fn a_fight_keeps_the_sharing_that_it_began_with() {
    for (winner, ending) in [(ASH, "called_off"), (BO, "victory")] {
        let mut home = Home::new();
        let for_each = home.start(ASH, quest(1));
        home.edit("quest", 1, json!({ "sharing": "first" }));
        let for_first = home.start(BO, quest(1));
        home.win(winner, quest(1));
        assert_eq!(
            home.finish(if winner == ASH { for_first } else { for_each })["kind"],
            ending
        );
    }
}

#[test]
fn the_game_master_is_told_what_saved_and_unsaved_beasts_pay() {
    let mut home = Home::new();
    home.edit("quest", 2, json!({ "beasts": [1, 2] }));
    has!(home.master()["rewards"], { "beasts": { "2": { "xp": 20 } }, "quests": { "2": { "xp": 50 + 20 } } });

    let mut preview = |beasts| {
        let line_up = json!({ "beasts": beasts }).to_string();
        let reward = home.household.reward(system(home.now), line_up.as_bytes());
        reward.map_or_else(|error| json!(error), |reward| json!(reward))
    };
    let mixed = json!([{ "max_hp": 55 }, { "reward": { "gp": 1 } }]);
    assert_eq!(preview(mixed), json!({ "xp": 28, "gp": 6 + 1, "ap": 2 }));
    assert_eq!(
        preview(json!([{ "max_hp": i64::MAX }]))["field"],
        "beasts.0.max_hp"
    );
}
