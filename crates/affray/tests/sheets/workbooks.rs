//! What only xlsx has: tabs, formats, formulas and a zip around them.

use std::io::{Cursor, Read, Write};

use affray::limits;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{assert_reads, assert_says};

type Files = [(&'static str, Vec<u8>); 1];

/// A tab `Skills` with one skill, whose cell C2 is under this header.
fn skill(
    header: &str,
    fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>,
) -> Files {
    let mut workbook = Workbook::new();
    let tab = workbook.add_worksheet().set_name("Skills").unwrap();
    tab.write_row(0, 0, ["id", "effect", header]).unwrap();
    fill(tab.write_row(1, 0, ["mend", "heal"]).unwrap()).unwrap();
    [("game.xlsx", workbook.save_to_buffer().unwrap())]
}

fn formatted(header: &str, number: f64, format: &str) -> Files {
    skill(header, |tab| {
        tab.write_number_with_format(1, 2, number, &Format::new().set_num_format(format))
    })
}

fn mend(key: &str) -> String {
    format!("[skills.mend]\neffect = 'heal'\n{key}")
}

/// Tabs that each hold one actor, called like the tab.
fn tabs(file: &'static str, names: &[impl AsRef<str>]) -> Files {
    let mut workbook = Workbook::new();
    for name in names.iter().map(AsRef::as_ref) {
        let tab = workbook.add_worksheet().set_name(name).unwrap();
        tab.write_row_matrix(0, 0, [["id", "stats.max_hp"], [name, "1"]])
            .unwrap();
    }
    [(file, workbook.save_to_buffer().unwrap())]
}

/// The same workbook, with the XML of its first tab changed.
fn edited(files: Files, edit: impl Fn(String) -> String) -> Files {
    edited_in("sheet1.xml", files, edit)
}

fn edited_in(file: &str, [(name, bytes)]: Files, edit: impl Fn(String) -> String) -> Files {
    let mut old = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut part, mut xml) = (old.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        let path = part.name().unwrap();
        let xml = if path.ends_with(file) { edit(xml) } else { xml };
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        new.start_file(path, stored).unwrap();
        new.write_all(xml.as_bytes()).unwrap();
    }
    [(name, new.finish().unwrap().into_inner())]
}

#[test]
fn a_number_means_what_its_format_shows() {
    assert_reads(&formatted("accuracy", 0.57, "0%"), &mend("accuracy = 57"));
    assert_reads(
        &formatted("accuracy", 1.0, "0.00%"),
        &mend("accuracy = 100"),
    );
    assert_reads(
        &formatted("accuracy", 57.0, "0\"%\""),
        &mend("accuracy = 57"),
    );
    assert_reads(
        &formatted("turn_fraction", 0.57, "0%"),
        &mend("turn_fraction = 0.57"),
    );
    assert_reads(
        &formatted("turn_fraction", 1.125, "General"),
        &mend("turn_fraction = 1.125"),
    );
    assert_reads(&formatted("power", 1200.0, "#,##0"), &mend("power = 1200"));
    assert_reads(&formatted("name", 7.0, "000"), &mend("name = '007'"));
    assert_reads(&formatted("name", 12.0, "General"), &mend("name = '12'"));
    assert_reads(
        &skill("evadable", |tab| tab.write(1, 2, true)),
        &mend("evadable = true"),
    );
}

#[test]
fn a_formula_is_its_stored_value() {
    let stored = |value: &str| {
        skill("power", |tab| {
            tab.write(1, 2, Formula::new("=0.1*3*10").set_result(value))
        })
    };
    assert_reads(&stored("3.0000000000000004"), &mend("power = 3"));
    assert_says(
        &stored("#DIV/0!"),
        &[
            "game.xlsx, tab Skills, row 2, column C: error: skills.mend.power",
            "#DIV/0!",
        ],
    );
    let unsaved = edited(stored("3"), |xml| xml.replace("</f><v>3</v>", "</f><v/>"));
    assert_says(
        &unsaved,
        &["row 2, column C: error", "saved without its value"],
    );
}

#[test]
fn a_formula_of_0_only_counts_in_a_workbook_that_was_calculated() {
    let marked = |header, mark| {
        let files = skill(header, |tab| tab.write(1, 2, Formula::new("=2-2")));
        edited_in("workbook.xml", files, |xml| {
            xml.replace("fullCalcOnLoad=\"1\"", mark)
        })
    };
    for mark in [
        "fullCalcOnLoad=\"1\"",
        "fullCalcOnLoad='true'",
        "calcOnSave=\"0\"",
    ] {
        assert_says(
            &marked("power", mark),
            &["row 2, column C: error", "recalculate"],
        );
        assert_reads(&marked("notes", mark), &mend(""));
    }
    assert_reads(&marked("power", ""), &mend("power = 0"));
}

#[test]
fn a_date_is_refused() {
    assert_says(
        &formatted("hits", 46_058.0, "d-mmm"),
        &["row 2, column C: error", "has made a date"],
    );
}

#[test]
fn merged_cells_are_refused_where_they_are_read() {
    let merged = |header| {
        skill(header, |tab| {
            tab.merge_range(1, 2, 3, 2, "5", &Format::new())
        })
    };
    assert_says(
        &merged("power"),
        &["row 2, column C: error", "C2:C4 are merged"],
    );
    assert_reads(&merged("notes"), &mend(""));
}

#[test]
fn a_tab_is_the_table_of_its_name_or_else_of_its_file() {
    assert_reads(
        &tabs("game.xlsx", &["Actors", "Notes", "_calc"]),
        "actors.Actors.stats.max_hp = 1",
    );
    assert_reads(
        &tabs("actors.xlsx", &["Heroes", "Foes"]),
        "[actors]\nHeroes.stats.max_hp = 1\nFoes.stats.max_hp = 1",
    );
    assert_says(
        &tabs("game.xlsx", &["Actors", "Ideas"]),
        &["tab Ideas", "warning", "not read"],
    );
    assert_says(
        &tabs("game.xlsx", &["Actors", "Skils"]),
        &["tab Skils", "error", "did you mean `skills`?"],
    );
    assert_says(
        &tabs("game.xlsx", &["Sheet1"]),
        &["tab Sheet1", "error", "named after no table"],
    );
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let files = skill("power", |tab| tab.write(1_048_575, 16_383, "oops"));
    assert_says(&files, &["row 1048576, column XFD: warning", "no header"]);
}

#[test]
fn what_is_too_large_or_no_workbook_is_refused() {
    assert_says(
        &[("game.xlsx", "id,name")],
        &["game.xlsx: this cannot be read as a workbook"],
    );

    let names = Vec::from_iter((0..=limits::TABS).map(|tab| format!("t{tab}")));
    assert_says(&tabs("actors.xlsx", &names), &["256 tabs"]);

    let long = "a".repeat(32_000);
    let repeated = skill("name", |tab| {
        tab.write_column(1, 2, vec![long.as_str(); 1_100])
    });
    assert_says(&repeated, &["cells may hold 32 MiB"]);
}

#[test]
fn a_zip_bomb_is_refused_whatever_size_it_states() {
    let stating = |size: u32| {
        let [(name, mut bytes)] = skill("power", |tab| tab.write(1, 2, 3));
        // In the zip's directory, a part's unzipped size stands 22 bytes before its name.
        let part = b"xl/worksheets/sheet1.xml";
        let at = bytes
            .windows(part.len())
            .rposition(|found| found == part)
            .unwrap()
            - 22;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        [(name, bytes)]
    };
    assert_says(
        &stating(limits::UNZIPPED_BYTES as u32),
        &["unzip to 64 MiB"],
    );
    assert_says(
        &stating(10),
        &["cannot be read as a workbook", "larger than"],
    );
}
