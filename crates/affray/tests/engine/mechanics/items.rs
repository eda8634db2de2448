//! Items, used from a team's stock.

use serde_json::json;

use super::cast;
use crate::support::{Fight, errors, seed_rolling};

fn stocked() -> Fight {
    Fight::encounter(&cast(
        "effect = 'buff'",
        "items.bomb = { effect = 'physical', amount = 30 }
         items.dud = { effect = 'physical', accuracy = 0 }
         items.potion = { effect = 'heal', amount = 5 }
         items.net = { effect = 'capture', bonus = 200 }
         items.pelt = {}
         actors.foe.capture_rate = 60
         encounters.test.teams = [
           { id = 'red', members = ['hero', 'ally'], items = { bomb = 2, dud = 1, potion = 1, net = 1, pelt = 1 } },
           { id = 'blue', members = ['foe', 'dummy'] }]",
    ))
}

#[test]
fn a_team_shares_its_stock_until_it_runs_out() {
    let mut fight = stocked();
    let log = fight.play("hero item bomb foe; ally item bomb foe");
    assert_eq!(
        (log.numbers("item_used", "left"), fight.hp("foe")),
        (vec![1, 0], 40)
    );
    assert_eq!(
        log.only("damaged").0[0]["cause"],
        json!({ "kind": "item", "id": "bomb" })
    );
    assert_eq!(fight.refuse("foe item dud hero").code(), "out_of_stock");
    assert_eq!(
        fight.wait_for("hero").refuse("hero item bomb foe").code(),
        "out_of_stock"
    );
    assert_eq!(
        fight
            .seed(1)
            .act("hero item bomb foe")
            .numbers("item_used", "left"),
        [1]
    );
}

#[test]
fn an_item_that_misses_is_spent() {
    let log = stocked().act("hero item dud foe");
    assert_eq!(
        (log.numbers("item_used", "left"), log.count("missed")),
        (vec![0], 1)
    );
}

#[test]
fn a_refused_item_is_kept() {
    let mut fight = stocked();
    for (command, code) in [
        ("hero item bmob foe", "unknown_item"),
        ("hero item bomb", "target_required"),
        ("hero item bomb ally", "invalid_target"),
        ("hero item potion hero", "invalid_target"),
        ("hero item net dummy", "not_capturable"),
        ("hero item pelt hero", "no_use_now"),
        ("ally item bomb foe", "not_your_turn"),
    ] {
        assert_eq!(fight.refuse(command).code(), code, "{command}");
    }
    assert_eq!(
        fight
            .battle
            .team("red")
            .unwrap()
            .items()
            .map(|(_, count)| count)
            .sum::<u32>(),
        6
    );
}

#[test]
fn a_capture_item_multiplies_the_chance() {
    let throw = |face| {
        stocked()
            .seed(seed_rolling(100, face))
            .act("hero item net foe")
            .only("captured capture_failed")
    };
    assert_eq!(throw(39), ["captured hero foe"]);
    assert_eq!(throw(40), ["capture_failed hero foe 40"]);
    assert!((stocked().forecast("hero item net foe")[0].capture_chance - 0.4).abs() < 1e-9);
    assert!((stocked().forecast("hero capture foe")[0].capture_chance - 0.2).abs() < 1e-9);
}

#[test]
fn an_item_has_no_cooldown() {
    let found = errors("items.potion = { effect = 'heal', cooldown = 2 }");
    assert!(
        found[0].starts_with("items.potion.cooldown: ") && found[0].contains("stock"),
        "{found:?}"
    );
}
