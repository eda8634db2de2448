//! `check`, and the problems of a pack in every command.

use crate::support::{Folder, YARD, assert_has};

#[test]
fn a_sound_pack_gets_one_line() {
    let printed = Folder::new().ok("check yard.toml");
    let summary = "yard.toml is valid: 2 actors, 2 skills, 1 status, 1 encounter; 0 warnings.\n";
    assert_eq!((&*printed.out, &*printed.err), (summary, ""));
}

#[test]
fn every_error_is_given_with_its_file_and_line() {
    let pack = YARD
        .replace("power = 4", "powr = 4")
        .replace(r#"["ooze"]"#, r#"["ooz"]"#);
    let folder = Folder::new().with("bad.toml", pack);
    for task in ["check", "run", "sim"] {
        let printed = folder.exits(1, &format!("{task} bad.toml"));
        assert_eq!(printed.out, "");
        assert_has(&printed.err, "bad.toml:10:1: error: ");
        assert_has(&printed.err, "bad.toml:25:11: error: ");
        assert!(
            printed
                .err
                .ends_with("The pack was refused: 2 errors, 0 warnings.\n")
        );
    }
}

#[test]
fn warnings_go_to_standard_error_and_stop_nothing() {
    let pack = YARD.replace("tick_hp = -1", "modifiers = { atck = -1 }");
    let folder = Folder::new().with("odd.toml", pack);
    for args in ["check odd.toml", "run odd.toml", "sim odd.toml --battles 1"] {
        let printed = folder.ok(args);
        assert_has(&printed.err, "warning: statuses.poison.modifiers.atck");
        assert!(!printed.out.contains("atck"));
    }
    assert_has(&folder.ok("check odd.toml").out, "; 1 warning.");
}

#[test]
fn abilities_are_counted() {
    let one = format!("abilities.keen.modifiers.atk = 1\n{YARD}");
    let two = format!("abilities.stout.modifiers.def = 1\n{one}");
    let folder = Folder::new().with("one.toml", one).with("two.toml", two);
    assert_has(&folder.ok("check one.toml").out, "encounter, 1 ability;");
    assert_has(&folder.ok("check two.toml").out, "encounter, 2 abilities;");
}
