//! Which version of a pack a tally is of.
//!
//! That is a digest of the whole pack, and only merging and JSON read it, so it can wait until one of them does.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use affray::StateHash;
use affray::internal::PackVersion;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

type Digest = Box<dyn FnOnce() -> StateHash + Send + std::panic::UnwindSafe>;

#[derive(Clone)]
pub(crate) enum Fingerprint {
    Known(StateHash),
    /// It keeps the pack in memory until it is read.
    Deferred(Arc<LazyLock<StateHash, Digest>>),
}

impl Fingerprint {
    pub fn deferred(version: PackVersion, encounter: Value) -> Self {
        // It runs none of the game's extensions, which are all that a panic could leave half done.
        let digest = AssertUnwindSafe(move || version.fingerprint(&encounter).into());
        Self::Deferred(Arc::new(LazyLock::new(Box::new(digest))))
    }

    /// Works it out now, so that it does not keep the pack in memory.
    pub fn release_pack(&mut self) {
        *self = Self::Known(self.get());
    }

    pub fn get(&self) -> StateHash {
        match self {
            Self::Known(hash) => *hash,
            Self::Deferred(hash) => ***hash,
        }
    }
}

impl PartialEq for Fingerprint {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for Fingerprint {}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StateHash::deserialize(deserializer).map(Self::Known)
    }
}
