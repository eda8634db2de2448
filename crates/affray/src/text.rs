//! Text for people to read.

use std::borrow::Cow;

/// `text` with each control character replaced by one visible character.
///
/// Use it on names and ids from a pack before printing them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let steers = |c: char| c.is_control() || reorders(c);
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c| match c {
        '\t' | '\n' => ' ',
        c if steers(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// What follows a noun for this many.
pub(crate) fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}
