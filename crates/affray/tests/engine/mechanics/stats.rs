//! Modifiers, bounds, derived stats, levels and equipment.

use super::with_pack;
use crate::support::{Fight, errors};

const MODIFIERS: &str = "
    actors.hero.stats.atk = 10
    statuses.flat = { duration = 9, modifiers.atk = 10 }
    statuses.added = { duration = 9, modifiers.atk = '+25%' }
    statuses.added_too = { duration = 9, modifiers.atk.add_percent = 25 }
    statuses.times = { duration = 9, modifiers.atk.multiply_percent = 150 }
    statuses.times_too = { duration = 9, modifiers.atk.multiply_percent = 150 }
    statuses.seven = { duration = 9, modifiers.atk.set = 7 }
    statuses.ninety = { duration = 9, modifiers.atk.set = 90 }";

fn atk_after(statuses: &[&str], pack: &str) -> i32 {
    let mut fight = with_pack("hero vs foe", &format!("{MODIFIERS}\n{pack}"));
    for status in statuses {
        fight.play(&format!("host apply {status} hero"));
    }
    fight.actor("hero").stat("atk")
}

#[test]
fn flat_then_added_then_multiplied_whatever_order_they_came_in() {
    let mut order = ["flat", "added", "times", "added_too", "times_too"];
    for _ in 0..order.len() {
        for _ in 0..2 {
            assert_eq!(
                atk_after(&order, ""),
                68,
                "20 × 1.5 × 2.25 = 67.5 in {order:?}"
            );
            order.reverse();
        }
        order.rotate_left(1);
    }
}

#[test]
fn the_lowest_override_beats_every_other_modifier() {
    assert_eq!(atk_after(&["ninety", "flat", "times"], ""), 90);
    assert_eq!(atk_after(&["seven", "ninety"], ""), 7);
    assert_eq!(atk_after(&["ninety", "seven"], ""), 7);
}

#[test]
fn bounds_come_last_and_hold_for_a_base_too() {
    assert_eq!(atk_after(&["ninety"], "stats.atk.max = 25"), 25);
    assert_eq!(atk_after(&[], "stats.atk.min = 12"), 12);
    assert_eq!(atk_after(&["flat"], "stats.atk.min = 12"), 20);
}

#[test]
fn a_stat_at_its_bound_returns_to_its_base() {
    let mut fight = with_pack("hero vs foe", &format!("{MODIFIERS}\nstats.atk.max = 12"));
    fight.play("host apply flat hero; host remove flat hero");
    assert_eq!(fight.actor("hero").stat("atk"), 10);
}

#[test]
fn derived_stats_follow_what_they_read_unless_the_actor_gives_them() {
    let mut fight = with_pack(
        "hero vs foe",
        "stats = { atk.formula = 'power + 1', power.formula = 'str * 2' }
         statuses.might = { duration = 9, modifiers = { str = 5, atk = '+100%' } }
         actors.hero.stats.str = 4
         actors.foe.stats.atk = 3",
    );
    let atk = |fight: &Fight| ["hero", "foe"].map(|id| fight.actor(id).stat("atk"));
    assert_eq!(atk(&fight), [9, 3]);
    fight.play("host apply might hero; host apply might foe");
    assert_eq!(atk(&fight), [38, 6]);
    fight.play("host remove might hero");
    assert_eq!(fight.act("hero hit foe").amounts(), [19]);
}

#[test]
fn a_derived_maximum_takes_hp_down_with_it_and_gives_none_back() {
    let mut fight = Fight::new(
        "ox vs dummy",
        "stats.max_hp.formula = 'vit * 10'
         statuses.frail = { duration = 9, modifiers.vit = -2 }
         actors.ox.stats.vit = 5",
    );
    assert_eq!(fight.hp("ox"), 50);
    fight.play("host apply frail ox; host remove frail ox");
    assert_eq!((fight.hp("ox"), fight.actor("ox").max_hp()), (30, 50));
}

#[test]
fn a_cycle_of_derived_stats_is_refused_by_name() {
    assert_eq!(
        errors("stats = { a.formula = 'b + 1', b.formula = 'c', c.formula = 'a' }"),
        ["stats.a.formula: these stats are derived from each other: `a` → `b` → `c` → `a`"]
    );
    assert_eq!(
        errors("stats.atk.formula = 'atk * 2'"),
        ["stats.atk.formula: these stats are derived from each other: `atk` → `atk`"]
    );
}

#[test]
fn a_level_brings_growth_and_skills() {
    let at_level = |level| {
        let fight = Fight::encounter(&format!(
            "actors.cub = {{ stats = {{ max_hp = 10, atk = 1 }}, growth = {{ max_hp = 2.5, atk = 'level ^ 2' }}, learns.hit = 4 }}
             encounters.test.teams = [
               {{ id = 'red', members = [{{ actor = 'cub', level = {level} }}] }}, {{ id = 'blue', members = ['dummy'] }}]"
        ));
        let cub = fight.actor("cub");
        (cub.level(), cub.hp(), cub.stat("atk"), cub.skills().count())
    };
    assert_eq!(at_level(1), (1, 10, 2, 0));
    assert_eq!(at_level(3), (3, 15, 10, 0));
    assert_eq!(at_level(4), (4, 17, 17, 1));
}

#[test]
fn equipment_gives_modifiers_skills_and_immunity() {
    let mut fight = with_pack(
        "hero vs foe",
        "skills.cleave.effect = 'physical'
         equipment.axe = { modifiers = { atk = 6, max_hp = '+20%' }, skills = ['cleave'], immune_to = ['stun'] }
         actors.hero.equipment = ['axe']",
    );
    assert_eq!(fight.hp("hero"), 120);
    assert_eq!(
        fight.play("host apply stun hero"),
        ["status_resisted hero stun"]
    );
    assert_eq!(fight.act("hero cleave foe").amounts(), [6]);
}

#[test]
fn a_slot_holds_one_piece() {
    assert_eq!(
        errors(
            "equipment = { axe.slot = 'hand', bow.slot = 'hand' }
             actors.hero = { stats.max_hp = 1, equipment = ['axe', 'bow'] }"
        ),
        ["actors.hero.equipment.1: `axe` and `bow` both go in the slot `hand`"]
    );
}
