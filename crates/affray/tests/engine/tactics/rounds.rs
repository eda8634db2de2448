//! Rounds with their options: extra turns, carry-over, delays, and always going first or last.

use super::{red_is_a_player, runners};
use crate::support::Fight;

fn fight(lineup: &str, schedule: &str, initiatives: &str) -> Fight {
    let pack = format!("rules.schedule = {{ {schedule} }}{}", runners(initiatives));
    Fight::new(lineup, &pack)
}

#[test]
fn an_actor_gets_a_turn_for_each_multiple_of_the_slowest_initiative() {
    // fast acts at 35, 25 and 15, mid at 20 and 10, and slow at 10.
    let mut fight = fight(
        "fast mid vs slow",
        "extra_turns = true",
        "fast:35 mid:20 slow:10",
    );
    assert_eq!(fight.order(1), "fast fast mid fast mid slow");
}

#[test]
fn extra_turns_stop_at_three_or_at_max_turns() {
    let order = |schedule| fight("fast vs slow", schedule, "fast:100 slow:10").order(1);
    assert_eq!(order("extra_turns = true"), "fast fast fast slow");
    assert_eq!(order("extra_turns = true, max_turns = 2"), "fast fast slow");
}

#[test]
fn nobody_gets_an_extra_turn_unless_the_slowest_is_above_zero() {
    for slow in ["fast:30 slow:0", "fast:30 slow:-5"] {
        assert_eq!(
            fight("fast vs slow", "extra_turns = true", slow).order(1),
            "fast slow"
        );
    }
}

#[test]
fn only_carry_over_saves_spare_initiative_for_an_extra_turn() {
    let order = |schedule| fight("fast vs slow", schedule, "fast:15 slow:10").order(4);
    assert_eq!(
        order("extra_turns = true"),
        "fast slow | fast slow | fast slow | fast slow"
    );
    assert_eq!(
        order("extra_turns = true, carry_over = true"),
        "fast slow | fast fast slow | fast slow | fast fast slow"
    );
}

#[test]
fn the_downed_lose_their_extra_turns_and_no_longer_set_the_pace() {
    let pack = "rules.schedule.extra_turns = true
        actors.mid.stats = { max_hp = 10, initiative = 10 }
        actors.slow.stats = { max_hp = 10, initiative = 5 }";
    let mut fight = Fight::new("fast vs mid slow big", &(runners("fast:30 big:16") + pack));
    fight.play("fast hit mid; fast hit slow");
    assert_eq!(fight.order(2), "fast fast fast big big big | fast big");
}

#[test]
fn carry_over_keeps_a_lead_after_its_cause_has_gone() {
    let pack = "rules.schedule.carry_over = true
        statuses.haste = { duration = 2, modifiers.initiative = 7 }";
    let mut fight = Fight::new("a vs b", &(runners("a:12 b:10") + pack));
    fight.play("host apply haste b");
    // a has 12, 24, 36, 48; b has 10, 27, 37, 47.
    assert_eq!(fight.order(4), "a b | b a | b a | a b");
}

#[test]
fn a_poisoned_actor_ticks_once_in_each_extra_turn_on_either_team() {
    for lineup in ["fast vs slow", "slow vs fast"] {
        let mut fight = fight(lineup, "extra_turns = true", "fast:20 slow:10");
        fight.wait_for("slow").play("host apply poison fast battle");
        fight.pass(1);
        fight.wait_for("slow");
        assert_eq!(fight.hp("fast"), 100 - 2 * 2);
    }
}

#[test]
fn a_cooldown_counts_extra_turns() {
    let pack = "rules.schedule.extra_turns = true
        skills.slam = { effect = 'physical', cooldown = 1 }
        actors.fast = { stats = { max_hp = 9, initiative = 30 }, skills = ['slam', 'hit'] }";
    let mut fight = Fight::new("fast vs slow", &(runners("slow:10") + pack));
    assert_eq!(
        fight.play("fast auto; fast auto; fast auto").skills(),
        "slam hit slam"
    );
}

