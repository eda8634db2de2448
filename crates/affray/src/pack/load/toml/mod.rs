//! Parses TOML into the tree, a few lines at a time.
//!
//! The `toml` crate holds every token and event of a file at once, and then a tree of its own: some 600 bytes for
//! each value. This uses the parser beneath that crate, and tests hold the two to the same results.

mod builder;
#[cfg(test)]
mod tests;

pub(crate) use builder::Made;

use std::ops::Range;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{self, EventReceiver, ValidateWhitespace};
use toml_parser::{ErrorSink, Expected, ParseError, Source};

use super::pasted;
use super::tree::{Node, Parsed, Room, Span};
use crate::gather::SharedSort;
use crate::limits;
use builder::Builder;

/// Lines are gathered until they have this many tokens.
const BATCH: usize = 4_096;
/// Enough for a list of [`limits::VALUES`] and its commas.
const MOST_TOKENS: usize = 1 << 22;
/// One mistake may trip the parser several times.
const MOST_ERRORS: usize = 16 * limits::DIAGNOSTICS;

/// Why some text was not read.
pub(crate) struct TomlError {
    pub bytes: Range<usize>,
    pub cause: String,
    /// Otherwise it is sound TOML, and past a limit.
    pub is_syntax: bool,
}

impl TomlError {
    fn of(error: &ParseError) -> Self {
        let name = |expected: &Expected| match expected {
            Expected::Literal("\n") => "newline".into(),
            Expected::Literal(text) if text.chars().all(char::is_control) => {
                format!("`{}`", text.escape_debug())
            }
            Expected::Literal(text) => format!("`{text}`"),
            Expected::Description(text) => (*text).into(),
            _ => "something else".into(),
        };
        let expected = error.expected().map(|all| match all {
            [] => ", expected nothing".into(),
            all => format!(
                ", expected {}",
                Vec::from_iter(all.iter().map(name)).join(", ")
            ),
        });
        Self {
            bytes: error
                .unexpected()
                .map_or(0..0, |span| span.start()..span.end()),
            cause: format!("{}{}", error.description(), expected.unwrap_or_default()),
            is_syntax: true,
        }
    }
}

pub(crate) fn parse(text: &str, file: usize, room: &mut Room) -> Parsed {
    let mut builder = Builder::new(text, file, 0, room);
    let mut errors = match feed(text, &mut builder, parser::parse_document, true) {
        Ok(()) => return Ok(builder.into_document()),
        Err(errors) => errors,
    };
    // Of the errors on one line, the first says it best.
    errors.shared_sort_by_key(|error| error.bytes.start);
    errors.dedup_by(|later, first| {
        let between = text.get(first.bytes.start..later.bytes.start);
        between.is_some_and(|between| !between.contains('\n'))
    });
    errors.truncate(limits::DIAGNOSTICS + 1);
    let worded = errors.into_iter().map(|error| match error.is_syntax {
        true => {
            let (bytes, cause) =
                pasted::culprit(text, error.bytes.start).unwrap_or((error.bytes, error.cause));
            (Span::new(file, bytes), format!("invalid TOML: {cause}"))
        }
        false => (Span::new(file, error.bytes), error.cause),
    });
    Err(worded.collect())
}

/// One value, which is to stand this deep, and was all written at `span`.
pub(crate) fn parse_value(
    text: &str,
    depth: usize,
    span: Span,
    room: &mut Room,
) -> Result<Node, TomlError> {
    let mut builder = Builder::new(text, 0, depth, room);
    feed(text, &mut builder, parser::parse_value, false)
        .map_err(|mut errors| errors.swap_remove(0))?;
    let mut node = builder.into_value();
    node.relocate(span);
    Ok(node)
}

/// The parts of a dotted key.
pub(crate) fn parse_key(text: &str) -> Option<Vec<String>> {
    let mut room = Room::of_command();
    let mut builder = Builder::new(text, 0, 0, &mut room);
    feed(text, &mut builder, parser::parse_key, false).ok()?;
    Some(builder.into_keys())
}

type Grammar = fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink);

/// A document may be read `by_lines`, since a line's end that is in no bracket ends whatever it follows.
fn feed(
    text: &str,
    builder: &mut Builder,
    grammar: Grammar,
    by_lines: bool,
) -> Result<(), Vec<TomlError>> {
    let (source, mut errors) = (Source::new(text), Vec::new());
    let (mut tokens, mut depth, mut opened) = (Vec::new(), 0_usize, 0..0);
    for token in source.lex() {
        if tokens.len() == MOST_TOKENS {
            _ = builder.room.take(usize::MAX);
            let cause = format!(
                "too many values: this list or table has over {MOST_TOKENS} words, marks and spaces, or is never closed"
            );
            errors.push(TomlError {
                bytes: opened,
                cause,
                is_syntax: false,
            });
            break;
        }
        if depth == 0 {
            opened = token.span().start()..token.span().end();
        }
        tokens.push(token);
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        let is_batch =
            by_lines && token.kind() == TokenKind::Newline && depth == 0 && tokens.len() >= BATCH;
        if is_batch || token.kind() == TokenKind::Eof {
            let mut report = |error: ParseError| {
                errors.extend((errors.len() < MOST_ERRORS).then(|| TomlError::of(&error)))
            };
            grammar(
                &tokens,
                &mut ValidateWhitespace::new(builder, source),
                &mut report,
            );
            tokens.clear();
            if builder.past_limit.is_some() || errors.len() == MOST_ERRORS {
                break;
            }
        }
    }
    errors.extend(builder.past_limit.take());
    errors.is_empty().then_some(()).ok_or(errors)
}
