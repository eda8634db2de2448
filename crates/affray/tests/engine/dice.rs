//! The dice, and the rolls for accuracy, criticals, variance and statuses.

use crate::support::{Dice, Fight, Log, seed_rolling};

/// A seed whose first output is 0, which `roll(100)` has to throw away.
const FIRST_OUTPUT_ZERO: u64 = 16_551_851_570_118_869_075;

/// `hero` knows `move`, a skill with these keys, and has these stats; `foe` has those.
fn duel(keys: &str, hero: &str, foe: &str) -> Fight {
    let pack = format!(
        "skills.move = {{ {keys} }}
         actors.hero = {{ stats = {{ max_hp = 100, {hero} }}, skills = ['move'] }}
         actors.foe = {{ stats = {{ max_hp = 10000, {foe} }}, skills = ['probe'] }}"
    );
    Fight::new("hero vs foe", &pack)
}

/// Uses the skill when the first `roll(100)` is `face`.
fn on_roll(fight: &Fight, face: i64) -> Log {
    fight
        .seed(seed_rolling(100, face))
        .act("hero move foe")
        .only("damaged missed status_applied")
}

fn draws_of(mut fight: Fight) -> usize {
    fight.act("hero move foe");
    fight.draws()
}

#[test]
fn the_reference_dice_give_the_published_pcg32_outputs() {
    let mut dice = Dice::on_stream(42, 54);
    let outputs = [(); 4].map(|()| dice.output());
    assert_eq!(
        outputs,
        [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293]
    );
}

#[test]
fn a_battle_rolls_pcg32_on_stream_777() {
    let fight = duel("effect = 'physical', power = 100, variance = 50", "", "");
    for seed in [0, 1, 12345, u64::MAX] {
        let (mut fight, mut dice) = (fight.seed(seed), Dice::new(seed));
        for _ in 0..10 {
            assert_eq!(fight.act("hero move foe").amounts(), [50 + dice.roll(101)]);
        }
        assert_eq!(fight.draws(), 10);
    }
}

#[test]
fn an_output_that_would_bias_a_roll_is_redrawn() {
    assert_eq!(Dice::new(FIRST_OUTPUT_ZERO).output(), 0);
    let fight = duel("effect = 'physical', accuracy = 50", "", "");
    assert_eq!(draws_of(fight.seed(FIRST_OUTPUT_ZERO)), 2);
}

#[test]
fn what_a_skill_does_not_use_draws_nothing() {
    assert_eq!(draws_of(duel("effect = 'physical'", "", "")), 0);
}

#[test]
fn a_skill_misses_when_the_roll_reaches_its_accuracy() {
    let fight = duel("effect = 'physical', accuracy = 70", "", "");
    assert_eq!(on_roll(&fight, 69), ["damaged hero move foe 1"]);
    assert_eq!(on_roll(&fight, 70), ["missed hero move foe"]);
}

#[test]
fn acc_adds_to_accuracy_and_eva_takes_from_it() {
    let fight = duel("effect = 'physical', accuracy = 70", "acc = 15", "eva = 25");
    assert_eq!(on_roll(&fight, 59), ["damaged hero move foe 1"]);
    assert_eq!(on_roll(&fight, 60), ["missed hero move foe"]);
}

#[test]
fn accuracy_draws_below_100_only_and_even_at_0() {
    assert_eq!(
        draws_of(duel("effect = 'physical', accuracy = 70", "acc = 30", "")),
        0
    );
    let hopeless = duel("effect = 'physical'", "", "eva = 500");
    assert_eq!(on_roll(&hopeless, 0), ["missed hero move foe"]);
    assert_eq!(draws_of(hopeless), 1);
}

#[test]
fn only_damage_and_debuffs_are_evadable_unless_the_skill_says() {
    let misses = |keys: &str| {
        let mut fight = duel(&format!("{keys}, side = 'any'"), "", "eva = 100");
        fight.play("host apply poison foe");
        fight.pass(2);
        fight.act("hero move foe").count("missed") == 1
    };
    let effects = ["physical", "magical", "debuff", "heal", "buff"];
    let by_default = effects.map(|effect| misses(&format!("effect = '{effect}'")));
    assert_eq!(by_default, [true, true, true, false, false]);
    assert!(!misses("effect = 'physical', evadable = false"));
    assert!(misses("effect = 'heal', evadable = true"));
}

#[test]
fn a_miss_skips_every_later_roll() {
    let keys =
        "effect = 'physical', accuracy = 0, crit_chance = 50, variance = 9, applies = ['stun']";
    assert_eq!(draws_of(duel(keys, "", "")), 1);
}

#[test]
fn a_critical_lands_below_crit_chance_plus_crit_and_doubles() {
    let fight = duel(
        "effect = 'physical', power = 10, crit_chance = 20",
        "crit = 5",
        "",
    );
    assert_eq!(on_roll(&fight, 24), ["damaged hero move foe 20 critical"]);
    assert_eq!(on_roll(&fight, 25), ["damaged hero move foe 10"]);
}

