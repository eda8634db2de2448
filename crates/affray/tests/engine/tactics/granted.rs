//! Turns that effects give and take, swapping out, and skills that need no turn.

use affray::limits;

use super::{hero, runners};
use crate::support::Fight;

const SCHEDULES: [&str; 5] = ["rounds", "phases", "charge_time", "clock", "declared"];

fn on(kind: &str, lineup: &str, skill: &str) -> Fight {
    let pack = format!("rules.schedule.kind = '{kind}'\nskills.trick = {{ {skill} }}")
        + &runners("mate:40 rat:45 sub:1 pup:1");
    Fight::new(lineup, &(pack + &hero("skills = ['trick']")))
}

/// The first turns, as the AI plays them.
fn turns(mut fight: Fight, count: usize) -> String {
    fight.play_out();
    Vec::from_iter(fight.log.turns().split(' ').take(count)).join(" ")
}

#[test]
fn an_extra_turn_comes_next_on_every_schedule_and_costs_nobody_theirs() {
    for kind in SCHEDULES {
        let usual = turns(on(kind, "hero mate vs rat", "effect = 'physical'"), 3);
        let fight = on(
            kind,
            "hero mate vs rat",
            "effect = 'extra_turn', side = 'enemy', max_pp = 1",
        );
        assert_eq!(
            turns(fight, 4),
            usual.replacen("hero", "hero rat", 1),
            "{kind}"
        );
    }
}

#[test]
fn a_spent_turn_is_not_taken_on_any_schedule() {
    for kind in SCHEDULES {
        let fight = on(kind, "hero vs rat", "effect = 'spend_turn', max_pp = 1");
        assert_eq!(turns(fight, 3), "hero hero rat", "{kind}");
    }
}

#[test]
fn extra_turns_without_end_stop_at_the_limit() {
    let mut fight = on(
        "rounds",
        "hero vs rat",
        "effect = 'extra_turn', target = 'self'",
    );
    while fight.waiting() == "hero" {
        fight.play("hero trick");
    }
    assert_eq!(
        (
            fight.log.count("turn_granted"),
            fight.log.count("effect_failed")
        ),
        (limits::EXTRA_TURNS as usize, 1)
    );
}

#[test]
fn the_team_of_one_who_is_swapped_out_says_who_comes_in() {
    let mut fight = on(
        "rounds",
        "hero vs rat / sub pup",
        "effect = 'swap', side = 'enemy'",
    );
    fight.play("hero trick rat");
    assert_eq!(fight.battle.legal_actions().unwrap().swaps, ["sub", "pup"]);
    assert_eq!(
        fight
            .play("rat swap pup")
            .words("swapped turn_started", "actor"),
        "rat hero"
    );
    assert_eq!(
        on("rounds", "hero vs rat", "effect = 'swap', side = 'enemy'")
            .play("hero trick rat")
            .count("effect_failed"),
        1
    );
}

#[test]
fn a_skill_for_any_time_can_stop_the_turn_that_it_breaks_into() {
    let mut fight = on(
        "rounds",
        "hero vs rat",
        "effect = 'debuff', applies = ['stun'], any_time = true",
    );
    fight.play("hero pass");
    assert_eq!(fight.battle.legal_actions().unwrap().others, ["hero"]);
    assert_eq!(
        fight
            .battle
            .legal_actions_of("hero")
            .unwrap()
            .commands()
            .len(),
        1
    );
    assert_eq!(fight.play("hero trick rat").count("action_prevented"), 1);
    assert_eq!((fight.waiting(), &*fight.statuses("rat")), ("hero", ""));
}

#[test]
fn such_a_skill_is_used_at_once_while_a_round_is_being_declared() {
    let mut fight = on(
        "declared",
        "hero vs rat",
        "effect = 'physical', power = 3, any_time = true",
    );
    assert_eq!(fight.play("hero trick rat").amounts(), [3]);
    assert_eq!(fight.refuse("hero trick rat").code(), "no_uses_left");
    assert!(!fight.actor("hero").has_chosen());
}
