//! How figures are written for people.

use serde_json::Value;

pub(super) fn count(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

pub(super) fn battles(number: u64) -> String {
    format!(
        "{} battle{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

pub(super) fn counted(number: usize, thing: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {thing}{ending}", count(number as u64))
}

pub(super) fn rate(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub(super) fn interval(low: f64, high: f64) -> String {
    format!("{} to {}", rate(low), rate(high))
}

/// Blank for none at all, so that what does happen stands out.
pub(super) fn amount(mean: f64) -> String {
    match mean {
        0.0 => String::new(),
        ..0.05 => "<0.1".into(),
        _ => format!("{mean:.1}"),
    }
}

pub(super) fn value(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}
