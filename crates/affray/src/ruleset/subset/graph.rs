//! Which parts of a pack may depend on which.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::words;
use crate::gather::SharedSort;
use crate::pack::Pack;

/// How a section of the pack comes to matter to a fight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It applies without being named.
    Global,
    /// Each entry applies where it is named.
    Content,
    Encounter,
    /// Each entry is about fights, and no fight reads it.
    UnreadEntries,
    Unread,
}

impl Role {
    /// A section that is not listed is always kept, so forgetting one costs only time.
    pub fn of(section: &str) -> Self {
        match section {
            "statuses" | "skills" | "items" | "equipment" | "abilities" | "actors"
            | "currencies" | "loot" | "curves" | "formulas" => Self::Content,
            "encounters" => Self::Encounter,
            "regions" | "tests" | "places" | "routes" => Self::UnreadEntries,
            "party" | "caveats" | "text" | "meta" | "description" | "language"
            | "resource_names" | "renamed" => Self::Unread,
            _ => Self::Global,
        }
    }

    pub fn has_entries(self) -> bool {
        !matches!(self, Self::Global | Self::Unread)
    }

    /// An encounter often has the id of its boss, and naming the boss does not bring it in.
    fn may_name(self, other: Self) -> bool {
        other == Self::Content
            || matches!(other, Self::Encounter | Self::UnreadEntries)
                && matches!(self, Self::UnreadEntries | Self::Unread)
    }
}

/// One entry, or a whole section where its entries cannot be left out one by one.
struct Part {
    section: String,
    id: Option<String>,
    role: Role,
    /// As text, which takes a tenth of the memory.
    json: String,
    needs: Vec<usize>,
    needed_by: Vec<usize>,
}

/// Parts are known by their positions.
pub(super) struct DependencyGraph {
    parts: Vec<Part>,
    by_id: HashMap<String, Vec<usize>>,
    globals: Vec<usize>,
}

impl DependencyGraph {
    pub fn new(pack: &Pack) -> Self {
        let (pack, mut values) = (json!(pack), Vec::new());
        let mut graph = Self {
            parts: Vec::new(),
            by_id: HashMap::new(),
            globals: Vec::new(),
        };
        for (section, value) in pack.as_object().into_iter().flatten() {
            match value
                .as_object()
                .filter(|_| Role::of(section).has_entries())
            {
                Some(entries) => {
                    values.extend(entries.iter().map(|(id, entry)| (section, Some(id), entry)));
                }
                None => values.push((section, None, value)),
            }
        }
        for &(section, id, value) in &values {
            graph.add(section, id, value);
        }
        for (part, &(section, id, value)) in values.iter().enumerate() {
            let (role, mut needs) = (graph.parts[part].role, Vec::new());
            let mut found = |word| needs.extend(graph.named(word, role));
            match id {
                Some(_) => words::of_value(value, &mut found),
                None => words::of_key(section, value, &mut found),
            }
            // A test is about the encounter that has its id.
            id.filter(|_| role == Role::UnreadEntries)
                .inspect(|id| found(id));
            needs.shared_sort();
            needs.dedup();
            for &needed in &needs {
                graph.parts[needed].needed_by.push(part);
            }
            graph.parts[part].needs = needs;
        }
        graph
    }

    fn add(&mut self, section: &str, id: Option<&String>, value: &Value) {
        let (position, role) = (self.parts.len(), Role::of(section));
        if let Some(id) = id {
            self.by_id.entry(id.clone()).or_default().push(position);
        }
        self.globals
            .extend((role == Role::Global).then_some(position));
        self.parts.push(Part {
            section: section.into(),
            id: id.cloned(),
            role,
            json: value.to_string(),
            needs: Vec::new(),
            needed_by: Vec::new(),
        });
    }

    pub fn globals(&self) -> &[usize] {
        &self.globals
    }

    pub fn section(&self, section: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.section == section)
    }

    pub fn entry(&self, section: &str, id: &str) -> Option<usize> {
        let mut namesakes = self.by_id.get(id)?.iter().copied();
        namesakes.find(|&part| self.parts[part].section == section)
    }

    /// The entries that a word might name, in a part with this role.
    pub fn named(&self, word: &str, role: Role) -> impl Iterator<Item = usize> {
        let namesakes = self.by_id.get(word).into_iter().flatten().copied();
        namesakes.filter(move |&part| role.may_name(self.parts[part].role))
    }

    /// These parts, and all that they need.
    pub fn with_dependencies(&self, parts: Vec<usize>) -> BTreeSet<usize> {
        self.reach(parts, |part| &part.needs)
    }

    /// These parts, and all that need them. `None` when that is the whole pack.
    pub fn with_dependents(&self, parts: Vec<usize>) -> Option<BTreeSet<usize>> {
        let reached = self.reach(parts, |part| &part.needed_by);
        (self.globals.iter().all(|part| !reached.contains(part))).then_some(reached)
    }

    fn reach(&self, mut open: Vec<usize>, edges: fn(&Part) -> &[usize]) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(part) = open.pop() {
            if reached.insert(part) {
                open.extend(edges(&self.parts[part]));
            }
        }
        reached
    }

    /// The JSON of a pack that has only these parts.
    pub fn pack_of(&self, parts: &BTreeSet<usize>) -> Option<Value> {
        let mut pack = json!({});
        for part in parts.iter().map(|&part| &self.parts[part]) {
            let value = serde_json::from_str(&part.json).ok()?;
            match &part.id {
                Some(id) => pack[&part.section][id] = value,
                None => pack[&part.section] = value,
            }
        }
        Some(pack)
    }
}
