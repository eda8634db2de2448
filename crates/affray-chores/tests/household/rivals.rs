//! What a sibling gets back when the win that beat it to a quest does not stand.

use serde_json::{Value, json};

use crate::support::*;

/// Bo has done two chores of three when Ash wins. Gives the win's entry.
fn race(home: &mut Home, rules: Value, has_stepped_out: bool) -> Value {
    home.edit(
        "quest",
        1,
        with(json!({ "sharing": "first", "needs_approval": true }), rules),
    );
    let rival = home.start(BO, quest(1));
    home.chore(rival, 0);
    home.chore(rival, 2);
    if has_stepped_out {
        home.start(BO, quest(2));
    }
    home.win(ASH, quest(1))["entry"].take()
}

#[test]
fn a_rejection_gives_the_siblings_chores_back_however_late_it_comes() {
    for (repeat, wait) in [
        ("daily", 0),
        ("daily", DAY),
        ("weekly", 2 * DAY),
        ("once", 40 * DAY),
    ] {
        for has_stepped_out in [false, true] {
            let mut home = Home::new();
            let entry = race(&mut home, json!({ "repeat": repeat }), has_stepped_out);
            assert_eq!(home.wait(wait).quest(BO)["chores_done"], 0);
            home.decide("reject", &entry);
            assert_eq!(home.quest(ASH)["chores_done"], 0);
            let fight = home.start(BO, quest(1));
            assert_eq!(
                home.chore(fight, 1)["ending"]["kind"],
                "victory",
                "{repeat}"
            );
        }
    }
}

#[test]
fn they_are_kept_until_the_quest_next_opens() {
    for (repeat, last_day) in [("daily", 0), ("weekly", 5)] {
        let mut home = Home::new();
        let entry = race(&mut home, json!({ "repeat": repeat }), false);
        home.decide("reject", &entry);
        assert_eq!(home.wait(last_day * DAY).quest(BO)["chores_done"], 2);
        assert_eq!(home.wait(DAY).quest(BO)["chores_done"], 0);
    }
}

#[test]
fn an_undo_gives_them_back_and_an_approval_does_not() {
    let mut home = Home::new();
    let entry = race(&mut home, json!({}), false);
    home.decide("approve", &entry);
    has!(home.quest(BO), { "status": "tamed", "chores_done": 0 });
    home.decide("undo", &entry);
    has!(home.quest(BO), { "status": "open", "chores_done": 2 });
}

#[test]
fn a_pending_win_carries_its_checklist_until_it_is_decided() {
    let mut home = Home::new();
    let entry = race(&mut home, json!({}), false);
    home.edit("beast", 1, json!({ "chores": checklist(1) }));
    has!(home.wait(30 * DAY).master()["pending"], [{ "chores": ["Chore 1", "Chore 2", "Chore 3"] }]);
    home.decide("approve", &entry);
    assert!(home.master()["entries"][0].get("chores").is_none());
}
