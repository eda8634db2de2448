//! Deaths, reactions and numbers at their worst moments.

use affray::limits;

use super::{cast, with_pack, with_skill};
use crate::support::Fight;

const THORNS: &str = "triggers = [{ on = 'hit_taken', effect = 'physical', amount = 60 }]";

#[test]
fn the_smallest_revival_gives_1_hp_and_one_place_in_the_order() {
    for command in ["hero act rat", "hero item salts rat"] {
        let mut fight = Fight::encounter(&cast(
            "effect = 'revive', amount = '10%'",
            "items.salts = { effect = 'revive', amount = '5%' }
             actors.rat.stats.max_hp = 5
             encounters.test.teams = [
               { id = 'red', members = ['hero', 'rat'], items.salts = 1 }, { id = 'blue', members = ['foe'] }]",
        ));
        fight.act("foe hit rat");
        fight.act(command);
        assert_eq!(fight.hp("rat"), 1);
        assert_eq!(fight.order(3), "hero foe | hero foe | hero foe rat");
    }
}

#[test]
fn hits_stop_when_the_target_is_downed() {
    let pack = "actors.rat = { stats.max_hp = 15, triggers = [{ on = 'hit_taken', effect = 'physical', amount = 1 }] }";
    let log = with_skill(
        "hero vs rat foe",
        "effect = 'physical', power = 10, hits = 5",
        pack,
    )
    .act("hero act rat");
    assert_eq!(
        (log.amounts(), log.count("downed")),
        (vec![10, 1, 10, 1], 1)
    );
}

#[test]
fn hits_stop_when_the_attacker_is_downed_or_stunned() {
    let stuns = "triggers = [{ on = 'hit_taken', effect = 'debuff', applies = ['stun'] }]";
    for (triggers, hp) in [(THORNS, 80), (stuns, 90)] {
        let mut fight = with_skill(
            "hero ally vs foe",
            "effect = 'physical', power = 10, hits = 5",
            &format!("actors.foe.{triggers}"),
        );
        fight.act("hero act foe");
        assert_eq!(fight.hp("foe"), hp);
    }
}

#[test]
fn a_charge_does_not_outlive_a_downing() {
    let pack = "skills.beam = { effect = 'magical', turn_fraction = 2 }
                actors.rat = { stats = { max_hp = 5, initiative = 99 }, skills = ['beam'] }";
    let mut fight = with_skill("rat foe vs hero", "effect = 'revive'", pack);
    fight.play("rat beam; hero hit rat; foe act rat");
    assert_eq!(fight.act("rat beam").count("damaged"), 0);
    assert_eq!(fight.act("rat beam hero").count("damaged"), 1);
}

#[test]
fn an_attack_on_one_who_is_out_is_refused_by_name() {
    let pack = "actors.hero.stats.atk = 90\nactors.foe.capture_rate = 100";
    for command in ["hero hit foe", "foe act", "hero capture foe 9000"] {
        let mut fight = with_skill("hero vs foe dummy", "effect = 'escape'", pack);
        fight.act(command);
        let error = fight.wait_for("hero").refuse("hero hit foe");
        assert!(
            error.code() == "invalid_target" && error.to_string().contains("`foe`"),
            "{error}"
        );
    }
}

#[test]
fn dying_of_the_last_defenders_thorns_is_one_draw() {
    for lineup in ["rat vs bush", "bush vs rat"] {
        let pack = format!(
            "actors.rat = {{ stats.max_hp = 5, skills = ['hit'] }}\nactors.bush = {{ stats.max_hp = 5, {THORNS} }}"
        );
        let log = Fight::new(lineup, &pack).act("rat hit bush");
        assert_eq!(
            log.only("downed battle_ended"),
            ["downed rat", "downed bush", "battle_ended null 1"]
        );
    }
}

#[test]
fn a_bomb_that_dies_of_poison_explodes_before_the_end_is_checked() {
    let pack = "actors.bomb = { stats.max_hp = 2, skills = ['hit'], triggers = [{ on = 'downed', effect = 'physical', amount = 100 }] }";
    let log = with_pack("hero vs bomb", pack).play("host apply poison bomb; hero pass");
    assert_eq!(
        log.only("skill_used downed damaged battle_ended"),
        [
            "downed bomb",
            "damaged bomb null hero 100",
            "downed hero",
            "battle_ended null 1"
        ]
    );
}

fn countering(chains: bool) -> Fight {
    let triggers = format!("triggers = [{{ on = 'hit_taken', skill = 'act', chains = {chains} }}]");
    with_skill(
        "hero vs foe",
        "effect = 'physical'",
        &format!("actors.hero.{triggers}\nactors.foe.{triggers}"),
    )
}

#[test]
fn a_counter_is_not_countered_unless_it_chains_and_a_chain_is_cut() {
    assert_eq!(countering(false).act("hero hit foe").amounts(), [10, 1]);
    let log = countering(true).act("hero hit foe");
    assert_eq!(
        (log.count("triggered"), log.count("chain_cut")),
        (limits::CHAIN_DEPTH as usize, 1)
    );
}

