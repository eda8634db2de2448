//! Recorded events for people to read, with no battle to look anything up in.

use std::io::{self, Write};

use affray::internal::event_in_words;
use affray::printable;
use affray::replay::Step;

use crate::terminal::{STRONG, paint};

/// Lists the events of the steps from `first` on, if there are any such steps.
pub fn write(out: &mut impl Write, steps: &[Step], first: usize) -> io::Result<()> {
    match first {
        _ if first >= steps.len() => return Ok(()),
        0 => writeln!(out, "{}", paint(STRONG, "As recorded:"))?,
        _ => writeln!(
            out,
            "\n{}",
            paint(STRONG, format_args!("As recorded, from step {first}:"))
        )?,
    }
    for event in steps[first..].iter().flat_map(|step| step.events.each()) {
        let event = &event;
        match event["event"].as_str().unwrap_or_default() {
            "turn_started" => {}
            "round_started" => writeln!(
                out,
                "\n{}",
                paint(STRONG, format_args!("Round {}", event["round"]))
            )?,
            "battle_started" | "battle_ended" => {
                writeln!(out, "\n{}", paint(STRONG, event_in_words(event)))?
            }
            _ => writeln!(out, "  {}", printable(&event_in_words(event)))?,
        }
    }
    Ok(())
}
