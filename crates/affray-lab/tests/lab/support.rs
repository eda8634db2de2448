//! Small fights whose results can be worked out by hand.

use std::ops::ControlFlow;

use affray::Ruleset;
use affray_lab::{Lab, Scenario};

/// One hit wins. The hare shoots first and hits 30% of the time, and the fox 50%.
pub const SHOOTOUT: &str = r#"
    skills.sling = { effect = "physical", power = 1, accuracy = 30 }
    skills.pounce = { effect = "physical", power = 1, accuracy = 50 }
    actors.hare = { stats = { max_hp = 1, initiative = 2 }, skills = ["sling"] }
    actors.fox = { stats = { max_hp = 1, initiative = 1 }, skills = ["pounce"] }
    encounters.fight.teams = [{ id = "hares", members = ["hare"] }, { id = "foxes", members = ["fox"] }]
"#;

/// The hare's chance in the shootout, when it hits this percent of the time.
pub fn odds(accuracy: f64) -> f64 {
    let hit = accuracy / 100.0;
    hit / (1.0 - (1.0 - hit) * 0.5)
}

/// Three rats, and a round cap low enough that some battles are draws.
pub const BRAWL: &str = r#"
    skills.bite = { effect = "physical", power = 4, accuracy = 70, variance = 50 }
    actors.rat = { stats = { max_hp = 9 }, skills = ["bite"] }
    [encounters.fight]
    max_rounds = 5
    teams = [{ id = "roof", members = ["rat"] }, { id = "attic", members = ["rat"] }, { id = "cellar", members = ["rat"] }]
"#;

pub fn rules(pack: &str) -> Ruleset {
    Ruleset::from_toml(pack).unwrap_or_else(|error| panic!("{error}"))
}

pub fn fight(pack: &str) -> Scenario {
    Scenario::new(&rules(pack), ["fight"]).unwrap()
}

pub fn built_in(pack: &str, encounters: &[&str]) -> Scenario {
    let rules = Ruleset::compile(&affray_packs::source(pack).unwrap()).unwrap();
    Scenario::new(&rules, encounters.iter().copied()).unwrap()
}

/// A lab that is interrupted once it has played this many battles.
pub fn stopping_after(battles: u64) -> Lab {
    Lab::new().watch(move |progress| match progress.battles >= battles {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    })
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!(
        (value - expected).abs() <= margin,
        "{value} is not within {margin} of {expected}"
    );
}

#[track_caller]
pub fn refusal<T: std::fmt::Debug>(result: Result<T, impl ToString>) -> String {
    result.map_err(|error| error.to_string()).unwrap_err()
}

pub fn valley(overrides: &[&str]) -> Ruleset {
    let rules = rules(include_str!("../../examples/valley.toml"));
    rules
        .with(overrides)
        .unwrap_or_else(|error| panic!("{error}"))
}

/// No dice: the dog bites first for 6, and a rat takes three bites and gives two.
pub const KENNEL: &str = r#"
    currencies.gold = {}
    curves.slow.steps = [10, 10, 10, 10]
    party = { members = ["dog"], curve = "slow", max_roster = 2 }
    skills.bite = { effect = "physical", power = 6 }
    actors.dog = { stats = { max_hp = 30, initiative = 1 }, growth.max_hp = 12, skills = ["bite"] }
    actors.rat = { stats.max_hp = 18, skills = ["bite"], rewards = { xp = 5, currencies.gold = 4 } }
    actors.bear = { stats.max_hp = 54, skills = ["bite"] }
    items.bone = { effect = "heal", amount = 10 }
    equipment.collar = { slot = "neck", modifiers.def = 1 }
    equipment.spikes = { slot = "neck", modifiers.def = 3 }
    encounters.rat.teams = [{ id = "party", members = ["dog"] }, { id = "foes", members = ["rat"] }]
    encounters.bear.teams = [{ id = "party", members = ["dog"] }, { id = "foes", members = ["bear"] }]
    places.cellar = { encounters.rat = 1, steps = 10 }
    places.shop = { shop = { bone = 3, collar = 2, spikes = 9 } }
    places.inn.inn = 5
"#;
