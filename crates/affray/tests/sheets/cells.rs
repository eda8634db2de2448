//! A cell is read as what the pack wants at its key.

use crate::{assert_reads, assert_says};

/// One skill that heals, with one more cell, in a file with semicolons.
fn skill(header: &str, cell: &str) -> [(&'static str, String); 1] {
    let cell = cell.replace('"', "\"\"");
    [(
        "skills.csv",
        format!("id;effect;{header}\nmend;heal;\"{cell}\"\n"),
    )]
}

#[track_caller]
fn assert_cell(header: &str, cell: &str, toml: &str) {
    assert_reads(
        &skill(header, cell),
        &format!("[skills.mend]\neffect = 'heal'\n{header} = {toml}"),
    );
}

#[track_caller]
fn assert_refused(header: &str, cell: &str, cause: &str) {
    assert_says(
        &skill(header, cell),
        &["skills.csv, row 2, column C: error", cause],
    );
}

#[test]
fn text_stays_text_however_much_it_looks_like_a_number() {
    assert_reads(
        &[("skills.csv", "id,effect,name\n007,heal,12.0\n12,heal,TRUE\n\"=\"\"008\"\"\",heal,Crème brûlée\n")],
        "[skills]\n007 = { effect = 'heal', name = '12.0' }\n12 = { effect = 'heal', name = 'TRUE' }
        008 = { effect = 'heal', name = 'Crème brûlée' }",
    );
    assert_cell(
        "text",
        "[strong:{actor}], at last",
        "'[strong:{actor}], at last'",
    );
}

#[test]
fn numbers_may_be_typed_in_any_unambiguous_way() {
    for (cell, number) in [
        ("12.0", "12"),
        ("12,0", "12"),
        (" +12 ", "12"),
        ("−12", "-12"),
        ("1 200", "1200"),
        ("1\u{202f}200", "1200"),
        ("1'200", "1200"),
        ("1,200,000", "1200000"),
        ("1.200.000", "1200000"),
        ("1.200,00", "1200"),
        ("1,200.00", "1200"),
        ("1.2E+03", "1200"),
    ] {
        assert_cell("power", cell, number);
    }
    assert_cell("turn_fraction", "0,5", "0.5");
    assert_cell("turn_fraction", "0,125", "0.125");
}

#[test]
fn a_mark_before_three_digits_is_only_read_where_commas_part_the_cells() {
    assert_refused("power", "1,200", "`1,200` could mean 1200 or 1.2;");
    assert_refused("power", "1.000", "`1.000` could mean 1000 or 1;");
    assert_reads(
        &[(
            "skills.csv",
            "id,effect,power,turn_fraction\nmend,heal,\"1,200\",1.125",
        )],
        "skills.mend = { effect = 'heal', power = 1200, turn_fraction = 1.125 }",
    );
    assert_says(
        &[("skills.csv", "id,effect,turn_fraction\nmend,heal,\"1,125\"")],
        &["could mean 1125 or 1.1250;"],
    );
}

#[test]
fn what_is_no_number_is_named() {
    assert_refused("max_pp", "12 HP", "expected a whole number, found `12 HP`");
    assert_refused(
        "power",
        "12 HP",
        "expected an operator such as `+`, found `HP`",
    );
    assert_refused("max_pp", "1,20,0", "expected a whole number");
    assert_refused(
        "power",
        "12,5",
        "expected a whole number, found the number 12.5",
    );
    assert_refused("max_pp", "03-Apr", "found `03-Apr`");
    assert_refused("power", "03-Apr", "no actor has a stat or resource `Apr`");
    assert_refused("power", "=B2*2", "a spreadsheet's formula as text");
    assert_refused("name", "#REF!", "holds the error #REF!");
}

#[test]
fn a_percent_sign_means_what_the_key_needs() {
    assert_cell("accuracy", "35%", "35");
    assert_cell("accuracy", "35,00 %", "35");
    assert_cell("turn_fraction", "35%", "0.35");
    assert_cell("amount", "35%", "'35%'");
    assert_refused("max_pp", "35%", "found the percent 35%");
    assert_refused(
        "power",
        "35%",
        "expected a whole number or a formula, found 35%",
    );
    assert_refused("accuracy", "0.35", "for 35% write 35");
    assert_cell("accuracy", "2.5%", "'2.5%'");
    assert_says(
        &[("actors.csv", "id,stats.max_hp,capture_rate\nrat,9,2.5%")],
        &["expected a whole percent, found 2.5%"],
    );
    assert_reads(
        &[
            ("monster_ai.csv", "key,value\nambush_chance,57%"),
            ("actors.csv", "id,stats.max_hp,stats.crit\nrat,9,5%"),
        ],
        "monster_ai.ambush_chance = 0.57\nactors.rat.stats = { max_hp = 9, crit = 5 }",
    );
}

#[test]
fn a_modifier_in_percent_needs_its_sign() {
    let sheet = |cell| {
        [(
            "statuses.csv",
            format!("id,duration,modifiers.atk\nrage,Battle,{cell}"),
        )]
    };
    assert_reads(
        &sheet("'+25%"),
        "statuses.rage = { duration = 'battle', modifiers.atk = '+25%' }",
    );
    assert_says(&sheet("25%"), &["25% needs its sign"]);
}

#[test]
fn flags_and_words_may_be_in_any_case() {
    for (cell, flag) in [
        ("TRUE", "true"),
        ("Yes", "true"),
        ("x", "true"),
        ("no", "false"),
        ("FALSCH", "false"),
    ] {
        assert_cell("evadable", cell, flag);
    }
    assert_refused("evadable", "maybe", "expected yes or no, found `maybe`");
    assert_cell("target", "All Allies", "'all_allies'");
    assert_refused("target", "singel", "did you mean `single`?");
}

#[test]
fn a_list_is_one_cell_or_numbered_columns() {
    for cell in ["a, b", "a;b;", "a | b", "a\nb", "[\"a\", 'b']"] {
        assert_cell("motives", cell, "['a', 'b']");
    }
    assert_reads(
        &[(
            "skills.csv",
            "id,effect,motives.10,motives.1,motives[2]\nmend,heal,c,a,",
        )],
        "skills.mend = { effect = 'heal', motives = ['a', 'c'] }",
    );
    assert_cell("range", "1, 5", "[1, 5]");
    assert_refused(
        "range",
        "1,5",
        "could be one number or two; write 1.5 or [1, 5]",
    );
}

#[test]
fn a_list_of_tables_is_numbered_columns_or_toml() {
    const BURN: &str = "statuses.burn.duration = 2\n";
    let toml = format!(
        "{BURN}skills.ember = {{ effect = 'debuff', applies = [{{ status = 'burn', chance = 35 }}] }}"
    );
    for sheet in [
        "id,effect,applies.0.status,applies.0.chance,applies.1.status\nember,debuff,burn,35%,",
        "id,effect,applies.status,applies.chance\nember,debuff,burn,35",
        "id;effect;applies\nember;debuff;[{ status = 'burn', chance = 35 }]",
        "id;effect;applies\nember;debuff;{ status = 'burn', chance = 35 }",
    ] {
        assert_reads(&[("a.toml", BURN), ("skills.csv", sheet)], &toml);
    }
    assert_refused("applies", "[{ status = “burn” }]", "a curly quote");
    assert_refused("effects", "heal", "give each key a column");
}

#[test]
fn free_form_data_is_a_number_only_when_spelt_plainly() {
    for (cell, value) in [
        ("7", "7"),
        ("007", "'007'"),
        ("1.10", "'1.10'"),
        ("0.5", "0.5"),
        ("TRUE", "true"),
        ("[1, 2]", "[1, 2]"),
        ("[wip]", "'[wip]'"),
    ] {
        assert_cell("meta.frameRate", cell, value);
    }
}

#[test]
fn between_commas_a_point_may_part_the_thousands_of_an_amount() {
    for key in ["power", "amount"] {
        let sheet = format!("id,effect,{key}\nmend,heal,3.000");
        assert_says(
            &[("skills.csv", sheet)],
            &["row 2, column C", "`3.000` could mean 3000 or 3;"],
        );
    }
    assert_reads(
        &[(
            "skills.csv",
            "id,effect,power,turn_fraction\nmend,heal,3.00,1.500",
        )],
        "skills.mend = { effect = 'heal', power = 3, turn_fraction = 1.5 }",
    );
}

#[test]
fn an_error_in_any_language_is_neither_a_name_nor_a_comment() {
    let sheet = |row: String| [("actors.csv", format!("id;name;stats.max_hp\n{row};5"))];
    for error in [
        "#NV",
        "#N/D",
        "#BEZUG!",
        "#¿NOMBRE?",
        "#ДЕЛ/0!",
        "#CALC!",
        "Err:502",
        "Fehler:522",
        "Err :508",
    ] {
        assert_says(
            &sheet(format!("{error};Rat")),
            &["row 2, column A: error", error],
        );
        assert_says(
            &sheet(format!("rat;{error}")),
            &["row 2, column B: error", error],
        );
    }
    for comment in ["#BOSSES", "#TODO!", "# WOW!", "#why?", "###"] {
        assert_reads(&sheet(format!("{comment};Rat")), "");
    }
    for name in ["#1!", "Room:502"] {
        let rat = format!("actors.rat = {{ name = '{name}', stats.max_hp = 5 }}");
        assert_reads(&sheet(format!("rat;{name}")), &rat);
    }
}
