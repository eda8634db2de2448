//! AI rules that use items, swap, capture, take chances and read formulas.

use super::cast;
use crate::support::Fight;

fn ruled(rule: &str) -> Fight {
    Fight::encounter(&cast(
        "effect = 'debuff', applies = ['poison']",
        &format!(
            "items.potion = {{ effect = 'heal', amount = 3 }}
             actors.hero.ai.rules = [{{ {rule} }}]
             actors.foe.capture_rate = 90
             actors.cub.stats.max_hp = 5
             encounters.test.teams = [
               {{ id = 'red', members = [{{ actor = 'hero', hp = 40 }}], bench = ['cub', 'ally'], items.potion = 1 }},
               {{ id = 'blue', members = ['foe', {{ actor = 'dummy', hp = 50 }}] }}]"
        ),
    ))
}

#[test]
fn a_rule_uses_an_item_while_there_is_one() {
    let mut fight = ruled("item = 'potion', when = 'hp_percent < 50'");
    assert_eq!(
        fight.act("hero auto").only("healed"),
        ["healed hero potion hero 3"]
    );
    assert_eq!(fight.act("hero auto").skills(), "hit");
    assert_eq!(
        ruled("item = 'potion', when = 'hp_percent < 40'")
            .act("hero auto")
            .skills(),
        "hit"
    );
}

#[test]
fn a_rule_swaps_with_whom_it_names_if_they_are_there() {
    assert_eq!(
        ruled("swap = 'healthiest'").act("hero auto"),
        ["swapped hero ally"]
    );
    assert_eq!(ruled("swap = 'cub'").act("hero auto"), ["swapped hero cub"]);
    assert_eq!(
        ruled("swap = 'healthiest', when = 'target.hp < 9'").act("hero auto"),
        ["swapped hero cub"]
    );
    assert_eq!(ruled("swap = 'foe'").act("hero auto").skills(), "hit");
}

#[test]
fn a_rule_captures_only_whom_it_can() {
    assert_eq!(
        ruled("capture = true")
            .act("hero auto")
            .words("captured capture_failed", "target"),
        "foe"
    );
    assert_eq!(
        ruled("capture = true, when = 'target.hp < 60'")
            .act("hero auto")
            .skills(),
        "hit"
    );
}

#[test]
fn a_condition_that_reads_the_target_picks_among_those_who_meet_it() {
    let mut fight = ruled("skill = 'act', when = \"not target.has('poison')\"");
    assert_eq!(
        fight.act("hero auto").words("status_applied", "target"),
        "dummy"
    );
    assert_eq!(
        fight.act("hero auto").words("status_applied", "target"),
        "foe"
    );
    assert_eq!(fight.act("hero auto").skills(), "hit");
}

#[test]
fn a_rule_is_followed_as_often_as_its_chance() {
    for (chance, expected) in [(0, 0..=0), (30, 95..=145), (100, 400..=400)] {
        let fight = ruled(&format!("skill = 'act', chance = {chance}"));
        let followed = (0..400)
            .filter(|&seed| fight.seed(seed).act("hero auto").skills() == "act")
            .count();
        assert!(
            expected.contains(&followed),
            "{followed} of 400 at {chance}%"
        );
    }
}
