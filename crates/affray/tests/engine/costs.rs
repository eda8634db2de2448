//! Cooldowns, resources and PP.

use crate::support::Fight;

const PACK: &str = "
    skills.slam = { effect = 'physical', cooldown = 2 }
    skills.bolt = { effect = 'magical', cost = { mana = 4 } }
    skills.dart = { effect = 'physical', max_pp = 2 }
    skills.wild = { effect = 'physical', target = 'all_enemies', accuracy = 0, cooldown = 1, max_pp = 3, cost = { mana = 2, grit = 1 } }
    [actors.hero]
    stats.max_hp = 10
    skills = ['hit', 'slam', 'bolt', 'dart', 'wild']
    resources.mana = { max = 6, start = 3, refresh = 2 }
    resources.grit = { max = 4 }
    resources.rage = { max = 9, start = 5, refresh = -2 }";

fn fight() -> Fight {
    Fight::new("hero vs dummy", PACK)
}

#[test]
fn a_cooldown_of_2_blocks_the_next_two_turns() {
    let mut fight = fight();
    fight.act("hero slam dummy");
    for turns in [2, 1] {
        assert_eq!(fight.skill("hero", "slam").cooldown, turns);
        assert_eq!(
            fight.wait_for("hero").refuse("hero slam dummy").code(),
            "on_cooldown"
        );
        assert_eq!(fight.skill("hero", "slam").cooldown, turns);
        fight.act("hero hit dummy");
    }
    assert_eq!(fight.act("hero slam dummy").amounts(), [1]);
}

#[test]
fn lost_turns_count_towards_a_cooldown() {
    let mut fight = fight();
    fight.play("hero slam dummy; host apply stun hero 2");
    assert_eq!(fight.act("hero slam dummy").amounts(), [1]);
    assert_eq!(fight.battle.round(), 4);
}

#[test]
fn resources_start_full_unless_told_and_refresh_within_0_and_max() {
    let mut fight = fight();
    for expected in [[5, 4, 3], [6, 4, 1], [6, 4, 0]] {
        assert_eq!(
            ["mana", "grit", "rage"].map(|name| fight.actor("hero").resource(name)),
            expected
        );
        fight.pass(2);
    }
}

#[test]
fn resources_refresh_in_a_lost_turn() {
    let mut fight = fight();
    fight.play("hero bolt dummy; host apply stun hero; dummy pass");
    assert_eq!(
        (fight.waiting(), fight.actor("hero").resource("mana")),
        ("dummy", 5 - 4 + 2)
    );
}

#[test]
fn a_skill_needs_its_whole_cost() {
    let mut fight = fight();
    fight.play("hero bolt dummy; dummy pass");
    let error = fight.refuse("hero bolt dummy");
    assert_eq!(error.to_string(), "`bolt` costs 4 mana, and `hero` has 3");
}

#[test]
fn the_last_pp_is_announced_after_the_hit() {
    let mut fight = fight();
    assert_eq!(fight.act("hero dart dummy").count("pp_depleted"), 0);
    let log = fight.act("hero dart dummy").only("damaged pp_depleted");
    assert_eq!(log, ["damaged hero dart dummy 1", "pp_depleted hero dart"]);
    assert_eq!(fight.skill("hero", "dart").pp, Some(0));
    assert_eq!(fight.skill("hero", "hit").pp, None);
}

#[test]
fn everything_is_paid_once_whatever_the_targets_and_misses() {
    let mut fight = Fight::new("hero vs dummy dummy", PACK);
    assert_eq!(fight.act("hero wild").count("missed"), 2);
    let (hero, wild) = (fight.actor("hero"), fight.skill("hero", "wild"));
    assert_eq!((hero.resource("mana"), hero.resource("grit")), (3, 3));
    assert_eq!((wild.pp, wild.cooldown), (Some(2), 1));
}
