//! One open fight: what it keeps under edits, and when it is set aside, reopened or called off.

use serde_json::json;

use crate::support::*;

/// Ash has finished one of quest 1's three chores.
fn begun() -> (Home, i64) {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    (home, fight)
}

fn edit_everything(home: &mut Home) {
    home.edit(
        "beast",
        1,
        json!({ "name": "Mound", "max_hp": 7, "is_boss": true, "chores": checklist(1) }),
    );
    home.edit(
        "quest",
        1,
        json!({ "name": "Other", "reward": { "gp": 999 } }),
    );
    home.set(json!({ "strike_percent": 90, "minutes_per_chore": 1, "needs_approval": true, "win_restores_hp": true }));
}

#[test]
fn a_fight_keeps_its_checklist_and_numbers_under_edits_and_removals() {
    let (mut home, fight) = begun();
    edit_everything(&mut home);
    home.equip(json!({ "gear": [{ "name": "Helm", "max_hp": 100 }] }));
    for kind in ["quest", "temple", "beast"] {
        home.remove(kind, 1);
    }
    has!(home.enter(quest(1)), {
        "id": fight,
        "title": "Tidy up",
        "beasts": [{ "name": "Heap", "hp": 66 }],
        "clock": { "left_ms": 6 * MINUTE },
    });
    has!(home.wait(HOUR).act(fight, "take_strike")["hero"], { "hp": 88, "max_hp": 100 });
    has!(home.finish(fight), { "reward": { "gp": 10 }, "is_pending": false, "hp": 200 - 12 });
}

#[test]
fn starting_another_fight_sets_the_open_one_aside() {
    let (mut home, fight) = begun();
    let other = home.start(ASH, room());
    has!(home.master()["fights"], [{ "id": other }]);
    has!(home.chore(fight, 1), { "ending": { "kind": "set_aside" }, "beasts": [{ "hp": 66 }] });
    has!(home.quest(ASH), { "status": "open", "chores": 3, "chores_done": 1 });
}

#[test]
fn reopening_finds_the_beast_still_hurt_and_the_clock_where_it_stood() {
    let (mut home, _) = begun();
    home.wait(2 * MINUTE).start(ASH, quest(2));
    edit_everything(&mut home);
    has!(home.wait(MINUTE).enter(quest(1)), {
        "beasts": [{ "name": "Heap", "hp": 66 }],
        "clock": { "left_ms": 4 * MINUTE, "total_ms": 6 * MINUTE },
        "elapsed_ms": 2 * MINUTE,
        "beats": [{ "number": 1, "kind": "appeared", "is_hurt": true }],
    });
}

#[test]
fn stepping_out_before_the_first_chore_does_not_refill_the_clock() {
    let mut home = Home::new();
    home.start(ASH, quest(1));
    for left in [5, 1] {
        home.wait(4 * MINUTE).bench(true);
        assert_eq!(home.enter(quest(1))["clock"]["left_ms"], left * MINUTE);
    }
}

#[test]
fn a_fight_left_before_its_first_chore_takes_up_edits() {
    let mut home = Home::new();
    home.start(ASH, quest(1));
    home.bench(true);
    edit_everything(&mut home);
    assert_eq!(home.enter(quest(1))["beasts"][0]["name"], "Mound");
}

#[test]
fn chores_are_kept_for_one_hero_one_fight_and_one_day() {
    let (mut home, _) = begun();
    assert_eq!(
        home.play(start(BO, quest(1)))["fight"]["beasts"][0]["hp"],
        100
    );
    assert_eq!(home.enter(room())["beasts"][0]["hp"], 100);
    assert_eq!(home.wait(DAY).enter(quest(1))["beasts"][0]["hp"], 100);
}

