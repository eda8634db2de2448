//! The formula language.

use affray::{Ruleset, limits};

use super::with_skill;
use crate::support::{Dice, Fight};

const PACK: &str = "
    actors.hero.stats.atk = 7
    actors.hero.level = 3
    actors.hero.resources.mana = { max = 9, start = 4 }
    actors.foe.stats.def = 2
    actors.foe.types = ['undead']";

fn dealing(formula: &str) -> Fight {
    with_skill(
        "hero ally vs foe dummy dummy",
        &format!("effect = 'physical', amount = \"{formula}\""),
        PACK,
    )
}

/// Asserts each value both as a constant and, with `7` read from a stat, in battle.
#[track_caller]
fn assert_values(cases: &[(&str, i64)]) {
    for &(formula, value) in cases {
        for formula in [formula, &formula.replace('7', "atk")] {
            let dealt = dealing(&format!("1000 + ({formula})"))
                .act("hero act foe")
                .amounts();
            assert_eq!(dealt[0] - 1000, value, "{formula}");
        }
    }
}

#[test]
fn operators_bind_as_in_arithmetic() {
    assert_values(&[
        ("2 + 7 * 3", 23),
        ("(2 + 7) * 3", 27),
        ("7 - 2 - 1", 4),
        ("84 / 7 / 2", 6),
        ("-7 ^ 2", -49),
        ("2 ^ 3 ^ 2 + 7", 519),
        ("14 * 7 ^ -1", 2),
        ("7 + 1 > 2 * 4", 0),
        ("7 or 0 and 0", 1),
        ("not 7 == 3", 1),
        ("7 < 3 ? 1 : 7 < 8 ? 2 : 3", 2),
        ("(7 >= 7) + (7 <= 6) + (7 != 7)", 1),
        ("!(7 && 0 || false)", 1),
    ]);
}

#[test]
fn each_function() {
    assert_values(&[
        ("min(9, 7, 8)", 7),
        ("max(1, 7, 3)", 7),
        ("clamp(7, 1, 5)", 5),
        ("clamp(7, 8, 9)", 8),
        ("abs(-7)", 7),
        ("floor(-7 / 2)", -4),
        ("ceil(7 / 3)", 3),
        ("round(7 / 2)", 4),
        ("round(-7 / 2)", -4),
        ("floor(sqrt(7) * 100)", 264),
        ("sqrt(-7)", 0),
        ("mod(7, 4)", 3),
        ("mod(-7, 4)", 1),
        ("if(7, 2, 3)", 2),
    ]);
}

#[test]
fn fractions_are_exact_and_rounded_once() {
    assert_values(&[
        ("7 / 3 * 3 == 7", 1),
        ("0.1 + 0.2 == 0.3", 1),
        ("7 / 5 + 7 / 5", 3),
        ("7 * 50%", 4),
        ("1_000 / 7", 143),
    ]);
}

#[test]
fn dividing_by_zero_gives_zero() {
    assert_values(&[
        ("5 / (7 - 7)", 0),
        ("mod(5, 7 - 7)", 0),
        ("(7 - 7) ^ -1", 0),
    ]);
}

#[test]
fn names_read_the_battle() {
    assert_values(&[
        ("user.atk * 4 - target.def * 2", 24),
        ("level", 3),
        ("mana * 10 + max_mana", 49),
        ("target.mana", 0),
        ("allies * 10 + enemies", 23),
        ("target.hp_percent", 100),
        ("turn + battle.round", 2),
        ("target.is('undead') * 10 + is('undead')", 10),
        ("target.has('poison') + stacks('poison') + shield", 0),
    ]);
}

#[test]
fn dice_are_thrown_one_by_one_and_only_where_they_are_reached() {
    let (mut fight, mut dice) = (dealing("atk > 0 ? 2d6 + d20 : 9d6"), Dice::new(1));
    let sum = dice.roll(6) + dice.roll(6) + dice.roll(20) + 3;
    assert_eq!(fight.act("hero act foe").amounts(), [sum]);
    assert_eq!(fight.draws(), 3);
}

#[test]
fn results_stop_at_the_limits() {
    assert_eq!(
        dealing("atk ^ 64 * atk ^ 64").act("hero act foe").amounts(),
        [limits::AMOUNT]
    );
    assert_eq!(dealing("-(atk ^ 64)").act("hero act foe").amounts(), [1]);
}

/// The message, and the text that it points at in the file.
fn fault(line: &str) -> (String, String) {
    let error = Ruleset::from_toml(line).unwrap_err();
    let found = &error.diagnostics()[0];
    let place = found.location.as_ref().unwrap();
    let marked = line
        .chars()
        .skip(place.column - 1)
        .take(place.highlight.len());
    (found.message.clone(), marked.collect())
}

fn amount_fault(formula: &str) -> (String, String) {
    fault(&format!(
        "skills.x = {{ name = 'é', effect = 'physical', amount = \"{formula}\" }}"
    ))
}

