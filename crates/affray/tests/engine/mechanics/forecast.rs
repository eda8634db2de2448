//! Forecasts, against odds worked out by hand and against sampled battles.

use affray::{Command, Spread, TargetForecast};

use super::with_skill;
use crate::support::{Fight, snapshot};

fn odds_of(keys: &str) -> TargetForecast {
    with_skill("hero vs foe", keys, "")
        .forecast("hero act foe")
        .remove(0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!(
        (found - expected).abs() <= margin + 1e-9,
        "{found} is not {expected}"
    );
}

#[track_caller]
fn assert_spread(spread: Option<Spread>, (min, mean, max): (i64, f64, i64)) {
    let spread = spread.unwrap();
    assert_eq!((spread.min, spread.max), (min, max));
    assert_near(spread.mean, mean, 0.0);
}

#[test]
fn amounts_assume_a_hit_and_chances_count_misses() {
    let odds = odds_of("effect = 'physical', power = 60, accuracy = 80, crit_chance = 25");
    assert_spread(odds.damage, (60, 75.0, 120));
    assert_near(odds.hit_chance, 0.8, 0.0);
    assert_near(odds.crit_chance, 0.25, 0.0);
    assert_near(odds.down_chance, 0.2, 0.0);
    assert!(odds.exact && odds.healing.is_none());
    let odds =
        odds_of("effect = 'debuff', accuracy = 80, applies = [{ status = 'stun', chance = 50 }]");
    assert_near(odds.statuses[0].chance, 0.4, 0.0);
}

#[test]
fn dice_have_their_true_odds() {
    let odds = odds_of("effect = 'physical', amount = '90 + 2d6'");
    assert_spread(odds.damage, (92, 97.0, 102));
    assert_near(odds.down_chance, 6.0 / 36.0, 0.0);
}

#[test]
fn hits_are_counted_only_until_the_downing() {
    let odds = odds_of("effect = 'physical', power = 30, hits = [2, 5]");
    assert_spread(odds.damage, (60, 97.5, 120));
    assert_near(odds.down_chance, 0.5, 0.0);
}

#[test]
fn each_target_of_a_sweep_has_its_own_odds() {
    let mut fight = with_skill(
        "hero vs foe dummy",
        "effect = 'physical', power = 9, target = 'all_enemies'",
        "actors.foe.stats.def = 4",
    );
    let odds = fight.forecast("hero act");
    let most: Vec<_> = odds
        .iter()
        .map(|odds| (&*odds.target, odds.damage.unwrap().max))
        .collect();
    assert_eq!(most, [("foe", 5), ("dummy", 9)]);
}

#[test]
fn a_forecast_neither_draws_nor_knows_the_dice() {
    let mut fight = with_skill(
        "hero vs foe dummy",
        "effect = 'physical', amount = '3d6', accuracy = 50",
        "",
    );
    let before = snapshot(&fight.battle);
    assert_eq!(
        fight.forecast("hero act foe"),
        fight.seed(2).forecast("hero act foe")
    );
    assert_eq!((snapshot(&fight.battle), fight.draws()), (before, 0));
}

#[test]
fn a_refused_command_has_no_forecast() {
    let battle = with_skill("hero vs foe", "effect = 'physical'", "").battle;
    assert_eq!(
        battle
            .forecast(&Command::use_skill_on("hero", "act", "hero"))
            .unwrap_err()
            .code(),
        "invalid_target"
    );
    assert_eq!(battle.forecast(&Command::pass("hero")).unwrap().targets, []);
}

/// Compares the forecast of `command` with 1,000 battles, in each of which `prelude` is played first.
#[track_caller]
fn assert_matches_samples(fight: &Fight, prelude: &str, command: &str, struck: &str) {
    const SAMPLES: u64 = 1_000;
    let ready = |seed| {
        let mut fight = fight.seed(seed);
        fight.play(prelude);
        fight
    };
    let odds = ready(0).forecast(command).remove(0);
    let spread = odds.damage.or(odds.healing).unwrap();
    assert!(
        odds.exact && odds.target == struck && spread.min < spread.max,
        "{odds:?}"
    );
    let (mut hits, mut total, mut downings) = (0.0, 0.0, 0.0);
    for seed in 0..SAMPLES {
        let mut fight = ready(seed);
        let before = fight.hp(struck);
        let log = fight.act(command);
        if log.count("missed") == 0 {
            let own = log
                .only("damaged healed")
                .0
                .into_iter()
                .filter(|event| event["target"] == struck);
            let amount: i64 = own.map(|event| event["amount"].as_i64().unwrap()).sum();
            assert!(
                (spread.min..=spread.max).contains(&amount),
                "{amount} is outside {spread:?}"
            );
            (hits, total) = (hits + 1.0, total + amount as f64);
            downings += f64::from(before > 0 && fight.hp(struck) == 0);
        }
    }
    assert_near(hits / SAMPLES as f64, odds.hit_chance, 0.05);
    assert_near(downings / SAMPLES as f64, odds.down_chance, 0.05);
    assert_near(
        total / hits,
        spread.mean,
        (spread.max - spread.min) as f64 * 0.04,
    );
}

const FLURRY: &str =
    "effect = 'physical', amount = '20 + 2d6', hits = [2, 4], crit_chance = 20, accuracy = 85";

#[test]
fn sampled_flurries_agree_through_guard_shield_and_cover() {
    let pack = "skills.brace = { target = 'self', effects = [{ effect = 'guard', amount = 20 }, { effect = 'shield', amount = 9 }] }
                skills.protect.effect = 'cover'
                actors.hero.learns = { brace = 1, protect = 1 }";
    let fight = with_skill("hero ally vs foe", FLURRY, pack);
    assert_matches_samples(&fight, "hero brace", "foe act hero", "hero");
    assert_matches_samples(&fight, "hero protect ally", "foe act ally", "hero");
}

#[test]
fn sampled_flurries_agree_when_thorns_cut_them_short() {
    let pack = "actors.hero.triggers = [{ on = 'hit_taken', chance = 50, effect = 'physical', amount = 50 }]";
    assert_matches_samples(
        &with_skill("hero vs foe dummy", FLURRY, pack),
        "hero pass",
        "foe act hero",
        "hero",
    );
}

#[test]
fn sampled_heals_agree_and_stop_at_full_hp() {
    let fight = with_skill(
        "hero vs foe",
        "effect = 'heal', amount = '2d8', variance = 10",
        "",
    );
    assert_matches_samples(&fight, "hero hit foe", "foe act foe", "foe");
}

#[test]
fn sampled_captures_agree_when_damage_comes_first() {
    let keys =
        "effects = [{ effect = 'physical', amount = '1d2 * 25 + 25' }, { effect = 'capture' }]";
    let mut fight = with_skill("hero vs foe", keys, "actors.foe.capture_rate = 60");
    assert_near(fight.forecast("hero act foe")[0].capture_chance, 0.45, 0.0);
    let caught: usize = (0..1_000)
        .map(|seed| fight.seed(seed).act("hero act foe").count("captured"))
        .sum();
    assert!((400..=500).contains(&caught), "{caught}");
}

/// The forecast, and its damage, against a target that outlasts the skill.
fn against_a_wall(keys: &str) -> (TargetForecast, Spread) {
    let mut fight = with_skill(
        "hero vs wall",
        keys,
        "actors.wall.stats.max_hp = 1_000_000_000",
    );
    let odds = fight.forecast("hero act wall").remove(0);
    let spread = odds.damage.unwrap();
    (odds, spread)
}

#[test]
fn a_hundred_hits_keep_their_ends_and_their_mean() {
    let (_, spread) =
        against_a_wall("effect = 'physical', power = 10, hits = 100, crit_chance = 10");
    assert_eq!((spread.min, spread.max), (1_000, 2_000));
    assert_near(spread.mean, 1_100.0, 22.0);
}

#[test]
fn the_largest_throw_keeps_its_mean_and_says_that_it_is_not_exact() {
    let (odds, spread) = against_a_wall("effect = 'physical', amount = '100d1000000'");
    assert!(!odds.exact);
    assert_near(spread.mean, 50_000_050.0, 500_000.0);
}

#[test]
fn the_largest_throw_keeps_its_ends() {
    let (_, spread) = against_a_wall("effect = 'physical', amount = '100d1000000'");
    assert_eq!((spread.min, spread.max), (100, 100_000_000));
}

#[test]
fn rolls_that_are_taken_together_keep_their_ends() {
    let (_, spread) = against_a_wall(
        "effect = 'physical', amount = '10d100', variance = 20, crit_chance = 5, hits = 3",
    );
    assert_eq!((spread.min, spread.max), (24, 7_200));
}

#[test]
fn a_guard_that_may_go_up_between_hits_counts() {
    let pack = "actors.foe.triggers = [{ on = 'hit_taken', chance = 50, effect = 'guard' }]";
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'physical', power = 10, hits = 2",
        pack,
    );
    assert_spread(fight.forecast("hero act foe")[0].damage, (15, 17.5, 20));
}

