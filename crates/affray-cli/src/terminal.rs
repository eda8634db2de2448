//! The two output streams and their colours.
//!
//! Nothing here panics on a closed pipe, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use affray::narration::{Line, Span, Tone};
use affray::pack::{Diagnostic, Severity};
use affray::{TeamId, printable};
use anstyle::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// Standard output, which drops colours when it is piped or `NO_COLOR` is set. Flush it when done.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// `text` in a style, with its own control characters made harmless.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{}{style:#}", printable(&text.to_string()))
}

pub fn team_style(team: TeamId) -> Style {
    team_colour(team.index())
}

/// Red, green and yellow are left for damage, healing and statuses.
fn team_colour(position: usize) -> Style {
    const COLOURS: [AnsiColor; 4] = [
        AnsiColor::Cyan,
        AnsiColor::Magenta,
        AnsiColor::BrightBlue,
        AnsiColor::BrightMagenta,
    ];
    COLOURS[position % COLOURS.len()].on_default()
}

pub fn span_style(span: &Span) -> Style {
    let style = match (span.tone, span.team) {
        (Tone::Good, _) => GOOD,
        (Tone::Bad, _) => BAD,
        (Tone::Notable, _) => NOTABLE,
        (Tone::Faint, _) => FAINT,
        (_, team) => team.map_or(Style::new(), team_colour),
    };
    if span.is_strong { style.bold() } else { style }
}

pub fn paint_line(line: &Line) -> String {
    line.spans
        .iter()
        .map(|span| paint(span_style(span), &span.text))
        .collect()
}

/// Writes one line of JSON.
pub fn write_json(out: &mut impl Write, value: &serde_json::Value) -> io::Result<()> {
    Escaping(&mut *out).write_all(value.to_string().as_bytes())?;
    writeln!(out)
}

/// Passes one line of JSON on, written in whole characters. Those that JSON allows but that could steer a terminal are
/// escaped, which changes nothing for a parser.
pub struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // JSON has escaped the controls below a space itself.
        if bytes.is_ascii() && !bytes.contains(&0x7f) {
            return self.0.write(bytes);
        }
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        let mut written = 0;
        for ((at, character), shown) in text.char_indices().zip(printable(text).chars()) {
            if character != shown {
                self.0.write_all(&bytes[written..at])?;
                write!(self.0, "\\u{:04x}", u32::from(character))?;
                written = at + character.len_utf8();
            }
        }
        self.0.write_all(&bytes[written..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn note(text: &str) {
    to_stderr(&printable(text));
}

pub fn error(cause: &str) {
    to_stderr(&format!(
        "{}: {}",
        paint(BAD.bold(), "error"),
        printable(cause)
    ));
}

pub fn warning(place: &str, cause: &str) {
    let label = paint(NOTABLE.bold(), "warning");
    to_stderr(&format!(
        "{}: {label}: {}",
        printable(place),
        printable(cause)
    ));
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    let (word, style) = match diagnostic.severity {
        Severity::Warning => ("warning", NOTABLE),
        _ => ("error", BAD),
    };
    let label = format!("{}: ", paint(style.bold(), word));
    to_stderr(&(diagnostic.to_string()).replacen(&format!("{word}: "), &label, 1));
}

fn to_stderr(line: &str) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(anstream::stderr(), "{line}");
}
