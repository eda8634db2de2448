//! Triggers before a point, triggers that watch, and their order and limits.

use affray::extension::{Extensions, Hooks};
use affray::pack::{Occasion, Source};
use affray::{Battle, Command, Ruleset};

use crate::support::{Fight, errors, warnings};

/// The hero's `jab` deals 10 to the ogre, and the ogre's 20 to the hero.
fn cast(hero: &str, ogre: &str, more: &str) -> String {
    format!(
        "skills.jab.effect = 'physical'
         {more}
         [actors.champion]
         stats = {{ max_hp = 100, atk = 14, initiative = 9 }}
         skills = ['jab']
         triggers = [{hero}]
         [actors.ogre]
         stats = {{ max_hp = 100, atk = 20, def = 4 }}
         skills = ['jab']
         triggers = [{ogre}]"
    )
}

fn duel(hero: &str, ogre: &str, more: &str) -> Fight {
    Fight::new("champion vs ogre", &cast(hero, ogre, more))
}

fn dealt(hero: &str, ogre: &str) -> Vec<i64> {
    duel(hero, ogre, "").act("champion jab ogre").amounts()
}

fn change(before: &str, amount: &str) -> String {
    format!("{{ before = '{before}', effect = 'change', amount = '{amount}' }}")
}

#[test]
fn a_percent_in_a_change_means_what_it_does_in_a_modifier() {
    for (amount, expected) in [
        ("150%", 15),
        ("+50%", 15),
        ("-30%", 7),
        ("-100%", 0),
        ("hp > 50 ? 150% : 100%", 15),
        ("1%", 1),
    ] {
        assert_eq!(
            dealt(&change("damage_dealt", amount), ""),
            [expected],
            "{amount}"
        );
    }
}

#[test]
fn a_choice_of_percents_is_a_percent_wherever_one_alone_is() {
    let more = "statuses.keen = { duration = 9, modifiers.atk.multiply_percent = 'hp > 1 ? 150% : 100%' }
                skills.stab = { effect = 'physical', amount = 'hp > 1 ? 25% : 0', accuracy = 'if(hp > 1, 80%, 10%)' }
                rules.skills = ['stab']";
    let mut fight = duel("", "", more);
    fight.play("host apply keen champion");
    let odds = fight.forecast("champion stab ogre").remove(0);
    assert_eq!(
        (
            fight.actor("champion").stat("atk"),
            odds.damage.unwrap().max
        ),
        (21, 25)
    );
    assert!((odds.hit_chance - 0.8).abs() < 1e-9);
}

#[test]
fn changes_go_by_priority_and_then_by_side_and_are_rounded_once() {
    let (double, less) = (
        change("damage_dealt", "200%"),
        change("damage_taken", "event.amount - 5"),
    );
    assert_eq!(dealt(&double, &less), [15]);
    assert_eq!(dealt(&double, &less.replace('}', ", priority = 1 }")), [10]);
    let third = change("damage_dealt", "event.amount / 3");
    assert_eq!(dealt(&third, &change("damage_taken", "300%")), [10]);
}

#[test]
fn the_terms_of_a_hit_can_be_changed_by_either_side_and_last_no_longer() {
    assert_eq!(dealt(&change("foe_defense", "0"), ""), [14]);
    assert_eq!(
        dealt(&change("attack", "200%"), &change("defense", "+100%")),
        [20]
    );
    assert_eq!(dealt(&change("critical_roll", "100"), ""), [20]);
    assert_eq!(
        dealt(
            &change("critical_roll", "100"),
            &change("foe_critical_roll", "0")
        ),
        [10]
    );
    let mut fight = duel(
        "",
        &change("foe_attack", "target.base(atk)"),
        "statuses.mighty = { duration = 9, modifiers.atk = 50 }",
    );
    assert_eq!(
        fight
            .play("host apply mighty champion; champion jab ogre")
            .amounts(),
        [10]
    );
    assert_eq!(fight.actor("champion").stat("atk"), 64);
}

#[test]
fn no_bonus_gets_past_an_immunity_unless_the_effectiveness_is_changed() {
    let immune = |hero: &str| {
        let pack = cast(hero, "", "") + "\nresistances.physical = 0";
        Fight::new("champion vs ogre", &pack)
            .act("champion jab ogre")
            .amounts()
    };
    assert_eq!(immune(&change("damage_dealt", "event.amount + 7")), [0]);
    assert_eq!(
        immune(&change("effectiveness_dealt", "max(event.amount, 0.5)")),
        [5]
    );
}

