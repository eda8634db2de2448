//! Loot tables, sampled with fixed seeds.

use affray::campaign::Campaign;

use super::Game;
use super::game::{command, rules};

/// The bag after 1,000 rolls of the table `chest`.
fn after_1000(tables: &str, opening: &str) -> Game {
    let mut game = Game::party(
        "hero",
        &format!(
            "actors.mimic = {{ stats.max_hp = 1, rewards.loot = 'hoard' }}
             loot.hoard = {{ rolls = 1000, drops = [{{ loot = 'chest' }}] }}
             {tables}"
        ),
    );
    game.play(&format!("{opening}; fight mimic; hero hit mimic"));
    game
}

/// Within 50 of 1,000 rolls, which is over three standard deviations.
#[track_caller]
fn assert_about(count: i64, expected: i64) {
    assert!(
        (count - expected).abs() <= 50,
        "{count} is far from {expected}"
    );
}

#[test]
fn pick_one_gives_exactly_one_line_by_weight() {
    let game = after_1000(
        "loot.chest.drops = [{ item = 'potion', weight = 7 }, { item = 'net', weight = 0 }, { item = 'key', weight = 2 }, { currency = 'gold' }]",
        "rest",
    );
    assert_eq!(
        (
            game.item("potion") + game.item("key") + game.currency("gold"),
            game.item("net")
        ),
        (1000, 0)
    );
    assert_about(game.item("potion"), 700);
    assert_about(game.item("key"), 200);
}

#[test]
fn a_line_without_a_prize_is_a_chance_of_nothing() {
    assert_about(
        after_1000(
            "loot.chest.drops = [{ weight = 3 }, { item = 'key' }]",
            "rest",
        )
        .item("key"),
        250,
    );
}

#[test]
fn roll_each_gives_every_line_its_own_chance() {
    let game = after_1000(
        "loot.chest = { mode = 'roll_each', drops = [
           { equipment = 'vest' }, { item = 'key', chance = 30 }, { item = 'net', chance = 0 }, { currency = 'gold', count = '1d2' },
         ] }",
        "rest",
    );
    assert_eq!(
        (game.goods().equipment["vest"], game.item("net")),
        (1000, 0)
    );
    assert_about(game.item("key"), 300);
    assert_about(game.currency("gold"), 1500);
}

#[test]
fn a_line_whose_condition_fails_leaves_its_share_to_the_rest() {
    let chest = "loot.chest.drops = [{ item = 'key', when = \"party.flag('quest')\" }, { item = 'potion', when = \"not party.has('net')\" }]";
    assert_eq!(after_1000(chest, "rest").item("potion"), 1000);
    assert_about(after_1000(chest, "flag quest 1").item("key"), 500);
    let none = after_1000(chest, "give 1 net");
    assert_eq!((none.item("key"), none.item("potion")), (0, 0));
}

#[test]
fn loot_is_drawn_from_the_campaigns_dice() {
    let rules = rules(
        "party.members = ['hero']\nactors.mimic = { stats.max_hp = 1, rewards.currencies.gold = '1d1000000' }",
    );
    let two_hauls = |seed| {
        let mut campaign = Campaign::new(&rules, seed);
        [(); 2].map(|()| {
            let before = campaign.currency("gold");
            let fight = r#"{"command":"start_battle","seed":3,"encounter":{"teams":[{"id":"us"},{"id":"them","members":["mimic"]}]}}"#;
            campaign.apply(command(fight)).unwrap();
            campaign.apply(command("hero hit mimic")).unwrap();
            campaign.currency("gold") - before
        })
    };
    assert_eq!(two_hauls(1), two_hauls(1));
    assert_ne!(two_hauls(1), two_hauls(2));
    assert_ne!(two_hauls(1)[0], two_hauls(1)[1]);
}
