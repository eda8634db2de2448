//! The `toml` crate and this parser accept the same documents, and give the same values at the same places.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toml::de::{DeTable, DeValue};

use crate::pack::load::tree::{Node, Room, Value};

fn ours(node: &Node) -> String {
    let value = match &node.value {
        Value::Table(entries) => {
            let each = entries
                .iter()
                .map(|(key, node)| format!("{key}@{}={},", node.key_span.start(), ours(node)));
            format!("{{{}}}", String::from_iter(each))
        }
        Value::List(items) => format!("{:?}", Vec::from_iter(items.iter().map(ours))),
        value => format!("{value:?}"),
    };
    format!("{value}@{}+{}", node.span.start(), node.span.len())
}

fn theirs(value: &DeValue, bytes: std::ops::Range<usize>) -> String {
    let value = match value {
        DeValue::Table(entries) => {
            let mut each = Vec::from_iter(entries.iter());
            each.sort_by_key(|(key, _)| key.get_ref());
            let each = each.iter().map(|(key, value)| {
                format!(
                    "{}@{}={},",
                    key.get_ref(),
                    key.span().start,
                    theirs(value.get_ref(), value.span())
                )
            });
            format!("{{{}}}", String::from_iter(each))
        }
        DeValue::Array(items) => format!(
            "{:?}",
            Vec::from_iter(items.iter().map(|item| theirs(item.get_ref(), item.span())))
        ),
        DeValue::String(text) => format!("Text({text:?})"),
        DeValue::Datetime(moment) => format!("Text(\"{moment}\")"),
        DeValue::Boolean(flag) => format!("Bool({flag})"),
        DeValue::Integer(number) => format!(
            "Integer({})",
            i64::from_str_radix(number.as_str(), number.radix()).unwrap()
        ),
        DeValue::Float(number) => format!("Float({:?})", number.as_str().parse::<f64>().unwrap()),
    };
    format!("{value}@{}+{}", bytes.start, bytes.len())
}

/// Says whether it is sound.
#[track_caller]
fn assert_read_alike(text: &str) -> bool {
    let expected =
        DeTable::parse(text).map(|table| theirs(&DeValue::Table(table.into_inner()), 0..0));
    let read = super::parse(text, 0, &mut Room::of_pack()).map(|root| ours(&root));
    assert_eq!(read.as_ref().ok(), expected.as_ref().ok(), "{text}");
    read.is_ok()
}

fn line() -> impl Strategy<Value = String> {
    let key = || "([abc]|'a'|\"\\\\u0062\")( ?\\. ?[abc]){0,2}";
    let scalars = [
        "1",
        "-0x1",
        "0b11",
        "1_000",
        "+1.5e3",
        "-inf",
        "true",
        "'x#'",
        "\"\\n\"",
        "'''\n[a]\n'''",
        "1979-05-27 07:32:00Z",
        "07:32",
        "1979-13-01",
    ];
    let value = proptest::sample::select(scalars.map(String::from).to_vec()).prop_recursive(
        3,
        8,
        3,
        move |inner| {
            let pair = (key(), inner.clone()).prop_map(|(key, value)| format!("{key} = {value}"));
            prop_oneof![
                prop::collection::vec(inner, 0..3)
                    .prop_map(|items| format!("[ # ]\n{}]", items.join(",\n"))),
                prop::collection::vec(pair, 0..3)
                    .prop_map(|pairs| format!("{{\n{} }}", pairs.join(", "))),
            ]
        },
    );
    prop_oneof![
        6 => (key(), value).prop_map(|(key, value)| format!("{key} = {value}")),
        4 => key().prop_map(|key| format!("[{key}]")),
        3 => key().prop_map(|key| format!("[[{key}]] # note")),
        1 => "[\\[\\]{}=,.a1'\" \n#\r]{0,6}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_few_lines_are_read_as_the_crate_reads_them(lines in prop::collection::vec(line(), 1..6)) {
        assert_read_alike(&lines.join("\n"));
    }
}

#[test]
fn a_file_of_many_batches_is_read_as_one() {
    let entry = |n| format!("[t.e{n}]\nlist = [\n  1,\n  {{ a.b = 2 }},\n]\n[[t.all]]\nid = {n}\n");
    let text = String::from_iter((0..600).map(entry));
    assert!(assert_read_alike(&text));
    assert!(!assert_read_alike(&(text + &entry(0))));
}