#[test]
fn reflections_and_counters_on_both_sides_set_nothing_off_unless_they_chain() {
    let fight = |chains: bool| {
        let triggers = format!(
            "triggers = [
               {{ on = 'hit_taken', effect = 'physical', amount = 'hit.damage * 50%', chains = {chains} }},
               {{ on = 'hit_taken', skill = 'act', chains = {chains} }},
             ]"
        );
        let pack = format!("actors.hero.{triggers}\nactors.foe.{triggers}");
        with_skill("hero vs foe", "effect = 'physical'", &pack).act("hero hit foe")
    };
    assert_eq!(fight(false).amounts(), [10, 5, 1]);
    assert_eq!(
        (
            fight(false).count("chain_cut"),
            fight(true).count("chain_cut") > 0
        ),
        (0, true)
    );
}

#[test]
fn the_largest_heals_and_shields_do_not_wrap() {
    let pack = "actors.boss.stats.max_hp = 1_000_000_000";
    let keys = "amount = 'target.max_hp ^ 3', hits = 3, effects = [{ effect = 'heal', variance = 50 }, { effect = 'shield' }]";
    let mut fight = with_skill("hero vs foe boss", keys, pack);
    fight.play("hero hit boss; foe act boss");
    assert_eq!(
        (fight.hp("boss"), fight.actor("boss").shield()),
        (limits::STAT, limits::STAT)
    );
}

#[test]
fn thirty_stacked_debuffs_do_not_wrap() {
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'debuff', applies = [{ status = 'ruin', stacks = 30, strength = 1_000_000_000 }]",
        "actors.foe.stats.atk = 50
         actors.foe.stats.eva = 1
         statuses.ruin = { duration = 1, stacking = 'stack', modifiers = { def = -1_000_000_000, atk = '-20%', eva.multiply_percent = 1_000_000 } }",
    );
    fight.act("hero act foe");
    let stats = |fight: &Fight| ["def", "atk", "eva"].map(|stat| fight.actor("foe").stat(stat));
    assert_eq!(stats(&fight), [-limits::STAT, 0, limits::STAT]);
    fight.pass(1);
    assert_eq!(stats(&fight), [0, 50, 1]);
}

#[test]
fn a_percent_is_the_same_from_gear_a_status_or_a_passive_and_in_the_forecast() {
    let pack = "actors.hero.stats.atk = 13
                equipment.axe.modifiers.atk = '+25%'
                statuses.might = { duration = 'battle', modifiers.atk = '+25%' }";
    let (gear, passive) = (
        "actors.hero.equipment = ['axe']",
        "actors.hero.triggers = [{ on = 'battle_start', effect = 'buff', applies = ['might'] }]",
    );
    for (keys, is_cast, damage) in [
        (gear, false, 26),
        (passive, false, 26),
        ("", true, 26),
        (gear, true, 30),
        (&format!("{gear}\n{passive}"), false, 30),
    ] {
        let mut fight = with_pack("hero vs foe", &format!("{pack}\n{keys}"));
        if is_cast {
            fight.play("host apply might hero");
        }
        let spread = fight.forecast("hero hit foe")[0].damage.unwrap();
        assert_eq!(
            [
                spread.min,
                spread.max,
                fight.act("hero hit foe").amounts()[0]
            ],
            [damage; 3],
            "{keys}"
        );
    }
}

#[test]
fn a_row_of_explosions_runs_to_its_end_and_spares_no_other_trigger() {
    let mut fight = Fight::new(
        &format!("hero vs {}phoenix", "keg ".repeat(20)),
        "actors.hero = { stats = { max_hp = 1000, initiative = 9 }, skills = ['hit'] }
         actors.keg = { stats.max_hp = 5, triggers = [{ on = 'downed', effect = 'physical', amount = 25, to = 'all_others' }] }
         actors.phoenix = { stats.max_hp = 5, triggers = [{ on = 'downed', effect = 'revive', limit = 1 }] }",
    );
    let log = fight.act("hero hit keg#1");
    assert_eq!(fight.hp("hero"), 1000 - 20 * 25);
    assert_eq!((log.count("revived"), log.count("chain_cut")), (1, 0));
}

#[test]
fn two_who_revive_and_down_each_other_are_cut_short() {
    let mut fight = Fight::new(
        "hero vs bomb bomb",
        "actors.hero = { stats = { max_hp = 1000000, initiative = 9 }, skills = ['hit'] }
         actors.bomb.stats.max_hp = 5
         actors.bomb.triggers = [
           { on = 'downed', effect = 'physical', amount = 25, to = 'all_others' }, { on = 'downed', effect = 'revive' }]",
    );
    let log = fight.act("hero hit bomb#1");
    assert_eq!(
        (log.count("triggered"), log.count("chain_cut")),
        (limits::DOWNINGS, 1)
    );
}
