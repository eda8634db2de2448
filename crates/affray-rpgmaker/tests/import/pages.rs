//! Troop pages and common events.

use serde_json::{Value, json};

use crate::support::*;

fn with_page(conditions: Value, span: i64, list: Value) -> Game {
    Game::new().set(
        "Troops/1/pages",
        json!([{ "conditions": conditions, "span": span, "list": commands(list) }]),
    )
}

fn every_turn() -> Value {
    json!({ "turnValid": true, "turnA": 1, "turnB": 1 })
}

#[test]
fn a_page_runs_once_a_battle_or_once_a_turn() {
    let left = [0, 1].map(|span| {
        with_page(every_turn(), span, json!([[0, 331, 1, 1, 0, 7, false]]))
            .fight()
            .idle()
            .idle()
            .hp(SLIMES[1])
    });
    assert_eq!(left, [43, 36]);
}

#[test]
fn a_hidden_member_appears_when_another_is_hurt() {
    let game = with_page(
        json!({ "enemyValid": true, "enemyIndex": 1, "enemyHp": 70 }),
        0,
        json!([[0, 335, 0]]),
    )
    .set("Troops/1/members/0/hidden", true);
    let mut fight = game.fight();
    let joined = [(); 2].map(|()| {
        fight
            .round("skill_1", SLIMES[0])
            .seen("joined", "actor")
            .len()
    });
    assert_eq!(joined, [0, 1]);
}

#[test]
fn branches_go_by_variables_and_switches_as_they_were_when_asked() {
    let list = json!([
        [0, 122, 1, 1, 1, 0, 2],
        [0, 111, 1, 1, 0, 4, 1],
        [1, 122, 1, 1, 0, 0, 0],
        [1, 121, 2, 2, 0],
        [0, 411],
        [1, 331, 0, 1, 1, 1, false],
        [0, 412],
        [0, 111, 0, 2, 0],
        [1, 313, 0, 1, 0, 3],
        [0, 412],
    ]);
    let mut fight = with_page(every_turn(), 1, list).fight();
    assert_eq!(
        (fight.idle().hp(SLIMES[0]), fight.has(HERO, "state_3")),
        (48, false)
    );
    assert_eq!(
        (
            fight.idle().hp(SLIMES[0]),
            fight.has(HERO, "state_3"),
            fight.has(FRIEND, "state_3")
        ),
        (48, true, false)
    );
}

#[test]
fn a_forced_action_takes_the_place_of_the_chosen_one() {
    let mut fight = with_page(every_turn(), 0, json!([[0, 339, 0, 0, 3, 1]]))
        .slimes_attack()
        .fight();
    fight.idle();
    assert_eq!(
        (
            fight.seen("skill_used", "skill"),
            &fight.seen("damaged", "target")[0]
        ),
        (vec![json!("skill_3"), json!("skill_1")], &json!(FRIEND))
    );
}

#[test]
fn a_member_changes_its_kind_and_keeps_its_hp() {
    let king = json!({ "name": "King", "params": [500, 0, 30, 0, 0, 0, 1, 0] });
    let mut fight = with_page(json!({ "turnEnding": true }), 0, json!([[0, 336, 0, 2]]))
        .set("Enemies/2", king)
        .fight();
    let own = fight
        .round("skill_1", SLIMES[0])
        .battle
        .actor(SLIMES[0])
        .unwrap();
    assert_eq!((own.hp(), own.max_hp(), own.stat("atk")), (40, 500, 30));
}

#[test]
fn a_skill_calls_a_common_event_that_ends_the_battle() {
    let game = Game::new()
        .set(
            "CommonEvents/1",
            json!({ "name": "Flee", "list": commands(json!([[0, 340]])) }),
        )
        .set("Skills/3/effects", effects(&[(44, 1, 0.0)]));
    assert_eq!(
        game.fight()
            .round("skill_3", SLIMES[0])
            .battle
            .outcome()
            .unwrap()
            .winner,
        None
    );
}

#[test]
fn scripts_are_listed_with_their_places_and_text_is_not() {
    let game = with_page(
        every_turn(),
        0,
        json!([
            [0, 101, "", 0, 0, 2],
            [0, 401, "Blub."],
            [0, 355, "boom()"],
            [0, 117, 1]
        ]),
    );
    let rules = game
        .set(
            "CommonEvents/1",
            json!({ "name": "Loop", "list": commands(json!([[0, 356, "Shake 3"], [0, 117, 1]])) }),
        )
        .rules();
    assert_eq!(
        Vec::from_iter(caveats(&rules).into_iter().map(|own| own.0)),
        [
            "Troops > 0001 Slimes: page 1 has a script, `boom()`, which is not run",
            "Troops > 0001 Slimes: page 1, in Common Events > 0001 Loop, has a plugin command, `Shake 3`, which is not run",
            "Troops > 0001 Slimes: page 1, in Common Events > 0001 Loop, calls a common event that is running, which is left out",
        ]
    );
    assert!(
        rules
            .pack()
            .caveats
            .values()
            .all(|own| own.touches == ["troop_1"])
    );
}
