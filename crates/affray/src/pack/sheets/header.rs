//! From a dotted header, such as `Applies.0.Status`, to the key that it means.

use super::naming::squashed;
use super::shape::Shape;
use super::spelling::Spelling;
use crate::limits;
use crate::pack::diagnostic::path::Step;
use crate::pack::{Path, closest, one_of};

/// Where a column's values go, and what they must be.
pub(super) struct Target<'a> {
    pub steps: Vec<Step>,
    pub shape: Shape<'a>,
}

/// One part of a header.
struct Part<'t> {
    text: &'t str,
    is_quoted: bool,
}

pub(super) fn resolve<'a>(
    header: &str,
    root: &Shape<'a>,
    spelling: &Spelling,
) -> Result<Target<'a>, String> {
    check_length(header)?;
    let parts = split(header).ok_or("a header is keys with dots between, such as `stats.atk`")?;
    if parts.len() > limits::HEADER_KEYS {
        return Err(format!("a header may have {} keys", limits::HEADER_KEYS));
    }
    let (mut steps, mut shape) = (Vec::new(), root.clone());
    for part in parts {
        if let Some(item) = shape.item.clone() {
            if let Ok(position) = part.text.parse() {
                steps.push(Step::Index(position));
                shape = *item;
                continue;
            }
            // `applies.status` is a list of one.
            if !shape.is_table() && item.is_table() {
                steps.push(Step::Index(0));
                shape = *item;
            }
        }
        let typed = squashed(part.text);
        let known = shape.keys().find(|key| squashed(key) == typed);
        let (key, child) = match (
            known.and_then(|key| Some((key, shape.key(key)?))),
            shape.named(),
        ) {
            (Some((key, child)), _) => (key.to_owned(), child),
            (None, Some(child)) if part.is_quoted || child.is_any => (part.text.into(), child),
            (None, Some(child)) => (spelling.of(part.text), child),
            (None, None) => return Err(unknown(part.text, &shape, Path(steps))),
        };
        shape = child;
        shape.is_percent |=
            steps.last() == Some(&Step::Key("stats".into())) && is_percent_stat(&key);
        steps.push(Step::Key(key));
    }
    Ok(Target { steps, shape })
}

/// A name that is a header by itself, as in a chart, where a dot is only a dot.
pub(super) fn name(header: &str, spelling: &Spelling) -> Result<String, String> {
    check_length(header)?;
    let quoted = header
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    Ok(quoted.map_or_else(|| spelling.of(header), str::to_owned))
}

fn check_length(header: &str) -> Result<(), String> {
    match header.chars().nth(limits::HEADER_LENGTH) {
        Some(_) => Err(format!(
            "a header may have {} characters",
            limits::HEADER_LENGTH
        )),
        None => Ok(()),
    }
}

/// The stats that the rules read as percents.
fn is_percent_stat(stat: &str) -> bool {
    matches!(stat, "acc" | "eva" | "crit" | "critdmg") || stat.starts_with("res_")
}

/// `applies[0]` is `applies.0`.
fn split(header: &str) -> Option<Vec<Part<'_>>> {
    let (mut parts, mut rest) = (Vec::new(), header);
    loop {
        rest = rest.trim_start();
        let quoted = rest.strip_prefix('"');
        let (text, after) = match quoted {
            Some(quoted) => quoted.split_once('"')?,
            None => {
                let (text, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
                (text.trim_end().trim_end_matches(']'), after)
            }
        };
        let is_quoted = quoted.is_some();
        parts.push(Some(Part { text, is_quoted }).filter(|_| !text.is_empty())?);
        match after.trim_start() {
            "" => return Some(parts),
            after => rest = after.strip_prefix(['.', '['])?,
        }
    }
}

fn unknown(key: &str, shape: &Shape, path: Path) -> String {
    if !shape.is_table() {
        return match shape.item {
            Some(_) => format!("`{path}` is a list, so a number comes next, as in `{path}.0`"),
            None => format!(
                "`{path}` is a single value, so it has no `{key}`; a name with a dot goes in quotes"
            ),
        };
    }
    let folded = super::spelling::folded(key);
    let is_close = closest(&folded, shape.keys()).is_some();
    // `Stats Atk`, or `Skill 1`.
    let undotted = folded.split_once('_').and_then(|(first, rest)| {
        let meant = closest(first, shape.keys())?;
        let child = shape.key(meant)?;
        (child.is_table() || child.item.is_some()).then(|| format!("{meant}.{rest}"))
    });
    let hint = match undotted {
        Some(meant) if !is_close || folded.ends_with(|c: char| c.is_ascii_digit()) => {
            format!("; did you mean `{meant}`?")
        }
        _ if !is_close && shape.key("stats").is_some_and(|stats| stats.is_table()) => {
            format!("; if it is a stat, write `stats.{folded}`")
        }
        _ => one_of(&folded, shape.keys()),
    };
    format!("unknown key `{key}`{hint}")
}
