use ratatui::style::{Color, Modifier};

use super::{Table, YARD};

#[test]
fn no_size_of_window_breaks_a_screen_or_hides_its_menu() {
    let screens = [
        ("classic", ""),
        ("classic dragon", "Enter"),
        ("classic marsh mine", "3"),
        ("skirmish customs_house", "Enter m Tab"),
        ("skirmish flats", ""),
        ("skirmish arrest", "i ?"),
        ("dungeon nest", "s"),
        ("catcher lane", "L"),
    ];
    for (line, keys) in screens {
        let mut table = Table::built_in(&format!("{line} --seed 7"));
        table.press(keys);
        let label: String = table.app.menu.entries[table.app.cursor()]
            .label
            .chars()
            .take(4)
            .collect();
        for width in [1, 2, 29, 30, 31, 47, 63, 64, 68, 130] {
            for height in [1, 11, 12, 13, 16, 19, 30] {
                table.size = (width, height);
                let screen = table.screen();
                if width >= 30 && height >= 12 && table.app.overlay.is_none() {
                    assert!(screen.contains(&label), "{screen}");
                }
            }
        }
        table.size = (29, 24);
        table.shows("Too small");
    }
}

#[test]
fn any_keys_at_any_size_leave_the_game_standing() {
    let keys = "Enter Enter Enter Esc Up Down Down Left Right Tab Home End PageUp PageDown Space a e m i u L ? + 1 2 3 9";
    let (keys, mut dice) = (Vec::from_iter(keys.split(' ')), fastrand::Rng::with_seed(2));
    for line in [
        "classic",
        "catcher lane ford",
        "skirmish customs_house",
        "skirmish night_tide flats",
        "dungeon nest belfry",
    ] {
        let mut table = Table::built_in(&format!("{line} --seed 7"));
        for _ in 0..150 {
            table.size = (dice.u16(25..100), dice.u16(10..32));
            table
                .tap(dice.choice(&keys).unwrap())
                .wait(dice.u64(..1500))
                .screen();
        }
        if table.app.game.is_some() {
            let state = table.tap("Esc s Ctrl-u end Enter").state();
            table.reopen("--resume end").unwrap();
            assert_eq!(table.state(), state);
        }
    }
}

#[test]
fn a_large_battle_scrolls_to_the_target() {
    let mut table = Table::of(&YARD.replace("count = 2", "count = 300"), "");
    table
        .pick(&["Jab"])
        .lacks("Rat 300")
        .press("End")
        .shows("» Rat 300")
        .lacks("Rat 150");
}

#[test]
fn the_log_scrolls_back_to_its_first_line_and_no_further() {
    let mut table = Table::of(YARD, "");
    table.size = (80, 20);
    (0..6).for_each(|_| _ = table.press("e"));
    table
        .lacks("Round 1")
        .press(&"PageUp ".repeat(30))
        .shows("Round 1")
        .lacks("(16/40 HP)");
    table.press("PageDown").lacks("Round 1");
    table
        .press("L End")
        .shows("(16/40 HP)")
        .press("Home")
        .shows("Round 1");
    table.press("Esc e").shows("(12/40 HP)");
}

#[test]
fn a_packs_names_neither_steer_the_terminal_nor_push_a_frame_aside() {
    let name = format!(r"\u001b[2J\u202e\n{}", "鼠".repeat(60));
    let mut table = Table::of(&YARD.replace("name = \"", &format!("name = \"{name}")), "");
    for (keys, width) in [("1", 80), ("1", 81), ("i", 82), ("Esc 2", 83)] {
        table.size = (width, 24);
        let screen = table.press(keys).shows("�[2J� 鼠").screen();
        assert!(!screen.contains(['\u{1b}', '\u{202e}']));
        for row in screen
            .lines()
            .filter(|row| row.starts_with(['│', '╭', '╰']))
        {
            assert!(row.ends_with(['│', '╮', '╯']), "{screen}");
        }
    }
}

#[test]
fn without_colour_the_cursor_is_still_plain_to_see() {
    let mut table = Table::of(YARD, "");
    assert!(
        table
            .buffer(true)
            .content
            .iter()
            .any(|cell| cell.fg != Color::Reset)
    );
    let cells = table.buffer(false).content;
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
    let reversed = cells
        .iter()
        .filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(
        reversed
            .map(|cell| cell.symbol())
            .collect::<String>()
            .contains("1 Jab")
    );
}

#[test]
fn help_lists_the_keys_and_scrolls_in_a_small_window() {
    let mut table = Table::of(YARD, "");
    table.size = (80, 12);
    table
        .press("?")
        .shows("Go back")
        .lacks("Ctrl-C")
        .press(&"j".repeat(30))
        .shows("Ctrl-C");
    table.press("Esc").shows("Hero's turn");
}
