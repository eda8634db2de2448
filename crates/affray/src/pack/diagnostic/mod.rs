//! What is wrong with a pack: where, what, and how to fix it.

pub(crate) mod hints;
pub(crate) mod path;

use std::fmt;

use serde::Serialize;

use super::Path;
use crate::limits;
use crate::text::printable;

/// Whether a problem stops a pack from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Severity {
    /// The pack is refused.
    Error,
    /// The pack loads, but probably does not say what was meant.
    Warning,
}

/// A place in one of a pack's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Location {
    /// The file's name as it was given.
    pub file: String,
    /// In a workbook, the tab.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
    /// In a sheet, the cell, such as `C5`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    /// The line, or a sheet's row, from 1.
    pub line: usize,
    /// The character in that line, or a sheet's column, from 1.
    pub column: usize,
    /// The line's text, shortened around the place when it is long.
    pub excerpt: String,
    /// The characters of `excerpt` that the problem is about.
    #[cfg_attr(feature = "schema", schemars(with = "Highlight"))]
    pub highlight: std::ops::Range<usize>,
}

/// As `pack.toml:4:12`, or `pack.xlsx, tab Actors, row 5, column C`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        if let Some(tab) = &self.tab {
            write!(f, ", tab {}", printable(tab))?;
        }
        match self.cell {
            Some(_) => write!(
                f,
                ", row {}, column {}",
                self.line,
                column_letters(self.column)
            ),
            None => write!(f, ":{}:{}", self.line, self.column),
        }
    }
}

/// A sheet's column, from 1, as spreadsheet programs label it: `A` to `Z`, and then `AA`.
pub(super) fn column_letters(column: usize) -> String {
    match column.checked_sub(1) {
        Some(before) => format!(
            "{}{}",
            column_letters(before / 26),
            char::from(b'A' + (before % 26) as u8)
        ),
        None => String::new(),
    }
}

/// One problem in a pack. `Display` gives it in full, with an excerpt of the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Diagnostic {
    /// Whether it stops the pack from loading.
    pub severity: Severity,
    /// The value it is about, such as `skills.venom.power`; empty when it is about a whole file.
    pub path: String,
    /// The cause and, where one is known, the fix.
    pub message: String,
    /// Where it was written; `None` for content built in code.
    pub location: Option<Location>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.location {
            write!(f, "{place}: ")?;
        }
        f.write_str(match self.severity {
            Severity::Error => "error: ",
            Severity::Warning => "warning: ",
        })?;
        if !self.path.is_empty() {
            write!(f, "{}: ", printable(&self.path))?;
        }
        f.write_str(&printable(&self.message))?;
        if let Some(place) = &self.location {
            let (indent, marks) = (place.highlight.start, place.highlight.len().max(1));
            let (line, excerpt) = (place.line, printable(&place.excerpt));
            let gutter = line.to_string().len().max(4);
            write!(f, "\n{line:>gutter$} | {excerpt}")?;
            write!(f, "\n{:gutter$} | {:indent$}{:^<marks$}", "", "", "")?;
        }
        Ok(())
    }
}

/// Why content was refused: every problem that could be found, warnings included.
///
/// ```
/// let error = affray::Ruleset::from_toml("[actors.rat]\nstats.max_hp = 9\nskills = ['bite']").unwrap_err();
/// let problem = &error.diagnostics()[0];
/// assert_eq!(problem.path, "actors.rat.skills.0");
/// assert_eq!(problem.location.as_ref().unwrap().line, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PackError {
    diagnostics: Vec<Diagnostic>,
    unlisted: usize,
}

impl PackError {
    /// The problems, in the order of their files and lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many more errors were found than are listed; see [`limits::DIAGNOSTICS`].
    pub fn unlisted(&self) -> usize {
        self.unlisted
    }

    /// The stable code of this kind of error.
    pub fn code(&self) -> &'static str {
        "invalid_pack"
    }

    /// An error that is about no one value, as an importer may have.
    pub fn general(message: String) -> Self {
        let diagnostic = Diagnostic {
            severity: Severity::Error,
            path: String::new(),
            message,
            location: None,
        };
        Self {
            diagnostics: vec![diagnostic],
            unlisted: 0,
        }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, diagnostic) in self.diagnostics.iter().enumerate() {
            let separator = if position > 0 { "\n" } else { "" };
            write!(f, "{separator}{diagnostic}")?;
        }
        if self.unlisted > 0 {
            write!(f, "\n… and at least {} more errors", self.unlisted)?;
        }
        Ok(())
    }
}

/// As `Display`, since this is what `unwrap` and a `?` in `main` show.
impl fmt::Debug for PackError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for PackError {}

/// A problem that may not have been traced to a file yet.
pub(crate) struct Problem {
    pub severity: Severity,
    pub path: Path,
    pub message: String,
    pub location: Option<Location>,
    /// A text, and the bytes of it that are at fault.
    pub within: Option<(String, std::ops::Range<usize>)>,
}

/// Collects problems up to the limit. Messages are closures because suggesting a spelling searches
/// the whole pack, which must not be done for each of a million errors.
#[derive(Default)]
pub(crate) struct Problems {
    pub found: Vec<Problem>,
    errors: usize,
    warnings: usize,
}

impl Problems {
    pub fn add(&mut self, severity: Severity, describe: impl FnOnce() -> Problem) {
        if self.count(severity) {
            self.list(describe());
        }
    }

    /// Counts one, and says whether there is room to list it.
    pub fn count(&mut self, severity: Severity) -> bool {
        let count = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        *count <= limits::DIAGNOSTICS
    }

    pub fn list(&mut self, problem: Problem) {
        self.found.push(problem);
    }

    pub fn error(&mut self, describe: impl FnOnce() -> (Path, String, Option<Location>)) {
        self.add(Severity::Error, || {
            let (path, message, location) = describe();
            Problem {
                location,
                ..Problem::new(Severity::Error, path, message)
            }
        });
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn is_full(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
    }

    /// The warnings, unless there is an error.
    pub fn finish(self) -> Result<Vec<Diagnostic>, PackError> {
        match self.errors {
            0 => Ok(self.into_error().diagnostics),
            _ => Err(self.into_error()),
        }
    }

    pub fn into_error(self) -> PackError {
        let mut diagnostics: Vec<_> = (self.found.into_iter())
            .map(|problem| Diagnostic {
                severity: problem.severity,
                path: problem.path.to_string(),
                message: problem.message,
                location: problem.location,
            })
            .collect();
        diagnostics.sort_by_cached_key(|diagnostic| {
            let place = diagnostic.location.as_ref();
            place.map(|place| {
                (
                    place.file.clone(),
                    place.tab.clone(),
                    place.line,
                    place.column,
                )
            })
        });
        diagnostics.dedup();
        // A warning adds nothing to an error about the same value.
        let is_error = |found: &Diagnostic| found.severity == Severity::Error;
        let errors = diagnostics.iter().filter(|found| is_error(found));
        let refused: Vec<_> = errors.map(|error| error.path.clone()).collect();
        diagnostics.retain(|found| is_error(found) || !refused.contains(&found.path));
        PackError {
            diagnostics,
            unlisted: self.errors.saturating_sub(limits::DIAGNOSTICS),
        }
    }
}

impl Problem {
    pub fn new(severity: Severity, path: Path, message: String) -> Self {
        Self {
            severity,
            path,
            message,
            location: None,
            within: None,
        }
    }
}

/// A run of characters, from `start` up to `end`.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only names a range in the schema")]
struct Highlight {
    start: usize,
    end: usize,
}
