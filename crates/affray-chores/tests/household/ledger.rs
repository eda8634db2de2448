//! Approving, rejecting and undoing, and the shop.

use serde_json::{Value, json};

use crate::support::*;

fn strict() -> Home {
    let mut home = Home::new();
    home.set(json!({ "needs_approval": true }));
    home
}

fn buy() -> Value {
    json!({ "action": "buy", "hero": ASH, "prize": 1 })
}

#[test]
fn the_last_chore_sent_twice_and_approved_twice_pays_once() {
    let mut home = strict();
    let fight = home.start(ASH, quest(1));
    home.finish(fight);
    let won = home.chore(fight, 2)["ending"].take();
    assert_eq!(won["is_pending"], true);
    has!(home.town(ASH), { "hero": { "xp": 0, "gp": 0 }, "quests": [{ "status": "pending" }, {}] });
    assert_eq!(home.refuse(start(ASH, quest(1)))["code"], "pending");
    home.decide("approve", &won["entry"]);
    home.decide("approve", &won["entry"]);
    has!(home.town(ASH), { "hero": { "xp": 50, "gp": 10, "ap": 2 }, "entries": [{ "status": "settled" }] });
}

#[test]
fn a_quest_can_differ_from_the_household_on_approval() {
    for needs_approval in [true, false] {
        let mut home = Home::new();
        home.set(json!({ "needs_approval": !needs_approval }));
        home.edit("quest", 1, json!({ "needs_approval": needs_approval }));
        assert_eq!(home.win(ASH, quest(1))["is_pending"], needs_approval);
    }
}

#[test]
fn rejecting_pays_nothing_and_reopens_the_whole_checklist() {
    let mut home = strict();
    let won = home.win(ASH, quest(1));
    home.decide("reject", &won["entry"]);
    assert_eq!(home.hero(ASH)["gp"], 0);
    assert_eq!(home.enter(quest(1))["beasts"][0]["hp"], 100);
}

#[test]
fn undoing_takes_back_once_even_what_was_spent_and_reopens() {
    let mut home = Home::new();
    let won = home.win(ASH, quest(1));
    home.win(ASH, room());
    home.play(buy());
    home.decide("undo", &won["entry"]);
    home.decide("undo", &won["entry"]);
    has!(home.hero(ASH), { "xp": 50, "level": 1, "gp": 20 - 15 - 10, "ap": 2 });
    assert_eq!(home.quest(ASH)["status"], "open");
}

#[test]
fn a_decision_cannot_be_turned_into_another() {
    for (made, refused) in [
        ("", "undo"),
        ("approve", "reject"),
        ("reject", "approve undo"),
        ("approve undo", "approve reject"),
    ] {
        let mut home = strict();
        let entry = home.win(ASH, quest(1))["entry"].take();
        made.split_whitespace()
            .for_each(|action| home.decide(action, &entry));
        for action in refused.split(' ') {
            assert_eq!(
                home.refuse(json!({ "action": action, "entry": entry }))["code"],
                "already_decided"
            );
        }
    }
}

#[test]
fn approval_pays_the_bill_of_that_moment_and_undoing_brings_it_back() {
    let mut home = strict();
    let won = home.win(ASH, quest(2));
    home.lose();
    home.decide("approve", &won["entry"]);
    has!(home.hero(ASH), { "gp": 0, "bill": 16 });
    home.decide("undo", &won["entry"]);
    has!(home.hero(ASH), { "gp": 0, "bill": 20 });
}

#[test]
fn undoing_never_stacks_a_bill_and_enters_what_the_purse_pays_instead() {
    let mut home = Home::new();
    home.lose();
    let won = home.win(ASH, quest(2));
    home.lose();
    home.decide("undo", &won["entry"]);
    has!(home.town(ASH), {
        "hero": { "gp": -4, "bill": 20 },
        "entries": [{ "kind": "bill", "reward": { "gp": -4 } }, { "status": "undone" }],
    });
}

#[test]
fn undoing_a_bills_payment_refunds_it() {
    let mut home = Home::new();
    home.adjust(json!({ "gp": 25 }));
    home.lose();
    home.play(json!({ "action": "pay_bill", "hero": ASH }));
    let payment = home.town(ASH)["entries"][0].take();
    home.decide("undo", &payment["id"]);
    has!(home.hero(ASH), { "gp": 25, "bill": 20 });
}

#[test]
fn undoing_a_fine_gives_back_only_the_xp_that_it_took() {
    let mut home = Home::new();
    home.win(ASH, quest(1));
    home.adjust(json!({ "xp": -500 }));
    let fine = home.town(ASH)["entries"][0].take();
    home.decide("undo", &fine["id"]);
    assert_eq!(home.hero(ASH)["xp"], 50);
}

#[test]
fn a_prize_is_paid_for_at_once_and_waits_to_be_handed_over() {
    let mut home = Home::new();
    home.adjust(json!({ "gp": 29 }));
    let bought = home.play(buy());
    has!(home.master()["pending"], [{ "kind": "prize", "title": "Story", "reward": { "gp": -15 } }]);
    assert_eq!(home.refuse(buy())["code"], "not_enough_gp");
    home.decide("approve", &bought["id"]);
    has!(home.master(), { "pending": [], "heroes": [{ "gp": 14 }, {}] });
}

#[test]
fn a_prize_that_is_rejected_or_undone_is_refunded_at_its_old_price_and_restocked() {
    for decisions in ["reject", "approve undo"] {
        let mut home = Home::new();
        home.adjust(json!({ "gp": 40 }));
        home.edit("prize", 1, json!({ "stock": 1 }));
        let bought = home.play(buy());
        assert_eq!(home.refuse(buy())["code"], "sold_out");
        home.edit("prize", 1, json!({ "price": 99 }));
        decisions
            .split(' ')
            .for_each(|action| home.decide(action, &bought["id"]));
        has!(home.town(ASH), { "hero": { "gp": 40 }, "prizes": [{ "stock": 1 }] });
    }
}

#[test]
fn a_pending_entry_is_shown_however_many_come_after_it() {
    let mut home = strict();
    home.win(ASH, quest(1));
    (0..40).for_each(|_| home.adjust(json!({ "ap": 1 })));
    let entries = home.town(ASH)["entries"].take();
    assert_eq!(
        (list(&entries).len(), &entries[30]["status"]),
        (31, &json!("pending"))
    );
}
