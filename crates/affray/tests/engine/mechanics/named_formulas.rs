//! Formulas that other formulas call, and the functions and facts that came with them.

use super::{cast, with_skill};
use crate::support::{Dice, errors};

const NAMED: &str = "
    actors.hero.stats.atk = 7
    actors.foe.stats.def = 3
    formulas.margin = 'atk - target.def'
    formulas.twice = { of = ['x'], gives = 'x + x' }
    formulas.stronger_than = { of = ['mark'], gives = 'count(all, each.initiative > mark) + mark - mark' }";

#[track_caller]
fn dealt(formula: &str, more: &str) -> i64 {
    let keys = format!("effect = 'physical', amount = '{formula}'");
    with_skill("hero ally vs foe", &keys, &format!("{NAMED}\n{more}"))
        .act("hero act foe")
        .amounts()[0]
}

#[track_caller]
fn assert_refused(formula: &str, more: &str, cause: &str) {
    let found = errors(&cast(
        &format!("effect = 'physical', amount = '{formula}'"),
        &format!("{NAMED}\n{more}"),
    ));
    assert!(found.iter().any(|own| own.contains(cause)), "{found:?}");
}

#[test]
fn one_reads_what_its_caller_may() {
    assert_eq!(
        [dealt("margin * 2", ""), dealt("twice(twice(margin))", "")],
        [8, 16]
    );
}

#[test]
fn an_argument_throws_its_dice_once() {
    let keys = "effect = 'physical', amount = 'twice(d20)'";
    let fight = with_skill("hero vs foe", keys, NAMED);
    for seed in 0..5 {
        assert_eq!(
            fight.seed(seed).act("hero act foe").amounts(),
            [2 * (Dice::new(seed).roll(20) + 1)]
        );
    }
}

#[test]
fn an_argument_is_known_within_a_count() {
    assert_eq!(dealt("stronger_than(atk * 2)", ""), 2);
    assert_eq!(dealt("stronger_than(count(all) * 8)", ""), 1);
}

#[test]
fn a_dozen_arguments_are_all_kept() {
    let names = Vec::from_iter(('a'..='l').map(|letter| format!("p{letter}")));
    let body = Vec::from_iter(names.iter().map(|name| format!("{name} * {name}"))).join(" + ");
    let arguments = Vec::from_iter((1..=12).map(|number| format!("atk + {number}"))).join(", ");
    let more = format!("formulas.squares = {{ of = {names:?}, gives = '{body}' }}");
    assert_eq!(
        dealt(&format!("squares({arguments})"), &more),
        (8..=19).map(|own| own * own).sum::<i64>()
    );
}

#[test]
fn slips_are_named() {
    assert_refused("twice(1, 2)", "", "`twice` takes 1 argument, not 2");
    assert_refused("target.mhp", "", "did you mean `max_hp`?");
    assert_refused("twise(1)", "", "did you mean `twice`?");
    assert_refused(
        "ping",
        "formulas.ping = 'pong'\nformulas.pong = 'ping'",
        "`ping` calls itself",
    );
    assert_refused(
        "1",
        "formulas.floor = 1",
        "`floor` means something else in formulas",
    );
}

#[test]
fn a_fault_is_shown_once_and_where_it_is_written() {
    let pack = "formulas.outer = '2 * inner'
        formulas.inner = 'atk + event.stacks'
        skills.bite = { effect = 'physical', amount = 'outer' }
        skills.claw = { effect = 'physical', amount = 'inner' }";
    let error = affray::Ruleset::from_toml(pack).unwrap_err();
    let [only] = error.diagnostics() else {
        panic!("{error}");
    };
    assert_eq!(only.location.as_ref().unwrap().line, 2);
    let start = "at character 13 of the formula, which `skills.bite.amount` calls: ";
    assert!(only.message.starts_with(start), "{error}");
}

#[test]
fn calls_that_multiply_are_refused_quickly() {
    let steps = (1..30).map(|step| format!("formulas.f{step} = 'f{0} + f{0}'\n", step - 1));
    assert_refused(
        "f29",
        &format!("formulas.f0 = 'atk'\n{}", String::from_iter(steps)),
        "named formulas may come to",
    );
}

#[test]
fn dice_may_have_formulas_for_their_number_and_sides() {
    let mut dice = Dice::new(3);
    let thrown = dice.roll(14) + dice.roll(14) + 2;
    let fight = with_skill(
        "hero vs foe",
        "effect = 'physical', amount = 'dice(atk - 5, atk * 2)'",
        NAMED,
    );
    assert_eq!(fight.seed(3).act("hero act foe").amounts(), [thrown]);
}

#[test]
fn pow_takes_a_fraction() {
    assert_eq!(
        [
            dealt("pow(atk + 9, 1.5)", ""),
            dealt("1000 * pow(atk, -0.5) / 10", "")
        ],
        [64, 38]
    );
}

#[test]
fn a_position_counts_from_1_in_each_team() {
    assert_eq!(
        dealt("10 * sum(allies, each.position) + target.position", ""),
        31
    );
}

#[test]
fn all_takes_in_the_bench() {
    let keys = "effect = 'physical', amount = '10 * count(all) + count(everyone)'";
    assert_eq!(
        with_skill("hero / ally vs foe", keys, "")
            .act("hero act foe")
            .amounts(),
        [32]
    );
}

#[test]
fn a_chance_is_forecast_exactly() {
    let odds = with_skill(
        "hero vs foe",
        "effect = 'physical', amount = 'chance(12.5) ? 100 : 4'",
        "",
    )
    .forecast("hero act foe");
    assert_eq!((odds[0].exact, odds[0].down_chance), (true, 0.125));
}
