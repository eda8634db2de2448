//! A save that was only laid out anew opens; one that was changed is refused with the reason.

use affray::campaign::{Campaign, Patrols};
use affray::replay::{Replay, Timeline};
use affray::{Battle, Save, limits};
use serde_json::{Value, json};

use super::{cellar, expedition, patched, skirmish};

fn envelope() -> Value {
    serde_json::from_str(&skirmish().save().to_json()).unwrap()
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    let error = Save::from_json(text).unwrap_err();
    format!("{}: {error}", error.code())
}

#[test]
fn spacing_line_ends_a_byte_order_mark_and_the_order_of_keys_change_nothing() {
    let replay = Timeline::from(expedition()).replay();
    for save in [skirmish().save(), expedition().save(), replay.save()] {
        let mut envelope: Value = serde_json::from_str(&save.to_json()).unwrap();
        envelope.sort_all_objects();
        let text = format!("\u{feff}\n{envelope:#}\n\n").replace('\n', "\r\n");
        assert_eq!(Save::from_json(text).unwrap(), save);
    }
}

#[test]
fn a_whole_number_may_lose_its_decimal_point() {
    let rules = patched(|pack| pack["actors"]["rat"]["resistances"]["physical"] = json!(2.0));
    let battle = Battle::start(&rules, "cellar", 7, &mut ()).unwrap();
    let text = Timeline::from(battle.clone()).replay().save().to_json();
    assert!(text.contains(":2.0"));
    let replay = Replay::load(&Save::from_json(text.replace(":2.0", ":2")).unwrap()).unwrap();
    assert_eq!(replay.edits(&rules), []);
    replay.verify(&replay.ruleset().unwrap()).unwrap();
}

#[test]
fn a_save_opens_after_a_library_has_made_every_number_a_float() {
    fn floated(value: Value) -> Value {
        match value {
            Value::Number(number) => json!(number.as_f64()),
            Value::Array(items) => items.into_iter().map(floated).collect(),
            Value::Object(entries) => entries
                .into_iter()
                .map(|(key, value)| (key, floated(value)))
                .collect(),
            other => other,
        }
    }
    let text = floated(envelope()).to_string();
    assert!(text.contains("\"hp\":20.0"));
    let loaded = Battle::load(&cellar(), &Save::from_json(text).unwrap()).unwrap();
    assert_eq!(loaded.save(), skirmish().save());
}

#[test]
fn a_save_cut_short_anywhere_is_damaged() {
    let text = skirmish().save().to_json();
    for length in 1..text.len() {
        assert!(
            refusal(&text[..length]).starts_with("damaged_save"),
            "{length}"
        );
    }
    assert_eq!(
        refusal(&text[..20]),
        "damaged_save: the save is damaged, or is not a save: it is cut short"
    );
}

#[test]
fn no_flipped_bit_goes_unnoticed() {
    let text = skirmish().save().to_json().into_bytes();
    for position in 0..text.len() {
        let mut flipped = text.clone();
        flipped[position] ^= 1 << (position % 8);
        assert!(Save::from_json(flipped).is_err(), "{position}");
    }
}

