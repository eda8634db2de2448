//! Every action: who may give it, and what comes of sending it twice.

use std::time::SystemTime;

use affray_chores::{Household, Role, SetUp};
use serde_json::{Value, json};

use crate::support::*;

/// Ash is hurt, has 100 GP and a bill, and is in fight 4 with a strike due. Entry 1 is paid, and entry 2 pending.
fn busy() -> Home {
    let mut home = Home::new();
    home.win(BO, quest(1));
    home.set(json!({ "needs_approval": true }));
    home.win(BO, quest(2));
    home.lose();
    home.adjust(json!({ "hp": -20, "gp": 100 }));
    assert_eq!(home.start(ASH, quest(1)), 4);
    home.wait(HOUR);
    home
}

/// Each with whether a second request for it does it a second time.
fn of_heroes() -> Vec<(Value, bool)> {
    vec![
        (start(ASH, quest(2)), false),
        (chore(4, 0, 0), false),
        (json!({ "action": "defend", "fight": 4 }), false),
        (json!({ "action": "run_away", "fight": 4 }), false),
        (json!({ "action": "take_strike", "fight": 4 }), false),
        (json!({ "action": "heal", "hero": ASH }), false),
        (
            json!({ "action": "bench", "hero": ASH, "is_benched": true }),
            false,
        ),
        (json!({ "action": "pay_bill", "hero": ASH }), false),
        (json!({ "action": "buy", "hero": ASH, "prize": 1 }), true),
    ]
}

fn of_the_game_master() -> Vec<(Value, bool)> {
    vec![
        (
            json!({ "action": "save_settings", "settings": { "name": "Den", "minutes_per_chore": 0.1 } }),
            false,
        ),
        (
            json!({ "action": "save_hero", "profile": { "name": "Cy" } }),
            true,
        ),
        (
            json!({ "action": "adjust_hero", "hero": ASH, "by": { "gp": 5 } }),
            true,
        ),
        (json!({ "action": "forgive_bill", "hero": ASH }), false),
        (
            json!({ "action": "save_beast", "beast": { "id": 1, "name": "B", "chores": checklist(1) } }),
            false,
        ),
        (
            json!({ "action": "save_quest", "quest": { "name": "Q", "beasts": [1] } }),
            true,
        ),
        (
            json!({ "action": "save_temple", "temple": { "name": "T" } }),
            true,
        ),
        (
            json!({ "action": "save_room", "temple": 1, "room": { "id": "2", "name": "R" } }),
            false,
        ),
        (
            json!({ "action": "remove_room", "temple": 1, "room": "2" }),
            false,
        ),
        (
            json!({ "action": "save_prize", "prize": { "name": "P" } }),
            true,
        ),
        (
            json!({ "action": "remove", "kind": "quest", "id": 1 }),
            false,
        ),
        (json!({ "action": "approve", "entry": 2 }), false),
        (json!({ "action": "reject", "entry": 2 }), false),
        (json!({ "action": "undo", "entry": 1 }), false),
        (json!({ "action": "pause", "is_paused": true }), false),
        (json!({ "action": "call_off", "fight": 4 }), false),
    ]
}

#[test]
fn these_lists_hold_every_action() {
    let listed = of_heroes().into_iter().chain(of_the_game_master());
    let names = Vec::from_iter(
        listed.map(|(action, _)| format!("`{}`", action["action"].as_str().unwrap())),
    );
    let error = Home::new().refuse(json!({ "action": "fly" }));
    assert!(
        error["message"]
            .as_str()
            .unwrap()
            .ends_with(&format!("one of {}", names.join(", "))),
        "{error}"
    );
}

#[test]
fn the_same_request_does_nothing_more_and_another_only_what_can_be_done_twice() {
    for (action, is_repeatable) in of_heroes().into_iter().chain(of_the_game_master()) {
        let mut home = busy();
        let (before, request) = (
            home.export(),
            with(action.clone(), json!({ "request": "once" })),
        );
        let (answer, after) = (home.gm(request.clone()), home.export());
        assert_ne!(after, before, "{action}");
        assert_eq!(
            (home.gm(request), home.export()),
            (answer, after.clone()),
            "{action}"
        );
        home.gm(action.clone());
        assert_eq!(home.export() != after, is_repeatable, "{action}");
    }
}

#[test]
fn a_late_repeat_gets_the_fight_as_it_is_now_and_lands_no_strike() {
    let mut home = busy();
    let request = json!({ "request": "once", "action": "take_strike", "fight": 4 });
    home.play(request.clone());
    has!(home.wait(DAY).play(request)["fight"], { "hero": { "hp": 68 }, "clock": { "is_strike_due": true } });
}

