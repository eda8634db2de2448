//! A report as one web page, which runs no script and fetches nothing.
//!
//! All markup comes from `maud`, which escapes what is spliced in, so a pack's ids and names stay text. Each chart and table
//! has a most that it shows, and says what it leaves out, so a page stays small whatever was played.

mod charts;
mod contests;
mod curves;
mod game;
mod playthrough;
mod simulation;

use std::io::{self, Read};

use affray::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, Table};
use crate::numbers::count;

const MOST_TABLE_ROWS: usize = 300;
const MOST_REMARKS: usize = 100;
/// A longer table is folded away.
const OPEN_TABLE_ROWS: usize = 40;

/// Where a result came from, for [`Report::html_from`] to say.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Origin {
    command: Option<String>,
    is_interrupted: bool,
}

impl Origin {
    /// One that says nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The command line that gives this result again.
    pub fn command(self, line: impl Into<String>) -> Self {
        Self {
            command: Some(line.into()),
            ..self
        }
    }

    /// Whether the run was cut short. The page then says how far it got.
    pub fn interrupted(self, is_interrupted: bool) -> Self {
        Self {
            is_interrupted,
            ..self
        }
    }
}

/// Whether this is the page of a [`Report`], so that a tool can replace an earlier one and no other file. It
/// reads only the start.
///
/// # Errors
/// When that cannot be read.
pub fn is_report(page: impl Read) -> io::Result<bool> {
    const START: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="generator" content="Affray lab">"#;
    let mut start = Vec::new();
    page.take(START.len() as u64).read_to_end(&mut start)?;
    Ok(start == START.as_bytes())
}

/// What a page has of a result besides its title, tables and remarks.
pub(super) trait Drawn {
    /// What sort of result it is.
    fn kind(&self) -> &'static str;

    /// How much was played, to follow "after".
    fn progress(&self) -> String;

    /// The few figures to read first.
    fn headlines(&self) -> Vec<Headline>;

    fn charts(&self) -> Markup;
}

pub(super) struct Headline {
    label: String,
    figure: String,
    note: String,
}

fn headline(label: impl Into<String>, figure: String, note: impl Into<String>) -> Headline {
    Headline {
        label: label.into(),
        figure,
        note: note.into(),
    }
}

pub(super) fn page(report: &(impl Report + ?Sized), origin: &Origin) -> String {
    let [subject, detail] = report.heading();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="Affray lab";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.title()) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.kind { "Affray · " (report.kind()) }
                    h1 { (subject) }
                    p { (detail) }
                    (conditions(&report.conditions()))
                }
                main {
                    @if origin.is_interrupted {
                        p.interrupted {
                            b { "Interrupted after " (report.progress()) "." }
                            " These are the figures so far."
                        }
                    }
                    (caveats(&report.caveats()))
                    (headlines(&report.headlines()))
                    (findings(&report.remarks()))
                    div.charts { (report.charts()) }
                    h2 { "The figures" }
                    div.tables { @for own in report.tables() { (table(&own)) } }
                }
                footer {
                    @if let Some(command) = &origin.command {
                        h2 { "To get this again" }
                        pre { (command) }
                    }
                    p {
                        "Made by Affray " (env!("CARGO_PKG_VERSION"))
                        ". The same pack and seeds give the same figures."
                    }
                }
            }
        }
    };
    printable(&page.into_string()).into_owned()
}

fn conditions(lines: &[String]) -> Markup {
    html! {
        ul.played {
            @for line in lines.iter().take(MOST_REMARKS) { li { (line) } }
            @if lines.len() > MOST_REMARKS { li { (left_out(lines.len() - MOST_REMARKS)) } }
        }
    }
}

fn caveats(lines: &[String]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ul.caveats { @for line in lines { li { (line) } } }
        }
    }
}

fn headlines(headlines: &[Headline]) -> Markup {
    html! {
        dl.headlines {
            @for own in headlines {
                div { dt { (own.label) } dd { b { (own.figure) } (own.note) } }
            }
        }
    }
}

fn findings(remarks: &[String]) -> Markup {
    html! {
        @if !remarks.is_empty() {
            section.findings {
                h2 { "Findings" }
                ul {
                    @for remark in remarks.iter().take(MOST_REMARKS) {
                        li {
                            @for (position, part) in remark.split('`').enumerate() {
                                @if position % 2 == 1 { code { (part) } } @else { (part) }
                            }
                        }
                    }
                    @if remarks.len() > MOST_REMARKS { li { (left_out(remarks.len() - MOST_REMARKS)) } }
                }
            }
        }
    }
}

fn left_out(number: usize) -> String {
    format!("{} more are left out here", count(number as u64))
}

/// The first and the last of a list that is longer than `most`, and how many lie between them.
fn ends<T>(all: &[T], most: usize) -> (&[T], usize, &[T]) {
    match all.len().saturating_sub(most) {
        0 => (all, 0, &[]),
        between => (&all[..most / 2], between, &all[most / 2 + between..]),
    }
}

fn table(table: &Table) -> Markup {
    let (first, between, last) = ends(&table.rows, MOST_TABLE_ROWS);
    let rows = |rows: &[Vec<String>]| {
        html! {
            @for row in rows {
                tr {
                    @for (column, cell) in row.iter().enumerate() {
                        @if column < table.labels { th { (cell) } } @else { td { (cell) } }
                    }
                }
            }
        }
    };
    let drawn = html! {
        table {
            @if let Some(caption) = &table.caption { caption { (caption) } }
            thead {
                tr {
                    @for (column, name) in table.header.iter().enumerate() {
                        th.number[column >= table.labels] scope="col" { (name) }
                    }
                }
            }
            tbody {
                (rows(first))
                @if between > 0 {
                    tr { td.gap colspan=(table.header.len()) { (left_out(between)) "; --csv has them all" } }
                }
                (rows(last))
            }
        }
    };
    let name = (table.caption.clone()).unwrap_or_else(|| table.header.join(", "));
    html! {
        div.table.wide[table.header.len() > 5] tabindex="0" {
            @if table.rows.len() > OPEN_TABLE_ROWS {
                details { summary { (name) " (" (count(table.rows.len() as u64)) " rows)" } (drawn) }
            } @else {
                (drawn)
            }
        }
    }
}
