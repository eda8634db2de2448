//! All that has been told, and how far back it is being read.

use std::collections::BTreeMap;

use affray::{View, narration};
use affray_lab::Caveat;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::text::{self, span};
use crate::terminal::{NOTABLE, span_style};

#[derive(Default)]
pub struct Log {
    lines: Vec<Line<'static>>,
    /// How many of the latest lines are scrolled out of sight.
    back: usize,
    /// How long it was as each turn of the latest command started.
    pub turn_starts: Vec<usize>,
    /// While a round is being shown, how many lines may be read so far.
    pub held_at: Option<usize>,
    /// The ids of the pack's caveats that have been told, each with how long it was then.
    caveats: BTreeMap<String, usize>,
}

impl Log {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn back(&self) -> usize {
        self.back
    }

    pub fn open(&mut self, battle: View) {
        self.heading(battle.name());
        if !battle.description().is_empty() {
            self.push(span(battle.description()).dim().italic().into());
        }
        self.tell_caveats(battle);
    }

    /// Each is told once, however many battles of a campaign it touches.
    pub fn tell_caveats(&mut self, battle: View) {
        let mut caveats = Caveat::touching([battle]);
        caveats.retain(|caveat| !self.caveats.contains_key(&caveat.id));
        (self.caveats).extend(
            caveats
                .iter()
                .map(|caveat| (caveat.id.clone(), self.lines.len())),
        );
        for line in Caveat::lines(&caveats) {
            self.push(span(line).style(text::style(NOTABLE)).into());
        }
    }

    pub fn heading(&mut self, name: &str) {
        if !self.lines.is_empty() {
            self.push(Line::default());
        }
        self.push(span(name).bold().underlined().into());
    }

    pub fn start_turn(&mut self) {
        self.turn_starts.push(self.lines.len());
    }

    pub fn tell(&mut self, line: &narration::Line) {
        let told = (line.spans.iter())
            .map(|piece| span(&piece.text).style(text::style(span_style(piece))));
        let indent = span("  ".repeat(line.depth));
        self.push(std::iter::once(indent).chain(told).collect());
    }

    /// Someone who is reading further up keeps their place.
    fn push(&mut self, line: Line<'static>) {
        self.lines.push(line);
        self.back += usize::from(self.back > 0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.lines.truncate(len);
        self.caveats.retain(|_, told_at| *told_at < len);
        self.back = 0;
    }

    pub fn scroll_back(&mut self, lines: isize) {
        self.back = (self.back.saturating_add_signed(lines)).min(self.lines.len());
    }

    /// The rows that fill a pane. It stops a scroll that has gone past the first line.
    pub fn rows(&mut self, width: u16, height: u16) -> Vec<Line<'static>> {
        let (mut room, height) = (usize::from(height), usize::from(height));
        let lines = &self.lines[..self.held_at.unwrap_or(usize::MAX).min(self.lines.len())];
        let first_page = lines.iter().take_while(|line| {
            let left = room.checked_sub(text::wrap(line, width).len());
            left.inspect(|&left| room = left).is_some()
        });
        let least = first_page.count().max(1);
        self.back = self.back.min(lines.len().saturating_sub(least));
        let shown = lines[..lines.len() - self.back].iter().rev();
        let wrapped = shown.flat_map(|line| text::wrap(line, width).into_iter().rev());
        let mut rows: Vec<_> = wrapped.take(height).collect();
        rows.reverse();
        rows
    }
}
