//! Type charts. Their rows stand beside `description` and `meta`, so those two words name no row.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::pack::{Map, Meta, Percent};

/// How well each damage type does against each type of defender.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(default))]
pub struct Chart {
    /// A longer text for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Free-form data that the engine only hands back.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub meta: Map<Meta>,
    /// Percents by attacking damage type, then by the defender's type. A pair left out is 100.
    #[serde(flatten)]
    pub rows: Map<Map<Percent>>,
}

impl Chart {
    /// One with no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the percents of one attacking damage type, by the defender's type.
    #[must_use]
    pub fn row(
        mut self,
        attacker: impl Into<String>,
        percents: impl IntoIterator<Item = (impl Into<String>, impl Into<Percent>)>,
    ) -> Self {
        let percents = percents
            .into_iter()
            .map(|(defender, percent)| (defender.into(), percent.into()));
        self.rows
            .entry(attacker.into())
            .or_default()
            .extend(percents);
        self
    }
}

// By hand, since serde's own flattening would lose the place of a wrong value.
impl<'de> Deserialize<'de> for Chart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ChartVisitor)
    }
}

struct ChartVisitor;

impl<'de> Visitor<'de> for ChartVisitor {
    type Value = Chart;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Chart, A::Error> {
        let mut chart = Chart::new();
        while let Some(key) = entries.next_key::<String>()? {
            match key.as_str() {
                "description" => chart.description = entries.next_value()?,
                "meta" => chart.meta = entries.next_value()?,
                _ => drop(chart.rows.insert(key, entries.next_value()?)),
            }
        }
        Ok(chart)
    }
}
