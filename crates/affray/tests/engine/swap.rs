//! The bench: swapping, and replacing the downed.

use affray::{Command, Decision, Place};

use crate::support::Fight;

const PACK: &str = "
    statuses.might = { duration = 9, modifiers.atk = 5 }
    skills.slam = { effect = 'physical', cooldown = 3, max_pp = 5, cost.mana = 4 }
    skills.sweep = { effect = 'physical', power = 10, target = 'all_enemies' }
    actors.ogre = { stats = { max_hp = 99, initiative = 50 }, skills = ['hit', 'sweep'] }
    actors.hero = { stats = { max_hp = 30, initiative = 20 }, skills = ['slam'], resources.mana = { max = 9, refresh = 1 } }
    actors.mage.stats = { max_hp = 10, initiative = 10 }
    actors.page.stats = { max_hp = 10, initiative = 5 }
    actors.snail.stats = { max_hp = 30, initiative = 1 }";

fn replacing(members: &str, bench: &str) -> Fight {
    Fight::encounter(&format!(
        "{PACK}
         encounters.test.teams = [
           {{ id = 'red', members = [{members}], bench = [{bench}], replace_downed = true }},
           {{ id = 'blue', members = ['ogre'] }},
         ]"
    ))
}

#[test]
fn a_swap_costs_the_turn_and_the_newcomer_first_acts_next_round() {
    let mut fight = Fight::new("hero mage / snail vs ogre", PACK);
    assert_eq!(fight.act("hero swap snail"), ["swapped hero snail"]);
    fight.pass(3);
    assert_eq!(fight.log.turns(), "ogre hero mage ogre mage snail");
    assert_eq!(fight.actor("hero").place(), Place::Benched);
}

#[test]
fn the_newcomer_holds_the_leavers_place_in_this_round() {
    let pack = format!("{PACK}\nactors.late = {{ stats.max_hp = 9, skills = ['sweep'] }}");
    let mut fight = Fight::new("hero mage / snail vs late", &pack);
    fight.act("hero swap snail");
    assert_eq!(
        fight.act("late sweep").words("damaged", "target"),
        "snail mage"
    );
}

#[test]
fn swapping_out_and_back_in_gives_no_second_turn() {
    let mut fight = Fight::new("hero mage / snail vs dummy", PACK);
    fight.play("hero swap snail; mage swap hero");
    fight.pass(1);
    assert_eq!(fight.log.turns(), "hero mage dummy hero");
}

#[test]
fn the_bench_keeps_hp_pp_resources_and_cooldowns_but_no_status() {
    let mut fight = Fight::new("hero / snail vs ogre", PACK);
    fight.play("ogre hit hero; hero slam ogre; host apply might hero");
    fight.act("hero swap snail");
    fight.pass(10);
    fight.act("snail swap hero");
    let (hero, slam) = (fight.actor("hero"), fight.skill("hero", "slam"));
    assert_eq!((hero.hp(), hero.resource("mana")), (20, 9 - 4 + 1));
    assert_eq!((slam.pp, slam.cooldown), (Some(4), 2));
    assert_eq!((&*fight.statuses("hero"), hero.stat("atk")), ("", 0));
}

#[test]
fn a_bench_does_not_save_a_team_by_default() {
    let mut fight = Fight::new("mage / hero vs ogre", PACK);
    assert_eq!(
        fight.act("ogre hit mage").only("battle_ended"),
        ["battle_ended blue 1"]
    );
}

#[test]
fn replace_downed_asks_the_team_who_comes_in() {
    let mut fight = replacing("'mage'", "'snail', 'hero'");
    fight.act("ogre hit mage");
    let legal = fight.battle.legal_actions().unwrap();
    assert_eq!(legal.decision, Decision::Replacement);
    assert_eq!(
        legal.commands(),
        [
            Command::swap("mage", "snail"),
            Command::swap("mage", "hero")
        ]
    );
    assert_eq!(fight.refuse("mage pass").code(), "must_replace");
    assert_eq!(fight.act("mage swap hero"), ["replaced mage hero"]);
}

#[test]
fn a_replacement_costs_nobody_a_turn_and_first_acts_next_round() {
    let mut fight = replacing("'mage', 'snail'", "'hero'");
    fight.play("ogre hit mage; mage swap hero");
    fight.pass(3);
    assert_eq!(fight.log.turns(), "ogre snail ogre hero snail");
}

#[test]
fn the_ai_sends_in_the_first_who_can_fight() {
    let mut fight = replacing("'mage'", "{ actor = 'page', hp = 0 }, 'snail', 'hero'");
    assert_eq!(
        fight.play("ogre hit mage; mage auto").only("replaced"),
        ["replaced mage snail"]
    );
}

#[test]
fn places_are_filled_while_the_bench_lasts() {
    let mut fight = replacing("'mage', 'page'", "'snail'");
    fight.act("ogre sweep");
    let log = fight.play_out().only("replaced battle_ended");
    assert_eq!(log, ["replaced mage snail", "battle_ended blue 4"]);
}

#[test]
fn an_actor_downed_by_a_tick_is_replaced_too() {
    let mut fight = replacing("{ actor = 'mage', hp = 2 }", "'hero'");
    fight.play("host apply poison mage; ogre pass; mage swap hero");
    assert!(fight.actor("hero").is_standing());
}
