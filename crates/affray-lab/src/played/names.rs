//! The names that a pack gives to what a result mentions, and the one rule for showing them.
//!
//! A name stands before its id, as in `Slime (enemy_7#2)`, unless the id already says as much. The id stays, since
//! names need not be unique and overrides go by id.

use std::collections::{BTreeMap, BTreeSet};

use affray::internal::Gather;
use affray::pack::{Map, Pack};
use affray::{ActorView, Setup};

use crate::numbers::shortened;
use crate::stats::counts::{Counts, stem};

const LONGEST_SHOWN: usize = 40;

results! {
    /// The `name` of each entry in a result that has one, by id.
    #[derive(Default, Eq)]
    #[serde(default)]
    pub struct Names {
        /// Of encounters.
        pub encounters: Map<String>,
        /// Of teams, unless they go by several in a run.
        pub teams: Map<String>,
        /// Of actors, with and without their numbers, and of a matrix's contenders.
        pub actors: Map<String>,
        /// Of skills and items.
        pub skills: Map<String>,
        /// Of statuses.
        pub statuses: Map<String>,
        /// Of balance tests.
        pub tests: Map<String>,
        /// Of currencies, items and equipment in a shop or a bag.
        #[serde(skip_serializing_if = "Map::is_empty")]
        pub goods: Map<String>,
        /// Of a route and its stops.
        #[serde(skip_serializing_if = "Map::is_empty")]
        pub stops: Map<String>,
    }
}

/// An id as people read it.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    id: &'a str,
    name: Option<&'a str>,
}

impl<'a> Label<'a> {
    fn new(id: &'a str, name: Option<&'a String>) -> Self {
        let name = name.map(|name| name.trim());
        let name = name.filter(|name| !is_said_by(name, stem(id)));
        Self { id, name }
    }

    /// For a title, a table or a chart.
    pub fn plain(self) -> String {
        match self.name {
            Some(name) => format!("{} ({})", shortened(name, LONGEST_SHOWN), self.id),
            None => self.id.into(),
        }
    }

    /// For a sentence, in which backticks mark ids.
    pub fn quoted(self) -> String {
        let id = format!("`{}`", self.id);
        let name = self.name.map(|name| name.replace('`', "'"));
        let (id, name) = (id.as_str(), name.as_deref());
        Label { id, name }.plain()
    }
}

/// Whether the name is the id in another spelling, or only some of its words. A "The" in front says nothing.
fn is_said_by(name: &str, id: &str) -> bool {
    let words = |text: &str| {
        let text = text.to_lowercase().replace(['\'', '’'], "");
        let text = text.strip_prefix("the ").unwrap_or(&text);
        let words = text.split(|c: char| c.is_whitespace() || "_-./,".contains(c));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };
    let (name, id) = (words(name), words(id));
    let id_words = id.iter().gather::<BTreeSet<_>>();
    name.concat() == id.concat() || name.iter().all(|word| id_words.contains(word))
}

