//! Several skills in one of the AI's turns.

use super::{hero, runners};
use crate::support::Fight;

/// The hero wishes for these damaging skills, in this order.
fn wishing(lineup: &str, skills: &[(&str, &str)]) -> Fight {
    let mut pack = runners("rat:1") + "actors.frail.stats.max_hp = 1\n";
    let (mut known, mut rules) = (String::new(), String::new());
    for (index, (id, keys)) in skills.iter().enumerate() {
        pack += &format!("skills.{id} = {{ effect = 'physical', {keys} }}\n");
        known += &format!("'{id}',");
        rules += &format!("{{ skill = '{id}', priority = -{index} }},");
    }
    let keys = format!("skills = [{known}]\nai.rules = [{rules}]\nresources.mana.max = 3");
    Fight::new(lineup, &(pack + &hero(&keys)))
}

fn turn(skills: &[(&str, &str)]) -> String {
    wishing("hero vs rat", skills).act("hero auto").skills()
}

const HALF: &str = "turn_fraction = 0.5";
const FLURRY: &str = "turn_fraction = 0.25, uses_per_turn = 'unlimited'";

#[test]
fn a_wish_that_does_not_fit_is_skipped_for_one_that_does() {
    assert_eq!(
        turn(&[
            ("jab", HALF),
            ("kick", "turn_fraction = 0.6"),
            ("poke", HALF)
        ]),
        "jab poke"
    );
}

#[test]
fn a_skill_fits_when_it_is_over_by_a_millionth_at_most() {
    let second = |fraction| {
        turn(&[
            ("jab", HALF),
            ("kick", &format!("turn_fraction = {fraction}")),
        ])
    };
    assert_eq!(second(0.500_001), "jab kick");
    assert_eq!(second(0.500_002), "jab");
}

#[test]
fn a_skill_that_takes_no_time_fits_in_a_full_turn() {
    assert_eq!(
        turn(&[("slam", ""), ("spit", "turn_fraction = 0")]),
        "slam spit"
    );
}

#[test]
fn a_rule_repeats_up_to_uses_per_turn() {
    assert_eq!(turn(&[("jab", "turn_fraction = 0.25")]), "jab");
    assert_eq!(
        turn(&[("jab", "turn_fraction = 0, uses_per_turn = 3")]),
        "jab jab jab"
    );
    assert_eq!(turn(&[("jab", FLURRY)]), "jab jab jab jab");
}

#[test]
fn repeats_stop_with_pp_and_resources() {
    assert_eq!(
        turn(&[("jab", &format!("{FLURRY}, max_pp = 2"))]),
        "jab jab"
    );
    let costing = |mana| format!("{FLURRY}, cost.mana = {mana}");
    assert_eq!(
        turn(&[("bolt", &costing(2)), ("spark", &costing(1))]),
        "bolt spark"
    );
}

#[test]
fn a_cooldown_blocks_later_turns_and_not_repeats() {
    let mut fight = wishing(
        "hero vs rat",
        &[(
            "jab",
            "turn_fraction = 0.5, uses_per_turn = 2, cooldown = 1",
        )],
    );
    assert_eq!(
        [(); 3].map(|()| fight.act("hero auto").skills()),
        ["jab jab", "", "jab jab"]
    );
}

#[test]
fn nothing_is_chosen_after_a_skill_that_ends_the_turn() {
    let last = "turn_fraction = 0.1, ends_turn = true";
    assert_eq!(
        turn(&[("jab", HALF), ("bow", last), ("spit", "turn_fraction = 0")]),
        "jab bow"
    );
}

#[test]
fn skills_run_by_ascending_delay_and_then_as_wished() {
    let delayed = |delay| format!("turn_fraction = 0.2, delay = {delay}");
    let (late, soon) = (delayed(3), delayed(-1));
    let last = delayed(0) + ", ends_turn = true";
    assert_eq!(
        turn(&[("z", &late), ("y", &late), ("x", &soon), ("w", &last)]),
        "x w z y"
    );
}

#[test]
fn a_skill_whose_target_has_fallen_picks_again() {
    let log = wishing("hero vs rat frail", &[("jab", HALF), ("kick", HALF)]).act("hero auto");
    assert_eq!(log.words("damaged", "target"), "frail rat");
}

#[test]
fn a_skill_with_no_target_left_is_dropped_at_no_cost() {
    let kick =
        "turn_fraction = 0.5, max_pp = 1, cooldown = 3, cost.mana = 1, targeting.fixed = ['frail']";
    let mut fight = wishing("hero vs rat frail", &[("jab", HALF), ("kick", kick)]);
    assert_eq!(fight.act("hero auto").skills(), "jab");
    let kick = fight.skill("hero", "kick");
    assert_eq!(
        (kick.pp, kick.cooldown, fight.actor("hero").resource("mana")),
        (Some(1), 0, 3)
    );
}

#[test]
fn nothing_follows_the_blow_that_ends_the_battle() {
    let log = wishing("hero vs frail", &[("jab", FLURRY)]).act("hero auto");
    assert_eq!(
        log.only("skill_used battle_ended"),
        ["skill_used hero jab", "battle_ended red 1"]
    );
}

#[test]
fn statuses_tick_once_however_many_skills_a_turn_holds() {
    let mut fight = wishing("hero vs rat", &[("jab", FLURRY)]);
    fight.play("host apply poison hero; hero pass; rat pass; hero auto");
    assert_eq!((fight.hp("hero"), fight.hp("rat")), (98, 96));
}