#[test]
fn reopening_goes_on_from_the_beast_that_was_on_the_field() {
    let mut home = Home::new();
    let fight = home.start(ASH, free(&[2, 1]));
    home.chore(fight, 0);
    home.play(chore(fight, 1, 2));
    home.start(ASH, quest(1));
    has!(home.enter(free(&[2, 1])), {
        "beasts": [{ "hp": 0 }, { "hp": 66 }],
        "beats": [{ "beast": 1, "is_hurt": true }],
    });
}

#[test]
fn a_defeat_keeps_the_chores_and_gives_a_fresh_clock() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -99 }));
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    has!(home.wait(HOUR).enter(quest(2)), { "id": fight, "ending": { "kind": "defeat", "bill": 20 } });
    has!(home.enter(quest(1)), { "hero": { "hp": 100 }, "beasts": [{ "hp": 66 }], "clock": { "left_ms": 6 * MINUTE } });
}

#[test]
fn a_fight_that_cannot_start_leaves_the_open_one_alone() {
    let (mut home, _) = begun();
    home.edit("quest", 2, json!({ "heroes": [BO] }));
    home.edit("beast", 2, json!({ "roams": false }));
    for (target, code) in [
        (quest(2), "not_your_quest"),
        (quest(9), "not_found"),
        (with(room(), json!({ "y": 5 })), "not_found"),
        (with(room(), json!({ "x": 1 })), "no_beasts"),
        (free(&[]), "no_beasts"),
        (free(&[9]), "invalid"),
    ] {
        assert_eq!(home.refuse(start(ASH, target))["code"], code);
    }
    has!(home.town(ASH)["quests"], [{ "id": 1 }]);
}

#[test]
fn calling_off_forgets_the_chores_and_a_strike_that_was_due() {
    let (mut home, fight) = begun();
    let done = home
        .wait(HOUR)
        .gm(json!({ "action": "call_off", "fight": fight }));
    has!(done["fight"]["ending"], { "kind": "called_off", "finished_by": null });
    has!(home.enter(quest(1)), { "hero": { "hp": 100 }, "beasts": [{ "hp": 100 }] });
}

#[test]
fn a_random_encounter_meets_a_roamer_and_a_reload_the_same_one() {
    let mut home = Home::new();
    let met = home.enter(free(&[]));
    assert_eq!(met["target"]["beasts"], json!([2]));
    home.edit("beast", 1, json!({ "roams": true }));
    assert_eq!(home.wait(1).enter(free(&[]))["id"], met["id"]);
}

#[test]
fn a_test_fight_changes_no_hero_however_it_ends() {
    let mut home = Home::new();
    home.lose();
    home.adjust(json!({ "hp": -50, "owed_misses": 1 }));
    home.set(json!({ "strike_percent": 60, "win_restores_hp": true }));
    let open = home.start(ASH, quest(1));
    let before = home.town(ASH);

    has!(home.win(ASH, test_fight(&[1])), { "kind": "victory", "entry": null, "reward": { "xp": 0, "gp": 0, "ap": 0 } });
    let fled = home.start(ASH, test_fight(&[1]));
    assert_eq!(home.act(fled, "run_away")["ending"]["kind"], "escape");
    let lost = home.start(ASH, test_fight(&[2]));
    assert_eq!(
        home.wait(3 * MINUTE).act(lost, "take_strike")["hero"]["hp"],
        40
    );
    has!(home.wait(3 * MINUTE).act(lost, "take_strike")["ending"], { "kind": "defeat", "bill": 0 });

    assert_eq!(home.town(ASH), before);
    has!(home.master()["fights"], [{ "id": open }]);
}

#[test]
fn a_test_fight_goes_on_until_an_edit_and_then_shows_that() {
    let mut home = Home::new();
    let fight = home.start(ASH, test_fight(&[1]));
    home.chore(fight, 0);
    has!(home.enter(test_fight(&[1])), { "id": fight, "beasts": [{ "hp": 66 }] });
    home.edit("beast", 1, json!({ "max_hp": 60 }));
    has!(home.enter(test_fight(&[1])), { "beasts": [{ "hp": 60, "max_hp": 60 }] });
}
