//! A pack's caveats in the results that they touch.

use affray::Ruleset;
use affray_lab::{Contenders, Figures, Goal, Lab, Played, Report, Scenario, Tally};
use serde_json::json;

use crate::support::*;

const PACK: &str = r#"
    skills.hit = { effect = "physical", amount = 3, accuracy = 60 }
    skills.nova = { effect = "physical", amount = 9, accuracy = 60 }
    items.potion = { effect = "heal", amount = 5 }
    items.ether = { effect = "heal", amount = 1 }
    actors.hero = { stats.max_hp = 9, skills = ["hit"], learns.nova = 5 }
    actors.page = { stats.max_hp = 3, skills = ["hit"] }
    actors.slime = { stats.max_hp = 9, skills = ["hit"] }
    actors.bat = { stats.max_hp = 9, skills = ["hit"] }
    encounters.fight.teams = [
      { id = "party", members = ["hero"], bench = ["page"], items.potion = 1 },
      { id = "troop", members = [{ actor = "slime", id = "blob" }] },
    ]
    encounters.cave.teams = [{ id = "party", members = ["hero"] }, { id = "troop", members = ["bat"] }]
    tests.fight = { battles = 20, win_rate = [0, 100], set = ["actors.slime.stats.max_hp=8"] }
    tests.cave = { battles = 20, win_rate = [0, 100], set = ["actors.bat.stats.max_hp=8"] }
    [caveats]
    all.message = "No weather."
    bat = { message = "Bats <b>never</b> flee.", touches = ["bat"], spoils = true }
    bench = { message = "Pages do not carry.", touches = ["ether", "page"] }
    ether = { message = "Ether is a guess.", touches = ["ether"] }
    fight = { message = "No events.", touches = ["fight"] }
    hit = { message = "Hits are a guess.", touches = ["hit"] }
    nova = { message = "Nova runs a script.", touches = ["nova"], spoils = true }
    potion = { message = "Potions are a guess.", touches = ["potion"] }
    slime = { message = "Slimes do not split.", touches = ["slime"] }
"#;

const OF_FIGHT: [&str; 6] = ["all", "bench", "fight", "hit", "potion", "slime"];

fn ids(played: &Played) -> Vec<&str> {
    played.caveats.iter().map(|own| &*own.id).collect()
}

fn lab() -> Lab {
    Lab::new().battles(20)
}

fn cave(rules: &Ruleset) -> Scenario {
    Scenario::new(rules, ["cave"]).unwrap()
}

#[test]
fn a_result_has_those_that_touch_it_and_tells_the_first_few() {
    let figures = lab().simulate(&fight(PACK)).unwrap();
    assert_eq!(ids(&figures.played), OF_FIGHT);
    assert_eq!(figures.caveats()[0], "Caveat: No weather.");
    assert_eq!(
        figures.caveats()[5..],
        ["And 1 more caveat; `affray check` lists those of the pack."]
    );
    assert!(!figures.is_unreliable() && !figures.html().contains("nreliable"));
}

#[test]
fn a_skill_counts_from_the_level_at_which_it_is_known_in_a_sweep_and_a_tuning_too() {
    let levels = "actors.hero.level=1..6:5".parse().unwrap();
    let tuning = lab().tune(&fight(PACK), &levels, &Goal::win_rate(0.9));
    assert_eq!(ids(&tuning.unwrap().played)[0], "nova");

    let sweep = lab().sweep(&fight(PACK), &[levels], None).unwrap();
    let points = Vec::from_iter(sweep.tallies.iter().map(|tally| tally.figures().played));
    assert_eq!(ids(&points[0]), OF_FIGHT);
    assert_eq!(ids(&points[1])[0], "nova");
    assert_eq!(ids(&sweep.played), ids(&points[1]));
    assert!(sweep.played.is_unreliable && !points[0].is_unreliable);
}

#[test]
fn every_kind_of_result_marks_the_rates_that_one_spoils() {
    let (rules, hp) = (rules(PACK), "actors.bat.stats.max_hp=3..9:3");
    let (cave, hp) = (cave(&rules), hp.parse().unwrap());
    let pair = Contenders::actors().only(["hero", "bat"]);
    let reports: [&dyn Report; 5] = [
        &lab().simulate(&cave).unwrap(),
        &lab().tune(&cave, &hp, &Goal::win_rate(0.5)).unwrap(),
        &lab().sweep(&cave, &[hp], None).unwrap(),
        &lab().compare(&cave, &fight(PACK)).unwrap(),
        &lab().matrix(&rules, &pair).unwrap(),
    ];
    for report in reports {
        assert_eq!(report.caveats()[0], "Unreliable: Bats <b>never</b> flee.");
        assert!(report.tables()[0].header.concat().contains("(unreliable)"));
        let page = report.html();
        let (top, _) = page.split_once(r#"<dl class="headlines">"#).unwrap();
        assert!(top.contains("Bats &lt;b&gt;never&lt;/b&gt; flee."));
        assert!(page.contains("(unreliable)</dt>"), "{}", report.title());
    }
}

#[test]
fn a_matrix_has_those_of_its_contenders() {
    let of = |contenders: Contenders| lab().matrix(&rules(PACK), &contenders).unwrap().played;
    let actors = Contenders::actors().only(["hero", "page", "slime"]);
    assert_eq!(ids(&of(actors)), ["all", "bench", "hit", "slime"]);
    let teams = Contenders::teams().only(["fight/party", "fight/troop"]);
    assert_eq!(ids(&of(teams)), OF_FIGHT);
}

#[test]
fn a_spoilt_test_does_not_pass_until_it_sets_the_caveat_aside() {
    let results = Lab::new().test(&rules(PACK), &[]).unwrap();
    assert_eq!(
        results.title(),
        "Balance tests: 1 passed, 0 failed, 1 unreliable"
    );
    assert!(!results.passed && results.tests[0].expectations[0].passed);
    assert_eq!(results.tables()[0].rows[0][..2], ["UNRELIABLE", "cave"]);
    assert_eq!(ids(&results.tests[1].played), OF_FIGHT);
    assert!(
        results
            .remarks()
            .concat()
            .contains("`caveats.bat.spoils=false`")
    );

    let waived = rules(PACK).with(["tests.cave.set=['caveats.bat.spoils=false']"]);
    assert!(Lab::new().test(&waived.unwrap(), &[]).unwrap().passed);
}

#[test]
fn merging_keeps_them_even_into_a_result_that_was_stored_without_any() {
    let cave = cave(&rules(PACK));
    let mut stored = json!(lab().simulate(&cave).unwrap());
    for place in ["/played", "/tally/played"] {
        let played = stored.pointer_mut(place).unwrap().as_object_mut().unwrap();
        played.retain(|key, _| !["caveats", "is_unreliable", "names"].contains(&&**key));
    }
    let mut sum: Tally = serde_json::from_value::<Figures>(stored).unwrap().tally;
    sum.merge(&lab().seed(20).simulate(&cave).unwrap().tally)
        .unwrap();
    assert_eq!(sum.figures(), lab().battles(40).simulate(&cave).unwrap());
    assert!(sum.figures().played.is_unreliable);
}
