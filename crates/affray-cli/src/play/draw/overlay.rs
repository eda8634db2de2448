//! What covers the game for a moment: help, the whole log, and the questions about saving.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::{ACCENT, caption, panel, panels, window, write_rows};
use crate::play::app::{App, HELP, Notice, Overlay};
use crate::play::text::{self, span};

const WIDTH: u16 = 70;

pub fn draw(app: &mut App, area: Rect, buffer: &mut Buffer) {
    let keyed = |key: &str, does: &str| -> Line<'static> {
        vec![span(format!("{key:<11}")).fg(ACCENT).bold(), span(does)].into()
    };
    match &mut app.overlay {
        None => {}
        Some(Overlay::Log) => {
            Clear.render(area, buffer);
            panels::log(&mut app.log, area, buffer);
        }
        Some(Overlay::Help { scroll }) => {
            let lines: Vec<_> = HELP.iter().map(|(key, does)| keyed(key, does)).collect();
            dialog("Keys", &lines, scroll, area, buffer);
        }
        Some(Overlay::ConfirmQuit) => {
            let lines = [
                keyed("s  Enter", "Save and quit"),
                keyed("d", "Discard it and quit"),
                keyed("Esc", "Keep playing"),
            ];
            dialog("This game is not saved", &lines, &mut 0, area, buffer);
        }
        Some(Overlay::SaveAs { name, .. }) => {
            let typed = vec![
                span("File: ").dim(),
                span(name).bold(),
                span("▏").fg(ACCENT),
            ];
            let after = match &app.notice {
                Some(Notice::Problem(problem)) => span(problem).red(),
                _ => span("Enter saves. Ctrl-U clears the name.").dim(),
            };
            let lines = [typed.into(), Line::default(), after.into()];
            dialog("Save", &lines, &mut 0, area, buffer);
        }
    }
}

/// It stops a `scroll` that has gone past the last row.
fn dialog(title: &str, lines: &[Line<'static>], scroll: &mut u16, area: Rect, buffer: &mut Buffer) {
    let width = WIDTH.min(area.width);
    let rows: Vec<_> = (lines.iter().flat_map(|line| text::wrap(line, width - 4))).collect();
    let height = (rows.len() + 2).min(area.height.into()) as u16;
    let area = area.centered(Constraint::Length(width), Constraint::Length(height));
    Clear.render(area, buffer);
    let inside = panel(title, Style::new().fg(ACCENT), area, buffer);
    let middle = usize::from(scroll.saturating_add(inside.height / 2));
    let (first, hidden) = window(rows.len(), middle, inside.height);
    *scroll = first as u16;
    write_rows(rows.into_iter().skip(first), inside, buffer);
    caption(&hidden, area, buffer);
}
