use super::{Table, YARD};

const KENNEL: &str = r#"
    rules.schedule.kind = "clock"
    skills.bite = { name = "Bite", effect = "physical", power = 6 }
    actors.keeper = { name = "Keeper", stats.max_hp = 30, skills = ["bite"] }
    actors.hound = { name = "Hound", stats.max_hp = 12, skills = ["bite"], interval = 4000 }
    encounters.kennel.teams = [
      { id = "yard", control = "player", members = ["keeper"] },
      { id = "pack", members = ["hound"] },
    ]
"#;

#[test]
fn a_clock_starts_paused_and_then_runs_in_real_time() {
    let mut table = Table::of(KENNEL, "");
    table.wait(9000).shows("Paused").shows("in 4.0s");
    table
        .tap("Space")
        .wait(3900)
        .settle()
        .shows("in 0.1s")
        .shows("30/30");
    table.tap("?").wait(9000).tap("Esc").shows("in 0.1s");
    table.wait(100).settle().shows("24/30").shows("in 4.0s");
    table.pick(&["Wait"]).shows("18/30").shows("8.0s");
    table
        .pick(&["Keeper", "Bite", "Hound", "Keeper", "Bite", "Hound"])
        .shows("Victory!");
}

#[test]
fn one_who_falls_due_during_the_players_turn_acts_after_it() {
    let mut table = Table::of(KENNEL, "");
    table
        .pick(&["Keeper", "Bite"])
        .wait(5000)
        .settle()
        .shows("Bite on whom?")
        .shows("30/30");
    table.press("Enter").shows("24/30");
}

#[test]
fn a_save_keeps_the_time() {
    let mut table = Table::of(KENNEL, "");
    table.tap("Space").wait(2500).tap("s Enter");
    table.reopen("--resume kennel.save").unwrap();
    table.shows("Paused").shows("in 1.5s");
}

#[test]
fn a_team_named_in_ai_is_watched_at_a_pace_and_can_be_paused_and_stepped() {
    let mut table = Table::of(YARD, "--ai party=rules");
    table.shows("party (rules AI)").wait(799).lacks("uses");
    table.wait(1).shows("Hero uses").lacks("Rat 2 uses");
    table
        .tap("Space")
        .wait(9000)
        .lacks("Rat 1 uses")
        .tap("Enter")
        .shows("Rat 1 uses");
    table
        .tap("u")
        .lacks("Rat 1 uses")
        .shows("Paused")
        .tap("Space +++");
    (0..20).for_each(|_| _ = table.wait(0));
    table.shows("Victory for party");
}

#[test]
fn a_clock_with_no_player_plays_itself() {
    let mut table = Table::of(KENNEL, "--ai yard=random");
    (0..20).for_each(|_| _ = table.wait(800));
    table.shows("The battle is over.");
}

#[test]
fn undo_during_a_search_drops_its_answer() {
    let mut table = Table::of(YARD, "--ai pests=search:20");
    let start = table.state();
    assert!(table.tap("e Enter").app.pace.is_thinking());
    assert_eq!(table.tap("u").wait(2000).wait(2000).state(), start);
}
