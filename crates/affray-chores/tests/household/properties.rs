//! Random actions at random times, backwards too. The cases come from a fixed seed.

use std::cell::RefCell;
use std::collections::BTreeSet;

use affray_chores::Role;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::*;

const STEPS: &[i64] = &[
    0,
    0,
    0,
    500,
    1000,
    MINUTE,
    10 * MINUTE,
    HOUR,
    DAY,
    -MINUTE,
    -DAY,
    -5 * DAY,
    9 * DAY,
];

/// An action that is likely to be about something that exists.
fn action(state: &Value, [kind, a, b, c]: [usize; 4]) -> Value {
    let pick = |number: usize, options: Value| options[number % list(&options).len()].clone();
    let recent = |table: &str, back: usize| list(&state[table]).iter().rev().nth(back).cloned();
    let hero = 1 + a as i64 % 2;
    let open = list(&state["fights"])
        .iter()
        .rev()
        .find(|fight| fight["hero"] == hero && fight["ending"].is_null());
    let fight = open
        .cloned()
        .or(recent("fights", 0))
        .unwrap_or(json!({ "id": 1, "gauges": { "beast": 0 } }));
    let target = pick(
        b,
        json!([
            quest(1),
            quest(1),
            quest(2),
            room(),
            free(&[]),
            free(&[2, 1]),
            test_fight(&[2])
        ]),
    );
    match kind {
        0..4 => start(hero, target),
        4..18 if open.is_none() => start(hero, target),
        4..14 => chore(
            number(&fight["id"]),
            number(&fight["gauges"]["beast"]) as usize,
            b % 3 * (c % 3).min(1),
        ),
        14..18 => {
            json!({ "action": pick(b, json!(["defend", "run_away", "take_strike"])), "fight": fight["id"] })
        }
        18..22 => json!({
            "action": pick(b, json!(["approve", "reject", "undo", "undo"])),
            "entry": recent("entries", c % 3).map_or(1, |entry| number(&entry["id"])),
        }),
        22..24 => {
            json!({ "action": pick(b, json!(["heal", "pay_bill", "pay_bill", "forgive_bill"])), "hero": hero })
        }
        24 => json!({ "action": "bench", "hero": hero, "is_benched": b % 3 > 0 }),
        25 => json!({ "action": "buy", "hero": hero, "prize": 1 }),
        26 => json!({ "action": "adjust_hero", "hero": hero, "by": {
            "xp": b as i64 - 60, "gp": c as i64 - 20, "owed_misses": c % 2,
        }}),
        27 => {
            json!({ "action": "pause", "fight": pick(b, json!([null, fight["id"]])), "is_paused": c % 3 == 0 })
        }
        28 => json!({ "action": "save_settings", "settings": {
            "name": "Home", "needs_approval": a % 2 == 0, "strike_percent": b, "hospital_bill": c % 30, "defend_seconds": c % 2,
            "time_zone": pick(c, json!(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"])),
        }}),
        29 => {
            json!({ "action": "save_beast", "beast": { "id": 1, "name": "B", "max_hp": b, "chores": checklist(c % 4) } })
        }
        30 => json!({ "action": "save_quest", "quest": {
            "id": 1, "name": "Q", "beasts": pick(a, json!([[1], [2], [2, 1]])),
            "repeat": pick(b, json!(["once", "daily", "weekly"])), "sharing": pick(c, json!(["each", "first"])),
        }}),
        _ => json!({ "action": "call_off", "fight": fight["id"] }),
    }
}

fn assert_the_ledger_adds_up(state: &Value) {
    let mut wins = BTreeSet::new();
    for hero in list(&state["heroes"]) {
        let mut sums = [0; 3];
        for entry in list(&state["entries"])
            .iter()
            .filter(|entry| entry["hero"] == hero["id"])
        {
            let (kind, status) = (
                entry["kind"].as_str().unwrap(),
                entry["status"].as_str().unwrap(),
            );
            if matches!((kind, status), (_, "settled") | ("prize", "pending")) {
                let [xp, gp, ap] = ["xp", "gp", "ap"].map(|key| number(&entry["reward"][key]));
                let diverted = if kind == "quest" || kind == "temple" {
                    number(&entry["bill_paid"])
                } else {
                    0
                };
                sums = [sums[0] + xp, sums[1] + gp - diverted, sums[2] + ap];
            }
            if matches!((kind, status), ("quest" | "temple", "pending" | "settled")) {
                let win = format!("{} {} {}", entry["hero"], entry["source"], entry["day"]);
                assert!(wins.insert(win), "paid twice for {entry}");
            }
        }
        assert_eq!(["xp", "gp", "ap"].map(|key| number(&hero[key])), sums);
        assert!((0..30).contains(&number(&hero["bill"])), "{hero}");
    }
}

#[test]
fn any_play_keeps_the_books_and_can_be_exported_and_finished() {
    let factor = std::env::var("AFFRAY_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let config = Config {
        cases: 6 * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let step = (select(STEPS), [0..32_usize, 0..100, 0..100, 0..100]);
    let endings = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(config).run(&vec(step, 40..70), |steps| {
        let mut home = Home::new();
        home.set(json!({ "strike_percent": 40 }));
        for (milliseconds, choices) in steps {
            let before = home.wait(milliseconds).export();
            assert_the_ledger_adds_up(&before);
            match home.send(Role::GameMaster, action(&before, choices)) {
                Ok(done) => endings
                    .borrow_mut()
                    .extend(done["fight"]["ending"]["kind"].as_str().map(String::from)),
                Err(error) => {
                    prop_assert_ne!(&error["code"], "storage", "{}", error);
                    prop_assert_eq!(home.export(), before);
                }
            }
        }
        let export = home.export();
        home.import(export.to_string()).unwrap();
        prop_assert_eq!(home.export(), export);
        for fight in list(&home.master()["fights"]) {
            prop_assert!(!home.finish(number(&fight["id"])).is_null());
        }
        assert_the_ledger_adds_up(&home.export());
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    for ending in ["victory", "defeat", "escape", "called_off"] {
        assert!(endings.borrow().contains(ending), "no case had a {ending}");
    }
}
