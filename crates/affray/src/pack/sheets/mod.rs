//! Spreadsheets: from CSV and xlsx to the same tree of located values as any other file, and back.
//!
//! A file becomes a [`Book`] of cells when it is added. What a cell means is decided later, by the
//! shape that the pack's schema gives its key, so a new table or key needs no code here.

mod book;
mod cell;
mod csv;
mod draft;
mod errors;
mod export;
mod header;
mod layout;
mod naming;
mod number;
mod rows;
mod shape;
mod spelling;
mod xlsx;

pub(crate) use book::{Book, Budget};
pub use export::SheetFormat;

use super::Path;
use super::load::tree::{Node, Room, Span};
use super::load::{Document, Source};
use crate::pack::{Problem, Problems, Severity};
use shape::Shape;
use spelling::Spelling;

impl Document<'_> {
    /// Adds every sheet to what the other files gave. Says whether all of them could be understood.
    pub(crate) fn merge_sheets(&mut self, problems: &mut Problems) -> Option<bool> {
        let source = self.source;
        if source.files.iter().all(|file| file.book.is_none()) {
            return Some(true);
        }
        let schema = crate::pack::schema();
        let pack = Shape::of_pack(&schema);
        let mut report = Report {
            source,
            problems,
            room: &mut self.room,
            is_whole: true,
        };
        let mut layouts = Vec::new();
        for (index, file) in source.files.iter().enumerate() {
            if let Some(book) = &file.book {
                layouts.extend(layout::of_book(book, index, &file.name, &pack, &mut report));
            }
        }
        let spelling = Spelling::new(&self.root, &layouts);
        let tables: Vec<(&str, Node)> = (layouts.iter())
            .map(|layout| (layout.table, rows::read(layout, &spelling, &mut report)))
            .collect();
        let is_whole = report.is_whole;
        self.check_room()?;
        for (name, table) in tables {
            self.fill(name, table, problems)?;
        }
        Some(is_whole)
    }
}

/// Where the problems of sheets go.
struct Report<'a> {
    source: &'a Source,
    problems: &'a mut Problems,
    room: &'a mut Room,
    is_whole: bool,
}

impl Report<'_> {
    /// Counts values towards the pack's limit, and says whether they fit. Only the first that do not are reported.
    fn admit(&mut self, values: usize, span: Span) -> bool {
        if !self.room.is_overfull()
            && let Err(cause) = self.room.take(values)
        {
            self.refuse(span, cause);
        }
        !self.room.is_overfull()
    }

    /// An error in one value, which leaves the rest fit to be checked.
    fn error(&mut self, span: Span, path: Path, message: String) {
        let source = self.source;
        self.problems.error(|| (path, message, source.locate(span)));
    }

    /// An error that loses a row or a column, whose absence would only bring false errors.
    fn refuse(&mut self, span: Span, message: String) {
        self.is_whole = false;
        self.error(span, Path::default(), message);
    }

    fn warn(&mut self, span: Span, message: String) {
        let source = self.source;
        self.problems.add(Severity::Warning, || Problem {
            location: source.locate(span),
            ..Problem::new(Severity::Warning, Path::default(), message)
        });
    }
}
