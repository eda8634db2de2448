//! Damage rolls, typed parts, the pack-wide settings, and the damage stats.

use super::hero;
use crate::support::{Dice, Fight, seed_rolling};

/// The hero knows `blow`, and the `foe` has 100 HP and these stats.
fn pack(rules: &str, blow: &str, keys: &str, foe: &str) -> String {
    format!(
        "rules = {{ {rules} }}
         skills.blow = {{ effect = 'physical', {blow} }}
         actors.foe = {{ stats = {{ max_hp = 100, {foe} }}, skills = ['hit'] }}
         {}",
        hero(&format!("skills = ['blow']\n{keys}"))
    )
}

fn duel(rules: &str, blow: &str, keys: &str, foe: &str) -> Fight {
    Fight::new(
        "hero@0,0 vs foe@3,4 dummy@9,9",
        &pack(rules, blow, keys, foe),
    )
}

/// The amounts of one blow, with any that is dealt back.
fn amounts(rules: &str, blow: &str, keys: &str, foe: &str) -> Vec<i64> {
    duel(rules, blow, keys, foe).act("hero blow foe").amounts()
}

#[test]
fn a_roll_from_min_to_max_is_added_to_the_power() {
    let start = duel("", "power = 10, damage = [3, 7]", "", "");
    for face in [0, 2, 4] {
        let mut fight = start.seed(seed_rolling(5, face));
        assert_eq!(fight.act("hero blow foe").amounts(), [13 + face]);
        assert_eq!(fight.draws(), 1);
    }
}

#[test]
fn a_skill_s_roll_replaces_its_user_s_and_a_single_number_draws_nothing() {
    assert_eq!(amounts("", "power = 1", "damage = 5", ""), [6]);
    let mut fight = duel("", "damage = 2", "damage = [5, 9]", "");
    assert_eq!(
        (fight.act("hero blow foe").amounts(), fight.draws()),
        (vec![2], 0)
    );
}

#[test]
fn parts_meet_their_own_defenses_and_are_summed_before_rounding() {
    let blow = "parts = [{ power = 7 }, { damage_type = 'magical', power = 9 }]";
    let foe = "def = 2, res_physical = 50, mdef = 6, res_magical = 50";
    assert_eq!(amounts("", blow, "", foe), [4]);
    assert_eq!(amounts("rounding = 'down'", blow, "", foe), [4]);
}

#[test]
fn one_part_s_spare_defense_does_not_blunt_another() {
    let blow = "parts = [{ power = 7 }, { damage_type = 'magical', power = 9 }]";
    assert_eq!(amounts("", blow, "", "def = 50"), [9]);
    assert_eq!(amounts("", blow, "", "res_physical = 150"), [9]);
}

#[test]
fn rounding_can_be_down() {
    let hit = |rules| amounts(rules, "power = 7", "", "res_physical = 50");
    assert_eq!([hit(""), hit("rounding = 'down'")], [[4], [3]]);
}

#[test]
fn the_least_damage_is_a_setting_that_spares_the_immune() {
    assert_eq!(amounts("min_damage = 0", "power = 5", "", "def = 9"), [0]);
    assert_eq!(amounts("min_damage = 3", "power = 5", "", "def = 9"), [3]);
    assert_eq!(
        amounts("min_damage = 3", "power = 5", "", "res_physical = 100"),
        [0]
    );
}

#[test]
fn a_critical_can_come_before_defense() {
    let hit = |rules| amounts(rules, "power = 10, crit_chance = 100", "", "def = 4");
    assert_eq!([hit(""), hit("crit_before_defense = true")], [[12], [16]]);
}

#[test]
fn each_part_can_have_its_own_critical() {
    let blow = "parts = [{ power = 10, crit_chance = 100, crit_multiplier = 300 }, { power = 1 }]";
    let log = duel("crit_before_defense = true", blow, "", "").act("hero blow foe");
    assert_eq!(log.only("damaged"), ["damaged hero blow foe 31 critical"]);
}

#[test]
fn a_target_can_be_immune_to_criticals() {
    let log = duel("", "power = 10, crit_chance = 100", "", "crit_immune = 1").act("hero blow foe");
    assert_eq!(log.only("damaged"), ["damaged hero blow foe 10"]);
}

