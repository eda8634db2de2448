//! Formulas that have names, so that others can call them.

use crate::pack::Formula;
use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::syntax::table::table;

table! {
    /// A formula that others read by its id, as in `luck` or `armoured(atk * 2)`. Short form: what it `gives`.
    pub struct NamedFormula: Shorthand {
        /// Its parameters. Each argument is worked out once.
        of: Vec<String>,
        /// Its value. It may read whatever the formula that calls it may. Required.
        gives: Option<Formula>,
    }
}

impl From<&str> for NamedFormula {
    fn from(gives: &str) -> Self {
        Self::new().gives(gives)
    }
}

impl Shorthand for NamedFormula {
    const EXPECTED: &str = "a formula or a table";

    fn from_text(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn from_number(number: f64) -> Option<Self> {
        Some(number.to_string().as_str().into())
    }
}
