//! Defeat, the bill, the paid heal and the bench.

use serde_json::{Value, json};

use crate::support::*;

fn by_ash(action: &str) -> Value {
    json!({ "action": action, "hero": ASH })
}

#[test]
fn a_defeat_restores_the_hero_and_bills_it() {
    let mut home = Home::new();
    home.adjust(json!({ "mp": -4, "gp": 50 }));
    has!(home.lose(), { "kind": "defeat", "bill": 20 });
    has!(home.hero(ASH), { "hp": 100, "mp": 10, "gp": 50, "bill": 20, "open_fight": null });
}

#[test]
fn a_bill_grounds_the_hero_until_quests_have_paid_it_off() {
    let mut home = Home::new();
    home.set(json!({ "hospital_bill": 12 }));
    home.lose();
    has!(home.win(ASH, quest(1)), { "bill_paid": 10, "bill_left": 2 });
    for target in [room(), free(&[2])] {
        has!(home.refuse(start(ASH, target)), {
            "code": "grounded",
            "message": "Ash owes the Hospital 2 GP. Quests will pay it off.",
        });
    }
    has!(home.win(ASH, quest(2)), { "reward": { "gp": 4 }, "bill_paid": 2, "bill_left": 0 });
    has!(home.hero(ASH), { "xp": 70, "gp": 2, "bill": 0 });
    assert_eq!(home.win(ASH, room())["kind"], "victory");
}

#[test]
fn bills_never_stack() {
    let mut home = Home::new();
    home.lose();
    assert_eq!(home.lose()["bill"], 20);
    assert_eq!(home.win(ASH, quest(2))["bill_left"], 16);
    assert_eq!(home.lose()["bill"], 20);
}

#[test]
fn a_bill_can_be_paid_from_savings_or_forgiven() {
    let mut home = Home::new();
    home.lose();
    assert_eq!(home.refuse(by_ash("pay_bill"))["code"], "not_enough_gp");
    home.adjust(json!({ "gp": 15 }));
    home.play(by_ash("pay_bill"));
    has!(home.hero(ASH), { "gp": 0, "bill": 5 });
    home.gm(by_ash("forgive_bill"));
    has!(home.hero(ASH), { "gp": 0, "bill": 0 });
}

#[test]
fn the_paid_heal_restores_everything_and_charges_only_the_hurt() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -60, "mp": -3, "gp": 9 }));
    has!(home.refuse(by_ash("heal")), { "code": "not_enough_gp", "message": "That costs 10 GP, and Ash has 9." });
    home.adjust(json!({ "gp": 21 }));
    home.play(by_ash("heal"));
    home.play(by_ash("heal"));
    has!(home.hero(ASH), { "hp": 100, "mp": 10, "gp": 20 });
}

#[test]
fn a_heal_comes_too_late_for_a_strike_that_is_due() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -90, "gp": 10 }));
    home.start(ASH, quest(1));
    home.wait(HOUR).play(by_ash("heal"));
    has!(home.hero(ASH), { "hp": 100, "gp": 10, "bill": 20 });
}

#[test]
fn the_bench_heals_all_hp_in_thirty_minutes() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -50, "mp": -3 }));
    home.bench(true);
    has!(home.wait(3 * MINUTE).hero(ASH), { "hp": 60, "mp": 7, "bench_ms": 12 * MINUTE });
    has!(home.wait(12 * MINUTE).hero(ASH), { "hp": 100, "mp": 10, "bench_ms": null });
}

#[test]
fn sitting_down_again_and_again_heals_no_faster_and_no_slower() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -50 }));
    for _ in 0..18 {
        home.bench(true);
        home.wait(10_000);
    }
    assert_eq!(home.hero(ASH)["hp"], 60);
}

#[test]
fn getting_up_or_starting_a_fight_ends_the_rest() {
    for leaving in [
        start(ASH, quest(1)),
        with(by_ash("bench"), json!({ "is_benched": false })),
    ] {
        let mut home = Home::new();
        home.adjust(json!({ "hp": -50 }));
        home.bench(true);
        home.wait(3 * MINUTE).play(leaving);
        has!(home.wait(HOUR).hero(ASH), { "hp": 60, "bench_ms": null });
    }
}
