//! A frame of the app, at any size.

mod card;
mod field;
mod header;
mod legend;
mod overlay;
mod panels;
mod roster;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};

use super::app::App;
use super::menu::Page;
use super::text::{self, span};
use roster::Roster;

const LEAST_WIDTH: u16 = 30;
const LEAST_HEIGHT: u16 = 12;
/// From this width on, panels stand side by side.
const WIDE: u16 = 64;
const ACCENT: Color = Color::Yellow;

pub fn frame(frame: &mut Frame, app: &mut App, has_colour: bool) {
    let (area, buffer) = (frame.area(), frame.buffer_mut());
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        let plea = format!("Too small: it needs {LEAST_WIDTH}×{LEAST_HEIGHT}. Ctrl-C quits.");
        return (Paragraph::new(plea).wrap(Wrap { trim: true })).render(area, buffer);
    }
    let [title, order, body, footer] =
        Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).areas(area);
    header::title(app, title, buffer);
    header::outlook(app, order, buffer);
    match app.game {
        Some(_) => game(app, body, buffer),
        None => picker(app, body, buffer),
    }
    header::footer(app, footer, buffer);
    overlay::draw(app, body, buffer);
    if !has_colour {
        // Under NO_COLOR crossterm writes each colour as a reset, which would take bold and reverse with it.
        buffer.set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
    }
}

fn picker(app: &App, area: Rect, buffer: &mut Buffer) {
    let halves = match area.width >= WIDE {
        true => Layout::horizontal([Length((area.width / 2).min(56)), Fill(1)]),
        false => Layout::vertical([Fill(1), Fill(1)]),
    };
    let [list, about] = halves.areas(area);
    panels::menu(app, list, buffer);
    panels::sheet(app, about, buffer);
}

fn game(app: &mut App, area: Rect, buffer: &mut Buffer) {
    let (roster, is_wide) = (Roster::of(app), area.width >= WIDE);
    // These pages have more to say of an entry than fits under the menu.
    let has_sheet = matches!(app.page(), Page::Inspect | Page::Party | Page::Encounters);
    let detail_height = match area.height {
        _ if has_sheet => 0,
        ..16 => 1,
        16..27 => 2,
        _ => 3,
    };
    let room = area.height - detail_height;
    let field = app.battle().and_then(|battle| field::wanted(battle.view()));
    let field_width = field.map_or(0, |size| share_of_field(size.width, area.width));
    let wanted = (roster.height(area.width - field_width)).max(field.map_or(0, |size| size.height));
    let least_below = match (is_wide, field) {
        (true, Some(_)) => 7,
        (true, None) => 9,
        (false, _) => 11,
    };
    let least_below = least_below.min(room / 2).max(room / 3);
    let stage_height = wanted.min(room - least_below);
    let [stage, below, detail] =
        Layout::vertical([Length(stage_height), Fill(1), Length(detail_height)]).areas(area);

    let [ground, teams] = Layout::horizontal([Length(field_width), Fill(1)]).areas(stage);
    if field.is_some() {
        app.on_stage(|battle| field::draw(app, battle, ground, buffer));
    }
    roster.draw(app, teams, buffer);

    let halves = match is_wide {
        true => Layout::horizontal([Length((area.width * 9 / 20).min(46)), Fill(1)]),
        false => Layout::vertical([
            Fill(1),
            Length(if below.height < 7 {
                0
            } else {
                below.height / 2
            }),
        ]),
    };
    let [menu, beside] = halves.areas(below);
    panels::menu(app, menu, buffer);
    match has_sheet {
        true => panels::sheet(app, beside, buffer),
        false => panels::log(&mut app.log, beside, buffer),
    }
    panels::detail(app, detail, buffer);
}

/// The teams keep enough to be read, until the window is too narrow for both.
fn share_of_field(wanted: u16, width: u16) -> u16 {
    match width {
        ..44 => width,
        _ => wanted
            .min((width - 38).max(width / 2))
            .min(width - roster::LEAST_WIDTH),
    }
}

/// Draws a frame with a title, and gives the room inside.
fn panel(title: &str, colour: Style, area: Rect, buffer: &mut Buffer) -> Rect {
    let title = Line::from(span(format!(" {title} ")).style(colour.bold().not_dim()));
    let room = title.width().min(area.width.saturating_sub(2).into());
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(colour.dim())
        .padding(Padding::horizontal(1))
        .title(text::fit(title, room));
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

/// Writes into the lower edge of a panel, on the right.
fn caption(text: &str, panel: Rect, buffer: &mut Buffer) {
    if !text.is_empty() && panel.height > 1 && panel.width > 4 {
        let edge = Rect::new(panel.x + 2, panel.bottom() - 1, panel.width - 4, 1);
        (Line::from(span(format!(" {text} "))).right_aligned()).render(edge, buffer);
    }
}

fn write_rows(rows: impl IntoIterator<Item = Line<'static>>, area: Rect, buffer: &mut Buffer) {
    for (row, place) in rows.into_iter().zip(area.rows()) {
        Line::from(text::fit(row, area.width.into())).render(place, buffer);
    }
}

/// The first of `count` rows to show so that `focus` is in the middle, and a caption for what is left out.
fn window(count: usize, focus: usize, height: u16) -> (usize, String) {
    let height = usize::from(height);
    let first = (focus.saturating_sub(height / 2)).min(count.saturating_sub(height));
    let hidden = [("↑", first), ("↓", count.saturating_sub(first + height))];
    let told = hidden.iter().filter(|(_, rows)| *rows > 0);
    let told: Vec<_> = told.map(|(arrow, rows)| format!("{arrow}{rows}")).collect();
    (first, told.join(" "))
}
