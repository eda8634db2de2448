//! Which table a file or a tab is named after.

use super::shape::Shape;

/// Letters and digits alone, in lower case, so that `Max HP` and `max_hp` are the same.
pub(super) fn squashed(text: &str) -> String {
    let kept = text.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    (name.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty())
}

fn is_note(word: &str) -> bool {
    const NOTES: [&str; 8] = [
        "note", "notes", "comment", "comments", "remark", "remarks", "todo", "readme",
    ];
    NOTES.contains(&squashed(word).as_str())
}

/// Whether a file, a tab or a column is beyond doubt its author's own business.
pub(super) fn is_set_aside(name: &str) -> bool {
    name.starts_with(['_', '#']) || is_note(name)
}

/// The same, or called like `Designer notes`. `meta.notes` and `power (see notes)` are not.
pub(super) fn is_aside(name: &str) -> bool {
    let ends = [
        words(name).next(),
        words(name).last().filter(|_| !name.contains('(')),
    ];
    !name.starts_with('"')
        && (is_set_aside(name) || !name.contains('.') && ends.into_iter().flatten().any(is_note))
}

pub(super) fn tables<'a>(pack: &Shape<'a>) -> Vec<&'a str> {
    let is_table = |key: &&str| pack.key(key).is_some_and(|shape| shape.is_table());
    pack.keys().filter(is_table).collect()
}

/// The first table among the words of a name, and what else the name says.
pub(super) fn table_in<'a, 'n>(name: &'n str, tables: &[&'a str]) -> Option<(&'a str, &'n str)> {
    // Downloads are called `Workbook - Tab`.
    let tab = name.rsplit_once(" - ").map(|(_, tab)| tab);
    (tab.into_iter().chain([name])).find_map(|name| first_table(name, tables))
}

fn first_table<'a, 'n>(name: &'n str, tables: &[&'a str]) -> Option<(&'a str, &'n str)> {
    let words: Vec<_> = words(name).collect();
    let offset = |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
    let runs = (0..words.len()).flat_map(|first| [(first, first + 1), (first, first)]);
    runs.filter(|&(_, last)| last < words.len())
        .find_map(|(first, last)| {
            let typed = squashed(&words[first..=last].concat());
            let table = tables.iter().find(|table| is_same_noun(&typed, table))?;
            let (before, after) = (
                &name[..offset(words[first])],
                &name[offset(words[last]) + words[last].len()..],
            );
            let [before, after] =
                [before, after].map(|rest| rest.trim_matches([' ', '.', '-', '_']));
            Some((*table, if after.is_empty() { before } else { after }))
        })
}

fn is_same_noun(typed: &str, table: &str) -> bool {
    let table = squashed(table);
    let ending = table.strip_prefix(typed);
    matches!(ending, Some("" | "s"))
        || ending == Some("es") && typed.ends_with('s')
        || (typed.strip_suffix('y')).is_some_and(|stem| table.strip_prefix(stem) == Some("ies"))
}