#[test]
fn a_changed_loss_of_hp_is_told_as_it_is() {
    assert_eq!(dealt("", &change("hp_changed", "50%")), [5]);
    let endure = "{ before = 'hp_changed', when = 'hp + event.amount < 1', effect = 'change', amount = '1 - hp', limit = 1 }";
    let mut fight = duel(&change("damage_dealt", "999"), endure, "");
    assert_eq!(
        (fight.act("champion jab ogre").amounts(), fight.hp("ogre")),
        (vec![99], 1)
    );
    assert_eq!(fight.act("champion jab ogre").count("downed"), 1);
}

#[test]
fn before_a_point_effects_happen_as_they_are_written() {
    let ward = "{ before = 'damage_taken', effects = [
        { effect = 'resource', resource = 'mana', amount = '-event.amount', to = 'self' }, { effect = 'change', amount = 0 }] }";
    let mut fight = duel("", ward, "rules.resources.mana.max = 30");
    assert_eq!(
        (
            fight.act("champion jab ogre").amounts(),
            fight.actor("ogre").resource("mana")
        ),
        (vec![0], 20)
    );
}

#[test]
fn two_triggers_that_answer_each_other_stop_by_themselves() {
    let thorns = "{ on = 'damage_taken', effect = 'physical', amount = 1 }";
    assert_eq!(dealt(thorns, thorns), [10, 1, 1]);
}

#[test]
fn a_counter_that_comes_first_and_kills_leaves_nothing_to_forecast() {
    let mut fight = duel(
        "",
        "{ before = 'targeted', effect = 'physical', amount = 500 }",
        "",
    );
    assert_eq!(fight.forecast("champion jab ogre")[0].hit_chance, 0.0);
    assert_eq!(
        fight.act("champion jab ogre").words("damaged", "target"),
        "champion"
    );
}

#[test]
fn a_downing_knows_who_brought_it_about() {
    let pack = cast(
        &change("damage_dealt", "999"),
        "{ on = 'downed', effect = 'down', to = 'other' }",
        "",
    );
    let mut fight = Fight::new("champion champion vs ogre", &pack);
    assert_eq!(
        fight.act("champion#2 jab ogre").words("downed", "actor"),
        "ogre champion#2"
    );
}

#[test]
fn a_status_or_a_skill_can_be_the_one_of_the_moment() {
    let more = "statuses.rot = { duration = 4, stacking = 'stack' }
                skills.hex = { effect = 'debuff', applies = [{ status = 'rot', stacks = 3 }], max_pp = 9 }
                rules.skills = ['hex']";
    let echo = "{ on = 'status_gained', effect = 'debuff', applies = [{ status = 'event.status', stacks = 'event.stacks - 1' }] }";
    let log = duel("", echo, more).act("champion hex ogre");
    assert_eq!(
        (
            log.words("status_applied", "target"),
            log.numbers("status_applied", "stacks")
        ),
        ("ogre champion".into(), vec![3, 2])
    );

    let mut fight = duel(
        "",
        "{ on = 'targeted', effect = 'restore_pp', skill = 'event.skill', amount = -2 }",
        more,
    );
    fight.act("champion hex ogre");
    assert_eq!(fight.skill("champion", "hex").pp, Some(6));
}

#[test]
fn a_skill_can_use_or_block_the_last_one_and_draw_another_at_random() {
    let more = "skills.mimic = { effect = 'use_skill', skill = 'target.last_skill' }
                skills.block = { effect = 'cooldown', skill = 'target.last_skill', amount = 2 }
                skills.wag = { effect = 'use_skill', skill = 'random.trick' }
                skills.pop = { effect = 'physical', tags = ['trick'] }
                skills.fizz = { effect = 'magical', tags = ['trick'] }
                items.snack = { effect = 'heal', target = 'self', amount = 1 }
                rules.skills = ['mimic', 'block', 'wag']";
    let mut fight = Fight::staged("champion vs ogre", &cast("", "", more), |own| {
        own.teams[0].items.extend([("snack".into(), 1)])
    });
    assert_eq!(fight.act("ogre mimic champion").count("effect_failed"), 1);
    fight.play("champion jab ogre; ogre jab champion; champion item snack");
    assert_eq!(fight.act("ogre mimic champion").skills(), "mimic jab");
    fight.act("ogre block champion");
    assert_eq!(fight.skill("champion", "jab").cooldown, 2);
    let drawn = std::collections::BTreeSet::from_iter(
        (0..20).map(|seed| fight.seed(seed).act("champion wag ogre").skills()),
    );
    assert_eq!(Vec::from_iter(drawn), ["wag fizz", "wag pop"]);
}

