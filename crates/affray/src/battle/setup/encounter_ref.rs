//! An encounter as a command or a replay names it.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Ruleset;
use crate::battle::{Setup, SetupError};
use crate::pack::{self, Embedded};

/// One of the pack's encounters, or one put together at run time. As JSON it is an id or a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum EncounterRef {
    /// Its id in the pack, or else its `name`.
    Id(String),
    /// The encounter itself.
    Built(Box<pack::Encounter>),
}

impl EncounterRef {
    /// Prepares it, as [`Setup::encounter`] or [`Setup::new`] does.
    ///
    /// # Errors
    /// As for those.
    pub fn set_up(&self, rules: &Ruleset) -> Result<Setup, SetupError> {
        match self {
            Self::Id(id) => Setup::encounter(rules, id),
            Self::Built(encounter) => Setup::new(rules, encounter),
        }
    }
}

impl<'de> Deserialize<'de> for EncounterRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IdOrTable;

        impl<'de> Visitor<'de> for IdOrTable {
            type Value = EncounterRef;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an encounter's id, or a table")
            }

            fn visit_str<E: Error>(self, id: &str) -> Result<EncounterRef, E> {
                Ok(id.into())
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<EncounterRef, A::Error> {
                Embedded::deserialize(MapAccessDeserializer::new(table))
                    .map(|Embedded(built)| EncounterRef::Built(Box::new(built)))
            }
        }

        deserializer.deserialize_any(IdOrTable)
    }
}

impl From<&str> for EncounterRef {
    fn from(id: &str) -> Self {
        Self::Id(id.into())
    }
}

impl From<pack::Encounter> for EncounterRef {
    fn from(encounter: pack::Encounter) -> Self {
        Self::Built(Box::new(encounter))
    }
}
