//! Several encounters as one, with HP and PP carried over.

use affray_lab::{Figures, Lab, Scenario};

use crate::support::*;

/// With its one bomb the dog takes no damage. Without it, each rat costs 12 HP.
const CELLARS: &str = r#"
    skills.bite = { effect = "physical", power = 6 }
    skills.bomb = { effect = "physical", power = 99, max_pp = 1 }
    actors.dog = { stats = { max_hp = 30, initiative = 1 }, skills = ["bomb", "bite"], ai.rules = [{ skill = "bomb", priority = 9 }, { skill = "bite" }] }
    actors.pup = { stats = { max_hp = 20, initiative = 1 }, skills = ["bite"] }
    actors.rat = { stats = { max_hp = 18 }, skills = ["bite"] }
    encounters.cellar.teams = [{ id = "party", members = ["dog"] }, { id = "pests", members = ["rat"] }]
    encounters.attic.teams = [{ id = "lodgers", members = ["rat"] }, { id = "pets", control = "player", members = ["dog"] }]
    encounters.shed.teams = [{ id = "party", members = ["pup"] }, { id = "pests", members = ["rat"] }]
"#;

fn run(encounters: &[&str]) -> Figures {
    let scenario = Scenario::new(&rules(CELLARS), encounters.iter().copied()).unwrap();
    Lab::new()
        .battles(5)
        .breakdown(true)
        .simulate(&scenario)
        .unwrap()
}

fn hp_left(figures: &Figures) -> Vec<Option<f64>> {
    figures.stages.iter().map(|stage| stage.hp_left).collect()
}

#[test]
fn hp_and_pp_carry_over_whatever_each_encounter_calls_the_party() {
    let figures = run(&["cellar", "cellar", "attic"]);
    assert_eq!(hp_left(&figures), [Some(100.0), Some(60.0), Some(20.0)]);
    assert_eq!(
        (figures.wins["party"], figures.length.rounds.mean),
        (5, 1.0 + 3.0 + 3.0)
    );
}

#[test]
fn a_run_ends_with_the_first_encounter_that_is_not_won() {
    let figures = run(&["cellar", "cellar", "cellar", "attic", "shed"]);
    let stages: Vec<_> = figures
        .stages
        .iter()
        .map(|stage| (stage.reached, stage.wins))
        .collect();
    assert_eq!(stages, [(5, 5), (5, 5), (5, 5), (5, 0), (0, 0)]);
    assert_eq!(
        (
            figures.wins["party"],
            figures.wins["lodgers"],
            figures.battles
        ),
        (0, 5, 5)
    );
}

#[test]
fn one_who_sits_an_encounter_out_does_not_recover() {
    let figures = run(&["cellar", "cellar", "shed", "cellar"]);
    assert_eq!(
        hp_left(&figures),
        [Some(100.0), Some(60.0), Some(40.0), Some(20.0)]
    );
}

#[test]
fn a_run_of_a_built_in_pack_is_harder_than_its_last_fight_and_the_same_on_any_threads() {
    let lab = Lab::new().battles(60).breakdown(true);
    let gauntlet = built_in("classic", &["bridge", "mine", "dragon"]);
    let figures = lab.clone().threads(1).simulate(&gauntlet).unwrap();
    assert_eq!(figures, lab.clone().threads(3).simulate(&gauntlet).unwrap());
    assert!(
        figures.wins["party"]
            < lab
                .simulate(&built_in("classic", &["dragon"]))
                .unwrap()
                .wins["party"]
    );
}

#[test]
fn a_party_cannot_come_back_as_its_own_foe() {
    let pack = CELLARS.replace("lodgers", "party");
    let run = Scenario::new(&rules(&pack), ["cellar", "attic"]).unwrap();
    assert!(Lab::new().compare(&run, &run).is_err());
    assert_eq!(
        refusal(Lab::new().simulate(&run)),
        "a run follows one party, but `party` is the party in `cellar` and fights the party, `pets`, in `attic`"
    );
}
