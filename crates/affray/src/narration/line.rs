//! A template with its values filled in.

use std::fmt;

use serde::Serialize;

use crate::pack::{Pack, Point};
use crate::ruleset::text::plurals;
use crate::ruleset::text::template::{self, Piece, Style};
use crate::ruleset::text::wording::{self, Template};
use crate::save::is_default;

/// One sentence. `Display` gives its plain text, which is the pack's own: escape it for wherever it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Line {
    /// 0 for a heading, such as a new round; otherwise one more than whatever brought it about.
    pub depth: usize,
    /// Its text, in pieces of one look each.
    pub spans: Vec<Span>,
    /// In a session's step, the position among its `events` of the one that this tells of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<usize>,
}

/// A piece of a [`Line`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Span {
    /// The text.
    pub text: String,
    /// What kind of news it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tone: Tone,
    /// Whether it stands out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_strong: bool,
    /// For the name of an actor or a team, the team's position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<usize>,
}

/// What kind of news a [`Span`] is, for a front end to colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Tone {
    /// None in particular.
    #[default]
    Plain,
    /// Healing and gains.
    Good,
    /// Damage and losses.
    Bad,
    /// Statuses and surprises.
    Notable,
    /// An aside.
    Faint,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spans
            .iter()
            .try_for_each(|span| f.write_str(&span.text))
    }
}

impl Span {
    pub(crate) fn plain(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn strong(text: &str) -> Self {
        Self {
            is_strong: true,
            ..Self::plain(text)
        }
    }

    /// To two decimals at most.
    pub(super) fn decimal(number: f64) -> Self {
        // Adding 0 turns -0 into 0.
        Self::plain((number * 100.0).round() / 100.0 + 0.0)
    }

    /// As a command writes it.
    pub(super) fn point(point: Point) -> Self {
        Self::plain(format!(
            "[{}, {}]",
            Self::decimal(point.x).text,
            Self::decimal(point.y).text
        ))
    }
}

/// Adds text in its `own` look, over which the `outer` one's tone and strength win. Neighbours that look alike are joined.
fn append(spans: &mut Vec<Span>, text: &str, own: &Span, outer: &Span) {
    let tone = match outer.tone {
        Tone::Plain => own.tone,
        tone => tone,
    };
    let is_strong = own.is_strong || outer.is_strong;
    match spans.last_mut() {
        Some(last) if (last.tone, last.is_strong, last.team) == (tone, is_strong, own.team) => {
            last.text += text
        }
        _ => spans.push(Span {
            text: text.into(),
            tone,
            is_strong,
            team: own.team,
        }),
    }
}

/// The values for one template.
pub(crate) struct Sentence<'a> {
    pack: &'a Pack,
    values: Vec<(&'a str, Vec<Span>)>,
}

impl<'a> Sentence<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        Self {
            pack,
            values: Vec::new(),
        }
    }

    /// In the place of an earlier value with that name.
    pub fn set(&mut self, name: &'a str, value: impl IntoIterator<Item = Span>) -> &mut Self {
        self.values.push((name, value.into_iter().collect()));
        self
    }

    pub fn with(&mut self, name: &'a str, value: impl ToString) -> &mut Self {
        self.set(name, [Span::plain(value)])
    }

    pub fn spans(&self, key: &str) -> Vec<Span> {
        self.fill(wording::template(self.pack, key))
    }

    pub fn fill(&self, Template { text, language }: Template) -> Vec<Span> {
        let (mut spans, mut looks) = (Vec::<Span>::new(), Vec::new());
        let (plain, mut look) = (Span::default(), Span::default());
        for piece in template::parse(text).unwrap_or_default() {
            match piece {
                Piece::Text(text) => append(&mut spans, text, &plain, &look),
                Piece::Value { name, forms, .. } => {
                    let value = self
                        .values
                        .iter()
                        .rfind(|known| known.0 == name)
                        .map_or(&[][..], |known| &known.1);
                    if forms.is_empty() {
                        (value.iter()).for_each(|span| append(&mut spans, &span.text, span, &look));
                        continue;
                    }
                    let number = if let [only] = value { &only.text } else { "" };
                    let word = [plurals::form_of(number, language), "other"]
                        .into_iter()
                        .find_map(|wanted| forms.iter().find(|form| form.0 == wanted));
                    append(&mut spans, word.map_or("", |form| form.1), &plain, &look);
                }
                Piece::Open(style) => {
                    looks.push(look.clone());
                    match style {
                        Style::Strong => look.is_strong = true,
                        Style::Good => look.tone = Tone::Good,
                        Style::Bad => look.tone = Tone::Bad,
                        Style::Notable => look.tone = Tone::Notable,
                        Style::Faint => look.tone = Tone::Faint,
                    }
                }
                Piece::Close => look = looks.pop().unwrap_or_default(),
            }
        }
        spans
    }
}

impl Line {
    /// `None` when there is nothing to say.
    pub(crate) fn new(depth: usize, spans: Vec<Span>) -> Option<Self> {
        (!spans.is_empty()).then_some(Self {
            depth,
            spans,
            event: None,
        })
    }

    /// As that of the event at this position in its step.
    #[doc(hidden)]
    #[must_use]
    pub fn of_event(self, position: usize) -> Self {
        Self {
            event: Some(position),
            ..self
        }
    }
}
