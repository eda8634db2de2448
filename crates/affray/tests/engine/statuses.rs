//! The steps of a turn, and the life of a status.

use crate::support::Fight;

const PACK: &str = "
    statuses.regen = { duration = 3, tick_hp = 5 }
    statuses.doom = { duration = 3, tick_hp = -500 }
    statuses.asleep = { duration = 1, prevents_action = true }
    statuses.brand = { duration = 3, stacking = 'ignore' }
    statuses.curse = { duration = 'battle', tick_hp = -1 }
    statuses.might = { duration = 2, modifiers = { atk = 5 } }
    statuses.weak = { duration = 2, modifiers = { atk = -2 } }
    statuses.giant = { duration = 2, modifiers = { max_hp = 20 } }
    skills.venom = { effect = 'debuff', applies = [{ status = 'poison', duration = 2 }] }
    skills.fury = { effect = 'physical', power = 10, applies = ['stun', { status = 'might', to = 'self' }] }
    actors.hero = { stats = { max_hp = 30, atk = 1 }, skills = ['hit', 'venom', 'fury'] }
    actors.rat.stats = { max_hp = 5, initiative = -1 }";

fn fight() -> Fight {
    Fight::new("hero vs dummy", PACK)
}

#[test]
fn a_turn_starts_then_ticks_then_acts_then_expires() {
    let mut fight = fight();
    fight.play("host apply poison dummy 1");
    let log = fight.pass(2);
    let expected = [
        "passed hero",
        "turn_started 1 dummy",
        "status_ticked dummy poison -2",
        "passed dummy",
        "status_expired dummy poison",
        "round_started 2",
        "turn_started 2 hero",
    ];
    assert_eq!(log, expected);
}

#[test]
fn a_three_turn_poison_ticks_three_times() {
    let mut fight = fight();
    fight.play("host apply poison dummy");
    assert_eq!(fight.pass(12).count("status_ticked"), 3);
    assert_eq!(fight.hp("dummy"), 94);
}

#[test]
fn statuses_tick_in_the_order_first_applied_within_max_hp() {
    let mut fight = fight();
    fight.play("host apply regen dummy; host apply poison dummy; host apply regen dummy");
    assert_eq!(
        fight.pass(3).numbers("status_ticked", "hp_delta"),
        [0, -2, 2, -2]
    );
}

#[test]
fn an_actor_downed_by_a_tick_takes_no_more_and_does_not_act() {
    let mut fight = Fight::new("hero vs rat dummy", PACK);
    fight.play("host apply doom rat; host apply regen rat; host apply stun rat");
    let log = fight
        .pass(1)
        .only("status_ticked downed action_prevented turn_started");
    assert_eq!(
        log,
        [
            "turn_started 1 rat",
            "status_ticked rat doom -5",
            "downed rat",
            "turn_started 1 dummy"
        ]
    );
    assert_eq!(fight.statuses("rat"), "");
}

#[test]
fn a_lost_turn_still_ticks_and_names_the_first_cause_by_id() {
    let mut fight = fight();
    fight.play("host apply stun dummy; host apply asleep dummy; host apply poison dummy");
    assert_eq!(
        fight.pass(1).only("action_prevented"),
        ["action_prevented dummy asleep"]
    );
    assert_eq!((fight.waiting(), fight.hp("dummy")), ("hero", 98));
    assert_eq!(fight.statuses("dummy"), "poison:2");
}

#[test]
fn a_stat_is_its_base_plus_the_modifiers_of_its_statuses() {
    let mut fight = fight();
    let mut atk_after = |command| {
        fight.play(command);
        fight.actor("hero").stat("atk")
    };
    assert_eq!(atk_after("host apply might hero"), 6);
    assert_eq!(
        atk_after("host apply might hero"),
        6,
        "a refresh does not stack"
    );
    assert_eq!(atk_after("host apply weak hero"), 4);
    assert_eq!(atk_after("host remove might hero"), -1);
}

#[test]
fn hp_falls_with_max_hp_and_does_not_rise_with_it() {
    let mut fight = fight();
    fight.play("host apply giant dummy; host apply regen dummy 1");
    assert_eq!(
        (fight.hp("dummy"), fight.actor("dummy").max_hp()),
        (100, 120)
    );
    fight.pass(1);
    assert_eq!(fight.hp("dummy"), 105);
    fight.play("host remove giant dummy");
    assert_eq!(fight.hp("dummy"), 100);
}

#[test]
fn refresh_resets_the_turns_left_even_to_fewer() {
    let mut fight = fight();
    fight.play("host apply poison dummy 9");
    assert_eq!(
        fight.act("hero venom dummy").only("status_applied"),
        ["status_applied dummy poison 2"]
    );
    assert_eq!(fight.statuses("dummy"), "poison:1");
}

#[test]
fn a_status_refreshed_in_its_last_turn_stays() {
    let mut fight = fight();
    fight.play("host apply might hero 1");
    fight.pass(2);
    fight.act("hero fury dummy");
    assert_eq!(fight.actor("hero").stat("atk"), 1 + 5);
}

#[test]
fn ignore_leaves_a_status_as_it_is() {
    let mut fight = fight();
    fight.play("host apply brand dummy");
    assert_eq!(fight.play("host apply brand dummy 9"), []);
    assert_eq!(fight.statuses("dummy"), "brand:3");
}

#[test]
fn statuses_are_applied_as_listed_to_target_or_user() {
    let log = fight().act("hero fury dummy").only("status_applied");
    assert_eq!(
        log,
        ["status_applied dummy stun 1", "status_applied hero might 2"]
    );
}

#[test]
fn a_downed_recipient_is_skipped_without_a_roll() {
    let mut fight = Fight::new("hero vs rat dummy", PACK);
    assert_eq!(
        fight.act("hero fury rat").only("status_applied"),
        ["status_applied hero might 2"]
    );
    assert_eq!(fight.draws(), 1);
}

#[test]
fn a_status_of_duration_battle_lasts_to_the_end() {
    let mut fight = fight();
    let log = fight.play("host apply curse dummy; host apply might hero battle");
    assert_eq!(
        log,
        [
            "status_applied dummy curse null",
            "status_applied hero might null"
        ]
    );
    assert_eq!(fight.pass(100).count("status_expired"), 0);
    assert_eq!(
        (fight.hp("dummy"), &*fight.statuses("hero")),
        (50, "might:battle")
    );
    fight.play_out();
    assert_eq!(
        (&*fight.statuses("hero"), fight.actor("hero").stat("atk")),
        ("", 1)
    );
}

#[test]
fn the_host_applies_and_removes_without_a_roll_or_a_turn() {
    let mut fight = fight();
    let log = fight.play("host apply poison dummy; host remove poison dummy");
    assert_eq!(
        log,
        [
            "status_applied dummy poison 3",
            "status_expired dummy poison"
        ]
    );
    assert_eq!(
        (fight.waiting(), &*fight.statuses("dummy"), fight.draws()),
        ("hero", "", 0)
    );
}

#[test]
fn a_stun_from_the_host_in_an_open_turn_costs_the_next_one() {
    let mut fight = fight();
    fight.play("host apply stun hero; hero hit dummy");
    assert_eq!(
        fight.pass(1).only("action_prevented"),
        ["action_prevented hero stun"]
    );
}