#[test]
fn what_is_no_save_is_told_apart() {
    let damaged = "damaged_save: the save is damaged, or is not a save";
    assert_eq!(refusal(""), format!("{damaged}: it is empty"));
    assert_eq!(refusal(" \r\n"), format!("{damaged}: it is empty"));
    assert_eq!(
        refusal("hp = 5"),
        format!("{damaged}: expected value at line 1 column 1")
    );
    assert_eq!(
        refusal(b"\xff\xfe{\0}\0"),
        format!("{damaged}: it is not UTF-8")
    );
    assert_eq!(
        refusal(r#"{ "affray": 1 }"#),
        format!("{damaged}: it has no `format`")
    );
    assert!(refusal("[".repeat(100_000)).starts_with(damaged));
    for text in ["[]", "7", "null", &json!(cellar().pack()).to_string()] {
        assert_eq!(
            refusal(text),
            "not_a_save: this is not an Affray save or replay"
        );
    }
}

#[test]
fn a_hand_edited_save_is_refused() {
    let edits: [fn(&mut Value); 5] = [
        |save| save["data"]["play"]["state"]["actors"][1]["vitals"]["hp"] = json!(1),
        |save| save["affray"] = json!("campaign"),
        |save| save["note"] = json!("before the boss"),
        |save| save["checksum"] = json!("0000000000000000"),
        |save| drop(save.as_object_mut().unwrap().remove("checksum")),
    ];
    for edit in edits {
        let mut save = envelope();
        edit(&mut save);
        assert_eq!(
            refusal(save.to_string()),
            "edited_save: the save has been edited or damaged: it does not match its checksum"
        );
    }
}

#[test]
fn a_newer_save_is_called_newer_whatever_else_it_holds() {
    let (newest, newer) = (limits::SAVE_FORMAT, limits::SAVE_FORMAT + 1);
    assert_eq!(
        refusal(json!({ "affray": "world", "format": newer }).to_string()),
        format!(
            "newer_save: the save has format {newer}, which is newer than this version of Affray reads ({newest}); upgrade Affray"
        )
    );
}

#[test]
fn each_kind_is_loaded_only_as_itself() {
    let (rules, battle) = (cellar(), skirmish().save());
    let errors = [
        Battle::load(&rules, &expedition().save()).unwrap_err(),
        Campaign::load(&rules, &battle).unwrap_err(),
        Patrols::load(&rules, &battle).unwrap_err(),
        Replay::load(&battle).unwrap_err(),
    ];
    assert_eq!(
        json!(errors[0]),
        json!({ "code": "wrong_save_kind", "message": "this holds a campaign, not a battle", "fields": { "expected": "a battle", "found": "a campaign" } })
    );
    assert!(errors.iter().all(|error| error.code() == "wrong_save_kind"));
}

#[test]
fn a_save_past_the_limit_is_refused_unread() {
    assert_eq!(
        refusal(vec![0; limits::SAVE_BYTES + 1]),
        "save_too_large: a save or a replay may hold 64 MiB"
    );
}

/// The checksum as the manual describes it, sharing no code with the engine.
fn documented_bytes(value: &Value) -> Vec<u8> {
    let head = |tag: u8, word: u64| [&[tag][..], &word.to_le_bytes()].concat();
    let counted = |text: &str| [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat();
    match value {
        Value::Null => head(b'n', 0),
        Value::Bool(flag) => head(b'b', u64::from(*flag)),
        Value::Number(number) => match number.as_f64().unwrap() {
            whole if whole.fract() == 0.0 => head(b'i', whole as i64 as u64),
            decimal => head(b'f', decimal.to_bits()),
        },
        Value::String(text) => [vec![b's'], counted(text)].concat(),
        Value::Array(items) => {
            let contents = items.iter().flat_map(documented_bytes).collect();
            [head(b'a', items.len() as u64), contents].concat()
        }
        Value::Object(entries) => {
            let sorted = std::collections::BTreeMap::from_iter(entries).into_iter();
            let contents =
                sorted.flat_map(|(key, value)| [counted(key), documented_bytes(value)].concat());
            [head(b'o', entries.len() as u64), contents.collect()].concat()
        }
    }
}

pub(super) fn digest(value: &Value) -> String {
    format!(
        "{:016x}",
        twox_hash::XxHash64::oneshot(0, &documented_bytes(value))
    )
}

#[test]
fn the_checksum_and_the_state_hash_are_as_the_manual_describes_them() {
    let mut save = json!({ "affray": "battle", "format": 1, "data": [null, true, -3, 2.0, 0.5, "é", { "b": 1, "a": [] }] });
    save["checksum"] = json!(digest(&save));
    Save::from_json(save.to_string()).unwrap();
    assert_eq!(
        skirmish().state_hash().to_string(),
        digest(&envelope()["data"]["play"])
    );
}
