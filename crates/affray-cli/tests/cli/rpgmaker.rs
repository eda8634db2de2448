//! An RPG Maker project in the place of a pack.

use crate::support::*;

fn with_project() -> Folder {
    let files = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../affray-rpgmaker/example/data"
    ))
    .unwrap()
    .map(Result::unwrap);
    files.fold(Folder::new(), |folder, file| {
        folder.with(
            &format!("game/data/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        )
    })
}

fn with_plugin_formula() -> Folder {
    let folder = with_project();
    let skills = std::fs::read_to_string(folder.path("game/data/Skills.json")).unwrap();
    folder.with(
        "game/data/Skills.json",
        skills.replace("a.atk * 2 - b.def", "a.slime()"),
    )
}

#[test]
fn the_pack_that_is_written_out_plays_as_the_project_does() {
    let folder = with_project();
    assert_has(&folder.ok("import game pack").out, "5 encounters");
    let [project, pack] =
        ["game", "pack"].map(|own| folder.ok(&format!("run {own} troop_5 --seed 3 --json")).out);
    assert_eq!(project, pack);
    assert_has(&folder.exits(1, "import game pack").err, "pack");
    assert_has(
        &folder.exits(1, "import pack other").err,
        "there is no RPG Maker project here",
    );
}

#[test]
fn troops_are_listed_and_taken_by_their_names() {
    let folder = with_project();
    assert_has(&folder.exits(1, "sim game").err, "`troop_5` (Old Pike)");
    assert_has(&folder.ok("sim game Bog_Rat*2 --battles 5 --breakdown --set encounters.troop_1.name=Bog_Rat*2").out, "Tamsin (actor_1)");
}

#[test]
fn only_a_fight_with_a_skill_that_was_not_read_is_unreliable() {
    let folder = with_plugin_formula();
    assert_has(
        &folder.ok("check game").out,
        "not understood: Skills > 0012 Mud: its formula `a.slime()`",
    );
    let is_unreliable = |troop| {
        folder
            .ok(&format!("sim game {troop} --battles 5 --json"))
            .json()["played"]["is_unreliable"]
            == true
    };
    assert_eq!(["troop_1", "troop_3"].map(is_unreliable), [false, true]);
}
