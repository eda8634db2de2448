//! Overrides at the cost of one fight: only the part of a pack that the fight uses is compiled.
//!
//! This is a shortcut, and never reports a problem. Wherever it meets one, or cannot be sure that the whole pack would
//! agree, it gives `None` and the caller compiles the whole pack. So a reference that it misses costs only time.

mod graph;
mod version;
mod words;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde_json::{Value, json};

use super::Ruleset;
use super::names::Declared;
use crate::pack::load::overrides::path_and_texts;
use crate::pack::{Encounter, Map, Source};
use graph::{DependencyGraph, Role};
pub use version::PackVersion;
use version::{Edits, EncodedSection};

/// What is worked out from a whole pack once, when it is first needed.
#[derive(Default)]
pub(super) struct Cache {
    graph: OnceLock<DependencyGraph>,
    encoded: OnceLock<Map<EncodedSection>>,
}

/// What overrides must not break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// The fight, and the entries that they edit.
    Fight,
    /// Anything in the pack, so whatever depends on those entries is compiled too.
    Pack,
}

/// Some encounters, and the pack that they are to be cut out of.
#[derive(Debug)]
pub struct Subset<'a> {
    whole: &'a Ruleset,
    roots: Vec<usize>,
    /// The encounters that are not in the pack.
    built: Value,
}

/// An override, as far as it says which parts matter.
struct Override {
    path: Vec<String>,
    texts: Vec<String>,
}

impl<'a> Subset<'a> {
    /// Takes ids of the pack's encounters, and encounters that were put together at run time.
    pub fn new(whole: &'a Ruleset, ids: &[&str], built: &[&Encounter]) -> Self {
        let (graph, built) = (graph(whole), json!(built));
        let mut roots = graph.globals().to_vec();
        roots.extend(ids.iter().filter_map(|id| graph.entry("encounters", id)));
        words::of_value(&built, &mut |word| {
            roots.extend(graph.named(word, Role::Encounter));
        });
        Self {
            whole,
            roots,
            built,
        }
    }

    /// For a campaign, which also needs the pack's `[party]`, and whoever these are.
    #[must_use]
    pub fn with_party(mut self, actors: &[String]) -> Self {
        let graph = graph(self.whole);
        self.roots.extend(graph.section("party"));
        self.roots
            .extend(actors.iter().filter_map(|id| graph.entry("actors", id)));
        self
    }

    /// Rules on which the encounters play as they would on [`Ruleset::with`], and the version of the pack that they
    /// stand for. `None` when only the whole pack can tell.
    pub fn with(&self, assignments: &[String], checks: Checks) -> Option<(Ruleset, PackVersion)> {
        let overrides = assignments.iter().map(|assignment| {
            path_and_texts(assignment).map(|(path, texts)| Override { path, texts })
        });
        let overrides: Vec<_> = overrides.collect::<Option<_>>()?;
        let before = graph(self.whole).pack_of(&self.parts(&overrides, checks)?)?;
        let (whole, words) = (self.whole.rules(), self.words(&before, &overrides));
        // A game's own code may ask for any entry by id.
        if words.iter().any(|word| whole.extensions.has(word)) {
            return None;
        }
        let elsewhere = Declared::among(words.into_iter().flat_map(words::with_stems), whole);
        let source = Source::new().file("pack.json", before.to_string()).ok()?;
        let source = (assignments.iter()).fold(source, |source, set| source.set(set));
        let provenance = self.whole.0.provenance.with(assignments);
        let rules =
            Ruleset::compile_subset(&source, &whole.extensions, &elsewhere, provenance).ok()?;

        // Any entry may use a declared name, so one that comes or goes may change any.
        let (after, mut lost) = (json!(rules.pack()), Vec::new());
        words::lost(&before, &after, &mut |word| lost.push(word));
        if Declared::has_new(rules.rules(), whole) || !Declared::among(lost, whole).is_empty() {
            return None;
        }
        let version = PackVersion::new(self.whole, edits(&overrides, &after));
        Some((rules, version))
    }

    fn parts(&self, overrides: &[Override], checks: Checks) -> Option<BTreeSet<usize>> {
        let (graph, mut roots, mut edited) = (graph(self.whole), self.roots.clone(), Vec::new());
        for own in overrides {
            let section = own.path.first()?;
            let role = Role::of(section);
            match role {
                Role::Global if checks == Checks::Fight => {}
                Role::Global | Role::Unread => return None,
                _ => edited.push(graph.entry(section, own.path.get(1)?)?),
            }
            own.words(&mut |word| roots.extend(graph.named(word, role)));
        }
        match checks {
            Checks::Fight => roots.extend(edited),
            Checks::Pack => roots.extend(graph.with_dependents(edited)?),
        }
        Some(graph.with_dependencies(roots))
    }

    fn words<'w>(&'w self, pack: &'w Value, overrides: &'w [Override]) -> BTreeSet<&'w str> {
        let mut all = BTreeSet::new();
        let found = &mut |word| _ = all.insert(word);
        words::of_value(&self.built, found);
        // Section by section, since an entry may have the id `meta`.
        for (section, value) in pack.as_object().into_iter().flatten() {
            match value
                .as_object()
                .filter(|_| Role::of(section).has_entries())
            {
                Some(entries) => (entries.values()).for_each(|own| words::of_value(own, found)),
                None => words::of_key(section, value, found),
            }
        }
        overrides.iter().for_each(|own| own.words(found));
        all
    }
}

impl Override {
    fn words<'w>(&'w self, found: &mut impl FnMut(&'w str)) {
        (self.path.iter().chain(&self.texts)).for_each(|text| words::of_text(text, found));
    }
}

fn graph(whole: &Ruleset) -> &DependencyGraph {
    (whole.0.cache.graph).get_or_init(|| DependencyGraph::new(whole.pack()))
}

fn edits(overrides: &[Override], after: &Value) -> Edits {
    let mut edits = Edits::default();
    for own in overrides {
        let section = &own.path[0];
        if Role::of(section).has_entries() {
            let (entries, id) = (edits.entries.entry(section.clone()), &own.path[1]);
            (entries.or_default()).insert(id.clone(), after[section][id].clone());
        } else {
            (edits.sections).insert(section.clone(), after[section].clone());
        }
    }
    edits
}
