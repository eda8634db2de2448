//! From files to a [`Pack`], remembering where each value was written.
//!
//! Files are parsed into one tree of located values, merged, overridden and then decoded. The tree
//! outlives decoding, so that a problem which the ruleset finds later can be traced to its line.

mod decode;
mod disk;
mod embedded;
mod json;
mod merge;
#[cfg(feature = "toml")]
mod overrides;
mod pasted;
mod recover;
#[cfg(feature = "sheets")]
mod sheets;
mod tagged;
#[cfg(feature = "toml")]
mod toml;
mod tree;

pub(crate) use decode::Error as DecodeError;
pub(crate) use embedded::{Embedded, decode_json};
#[cfg(feature = "sheets")]
pub use sheets::SheetFormat;
pub(crate) use tagged::Tagged;
pub use tagged::decode_request;

use super::path::Path;
use super::{Location, Pack, PackError, Problem, Problems, Severity};
use crate::limits;
use tree::{Node, Span, Value};

/// The files of a pack, not yet parsed.
///
/// ```
/// use affray::{Ruleset, pack::Source};
///
/// let source = Source::new()
///     .file("rat.toml", "[actors.rat]\nstats = { max_hp = 12 }")?
///     .file("bat.json", r#"{ "actors": { "bat": { "stats": { "max_hp": 7 } } } }"#)?
///     .set("actors.rat.stats.max_hp=20");
/// let rules = Ruleset::compile(&source)?;
/// assert_eq!(rules.pack().actors["rat"].stats["max_hp"], 20);
/// # Ok::<(), affray::PackError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Source {
    files: Vec<File>,
    bytes: usize,
    /// Spreadsheets in the pack's folder whose formats are not read.
    unread: Vec<String>,
    #[cfg(feature = "sheets")]
    budget: sheets::Budget,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    format: Format,
    #[cfg(feature = "sheets")]
    book: Option<std::sync::Arc<sheets::Book>>,
}

