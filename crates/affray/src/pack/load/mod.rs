//! From files to a [`Pack`], remembering where each value was written.
//!
//! Files are parsed into one tree of located values, merged, overridden and then decoded. The tree
//! outlives decoding, so that a problem which the ruleset finds later can be traced to its line.

mod actors;
mod decode;
pub(crate) mod drive;
mod embedded;
mod folder;
mod json;
pub(super) mod lean_map;
mod locate;
mod merge;
#[cfg(feature = "toml")]
pub(crate) mod numbers;
#[cfg(feature = "toml")]
pub(crate) mod overrides;
pub(crate) mod own_files;
pub(super) mod pasted;
mod recover;
#[cfg(feature = "toml")]
pub(crate) mod rewrite;
mod tagged;
#[cfg(feature = "toml")]
pub(super) mod toml;
pub(super) mod tree;
mod weight;
#[cfg(feature = "toml")]
pub(crate) mod written_value;

pub(crate) use decode::Error as DecodeError;
pub(crate) use embedded::{Embedded, decode_pack_text};
pub(crate) use tagged::Tagged;
pub use tagged::decode_tagged;

#[cfg(feature = "sheets")]
use super::sheets;
use super::{Pack, PackError, Path, Problem, Problems, Severity};
use crate::limits;
use tree::{Node, Room, Span};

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
    pub(super) files: Vec<File>,
    bytes: usize,
    /// The name of the file or folder that it was read from.
    pub(crate) read_from: Option<String>,
    /// Spreadsheets in the pack's folder whose formats are not read.
    unread: Vec<String>,
    #[cfg(feature = "sheets")]
    budget: sheets::Budget,
}

#[derive(Clone, Debug)]
pub(super) struct File {
    pub(super) name: String,
    text: String,
    format: Format,
    #[cfg(feature = "sheets")]
    pub(super) book: Option<std::sync::Arc<sheets::Book>>,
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
            .push(File::new("override", assignment.into(), Format::Override));
        self
    }

    fn cells(&self) -> usize {
        #[cfg(feature = "sheets")]
        return self.budget.cells;
        #[cfg(not(feature = "sheets"))]
        0
    }

    /// Each override, in order.
    pub(crate) fn overrides(&self) -> Vec<String> {
        let set = (self.files.iter()).filter(|file| Format::of(&file.name).is_none());
        set.map(|file| file.text.clone()).collect()
    }

    /// Decodes as much as can be decoded, or gives `None` when so little could be read that
    /// checking it would only bring false errors.
    pub(crate) fn decode(&self, problems: &mut Problems) -> Option<(Pack, Document<'_>)> {
        let mut document = Document {
            source: self,
            root: Node::table(Span::default()),
            added: Vec::new(),
            room: Room::of_pack(),
            weight: 0,
        };
        let mut is_whole = true;
        for (index, file) in self.files.iter().enumerate() {
            let parsed = match file.format {
                Format::Json => json::parse(&file.text, index, &mut document.room),
                Format::Csv | Format::Xlsx => continue,
                #[cfg(feature = "toml")]
                Format::Toml => toml::parse(&file.text, index, &mut document.room),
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
            document.check_room()?;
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
        document.check_room()?;
        document.weight = weight::of_pack(&document.root, self.cells())
            .map_err(|cause| problems.error(|| (Path::default(), cause, None)))
            .ok()?;
        let pack = document.decode(problems)?;
        is_whole.then_some((pack, document))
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
    pub(super) source: &'a Source,
    pub(super) root: Node,
    /// The keys that overrides set and that no file had.
    pub added: Vec<Path>,
    pub(super) room: Room,
    weight: usize,
}

impl Document<'_> {
    /// Whether it is too large to keep in memory beside the pack. That then lacks its actors, until the document
    /// [gives them up](Self::give_up_actors).
    pub fn is_heavy(&self) -> bool {
        self.weight > limits::WEIGHT / 3
    }

    /// Gives `None` once there have been too many values, which has been reported where it happened.
    pub(super) fn check_room(&self) -> Option<()> {
        (!self.room.is_overfull()).then_some(())
    }
}
