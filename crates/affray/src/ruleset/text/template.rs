//! The language of templates: `{name}`, `{count|point|points}`, `{count|one:…|few:…|other:…}` and `[style:…]`.

use std::ops::Range;

use super::plurals::FORMS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Strong,
    Good,
    Bad,
    Notable,
    Faint,
}

const STYLES: [(&str, Style); 5] = [
    ("[strong:", Style::Strong),
    ("[good:", Style::Good),
    ("[bad:", Style::Bad),
    ("[notable:", Style::Notable),
    ("[faint:", Style::Faint),
];

pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// With words by their plural form, it gives one of those and not the value.
    Value {
        name: &'a str,
        forms: Vec<(&'a str, &'a str)>,
        bytes: Range<usize>,
    },
    Open(Style),
    Close,
}

/// Brackets that open no style are plain text. A fault comes with the bytes that it is about.
pub(crate) fn parse(template: &str) -> Result<Vec<Piece<'_>>, (Range<usize>, &'static str)> {
    // Where each open bracket is, and whether it began a style.
    let (mut pieces, mut open, mut at) = (Vec::new(), Vec::new(), 0);
    while at < template.len() {
        let rest = &template[at..];
        let (piece, length) = match rest.as_bytes() {
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(&rest[..1]), 2),
            [b'{', ..] => {
                let length = rest.find('}').ok_or((
                    at..at + 1,
                    "this `{` is not closed; for the sign itself, write `{{`",
                ))? + 1;
                (value(&rest[1..length - 1], at..at + length)?, length)
            }
            [b'[', ..] => {
                let style = STYLES.iter().find(|(mark, _)| rest.starts_with(mark));
                open.push((at, style.is_some()));
                style.map_or((Piece::Text("["), 1), |&(mark, style)| {
                    (Piece::Open(style), mark.len())
                })
            }
            [b']', ..] => (
                if open.pop().is_some_and(|(_, is_style)| is_style) {
                    Piece::Close
                } else {
                    Piece::Text("]")
                },
                1,
            ),
            [b'}', ..] => (Piece::Text("}"), 1),
            _ => {
                let length = rest.find(['{', '}', '[', ']']).unwrap_or(rest.len());
                (Piece::Text(&rest[..length]), length)
            }
        };
        pieces.push(piece);
        at += length;
    }
    match open.into_iter().find(|&(_, is_style)| is_style) {
        Some((at, _)) => Err((at..at + 1, "this style is not closed with `]`")),
        None => Ok(pieces),
    }
}

fn value(inner: &str, bytes: Range<usize>) -> Result<Piece<'_>, (Range<usize>, &'static str)> {
    let mut parts = inner.split('|');
    let (name, words) = (parts.next().unwrap_or_default(), Vec::from_iter(parts));
    let named = words.iter().map(|word| {
        let (form, word) = word.split_once(':')?;
        FORMS.contains(&form.trim()).then_some((form.trim(), word))
    });
    let forms = match (named.collect::<Option<Vec<_>>>(), &words[..]) {
        (_, []) => Vec::new(),
        (Some(forms), _) if forms.iter().any(|form| form.0 == "other") => forms,
        (Some(_), _) => return Err((bytes, "add the form `other`, for any number that is left")),
        (None, &[one, other]) => vec![("one", one), ("other", other)],
        _ => {
            return Err((
                bytes,
                "give the word for one and the word for many, as in `{turns|turn|turns}`, or name each form, as in `{turns|one:tura|few:tury|other:tur}`",
            ));
        }
    };
    Ok(Piece::Value {
        name: name.trim(),
        forms,
        bytes,
    })
}
