//! Those who answer a call for help.

use affray::pack::TileMap;
use serde_json::json;

use super::{deed, deeds, duel, goblin, wounded};
use crate::support::{Fight, seed_rolling};

fn caller(keys: &str) -> String {
    goblin(&format!(
        "ai_enabled = true, enable_monster_help = true, {keys}"
    )) + "monster_ai.help_chance = 1\n"
}

fn capped(max_arrivals: i64, pack: &str) -> Fight {
    Fight::staged("dummy vs goblin", pack, |encounter| {
        encounter.teams[1].max_arrivals = Some(max_arrivals);
        wounded(1)(encounter);
    })
}

#[test]
fn help_joins_at_once_and_first_acts_next_round() {
    let mut fight = duel(1, &caller("reinforcements = ['wolf']"));
    let cause = json!({ "kind": "rules" });
    assert_eq!(
        fight.act("goblin auto").0,
        [
            json!({ "event": "help_called", "actor": "goblin", "cause": cause }),
            json!({ "event": "joined", "actor": "wolf", "team": "blue", "cause": cause }),
        ]
    );
    assert_eq!(fight.order(2), "goblin dummy | wolf goblin dummy");
}

#[test]
fn newcomers_take_the_next_numbers_and_rename_nobody() {
    let pack = caller("reinforcements = ['wolf', 'squire', 'wolf']");
    let mut fight = Fight::staged("dummy vs goblin wolf", &pack, wounded(1));
    assert_eq!(
        fight.act("goblin auto").words("joined", "actor"),
        "wolf#2 squire wolf#3"
    );
    assert!(fight.actor("wolf").is_standing());
}

#[test]
fn four_may_arrive_by_default() {
    let mut fight = duel(1, &caller("reinforcements = ['wolf']"));
    assert_eq!(
        deeds(&mut fight, 5),
        "help_called help_called help_called help_called hit"
    );
    assert_eq!(fight.log.count("joined"), 4);
}

#[test]
fn a_call_brings_only_as_many_as_the_cap_leaves_room_for() {
    let mut fight = capped(3, &caller("reinforcements = ['wolf', 'squire']"));
    assert_eq!(deeds(&mut fight, 3), "help_called help_called hit");
    assert_eq!(fight.log.words("joined", "actor"), "wolf squire wolf#2");
}

#[test]
fn no_call_is_rolled_at_the_cap() {
    let pack = caller("reinforcements = ['wolf'], help_chance = 0.5");
    let mut fight = capped(1, &pack).seed(seed_rolling(10_000, 0));
    assert_eq!(
        (deeds(&mut fight, 3).as_str(), fight.draws()),
        ("help_called hit hit", 1)
    );
    let mut fight = capped(0, &pack);
    assert_eq!((deeds(&mut fight, 1).as_str(), fight.draws()), ("hit", 0));
}

#[test]
fn the_cap_counts_the_hosts_arrivals_and_the_fallen_but_not_another_teams() {
    let mut fight = capped(2, &caller("reinforcements = ['wolf']"));
    fight.play("host join red hero; host join blue squire");
    assert_eq!(deeds(&mut fight, 1), "help_called");
    assert_eq!(fight.act("hero hit wolf").count("downed"), 1);
    assert_eq!(deeds(&mut fight, 1), "hit");
}

#[test]
fn those_who_were_called_do_not_call_in_turn() {
    let mut fight = Fight::staged(
        "hero vs goblin",
        &caller("reinforcements = ['goblin'], help_threshold = 1"),
        wounded(99),
    );
    assert_eq!(
        fight.act("goblin auto").words("joined", "actor"),
        "goblin#2"
    );
    fight.act("hero hit goblin#2");
    assert_eq!(deed(&mut fight, "goblin#2"), "hit");
}

#[test]
fn with_none_listed_the_call_is_only_an_event() {
    let mut fight = duel(1, &caller("reinforcements = []"));
    assert_eq!(fight.act("goblin auto"), ["help_called goblin"]);
    assert_eq!(fight.battle.actors().count(), 2);
}

#[test]
fn reinforcements_yield_a_reward_only_if_the_pack_says_so() {
    let yields = |pack: String| {
        let mut fight = duel(1, &pack);
        fight.act("goblin auto");
        ["goblin", "wolf"].map(|id| fight.actor(id).yields_reward())
    };
    let plain = caller("reinforcements = ['wolf']");
    assert_eq!(yields(plain.clone()), [true, false]);
    assert_eq!(
        yields(plain + "monster_ai.reinforcements_reward = true"),
        [true, true]
    );
    assert_eq!(
        yields(caller(
            "reinforcements = ['wolf'], reinforcements_reward = true"
        )),
        [true, true]
    );
}

#[test]
fn on_a_map_help_takes_the_free_tile_nearest_the_caller() {
    let mut fight = Fight::staged(
        "dummy@0,0 vs goblin@4,0",
        &caller("reinforcements = ['wolf', 'wolf']"),
        |encounter| {
            encounter.map = Some(TileMap::new().rows("....."));
            wounded(1)(encounter);
        },
    );
    fight.act("goblin auto");
    assert_eq!(
        [fight.at("wolf"), fight.at("wolf#2")],
        [[3.0, 0.0], [2.0, 0.0]]
    );
}

#[test]
fn a_full_map_takes_no_more() {
    let mut fight = Fight::staged(
        "dummy@0,0 vs goblin@2,0",
        &caller("reinforcements = ['wolf', 'wolf']"),
        |encounter| {
            encounter.map = Some(TileMap::new().rows("..."));
            wounded(1)(encounter);
        },
    );
    assert_eq!(deeds(&mut fight, 2), "help_called hit");
    assert_eq!(fight.log.words("joined", "actor"), "wolf");
}
