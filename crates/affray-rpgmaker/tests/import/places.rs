//! Maps as places, and what the party may do between battles.

use affray::Command;
use affray::campaign::{Campaign, PartyCommand};
use affray::pack::Goods;
use serde_json::{Value, json};

use crate::support::*;

fn with_map(game: &Game, map: Value) -> Value {
    let folder = game.saved();
    std::fs::write(
        folder.path().join("data/MapInfos.json"),
        r#"[null, { "name": "Cave" }]"#,
    )
    .unwrap();
    std::fs::write(folder.path().join("data/Map001.json"), map.to_string()).unwrap();
    json!(load(folder.path()).unwrap().pack().places)
}

fn potion(occasion: i64) -> Value {
    json!({ "name": "Potion", "price": 50, "scope": 7, "occasion": occasion, "successRate": 100, "effects": effects(&[(11, 0, 0.5)]) })
}

#[test]
fn a_maps_encounters_add_up_by_troop_and_go_by_region() {
    let game = Game::new().set(
        "Troops/2",
        json!({ "name": "One", "members": [{ "enemyId": 1 }] }),
    );
    let line = |troop, weight, regions: &[i64]| json!({ "troopId": troop, "weight": weight, "regionSet": regions });
    let lines = [
        line(1, 5, &[]),
        line(1, 2, &[]),
        line(2, 3, &[4]),
        line(2, 0, &[]),
        line(9, 5, &[]),
    ];
    let expected = json!({
        "map_1": { "name": "Cave", "encounters": { "troop_1": 7 }, "steps": 12 },
        "map_1_region_4": { "name": "Cave, region 4", "encounters": { "troop_1": 7, "troop_2": 3 }, "steps": 12 },
    });
    assert_eq!(
        with_map(
            &game,
            json!({ "encounterStep": 12, "encounterList": lines })
        ),
        expected
    );
}

#[test]
fn shops_and_inns_are_read_from_events_and_the_common_events_that_they_call() {
    let game = Game::new().set("Items/1", potion(0)).set(
        "Weapons/1",
        json!({ "name": "Pike", "price": 300, "etypeId": 1, "wtypeId": 1 }),
    );
    let game = game.set(
        "CommonEvents/1",
        json!({ "list": commands(json!([[0, 314, 0, 0]])) }),
    );
    let shop = commands(json!([
        [0, 302, 0, 1, 0, 0, false],
        [0, 605, 1, 1, 1, 120],
        [0, 605, 2, 7, 0, 0]
    ]));
    let inn = commands(json!([[0, 125, 1, 0, 30], [0, 117, 1]]));
    let places = with_map(
        &game,
        json!({ "events": [null, { "pages": [{ "list": shop }, { "list": inn }] }] }),
    );
    assert_eq!(
        places["map_1"],
        json!({ "name": "Cave", "shop": { "item_1": 50, "weapon_1": 120 }, "inn": 30, "currency": "gold" })
    );
}

#[test]
fn a_piece_is_for_those_whose_traits_allow_it() {
    let piece = |kind| json!({ "name": "Pike", "etypeId": 1, "wtypeId": kind });
    let game = Game::new()
        .set("Weapons/1", piece(1))
        .set("Weapons/2", piece(2))
        .set("Weapons/3", piece(3));
    let mut campaign = Campaign::new(&game.with_traits("Actors/2", &[(51, 2, 0.0)]).rules(), 1);
    let mut fits = |actor: &str, piece: &str| {
        campaign
            .apply(PartyCommand::give(Goods::new().equipment([(piece, 1)])))
            .unwrap();
        campaign
            .apply(PartyCommand::equip(actor, piece))
            .map(drop)
            .map_err(|error| error.code())
    };
    assert_eq!(
        [fits(HERO, "weapon_1"), fits(FRIEND, "weapon_2")],
        [Ok(()), Ok(())]
    );
    assert_eq!(
        [fits(HERO, "weapon_2"), fits(FRIEND, "weapon_3")],
        [Err("cannot_wear"); 2]
    );
}

#[test]
fn an_items_occasion_says_whether_it_is_for_battles_the_menu_or_both() {
    let works = |occasion| {
        let rules = Game::new().set("Items/1", potion(occasion)).rules();
        let mut campaign = Campaign::new(
            &rules
                .with(["party.members.actor_1.hp=10", "party.goods.items.item_1=2"])
                .unwrap(),
            1,
        );
        let potion = || Command::use_item_on(HERO, "item_1", HERO);
        let in_menu = campaign.apply(potion()).is_ok();
        campaign
            .apply(PartyCommand::start_battle("troop_1"))
            .unwrap();
        [in_menu, campaign.apply(potion()).is_ok()]
    };
    assert_eq!(
        [0, 1, 2].map(works),
        [[true, true], [false, true], [true, false]]
    );
}

#[test]
fn a_damaged_map_stops_only_a_route_that_leads_there() {
    let folder = Game::new().saved();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("data/MapInfos.json", r#"[null, { "name": "Cave" }]"#);
    write("data/Map001.json", "{ oops");
    assert!(load(folder.path()).is_ok());
    write(
        "affray.toml",
        "routes.a.stops = [{ roam = 'map_1', fights = 1 }]",
    );
    assert!(
        load(folder.path())
            .unwrap_err()
            .to_string()
            .contains("Map001.json: it is damaged")
    );
}
