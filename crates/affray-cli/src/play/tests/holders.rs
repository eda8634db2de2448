//! What abilities, equipment, teams and the field hold.

use super::Table;

const HARBOUR: &str = r#"
    rules.team.resources.points = { max = 5, start = 3 }
    rules.field.resources.tide = { max = 9, start = 2 }
    abilities.thrift = { name = "Thrift", description = "Pays 1 less.", triggers = [
      { before = "paying", when = "event.resource(mana)", effect = "change", amount = "event.amount - 1" },
    ] }
    equipment.oar = { name = "Old Oar", skills = ["swat"], resources.uses.max = 3 }
    statuses.fog = { name = "Fog", description = "Thick.", held_by = "field", duration = 2 }
    statuses.nets = { name = "Nets", held_by = "team", duration = "battle", stacking = "stack" }
    statuses.hex = { name = "Hexed", duration = 3, counts = "source_turns", resources.dread.max = 4 }
    skills.swat = { name = "Swat", effect = "physical", power = 1, cost = { uses = 1, points = 2 } }
    skills.fog = { name = "Call Fog", effect = "buff", target = "self", applies = ["fog"], cost.mana = "max_mana / 4" }
    skills.nets = { name = "Cast", effect = "debuff", applies = [{ status = "nets", stacks = 2 }] }
    skills.hex = { name = "Hex", effect = "debuff", applies = ["hex"] }
    skills.nip = { name = "Nip", effect = "physical", power = 1, cost.grit = "level * 2" }
    actors.crab = { name = "Crab", stats.max_hp = 30, skills = ["nip"], resources.grit.max = 20 }
    [actors.hero]
    name = "Hero"
    stats = { max_hp = 40, initiative = 5 }
    resources.mana.max = 20
    skills = ["fog", "nets", "hex"]
    abilities = ["thrift"]
    equipment = ["oar"]
    [encounters.quay]
    teams = [{ id = "party", control = "player", members = ["hero"] }, { id = "pests", members = ["crab"] }]
"#;

#[test]
fn the_field_shows_its_resources_and_counts_its_statuses_in_rounds() {
    let mut table = Table::of(HARBOUR, "quay");
    table.shows("Round 1 · tide 2/9").pick(&["Call Fog"]);
    table.shows("Round 2 · tide 2/9 · Fog(1 round)");
    table.press("i").point("The field");
    table.shows("Fog, 1 round left: Thick.").press("Esc");
    table.pick(&["Pass"]).shows("Round 3").lacks("Fog(");
}

#[test]
fn a_team_shows_what_it_shares_and_a_piece_its_own_uses() {
    let mut table = Table::of(HARBOUR, "quay");
    table.lacks("points 1/5").pick(&["Swat", "Crab"]);
    table.shows("points 1/5").shows("Old Oar uses").shows("2/3");
    table.pick(&["Cast", "Crab"]).shows("points 3/5 · Nets×2");
}

#[test]
fn a_cost_is_what_it_comes_to_for_whoever_is_up() {
    let mut table = Table::of(HARBOUR, "quay");
    // A quarter of 20, less 1.
    table.shows("Call Fog 4 mana").press("i").point("Hero");
    table.shows("Call Fog (4 mana)");
    table.point("Crab").shows("Nip (grit by level * 2)");
}

#[test]
fn inspecting_tells_of_abilities_and_of_whose_turns_a_status_counts() {
    let mut table = Table::of(HARBOUR, "quay");
    table.pick(&["Hex", "Crab"]).press("i").point("Hero");
    table.shows("Thrift (ability): Pays 1 less.").point("Crab");
    table.shows("Hexed, 2 of Hero's turns left");
    table.shows("grit 18/20 · Hexed dread 4/4");
}

#[test]
fn a_member_in_camp_shows_its_abilities() {
    let mut table = Table::built_in("catcher lane ford --seed 7");
    table.pick(&["Party"]);
    table.point("Pip").shows("Simmer (ability)");
}
