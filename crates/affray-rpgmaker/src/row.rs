//! Reads the editor's JSON as its engine does: what is left out or null is 0, empty or false.

use serde_json::Value;

pub(crate) trait Row {
    fn number(&self) -> f64;

    fn int(&self) -> i64 {
        self.number() as i64
    }

    fn is_on(&self) -> bool {
        self.number() != 0.0
    }

    fn list(&self) -> &[Value];

    fn text(&self) -> &str;

    /// A row with no name is a blank one, unless another row names it.
    fn is_named(&self) -> bool;
}

impl Row for Value {
    /// No larger than a stat may be.
    fn number(&self) -> f64 {
        let number = match self {
            Self::Bool(is_true) => Some(f64::from(*is_true)),
            Self::String(text) => text.trim().parse().ok().filter(|own: &f64| own.is_finite()),
            other => other.as_f64(),
        };
        let most = f64::from(affray::limits::STAT);
        number.unwrap_or(0.0).clamp(-most, most)
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn is_named(&self) -> bool {
        !self["name"].text().trim().is_empty()
    }
}
