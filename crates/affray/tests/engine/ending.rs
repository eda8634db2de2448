//! How a battle ends, with any number of teams.

use serde_json::json;

use crate::support::Fight;

const PACK: &str = "
    skills.sweep = { effect = 'physical', power = 10, target = 'all_enemies' }
    skills.blast = { effect = 'physical', power = 99, target = 'all_allies', side = 'any' }
    actors.hero = { stats = { max_hp = 30, initiative = 9 }, skills = ['hit', 'sweep', 'blast'] }
    actors.rat = { stats.max_hp = 2, skills = ['hit'] }
    actors.bat.stats.max_hp = 5";

#[test]
fn the_end_event_lists_the_hp_of_those_on_the_field() {
    let mut fight = Fight::new("hero / dummy vs rat", PACK);
    fight.act("rat hit hero");
    let end = fight.act("hero hit rat").one("battle_ended");
    assert_eq!((&end["winner"], &end["rounds"]), (&json!("red"), &json!(2)));
    assert_eq!(end["hp"], json!({ "hero": 20, "rat": 0 }));
    assert_eq!(end["max_hp"], json!({ "hero": 30, "rat": 2 }));
    let outcome = fight.battle.outcome().unwrap();
    assert_eq!((outcome.rounds, outcome.turns), (2, 3));
    assert!(fight.battle.waiting_for().is_none() && fight.battle.legal_actions().is_none());
}

#[test]
fn the_end_is_checked_after_the_ticks() {
    let mut fight = Fight::new("hero vs rat", PACK);
    fight.play("host apply poison rat");
    assert_eq!(
        fight.pass(1).only("downed battle_ended"),
        ["downed rat", "battle_ended red 1"]
    );
}

#[test]
fn every_other_team_is_an_enemy() {
    let log = Fight::new("hero vs rat vs bat vs dummy", PACK).act("hero sweep");
    assert_eq!(log.words("damaged", "target"), "bat rat dummy");
}

#[test]
fn three_teams_fight_on_until_one_is_left() {
    let mut fight = Fight::new("rat vs bat vs hero", PACK);
    assert_eq!(fight.act("hero hit rat").count("battle_ended"), 0);
    assert_eq!(
        fight.act("hero hit bat").only("battle_ended"),
        ["battle_ended green 2"]
    );
}

#[test]
fn a_team_that_downs_itself_loses() {
    let log = Fight::new("hero vs rat", PACK).act("hero blast");
    assert_eq!(log.only("battle_ended"), ["battle_ended blue 1"]);
}

#[test]
fn max_rounds_defaults_to_1000_and_ends_in_a_draw() {
    let mut battle = Fight::new("bat vs bat", PACK).battle;
    let outcome = battle.play_out(&mut ());
    assert_eq!(
        (outcome.winner, outcome.rounds, outcome.turns),
        (None, 1000, 2000)
    );
}

#[test]
fn the_last_turn_of_the_last_round_can_still_win() {
    let mut fight = Fight::encounter(&format!(
        "{PACK}
         encounters.test.max_rounds = 1
         encounters.test.teams = [{{ id = 'a', members = ['bat'] }}, {{ id = 'b', members = ['rat'] }}]"
    ));
    assert_eq!(
        fight.clone().pass(2).only("battle_ended"),
        ["battle_ended null 1"]
    );
    assert_eq!(
        fight.act("rat hit bat").only("battle_ended"),
        ["battle_ended b 1"]
    );
}
