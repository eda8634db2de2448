//! Results as people read them: a title, tables and remarks, for a terminal or a page.

mod balance;
pub(crate) mod command_line;
mod comparison;
mod game;
mod html;
mod matrix;
mod played;
mod playthrough;
mod simulation;
mod sweep;
mod tuning;

pub use html::{Origin, is_report};

use crate::played::caveats::{self, Caveat};
use crate::{GameFinding, Played};

/// A wider grid would not fit a terminal, and its rows are then listed or left to the chart.
const MOST_COLUMNS: usize = 24;

/// A result as people read it. The texts hold a pack's ids and names as they are, so escape them for where they go.
///
/// Only the lab's own results implement it.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/feud.toml")?;
/// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
/// use affray_lab::{Lab, Origin, Report};
///
/// let figures = Lab::new().battles(1_000).simulate(&feud)?;
/// assert_eq!(figures.title(), "feud: 1,000 battles from seed 0");
/// assert_eq!(figures.tables()[0].header[0], "Winner");
///
/// let page = figures.html_from(&Origin::new().command("my-tool feud"));
/// assert!(page.contains("my-tool feud"));
/// assert!(affray_lab::is_report(page.as_bytes())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[expect(
    private_bounds,
    reason = "it seals the trait, and keeps the markup library out of it"
)]
pub trait Report: html::Drawn + Titled {
    /// What was played, in one line.
    fn title(&self) -> String {
        self.heading().join(": ")
    }

    /// What was varied, and the pack, overrides, party, players and ground, a line each.
    fn conditions(&self) -> Vec<String> {
        self.played().into_iter().flat_map(Played::lines).collect()
    }

    /// The pack's caveats that touch it, in a few lines to show before its figures.
    fn caveats(&self) -> Vec<String> {
        let mut all = Vec::new();
        (self.played().iter()).for_each(|played| caveats::add(&mut all, &played.caveats));
        Caveat::lines(&all)
    }

    /// Whether a caveat says that any of its figures cannot be trusted. Its rates are then marked.
    fn is_unreliable(&self) -> bool {
        self.played().iter().any(|played| played.is_unreliable)
    }

    /// Its figures, rounded and with their units.
    fn tables(&self) -> Vec<Table>;

    /// What they come to, in sentences.
    fn remarks(&self) -> Vec<String>;

    /// All that with charts, as one web page that runs no script and fetches nothing. It is already escaped.
    fn html(&self) -> String {
        self.html_from(&Origin::new())
    }

    /// The same page, which also says where the result came from.
    fn html_from(&self, origin: &Origin) -> String {
        html::page(self, origin)
    }
}

/// What a result is of.
trait Titled {
    /// Its subject, and how that was played.
    fn heading(&self) -> [String; 2];

    /// What was played in each of its parts.
    fn played(&self) -> Vec<&Played>;
}

/// A heading over rates, which says so if they cannot be trusted.
fn marked(is_unreliable: bool, heading: &str) -> String {
    match is_unreliable {
        true => format!("{heading} (unreliable)"),
        false => heading.into(),
    }
}

/// The same for a sentence about rates.
pub(crate) fn hedged(is_unreliable: bool, sentence: String) -> String {
    match is_unreliable {
        true => format!("(Unreliable) {sentence}"),
        false => sentence,
    }
}

fn sentences(findings: &[GameFinding], is_unreliable: bool) -> impl Iterator<Item = String> {
    findings
        .iter()
        .map(move |finding| hedged(is_unreliable, format!("{}.", finding.message)))
}

/// One table of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// What it shows, unless its header says enough.
    pub caption: Option<String>,
    /// The name of each column.
    pub header: Vec<String>,
    /// How many columns, from the left, hold words. The rest hold numbers.
    pub labels: usize,
    /// Its cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new(
        labels: usize,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl Into<Vec<String>>>,
    ) -> Self {
        Self {
            caption: None,
            header: header.into_iter().map(Into::into).collect(),
            labels,
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    fn captioned(self, caption: impl Into<String>) -> Self {
        Self {
            caption: Some(caption.into()),
            ..self
        }
    }

    /// Leaves out each column of numbers that is blank in every row.
    fn without_blank_columns(mut self) -> Self {
        for column in (self.labels..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self
    }
}
