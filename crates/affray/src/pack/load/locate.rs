//! Turns spans and paths back into the places where things were written.

use super::tree::{Span, Value};
use super::{Document, Source};
use crate::pack::{Location, Problems};

impl Source {
    /// Some bytes of a text that was written at `span`, unless escapes keep it from being found there.
    fn narrow(&self, span: Span, text: &str, bytes: &std::ops::Range<usize>) -> Option<Span> {
        let written = self
            .files
            .get(span.file as usize)
            .filter(|file| !file.format.is_sheet())?
            .text
            .get(span.start()..span.start() + span.len())?;
        let start = span.start() + written.rfind(text)?;
        Some(Span::new(
            span.file as usize,
            start + bytes.start..start + bytes.end,
        ))
    }

    /// The message for a key that was first given at `first`.
    pub(crate) fn duplicate_of(&self, first: Span) -> String {
        let first = self.locate(first).map(|place| match place.cell {
            Some(_) => place.to_string(),
            None => format!("{}:{}", place.file, place.line),
        });
        format!(
            "duplicate: already defined at {}",
            first.unwrap_or_default()
        )
    }

    pub(crate) fn locate(&self, span: Span) -> Option<Location> {
        const CONTEXT: usize = 60;
        let file = self.files.get(span.file as usize)?;
        #[cfg(feature = "sheets")]
        if let Some(book) = &file.book {
            return book.locate(&file.name, span);
        }
        let (before, after) = (file.text).split_at(file.text.floor_char_boundary(span.start()));
        let head = before.rsplit('\n').next()?;
        // An exported file may be one line of many megabytes, so only the excerpt is walked.
        let tail = after[..after.floor_char_boundary(CONTEXT * 4)]
            .split('\n')
            .next()?;
        let shown_from = head.char_indices().rev().take(CONTEXT).last();
        let column = head.chars().count();
        let shown_before = column.min(CONTEXT);
        let marked = tail.char_indices().take_while(|&(at, _)| at < span.len());
        let excerpt =
            (head[shown_from.map_or(0, |(at, _)| at)..].chars()).chain(tail.chars().take(CONTEXT));
        Some(Location {
            file: file.name.clone(),
            tab: None,
            cell: None,
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt: excerpt.collect(),
            highlight: shown_before..shown_before + marked.take(CONTEXT).count(),
        })
    }
}

impl Document<'_> {
    /// Gives each problem its place, and drops those that only follow from a value which was
    /// already refused.
    pub fn trace(&self, problems: &mut Problems) {
        problems.found.retain_mut(|problem| {
            if problem.location.is_some() {
                return true;
            }
            let Some((span, written)) = self.root.place_of(&problem.path) else {
                return false;
            };
            let narrowed = (problem.within.as_ref())
                .and_then(|(text, bytes)| self.source.narrow(span, text, bytes));
            problem.location = self.source.locate(narrowed.unwrap_or(span));
            restate(&mut problem.message, written);
            true
        });
    }
}

/// Puts back into a message what decoding lost of the value that it is about.
fn restate(message: &mut String, written: &Value) {
    match *written {
        Value::Null => message.push_str("; `null` counts as left out"),
        Value::Huge(number) => restate(message, &Value::Float(number as f64)),
        // As a whole number it was clamped, and as a decimal it is spelt out digit by digit.
        Value::Float(number) if number.is_finite() && number.abs() >= i64::MAX as f64 => {
            let spellings = [number.to_string(), (number as i64).to_string()];
            if let Some(rest) = spellings.iter().find_map(|read| message.strip_prefix(read)) {
                *message = format!("{number:e}{rest}");
            }
        }
        _ => {}
    }
}