#[test]
fn an_id_cannot_be_used_for_another_action_unless_it_was_refused() {
    let mut home = Home::new();
    let buy = json!({ "request": "once", "action": "buy", "hero": ASH, "prize": 1 });
    home.refuse(buy.clone());
    home.adjust(json!({ "gp": 15 }));
    home.play(buy.clone());
    has!(home.refuse(with(buy, json!({ "hero": BO }))), { "code": "invalid", "field": "request" });
}

#[test]
fn a_heros_actions_are_for_its_own_device_or_an_untied_one() {
    for (action, _) in of_heroes() {
        let (mut home, request) = (busy(), with(action.clone(), json!({ "request": "once" })));
        assert_eq!(
            home.refuse_as(Role::Hero(BO), request.clone())["code"],
            "other_hero"
        );
        home.send(Role::Hero(ASH), request.clone()).unwrap();
        assert_eq!(
            home.refuse_as(Role::Hero(BO), request)["code"],
            "other_hero"
        );
        home.play(action);
    }
}

#[test]
fn the_rest_are_the_game_masters_alone() {
    let mut home = busy();
    for (action, _) in of_the_game_master() {
        for role in [Role::AnyHero, Role::Hero(ASH)] {
            assert_eq!(
                home.refuse_as(role, action.clone())["code"],
                "needs_game_master"
            );
        }
    }
}

#[test]
fn a_tied_device_sees_no_other_heros_town_or_fight() {
    let Home {
        mut household, now, ..
    } = busy();
    assert_eq!(
        household
            .town(system(now), Role::Hero(BO), ASH)
            .unwrap_err()
            .code(),
        "other_hero"
    );
    assert_eq!(
        household
            .fight(system(now), Role::Hero(BO), 4)
            .unwrap_err()
            .code(),
        "other_hero"
    );
    assert!(household.fight(system(now), Role::Hero(ASH), 4).is_ok());
}

#[test]
fn an_action_on_something_that_is_not_there_is_not_found() {
    let mut home = busy();
    for (action, _) in of_heroes().into_iter().chain(of_the_game_master()) {
        for key in ["hero", "fight", "entry"]
            .into_iter()
            .filter(|&key| action.get(key).is_some())
        {
            assert_eq!(
                home.refuse(with(action.clone(), json!({ key: 99 })))["code"],
                "not_found",
                "{action}"
            );
        }
    }
}

#[test]
fn the_answer_names_the_hero_unless_others_may_be_concerned() {
    let mut home = Home::new();
    assert_eq!(home.play(start(ASH, quest(2)))["hero"], ASH);
    assert_eq!(home.play(chore(1, 0, 0))["hero"], Value::Null);
}

#[test]
fn a_request_of_the_wrong_shape_names_what_is_wrong() {
    for (text, start) in [
        ("[]", "JSON: invalid type"),
        (
            r#"{"action":"heal","hero":1}"#,
            "request: give a text of 1 to 64",
        ),
        (r#"{"request":"a","hero":1}"#, "action: give a text"),
        (
            r#"{"request":"a","action":"heal"}"#,
            "JSON: missing field `hero`",
        ),
        (
            r#"{"request":"a","action":"heal","hero":"1"}"#,
            "hero: invalid type",
        ),
        (
            r#"{"request":"a","action":"defend","fight":1,"now":0}"#,
            "now: unknown field",
        ),
    ] {
        let message = Home::empty()
            .household
            .act(SystemTime::now(), Role::AnyHero, text)
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_household_is_set_up_once_and_does_nothing_before() {
    let (mut household, now) = (Household::open(":memory:").unwrap(), Home::empty().now);
    assert_eq!(
        household.overview(system(now)).unwrap_err().code(),
        "not_set_up"
    );
    let error = household.set_up(
        system(now),
        &SetUp::new("Home", "Nowhere", true),
        &json!({}),
    );
    assert_eq!(json!(error.unwrap_err())["field"], "time_zone");
    assert_eq!(
        (household.is_set_up().unwrap(), household.access().unwrap()),
        (false, None)
    );
    let set_up = SetUp::new("Home", "UTC", false);
    household.set_up(system(now), &set_up, &json!({})).unwrap();
    has!(json!(household.overview(system(now)).unwrap()), { "name": "Home", "today": "2026-03-10", "heroes": [] });
    assert_eq!(
        household
            .set_up(system(now), &set_up, &json!({}))
            .unwrap_err()
            .code(),
        "already_set_up"
    );
}