impl Names {
    pub(crate) fn encounter<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.encounters.get(id))
    }

    pub(crate) fn team<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.teams.get(id))
    }

    pub(crate) fn actor<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.actors.get(id))
    }

    pub(crate) fn skill<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.skills.get(id))
    }

    pub(crate) fn status<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.statuses.get(id))
    }

    pub(crate) fn test<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.tests.get(id))
    }

    pub(crate) fn good<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.goods.get(id))
    }

    pub(crate) fn stop<'a>(&'a self, id: &'a str) -> Label<'a> {
        Label::new(id, self.stops.get(id))
    }

    pub(crate) fn add_good(&mut self, pack: &Pack, id: &str) {
        let name = (pack.items.get(id).map(|own| &own.name))
            .or(pack.equipment.get(id).map(|own| &own.name))
            .or(pack.currencies.get(id).map(|own| &own.name));
        note(&mut self.goods, id, name.and_then(Option::as_ref));
    }

    /// One encounter, or a run of them.
    pub(crate) fn run(&self, encounters: &[String]) -> String {
        Vec::from_iter(encounters.iter().map(|id| self.encounter(id).plain())).join(", then ")
    }

    /// Those of the encounters, their teams and their actors.
    pub(crate) fn of(setups: &[Setup]) -> Self {
        let fights = || setups.iter().map(Setup::view);
        let teams = fights().flat_map(|fight| fight.teams());
        let actors = fights().flat_map(|fight| fight.actors());
        let actors = actors.flat_map(|actor| {
            [actor.id(), stem(actor.id())].map(|id| (id, name_without_number(actor)))
        });
        Self {
            encounters: agreed(fights().map(|fight| (fight.id(), fight.name()))),
            teams: agreed(teams.map(|team| (team.id(), team.name()))),
            actors: agreed(actors),
            ..Self::default()
        }
    }

    /// Adds those of the skills, the statuses and the later arrivals in a breakdown.
    pub(crate) fn add_counted(&mut self, pack: &Pack, counts: &Counts, listed: &[String]) {
        for (id, actor) in counts.actors() {
            if !listed.iter().any(|own| own == id) {
                self.add_actor(pack, id);
                self.add_actor(pack, stem(id));
            }
            actor.skills.keys().for_each(|id| self.add_skill(pack, id));
            for id in actor.statuses.keys() {
                let status = pack.statuses.get(id);
                note(
                    &mut self.statuses,
                    id,
                    status.and_then(|own| own.name.as_ref()),
                );
            }
        }
    }

    pub(crate) fn add_actor(&mut self, pack: &Pack, id: &str) {
        let actor = pack.actors.get(stem(id));
        note(
            &mut self.actors,
            id,
            actor.and_then(|own| own.name.as_ref()),
        );
    }

    pub(crate) fn add_skill(&mut self, pack: &Pack, id: &str) {
        let skill = pack.skills.get(id).or_else(|| pack.items.get(id));
        note(
            &mut self.skills,
            id,
            skill.and_then(|own| own.name.as_ref()),
        );
    }

    /// Adds those that are not there yet.
    pub(crate) fn add(&mut self, more: &Self) {
        let tables = [
            (&mut self.encounters, &more.encounters),
            (&mut self.teams, &more.teams),
            (&mut self.actors, &more.actors),
            (&mut self.skills, &more.skills),
            (&mut self.statuses, &more.statuses),
            (&mut self.tests, &more.tests),
            (&mut self.goods, &more.goods),
            (&mut self.stops, &more.stops),
        ];
        for (ours, theirs) in tables {
            (theirs.iter()).for_each(|(id, name)| note(ours, id, Some(name)));
        }
    }
}

/// Keeps the first name that an id is given.
pub(crate) fn note(names: &mut Map<String>, id: &str, name: Option<&String>) {
    if let Some(name) = name.filter(|&name| name != stem(id) && !names.contains_key(id)) {
        names.insert(id.into(), name.clone());
    }
}

/// Leaves out an id that goes by several names, since any one of them would mislead.
fn agreed<'a>(names: impl Iterator<Item = (&'a str, &'a str)>) -> Map<String> {
    let mut all = BTreeMap::new();
    for (id, name) in names {
        let known = all.entry(id).or_insert(Some(name));
        *known = known.filter(|&known| known == name);
    }
    let named = all
        .into_iter()
        .filter_map(|(id, name)| Some((id.into(), name.filter(|&name| name != stem(id))?.into())));
    named.gather()
}

/// The engine calls `slime#2` "Slime 2".
fn name_without_number(actor: ActorView<'_>) -> &str {
    let number = actor.id().split_once('#').map(|(_, number)| number);
    let bare = number.and_then(|number| actor.name().strip_suffix(number)?.strip_suffix(' '));
    bare.unwrap_or(actor.name())
}
