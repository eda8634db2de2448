//! What is written out loads as the same pack.

use affray::Ruleset;
use affray::pack::{Actor, Pack, SheetFormat};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{load, pack_of};

/// Also checks that both formats load back. Gives the CSV folder.
#[track_caller]
fn exported(pack: &Pack) -> Vec<(String, String)> {
    let [_, csv] = [SheetFormat::Xlsx, SheetFormat::Csv].map(|format| {
        let files = pack.to_sheets(format).unwrap();
        let named = Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), bytes)));
        assert_eq!(load(&named).unwrap().pack(), pack);
        files
    });
    let text = |bytes| {
        String::from_utf8(bytes)
            .unwrap()
            .replace(['\u{feff}', '\r'], "")
    };
    csv.into_iter()
        .map(|(name, bytes)| (name, text(bytes)))
        .collect()
}

#[track_caller]
fn assert_exports(toml: &str, files: &[(&str, &str)]) {
    let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
    assert_eq!(exported(&pack_of(toml)), Vec::from_iter(files));
}

#[test]
fn each_table_is_a_sheet_in_its_short_forms() {
    assert_exports(
        "rules.min_damage = 0
        charts.kinds.fire = { grass = 200, Ice = 50 }
        damage_types.fire.chart = 'kinds'
        statuses.burn = { duration = 2, tick_hp = -1, modifiers.def = -1, tags = ['hot', 'bad'] }
        skills.ember = { effect = 'magical', range = 3, applies = [{ status = 'burn', chance = 35 }] }",
        &[
            ("rules.csv", "key,value\nmin_damage,0\n"),
            ("charts.kinds.csv", "attacker \\ defender,\"\"\"Ice\"\"\",grass\nfire,50,200\n"),
            ("damage_types.csv", "id,chart\nfire,kinds\n"),
            ("statuses.csv", "id,duration,tick_hp,modifiers.def,tags\nburn,2,-1,-1,\"hot, bad\"\n"),
            ("skills.csv", "id,range,effect,applies.0.status,applies.0.chance\nember,3,magical,burn,35\n"),
        ],
    );
}

#[test]
fn text_that_a_spreadsheet_would_run_is_guarded() {
    assert_exports(
        r#"[currencies]
        "=a" = { name = "=1+1", description = "@SUM(A1)" }
        b = { name = "+5 Sword", description = "-ish" }
        c = { name = "'=quoted", description = "\tindented" }
        d = { name = "'Tis" }"#,
        &[(
            "currencies.csv",
            "id,name,description\n'=a,'=1+1,'@SUM(A1)\nb,'+5 Sword,'-ish\nc,''=quoted,'\tindented\nd,'Tis,\n",
        )],
    );
}

#[test]
fn what_no_cell_can_hold_goes_in_toml() {
    assert_exports(
        "name = 'Game'\n[currencies]\ngold = { name = ' padded ', description = \"\\rreturn\", max = 9 }\ntotal = {}",
        &[
            ("currencies.csv", "id,max\ngold,9\n"),
            (
                "pack.toml",
                "# What the sheets beside this file do not hold.\nname = \"Game\"\n\n[currencies.gold]\nname = \" padded \"\ndescription = \"\\rreturn\"\n\n[currencies.total]\n",
            ),
        ],
    );
    let with_null = Ruleset::from_json(r#"{ "meta": { "frames": [1, null] } }"#).unwrap();
    assert_eq!(exported(with_null.pack())[0].0, "pack.json");
}

#[test]
fn a_key_with_very_many_names_gets_one_column() {
    let actor = |number: usize| {
        (
            format!("a{number}"),
            Actor::new()
                .stats([("max_hp", 1)])
                .meta([(format!("m{number}"), 1)]),
        )
    };
    let files = exported(&Pack::new().actors((0..100).map(actor)));
    assert!(
        files[0]
            .1
            .starts_with("id,meta,stats.max_hp\na0,{ m0 = 1 },1\n"),
        "{files:?}"
    );
}

fn awkward() -> impl Strategy<Value = String> {
    let pieces = [
        "=", "+", "-", "@", "'", "\"", ",", ";", "|", ".", " ", "\n", "\r", "\t", "[", "]", "{",
        "}", "%", "0", "7", "1,200", "é", "A", "a", "id", "notes", "total", "TRUE", "_x000D_",
        "_xABCD_", "\u{1}", "\u{feff}", "\\", "<&>", "_", "meta", "sep=",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..4)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_comes_back_from_any_place(texts in prop::array::uniform6(awkward()), number: f64) {
        let [id, name, stat, kind, key, value] = &texts;
        prop_assume!(kind != "meta");
        let pack = serde_json::json!({
            "meta": { key: value, "number": number },
            "charts": { id: { kind: { stat: 50 } }, "plain": { kind: { name: 200 } } },
            "actors": { id: { "name": name, "types": [kind, value], "stats": { "max_hp": 1, stat: 2 }, "meta": { key: [value], name: value } } },
        });
        if let Ok(rules) = Ruleset::from_json(pack.to_string()) {
            exported(rules.pack());
        } else {
            prop_assume!(false);
        }
    }
}
