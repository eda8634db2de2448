//! What a scripted fight needs: variables, entrances, forced skills and an early end.

use affray::Place;

use super::{with_pack, with_skill};

#[test]
fn a_variable_is_set_by_an_effect_and_read_by_a_formula() {
    let keys = "effects = [{ effect = 'physical', amount = '1 + battle.variable(uses)' }, \
                { effect = 'set_variable', variable = 'uses', amount = 'battle.variable(uses) + 5', to = 'self' }]";
    let mut fight = with_skill("hero vs foe", keys, "");
    assert_eq!(
        [(); 3].map(|()| fight.act("hero act foe").amounts()[0]),
        [1, 6, 11]
    );
}

#[test]
fn the_field_answers_between_turns_once_its_condition_holds() {
    let pack = "rules.field.triggers = [{ on = 'between_turns', when = 'count(all, each.hp < 85)', effect = 'end_battle', to = 'self' }]";
    let mut fight = with_pack("hero ally vs foe", pack);
    fight.play("hero hit foe");
    assert_eq!(fight.waiting(), "ally");
    assert_eq!(fight.play("ally hit foe").count("turn_started"), 0);
    assert_eq!(fight.battle.outcome().unwrap().winner, None);
}

#[test]
fn one_answer_between_turns_can_open_the_way_for_another() {
    let pack = "rules.field.triggers = [
        { on = 'between_turns', when = 'battle.variable(bell)', effect = 'physical', amount = 7, to = 'enemies', limit = 1 },
        { on = 'between_turns', when = 'count(all, each.hp < 100)', effect = 'set_variable', variable = 'bell', amount = 1, to = 'self', limit = 1 },
    ]";
    assert_eq!(
        with_pack("hero ally vs foe", pack)
            .play("hero hit foe")
            .amounts(),
        [10, 7]
    );
}

#[test]
fn a_change_of_form_between_all_turns_does_not_hold_the_battle_up() {
    let pack = "actors.bear.stats.max_hp = 100
        rules.field.triggers = [{ on = 'between_turns', when = 'count(all, each.hp < 100)', effect = 'transform', into = 'bear', to = 'enemies' }]";
    let mut fight = with_pack("hero ally vs foe", pack);
    assert!(fight.play("hero hit foe").count("transformed") >= 16);
    assert_eq!(fight.waiting(), "ally");
}

#[test]
fn the_bench_enters_in_nobodys_place_and_acts_next_round() {
    let mut fight = with_skill(
        "hero / ally vs foe",
        "target = 'self', effects = [{ effect = 'enter', to = 'allies' }]",
        "",
    );
    assert_eq!(fight.act("hero act").words("joined", "actor"), "ally");
    assert_eq!(fight.actor("hero").place(), Place::Standing);
    assert_eq!(fight.pass(3).turns(), "hero ally foe");
}

#[test]
fn one_who_enters_begins_to_fill_its_gauge_at_once() {
    let pack = "rules.schedule = { kind = 'charge_time', ticks_per_round = 1000 }";
    let mut fight = with_skill(
        "hero / ally vs foe",
        "target = 'self', effects = [{ effect = 'enter', to = 'allies' }]",
        pack,
    );
    fight.act("hero act");
    fight.wait_for("ally");
    assert_eq!(fight.battle.round(), 1);
}

#[test]
fn a_forced_skill_is_aimed_by_a_formula() {
    let keys = "effect = 'force', skill = 'hit', aim = 'target.position'";
    let mut fight = with_skill("hero ally vs foe dummy", keys, "");
    assert_eq!(
        fight.act("hero act ally").only("damaged"),
        ["damaged ally hit dummy 10"]
    );
}

#[test]
fn only_a_force_that_insists_moves_the_stunned() {
    let hits = ["", ", insists = true"].map(|keys| {
        let mut fight = with_skill(
            "hero ally vs foe",
            &format!("effect = 'force', skill = 'hit'{keys}"),
            "",
        );
        fight.play("host apply stun ally");
        fight.act("hero act ally").count("damaged")
    });
    assert_eq!(hits, [0, 1]);
}
