//! Skills that pick their targets, or come to each of them several times.

use super::with_skill;
use crate::support::{assert_forecast_agrees, command};

#[test]
fn each_repeat_has_its_own_roll_to_hit() {
    let fight = with_skill(
        "hero vs foe",
        "effect = 'physical', power = 1, accuracy = 50, repeats = '2 + 2'",
        "",
    );
    let logs = Vec::from_iter((0..20).map(|seed| fight.seed(seed).act("hero act foe")));
    assert!(logs.iter().all(|log| log.count("damaged missed") == 4));
    assert!(logs.iter().any(|log| log.count("missed") == 2));
}

#[test]
fn repeats_on_one_who_has_fallen_are_lost() {
    let mut fight = with_skill(
        "hero vs foe dummy",
        "effect = 'physical', power = 60, repeats = 5",
        "",
    );
    assert_eq!(fight.act("hero act foe").amounts(), [60, 60]);
}

#[test]
fn a_pick_may_fall_on_one_target_again() {
    let fight = with_skill(
        "hero vs foe dummy",
        "effect = 'physical', power = 1, target = 'all_enemies', picks = 2",
        "",
    );
    let mut seen = Vec::from_iter(
        (0..40).map(|seed| fight.seed(seed).act("hero act").words("damaged", "target")),
    );
    seen.sort();
    seen.dedup();
    assert_eq!(seen, ["dummy dummy", "dummy foe", "foe dummy", "foe foe"]);
}

#[test]
fn picks_go_by_the_packs_weight() {
    let keys = "effect = 'physical', power = 1, target = 'all_enemies', picks = 1";
    let fight = with_skill(
        "hero vs foe dummy",
        keys,
        "actors.foe.stats.lure = 2\nrules.pick_weight = '1 + target.lure'",
    );
    let on_foe = (0..400)
        .filter(|&seed| fight.seed(seed).act("hero act").words("damaged", "target") == "foe")
        .count();
    assert!((270..330).contains(&on_foe), "{on_foe}");
}

#[test]
fn repeats_are_forecast() {
    let fight = with_skill(
        "hero vs foe",
        "effect = 'physical', power = 30, accuracy = 70, repeats = 4",
        "",
    );
    let odds = assert_forecast_agrees(&fight.battle, &command("hero act foe"), 2_000);
    assert!(odds[0].exact && (odds[0].down_chance - 0.7_f64.powi(4)).abs() < 1e-9);
}

#[test]
fn an_effect_on_the_user_may_come_with_each_hit() {
    let gain = |keys: &str| {
        let keys = format!(
            "target = 'all_enemies', effects = [{{ effect = 'physical' }}, {{ effect = 'resource', resource = 'fury', amount = 2, to = 'self'{keys} }}]"
        );
        let mut fight = with_skill(
            "hero vs foe dummy",
            &keys,
            "actors.hero.resources.fury = { max = 9, start = 0 }",
        );
        fight.act("hero act");
        fight.actor("hero").resource("fury")
    };
    assert_eq!([gain(""), gain(", per_hit = true")], [2, 4]);
}

#[test]
fn a_heal_may_be_open_to_the_unhurt() {
    assert_eq!(
        with_skill("hero ally vs foe", "effect = 'heal'", "")
            .refuse("hero act ally")
            .code(),
        "invalid_target"
    );
    let mut fight = with_skill("hero ally vs foe", "effect = 'heal', hurt_only = false", "");
    assert_eq!(fight.act("hero act ally").amounts(), [0]);
}

#[test]
fn a_trigger_can_tell_that_a_hit_was_passed_on() {
    let pack = "
        actors.ally.triggers = [
          { before = 'targeted', of = 'ally', effect = 'redirect', to = 'self' },
          { before = 'targeted', when = 'not event.redirected', effect = 'cancel' },
        ]";
    let mut fight = with_skill("hero ally vs foe", "effect = 'buff'", pack);
    assert_eq!(fight.act("foe hit hero").words("damaged", "target"), "ally");
    assert_eq!(fight.act("foe hit ally").count("damaged"), 0);
}

#[test]
fn a_drain_that_is_turned_back_feeds_whoever_turned_it() {
    let pack = "actors.foe.triggers = [{ before = 'targeted', when = 'skill.is(act)', effect = 'redirect', to = 'other' }]";
    let mut fight = with_skill(
        "hero ally vs foe",
        "effect = 'physical', power = 8, drain = 100",
        pack,
    );
    fight.act("hero hit foe");
    fight.act("hero act foe");
    assert_eq!([fight.hp("hero"), fight.hp("foe")], [92, 98]);
}
