//! Styled text that is safe to show and fits its room, whatever a pack calls things.

use affray::{TeamId, printable};
use anstyle::{Ansi256Color, Effects};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span, StyledGrapheme};
use unicode_width::UnicodeWidthStr;

use crate::terminal::team_style;

/// Everything from a pack or a keyboard reaches the screen through this.
pub fn span(text: impl AsRef<str>) -> Span<'static> {
    Span::raw(printable(text.as_ref()).into_owned())
}

/// One of the styles that `run` prints in.
pub fn style(printed: anstyle::Style) -> Style {
    let mut style = Style::new();
    if let Some(anstyle::Color::Ansi(colour)) = printed.get_fg_color() {
        style = style.fg(Color::Indexed(Ansi256Color::from_ansi(colour).0));
    }
    for (effect, modifier) in [
        (Effects::BOLD, Modifier::BOLD),
        (Effects::DIMMED, Modifier::DIM),
    ] {
        if printed.get_effects().contains(effect) {
            style = style.add_modifier(modifier);
        }
    }
    style
}

pub fn team(team: TeamId) -> Style {
    style(team_style(team))
}

/// Exactly `width` columns: padded, or cut with an ellipsis.
pub fn fit(line: impl Into<Line<'static>>, width: usize) -> Vec<Span<'static>> {
    let mut line = line.into();
    if line.width() > width {
        let mut room = width.saturating_sub(1);
        let kept = (line.styled_graphemes(Style::new())).take_while(|sign| {
            let left = room.checked_sub(sign.symbol.width());
            left.inspect(|&left| room = left).is_some()
        });
        let mut cut = joined(&kept.collect::<Vec<_>>());
        let style = cut.spans.last().map(|span| span.style).unwrap_or_default();
        cut.extend((width > 0).then(|| Span::styled("…", style)));
        line = cut;
    }
    let gap = width.saturating_sub(line.width());
    line.push_span(" ".repeat(gap));
    line.spans
}

/// Breaks at spaces where it can. Further rows hang under an indented first one.
pub fn wrap(line: &Line<'static>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(2));
    if line.width() <= width {
        return vec![line.clone()];
    }
    let signs: Vec<_> = line.styled_graphemes(Style::new()).collect();
    let is_space = |sign: &StyledGrapheme| sign.symbol == " ";
    let indent = signs.iter().take_while(|sign| is_space(sign)).count();
    let hang = if indent > 0 { indent + 1 } else { 0 }.min(width / 2);
    let (mut rows, mut rest) = (Vec::new(), &signs[..]);
    while !rest.is_empty() {
        let margin = if rows.is_empty() { 0 } else { hang };
        let mut used = margin;
        let overflow = rest.iter().position(|sign| {
            used += sign.symbol.width();
            used > width
        });
        let end = overflow.map_or(rest.len(), |overflow| {
            let space = rest[..=overflow].iter().rposition(is_space);
            space.filter(|&at| at > indent).unwrap_or(overflow.max(1))
        });
        let mut row = joined(&rest[..end]);
        row.spans.insert(0, " ".repeat(margin).into());
        rows.push(row);
        rest = &rest[end..];
        rest = &rest[rest.iter().take_while(|sign| is_space(sign)).count()..];
    }
    rows
}

fn joined(signs: &[StyledGrapheme]) -> Line<'static> {
    let runs = signs.chunk_by(|one, next| one.style == next.style);
    runs.map(|run| {
        let text: String = run.iter().map(|sign| sign.symbol).collect();
        Span::styled(text, run[0].style)
    })
    .collect()
}

/// The parts, with a faint dot between each two.
pub fn dotted(parts: impl IntoIterator<Item = Span<'static>>) -> Line<'static> {
    let dot = Span::styled(" · ", Modifier::DIM);
    let spans = parts.into_iter().flat_map(|part| [dot.clone(), part]);
    spans.skip(1).collect()
}
