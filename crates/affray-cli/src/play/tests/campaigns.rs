use super::{Table, YARD};

#[test]
fn every_built_in_pack_is_played_as_a_campaign() {
    for line in [
        "classic marsh bridge",
        "catcher lane washing_line",
        "dungeon nest sluice",
        "skirmish customs_house flats",
    ] {
        let mut table = Table::built_in(&format!("{line} --seed 7"));
        table.shows("Fight 1 of 2");
        for fights in 0.. {
            assert!(fights < 10, "{}", table.screen());
            table.press("1").finish_by_ai().pick(&["Make camp", "Rest"]);
            if table.has("The campaign is won!") {
                break;
            }
        }
        assert_eq!(table.screen().matches('✓').count(), 2);
    }
}

#[test]
fn a_pack_without_a_party_carries_the_first_encounters_team_on() {
    let mut table = Table::of(YARD, "yard yard");
    table
        .shows("2 Salve")
        .shows("reserve")
        .pick(&["On to The Yard"]);
    table.pick(&["Gamble", "Rat 1"]);
    while !table.is_over() {
        table.press("1 1");
    }
    let hp = table.hp("hero");
    assert!(hp <= 34);
    table
        .pick(&["Make camp"])
        .shows("✓ The Yard · ▸ The Yard")
        .shows(&format!("{hp}/40"));
    table
        .pick(&["On to"])
        .shows(&format!("{hp}/40"))
        .shows("Gamble 1/2 PP");
}

fn after_a_win(pack: &str, line: &str) -> Table {
    let mut table = Table::of(pack, line);
    table.pick(&[
        "On to",
        "Jab",
        "Rat 1",
        "Jab",
        "Rat 1",
        "Jab",
        "Rat 2",
        "Jab",
        "Rat 2",
        "Make camp",
    ]);
    table
}

#[test]
fn camp_offers_items_and_rest_and_says_what_would_be_wasted() {
    let mut table = after_a_win(YARD, "yard yard");
    table
        .shows("32/40")
        .pick(&["Items", "Salve"])
        .point("Squire")
        .shows("Squire cannot be the target: it is at full HP.");
    table.pick(&["Hero"]).shows("40/40").shows("1 Salve");
    table.press("u").shows("32/40").shows("2 Salve");
    table
        .pick(&["Rest"])
        .shows("The party is rested.")
        .shows("40/40");
}

#[test]
fn camp_changes_who_fights_and_what_they_wear() {
    let pack = format!(
        "equipment.cap = {{ name = \"Cap\", modifiers.max_hp = 5 }}
         party = {{ max_roster = 2, members = [\"hero\"], reserves = [\"squire\"], goods.equipment.cap = 1 }}\n{YARD}"
    );
    let mut table = Table::of(&pack, "yard yard");
    table.pick(&["Party", "Squire", "Equip Cap"]).shows("/25");
    table
        .pick(&["Squire", "Stand in for Hero"])
        .press("Esc")
        .pick(&["On to"])
        .shows("Squire's turn");
}

#[test]
fn levels_loot_and_captures_are_shown_in_camp() {
    let pack = YARD.replace(
        "capture_rate = 100",
        "capture_rate = 100, rewards = { xp = 20, currencies.gold = 3 }",
    );
    let pack = format!(
        "currencies.gold.name = \"Gold\"\nitems.net = {{ name = \"Net\", effect = \"capture\", bonus = 1000 }}\n{pack}"
    );
    let mut table = Table::of(
        &pack.replace("items.salve = 2", "items.net = 1"),
        "yard yard",
    );
    table.pick(&[
        "On to", "Items", "Net", "Rat 1", "Jab", "Rat 2", "Jab", "Rat 2",
    ]);
    table.shows("Hero reaches level 2.").pick(&["Make camp"]);
    table.shows("Hero L2").shows("3 Gold").shows("Rat L1");
}

#[test]
fn a_lost_fight_is_tried_again_after_a_rest() {
    let pack = YARD
        .replace("max_hp = 40", "max_hp = 2")
        .replace("bench = [\"squire\"], ", "");
    let mut table = Table::of(&pack, "yard yard");
    table
        .pick(&["On to", "Pass"])
        .shows("Victory for pests")
        .pick(&["Make camp"]);
    table
        .shows("Fight 1 of 2")
        .point("Try The Yard again")
        .shows("every member is downed");
    table.pick(&["Rest", "Try"]).shows("Hero's turn");
}

#[test]
fn marked_encounters_become_a_campaign_in_that_order_which_can_be_extended() {
    let mut table = Table::built_in("catcher --seed 7");
    table
        .point("Burdock")
        .press("Space")
        .point("The Ford")
        .press("Space")
        .shows("[2] The Ford");
    table.press("Enter").shows("▸ Burdock Lane · The Ford");

    let mut table = Table::built_in("catcher --seed 7");
    table
        .point("Burdock")
        .press("Space Enter")
        .pick(&["On to"])
        .finish_by_ai();
    table.pick(&["Make camp"]).shows("The campaign is won!");
    table
        .pick(&["Fight on", "The Ford"])
        .shows("Fight 2 of 2")
        .shows("On to The Ford");
}

#[test]
fn encounters_may_be_given_by_name_and_a_battle_opens_with_its_caveats() {
    let pack = r#"
        skills.jab = { effect = "physical", amount = 9 }
        actors.ann = { stats = { max_hp = 9, initiative = 1 }, skills = ["jab"] }
        actors.rat.stats.max_hp = 1
        caveats.rats = { message = "Rats do not bite.", touches = ["rat"] }
        encounters.troop_1.name = "Cellar"
        encounters.troop_1.teams = [{ id = "party", control = "player", members = ["ann"] }, { id = "troop", members = ["rat"] }]"#;
    Table::of(pack, "cellar").shows("Caveat: Rats do not bite.");
    let mut table = Table::of(pack, "cellar CELLAR");
    table.shows("On to Cellar");
    table.press("Enter").shows("Caveat: Rats do not bite.");
    table.press("u").lacks("Caveat");
    table.press("Enter").shows("Caveat: Rats do not bite.");
}
