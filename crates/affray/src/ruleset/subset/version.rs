//! The fingerprint of a pack with some edits, worked out without building that pack.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use twox_hash::XxHash64;

use super::graph::Role;
use crate::canonical;
use crate::gather::Gather;
use crate::pack::{Map, Pack};
use crate::ruleset::Ruleset;

/// A whole pack, and what overrides have made of some of its parts.
#[derive(Clone, Debug)]
pub struct PackVersion {
    whole: Ruleset,
    edits: Arc<Edits>,
}

#[derive(Debug, Default)]
pub(super) struct Edits {
    /// `Null` for one that is now left out.
    pub sections: Map<Value>,
    /// By section and id. The pack has each of them already.
    pub entries: Map<Map<Value>>,
}

/// A section of the pack as a digest reads it.
pub(super) struct EncodedSection {
    bytes: Vec<u8>,
    entries: Map<Range<usize>>,
}

impl PackVersion {
    /// The pack as it is.
    pub fn of(whole: &Ruleset) -> Self {
        Self::new(whole, Edits::default())
    }

    pub(super) fn new(whole: &Ruleset, edits: Edits) -> Self {
        Self {
            whole: whole.clone(),
            edits: Arc::new(edits),
        }
    }

    /// What `Setup::fingerprint` gives for an encounter with this JSON, in this version of the pack.
    pub fn fingerprint(&self, encounter: &Value) -> u64 {
        let encoded = (self.whole.0.cache.encoded).get_or_init(|| encode(self.whole.pack()));
        let Edits { sections, entries } = &*self.edits;
        let names: BTreeSet<_> = (encoded.keys().chain(sections.keys()))
            .filter(|&name| !sections.get(name).is_some_and(Value::is_null))
            .gather();
        let mut hasher = XxHash64::with_seed(0);
        let write = &mut |bytes: &[u8]| hasher.write(bytes);
        canonical::begin_array(2, write);
        canonical::begin_object(names.len(), write);
        for name in names {
            canonical::key(name, write);
            match sections.get(name) {
                Some(edited) => canonical::value(edited, write),
                None => encoded[name].splice(entries.get(name), write),
            }
        }
        canonical::value(encounter, write);
        hasher.finish()
    }
}

fn encode(pack: &Pack) -> Map<EncodedSection> {
    let pack = json!(pack);
    let sections = pack.as_object().into_iter().flatten();
    sections
        .map(|(name, value)| (name.clone(), EncodedSection::new(name, value)))
        .gather()
}

impl EncodedSection {
    fn new(name: &str, value: &Value) -> Self {
        let (mut bytes, mut ranges) = (Vec::new(), Map::new());
        match value.as_object().filter(|_| Role::of(name).has_entries()) {
            None => canonical::value(value, &mut |more| bytes.extend(more)),
            // They come from a `Map`, and so are in order.
            Some(entries) => {
                canonical::begin_object(entries.len(), &mut |more| bytes.extend(more));
                for (id, entry) in entries {
                    canonical::key(id, &mut |more| bytes.extend(more));
                    let start = bytes.len();
                    canonical::value(entry, &mut |more| bytes.extend(more));
                    ranges.insert(id.clone(), start..bytes.len());
                }
            }
        }
        Self {
            bytes,
            entries: ranges,
        }
    }

    fn splice(&self, edited: Option<&Map<Value>>, write: &mut impl FnMut(&[u8])) {
        let mut written = 0;
        for (id, entry) in edited.into_iter().flatten() {
            let old = &self.entries[id];
            write(&self.bytes[written..old.start]);
            canonical::value(entry, write);
            written = old.end;
        }
        write(&self.bytes[written..]);
    }
}
