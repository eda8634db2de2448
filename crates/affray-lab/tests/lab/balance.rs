//! A pack's own tests.

use affray::Ruleset;
use affray_lab::{Lab, TestResult};

use crate::support::*;

fn pack(test: &str) -> String {
    format!("{SHOOTOUT}\n[tests.fight]\nbattles = 2000\n{test}")
}

fn run(test: &str) -> TestResult {
    Lab::new()
        .test(&rules(&pack(test)), &[])
        .unwrap()
        .tests
        .remove(0)
}

#[test]
fn each_kind_of_expectation_can_pass_and_can_fail() {
    // The hare wins 46%. A round ends the fight 65% of the time: 1.54 rounds on average, and 95.7% are over in 3.
    for (met, unmet) in [
        ("win_rate = [42, 50]", "win_rate = [55, 70]"),
        (
            "team = 'foxes'\nwin_rate.min = 50",
            "team = 'foxes'\nwin_rate.max = 50",
        ),
        ("draw_rate.max = 0", "draw_rate.min = 2"),
        ("within_rounds = 4", "within_rounds = 2"),
        ("mean_rounds = [1.4, 1.7]", "mean_rounds = [2, 3]"),
        ("hp_left = [100, 100]", "hp_left.max = 99"),
        ("survival.fox = [50, 58]", "survival.hare = [50, 58]"),
        ("uses.sling = [1.4, 1.7]", "uses.pounce = [1.4, 1.7]"),
        (
            "set = ['skills.sling.accuracy=100']\nwin_rate.min = 100",
            "set = ['skills.sling.accuracy=0']\nhp_left.min = 0",
        ),
        (
            "encounters = ['fight', 'fight']\nwin_rate = [18, 25]",
            "encounters = ['fight', 'fight']\nwin_rate = [42, 50]",
        ),
    ] {
        assert!(run(met).passed, "{:?}", run(met));
        assert!(!run(unmet).passed, "{unmet}");
    }
}

#[test]
fn a_test_can_ask_what_an_expert_would_do() {
    let armed = "set = [\"actors.hare.skills=['sling', 'pounce']\", 'actors.hare.ai.fallback.skill=sling', 'skills.sling.accuracy=1']\nwin_rate.min = 50";
    let expert = pack(&format!("{armed}\nai.hares = 'search:60'")).replace("2000", "100");
    assert!(!run(armed).passed);
    assert!(Lab::new().test(&rules(&expert), &[]).unwrap().passed);
}

#[test]
fn a_bound_within_the_interval_is_a_close_call() {
    assert!(run("win_rate.min = 46").expectations[0].is_close);
    assert!(!run("win_rate.min = 30").expectations[0].is_close);
}

#[test]
fn a_test_that_makes_no_sense_is_refused_with_its_line_when_the_pack_loads() {
    for (test, cause) in [
        ("name = 'x'", "this test expects nothing"),
        (
            "win_rate = [70, 55]",
            "the least, 70, is above the most, 55",
        ),
        ("win_rate = [55, 170]", "170 is out of range"),
        ("win_rate = 55", "[min, max]"),
        ("win_rate = {}", "give `min`, `max` or both"),
        (
            "encounter = 'figth'\nwithin_rounds = 1",
            "unknown encounter `figth`; did you mean `fight`?",
        ),
        ("team = 'hare'\nwithin_rounds = 1", "unknown team `hare`"),
        (
            "ai.hares = 'serch'\nwithin_rounds = 1",
            "unknown AI `serch`; did you mean `search`?",
        ),
        ("survival.foxx = [1, 2]", "unknown actor `foxx`"),
        ("uses.slingg = [1, 2]", "unknown skill `slingg`"),
    ] {
        let refused = refusal(Ruleset::from_toml(pack(test)));
        assert!(
            refused.contains(cause) && refused.contains("pack.toml:"),
            "{refused}"
        );
    }
}

#[test]
fn a_fraction_where_a_percent_belongs_gets_a_warning() {
    let warning = rules(&pack("win_rate.min = 0.55")).warnings()[0].to_string();
    assert!(warning.contains("for 55% write 55"), "{warning}");
}

#[test]
fn no_tests_and_an_unknown_test_are_errors_and_not_a_pass() {
    assert!(
        refusal(Lab::new().test(&rules(SHOOTOUT), &[]))
            .starts_with("the pack has no balance tests")
    );
    assert!(
        refusal(Lab::new().test(&rules(&pack("within_rounds = 9")), &["fihgt".into()]))
            .contains("did you mean `fight`?")
    );
}

#[test]
fn each_built_in_pack_tests_every_encounter_and_passes_with_no_close_call() {
    for pack in affray_packs::names() {
        let rules = Ruleset::compile(&affray_packs::source(pack).unwrap()).unwrap();
        let results = Lab::new().test(&rules, &[]).unwrap().tests;
        for result in &results {
            let is_close = result.expectations.iter().any(|wanted| wanted.is_close);
            assert!(result.passed && !is_close, "{pack}: {result:#?}");
        }
        for encounter in rules.pack().encounters.keys() {
            let is_tested = |result: &TestResult| result.encounters == [encounter.as_str()];
            assert!(results.iter().any(is_tested), "{pack}: {encounter}");
        }
    }
}
