//! Who plays a team when no person does.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits;
use crate::pack::one_of;

/// An AI that can play any team. As text it is `rules`, `attack`, `greedy`, `random`, `search`, or `search:200` with a budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AiPlayer {
    /// The ordinary player: each actor's own AI, as the pack gives it.
    #[default]
    Rules,
    /// The novice: any skill that can be used, on any target.
    Random,
    /// The expert: it tries its choices in this many playouts a decision.
    #[non_exhaustive]
    Search {
        /// Its budget for one decision.
        playouts: NonZero<u32>,
    },
    /// One who only attacks: with the first damaging skill that it lists, at the first standing enemy as listed.
    Attack,
    /// One who needs no rules: it goes for the most damage, and heals when that pays.
    Greedy,
}

/// Why a text names no [`AiPlayer`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseAiPlayerError(String);

impl AiPlayer {
    /// The search at its default budget.
    pub const SEARCH: Self = Self::search(NonZero::new(800).unwrap());

    /// The search with this many playouts a decision.
    pub const fn search(playouts: NonZero<u32>) -> Self {
        Self::Search { playouts }
    }
}

impl FromStr for AiPlayer {
    type Err = ParseAiPlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("search:")) {
            ("rules", _) => Ok(Self::Rules),
            ("attack", _) => Ok(Self::Attack),
            ("greedy", _) => Ok(Self::Greedy),
            ("random", _) => Ok(Self::Random),
            ("search", _) => Ok(Self::SEARCH),
            (_, Some(budget)) => (budget.parse::<NonZero<u32>>().ok())
                .filter(|playouts| playouts.get() <= limits::PLAYOUTS)
                .map(Self::search)
                .ok_or_else(|| {
                    format!(
                        "the budget of a search is 1 to {} playouts, not `{budget:.100}`",
                        limits::PLAYOUTS
                    )
                }),
            _ => Err(format!(
                "unknown AI `{text:.100}`{}",
                one_of(text, ["rules", "attack", "greedy", "random", "search"])
            )),
        }
        .map_err(ParseAiPlayerError)
    }
}

impl fmt::Display for AiPlayer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Rules => f.write_str("rules"),
            Self::Attack => f.write_str("attack"),
            Self::Greedy => f.write_str("greedy"),
            Self::Random => f.write_str("random"),
            Self::SEARCH => f.write_str("search"),
            Self::Search { playouts } => write!(f, "search:{playouts}"),
        }
    }
}

impl Serialize for AiPlayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for AiPlayer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

crate::schema::described!(AiPlayer as "AiPlayer", |_| schemars::json_schema!({
    "description": "An AI: `rules`, `attack`, `greedy`, `random`, `search`, or `search:200` with a budget in playouts.",
    "type": "string",
    "pattern": "^(rules|attack|greedy|random|search(:[0-9]+)?)$",
    "examples": ["rules", "attack", "greedy", "random", "search"],
}));
