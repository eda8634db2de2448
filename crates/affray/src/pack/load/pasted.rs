//! Names the look-alike characters that web pages and word processors put into pasted text.

use std::ops::Range;

/// The character that caused the syntax error at byte `start`, if one did, and what to say about it.
pub(crate) fn culprit(text: &str, start: usize) -> Option<(Range<usize>, String)> {
    let start = text.floor_char_boundary(start);
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].split('\n').next()?;
    // Inside a string they are harmless, unless one stands where the closing quote should.
    let (mut open_quote, mut is_escaped, mut last_curly) = (None, false, None);
    let mut characters = line.char_indices().map(|(at, c)| (line_start + at, c));
    let outside = characters.find(|&(at, c)| {
        match open_quote {
            _ if is_escaped => is_escaped = false,
            Some('"') if c == '\\' => is_escaped = true,
            Some(quote) if c == quote => (open_quote, last_curly) = (None, None),
            Some('"') if matches!(c, '“' | '”') => last_curly = Some((at, c)),
            Some('\'') if matches!(c, '‘' | '’') => last_curly = Some((at, c)),
            Some(_) => {}
            None if matches!(c, '"' | '\'') => open_quote = Some(c),
            None => {
                return c == '#'
                    || line[at - line_start..].starts_with("//")
                    || advice(c).is_some();
            }
        }
        false
    });
    let (at, c) = outside.or(last_curly)?;
    let (name, fix) = advice(c)?;
    let message = format!("this is {name} (U+{:04X}); {fix}", u32::from(c));
    Some((at..at + c.len_utf8(), message))
}

fn advice(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '“' | '”' | '„' | '‘' | '’' => ("a curly quote", "type a straight one, \""),
        '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "delete it"),
        '−' | '–' | '—' => ("a typographic dash", "type a plain -"),
        _ if c.is_whitespace() && !c.is_ascii() => ("a typographic space", "type a plain space"),
        _ => return None,
    })
}