impl File {
    fn new(name: &str, text: String, format: Format) -> Self {
        Self {
            name: name.to_owned(),
            text,
            format,
            #[cfg(feature = "sheets")]
            book: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Json,
    Csv,
    Xlsx,
    #[cfg(feature = "toml")]
    Toml,
    #[cfg(feature = "toml")]
    Override,
}

impl Format {
    fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "csv" | "tsv" => Some(Self::Csv),
            "xlsx" => Some(Self::Xlsx),
            #[cfg(feature = "toml")]
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    fn is_sheet(self) -> bool {
        matches!(self, Self::Csv | Self::Xlsx)
    }
}

impl Source {
    /// A source with no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file from memory. Its name ends in `.toml`, `.json`, `.csv` or `.xlsx`, and appears in
    /// messages. A sheet needs the `sheets` feature, and the name of a CSV file says which table it holds.
    ///
    /// # Errors
    /// When the name has another ending, text is not UTF-8, a sheet is damaged, or the pack grows too large.
    pub fn file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, PackError> {
        let refuse = |cause: String| PackError::general(format!("{name}: {cause}"));
        let bytes = bytes.as_ref();
        let format = Format::of(name).ok_or_else(|| {
            refuse("the name of a pack file ends in .toml, .json, .csv or .xlsx".into())
        })?;
        if format.is_sheet() && !cfg!(feature = "sheets") {
            return Err(refuse("this program was built without the `sheets` feature of Affray, so it reads no spreadsheets".into()));
        }
        self.bytes += bytes.len();
        if self.bytes > limits::PACK_BYTES {
            let limit = limits::PACK_BYTES >> 20;
            return Err(refuse(format!(
                "a pack's files may hold {limit} MiB in all"
            )));
        }
        let text = match format {
            Format::Xlsx => String::new(),
            _ => text_of(bytes, format).map_err(refuse)?,
        };
        let file = File::new(name, text, format);
        #[cfg(feature = "sheets")]
        let file = {
            let book = match format {
                Format::Csv => Some(sheets::Book::from_csv(&file.text, &mut self.budget)),
                Format::Xlsx => Some(sheets::Book::from_xlsx(bytes, &mut self.budget)),
                _ => None,
            };
            let book = book.transpose().map_err(refuse)?.map(Into::into);
            File { book, ..file }
        };
        self.files.push(file);
        Ok(self)
    }

    /// The name and text of each file but the workbooks, in the order they were added.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let files = self
            .files
            .iter()
            .filter(|file| Format::of(&file.name).is_some_and(|format| format != Format::Xlsx));
        files.map(|file| (file.name.as_str(), file.text.as_str()))
    }

    /// The name and bytes of each xlsx file.
    #[cfg(feature = "sheets")]
    pub fn workbooks(&self) -> impl Iterator<Item = (&str, &[u8])> {
        (self.files.iter())
            .filter_map(|file| Some((file.name.as_str(), file.book.as_ref()?.workbook.as_deref()?)))
    }

    /// Overrides one value of the files, as in `actors.ogre.stats.max_hp=250`.
    ///
    /// The path is a TOML key; a step into a list is the `id` of an item, or a position from 0.
    /// The value is TOML, or else plain text. Mistakes are reported when the source is compiled.
    #[cfg(feature = "toml")]
    #[must_use]
    pub fn set(mut self, assignment: &str) -> Self {
        self.files
            .push(File::new("--set", assignment.into(), Format::Override));
        self
    }

    /// Decodes as much as can be decoded, or gives `None` when so little could be read that
    /// checking it would only bring false errors.
    pub(crate) fn decode(&self, problems: &mut Problems) -> Option<(Pack, Document<'_>)> {
        let mut document = Document {
            source: self,
            root: Node::table(Span::default()),
            added: Vec::new(),
        };
        let mut is_whole = true;
        for (index, file) in self.files.iter().enumerate() {
            let parsed = match file.format {
                Format::Json => json::parse(&file.text, index),
                Format::Csv | Format::Xlsx => continue,
                #[cfg(feature = "toml")]
                Format::Toml => toml::parse(&file.text, index),
                #[cfg(feature = "toml")]
                Format::Override => continue,
            };
            match parsed {
                Ok(tree) => document.merge(merge::under_its_name(&file.name, tree), problems)?,
                Err(errors) => {
                    is_whole = false;
                    for (span, message) in errors {
                        problems.error(|| (Path::default(), message, self.locate(span)));
                    }
                }
            }
        }
        for name in &self.unread {
            let cause =
                format!("{name} is not read; save it as .xlsx or .csv, or start its name with `_`");
            problems.add(Severity::Warning, || {
                Problem::new(Severity::Warning, Path::default(), cause)
            });
        }
        #[cfg(feature = "sheets")]
        {
            is_whole &= document.merge_sheets(problems)?;
        }
        #[cfg(feature = "toml")]
        if is_whole {
            document.apply_overrides(problems);
        }
        let pack = document.decode(problems)?;
        is_whole.then_some((pack, document))
    }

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
    fn duplicate_of(&self, first: Span) -> String {
        let first = self.locate(first).map(|place| match place.cell {
            Some(_) => place.to_string(),
            None => format!("{}:{}", place.file, place.line),
        });
        format!(
            "duplicate: already defined at {}",
            first.unwrap_or_default()
        )
    }

    fn locate(&self, span: Span) -> Option<Location> {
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

fn text_of(bytes: &[u8], format: Format) -> Result<String, String> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&b| b == b'\n').count();
        let how = match format {
            Format::Csv => "\"CSV UTF-8\", or as .xlsx",
            _ => "UTF-8",
        };
        format!("line {line} is not UTF-8; save the file as {how}")
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The merged files of a source.
pub(crate) struct Document<'a> {
    source: &'a Source,
    root: Node,
    /// The keys that overrides set and that no file had.
    pub added: Vec<Path>,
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
