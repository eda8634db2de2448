//! Stacks, strength, tags and immunity.

use super::{with_pack, with_skill};

#[test]
fn stacks_count_in_ticks_and_modifiers_up_to_their_limit() {
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'debuff', applies = [{ status = 'rot', stacks = 2 }]",
        "actors.foe.stats.atk = 80
         statuses.rot = { duration = 2, stacking = 'stack', max_stacks = 3, tick_hp = -2, modifiers = { def = -1, atk.multiply_percent = 50 } }",
    );
    for (stacks, atk, hp) in [(2, 20, 96), (3, 10, 90), (3, 10, 84)] {
        assert_eq!(
            fight.act("hero act foe").one("status_applied")["stacks"],
            stacks
        );
        let foe = fight.actor("foe");
        assert_eq!(
            (foe.stat("def"), foe.stat("atk"), foe.hp()),
            (-stacks, atk, hp)
        );
    }
    fight.pass(3);
    assert_eq!(
        (
            fight.statuses("foe").as_str(),
            fight.actor("foe").stat("atk")
        ),
        ("", 80)
    );
}

#[test]
fn strength_is_fixed_by_the_user_and_scales_only_what_is_added() {
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'debuff', applies = [{ status = 'hex', strength = 'matk / 2' }]",
        "actors.hero.stats.matk = 6
         actors.foe.stats.atk = 100
         statuses.hex = { duration = 3, tick_hp = -2, modifiers.atk = { flat = -10, add_percent = -10, multiply_percent = 200 } }",
    );
    fight.act("hero act foe");
    assert_eq!(
        (fight.hp("foe"), fight.actor("foe").stat("atk")),
        (94, 98),
        "70 × 0.7 × 2"
    );
}

#[test]
fn a_tick_can_be_a_share_or_a_formula() {
    for (tick, hp) in [("-8%", 92), ("-status.strength - status.stacks * 10", 77)] {
        let mut fight = with_skill(
            "hero vs foe",
            "effect = 'debuff', applies = [{ status = 'rot', strength = 3, stacks = 2 }]",
            &format!("statuses.rot = {{ duration = 2, stacking = 'stack', tick_hp = '{tick}' }}"),
        );
        fight.act("hero act foe");
        assert_eq!(fight.hp("foe"), hp, "{tick}");
    }
}

#[test]
fn immunity_names_an_id_or_a_tag_and_can_come_from_a_status() {
    let mut fight = with_pack(
        "hero vs foe",
        "statuses.burn = { duration = 3, tags = ['ailment'] }
         statuses.ward = { duration = 3, immune_to = ['ailment'] }
         actors.foe.immune_to = ['poison']",
    );
    assert_eq!(
        fight.play("host apply poison foe"),
        ["status_resisted foe poison"]
    );
    assert_eq!(
        fight.play("host apply ward foe; host apply burn foe; host remove ward foe; host apply burn foe").only("status_resisted status_applied"),
        ["status_applied foe ward 3", "status_resisted foe burn", "status_applied foe burn 3"]
    );
}

/// The hero is undying for three turns, and at -30 HP.
fn last_stand(lineup: &str, keys: &str) -> crate::support::Fight {
    let pack = "statuses.stand = { duration = 3, modifiers.undying = 1 }
                actors.foe.stats.atk = 120
                actors.hero.triggers = [
                  { on = 'battle_start', effect = 'buff', applies = ['stand'] },
                  { on = 'downed', effect = 'physical', amount = 6 },
                ]";
    let mut fight = super::with_skill(lineup, keys, pack);
    fight.act("foe hit hero");
    assert_eq!(fight.hp("hero"), -30);
    fight
}

#[test]
fn the_undying_leave_a_battle_with_1_hp() {
    for (keys, command) in [
        ("effect = 'physical', amount = 100", "hero act foe"),
        ("effect = 'escape'", "hero act"),
    ] {
        let mut fight = last_stand("hero vs foe", keys);
        fight.act(command);
        assert!(fight.battle.outcome().is_some());
        assert_eq!(fight.hp("hero"), 1, "{keys}");
    }
}

#[test]
fn one_who_stops_being_undying_on_the_way_to_the_bench_is_downed() {
    let mut fight = last_stand("hero / ally vs foe", "effect = 'buff'");
    assert_eq!(fight.act("hero swap ally").words("downed", "actor"), "hero");
    assert_eq!((fight.hp("hero"), fight.hp("foe")), (0, 94));
}