#[test]
fn dodging_is_a_second_roll_after_a_hit() {
    let start = duel("", "accuracy = 60", "", "dodge = 50");
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let (mut fight, mut dice) = (start.seed(seed), Dice::new(seed));
        let expected = match (dice.roll(100) < 60, dice.roll(100) < 50) {
            (false, _) => ("missed", 1),
            (true, true) => ("dodged", 2),
            (true, false) => ("damaged", 2),
        };
        let found = fight
            .act("hero blow foe")
            .words("missed dodged damaged", "event");
        assert_eq!((&*found, fight.draws()), expected);
        seen.insert(found);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_skill_that_is_not_evadable_cannot_be_dodged() {
    assert_eq!(amounts("", "evadable = false", "", "dodge = 100"), [1]);
}

#[test]
fn always_hit_on_the_skill_or_its_user_skips_both_rolls() {
    for (blow, keys) in [
        ("accuracy = 0, always_hit = true", ""),
        ("accuracy = 0", "stats.always_hit = 1"),
    ] {
        let mut fight = duel("", blow, keys, "dodge = 100");
        assert_eq!(
            (fight.act("hero blow foe").amounts(), fight.draws()),
            (vec![1], 0)
        );
    }
}

#[test]
fn knockback_meets_the_attacker_s_physical_defenses_and_rounds_down() {
    let keys = "stats.def = 2\nstats.res_physical = 50";
    let log = duel(
        "",
        "power = 20",
        keys,
        "knockback = 3, knockback_percent = 50",
    )
    .act("hero blow foe");
    // (10 + 3 - 2) × 0.5
    assert_eq!(log.amounts(), [20, 5]);
    let back = &log.only("damaged").0[1];
    assert_eq!(
        [&back["actor"], &back["target"], &back["cause"]["kind"]],
        ["foe", "hero", "knockback"]
    );
}

#[test]
fn knockback_follows_lethal_and_harmless_hits_but_not_misses_or_knockback() {
    let (keys, foe) = ("stats.knockback = 9", "knockback = 3");
    assert_eq!(amounts("", "power = 500", keys, foe), [500, 3]);
    assert_eq!(amounts("min_damage = 0", "", keys, foe), [0, 3]);
    assert!(amounts("", "accuracy = 0", keys, foe).is_empty());
}

#[test]
fn the_last_two_falling_to_a_hit_and_its_knockback_is_one_draw() {
    for lineup in ["hero vs foe", "foe vs hero"] {
        let log = Fight::new(
            lineup,
            &pack("", "power = 100", "", "knockback_percent = 100"),
        )
        .play_out();
        assert_eq!(
            (log.count("downed"), log.only("battle_ended").lines()),
            (2, vec!["battle_ended null 1".into()])
        );
    }
}

#[test]
fn an_attacker_downed_by_knockback_takes_no_further_step() {
    let blow = "turn_fraction = 0.5, uses_per_turn = 2";
    let pack = pack(
        "",
        blow,
        "ai.rules = [{ skill = 'blow' }]",
        "knockback = 100",
    );
    let log = Fight::new("hero dummy vs foe", &pack).act("hero auto");
    assert_eq!(
        log.only("skill_used downed"),
        ["skill_used hero blow", "downed hero"]
    );
}

#[test]
fn an_attacker_downed_by_knockback_lands_no_further_hit_on_that_target() {
    let pack = "skills.flurry = { effects = [{ effect = 'physical' }, { effect = 'physical' }] }
        actors.foe.stats = { max_hp = 100, knockback = 100 }";
    let mut fight = Fight::new(
        "hero dummy vs foe",
        &(pack.to_owned() + &hero("skills = ['flurry']")),
    );
    assert_eq!(fight.act("hero flurry foe").amounts(), [1, 100]);
}

#[test]
fn recoil_pushes_straight_away_or_rightwards_from_the_same_spot() {
    let mut fight = duel("", "recoil = 2.5", "recoil = 9", "");
    let pushed = fight.act("hero blow foe").one("pushed");
    assert_eq!(
        (&pushed["to"], fight.at("foe")),
        (&serde_json::json!([4.5, 6.0]), [4.5, 6.0])
    );
    fight.play("host teleport foe 0,0");
    fight.act("hero blow foe");
    assert_eq!(fight.at("foe"), [2.5, 0.0]);
}

#[test]
fn recoil_is_rolled_in_ten_thousandths() {
    let mut fight = Fight::new("hero@0,0 vs foe@1,0", &pack("", "", "recoil = [1, 3]", ""));
    fight.act("hero blow foe");
    assert_eq!(
        fight.at("foe"),
        [(20_000 + Dice::new(1).roll(20_001)) as f64 / 10_000.0, 0.0]
    );
}

#[test]
fn the_undying_fight_on_below_zero() {
    let mut fight = duel("", "power = 130", "", "undying = 1");
    assert_eq!(fight.act("hero blow foe").one("damaged")["hp"], -30);
    assert_eq!(fight.act("foe auto").amounts(), [10]);
}

#[test]
fn an_actor_below_zero_falls_when_it_stops_being_undying() {
    let status = "[statuses.frenzy]\nduration = 1\nmodifiers.undying = 1";
    let mut fight = Fight::new("hero vs foe", &pack("", "power = 130", status, ""));
    fight.play("host apply frenzy foe; hero blow foe");
    assert_eq!(
        fight
            .play("foe pass")
            .only("status_expired downed turn_started battle_ended"),
        [
            "status_expired foe frenzy",
            "downed foe",
            "battle_ended red 1"
        ]
    );
    assert_eq!(fight.hp("foe"), 0);
}
