//! A room is known by its id, and not by its square.

use serde_json::{Value, json};

use crate::support::*;

fn rooms(home: &mut Home) -> Value {
    home.master()["temples"][0]["rooms"].take()
}

fn save_room(home: &mut Home, room: Value) {
    home.gm(json!({ "action": "save_room", "temple": 1, "room": room }));
}

fn replace_the_attic(home: &mut Home) {
    home.gm(json!({ "action": "remove_room", "temple": 1, "room": "1" }));
    save_room(home, json!({ "name": "Attic", "x": 2, "beasts": [2] }));
}

fn statuses(home: &mut Home) -> Value {
    let town = home.town(ASH);
    list(&town["temples"][0]["rooms"])
        .iter()
        .map(|room| room["status"].clone())
        .collect()
}

#[test]
fn a_new_room_on_a_cleared_rooms_square_is_open_even_after_an_export() {
    let mut old = Home::new();
    old.win(ASH, room());
    old.edit("temple", 1, json!({ "rooms": [] }));
    let mut new = Home::empty();
    new.import(old.export().to_string()).unwrap();
    for home in [&mut old, &mut new] {
        // Not even by asking for the old id.
        home.edit(
            "temple",
            1,
            json!({ "rooms": [{ "id": "1", "name": "Attic", "x": 2, "beasts": [1] }] }),
        );
        assert_eq!(statuses(home), json!(["open"]));
    }
}

#[test]
fn a_room_that_is_moved_and_renamed_stays_cleared_and_a_copy_of_it_is_not() {
    let mut home = Home::new();
    home.win(ASH, room());
    let moved = with(
        rooms(&mut home)[0].take(),
        json!({ "name": "Loft", "floor": 2 }),
    );
    save_room(&mut home, moved.clone());
    assert_eq!(statuses(&mut home)[0], "tamed");
    home.edit(
        "temple",
        1,
        json!({ "rooms": [with(moved.clone(), json!({ "floor": 1 })), moved] }),
    );
    assert_eq!(statuses(&mut home), json!(["open", "tamed"]));
}

#[test]
fn a_program_that_sends_no_ids_keeps_the_rooms_that_it_only_edits() {
    for (name, beast, status) in [
        ("Attic", 2, "tamed"),
        ("Loft", 1, "tamed"),
        ("Loft", 2, "open"),
    ] {
        let mut home = Home::new();
        home.win(ASH, room());
        home.edit(
            "temple",
            1,
            json!({ "rooms": [{ "name": name, "x": 2, "beasts": [beast] }] }),
        );
        assert_eq!(statuses(&mut home), json!([status]));
    }
}

#[test]
fn a_fight_follows_its_room_and_does_not_pass_to_the_next_on_its_square() {
    let mut home = Home::new();
    let fight = home.start(ASH, room());
    home.chore(fight, 0);
    let attic = rooms(&mut home)[0].take();
    save_room(&mut home, with(attic.clone(), json!({ "y": 4 })));
    assert_eq!(home.start(ASH, with(room(), json!({ "y": 4 }))), fight);
    save_room(&mut home, attic);
    replace_the_attic(&mut home);
    has!(home.enter(room()), { "beasts": [{ "name": "Speck", "hp": 40 }] });
}

#[test]
fn a_room_is_refused_on_anothers_square_or_once_it_is_gone() {
    let mut home = Home::new();
    let attic = rooms(&mut home)[0].take();
    let save = |room| json!({ "action": "save_room", "temple": 1, "room": room });
    has!(home.refuse(save(with(attic.clone(), json!({ "x": 1 })))), { "message": "room.floor: “Stairs” is already there" });
    replace_the_attic(&mut home);
    assert_eq!(home.refuse(save(attic))["code"], "not_found");
}
