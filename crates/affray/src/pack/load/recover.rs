//! Decodes a whole pack, reporting every value of the wrong shape and what it should have been.
//!
//! Serde stops at its first error. To find the next one, the offending value is marked as refused
//! and its entry is decoded again.

use serde::Deserialize;

use super::actors;
use super::decode::{Failure, Fault};
use super::tree::{Node, Span, Table, Value};
use super::{Document, Format, Source};
use crate::pack::diagnostic::path::Step;
use crate::pack::{Pack, Path, Problems, closest};

impl Document<'_> {
    /// Of a heavy document it only checks the actors, and leaves them for [`Document::give_up_actors`].
    pub(super) fn decode(&mut self, problems: &mut Problems) -> Option<Pack> {
        if !self.is_heavy()
            && let Ok(pack) = Pack::deserialize(&self.root)
        {
            return Some(pack);
        }
        // Entry by entry first, so that a retry costs one entry and not the whole pack.
        for (name, section) in self.root.entries_mut()?.iter_mut() {
            let Some(entries) = section.entries_mut().filter(|_| holds_entries(name)) else {
                continue;
            };
            for (id, entry) in entries.iter_mut() {
                let taken = std::mem::replace(entry, Node::table(entry.span));
                let mut alone = wrap(name, wrap(id, taken));
                decode_refusing(&mut alone, self.source, problems)?;
                let steps = [Step::Key(name.clone()), Step::Key(id.clone())];
                std::mem::swap(entry, alone.at_mut(&steps)?);
            }
        }
        let set_aside = self.is_heavy().then(|| actors::take(&mut self.root));
        let pack = decode_refusing(&mut self.root, self.source, problems)?;
        if let Some((written, place)) = set_aside.zip(actors::of(&mut self.root)) {
            *place = written;
        }
        // Without a section, every id in it would be reported as unknown.
        let mut sections = self.root.entries_mut()?.iter();
        let is_lost = |name: &str, node: &Node| node.is_refused() && holds_entries(name);
        (!sections.any(|(name, node)| name != "meta" && is_lost(name, node))).then_some(pack)
    }
}

/// Whether a top-level key holds entries by id, as `skills` does and `rules` does not.
pub(super) fn holds_entries(section: &str) -> bool {
    let entry = wrap("any id", Node::table(Span::default()));
    Pack::deserialize(&wrap(section, entry)).is_ok()
}

fn wrap(key: &str, node: Node) -> Node {
    Node::new(
        Value::Table(Table::of_one(key.into(), node)),
        Span::default(),
    )
}

fn decode_refusing(root: &mut Node, source: &Source, problems: &mut Problems) -> Option<Pack> {
    while !problems.is_full() {
        let mut error = match Pack::deserialize(&*root) {
            Ok(pack) => return Some(pack),
            Err(error) => error.0,
        };
        error.steps.reverse();
        let node = root.at_mut(&error.steps)?;
        let span = if error.is_about_key() {
            node.key_span
        } else {
            node.span
        };
        let found = std::mem::replace(&mut node.value, Value::Refused);
        match error.fault {
            _ if matches!(found, Value::Hollow) => continue,
            Fault::NotTable(table) => {
                node.value = Value::Hollow;
                let format = source.files.get(span.file as usize).map(|file| file.format);
                error.message += &long_form(table, &found, format).unwrap_or_default();
            }
            Fault::UnknownKey(known) => excuse_meant_key(root, &mut error, known, &found)?,
            Fault::UnknownWord(known) => error.message += other_key(known, &found),
            Fault::MissingKey | Fault::Value => {}
        }
        problems.error(|| (Path(error.steps), error.message, source.locate(span)));
    }
    None
}

/// Shows the table that a bare value was probably short for.
fn long_form(table: &str, found: &Value, format: Option<Format>) -> Option<String> {
    let (key, value) = match (table, found) {
        ("Resource", Value::Integer(number)) => ("max", number.to_string()),
        ("Status", Value::Integer(number)) => ("duration", number.to_string()),
        ("Schedule", Value::Text(text)) => ("kind", format!("\"{text:.60}\"")),
        ("Rule", Value::Text(text)) => ("skill", format!("\"{text:.60}\"")),
        ("Skill" | "Effect", Value::Text(text)) => ("effect", format!("\"{text:.60}\"")),
        _ => return None,
    };
    Some(match format {
        Some(Format::Json) => format!("; write {{ \"{key}\": {value} }}"),
        _ => format!("; write {{ {key} = {value} }}"),
    })
}

/// Points to the key that takes a word which this one does not.
fn other_key(known: &[&str], found: &Value) -> &'static str {
    match found {
        Value::Text(word) if closest(word, known.iter().copied()).is_some() => "",
        Value::Text(word)
            if known.contains(&"all_allies")
                && matches!(word.as_str(), "ally" | "enemy" | "any") =>
        {
            "; whom one target may be goes in `side`"
        }
        _ if known.contains(&"physical") => {
            "; damage is `physical` or `magical`, with a type of your own in `damage_type`"
        }
        _ => "",
    }
}

/// Having said what an unknown key was meant to be, do not also say that this is missing.
fn excuse_meant_key(
    root: &mut Node,
    error: &mut Failure,
    known: &[&str],
    found: &Value,
) -> Option<()> {
    let [parent @ .., Step::Key(key)] = &error.steps[..] else {
        return Some(());
    };
    let mut table = root.at_mut(parent)?;
    let span = table.key_span;
    let may_be_stat = known.contains(&"stats") && matches!(found, Value::Integer(_));
    // A position is no number, so `atk = 3` is not a slip for `at`.
    let fitting = known.iter().filter(|&&key| !(may_be_stat && key == "at"));
    let meant = match closest(key, fitting.copied()) {
        Some(meant) => meant,
        None if may_be_stat => {
            error.message = format!("unknown key `{key:.60}`; if it is a stat, put it in `stats`");
            table = (table.entries_mut()?).get_or_insert_with("stats".into(), || Node::table(span));
            key
        }
        None => return Some(()),
    };
    if let Some(entries) = table.entries_mut() {
        entries.get_or_insert_with(meant.into(), || Node::new(Value::Refused, span));
    }
    Some(())
}
