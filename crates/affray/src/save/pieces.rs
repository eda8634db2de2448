//! Digests the text of a save, and writes it out afresh, a small piece at a time.
//!
//! Only a piece is ever a [`Value`], so the memory that this takes does not grow with the save.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::de::Error;
use serde_json::value::RawValue;
use serde_json::{Number, Result, Value};
use twox_hash::XxHash64;

use super::StateHash;
use crate::canonical::{self, whole};
use crate::json_weight::DEEPEST;

const PIECE_BYTES: usize = 256 << 10;

/// An object whose values are still text.
pub(super) type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// The digest of an object.
pub(super) fn digest(object: &Fields) -> Result<StateHash> {
    let mut reader = Reader::new(false);
    reader.object(object, 0)?;
    Ok(reader.hasher.finish().into())
}

/// The digest of an envelope, and its `data` on one line. `is_floated` undoes what a JSON library with nothing but
/// floats makes of it, which changes no digest.
pub(super) fn digest_and_data(envelope: &Fields, is_floated: bool) -> Result<(StateHash, Vec<u8>)> {
    let (mut reader, mut data) = (Reader::new(is_floated), None);
    canonical::begin_object(envelope.len(), &mut |bytes| reader.hasher.write(bytes));
    for (key, raw) in envelope {
        canonical::key(key, &mut |bytes| reader.hasher.write(bytes));
        reader.copy = (key == "data").then(|| Vec::with_capacity(raw.get().len()));
        reader.value(raw, 1)?;
        data = data.or(reader.copy.take());
    }
    Ok((reader.hasher.finish().into(), data.unwrap_or("null".into())))
}

struct Reader {
    hasher: XxHash64,
    copy: Option<Vec<u8>>,
    is_floated: bool,
}

impl Reader {
    fn new(is_floated: bool) -> Self {
        Self {
            hasher: XxHash64::with_seed(0),
            copy: None,
            is_floated,
        }
    }

    fn value(&mut self, raw: &RawValue, depth: usize) -> Result<()> {
        let text = raw.get();
        match text.as_bytes() {
            _ if depth >= DEEPEST => Err(Error::custom("it nests too deeply")),
            [b'{', ..] if text.len() > PIECE_BYTES => {
                self.object(&serde_json::from_str(text)?, depth)
            }
            [b'[', ..] if text.len() > PIECE_BYTES => {
                self.list(&serde_json::from_str::<Vec<_>>(text)?, depth)
            }
            _ => self.piece(serde_json::from_str(text)?),
        }
    }

    fn piece(&mut self, mut value: Value) -> Result<()> {
        canonical::value(&value, &mut |bytes| self.hasher.write(bytes));
        if self.is_floated {
            restore_integers(&mut value);
        }
        (self.copy.iter_mut()).try_for_each(|copy| serde_json::to_writer(copy, &value))
    }

    fn object(&mut self, fields: &Fields, depth: usize) -> Result<()> {
        canonical::begin_object(fields.len(), &mut |bytes| self.hasher.write(bytes));
        self.mark("{");
        for (index, (key, raw)) in fields.iter().enumerate() {
            canonical::key(key, &mut |bytes| self.hasher.write(bytes));
            self.mark(if index > 0 { "," } else { "" });
            (self.copy.iter_mut()).try_for_each(|copy| serde_json::to_writer(copy, key))?;
            self.mark(":");
            self.value(raw, depth + 1)?;
        }
        self.mark("}");
        Ok(())
    }

    fn list(&mut self, items: &[&RawValue], depth: usize) -> Result<()> {
        canonical::begin_array(items.len(), &mut |bytes| self.hasher.write(bytes));
        self.mark("[");
        for (index, item) in items.iter().enumerate() {
            self.mark(if index > 0 { "," } else { "" });
            self.value(item, depth + 1)?;
        }
        self.mark("]");
        Ok(())
    }

    fn mark(&mut self, mark: &str) {
        if let Some(copy) = &mut self.copy {
            copy.extend_from_slice(mark.as_bytes());
        }
    }
}

fn restore_integers(value: &mut Value) {
    match value {
        Value::Number(number) => *number = whole(number).map_or(number.clone(), Number::from),
        Value::Array(items) => items.iter_mut().for_each(restore_integers),
        Value::Object(entries) => entries.values_mut().for_each(restore_integers),
        _ => {}
    }
}
