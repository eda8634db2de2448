//! When days and weeks turn.

use serde_json::{Value, json};

use crate::support::*;

fn status_at(home: &mut Home, time: &str) -> Value {
    home.at(time).quest(ASH)["status"].take()
}

#[test]
fn a_day_turns_at_midnight_in_the_households_zone() {
    for (zone, won_at, midnight) in [
        (
            "Asia/Kolkata",
            "2026-03-10T15:00:00Z",
            "2026-03-10T18:30:00Z",
        ),
        (
            "Pacific/Kiritimati",
            "2026-03-10T15:00:00Z",
            "2026-03-11T10:00:00Z",
        ),
        // Days of 23 and of 25 hours, and one whose midnight is skipped.
        (
            "Europe/Berlin",
            "2026-03-28T23:00:00Z",
            "2026-03-29T22:00:00Z",
        ),
        (
            "America/New_York",
            "2026-11-01T04:00:00Z",
            "2026-11-02T05:00:00Z",
        ),
        (
            "America/Santiago",
            "2026-09-05T15:00:00Z",
            "2026-09-06T04:00:00Z",
        ),
    ] {
        let mut home = Home::new();
        home.set(json!({ "time_zone": zone }));
        home.at(won_at).win(ASH, quest(1));
        assert_eq!(
            home.at(midnight).wait(-1).quest(ASH)["status"],
            "tamed",
            "{zone}"
        );
        assert_eq!(status_at(&mut home, midnight), "open", "{zone}");
    }
}

#[test]
fn a_week_turns_on_its_first_weekday() {
    for (first_weekday, opens_on) in [
        (1, "2026-03-16"),
        (7, "2026-03-15"),
        (2, "2026-03-17"),
        (3, "2026-03-11"),
    ] {
        let mut home = Home::new();
        home.set(json!({ "first_weekday": first_weekday, "time_zone": "Asia/Dubai" }));
        home.edit("quest", 1, json!({ "repeat": "weekly" }));
        let midnight = format!("{opens_on}T00:00:00+04:00");
        home.win(ASH, quest(1));
        has!(home.at(&midnight).wait(-1).quest(ASH), { "status": "tamed", "opens_on": opens_on });
        assert_eq!(status_at(&mut home, &midnight), "open");
    }
}

#[test]
fn a_one_off_quest_stays_tamed() {
    let mut home = Home::new();
    home.edit("quest", 1, json!({ "repeat": "once" }));
    home.win(ASH, quest(1));
    has!(home.wait(4000 * DAY).quest(ASH), { "status": "tamed", "opens_on": null });
}

#[test]
fn days_10_11_10_11_reset_once() {
    let mut home = Home::new();
    home.win(ASH, quest(1));
    home.wait(DAY).win(ASH, quest(1));
    for step in [-DAY, DAY] {
        assert_eq!(
            home.wait(step).refuse(start(ASH, quest(1)))["code"],
            "tamed"
        );
        has!(home.town(ASH), { "today": "2026-03-11", "hero": { "gp": 20 } });
    }
}

#[test]
fn a_change_of_zone_does_not_turn_the_day_back() {
    let mut home = Home::new();
    home.set(json!({ "time_zone": "Pacific/Kiritimati" }));
    home.win(ASH, quest(1));
    home.set(json!({ "time_zone": "Pacific/Pago_Pago" }));
    has!(home.town(ASH), { "today": "2026-03-11", "quests": [{ "status": "tamed" }, {}] });
}

#[test]
fn a_clock_that_was_years_ahead_is_forgiven_and_pays_nothing_twice() {
    let mut home = Home::new();
    home.win(ASH, quest(1));
    assert_eq!(home.wait(900 * DAY).quest(ASH)["status"], "open");
    has!(home.wait(-900 * DAY).town(ASH), { "today": "2026-03-10", "quests": [{ "status": "tamed" }, {}] });
    assert_eq!(home.wait(DAY).quest(ASH)["status"], "open");
}

#[test]
fn a_fight_counts_for_the_day_that_it_began() {
    let mut home = Home::new();
    home.edit("quest", 1, json!({ "sharing": "first" }));
    let late = home.at("2026-03-10T23:58:00Z").start(ASH, quest(1));
    let early = home.wait(3 * MINUTE).start(BO, quest(1));
    home.finish(late);
    has!(home.town(ASH), { "entries": [{ "day": "2026-03-10" }], "quests": [{ "status": "open" }, {}] });
    assert_eq!(home.finish(early)["kind"], "victory");
}

#[test]
fn a_pending_entry_survives_the_nights_and_holds_up_no_other_day() {
    let mut home = Home::new();
    home.set(json!({ "needs_approval": true }));
    let won = home.win(ASH, quest(1));
    has!(home.wait(30 * DAY).master()["pending"], [{ "id": won["entry"], "day": "2026-03-10" }]);
    home.decide("approve", &won["entry"]);
    has!(home.town(ASH), { "hero": { "gp": 10 }, "quests": [{ "status": "open" }, {}] });
}

#[test]
fn an_ended_fight_is_kept_for_a_week_and_an_open_one_for_good() {
    let mut home = Home::new();
    home.win(ASH, quest(1));
    home.start(BO, quest(1));
    has!(home.wait(7 * DAY).export()["fights"], [{ "hero": ASH }, { "hero": BO }]);
    has!(home.wait(DAY).export(), { "fights": [{ "hero": BO }], "entries": [{ "hero": ASH }] });
}
