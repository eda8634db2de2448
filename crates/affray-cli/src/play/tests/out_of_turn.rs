use super::Table;

const VIGIL: &str = r#"
    skills.jab = { name = "Jab", effect = "physical", power = 2 }
    skills.nova = { name = "Nova", effect = "physical", power = 9, cost.energy = 1, any_time = true }
    actors.ann = { name = "Ann", stats = { max_hp = 30, initiative = 9 }, skills = ["jab"] }
    actors.seer = { name = "Seer", stats.max_hp = 30, skills = ["nova"], resources.energy = { max = 1, start = 1 } }
    actors.imp = { name = "Imp", stats = { max_hp = 40, initiative = 5 }, skills = ["jab"] }
    encounters.vigil.teams = [
      { id = "party", control = "player", members = ["ann", "seer"] },
      { id = "foes", members = [{ actor = "imp", count = 2 }] },
    ]
"#;

#[test]
fn another_actor_can_cut_in_at_the_players_own_decision() {
    let mut table = Table::of(VIGIL, "");
    table.press("n").shows("Seer, out of turn").press("Esc");
    table.shows("Ann's turn").pick(&["Seer", "Nova", "Imp 2"]);
    assert_eq!(
        table.shows("Ann's turn").lacks("out of turn").hp("imp#2"),
        31
    );
    table.pick(&["Pass"]).shows("Seer's turn");
}

#[test]
fn each_turn_of_an_enemy_is_held_while_something_can_be_used_before_it() {
    for foes in ["", "--ai foes=random"] {
        let mut table = Table::of(VIGIL, foes);
        table.pick(&["Pass"]).wait(60_000).shows("Let Imp 1 act");
        table.press("Enter").shows("Let Imp 2 act");
        table.pick(&["Nova", "Imp 2"]).shows("Seer's turn");
        assert_eq!(table.hp("imp#2"), 31);
        assert_eq!(table.press("u").shows("Let Imp 2 act").hp("imp#2"), 40);
    }
}

#[test]
fn in_a_team_phase_it_can_be_used_before_anyone_is_activated() {
    let pack = format!("rules.schedule.kind = \"phases\"\n{VIGIL}");
    let mut table = Table::of(&pack.replace(r#""ann", "seer""#, r#""seer", "ann""#), "");
    table
        .shows("Who goes next?")
        .press("n")
        .pick(&["Nova", "Imp 1"]);
    assert_eq!(table.shows("Who goes next?").hp("imp#1"), 31);
}
