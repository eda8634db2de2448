use super::Table;

const HILL: &str = r#"
    statuses.warded = { name = "Warded", duration = "battle" }
    statuses.wet = { name = "Wet", duration = "battle" }
    rules.tiles.h = { name = "Hill", height = 1 }
    rules.tiles.b = { name = "Bog", cost = 2, statuses = ["wet"] }
    rules.tiles.x = { name = "Crate", wall = true, blocks_sight = false, cover = 25 }
    skills.stab = { name = "Stab", effect = "physical", power = "1 + target.angle / 90", range = 1 }
    actors.ann = { name = "Ann", stats = { max_hp = 30, initiative = 9 }, skills = ["stab"], movement = 4 }
    actors.post = { name = "Post", stats.max_hp = 30, movement = 0, auras = [{ status = "warded", within = 1 }] }
    encounters.hill.map = "..hb....\n...x...."
    encounters.hill.teams = [
      { id = "party", control = "player", members = [{ actor = "ann", at = [0, 0], facing = "south" }] },
      { id = "foes", members = [{ actor = "post", at = [6, 0], facing = "west" }] },
    ]
"#;

#[test]
fn height_facing_and_auras_have_signs_and_tiles_a_legend() {
    let mut table = Table::of(HILL, "");
    table
        .point("End")
        .shows("A↓· h¹bb· ░ P←░")
        .shows("· · · xx· · ░ ·");
    table
        .shows("bb Bog xx Crate")
        .shows("h¹ Hill ░ Aura")
        .shows("░Warded");
    table.press("m ll").shows("[2, 0]: Hill (height 1).");
    table.press("l").shows("[3, 0]: Bog (costs 2, gives Wet).");
    table.press("h Enter").shows("A→bb");
    table.press("i").shows("Faces east · On Hill (height 1)");
    table.point("Post").shows("Aura: Warded to allies within 1");
    table.point("Crate").shows("cover 25 · impassable");
}

#[test]
fn a_tile_that_is_laid_in_the_battle_is_drawn_and_explained() {
    let pack = HILL.replace(r#"["stab"]"#, r#"["dig"]"#)
        + r#"rules.tiles.o = { name = "Pit", height = -1 }
        skills.dig = { name = "Dig", side = "enemy", effect = "terrain", tile = "o" }"#;
    let mut table = Table::of(&pack, "");
    table.lacks("Pit").pick(&["Dig", "Post"]).shows("o₁ Pit");
}

#[test]
fn a_line_is_listed_from_the_front_with_its_ranks() {
    let pack = r#"
        skills.hook = { name = "Hook", can_target = "target.rank >= 2", effect = "push", amount = -1 }
        actors.ann = { name = "Ann", stats = { max_hp = 30, initiative = 9 }, skills = ["hook"] }
        actors.oaf = { name = "Oaf", stats.max_hp = 9 }
        actors.wit = { name = "Wit", stats.max_hp = 9 }
        encounters.lane.teams = [{ id = "party", control = "player", members = ["ann"] }, { id = "foes", members = ["oaf", "wit"] }]
    "#;
    let mut table = Table::of(pack, "");
    table.shows("1. Oaf").shows("2. Wit").pick(&["Hook", "Wit"]);
    let screen = table.screen();
    assert!(screen.find("1. Wit").unwrap() < screen.find("2. Oaf").unwrap());
}

#[test]
fn the_look_ahead_of_a_move_does_not_tell_whether_a_reaction_will_stop_it() {
    let guard = r#"triggers = [{ before = "step", of = "enemy", effect = "cancel" }], auras"#;
    let mut table = Table::of(
        &HILL.replace("auras", guard).replace("[6, 0]", "[3, 0]"),
        "",
    );
    table.press("m ll").shows("From there, Stab reaches Post.");
    table.press("Enter");
    let ann = table.app.battle().unwrap().actor("ann").unwrap();
    assert_eq!(ann.at(), Some([0.0, 0.0].into()));
}
