//! Stats: how they are derived and bounded, and what modifies them.

use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::syntax::table::table;
use crate::pack::{Formula, Map, Meta, Number, Percent, Rate};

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
    /// A change to one stat. Its kinds apply in this order, whatever order they arrived in.
    ///
    /// Short forms: `5` is `flat`, and `"+25%"` is `add_percent`. Its formulas are kept up to date, and read each stat as
    /// it is without any modifier that has a formula.
    pub struct Modifier: Shorthand {
        /// Added to the base.
        flat: Option<Number>,
        /// Added up with the others of its kind: two of 25 make 150%.
        add_percent: Option<Rate>,
        /// Multiplied with the others of its kind: two of 150 make 225%.
        multiply_percent: Option<Rate>,
        /// Overrides the result. Of several, the lowest holds.
        set: Option<Number>,
        /// The most that the result can be.
        at_most: Option<i64>,
        /// It counts only while this holds.
        when: Option<Formula>,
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
