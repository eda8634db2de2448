use std::fs;

use super::{Table, YARD, arguments};
use crate::play::app::Exit;

fn under_way() -> Table {
    let mut table = Table::of(YARD, "");
    table.pick(&["Gamble", "Rat 1"]);
    table
}

fn files(table: &Table) -> Vec<String> {
    let entries = fs::read_dir(&table.folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_resumed_battle_goes_on_as_if_it_had_never_stopped() {
    let mut table = under_way();
    table.press("s Enter").shows("Saved in yard.save");
    let unbroken = table.finish_by_ai().state();
    table.reopen("--resume yard.save").unwrap();
    table.shows("Round 2").shows("Gamble 1/2 PP");
    assert_eq!(table.finish_by_ai().state(), unbroken);
}

#[test]
fn a_resumed_campaign_knows_its_route_from_camp_and_from_mid_battle() {
    let mut table = Table::built_in("catcher lane washing_line ford --seed 7");
    table.pick(&["On to"]).finish_by_ai().press("s Enter");
    table.reopen("--resume campaign.save").unwrap();
    table.shows("✓ Burdock Lane · ▸ The Washing Line · The Ford");
    table.pick(&["On to"]).press("a s Enter");
    let unbroken = table.finish_by_ai().state();
    table.reopen("--resume campaign.save").unwrap();
    assert_eq!(table.shows("Fight 2 of 3").finish_by_ai().state(), unbroken);
    assert_eq!(files(&table), ["campaign.save"]);
}

#[test]
fn no_other_file_is_overwritten_not_even_another_save() {
    let mut table = under_way();
    table.press("s Enter");
    fs::write(table.folder.path().join("notes"), "mine").unwrap();
    table.reopen("").unwrap();
    for name in ["notes", "yard.save"] {
        let before = fs::read(table.folder.path().join(name)).unwrap();
        table.press("s").shows("File: yard-2.save");
        table
            .press(&format!("Ctrl-u {name} Enter"))
            .shows(&format!("{name} is taken"))
            .press("Esc");
        assert_eq!(fs::read(table.folder.path().join(name)).unwrap(), before);
    }
}

#[test]
fn its_own_file_is_left_alone_once_something_else_has_written_it() {
    let (mut table, other) = (under_way(), Table::of(YARD, "").state());
    table.press("s Enter");
    fs::write(table.folder.path().join("yard.save"), &other).unwrap();
    table.press("s Enter").shows("yard.save is taken");
}

#[test]
fn quitting_asks_only_when_there_is_something_to_lose() {
    assert_eq!(Table::of(YARD, "").press("q").app.exit, Some(Exit::Quit));
    assert_eq!(under_way().press("s Enter q").app.exit, Some(Exit::Quit));
    assert_eq!(
        under_way().finish_by_ai().press("q").app.exit,
        Some(Exit::Quit)
    );

    let mut table = under_way();
    assert_eq!(
        table
            .press("q q")
            .shows("This game is not saved")
            .press("Esc")
            .app
            .exit,
        None
    );
    table
        .press("q s Ctrl-u nowhere/x Enter")
        .shows("no such folder");
    assert_eq!(table.app.exit, None);
    assert_eq!(table.press("Ctrl-u x Enter").app.exit, Some(Exit::Quit));
    assert_eq!(files(&table), ["x"]);

    let mut table = under_way();
    table.press("q d").app.rescue().unwrap();
    assert_eq!((table.app.exit, files(&table).len()), (Some(Exit::Quit), 0));
}

#[test]
fn ctrl_c_keeps_unsaved_play_beside_the_last_save() {
    let mut table = under_way();
    let saved = table.press("s Enter").state();
    let latest = table.press("e Ctrl-c").state();
    assert_eq!(table.app.exit, Some(Exit::Interrupt));
    table.app.rescue().unwrap();
    for (name, state) in [("yard.save", saved), ("yard-2.save", latest)] {
        table.reopen(&format!("--resume {name}")).unwrap();
        assert_eq!(table.state(), state);
    }
}

#[test]
fn an_encounters_id_cannot_choose_where_a_save_goes() {
    let table = under_way();
    assert_eq!(table.app.slot.free_name("../../.profile"), "profile.save");
}

#[test]
fn a_file_that_is_no_save_is_refused() {
    let mut table = under_way();
    fs::write(table.folder.path().join("notes"), "{}").unwrap();
    assert!(table.reopen("--resume notes").unwrap_err().contains("save"));
    assert!(
        table
            .reopen("--resume gone")
            .unwrap_err()
            .contains("no such file")
    );
}

#[test]
fn the_command_to_go_on_repeats_what_a_save_does_not_hold() {
    let args = arguments("classic dragon --set name=it's --ai enemy=search:50");
    assert_eq!(
        crate::play::resume_command(&args, 7, "my game.save".as_ref()),
        r#"affray play classic --set "name=it's" --ai enemy=search:50 --seed 7 "--resume=my game.save""#
    );
}