#[test]
fn ten_hits_that_vary_keep_their_ends_and_their_mean() {
    let (_, spread) = against_a_wall(
        "effect = 'physical', power = 100, hits = 10, variance = 10, crit_chance = 10",
    );
    assert_near(spread.mean, 1_100.0, 22.0);
    assert_eq!((spread.min, spread.max), (900, 2_200));
}

#[test]
fn a_hundred_hits_on_each_of_a_crowd_are_sampled() {
    let keys =
        "effect = 'physical', power = 10, hits = 100, crit_chance = 10, target = 'all_enemies'";
    let lineup = format!("hero vs{}", " wall".repeat(999));
    let all =
        with_skill(&lineup, keys, "actors.wall.stats.max_hp = 1_000_000_000").forecast("hero act");
    assert_eq!(all.len(), 999);
    for odds in all {
        let spread = odds.damage.unwrap();
        assert!(!odds.exact && spread.min < spread.max);
        assert_near(spread.mean, 1_100.0, 50.0);
        assert_near(odds.hit_chance, 1.0, 0.0);
    }
}

const TANGLE: &str =
    "effect = 'physical', hits = 5, damage = [1, 9], variance = 15, crit_chance = 12";

#[test]
fn an_estimate_gives_a_late_chance_to_within_two_points() {
    for chance in [1, 40, 60, 99] {
        let (odds, _) = against_a_wall(&format!(
            "{TANGLE}, applies = [{{ status = 'stun', chance = {chance} }}]"
        ));
        assert!(!odds.exact && (0.0 < odds.statuses[0].chance && odds.statuses[0].chance < 1.0));
        assert_near(odds.statuses[0].chance, f64::from(chance) / 100.0, 0.02);
    }
}