#[test]
fn a_trap_keeps_an_actor_on_the_field_until_it_falls() {
    let pack = cast(
        "",
        "{ before = 'swapping', of = 'enemy', effect = 'cancel' }",
        "",
    );
    let mut fight = Fight::staged("champion / ogre vs ogre", &pack, |own| {
        (own.teams[0].replace_downed, own.teams[0].members[0].hp) = (Some(true), Some(1));
    });
    assert_eq!(fight.refuse("champion swap ogre#1").code(), "cannot_swap");
    assert!(fight.battle.legal_actions().unwrap().swaps.is_empty());
    fight.play("champion pass; ogre#2 jab champion; champion swap ogre#1");
}

#[test]
fn only_a_trigger_that_asks_hears_of_a_shield() {
    let burst = "{ on = 'turn_start', limit = 1, effect = 'shield', amount = 4 },
        { on = 'status_lost', when = 'event.status(shield)', effect = 'physical', amount = 7 },
        { on = 'status_lost', effect = 'physical', amount = 50 }";
    assert_eq!(
        duel(burst, "", "").act("ogre jab champion").amounts(),
        [7, 16]
    );
}

#[test]
fn a_watcher_answers_only_within_its_distance() {
    let pack = cast(
        "{ on = 'turn_start', of = 'enemy', within = 3, effect = 'physical', amount = 1 }",
        "",
        "",
    );
    let mut fight = Fight::new("champion@0,0 vs ogre@3,0 ogre@4,0", &pack);
    assert_eq!(fight.pass(2).words("damaged", "target"), "ogre#1");
}

#[test]
fn a_hook_listens_at_a_triggers_point_after_priority_0() {
    let late = change("damage_taken", "event.amount + 1").replace('}', ", priority = -1 }");
    let pack = cast(&change("damage_dealt", "event.amount + 2"), &late, "rules.hooks = ['triple']
        encounters.e.teams = [{ id = 'a', members = ['champion'] }, { id = 'b', members = ['ogre'] }]");
    let triple = Hooks::new().before(Occasion::DamageTaken, |_, moment| moment.amount *= 3);
    let rules = Ruleset::compile_with(
        &Source::new().file("p.toml", pack).unwrap(),
        &Extensions::new().hooks("triple", triple),
    )
    .unwrap();
    let mut battle = Battle::start(&rules, "e", 1, &mut ()).unwrap();
    battle
        .apply(&Command::use_skill_on("champion", "jab", "ogre"), &mut ())
        .unwrap();
    assert_eq!(battle.actor("ogre").unwrap().hp(), 100 - 37);
}

#[test]
fn what_a_point_lacks_is_an_error_with_a_hint() {
    for (trigger, expected) in [
        (
            "{ before = 'damage_taken', when = 'hit.critcal', effect = 'cancel' }",
            "did you mean `critical`?",
        ),
        (
            "{ on = 'turn_start', when = 'event.amount > 1', effect = 'heal' }",
            "`event` has no `amount` at `turn_start`",
        ),
        (
            "{ before = 'hit_taken', effect = 'cancel' }",
            "did you mean `damage_taken`?",
        ),
        (
            "{ before = 'hit_roll', effect = 'cancel' }",
            "`hit_roll` cannot be cancelled",
        ),
        (
            "{ on = 'damage_taken', effect = 'cancel' }",
            "a trigger that has `before`",
        ),
        (
            "{ on = 'leaving', effect = 'physical', to = 'other' }",
            "`leaving` has no other party",
        ),
        (
            "{ before = 'choosing', chance = 50, effect = 'cancel' }",
            "is asked of a menu",
        ),
    ] {
        let found = errors(&cast(trigger, "", ""));
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn effects_for_both_sides_are_asked_to_say_whom_they_mean() {
    let mixed = "{ on = 'hit_taken', effects = [{ effect = 'physical' }, { effect = 'heal' }] }";
    assert!(warnings(&cast(mixed, "", ""))[0].contains("say who is meant"));
    assert_eq!(
        warnings(&cast(
            &mixed.replace("'heal'", "'heal', to = 'self'"),
            "",
            ""
        )),
        [""; 0]
    );
}
