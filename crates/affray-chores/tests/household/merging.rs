//! Forms that were opened before another change, a quest saved with its beast, and requests that got no answer.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn two_edits_of_a_record_are_merged_and_a_clash_is_refused_with_the_others_value() {
    let mut home = Home::new();
    let master = home.master();
    let profile = json!({ "name": "Ash", "hue": 0 });
    for (action, key, was, shown, other) in [
        (
            json!({ "action": "save_beast" }),
            "beast",
            &master["beasts"][0],
            "/beasts/0",
            json!({ "max_hp": 7 }),
        ),
        (
            json!({ "action": "save_quest" }),
            "quest",
            &master["quests"][0],
            "/quests/0",
            json!({ "repeat": "once" }),
        ),
        (
            json!({ "action": "save_temple" }),
            "temple",
            &master["temples"][0],
            "/temples/0",
            json!({ "sharing": "first" }),
        ),
        (
            json!({ "action": "save_room", "temple": 1 }),
            "room",
            &master["temples"][0]["rooms"][0],
            "/temples/0/rooms/0",
            json!({ "y": 3 }),
        ),
        (
            json!({ "action": "save_prize" }),
            "prize",
            &master["prizes"][0],
            "/prizes/0",
            json!({ "price": 7 }),
        ),
        (
            json!({ "action": "save_settings" }),
            "settings",
            &master["settings"],
            "/settings",
            json!({ "heal_price": 7 }),
        ),
        (
            json!({ "action": "save_hero", "id": ASH }),
            "profile",
            &profile,
            "/heroes/0",
            json!({ "hue": 7 }),
        ),
    ] {
        let save = |keys: &Value| {
            with(
                action.clone(),
                json!({ key: with(was.clone(), keys.clone()), "was": was }),
            )
        };
        let renamed = json!({ "name": "First" });
        for keys in [&renamed, &other, &renamed] {
            home.gm(save(keys));
        }
        let both = with(renamed, other);
        assert_eq!(cut_to(home.master().pointer(shown).unwrap(), &both), both);
        has!(home.refuse(save(&json!({ "name": "Second" }))), {
            "code": "edited_meanwhile", "field": format!("{key}.name"), "current": "First",
        });
    }
}

#[test]
fn renaming_a_prize_does_not_restock_it_and_a_price_that_was_not_shown_is_not_paid() {
    let mut home = Home::new();
    home.edit("prize", 1, json!({ "stock": 1 }));
    let was = home.master()["prizes"][0].take();
    home.adjust(json!({ "gp": 15 }));
    let buy = |price| json!({ "action": "buy", "hero": ASH, "prize": 1, "price": price });
    assert_eq!(home.refuse(buy(10))["code"], "price_changed");
    home.play(buy(15));
    home.gm(json!({ "action": "save_prize", "prize": with(was.clone(), json!({ "name": "Tale" })), "was": was }));
    has!(home.master()["prizes"], [{ "name": "Tale", "stock": 0 }]);
}

#[test]
fn a_quest_and_its_beast_are_saved_together_or_not_at_all() {
    let mut home = Home::new();
    let save = |gp, chores| json!({ "action": "save_quest", "quest": { "name": "Feed", "reward": { "gp": gp } }, "beast": { "chores": checklist(chores) } });
    assert_eq!(home.refuse(save(-1, 2))["field"], "quest.reward.gp");
    assert_eq!(home.refuse(save(5, 0))["field"], "beast.chores");
    home.gm(save(5, 2));
    has!(home.master(), { "quests": [{}, {}, { "beasts": [3] }], "beasts": [{}, {}, { "name": "Feed Beast" }] });

    home.edit("quest", 3, json!({ "name": "Walk", "beasts": [1, 3] }));
    has!(home.master()["beasts"], [{ "name": "Heap" }, {}, { "name": "Walk Beast" }]);
}

#[test]
fn withdrawing_says_whether_a_request_was_done_and_stops_one_that_is_still_on_its_way() {
    let mut home = Home::new();
    home.adjust(json!({ "gp": 50 }));
    let buy = |id| json!({ "request": id, "action": "buy", "hero": ASH, "prize": 1 });
    home.play(buy("arrived"));
    for (id, was_done) in [("arrived", true), ("stalled", false), ("stalled", false)] {
        let request = json!({ "request": id }).to_string();
        assert_eq!(
            home.household
                .withdraw(system(home.now), request.as_bytes())
                .unwrap(),
            was_done
        );
    }
    assert_eq!(home.refuse(buy("stalled"))["code"], "withdrawn");
    assert_eq!(home.hero(ASH)["gp"], 35);
}
