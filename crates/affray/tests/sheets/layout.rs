//! Headers and rows, as people keep them.

use affray::limits;

use crate::{assert_reads, assert_says, load};

const PESTS: &str = "[actors]
rat = { name = 'Rät, the', stats = { max_hp = 12, atk = 3 } }
bat = { stats = { max_hp = 7 } }";

fn actors(sheet: &str) -> [(&str, &str); 1] {
    [("actors.csv", sheet)]
}

#[test]
fn untidy_sheets_give_the_same_pack() {
    for sheet in [
        "id,name,stats.max_hp,stats.atk\nrat,\"Rät, the\",12,3\nbat,,7,\n",
        "\u{feff}id;name;stats.max_hp;stats.atk\r\nrat;Rät, the;12,0;3\r\nbat;;7;",
        "id\tname\tstats.max_hp\tstats.atk\rrat\tRät, the\t12\t3\rbat\t\t7\t\r",
        "sep=;\nid;name;stats.max_hp;stats.atk\nrat;Rät, the;12;3\nbat;;7;",
        "Stats . Max HP ; NAME;Stats.ATK; ID \n12 ; Rät, the ;3; rat\n7;; ;bat",
        "Pests, big, small, and tiny\n\n;;;;\n;id;name;stats.max_hp;stats.atk\n\n;rat;Rät, the;12;3\n;;;;\n;bat;;7;\n\n",
        "id;Designer notes;name;stats.max_hp;stats.atk;# dps\nrat;\"two\nlines\";Rät, the;12;3;#DIV/0!\n;check;;;;\nbat;;;7;;",
        "id;name;stats.max_hp;stats.atk\nrat;Rät, the;12;3\n# Fliers\nid;name;stats.max_hp;stats.atk\nbat;;7;\n#Total;;19;3",
    ] {
        assert_reads(&actors(sheet), PESTS);
    }
}

#[test]
fn a_later_problem_names_the_row_as_a_spreadsheet_counts_it() {
    let error = load(&actors(
        "Pests\n\nid,name,stats.max_hp,skills\nrat,\"a\nb\",12,\n\nbat,Bat,7,bite\n",
    ));
    assert_eq!(
        error.unwrap_err().to_string(),
        "actors.csv, row 6, column D: error: actors.bat.skills.0: unknown skill `bite`
   6 | bat | Bat | 7 | bite
     |                 ^^^^"
    );
}

#[test]
fn a_misspelt_header_is_no_notes_column() {
    for (header, hint) in [
        ("skils", "did you mean `skills`?"),
        ("Skill 1", "did you mean `skills.1`?"),
        ("Stats Atk", "did you mean `stats.atk`?"),
        ("Luck", "if it is a stat, write `stats.luck`"),
        ("ai.fallback.skil", "did you mean `skill`?"),
        ("levle (see notes)", "unknown key"),
        ("level.max", "`level` is a single value"),
    ] {
        let sheet = format!("id,stats.max_hp,{header}\nrat,12,\nbat,7,");
        assert_says(&actors(&sheet), &["row 1, column C: error", hint]);
    }
}

#[test]
fn what_stands_twice_names_both_places() {
    assert_says(
        &actors("id,stats.max_hp\nrat,1\nbat,2\nrat,3"),
        &["row 4, column A", "already defined in row 2"],
    );
    assert_says(
        &actors("id,stats.max_hp,Stats.Max HP\nrat,1,2"),
        &["row 1, column C", "column B is `stats.max_hp` already"],
    );
    assert_says(
        &actors("id,stats.max_hp,types,types.0\nrat,1,a,b"),
        &["row 2, column D", "at actors.csv, row 2, column C"],
    );
    assert_says(
        &[("rules.csv", "key,value\nhistory,1\nHistory,2")],
        &["row 3, column B", "at rules.csv, row 2, column B"],
    );
}

