//! Puts new numbers into a pack's files, where the old ones stand. No other byte changes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use super::drive::Drive;
use super::numbers::number_in;
use super::overrides::find_item;
use super::toml::parse_key;
use super::tree::{Node, Value};
use super::{Format, Source};
use crate::gather::SharedSort;
use crate::limits;
use crate::pack::{PackError, Path, Problems};

/// A file of the pack, as it is to be.
#[derive(Debug)]
pub struct Rewritten {
    /// Where it is.
    pub path: PathBuf,
    /// All of it.
    pub text: String,
}

/// Takes a pack that was read from this drive, and paths with their values. It writes nothing itself.
///
/// # Errors
/// When a value does not stand in a TOML or JSON file as a number, or its file has changed since it was read.
pub fn rewrite(
    drive: Drive,
    source: &Source,
    values: &[(String, String)],
) -> Result<Vec<Rewritten>, PackError> {
    let mut problems = Problems::default();
    let Some((_, document)) = source.decode(&mut problems) else {
        return Err(problems.into_error());
    };
    let mut edits = BTreeMap::<_, Vec<_>>::new();
    for (path, value) in values {
        let refuse = |cause: String| PackError::general(format!("cannot write `{path}`: {cause}"));
        let node = find(&document.root, path).filter(|node| number_in(&node.value).is_some());
        let span = node
            .ok_or_else(|| refuse("no file has a number there; write one first".into()))?
            .span;
        let file = &source.files[span.file as usize];
        if file.format.is_sheet() {
            let cell = source
                .locate(span)
                .map(|cell| cell.to_string())
                .unwrap_or_default();
            return Err(refuse(format!(
                "it is in a spreadsheet, at {cell}; leave out --write, and change it there"
            )));
        }
        let bytes = span.start()..span.start() + span.len();
        let is_text =
            matches!(node.map(|own| &own.value), Some(Value::Text(_))) || value.ends_with('%');
        let text = if is_text {
            format!("\"{value}\"")
        } else {
            value.clone()
        };
        if file.format == Format::Override || !drive.has(file.name.as_ref()) {
            return Err(refuse(format!(
                "it comes from `{}`, which is no file of yours",
                file.name
            )));
        }
        edits
            .entry(span.file as usize)
            .or_default()
            .push((bytes, text));
    }
    let files = edits
        .into_iter()
        .map(|(index, edits)| (&source.files[index], edits));
    files
        .map(|(file, edits)| {
            let refuse =
                |cause: String| PackError::general(format!("cannot write {}: {cause}", file.name));
            let saved = (drive.read(file.name.as_ref(), limits::PACK_BYTES as u64))
                .map_err(|error| refuse(error.to_string()))?;
            if super::text_of(&saved, file.format).as_ref() != Ok(&file.text) {
                return Err(refuse("it has changed since it was read".into()));
            }
            let text = spliced(&String::from_utf8_lossy(&saved), edits);
            Ok(Rewritten {
                path: (&file.name).into(),
                text,
            })
        })
        .collect()
}

fn find<'a>(root: &'a Node, path: &str) -> Option<&'a Node> {
    let keys = parse_key(path.trim())?;
    keys.iter().try_fold(root, |node, key| match &node.value {
        Value::Table(entries) => entries.get(key),
        Value::List(items) => items.get(find_item(items, key, &Path::default()).ok()?),
        // A bare number stands for the table that has this key.
        _ => matches!(key.as_str(), "rate" | "max" | "radius" | "gives").then_some(node),
    })
}

/// The ranges count bytes as the loader does: with no byte order mark, and one for each line's end.
fn spliced(saved: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    let start = saved.len() - saved.trim_start_matches('\u{feff}').len();
    let counted = (start..=saved.len())
        .filter(|&at| at == 0 || saved.as_bytes().get(at - 1..=at) != Some(b"\r\n"));
    let offsets = Vec::from_iter(counted);
    edits.shared_sort_by_key(|(bytes, _)| std::cmp::Reverse(bytes.start));
    let mut text = saved.to_owned();
    for (bytes, value) in edits {
        text.replace_range(offsets[bytes.start]..offsets[bytes.end], &value);
    }
    text
}
