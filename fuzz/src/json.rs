//! Changes JSON as a tree, since changed bytes seldom get past the parser, and seals saves.

use std::hash::Hasher;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use twox_hash::XxHash64;

const EDGES: &str = "[0, 1, 2, 3, -1, 50, 99, 100, 101, 255, 999, 1000, 10000, 65535, 100000, -100000, 1000000,
    1000000000, -1000000000, 2147483647, -2147483648, 4294967295, 1000000000000000, 9223372036854775807,
    -9223372036854775808, 18446744073709551615, 0.5, 0.0001, 1e-9, 1e308, -1e308]";

/// Recorded events are only compared, so they are left alone. Those of an RPG Maker map begin with a null.
fn is_recorded(key: &str, value: &Value) -> bool {
    key == "events" && value.get(0) != Some(&Value::Null)
}

/// The pointer of everything within a value.
fn pointers(value: &Value) -> Vec<String> {
    let (mut found, mut open) = (Vec::new(), vec![(String::new(), value)]);
    while let Some((at, value)) = open.pop() {
        match value {
            Value::Object(entries) => {
                for (key, child) in entries.iter().filter(|(key, own)| !is_recorded(key, own)) {
                    let key = key.replace('~', "~0").replace('/', "~1");
                    open.push((format!("{at}/{key}"), child));
                }
            }
            Value::Array(items) => {
                open.extend(
                    (0..)
                        .zip(items)
                        .map(|(n, item)| (format!("{at}/{n}"), item)),
                );
            }
            _ => {}
        }
        found.push(at);
    }
    found
}

/// The last key of a pointer, and whether it points into that key's list.
fn role(at: &str) -> (Option<&str>, bool) {
    let key = at.rsplit('/').find(|key| key.parse::<usize>().is_err());
    (key, key != at.rsplit('/').next())
}

/// Copies a part of the donor to a place of the same role.
fn graft(value: &mut Value, donor: &Value, rng: &mut Rng) -> Option<()> {
    let to = rng.choice(pointers(value))?;
    let parent = |at: &str| at.rsplit('/').nth(1).map(String::from);
    let by_parent = rng.bool();
    let mut kin = pointers(donor);
    kin.retain(|at| role(at) == role(&to) || (by_parent && parent(at) == parent(&to)));
    match (value.pointer_mut(&to)?, donor.pointer(&rng.choice(kin)?)?) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let some = theirs.clone().into_iter().filter(|_| rng.bool());
            ours.extend(some);
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.insert(rng.usize(..=ours.len()), rng.choice(theirs)?.clone());
        }
        (ours, theirs) => *ours = theirs.clone(),
    }
    Some(())
}

fn change(value: &mut Value, rng: &mut Rng) -> Option<()> {
    if rng.u8(..4) == 0 {
        return graft(value, &value.clone(), rng);
    }
    let all = pointers(value);
    let key = role(rng.choice(&all)?).0?;
    let other = value.pointer(rng.choice(&all)?)?.clone();
    let edge = rng.choice(serde_json::from_str::<Vec<Value>>(EDGES).ok()?)?;
    let at = rng.choice(&all)?;
    match (rng.u8(..8), value.pointer_mut(at)?) {
        (0, value) => *value = other,
        (1..4, Value::Object(entries)) => entries.retain(|_, _| rng.u8(..5) > 0),
        (4, Value::Object(entries)) => drop(entries.insert(key.into(), other)),
        (_, Value::Object(entries)) => {
            let value = rng.choice([edge, json!(true), other])?;
            entries.insert(rng.choice(KEYS.iter())?.clone(), value);
        }
        (1..4, Value::Array(items)) => items.retain(|_| rng.u8(..4) > 0),
        (4, Value::Array(items)) => rng.shuffle(items),
        (_, Value::Array(items)) => items.push(rng.choice(&*items)?.clone()),
        (_, Value::Bool(flag)) => *flag ^= true,
        (1..3, Value::String(text)) => *text = key.into(),
        (3, Value::String(text)) => *text = rng.choice(KEYS.iter())?.clone(),
        (_, Value::String(text)) => {
            let (size, mut bytes) = (text.len(), text.clone().into_bytes());
            bytes.resize(size + 32, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 32);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        (1..3, value) => *value = json!(value.as_i64()?.wrapping_add(rng.i64(-3..4))),
        (_, value) => *value = edge,
    }
    Some(())
}

/// The dictionary's words. A key that is at its default is in no recording, so only this brings it in.
static KEYS: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
    let path = std::env::args().find_map(|arg| Some(arg.strip_prefix("-dict=")?.to_owned()));
    let text = path.and_then(|path| std::fs::read_to_string(path).ok());
    let unquoted = |line: &str| line.trim_matches('"').to_owned();
    text.unwrap_or_default().lines().map(unquoted).collect()
});

fn write(value: &Value, out: &mut [u8]) -> Option<usize> {
    let text = value.to_string();
    out.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    Some(text.len())
}

pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    let parsed = serde_json::from_slice(&bytes[..size]).ok();
    let written = parsed.filter(|_| rng.u8(..20) > 0).and_then(|mut value| {
        // A large input is slow to run, so it gets several changes at once.
        for _ in 0..=rng.usize(..=size / 2048) {
            (0..10).find_map(|_| change(&mut value, rng));
        }
        write(&value, &mut bytes[..most])
    });
    written.unwrap_or_else(|| fuzzer_mutate(bytes, size, most))
}

pub fn cross(ours: &[u8], theirs: &[u8], out: &mut [u8], seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    let (Ok(mut ours), Ok(theirs)) = (serde_json::from_slice(ours), serde_json::from_slice(theirs))
    else {
        return 0;
    };
    (0..10).find_map(|_| graft(&mut ours, &theirs, rng));
    write(&ours, out).unwrap_or(0)
}

/// Turns each envelope within a value into the text of a save with the right checksum.
pub fn seal(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(seal),
        Value::Object(entries) => {
            entries.values_mut().for_each(seal);
            if entries.contains_key("affray") {
                entries.remove("checksum");
                let mut hasher = XxHash64::with_seed(0);
                digest(value, &mut hasher);
                value["checksum"] = format!("{:016x}", hasher.finish()).into();
                *value = value.to_string().into();
            }
        }
        _ => {}
    }
}

/// As docs/saves.md describes it.
fn digest(value: &Value, hasher: &mut XxHash64) {
    let mut head = |tag: u8, word: u64| {
        hasher.write(&[tag]);
        hasher.write(&word.to_le_bytes());
    };
    match value {
        Value::Null => head(b'n', 0),
        Value::Bool(flag) => head(b'b', (*flag).into()),
        Value::Number(number) => {
            let real = number.as_f64().unwrap();
            let whole =
                (real.fract() == 0.0 && real.abs() < i64::MAX as f64).then_some(real as i64);
            match number
                .as_u64()
                .or(number.as_i64().or(whole).map(i64::cast_unsigned))
            {
                Some(word) => head(b'i', word),
                None => head(b'f', real.to_bits()),
            }
        }
        Value::String(text) => {
            head(b's', text.len() as u64);
            hasher.write(text.as_bytes());
        }
        Value::Array(items) => {
            head(b'a', items.len() as u64);
            items.iter().for_each(|item| digest(item, hasher));
        }
        Value::Object(entries) => {
            head(b'o', entries.len() as u64);
            let mut keys: Vec<_> = entries.keys().collect();
            keys.sort();
            for key in keys {
                hasher.write(&(key.len() as u64).to_le_bytes());
                hasher.write(key.as_bytes());
                digest(&entries[key], hasher);
            }
        }
    }
}
