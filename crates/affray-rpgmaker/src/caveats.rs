//! What the import left out, each with its place in the editor.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::importer::Importer;
use crate::project::OWN_FILE;
use crate::row::Row;

impl Importer<'_> {
    /// Notes what is left out of the row being written.
    pub fn caveat(&mut self, what: String, spoils: bool) {
        let message = format!("{}: {what}", self.project.place(self.at.0, self.at.1));
        let (id, touched) = (self.numbered("note"), self.id());
        let mut earlier = (1..100).map(|count| format!("{touched}_note_{count}"));
        let is_repeated = earlier.any(|id| {
            self.draft
                .entry_mut("caveats", &id)
                .is_some_and(|own| own["message"] == message)
        });
        if !is_repeated {
            self.draft.add("caveats", id, json!({ "message": message, "touches": [touched], "spoils": spoils.then_some(true) }));
        }
    }

    pub fn general_caveat(&mut self, id: &str, message: String) {
        self.draft.add("caveats", id, json!({ "message": message }));
    }

    /// What is valid in the user's own file, and is unlikely to do what was meant.
    fn write_own_caveats(&mut self, rules: &str) {
        let unread = self.unread_formulas(rules);
        let stray = |file| {
            format!(
                "{file}: it is not read; a project has one file {OWN_FILE}, beside its `data` folder"
            )
        };
        let mut messages = Vec::from_iter(self.own.strays.iter().map(stray));
        for ((section, id), has_name) in &self.own.entries {
            // The editor shows 12 as 0012.
            let unpadded = id
                .split_once("_0")
                .map(|(word, digits)| format!("{word}_{}", digits.trim_start_matches('0')));
            let what = match self.draft.entry_mut(section, id).map(|own| own.is_named()) {
                Some(true) if !has_name => "replaces the whole of the imported entry, and not only the keys that it has. Change one value with `--set`, or give it a `name` if this is meant".into(),
                None if let Some(meant) = unpadded.filter(|own| self.draft.has(section, own)) => format!("replaces nothing; write `{meant}`"),
                None if section == "formulas" && unread.contains(id) => "replaces nothing, and nothing reads it. A skill's formula is called as the skill is, such as `skill_12`".into(),
                _ => continue,
            };
            messages.push(format!("{OWN_FILE}: `{section}.{id}` {what}"));
        }
        for (count, message) in (1..).zip(messages) {
            self.general_caveat(&format!("own_file_{count}"), message);
        }
    }

    /// Those of the user's formulas that are named nowhere but where they are defined.
    fn unread_formulas(&self, rules: &str) -> BTreeSet<String> {
        let own = (self.own.entries.keys())
            .filter(|(section, id)| section == "formulas" && !self.draft.has(section, id));
        let mut mentions = BTreeMap::from_iter(own.map(|(_, id)| (id.as_str(), 0)));
        if mentions.is_empty() {
            return BTreeSet::new();
        }
        let files = self.draft.files("");
        let texts = (files.iter().map(|file| file.1.as_str()))
            .chain([rules])
            .chain(self.own.text.as_deref());
        for word in texts
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        {
            mentions
                .get_mut(word)
                .into_iter()
                .for_each(|count| *count += 1);
        }
        (mentions.into_iter().filter(|own| own.1 < 2))
            .map(|own| own.0.into())
            .collect()
    }

    pub fn write_caveats(&mut self, rules: &str) {
        self.write_own_caveats(rules);
        match &self.project.plugins {
            Ok(names) if names.is_empty() => {}
            Ok(names) => self.general_caveat("plugins", format!("Plugin Manager: plugins are not run, and these are switched on: {}", names.join(", "))),
            Err(error) => self.general_caveat("plugins", format!("Plugin Manager: plugins are not run, and which are switched on is not known: {error}")),
        }
        if let [first, others @ ..] = &self.project.maps.unread[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" (and {} more)", others.len())
            };
            self.general_caveat("maps", format!("Maps: places, first strikes and escapes may be missing, since a map was not read: {first}{more}"));
        }
        for (number, readers) in std::mem::take(&mut self.variable_readers) {
            let (id, name) = (
                format!("variable_{number}"),
                self.project.system["variables"][number.max(0) as usize].text(),
            );
            if !self.variables_set.contains(&number) && !self.draft.is_supplied("formulas", &id) {
                let message = format!(
                    "Variables > {number:04} {name:.100}: damage formulas read it, and no battle sets it; it counts as unset, which can make a whole formula 0"
                );
                self.draft.add(
                    "caveats",
                    id,
                    json!({ "message": message, "touches": readers }),
                );
            }
        }
        // What the user has written anew needs none, and what is in no fight of its own is about them all.
        const TOUCHED: [&str; 4] = ["skills", "items", "actors", "encounters"];
        let of_one =
            self.draft
                .entries("caveats")
                .filter_map(|(id, own)| match own["touches"].list() {
                    [only] => Some((id.clone(), only.text().to_owned())),
                    _ => None,
                });
        for (id, touched) in Vec::from_iter(of_one) {
            if TOUCHED
                .iter()
                .any(|section| self.draft.is_supplied(section, &touched))
            {
                self.draft.remove("caveats", &id);
            } else if !TOUCHED
                .iter()
                .any(|section| self.draft.has(section, &touched))
                && let Some(caveat) = self.draft.entry_mut("caveats", &id)
            {
                caveat["touches"] = Value::Null;
            }
        }
    }
}