#[test]
fn an_estimate_does_not_rule_out_what_only_the_best_rolls_do() {
    // Five criticals of 9, each raised by 15%, are 105. A shield that it rolls for itself makes too many outcomes.
    let odds = odds_of(&format!(
        "{TANGLE}, triggers = [{{ on = 'hit_dealt', effect = 'shield', amount = 'd20' }}]"
    ));
    assert!(
        !odds.exact && odds.down_chance > 0.0 && odds.down_chance < 0.001,
        "{odds:?}"
    );
    assert!(odds.damage.unwrap().max >= 105);
    let (odds, _) =
        against_a_wall("effect = 'physical', hits = 100, damage = [1, 99], crit_chance = 30");
    assert!(odds.crit_chance > 0.99 && odds.crit_chance < 1.0);
}

#[test]
fn an_estimate_finds_the_ends_of_dice_that_count_against_each_other() {
    let (odds, spread) =
        against_a_wall("effect = 'physical', amount = '900 + 9d50 - 9d50', hits = 4");
    assert_eq!(
        (odds.exact, spread.min, spread.max),
        (false, 4 * 459, 4 * 1_341)
    );
}

#[test]
fn an_estimate_allows_for_the_last_hit_on_one_point_of_hp() {
    let odds = odds_of("effect = 'physical', amount = '5d9', variance = 30, hits = 9");
    assert!(
        !odds.exact && odds.damage.unwrap().max >= 99 + 59,
        "{odds:?}"
    );
}

#[test]
fn the_ai_expects_what_the_forecast_says() {
    let weighed = "targeting.weights.expected_damage = 1";
    for keys in [
        "effects = [{ effect = 'physical', power = 2 }, { effect = 'physical', amount = 70, when = 'target.is(rusty)' }]",
        "effects = [{ effect = 'physical', power = 2 }, { effect = 'physical', amount = 40, chance = 15 }]",
        "effect = 'physical', power = 45, hits = [1, 4], accuracy = 70",
        "effect = 'physical', amount = 'max(0, 3d6 - 12)', crit_chance = 10",
        "effect = 'physical', damage = [1, 20], variance = 5",
    ] {
        let mut fight = with_skill(
            "hero vs foe dummy",
            &format!("{keys}, {weighed}"),
            "actors.foe.types = ['rusty']\nactors.hero.ai.fallback.skill = 'act'",
        );
        for scored in fight.battle.explain().unwrap().wishes.remove(0).candidates {
            let odds = fight
                .forecast(&format!("hero act {}", scored.target))
                .remove(0);
            assert_near(
                scored.score,
                odds.hit_chance * odds.damage.unwrap().mean,
                0.0,
            );
        }
    }
}

/// Each row's target, greatest damage and chance to be downed.
fn rows(keys: &str, pack: &str, command: &str) -> Vec<(String, i64, f64)> {
    let all = with_skill("hero vs ally foe", keys, pack).forecast(command);
    let row =
        |odds: affray::TargetForecast| (odds.target, odds.damage.unwrap().max, odds.down_chance);
    all.into_iter().map(row).collect()
}

#[test]
fn one_who_shares_a_hit_is_listed() {
    let pack = "actors.ally.triggers = [{ before = 'damage_taken', of = 'ally', effect = 'redirect', amount = 100, to = 'self' }]";
    assert_eq!(
        rows("effect = 'physical', amount = 130", pack, "hero act foe"),
        [("foe".into(), 30, 0.0), ("ally".into(), 100, 1.0)]
    );
}

#[test]
fn a_target_who_also_shares_anothers_hit_is_shown_with_both() {
    let pack = "actors.ally.triggers = [{ before = 'damage_taken', of = 'ally', effect = 'redirect', amount = 50, to = 'self' }]";
    assert_eq!(
        rows(
            "effect = 'physical', amount = 60, target = 'all_enemies'",
            pack,
            "hero act"
        ),
        [("ally".into(), 60 + 50, 1.0), ("foe".into(), 10, 0.0)]
    );
}

#[test]
fn one_who_takes_the_hits_of_several_is_listed_once_with_all_of_them() {
    let pack = "actors.ally.triggers = [{ before = 'targeted', of = 'ally', effect = 'redirect', to = 'self' }]";
    assert_eq!(
        rows(
            "effect = 'physical', amount = 60, target = 'all_enemies'",
            pack,
            "hero act"
        ),
        [("ally".into(), 120, 1.0)]
    );
}
