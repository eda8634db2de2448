//! The menu, what is said of the entry under its cursor, and the log.

use affray::TargetForecast;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::{ACCENT, caption, panel, window, write_rows};
use crate::play::app::App;
use crate::play::log::Log;
use crate::play::text::{self, span};
use crate::play::words;

pub fn menu(app: &App, area: Rect, buffer: &mut Buffer) {
    let (menu, cursor) = (&app.menu, app.cursor());
    if let Some(actor) = app.ai_actor().filter(|_| menu.entries.is_empty()) {
        let inside = panel(&menu.title, text::team(actor.team().handle()), area, buffer);
        let doing = match (app.pace.is_thinking(), app.pace.is_paused) {
            (true, _) => "The search AI is thinking…",
            (_, true) => "Paused. Enter makes one move.",
            _ => "The AI is playing…",
        };
        return write_rows([span(doing).dim().into()], inside, buffer);
    }
    let inside = panel(&menu.title, Style::new().fg(ACCENT), area, buffer);
    if app.playback.is_some() {
        let doing = match app.pace.is_paused {
            true => "Paused. Enter shows one turn.",
            false => "The choices are carried out…",
        };
        return write_rows([span(doing).dim().into()], inside, buffer);
    }
    let (first, hidden) = window(menu.entries.len(), cursor, inside.height);
    let width = usize::from(inside.width);
    let rows = (menu.entries.iter().enumerate().skip(first)).map(|(position, entry)| {
        let is_current = position == cursor;
        let key = (entry.key).or(char::from_digit(position as u32 + 1, 10));
        let mark = app.marked.iter().position(|id| *id == entry.subject);
        let mut label = Line::from(span(format!("{} ", key.unwrap_or(' '))).dim());
        label.extend(mark.map(|order| span(format!("[{}] ", order + 1)).bold()));
        label.extend(entry.refusal.as_ref().map(|_| span("✗ ")));
        label.push_span(span(&entry.label));
        let mut note = Line::from(span(format!(" {}", entry.note)).dim());
        note.push_span(if menu.leads_on(position) {
            " ›"
        } else {
            "  "
        });
        let note_width = note
            .width()
            .min(width.saturating_sub(label.width()).max(width / 3));
        let mut spans = text::fit(label, width - note_width);
        spans.extend(text::fit(note, note_width));
        let style = match (is_current, entry.refusal.is_some()) {
            (true, false) => Style::new().fg(ACCENT).reversed().not_dim(),
            (true, true) => Style::new().reversed().dim(),
            (false, true) => Style::new().dim(),
            (false, false) => Style::new(),
        };
        spans.into_iter().map(|it| it.patch_style(style)).collect()
    });
    write_rows(rows, inside, buffer);
    caption(
        if app.pace.is_thinking() {
            "thinking…"
        } else {
            &hidden
        },
        area,
        buffer,
    );
}

/// Why the entry under the cursor is refused, its odds, and then what it is.
fn paragraphs(app: &App) -> Vec<Line<'static>> {
    let Some(entry) = app.menu.entries.get(app.cursor()) else {
        return Vec::new();
    };
    let refusal =
        (entry.refusal.iter()).map(|why| span(format!("Unavailable: {why}.")).red().into());
    let forecast = |odds: &TargetForecast| {
        let target = app.battle()?.actor(&odds.target)?;
        let parts = words::odds(odds, app.rules.pack());
        let mut line = text::dotted(parts.iter().map(span));
        let name = span(format!("{}: ", target.name())).style(text::team(target.team().handle()));
        line.spans.insert(0, name.bold());
        (!parts.is_empty()).then_some(line)
    };
    let mut odds: Vec<_> = app.forecast.targets.iter().filter_map(forecast).collect();
    let about = entry.about.iter().map(|paragraph| span(paragraph).into());
    // Each of several targets has its odds on its card too.
    let further = odds.split_off(odds.len().min(1));
    refusal.chain(odds).chain(about).chain(further).collect()
}

pub fn detail(app: &App, area: Rect, buffer: &mut Buffer) {
    let paragraphs = paragraphs(app);
    let rows = (paragraphs.iter()).flat_map(|line| text::wrap(line, area.width - 3));
    let barred = rows.map(|mut row| {
        row.spans.insert(0, span(" ▍").fg(ACCENT));
        row
    });
    write_rows(barred, area, buffer);
}

/// The same as `detail`, with a panel to itself.
pub fn sheet(app: &App, area: Rect, buffer: &mut Buffer) {
    let entry = app.menu.entries.get(app.cursor());
    let inside = panel(entry.map_or("", |it| &it.label), Style::new(), area, buffer);
    let paragraphs = paragraphs(app);
    let rows = || (paragraphs.iter()).map(|line| text::wrap(line, inside.width));
    let has_room_for_gaps =
        rows().map(|rows| rows.len() + 1).sum::<usize>() <= usize::from(inside.height) + 1;
    let spaced = rows().flat_map(|rows| {
        rows.into_iter()
            .chain(has_room_for_gaps.then(Line::default))
    });
    write_rows(spaced, inside, buffer);
}

pub fn log(log: &mut Log, area: Rect, buffer: &mut Buffer) {
    let inside = panel("Log", Style::new(), area, buffer);
    write_rows(log.rows(inside.width, inside.height), inside, buffer);
    if log.back() > 0 {
        caption(&format!("↓{} PgDn", log.back()), area, buffer);
    }
}
