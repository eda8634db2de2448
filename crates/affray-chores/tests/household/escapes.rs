//! Running away, and its parting strike.

use serde_json::{Value, json};

use crate::support::*;

fn run(home: &mut Home, target: Value) -> Value {
    let fight = home.start(ASH, target);
    home.act(fight, "run_away")["ending"].take()
}

#[test]
fn running_costs_one_strike_and_the_finished_chores() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    has!(run(&mut home, quest(1)), { "kind": "escape", "amount": 12, "is_softened": false, "avoided_by": null });
    has!(home.hero(ASH), { "hp": 88, "open_fight": null });
    has!(home.enter(quest(1)), { "beasts": [{ "hp": 100 }], "beats": [{ "is_hurt": false }] });
}

#[test]
fn running_also_forgets_chores_from_before_a_reopen() {
    let mut home = Home::new();
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    home.start(ASH, quest(2));
    run(&mut home, quest(1));
    assert_eq!(home.quest(ASH)["chores_done"], 0);
}

#[test]
fn the_parting_strike_leaves_at_least_one_hp() {
    let mut home = Home::new();
    home.adjust(json!({ "hp": -95 }));
    assert_eq!(run(&mut home, quest(1))["amount"], 4);
    has!(run(&mut home, room()), { "kind": "escape", "amount": 0 });
    has!(home.hero(ASH), { "hp": 1, "bill": 0 });
}

#[test]
fn it_is_halved_for_a_thief_or_a_ninja() {
    for (class, amount) in [
        ("thief", 6),
        ("ninja", 6),
        ("mage", 12),
        ("healer", 12),
        ("ranger", 12),
    ] {
        let mut home = Home::new();
        home.equip(json!({ "class": class }));
        has!(run(&mut home, quest(1)), { "amount": amount, "is_softened": amount == 6 });
    }
}

#[test]
fn it_is_halved_once_for_a_bracing_hero_of_any_class() {
    for class in ["knight", "thief"] {
        let mut home = Home::new();
        home.equip(json!({ "class": class }));
        let fight = home.start(ASH, quest(1));
        home.act(fight, "defend");
        has!(run(&mut home, quest(1)), { "amount": 6, "is_softened": true });
        assert_eq!(home.hero(ASH)["hp"], 100 - 6 - 6);
    }
}

#[test]
fn it_comes_from_the_beast_on_the_field_and_follows_its_settings() {
    let mut home = Home::new();
    home.set(json!({ "parting_percent": 150, "softened_percent": 10 }));
    home.edit("beast", 1, json!({ "is_boss": true }));
    home.edit("quest", 1, json!({ "beasts": [2, 1] }));
    let fight = home.start(ASH, quest(1));
    home.chore(fight, 0);
    assert_eq!(run(&mut home, quest(1))["amount"], 30);
    home.equip(json!({ "class": "thief" }));
    assert_eq!(run(&mut home, room())["amount"], 3);
}

#[test]
fn gear_and_agility_avoid_it_before_an_owed_miss_is_spent() {
    for (gear, agility, avoided_by) in [(100, 0, "gear"), (0, 100, "agility"), (40, 60, "agility")]
    {
        let mut home = Home::new();
        home.equip(json!({ "agility": agility, "gear": [{ "name": "Boots", "dodge": gear }] }));
        home.adjust(json!({ "owed_misses": 1 }));
        has!(run(&mut home, quest(1)), { "kind": "escape", "amount": 0, "avoided_by": avoided_by });
        has!(home.hero(ASH), { "hp": 100, "owed_misses": 1 });
    }
}

#[test]
fn gear_and_agility_add_up_to_a_percent_chance() {
    let mut home = Home::new();
    home.equip(json!({ "agility": 10, "gear": [{ "name": "Boots", "dodge": 15 }] }));
    let dodged = (0..200)
        .filter(|_| !run(home.wait(1), quest(2))["avoided_by"].is_null())
        .count();
    // 50 are expected, give or take 6.
    assert!((30..=70).contains(&dodged), "{dodged}");
}

#[test]
fn an_owed_miss_avoids_it_once() {
    let mut home = Home::new();
    home.adjust(json!({ "owed_misses": 1 }));
    has!(run(&mut home, quest(1)), { "amount": 0, "avoided_by": "owed_miss" });
    has!(run(&mut home, quest(1)), { "amount": 12, "avoided_by": null });
}

#[test]
fn a_free_fight_has_none() {
    let mut home = Home::new();
    home.adjust(json!({ "owed_misses": 1 }));
    has!(run(&mut home, free(&[1])), { "amount": 0, "avoided_by": "free_fight" });
    has!(home.hero(ASH), { "hp": 100, "owed_misses": 1 });
}
