//! Capturing an enemy.

use affray::Place;

use crate::support::{Fight, seed_rolling};

const PACK: &str = "
    actors.hero = { stats = { max_hp = 9, initiative = 9 }, skills = ['hit'] }
    actors.fox = { stats.max_hp = 20, capture_rate = 50 }";

fn rolling(face: i64) -> Fight {
    Fight::new("hero vs fox dummy", PACK).seed(seed_rolling(100, face))
}

#[test]
fn the_chance_grows_with_lost_hp_and_with_the_bonus() {
    let chance = |hits, bonus| {
        let mut fight = rolling(99);
        for _ in 0..hits {
            fight.act("hero hit fox");
        }
        fight
            .act(&format!("hero capture fox {bonus}"))
            .numbers("capture_failed", "chance")[0]
    };
    assert_eq!(chance(0, 100), 17, "a third of 50");
    assert_eq!(chance(1, 100), 33, "two thirds of 50");
    assert_eq!(chance(1, 150), 50, "rounded once");
    assert_eq!(chance(0, 3), 1, "a half rounds up");
}

#[test]
fn a_capture_succeeds_below_its_chance_and_costs_the_turn_either_way() {
    let (mut caught, mut free) = (rolling(16), rolling(17));
    assert_eq!(caught.act("hero capture fox"), ["captured hero fox"]);
    assert_eq!(
        (caught.actor("fox").place(), caught.waiting()),
        (Place::Captured, "dummy")
    );
    assert_eq!(free.act("hero capture fox"), ["capture_failed hero fox 17"]);
    assert_eq!(free.waiting(), "fox");
}

#[test]
fn a_capture_draws_even_when_it_is_certain_or_hopeless() {
    for (bonus, outcome) in [
        (0, "capture_failed hero fox 0"),
        (9000, "captured hero fox"),
    ] {
        let mut fight = rolling(99);
        assert_eq!(fight.act(&format!("hero capture fox {bonus}")), [outcome]);
        assert_eq!(fight.draws(), 1);
    }
}

#[test]
fn the_menu_gives_the_chance_without_a_bonus() {
    let captures = rolling(0).battle.legal_actions().unwrap().captures;
    let captures: Vec<_> = captures
        .iter()
        .map(|option| (&*option.target, option.chance))
        .collect();
    assert_eq!(captures, [("fox", 17)]);
}

#[test]
fn capturing_the_last_enemy_wins_and_leaves_it_out_of_the_final_hp() {
    let end = Fight::new("hero vs fox", PACK)
        .act("hero capture fox 9000")
        .one("battle_ended");
    assert_eq!(end["winner"], "red");
    assert_eq!(end["hp"], serde_json::json!({ "hero": 9 }));
}

#[test]
fn a_team_that_replaces_the_downed_replaces_the_captured() {
    let mut fight = Fight::encounter(&format!(
        "{PACK}
         encounters.test.teams = [
           {{ id = 'red', members = ['hero'] }},
           {{ id = 'blue', members = ['fox'], bench = ['dummy'], replace_downed = true }},
         ]"
    ));
    fight.play("hero capture fox 9000; fox auto");
    assert_eq!(fight.actor("fox").place(), Place::Captured);
    assert_eq!(fight.pass(1).turns(), "dummy");
}

#[test]
fn a_pack_can_say_that_it_takes_an_item() {
    let pack = format!("rules.free_capture = false\nitems.net.effect = 'capture'\n{PACK}");
    let mut fight = Fight::staged("hero vs fox dummy", &pack, |encounter| {
        encounter.teams[0].items.insert("net".into(), 1);
    });
    assert_eq!(fight.refuse("hero capture fox").code(), "no_use_now");
    assert_eq!(fight.battle.legal_actions().unwrap().captures, []);
    assert_eq!(
        fight
            .act("hero item net fox")
            .count("captured capture_failed"),
        1
    );
}
