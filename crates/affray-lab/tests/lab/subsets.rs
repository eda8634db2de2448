//! A point compiles only what its fight uses, and nobody can tell.

use affray::ai::{AiPlayer, AiPlayers};
use affray::extension::Extensions;
use affray::pack::{Encounter, Member, Source, Team};
use affray::{Command, EncounterRef, Ruleset};
use affray_lab::internal::{defer_fingerprint, scenario_with};
use affray_lab::{Goal, Lab, Scenario, Variable};
use serde_json::json;

use crate::support::*;

/// Only `ghost` declares `luck`, `mana` and `max_rage`, and only `hex` the tag `curse`.
const PACK: &str = r#"
    statuses.hex = { duration = 2, tags = ["curse"] }
    statuses."bad cut" = { duration = 2, tick_hp = -1 }
    skills.bite = { effect = "physical", amount = "4 + luck + mana + max_rage + target.has('bad cut')", accuracy = 70 }
    skills.maul = { effect = "physical", power = 9, accuracy = 50, max_pp = 5, applies = ["bad cut"] }
    skills.wail = { effect = "physical", amount = "spite + 1" }
    skills.focus = { charge_only = true, charges = "wail" }
    items.salve = { effect = "heal", power = 5 }
    equipment.fang.modifiers.atk = 3
    loot.bones.drops = [{ item = "salve" }]
    actors.rat = { stats = { max_hp = 20, spite = 1 }, resources.rage.max = 3, skills = ["bite"], immune_to = ["curse"] }
    actors.cat = { stats.max_hp = 20, skills = ["bite"], description = "Afraid of the ghost." }
    actors.bear = { stats.max_hp = 30, skills = ["maul"], rewards.loot = "bones" }
    actors.ghost = { stats = { max_hp = 9, luck = 1, max_rage = 1 }, resources.mana.max = 3, skills = ["wail", "focus"] }
    encounters.fight.teams = [{ id = "pets", members = ["cat"] }, { id = "pests", members = ["rat"] }]
    encounters.rat.teams = [{ id = "pets", members = [{ actor = "rat", hp = 15 }] }, { id = "wild", members = [{ actor = "bear", pp.maul = 4 }] }]
    party.members = [{ actor = "cat", hp = 10 }]
"#;

/// Holds a sweep to the simulations of its points on the whole pack, or to the first of their errors, which it gives.
#[track_caller]
fn sweep_checked(
    lab: &Lab,
    scenario: &Scenario,
    path: &str,
    values: &[&str],
) -> Result<(), String> {
    let variable: Variable = format!("{path}={}", values.join(",")).parse().unwrap();
    let on_whole = |value: &&str| lab.simulate(&scenario.with([format!("{path}={value}")])?);
    let expected = on_whole(values.last().unwrap()).and_then(|_| {
        values
            .iter()
            .map(|value| Ok(on_whole(value)?.tally))
            .collect()
    });
    let swept = lab.sweep(scenario, &[variable], None);
    let [swept, expected] = [swept.map(|sweep| sweep.tallies), expected].map(|result| {
        result
            .map(|tallies: Vec<_>| Vec::from_iter(tallies.iter().map(without_ties)))
            .map_err(|error| error.to_string())
    });
    assert_eq!(swept, expected, "{path}");
    swept.map(drop)
}

/// A sweep does not look for them.
fn without_ties(tally: &affray_lab::Tally) -> serde_json::Value {
    let mut tally = json!(tally);
    for stage in tally["stages"].as_array_mut().unwrap() {
        stage.as_object_mut().unwrap().remove("tie");
    }
    tally
}

fn small_lab() -> Lab {
    Lab::new().battles(20).threads(1).breakdown(true)
}

/// `None` when that takes the whole pack, or is refused.
fn subset_scenario(
    rules: &Ruleset,
    encounters: &[EncounterRef],
    overrides: &[String],
) -> Option<Scenario> {
    let scenario = scenario_with(rules, encounters, &affray_lab::Lineup::new(), overrides).ok()?;
    (scenario.ruleset().pack() != rules.with(overrides).ok()?.pack()).then_some(scenario)
}

/// The sections and ids of what is compiled for `fight`.
fn compiled(assignment: &str) -> Option<Vec<String>> {
    let scenario = subset_scenario(&rules(PACK), &["fight".into()], &[assignment.into()])?;
    let pack = json!(scenario.ruleset().pack());
    let sections = pack.as_object()?.iter();
    let ids = sections.flat_map(|(section, entries)| {
        let ids = entries.as_object().unwrap().keys();
        ids.map(move |id| format!("{section}.{id}"))
    });
    Some(ids.collect())
}

#[test]
fn idle_entries_are_not_compiled() {
    let used = [
        "statuses.bad cut",
        "skills.bite",
        "actors.cat",
        "actors.rat",
        "encounters.fight",
    ];
    assert_eq!(compiled("encounters.fight.max_rounds=9").unwrap(), used);
}

#[test]
fn what_an_override_names_is_compiled_with_all_that_it_needs() {
    let entries = compiled("encounters.fight.teams.pests.members=['bear']").unwrap();
    for entry in ["actors.bear", "skills.maul", "loot.bones", "items.salve"] {
        assert!(entries.contains(&entry.into()), "{entry}");
    }
    assert!(!entries.contains(&"actors.ghost".into()));
}

