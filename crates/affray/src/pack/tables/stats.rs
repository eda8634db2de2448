//! Stats: how they are derived and bounded, what modifies them, and the equipment that carries modifiers.

use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::syntax::table::table;
use crate::pack::{Formula, Map, Meta, Percent, Trigger};

table! {
    /// Rules for one stat. A stat needs no entry unless it has some.
    pub struct Stat {
        /// The name shown to people.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Derives its base from other stats, for each actor that does not give it.
        formula: Option<Formula>,
        /// The least that its effective value can be.
        min: Option<i64>,
        /// The most that its effective value can be.
        max: Option<i64>,
    }
}

table! {
    /// A change to one stat. The four kinds apply in this order, whatever order they arrived in.
    ///
    /// Short forms: `5` is `flat`, and `"+25%"` is `add_percent`.
    pub struct Modifier: Shorthand {
        /// Added to the base.
        flat: Option<i64>,
        /// Added up with the others of its kind: two of 25 make 150%.
        add_percent: Option<Percent>,
        /// Multiplied with the others of its kind: two of 150 make 225%.
        multiply_percent: Option<Percent>,
        /// Overrides the result. Of several, the lowest holds.
        set: Option<i64>,
    }
}

impl From<i32> for Modifier {
    fn from(flat: i32) -> Self {
        Self::new().flat(flat)
    }
}

impl From<i64> for Modifier {
    fn from(flat: i64) -> Self {
        Self::new().flat(flat)
    }
}

impl Shorthand for Modifier {
    const EXPECTED: &str = "a whole number, a signed percent such as \"+25%\", or a table";

    fn from_number(flat: f64) -> Option<Self> {
        (flat.fract() == 0.0).then(|| Self::from(flat as i64))
    }

    // Without its sign, "50%" could mean half as well as half again.
    fn from_text(text: &str) -> Option<Self> {
        let digits = text
            .trim()
            .strip_suffix('%')
            .filter(|digits| digits.starts_with(['+', '-']))?;
        Some(Self::new().add_percent(Percent(digits.trim_end().parse().ok()?)))
    }
}

table! {
    /// Something that an actor wears or wields for a whole battle.
    pub struct Equipment {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Where it is worn; an actor has one piece in each place. Default: nowhere in particular.
        slot: Option<String>,
        /// What it does to its wearer's stats.
        modifiers: Map<Modifier>,
        /// Skills that its wearer knows.
        skills: Vec<String>,
        /// Statuses, by id or by tag, that its wearer cannot get.
        immune_to: Vec<String>,
        /// What it does by itself.
        triggers: Vec<Trigger>,
        /// How much it counts towards an encounter's `scaling`. Default: 0.
        gear_score: Option<i64>,
    }
}
