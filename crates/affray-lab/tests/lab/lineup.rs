//! Who fights a single fight, and at what level.

use affray_lab::{Lab, Lineup, Report, Scenario};

use crate::support::*;

fn party(scenario: &Scenario) -> Vec<(&str, i32)> {
    let actors = scenario.setups()[0].view().party().actors();
    actors.map(|own| (own.id(), own.level())).collect()
}

#[test]
fn a_level_plays_as_the_same_override_does_and_is_told() {
    let troll = Scenario::new(&valley(&[]), ["troll"]).unwrap();
    let lab = Lab::new().battles(200);
    let levelled = lab
        .simulate(&troll.fought_by(&Lineup::new().level(3)).unwrap())
        .unwrap();
    let overridden = troll
        .with(["actors.knight.level=3", "actors.witch.level=3"])
        .unwrap();
    assert_eq!(levelled.length, lab.simulate(&overridden).unwrap().length);
    assert!(
        levelled
            .conditions()
            .contains(&"Party: knight, witch at level 3".into())
    );
}

#[test]
fn a_party_is_of_members_actors_or_the_packs_own() {
    let lane = built_in("catcher", &["steeple"]);
    let of = |ids: &[&str]| lane.fought_by(&Lineup::new().party(ids.iter().copied()));
    assert_eq!(party(&of(&["pack"]).unwrap()), [("pip", 5)]);
    assert_eq!(
        party(&of(&["pip", "cobble_snail"]).unwrap())[1].0,
        "cobble_snail"
    );
    assert_eq!(
        refusal(of(&["pop"])),
        "unknown actor `pop` in the party; did you mean `pip`?"
    );
    assert!(
        refusal(fight(SHOOTOUT).fought_by(&Lineup::new().party(["pack"])))
            .starts_with("the pack has no `[party]`")
    );
}

#[test]
fn on_a_map_the_party_takes_the_listed_places() {
    let flats = built_in("skirmish", &["flats"]);
    let first_place = |scenario: &Scenario| {
        scenario.setups()[0]
            .view()
            .party()
            .actors()
            .next()
            .unwrap()
            .at()
    };
    assert_eq!(
        first_place(&flats.fought_by(&Lineup::new().party(["archer"])).unwrap()),
        first_place(&flats)
    );
    assert!(
        refusal(flats.fought_by(&Lineup::new().party(["archer"; 30])))
            .contains("has starting places for")
    );
}

#[test]
fn results_of_different_levels_do_not_merge() {
    let troll = Scenario::new(&valley(&[]), ["troll"]).unwrap();
    let at = |level| {
        Lab::new()
            .battles(1)
            .seed(level as u64)
            .simulate(&troll.fought_by(&Lineup::new().level(level)).unwrap())
            .unwrap()
            .tally
    };
    assert!(refusal(at(2).merge(&at(3))).ends_with("or of different parties"));
}
