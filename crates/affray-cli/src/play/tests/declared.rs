use super::Table;

const DUEL: &str = r#"
    rules.schedule.kind = "declared"
    skills.jab = { name = "Jab", effect = "physical", power = 5 }
    skills.kick = { name = "Kick", effect = "physical", power = 7 }
    skills.maul = { name = "Maul", effect = "physical", power = 3 }
    skills.pivot = { name = "Pivot", effects = [{ effect = "physical", power = 1 }, { effect = "swap", to = "self" }] }
    actors.ann = { name = "Ann", stats = { max_hp = 30, initiative = 9 }, skills = ["jab", "kick", "pivot"] }
    actors.bob = { name = "Bob", stats = { max_hp = 31, initiative = 5 }, skills = ["jab", "kick"] }
    actors.cat = { name = "Cat", stats.max_hp = 32, skills = ["jab"] }
    actors.ogre = { name = "Ogre", stats = { max_hp = 50, initiative = 1 }, skills = ["maul"] }
    encounters.duel.teams = [
      { id = "party", control = "player", members = ["ann", "bob"], bench = ["cat"] },
      { id = "foes", members = ["ogre"] },
    ]
"#;

fn duel_with(foes: &str) -> Table {
    Table::of(
        &DUEL.replace(r#"["ogre"]"#, &format!(r#"["ogre"], {foes}"#)),
        "",
    )
}

#[test]
fn the_player_chooses_in_any_order_and_may_choose_again() {
    let mut table = Table::of(DUEL, "");
    table
        .shows("Choose for Ann")
        .shows("Yet to choose: Ann · Bob");
    table
        .press("n")
        .shows("Choose for Bob")
        .pick(&["Jab", "Ogre"]);
    table
        .shows("Choose for Ann")
        .shows("✓ use Jab on Ogre")
        .lacks("Ann · Bob");
    table
        .press("p")
        .shows("Choose again for Bob")
        .pick(&["Kick", "Ogre"]);
    assert_eq!(table.shows("✓ use Kick on Ogre").hp("ogre"), 50);
    assert_eq!(table.pick(&["Jab", "Ogre"]).hp("ogre"), 50 - 7 - 5);
    table.lacks("✓ use");
}

#[test]
fn undo_goes_back_to_the_last_choice_and_to_whose_it_was() {
    let mut table = Table::of(DUEL, "");
    table.press("n").pick(&["Kick", "Ogre"]);
    let before = table.state();
    table.point("Jab").tap("Enter Enter").shows("Ann uses Jab");
    table
        .press("u")
        .shows("Choose for Ann")
        .shows("✓ use Kick on Ogre");
    assert_eq!(table.lacks("Ann uses").state(), before);
    table.press("u").shows("Choose for Bob").lacks("✓ use");
}

#[test]
fn a_choice_is_told_only_if_its_team_shows_it_or_is_alone_at_the_keyboard() {
    Table::of(DUEL, "")
        .shows("✓ chosen")
        .press("i End")
        .lacks("Intends")
        .press("i")
        .lacks("Maul");
    duel_with("shows_intents = true")
        .shows("! Maul →")
        .press("i End")
        .shows("Intends Maul →");
    let mut table = duel_with(r#"control = "player""#);
    table.pick(&["Kick", "Ogre", "Kick", "Ogre"]);
    table
        .shows("Choose for Ogre")
        .shows("✓ chosen")
        .lacks("Kick");
}

#[test]
fn a_round_is_shown_a_turn_at_a_time_in_a_battle_and_in_a_campaign() {
    for line in ["", "duel duel"] {
        let mut table = Table::of(DUEL, line);
        if table.app.battle().is_none() {
            table.press("Enter");
        }
        table
            .pick(&["Jab", "Ogre"])
            .point("Kick")
            .tap("Enter Enter");
        table
            .shows("Ann uses Jab")
            .shows("45/50 │")
            .lacks("Bob uses")
            .lacks("Round 2");
        table.wait(799).lacks("Bob uses");
        table
            .wait(1)
            .shows("Bob uses Kick")
            .shows("38/50 │")
            .lacks("Ogre uses");
        table.tap("Enter").shows("Ogre uses Maul").shows("Round 2");
    }
}

#[test]
fn the_end_of_a_battle_waits_for_the_turns_before_it() {
    let mut table = Table::of(&DUEL.replace("max_hp = 50", "max_hp = 9"), "");
    table.pick(&["Jab", "Ogre"]).point("Jab").tap("Enter Enter");
    table
        .shows("4/9 │")
        .lacks("Victory")
        .wait(800)
        .shows("Victory!");
}

#[test]
fn one_who_swaps_out_is_not_said_to_be_replaced() {
    let mut table = Table::of(DUEL, "");
    table
        .pick(&["Pivot", "Ogre", "Jab", "Ogre"])
        .shows("Who comes in for Ann?");
    table
        .tap("Enter")
        .lacks("Ogre uses")
        .settle()
        .shows("Ogre uses");
}