#[test]
fn a_critical_draws_above_0_only_and_even_at_100() {
    assert_eq!(
        draws_of(duel(
            "effect = 'physical', crit_chance = 20",
            "crit = -20",
            ""
        )),
        0
    );
    assert_eq!(draws_of(duel("effect = 'physical'", "crit = 100", "")), 1);
}

#[test]
fn critdmg_adds_to_the_multiplier_which_never_weakens_a_hit() {
    let keys = "effect = 'physical', power = 5, crit_chance = 100, crit_multiplier = 120";
    let amounts = |hero| duel(keys, hero, "").act("hero move foe").amounts();
    assert_eq!(amounts("critdmg = 30"), [8], "7.5 rounds up");
    assert_eq!(amounts("critdmg = -90"), [5]);
}

#[test]
fn variance_reaches_equally_far_both_ways() {
    let fight = duel("effect = 'physical', power = 10, variance = 15", "", "");
    let amount = |face| {
        fight
            .seed(seed_rolling(31, face))
            .act("hero move foe")
            .amounts()[0]
    };
    assert_eq!(
        [0, 15, 30].map(amount),
        [9, 10, 12],
        "8.5 and 11.5 round up"
    );
}

#[test]
fn variance_leaves_at_least_1_damage() {
    let fight = duel("effect = 'physical', power = 10, variance = 100", "", "");
    assert_eq!(
        fight
            .seed(seed_rolling(201, 0))
            .act("hero move foe")
            .amounts(),
        [1]
    );
}

#[test]
fn a_heal_varies_but_is_never_critical() {
    let keys = "effect = 'heal', power = 10, variance = 50, crit_chance = 100, side = 'any'";
    let pack = format!(
        "skills.move = {{ {keys} }}
         actors.hero = {{ stats = {{ max_hp = 100, crit = 100 }}, skills = ['move', 'hit'] }}"
    );
    let mut fight = Fight::new("hero vs dummy", &pack);
    fight.act("hero hit dummy");
    let mut dice = Dice::new(1);
    dice.roll(100);
    let percent = 50 + dice.roll(101);
    assert_eq!(
        fight.act("hero move dummy").amounts(),
        [(10 * percent + 50) / 100]
    );
    assert_eq!(
        fight.draws(),
        2,
        "the hit's critical and the heal's variance"
    );
}

#[test]
fn a_status_lands_below_its_chance() {
    let fight = duel(
        "effect = 'debuff', applies = [{ status = 'stun', chance = 35 }]",
        "",
        "",
    );
    assert_eq!(on_roll(&fight, 34), ["status_applied foe stun 1"]);
    assert_eq!(on_roll(&fight, 35), []);
}

#[test]
fn a_status_draws_even_at_0_and_100() {
    let keys = "effect = 'debuff', applies = ['poison', { status = 'stun', chance = 0 }]";
    assert_eq!(draws_of(duel(keys, "", "")), 2);
}

#[test]
fn immunity_skips_critical_and_variance_but_not_statuses() {
    let keys = "effect = 'physical', crit_chance = 100, variance = 20, applies = ['poison']";
    let fight = duel(keys, "", "res_physical = 100");
    assert_eq!(
        on_roll(&fight, 0),
        ["damaged hero move foe 0", "status_applied foe poison 3"]
    );
    assert_eq!(draws_of(fight), 1);
}

#[test]
fn each_target_rolls_accuracy_then_critical_then_variance_then_statuses() {
    let pack = "
        actors.hero = { stats = { max_hp = 9 }, skills = ['storm'] }
        [skills.storm]
        effect = 'physical'
        target = 'all_enemies'
        power = 25
        accuracy = 80
        crit_chance = 40
        variance = 10
        applies = [{ status = 'stun', chance = 30 }, { status = 'poison', chance = 60 }]";
    let fight = Fight::new("hero vs dummy dummy", pack);
    for seed in 0..50 {
        let (mut dice, mut expected) = (Dice::new(seed), Vec::new());
        for target in ["dummy#1", "dummy#2"] {
            if dice.roll(100) >= 80 {
                expected.push(format!("missed hero storm {target}"));
                continue;
            }
            let (base, mark) = if dice.roll(100) < 40 {
                (50, " critical")
            } else {
                (25, "")
            };
            let amount = (base * (90 + dice.roll(21)) + 50) / 100;
            expected.push(format!("damaged hero storm {target} {amount}{mark}"));
            for (status, chance) in [("stun 1", 30), ("poison 3", 60)] {
                if dice.roll(100) < chance {
                    expected.push(format!("status_applied {target} {status}"));
                }
            }
        }
        let log = fight.seed(seed).act("hero storm");
        assert_eq!(log.only("missed damaged status_applied").lines(), expected);
    }
}
