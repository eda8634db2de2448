//! Triggers on actors, statuses and equipment.

use serde_json::json;

use super::{with_pack, with_skill};
use crate::support::Fight;

fn foe_with(trigger: &str) -> Fight {
    with_pack(
        "hero ally vs foe dummy",
        &format!("actors.foe.triggers = [{{ {trigger} }}]"),
    )
}

#[test]
fn each_occasion_fires_on_each_bearer_and_is_the_cause_of_what_follows() {
    let script = "hero hit foe; foe hit rat; hero hit foe; foe pass; hero hit foe";
    for (on, times) in [
        ("'battle_start'", 1),
        ("'turn_start'", 2),
        ("'turn_end'", 2),
        ("'hit_dealt'", 1),
        ("'hit_taken'", 3),
        ("'downed_other'", 1),
        ("'downed'", 1),
        ("'hp_below', below = 50", 1),
    ] {
        let trigger = format!("{{ on = {on}, effect = 'physical', amount = 1, to = 'enemies' }}");
        for (bearer, id, keys) in [
            ("actor", "foe", format!("actors.foe.triggers = [{trigger}]")),
            ("equipment", "ring", format!("equipment.ring.triggers = [{trigger}]\nactors.foe.equipment = ['ring']")),
            ("status", "aura", format!(
                "statuses.aura = {{ duration = 'battle', triggers = [{trigger}] }}
                 actors.foe.triggers = [{{ on = 'battle_start', effect = 'buff', applies = ['aura'] }}]")),
        ] {
            let pack = format!("{keys}\nactors.hero.stats.atk = 30\nactors.rat.stats.max_hp = 5");
            let mut fight = with_pack("hero rat vs foe", &pack);
            fight.play(script);
            let cause = json!({ "kind": "trigger", "owner": "foe", "bearer": bearer, "id": id });
            let hits = fight.log.only("damaged").0;
            let caused = hits.iter().filter(|hit| hit["target"] == "hero" && hit["cause"] == cause).count();
            // A status that arrives as the battle starts has missed that occasion.
            let times = if (bearer, on) == ("status", "'battle_start'") { 0 } else { times };
            assert_eq!(caused, times, "{on} on the {bearer}: {:#?}", fight.log);
        }
    }
}

#[test]
fn one_who_comes_from_the_bench_starts_its_battle_then() {
    let mut fight = with_pack(
        "hero / ally vs foe",
        "actors.ally.triggers = [{ on = 'battle_start', effect = 'shield', amount = 5 }]",
    );
    assert_eq!(fight.log.count("triggered"), 0);
    assert_eq!(
        fight.act("hero swap ally"),
        [
            "swapped hero ally",
            "triggered ally",
            "shielded ally ally 5"
        ]
    );
}

#[test]
fn a_condition_reads_the_hit_and_the_other_party() {
    let mut fight = foe_with(
        "on = 'hit_taken', when = 'target.initiative == 20 and hit.damage == 10', effect = 'physical', amount = 'hit.damage * 30%'",
    );
    assert_eq!(fight.act("hero hit foe").amounts(), [10]);
    assert_eq!(fight.act("ally hit foe").amounts(), [10, 3]);
    assert_eq!(fight.hp("ally"), 97);
}

#[test]
fn a_trigger_fires_as_often_as_its_chance() {
    for (chance, expected) in [(0, 0..=0), (25, 75..=125), (100, 400..=400)] {
        let fight = foe_with(&format!(
            "on = 'hit_taken', chance = {chance}, skill = 'hit'"
        ));
        let fired: usize = (0..400)
            .map(|seed| fight.seed(seed).act("hero hit foe").count("triggered"))
            .sum();
        assert!(expected.contains(&fired), "{fired} of 400 at {chance}%");
    }
}

#[test]
fn a_limit_counts_over_the_whole_battle() {
    let mut fight = foe_with("on = 'hit_taken', limit = 2, skill = 'hit'");
    assert_eq!(
        [(); 3].map(|()| fight.act("hero hit foe").count("triggered")),
        [1, 1, 0]
    );
}

#[test]
fn a_threshold_is_strict_and_fires_once_unless_told_otherwise() {
    for (limit, expected) in [("", [0, 1, 0]), (", limit = 'unlimited'", [0, 1, 1])] {
        let mut fight = foe_with(&format!(
            "on = 'hp_below', below = 90, effect = 'heal', amount = 10{limit}"
        ));
        assert_eq!(
            [(); 3].map(|()| fight.act("hero hit foe").count("triggered")),
            expected
        );
    }
}

#[test]
fn a_tick_can_cross_a_threshold() {
    let mut fight = foe_with("on = 'hp_below', below = 99, effect = 'shield', amount = 5");
    fight.play("host apply poison foe");
    assert_eq!(fight.wait_for("foe").actor("foe").shield(), 5);
}

#[test]
fn a_status_that_is_consumed_fires_once_with_its_stacks() {
    let mut fight = with_pack(
        "hero vs foe",
        "statuses.spikes = { duration = 9, stacking = 'stack', triggers = [{ on = 'hit_taken', consumes = true, effect = 'physical', amount = 'status.stacks * 3' }] }",
    );
    fight.play("host apply spikes foe; host apply spikes foe");
    assert_eq!(fight.act("hero hit foe").amounts(), [10, 6]);
    assert_eq!(fight.act("hero hit foe").amounts(), [10]);
}

#[test]
fn a_counter_costs_nothing_and_needs_an_owner_who_can_act() {
    let keys = "effect = 'physical', power = 4, max_pp = 1";
    let mut fight = with_skill(
        "hero ally vs foe",
        keys,
        "actors.foe.triggers = [{ on = 'hit_taken', skill = 'act' }]",
    );
    assert_eq!(fight.act("hero hit foe").amounts(), [10, 4]);
    assert_eq!(fight.skill("foe", "act").pp, Some(1));
    fight.play("host apply stun foe");
    assert_eq!(fight.act("ally hit foe").amounts(), [10]);
}

#[test]
fn the_downed_can_revive_themselves_before_the_end_is_checked() {
    let pack = "actors.hero.stats.atk = 90\nactors.foe.triggers = [{ on = 'downed', limit = 1, effect = 'revive' }]";
    let mut fight = with_pack("hero vs foe", pack);
    assert_eq!(
        fight
            .act("hero hit foe")
            .only("downed revived battle_ended"),
        ["downed foe", "revived foe foe"]
    );
    assert_eq!(
        fight
            .act("hero hit foe")
            .only("downed revived battle_ended"),
        ["downed foe", "battle_ended red 2"]
    );
}

#[test]
fn the_cause_returns_to_the_skill_after_a_trigger() {
    let pack = "actors.foe.triggers = [{ on = 'hit_taken', name = 'Thorns', effect = 'physical', amount = 1 }]";
    let log = with_skill("hero vs foe", "effect = 'physical', hits = 2", pack).act("hero act foe");
    let causes: Vec<_> = log.0.iter().map(|event| &event["cause"]["kind"]).collect();
    assert_eq!(
        causes,
        [
            "rules", "skill", "trigger", "trigger", "skill", "trigger", "trigger"
        ]
    );
    assert_eq!(log.words("triggered", "name"), "Thorns Thorns");
}

#[test]
fn a_heal_in_answer_to_a_fatal_hit_prevents_the_downing() {
    let pack = "actors.hero.stats.atk = 500
                actors.foe.triggers = [{ on = 'hit_taken', when = 'hp == 0', effect = 'heal', amount = 1 }]";
    let mut fight = with_pack("hero vs foe", pack);
    assert_eq!(
        (fight.act("hero hit foe").count("downed"), fight.hp("foe")),
        (0, 1)
    );
}

#[test]
fn a_skill_that_downs_its_own_user_goes_on_whether_or_not_anyone_has_a_trigger() {
    let keys = "effect = 'physical', amount = 100, target = 'all_allies', side = 'ally'";
    let idle = "actors.foe.triggers = [{ on = 'downed', effect = 'physical', amount = 1 }]";
    for pack in ["", idle] {
        let log = with_skill("hero ally dummy vs foe", keys, pack).act("hero act");
        assert_eq!(log.words("downed", "actor"), "hero ally dummy", "{pack}");
    }
}

#[test]
fn hp_below_fires_once_however_the_share_falls() {
    let pack = "statuses.swollen = { duration = 'battle', modifiers.max_hp = '+150%' }
                statuses.withered = { duration = 1, modifiers.max_hp = '-70%' }
                actors.foe.triggers = [{ on = 'hp_below', below = 45, effect = 'shield', amount = 1, limit = 9 }]";
    for (status, script) in [
        ("swollen", "hero hit foe"),
        ("withered", "foe pass; hero hit foe"),
    ] {
        let mut fight = with_skill(
            "hero vs foe",
            &format!("effect = 'debuff', applies = ['{status}']"),
            pack,
        );
        fight.act("hero act foe");
        script
            .split("; ")
            .for_each(|command| _ = fight.act(command));
        assert_eq!(fight.log.count("triggered"), 1, "{status}");
    }
}

#[test]
fn the_last_of_a_team_can_summon_as_it_falls() {
    for action in [
        "effect = 'summon', summon = 'ally'",
        "effects = [{ effect = 'heal', amount = 5 }, { effect = 'summon', summon = 'ally' }]",
        "skill = 'call'",
    ] {
        let pack = format!(
            "actors.hero.stats.atk = 500
             skills.call = {{ effect = 'summon', summon = 'ally' }}
             actors.foe.triggers = [{{ on = 'downed', {action} }}]"
        );
        let mut fight = with_pack("hero vs foe", &pack);
        let log = fight.act("hero hit foe");
        assert_eq!(
            (log.words("joined", "actor").as_str(), fight.hp("foe")),
            ("ally", 0),
            "{action}"
        );
        assert!(fight.battle.outcome().is_none());
    }
}

#[test]
fn a_trigger_that_can_do_nothing_for_its_downed_owner_is_warned_of() {
    let found = crate::support::warnings(
        "actors.imp = { stats.max_hp = 3, triggers = [{ on = 'downed', effect = 'heal', amount = 2 }] }",
    );
    assert!(
        found[0].starts_with("actors.imp.triggers.0.on: its owner is down by then"),
        "{found:?}"
    );
}

#[test]
fn target_in_a_condition_is_each_one_whom_the_trigger_might_reach() {
    let pack = "actors.ally.types = ['undead']
                skills.jab = { effect = 'physical', amount = 4 }
                actors.hero.triggers = [
                  { on = 'turn_end', when = 'target.is(undead)', effect = 'physical', amount = 3 },
                  { on = 'turn_end', when = 'target.hp == 100', skill = 'jab' },
                ]";
    let log = with_pack("hero vs ally foe", pack).act("hero pass");
    assert_eq!(log.words("damaged", "target"), "ally foe");
}

#[test]
fn a_status_that_is_given_as_a_turn_begins_counts_that_turn() {
    let given = |status: &str| {
        let pack = format!(
            "actors.hero.triggers = [{{ on = 'turn_start', when = 'turn == 2', effect = 'buff', applies = ['{status}'] }}]"
        );
        let mut fight = with_pack("hero vs foe", &pack);
        fight.order(7);
        fight.log
    };
    let stunned = given("stun");
    assert_eq!(
        (
            stunned.count("action_prevented"),
            stunned.words("passed", "actor").matches("hero").count()
        ),
        (1, 6)
    );
    assert_eq!(given("poison").count("status_ticked"), 3);

    let pack = "statuses.keen = { duration = 2, modifiers.atk = 1 }
                actors.hero.triggers = [{ on = 'turn_start', when = 'turn <= 2', effect = 'buff', applies = ['keen'] }]";
    let mut fight = with_pack("hero vs foe", pack);
    let bonus = [(); 4].map(|()| fight.act("hero hit foe").amounts()[0] - 10);
    assert_eq!(bonus, [1, 1, 1, 0]);
}

#[test]
fn a_status_that_acts_by_and_for_its_source_never_harms_that_source() {
    let hit = |to: &str| {
        let pack = format!(
            "statuses.mark = {{ duration = 9, triggers = [{{ on = 'turn_end', of = 'source', by = 'source', effect = 'physical'{to} }}] }}"
        );
        let mut fight = super::with_skill(
            "hero vs foe dummy",
            "effect = 'debuff', applies = ['mark']",
            &pack,
        );
        fight.play("hero act foe").words("damaged", "target")
    };
    assert_eq!([hit(""), hit(", to = 'bearer'")], ["foe dummy", "foe"]);
}