#[test]
fn an_error_points_into_the_formula() {
    for (formula, character, marked, cause) in [
        ("2 * user.atck", 10, "atck", "did you mean `atk`?"),
        ("2 * traget.def", 5, "traget", "`target`"),
        ("1 + flor(2)", 5, "flor", "`floor`"),
        ("1 + clamp(2)", 5, "clamp", "takes 3"),
        ("atk + * 2", 7, "*", "expected a number"),
        ("atk × 2", 5, "×", "write `*`"),
        ("1 < atk < 3", 9, "<", "do not chain"),
        ("is('é') + 101d6", 11, "101d6", "1 to 100 dice"),
        ("target.has('burn')", 12, "'burn'", "unknown status"),
        ("2 + damage", 5, "damage", "`hit.damage`"),
    ] {
        let (message, found) = amount_fault(formula);
        assert!(
            message.starts_with(&format!("at character {character} ")) && message.contains(cause),
            "{message}"
        );
        assert_eq!(found, marked, "{formula}");
    }
}

#[test]
fn length_and_depth_are_limited() {
    let nested = |depth| format!("{}atk{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(dealing(&nested(32)).act("hero act foe").amounts(), [7]);
    assert!(amount_fault(&nested(33)).0.ends_with("may nest 32 deep"));
    let sum = |ones| format!("atk {}", "+1".repeat(ones));
    assert_eq!(dealing(&sum(498)).act("hero act foe").amounts(), [505]);
    assert!(
        amount_fault(&sum(499))
            .0
            .ends_with("may have 1000 characters")
    );
}

#[test]
fn each_place_limits_what_a_formula_may_read() {
    for (line, marked) in [
        ("stats.atk.formula = '1 + target.def'", "target.def"),
        ("stats.atk.formula = '1 + hp'", "hp"),
        (
            "actors.x = { stats.max_hp = 1, growth.atk = 'level + def' }",
            "def",
        ),
        (
            "skills.x.effects = [{ effect = 'heal', when = '3 < 1d6' }]",
            "1d6",
        ),
    ] {
        assert_eq!(fault(line).1, marked);
    }
}

#[test]
fn a_constant_formula_is_rounded_like_any_other() {
    let dealt = ["atk / 2", "7 / 2"].map(|formula| {
        let keys = format!("effect = 'physical', amount = '{formula}'");
        with_skill(
            "hero vs foe",
            &keys,
            &format!("rules.rounding = 'down'\n{PACK}"),
        )
        .act("hero act foe")
        .amounts()[0]
    });
    assert_eq!(dealt, [3, 3]);
}

#[test]
fn a_third_of_a_number_near_the_largest_is_still_a_third() {
    assert_values(&[("10 ^ 18 / 3 * (7 - 5) / 10 ^ 15", 667)]);
}

#[test]
fn a_term_is_tested_against_a_number_from_below_at_and_above() {
    for (sign, holds) in [
        ("<", [0, 0, 1]),
        ("<=", [0, 1, 1]),
        ("==", [0, 1, 0]),
        ("!=", [1, 0, 1]),
        (">=", [1, 1, 0]),
        (">", [1, 0, 0]),
    ] {
        for (mark, holds) in ["6.5", "7", "8"].into_iter().zip(holds) {
            assert_values(&[
                (&format!("7 {sign} {mark}"), holds),
                (&format!("not 7 {sign} {mark}"), 1 - holds),
                (&format!("7 {sign} {mark} ? 0 : 5"), 5 - 5 * holds),
            ]);
        }
    }
    assert_values(&[
        ("target.is('undead') ? 3 : 4", 3),
        ("not user.is('undead') ? 3 : 4", 3),
        ("(mana > 4 ? 2 : 0) ? 3 : 4", 4),
    ]);
}

#[test]
fn numbers_around_a_stat_are_folded_into_it_exactly() {
    assert_values(&[
        ("(7 / 3 + 1 / 3) * 3", 8),
        ("(10 - 7 * 2) / -4", 1),
        ("7 / 0 + 2", 2),
        ("7 * 1000000000 / 1000000000", 7),
        ("(7 / 2 - target.def / 3 + 1 / 6) * 2", 6),
        ("20 - (7 / 2 - 3d1) * 2 - target.def", 17),
        ("2d1 - 7 - 3d1", -8),
    ]);
}

#[test]
fn a_type_that_nobody_has_is_warned_of() {
    let asking = |name: &str| {
        crate::support::warnings(&format!(
            "skills.bane = {{ effect = 'physical', amount = 'target.is({name}) ? 9 : 1' }}
             actors.wisp = {{ stats.max_hp = 4, types = ['spirit'] }}"
        ))
    };
    assert_eq!(asking("spirit"), [""; 0]);
    assert_eq!(
        asking("spirti"),
        ["skills.bane.amount: no actor or chart has a type `spirti`; did you mean `spirit`?"]
    );
}