#[test]
fn always_first_and_last_outrank_initiative() {
    let pack = "
        actors.eager.stats = { max_hp = 1, initiative = 1, always_first = 1 }
        actors.keen.stats = { max_hp = 1, initiative = 2, always_first = 1 }
        actors.lazy.stats = { max_hp = 1, initiative = 99, always_last = 1 }
        actors.torn.stats = { max_hp = 1, initiative = 40, always_first = 1, always_last = 1 }";
    let mut fight = Fight::new(
        "eager lazy torn vs keen plain",
        &(runners("plain:50") + pack),
    );
    assert_eq!(fight.order(1), "keen eager plain torn lazy");
}

#[test]
fn a_status_can_put_its_bearer_first_from_the_next_round() {
    let pack = "statuses.alert = { duration = 2, modifiers.always_first = 1 }";
    let mut fight = Fight::new("fast vs slow", &(runners("fast:30 slow:10") + pack));
    fight.play("host apply alert slow");
    assert_eq!(fight.order(3), "fast slow | slow fast | fast slow");
}

#[test]
fn an_encounter_s_schedule_replaces_the_pack_s() {
    let pack = runners("fast:20 slow:10") + "rules.schedule.extra_turns = true";
    let mut fight = Fight::staged("fast vs slow", &pack, |encounter| {
        encounter.schedule = Some(affray::pack::Schedule::new());
    });
    assert_eq!(fight.order(1), "fast slow");
}

/// A giant of initiative 20 whose first skill has a delay of 15, and a rat of 10.
fn giant(slam: &str) -> String {
    runners("rat:10")
        + &format!(
            "skills.slam = {{ delay = 15, {slam} }}
             actors.giant = {{ stats = {{ max_hp = 9, initiative = 20 }}, skills = ['slam', 'hit'] }}"
        )
}

#[test]
fn a_delay_counts_in_the_rounds_in_which_the_ai_means_to_use_the_skill() {
    let mut fight = Fight::new("giant vs rat", &giant("effect = 'physical', cooldown = 1"));
    fight.play("rat pass; giant auto; giant auto");
    assert_eq!(fight.order(3), "rat giant | giant rat | rat giant");
}

#[test]
fn a_delay_counts_whatever_the_skill_s_target_mode() {
    for slam in [
        "effect = 'physical', target = 'all_enemies'",
        "effect = 'buff', target = 'self'",
    ] {
        assert_eq!(
            Fight::new("giant vs rat", &giant(slam)).order(1),
            "rat giant",
            "{slam}"
        );
    }
}

#[test]
fn a_player_has_no_delay() {
    let pack = giant("effect = 'physical'");
    assert_eq!(
        Fight::staged("giant vs rat", &pack, red_is_a_player).order(1),
        "giant rat"
    );
}

#[test]
fn looking_ahead_for_delays_draws_no_dice_and_adds_no_charge() {
    let pack = "
        skills.siege = { effect = 'physical', delay = 5, turn_fraction = 2 }
        actors.giant = { stats.max_hp = 9, skills = ['siege'], ai.targeting.weights.random = 1 }";
    let fight = Fight::new("giant vs dummy", pack);
    assert_eq!(
        (fight.draws(), fight.skill("giant", "siege").charge),
        (0, 0.0)
    );
}

#[test]
fn a_haste_can_be_weighed_as_a_round_is_ordered_though_someone_has_left() {
    let pack = "skills.spur = { effect = 'haste', amount = 3, delay = 1 }
        actors.coach = { stats = { max_hp = 9, initiative = 30 }, skills = ['spur'], ai.targeting.weights.expected_damage = 1, ai.targeting.swap = true }";
    let mut fight = Fight::new("coach a vs b c", &(runners("a:20 b:10 c:5") + pack));
    fight.play("host leave c");
    assert_eq!(fight.order(2), "coach a b | coach a b");
}
