//! Which day a fight that is open at midnight counts for.

use serde_json::json;

use crate::support::*;

#[test]
fn a_fight_that_lay_idle_is_todays_and_pays_once() {
    for (opened, is_paused, chores, back) in [
        ("2026-03-10T15:00:00Z", false, 0, "2026-03-11T08:00:00Z"),
        ("2026-03-10T15:00:00Z", false, 2, "2026-03-11T00:01:00Z"),
        ("2026-03-10T23:59:00Z", false, 1, "2026-03-11T00:59:00Z"),
        ("2026-03-10T20:00:00Z", true, 1, "2026-03-30T08:00:00Z"),
        // The computer's clock was years ahead.
        ("2029-01-01T12:00:00Z", false, 0, "2026-03-11T08:00:00Z"),
    ] {
        let mut home = Home::new();
        home.gm(json!({ "action": "pause", "is_paused": is_paused }));
        let fight = home.at(opened).start(ASH, quest(1));
        (0..chores).for_each(|position| drop(home.chore(fight, position)));
        has!(home.at(back).fight(fight), { "day": &back[..10], "is_late": false });
        has!(home.quest(ASH), { "chores_done": chores });
        home.finish(fight);
        has!(home.town(ASH), { "hero": { "gp": 10 }, "entries": [{ "day": &back[..10] }] });
        assert_eq!(home.refuse(start(ASH, quest(1)))["code"], "tamed");
    }
}

#[test]
fn a_fight_in_progress_counts_for_its_own_day_and_says_so() {
    let mut home = Home::new();
    let fight = home.at("2026-03-10T15:00:00Z").start(ASH, quest(1));
    home.at("2026-03-10T23:40:00Z").chore(fight, 0);
    has!(home.wait(59 * MINUTE).chore(fight, 1), { "day": "2026-03-10", "is_late": true });
    has!(home.wait(59 * MINUTE).chore(fight, 2), { "is_late": true, "ending": { "kind": "victory" } });
    has!(home.town(ASH), { "entries": [{ "day": "2026-03-10" }], "quests": [{ "status": "open" }, {}] });
}

#[test]
fn the_game_masters_pause_is_no_sign_of_life() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    home.at("2026-03-10T23:55:00Z")
        .gm(json!({ "action": "pause", "is_paused": true }));
    assert_eq!(home.wait(10 * MINUTE).fight(fight)["day"], "2026-03-11");
}

#[test]
fn a_weekly_room_is_late_only_when_the_week_turns_and_idle_it_is_this_weeks() {
    let mut home = Home::new();
    let fight = home.at("2026-03-14T23:59:00Z").start(ASH, room());
    assert_eq!(home.wait(2 * MINUTE).fight(fight)["is_late"], false);
    home.at("2026-03-15T23:59:00Z").chore(fight, 0);
    assert_eq!(home.wait(2 * MINUTE).fight(fight)["is_late"], true);
    home.wait(8 * HOUR).finish(fight);
    assert_eq!(home.refuse(start(ASH, room()))["code"], "tamed");
}

#[test]
fn a_first_to_finish_quest_left_open_overnight_pays_one_sibling() {
    for (opened, raced) in [
        ("2026-03-10T15:00:00Z", 17 * HOUR),
        ("2026-03-10T23:58:00Z", 5 * MINUTE),
    ] {
        let mut home = Home::new();
        home.edit("quest", 1, json!({ "sharing": "first" }));
        let stale = home.at(opened).start(ASH, quest(1));
        home.wait(raced).win(BO, quest(1));
        has!(home.wait(2 * HOUR).finish(stale), { "kind": "called_off", "finished_by": "Bo" });
        has!(home.master()["entries"], [{ "hero": BO }]);
    }
}

#[test]
fn yesterdays_chores_are_kept_for_the_day_on_which_their_fight_is_set_aside_or_lost() {
    for (away, hp) in [(3 * MINUTE, 0), (9 * HOUR, 0), (20 * MINUTE, -99)] {
        let mut home = Home::new();
        home.adjust(json!({ "hp": hp }));
        let fight = home.at("2026-03-10T23:58:00Z").start(ASH, quest(1));
        home.chore(fight, 0);
        home.wait(away).bench(true);
        has!(home.enter(quest(1)), { "day": "2026-03-11", "beasts": [{ "hp": 66 }] });
    }
}