#[test]
fn a_point_has_the_tally_that_the_whole_pack_gives() {
    for (path, values) in [
        ("actors.rat.stats.max_hp", &["15", "25", "20"][..]),
        ("actors.rat.stats.luck", &["1", "5"]),
        ("actors.ghost.stats.max_hp", &["1", "5"]),
        ("actors.cat.skills", &["['maul']", "['wail', 'focus']"]),
        ("actors.cat.learns.maul", &["1", "2"]),
        ("actors.cat.equipment", &["[]", "['fang']"]),
        (
            "actors.new",
            &["{ stats.max_hp = 1 }", "{ stats.max_hp = 2 }"],
        ),
        (
            "encounters.fight.teams.pests.members",
            &["['bear']", "['ghost']"],
        ),
        ("encounters.fight.teams.pets.items.salve", &["1", "2"]),
        (
            "skills.focus",
            &[
                "{ charge_only = true, charges = 'wail' }",
                "{ effect = 'physical', power = 1 }",
            ],
        ),
        ("skills.bite.amount", &["\"3 + user.has('hex')\"", "2d6"]),
        (
            "stats.atk",
            &["{ formula = 1 }", "{ formula = 'luck + 2' }"],
        ),
        ("stats", &["{}", "{ atk.min = 2 }"]),
        ("damage_types.physical.defense", &["luck", "spite"]),
        ("meta.x", &["1", "2"]),
    ] {
        sweep_checked(&small_lab(), &fight(PACK), path, values).unwrap();
    }
}

#[test]
fn a_point_is_refused_as_the_whole_pack_refuses_it() {
    for (path, values, cause) in [
        (
            "actors.rat.stats.max_hp",
            &["20", "14", "12", "30"][..],
            "use 0 to 14",
        ),
        ("actors.cat.stats.max_hp", &["9", "20"], "party.members"),
        ("skills.maul.max_pp", &["3", "5"], "use 0 to 3"),
        (
            "actors.cat.skills",
            &["['bite']", "['wial']"],
            "did you mean `wail`?",
        ),
        ("actors.gost.level", &["1", "2"], "did you mean `ghost`?"),
        ("actors.cat.stats.luk", &["1", "2"], "did you mean `luck`?"),
        (
            "actors.rat.stats",
            &["{ max_hp = 20 }", "{ max_hp = 20, spite = 2 }"],
            "`spite`",
        ),
        ("statuses.hex.tags", &["[]", "['curse']"], "`curse`"),
        (
            "actors.cat.resources.spite.max",
            &["1", "2"],
            "could mean two things",
        ),
        ("party.max_active", &["2", "3"], "does not read `party`"),
    ] {
        let refused = refusal(sweep_checked(&small_lab(), &fight(PACK), path, values));
        assert!(refused.contains(cause), "{refused}");
    }
}

#[test]
fn tuning_and_balance_tests_may_not_break_an_idle_encounter() {
    let variable = "actors.rat.stats.max_hp=14..40".parse().unwrap();
    let tuned = small_lab().tune(&fight(PACK), &variable, &Goal::win_rate(0.5));
    assert!(refusal(tuned).contains("encounters.rat"));

    let test = "tests.fight = { win_rate.min = 1, set = ['actors.rat.stats.max_hp=14'] }";
    let tested = Lab::new().test(&rules(&format!("{PACK}{test}")), &[]);
    assert!(refusal(tested).contains("encounters.rat"));
}

#[test]
fn an_encounter_built_at_run_time_brings_what_it_names() {
    let team = |id, member: Member| Team::new().id(id).members([member]);
    let armed = Member::from("ghost").equipment(["fang"]);
    let built = Encounter::new().teams([team("pets", "bear".into()), team("wild", armed)]);
    let run = [EncounterRef::from(built), "fight".into()];
    assert!(subset_scenario(&rules(PACK), &run, &["skills.maul.power=1".into()]).is_some());
    let run = Scenario::new(&rules(PACK), run).unwrap();
    sweep_checked(&small_lab(), &run, "skills.maul.power", &["1", "9"]).unwrap();
}

#[test]
fn an_extension_may_name_what_the_pack_does_not() {
    let extensions = Extensions::new().effect("infect", |context, hit| {
        let target = context.battle().actor(hit.target).unwrap().id().to_owned();
        let command = json!({ "command": "apply_status", "target": target, "status": "hex" });
        let command = Command::from_json(&command.to_string()).unwrap();
        context.command(&command).unwrap();
    });
    let pack = format!("{PACK}skills.sting = {{ effect = 'custom', handler = 'infect' }}");
    let source = Source::new().file("pack.toml", pack).unwrap();
    let rules = Ruleset::compile_with(&source, &extensions).unwrap();
    let scenario = Scenario::new(&rules, ["fight"]).unwrap();
    sweep_checked(
        &small_lab(),
        &scenario,
        "actors.rat.skills",
        &["['sting']", "['bite']"],
    )
    .unwrap();

    // One that the fight cannot reach costs nothing.
    assert!(subset_scenario(&rules, &["fight".into()], &["actors.cat.level=2".into()]).is_some());
}

#[test]
fn every_built_in_encounter_plays_alike_on_its_subset() {
    for name in affray_packs::names() {
        let rules = Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap();
        for id in rules.pack().encounters.keys() {
            let path = format!("encounters.{id}.max_rounds");
            let subset = subset_scenario(&rules, &[id.as_str().into()], &[format!("{path}=9")]);
            assert!(subset.is_some(), "{name}: {id} takes the whole pack");

            let scenario = Scenario::new(&rules, [id.as_str()]).unwrap();
            let party = scenario.setups()[0].view().party().id();
            for player in [AiPlayer::Rules, AiPlayer::Random] {
                let lab = small_lab()
                    .battles(2)
                    .ai(AiPlayers::new().with(party, player));
                sweep_checked(&lab, &scenario, &path, &["29", "30"]).unwrap();
            }
        }
    }
}

#[test]
fn a_deferred_fingerprint_is_the_same() {
    let [now, later] = [small_lab(), defer_fingerprint(small_lab())]
        .map(|lab| json!(lab.simulate(&fight(PACK)).unwrap()));
    assert_eq!(now, later);
}
