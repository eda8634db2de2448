//! How figures are written for people.

use serde_json::Value;

pub(crate) fn count(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

pub(crate) fn battles(number: u64) -> String {
    counted(number, "battle")
}

pub(crate) fn counted(number: impl TryInto<u64>, thing: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {thing}{ending}", count(number))
}

pub(crate) fn rate(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// For a sentence: to a tenth of a point, but never rounded to none or all.
pub(crate) fn brief_percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 0.05 => "under 0.1%".into(),
        percent if (99.95..100.0).contains(&percent) => "over 99.9%".into(),
        percent => format!("{}%", (percent * 10.0).round() / 10.0),
    }
}

pub(crate) fn whole_percent(share: f64) -> String {
    format!("{:.0}", share * 100.0)
}

/// Blank for none at all.
pub(crate) fn rate_if_any(count: u64, total: u64) -> String {
    match count {
        0 => String::new(),
        _ => rate(count as f64 / total as f64),
    }
}

pub(crate) fn interval(low: f64, high: f64) -> String {
    format!("{} to {}", rate(low), rate(high))
}

/// Blank for none at all, so that what does happen stands out.
pub(crate) fn amount(mean: f64) -> String {
    match mean {
        0.0 => String::new(),
        ..0.05 => "<0.1".into(),
        _ => format!("{mean:.1}"),
    }
}

pub(crate) fn value(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// The text, or its first `most` characters and an ellipsis.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
