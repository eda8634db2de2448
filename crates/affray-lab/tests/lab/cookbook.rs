//! Every pack in `cookbook/`: its forecasts agree with play, its saves go on alike, and the lab credits the one who did it.

#[path = "../../../affray/tests/engine/support/sampling.rs"]
mod sampling;

use std::collections::BTreeSet;
use std::path::Path;

use affray::{Battle, Command, Ruleset, Setup};
use affray_lab::{Lab, Scenario};
use serde_json::Value;

/// Who must have damage to their name that comes of no skill of theirs, or of ticks.
const CREDITED: [(&str, &str, &str); 7] = [
    ("entry-hazard", "trapper", "tick_damage"),
    ("weather", "lizard", "tick_damage"),
    ("reflect", "monk", "damage"),
    ("reflect", "monk", "tick_damage"),
    ("major-ailments", "moth", "tick_damage"),
    ("adding-durations", "viper", "tick_damage"),
    ("follow-up", "gunner", "damage"),
];
/// Those whose own skills hurt them.
const SELF_HARMING: [(&str, &str); 1] = [("move-lock", "goat")];

fn check_forecasts(setup: &Setup) {
    let mut checked = BTreeSet::new();
    for seed in 0..3 {
        let mut battle = setup.start(seed, &mut ());
        while let Some(legal) = battle.legal_actions() {
            for command in legal.commands() {
                let Ok(forecast) = battle.forecast(&command) else {
                    continue;
                };
                if !forecast.targets.is_empty()
                    && checked.insert(format!("{command:?} {forecast:?}"))
                {
                    sampling::assert_forecast_agrees(&battle, &command, 300);
                }
            }
            battle.apply(&Command::auto(legal.actor), &mut ()).unwrap();
        }
    }
    assert!(checked.len() > 1);
}

fn check_saves(rules: &Ruleset, setup: &Setup) {
    // It gives each command to a copy that was loaded from a save, too.
    affray::replay::check_determinism(setup, 0..4).unwrap();
    let mut battle = setup.start(9, &mut ());
    while let Some(legal) = battle.legal_actions() {
        let (mut loaded, mut unbroken) =
            (Battle::load(rules, &battle.save()).unwrap(), battle.clone());
        assert_eq!(
            serde_json::json!(loaded.view()),
            serde_json::json!(battle.view())
        );
        let (mut one, mut other) = (Vec::new(), Vec::new());
        assert_eq!(
            (loaded.play_out(&mut one), one),
            (unbroken.play_out(&mut other), other)
        );
        battle.apply(&Command::auto(legal.actor), &mut ()).unwrap();
    }
}

fn check_credit(name: &str, rules: &Ruleset) {
    let result = serde_json::json!(
        Lab::new()
            .battles(200)
            .seed(1)
            .breakdown(true)
            .simulate(&Scenario::new(rules, ["fight"]).unwrap())
            .unwrap()
    );
    let total = |table: &str, key: &str, is_wanted: &dyn Fn(&Value) -> bool| {
        let rows = result[table]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| is_wanted(row));
        rows.map(|row| row[key].as_f64().unwrap() * row["battles"].as_f64().unwrap_or(1.0))
            .sum::<f64>()
    };
    let may_harm_itself = |row: &Value| {
        SELF_HARMING
            .iter()
            .any(|&(pack, actor)| pack == name && row["actor"] == actor)
    };
    assert_eq!(
        total("actors", "friendly_damage", &|row| !may_harm_itself(row)),
        0.0
    );
    for team in ["party", "foes"] {
        let is_on = |row: &Value| row["team"] == team;
        let dealt = total("actors", "damage_dealt", &|row| !is_on(row))
            + total("actors", "friendly_damage", &is_on);
        let taken = total("actors", "damage_taken", &is_on);
        assert!(
            (dealt - taken).abs() <= 1e-6 * taken,
            "{team} took {taken}, and {dealt} was credited"
        );
    }
    for (_, actor, key) in CREDITED.into_iter().filter(|row| row.0 == name) {
        assert!(
            total("skills", key, &|row| row["actor"] == actor) > 0.0,
            "{actor} has no {key}"
        );
    }
}

#[test]
fn forecasts_saves_and_credit_are_right_in_every_pack() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cookbook");
    for file in folder.read_dir().unwrap().map(|file| file.unwrap().path()) {
        let (name, rules) = (
            file.file_stem().unwrap().to_str().unwrap(),
            Ruleset::load(&file).unwrap(),
        );
        println!("{name}");
        let setup = Setup::encounter(&rules, "fight").unwrap();
        check_forecasts(&setup);
        check_saves(&rules, &setup);
        check_credit(name, &rules);
    }
}
