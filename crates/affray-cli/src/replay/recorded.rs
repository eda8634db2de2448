//! Recorded events for people to read, with no battle to look anything up in.

use std::io::{self, Write};

use affray::printable;
use affray::replay::Step;
use serde_json::Value;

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
    for event in steps[first..].iter().flat_map(|step| &step.events) {
        match event["event"].as_str().unwrap_or_default() {
            "turn_started" => {}
            "round_started" => writeln!(
                out,
                "\n{}",
                paint(STRONG, format_args!("Round {}", event["round"]))
            )?,
            name @ ("battle_started" | "battle_ended") => {
                writeln!(out, "\n{}", paint(STRONG, line(name, event)))?
            }
            name => writeln!(out, "  {}", printable(&line(name, event)))?,
        }
    }
    Ok(())
}

/// As in "capture failed: actor hero, target slime, chance 40".
fn line(name: &str, event: &Value) -> String {
    let told = (event.as_object().into_iter().flatten())
        .filter(|(key, _)| !matches!(key.as_str(), "event" | "cause"));
    let (name, fields) = (name.replace('_', " "), listed(told));
    let colon = if fields.is_empty() { "" } else { ": " };
    format!("{name}{colon}{fields}")
}

fn listed<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let fields = fields.filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::String(text) => Some(format!("{key} {text}")),
        Value::Object(inner) if inner.is_empty() => None,
        Value::Object(inner) => Some(format!("{key} ({})", listed(inner.iter()))),
        _ => Some(format!("{key} {value}")),
    });
    fields.collect::<Vec<_>>().join(", ")
}
