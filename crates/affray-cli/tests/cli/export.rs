//! `affray export`, and the other commands on a pack that has sheets.

use std::fs;

use affray::Ruleset;

use crate::support::{Folder, assert_has};

#[test]
fn every_built_in_pack_gives_the_same_battles_once_exported() {
    let folder = Folder::new();
    for name in affray_packs::names() {
        let original = Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap();
        for format in ["csv", "xlsx"] {
            let copy = format!("{name}-{format}");
            folder.ok(&format!("export {name} {copy} --format {format}"));
            let rest = fs::read_to_string(folder.path(&copy).join("pack.toml")).unwrap();
            assert!(
                !rest.contains("[actors") && !rest.contains("[skills"),
                "{rest}"
            );
            assert_eq!(
                Ruleset::load(folder.path(&copy)).unwrap().pack(),
                original.pack()
            );
            for encounter in original.pack().encounters.keys() {
                let battle =
                    |pack: &str| folder.ok(&format!("run {pack} {encounter} --seed 7 --json"));
                let (copied, expected) = (battle(&copy), battle(name));
                assert_eq!((copied.out, copied.err), (expected.out, expected.err));
            }
        }
    }
}

#[test]
fn nothing_is_written_over() {
    let folder = Folder::new().with("out/actors.csv", "mine");
    assert_has(
        &folder.exits(1, "export yard.toml out").err,
        "it already holds actors.csv",
    );
    assert_has(
        &folder.exits(1, "export yard.toml moat.toml").err,
        "it is a file",
    );
    assert_eq!(
        fs::read_to_string(folder.path("out/actors.csv")).unwrap(),
        "mine"
    );
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);
}

#[test]
fn a_pack_with_sheets_is_copied_as_it_is_and_its_replay_needs_none_of_them() {
    let folder = Folder::new();
    folder.ok("export classic game --format xlsx");
    let folder = folder.with("game/more/currencies.csv", "\u{feff}id;name\nsou;Pièce\n");
    folder.ok("new copy --from game");
    for file in ["pack.xlsx", "more/currencies.csv"] {
        let bytes = |pack: &str| fs::read(folder.path(pack).join(file)).unwrap();
        assert_eq!(bytes("copy"), bytes("game"));
    }
    let played = folder.ok("run copy dragon --seed 1 --json --record battle.json");
    fs::remove_dir_all(folder.path("copy")).unwrap();
    assert_eq!(folder.ok("replay battle.json --json").out, played.out);
}
