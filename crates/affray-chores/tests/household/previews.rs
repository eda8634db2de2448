//! What the pages are told will happen is what then happens.

use serde_json::json;

use crate::support::*;

#[test]
fn the_stakes_are_what_running_defending_and_healing_then_cost() {
    let mut defeats = 0;
    for (class, hp) in [
        ("knight", 100),
        ("thief", 100),
        ("knight", 15),
        ("knight", 12),
        ("ninja", 7),
        ("knight", 5),
    ] {
        for (defends, waits) in [(false, 0), (false, HOUR), (true, 0), (true, HOUR)] {
            for action in ["run_away", "defend", "heal"] {
                let mut home = Home::new();
                home.equip(json!({ "class": class }));
                home.adjust(json!({ "hp": hp - 100, "gp": 10 }));
                let fight = home.start(ASH, quest(1));
                if defends {
                    home.act(fight, "defend");
                }
                let stakes = home.wait(waits).fight(fight)["stakes"].take();
                assert_eq!(home.hero(ASH)["open_fight"]["stakes"], stakes);
                let (cost, view) = match action {
                    "run_away" => (number(&stakes["parting"]), home.act(fight, action)),
                    "defend" => {
                        home.act(fight, action);
                        (
                            number(&stakes["defend"]),
                            home.wait(1000).act(fight, "take_strike"),
                        )
                    }
                    _ => {
                        home.play(json!({ "action": action, "hero": ASH }));
                        (0, home.fight(fight))
                    }
                };
                let left = (hp - number(&stakes["owed_strike"]) - cost).max(0);
                assert_eq!(
                    view["hero"]["hp"], left,
                    "{class} {hp} {defends} {waits} {action}"
                );
                if left == 0 {
                    has!(view["ending"], { "kind": "defeat", "bill": stakes["bill"] });
                    defeats += 1;
                }
            }
        }
    }
    assert!(defeats > 10);
}

#[test]
fn an_undo_is_previewed_with_the_level_and_the_bill_that_it_moves() {
    let mut home = Home::new();
    home.lose();
    home.edit("quest", 2, json!({ "reward": { "xp": 120, "gp": 30 } }));
    let entry = home.win(ASH, quest(2))["entry"].take();
    let preview = home.preview(json!({ "action": "undo", "entry": entry }));
    has!(preview, {
        "heroes": [{ "before": { "level": 2, "gp": 10, "bill": 0 }, "after": { "level": 1, "gp": 0, "bill": 20 } }],
        "reopens_for": [{ "hero": ASH, "was_open": false }],
    });
    has!(home.wait(DAY).preview(json!({ "action": "undo", "entry": entry })), { "reopens_for": [] });
    home.decide("undo", &entry);
    assert_eq!(home.hero(ASH), preview["heroes"][0]["after"]);
}

#[test]
fn a_rejection_is_previewed_with_the_chores_that_come_back_in_a_room() {
    let mut home = Home::new();
    home.set(json!({ "needs_approval": true }));
    home.edit("temple", 1, json!({ "sharing": "first" }));
    let rival = home.start(BO, room());
    home.chore(rival, 1);
    let entry = home.win(ASH, room())["entry"].take();
    has!(home.preview(json!({ "action": "reject", "entry": entry })), {
        "heroes": [],
        "reopens_for": [{ "hero": ASH, "chores_done": 0 }, { "hero": BO, "chores_done": 1 }],
    });
}