#[test]
fn rows_that_do_not_fit_the_header_are_named() {
    assert_says(
        &actors("id,name,stats.max_hp\nrat,Rat, the,12"),
        &["row 2, column D: error", "4 cells and the header has 3"],
    );
    assert_says(
        &actors("id,stats.max_hp,name\nrat,12"),
        &["row 2, column C: warning", "2 cells and the header has 3"],
    );
    assert_says(
        &actors("id,,stats.max_hp\nrat,3,12\nbat,4,7"),
        &["row 2, column B: warning", "no header"],
    );
    assert_says(
        &actors("id,stats.max_hp\n,12"),
        &["row 2, column A: error", "nothing to name it"],
    );
    assert_says(
        &actors("id,stats.max_hp\n#N/A,12"),
        &["row 2, column A: error", "#N/A"],
    );
    assert_says(
        &actors("id,stats.max_hp\nrat,12\nTotal,12"),
        &["row 3, column A: error", "could be sums"],
    );
    assert_says(
        &actors("name,stats.max_hp\nrat,12"),
        &["no row has the header `id`"],
    );
}

#[test]
fn an_entry_sorted_above_the_header_is_not_lost_in_silence() {
    assert_says(
        &actors("bat,7\nid,stats.max_hp\nrat,12"),
        &["row 1, column A: warning", "taken for a title"],
    );
}

#[test]
fn an_open_quote_does_not_swallow_the_rows_below() {
    for rest in ["bat,7,Bat\n", "bat,7,\"Bat\"\n"] {
        let sheet = format!("id,stats.max_hp,name\nrat,12,\"Rat\n{rest}");
        assert_says(
            &actors(&sheet),
            &["actors.csv: row 2, column C", "not closed"],
        );
    }
}

#[test]
fn a_chart_is_a_grid() {
    let toml = "[damage_types]\nfire.chart = 'kinds'\nwater.chart = 'kinds'\n";
    assert_reads(
        &[
            ("a.toml", toml),
            (
                "Chart Kinds.csv",
                "Who beats whom\nAttack \\ Defence,Grass,Deep Water,Notes\nFire,200%,50,hot\nWater,50,,\nLast checked in May,,,",
            ),
        ],
        &format!(
            "{toml}[charts.kinds]\nfire = {{ grass = 200, deep_water = 50 }}\nwater.grass = 50"
        ),
    );
    assert_says(
        &[("charts.csv", ",grass\nfire,200")],
        &["lacks the chart's id"],
    );
}

#[test]
fn a_name_in_a_header_keeps_its_capitals_when_the_pack_uses_them() {
    assert_reads(
        &[
            ("damage_types.csv", "id,chart\nFire,kinds"),
            ("charts.kinds.csv", ",Grass\nFire,200"),
            ("actors.csv", "id,description,types,stats.Max HP,stats.Luck,\"stats.\"\"Fame\"\"\"\nfern,Luck,Grass,9,1,2"),
        ],
        "damage_types.Fire.chart = 'kinds'\ncharts.kinds.Fire.Grass = 200
        actors.fern = { description = 'Luck', types = ['Grass'], stats = { max_hp = 9, luck = 1, Fame = 2 } }",
    );
}

#[test]
fn a_table_without_entries_is_keys_and_values() {
    assert_reads(
        &[
            (
                "rules.csv",
                "Key,Value,Notes\nMin damage,0,\nschedule.kind,Phases,\nhistory,,later",
            ),
            (
                "text.csv",
                "key;value\nround_started;\"\"\"\"\"\"\nskill_used;{actor} lance {skill}, voilà.",
            ),
        ],
        "rules = { min_damage = 0, schedule.kind = 'phases' }
        text = { round_started = '', skill_used = '{actor} lance {skill}, voilà.' }",
    );
}

#[test]
fn headers_and_cells_have_limits() {
    let with = |header: String| [("actors.csv", format!("id,stats.max_hp,{header}\nrat,1,1"))];
    let long = |length: usize| with(format!("meta.{}", "a".repeat(length - 5)));
    let deep = |keys: usize| with(format!("meta{}", ".a".repeat(keys - 1)));
    assert!(load(&long(limits::HEADER_LENGTH)).is_ok() && load(&deep(limits::HEADER_KEYS)).is_ok());
    assert_says(&long(limits::HEADER_LENGTH + 1), &["200 characters"]);
    assert_says(&deep(limits::HEADER_KEYS + 1), &["12 keys"]);
    assert_says(
        &actors(&format!("sep=,\n{}", "a,".repeat(limits::CELLS + 1))),
        &["1000000 cells"],
    );
}
