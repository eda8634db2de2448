//! Names in reports, and encounters that are asked for by name.

use affray_lab::{Contenders, Figures, Lab, Lineup, Report, Scenario};
use serde_json::json;

use crate::support::*;

const PACK: &str = r#"
    statuses.state_4 = { name = "毒", tick_hp = -1, duration = 2 }
    skills.skill_1 = { name = "Attack", effect = "physical", amount = 3, applies = ["state_4"] }
    skills.skill_12 = { name = "<i>Fire</i> `2`", effect = "physical", amount = 3, cost.mana = 9 }
    skills.fire_bolt = { name = "Fire Bolt", effect = "physical", amount = 1 }
    actors.actor_3 = { name = "Reid", stats.max_hp = 40, skills = ["skill_1", "skill_12"], resources.mana.max = 1 }
    actors.enemy_7 = { name = "Slime", stats.max_hp = 5, skills = ["fire_bolt"] }
    tests.t1 = { name = "Easy start", encounter = "troop_5", battles = 5, survival.enemy_7.max = 9, uses.skill_1.min = 1 }
    [encounters]
    troop_5.name = "Act 1: Slime*2"
    troop_5.teams = [{ id = "party", members = ["actor_3"] }, { id = "troop", name = "Slimes", members = [{ actor = "enemy_7", count = 2 }] }]
    troop_6.name = "Écho"
    troop_6.teams = [{ id = "party", members = ["actor_3"] }, { id = "troop", name = "One slime", members = ["enemy_7"] }]
    troop_7.name = "ÉCHO"
    troop_7.teams = [{ id = "party", members = ["actor_3"] }, { id = "troop", members = ["enemy_7"] }]
    troop_8.name = "troop_5"
    troop_8.teams = [{ id = "party", members = ["actor_3"] }, { id = "troop", members = ["enemy_7"] }]
"#;

fn scenario(encounters: &[&str]) -> Result<Scenario, affray_lab::LabError> {
    Scenario::new(&rules(PACK), encounters.iter().copied())
}

fn simulate(encounters: &[&str]) -> Figures {
    let lab = Lab::new().battles(5).breakdown(true);
    lab.simulate(&scenario(encounters).unwrap()).unwrap()
}

fn cells(report: &dyn Report) -> Vec<String> {
    let rows = report.tables().into_iter().flat_map(|table| table.rows);
    rows.flatten().collect()
}

#[test]
fn a_name_stands_before_an_id_that_does_not_say_as_much() {
    let figures = simulate(&["troop_5"]);
    assert_eq!(
        figures.title(),
        "Act 1: Slime*2 (troop_5): 5 battles from seed 0"
    );
    let cells = cells(&figures);
    for cell in [
        "Slime (enemy_7#2)",
        "Slimes (troop)",
        "Attack (skill_1)",
        "毒 (state_4)",
        "fire_bolt",
        "party",
    ] {
        assert!(cells.contains(&cell.into()), "{cell} in {cells:?}");
    }
    let finding = "Reid (`actor_3`) never uses <i>Fire</i> '2' (`skill_12`).";
    assert!(figures.remarks().contains(&finding.into()));

    let page = figures.html();
    assert!(page.contains("<h1>Act 1: Slime*2 (troop_5)</h1>"));
    assert!(page.contains("Slime (enemy_7) ×2") && !page.contains("<i>"));
}

#[test]
fn json_keeps_ids_and_has_a_table_of_names() {
    let figures = json!(simulate(&["troop_5"]));
    assert_eq!(figures["actors"][2]["actor"], "enemy_7#2");
    assert_eq!(
        figures["played"]["names"]["actors"],
        json!({ "actor_3": "Reid", "enemy_7": "Slime", "enemy_7#1": "Slime", "enemy_7#2": "Slime" })
    );
}

#[test]
fn a_team_that_goes_by_several_names_in_a_run_keeps_its_id() {
    assert!(
        simulate(&["troop_5", "troop_6"])
            .played
            .names
            .teams
            .is_empty()
    );
}

#[test]
fn matrices_and_tests_show_names() {
    let (rules, lab) = (rules(PACK), Lab::new().battles(2));
    let actors = lab.matrix(&rules, &Contenders::actors()).unwrap();
    assert_eq!(cells(&actors)[0], "Reid (actor_3)");
    let teams = lab.matrix(&rules, &Contenders::teams()).unwrap();
    assert!(cells(&teams).contains(&"Écho/One slime (troop_6/troop)".into()));
    let tests = cells(&lab.test(&rules, &[]).unwrap());
    assert_eq!(tests[1..3], ["Easy start (t1)", "survival.Slime (enemy_7)"]);
    assert_eq!(tests[7], "uses.Attack (skill_1)");
}

#[test]
fn an_encounter_goes_by_id_then_by_name_then_by_name_in_any_case() {
    let asked = ["troop_5", "Écho", "ÉCHO", "act 1: SLIME*2"];
    let ids = ["troop_5", "troop_6", "troop_7", "troop_5"];
    assert_eq!(simulate(&asked), simulate(&ids));
    assert_eq!(simulate(&asked).encounters, ids);
    assert_eq!(
        refusal(scenario(&["écho"])),
        "2 encounters are named `écho`; give the id of one: `troop_6`, `troop_7`"
    );
    assert_eq!(
        refusal(scenario(&["Act 1: Slime2"])),
        "unknown encounter `Act 1: Slime2`; did you mean `Act 1: Slime*2`?"
    );
}

#[test]
fn an_override_of_its_name_does_not_lose_an_encounter() {
    let renamed = scenario(&["Écho"])
        .unwrap()
        .with(["encounters.troop_6.name=Hush"]);
    assert_eq!(renamed.unwrap().setups()[0].view().id(), "troop_6");
}

#[test]
fn a_colon_in_a_routes_name_stays_in_its_heading() {
    let route = "routes.main={ name = 'Act 1: The Road', stops = ['troop_6'] }";
    let rules = rules(PACK).with([route]).unwrap();
    let found = Lab::new()
        .battles(1)
        .playthrough(&rules, None, &Lineup::new());
    assert!(
        found
            .unwrap()
            .html()
            .contains("<h1>Act 1: The Road (main)</h1>")
    );
}
