//! Charge time: gauges that fill by initiative.

use super::runners;
use crate::support::Fight;

fn fight(keys: &str, initiatives: &str) -> Fight {
    let pack = format!(
        "rules.schedule = {{ kind = 'charge_time', {keys} }}{}",
        runners(initiatives)
    );
    Fight::new("a vs b", &pack)
}

#[test]
fn an_actor_acts_whenever_its_gauge_is_full() {
    // a at ticks 2, 4, 6, 8 and 10; b at 5 and 10.
    assert_eq!(fight("", "a:50 b:20").order(1), "a a b a a a b");
}

#[test]
fn the_fuller_gauge_goes_first_and_keeps_what_is_over() {
    // Tick 3: 102 and 120. Tick 5: 70 and 100. Tick 6: 104 and 40.
    assert_eq!(
        fight("ticks_per_round = 6", "a:34 b:40").order(1),
        "b a b a"
    );
}

#[test]
fn a_round_is_a_count_of_ticks_and_may_hold_no_turn() {
    let mut fight = fight("threshold = 6, ticks_per_round = 1", "a:3 b:2");
    assert_eq!(fight.order(4), " | a | b | a");
}

#[test]
fn initiative_counts_as_at_least_one_and_at_most_the_threshold() {
    let mut fight = fight("threshold = 3, ticks_per_round = 3", "a:90 b:-4");
    assert_eq!(fight.order(1), "a a a b");
}

#[test]
fn a_delay_is_taken_off_the_gauge_when_the_skill_is_used() {
    let pack = "rules.schedule.kind = 'charge_time'
        skills.slam = { effect = 'physical', delay = 100 }
        actors.a = { stats = { max_hp = 9, initiative = 50 }, skills = ['slam'] }";
    let mut fight = Fight::new("a vs b", &(runners("b:20") + pack));
    fight.play("a slam b");
    // a at ticks 2, 6, 8 and 10.
    assert_eq!(fight.order(1), "a b a a a b");
}

#[test]
fn a_change_of_initiative_counts_from_the_next_tick() {
    let pack = "rules.schedule.kind = 'charge_time'
        statuses.haste = { duration = 1, modifiers.initiative = 60 }";
    let mut fight = Fight::new("a vs b", &(runners("a:50 b:10") + pack));
    // At tick 2 b has 20; it has 160 at tick 4, when a has 100.
    assert_eq!(fight.play("host apply haste b; a pass").turns(), "b");
}
