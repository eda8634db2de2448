//! Content as it is run: checked, immutable, with names turned into small indices.

pub(crate) mod actor;
pub(crate) mod ai;
pub(crate) mod campaign;
mod catalog;
mod caveat;
pub(crate) mod check;
mod compile;
mod definitions;
pub(crate) mod encounter;
pub(crate) mod formula;
mod lint;
mod names;
pub(crate) mod recall;
pub(crate) mod renamed;
pub(crate) mod resource;
pub(crate) mod skill;
pub(crate) mod space;
pub(crate) mod stats;
#[cfg(feature = "toml")]
pub(crate) mod subset;
pub(crate) mod text;
pub(crate) mod traits;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use catalog::{AbilityId, EquipmentId, SkillId, StatusId};
pub(crate) use catalog::{
    Catalog, CurrencyId, CurveId, DamageTypeId, Handle, ItemIndex, LootId, ResourceId, SpeciesId,
    TagId,
};
pub use skill::trigger::Bearer;

use crate::extension::Extensions;
#[cfg(feature = "toml")]
use crate::json_text::JsonText;
use crate::pack::{self, At, Diagnostic, Map, Meta, Pack, PackError, Problems, Source};
use actor::{gear, member};
use ai::monster;
use campaign::{loot, party, progress};
use check::Checker;
use encounter::settings;
use names::Declared;
use skill::{damage_type, status};
use space::region;
use stats::derived;

/// A pack that has been checked and is ready to run. Clones share it, as do all its battles.
///
/// ```
/// let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// let harder = rules.with(["actors.rat.stats.max_hp=60"])?;
/// assert_eq!(harder.pack().actors["rat"].stats["max_hp"], 60);
/// assert!(harder.warnings().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Ruleset(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub pack: Pack,
    pub warnings: Vec<Diagnostic>,
    pub rules: Rules,
    provenance: Provenance,
    /// When entries were added at run time: the rules without them, and the entries.
    defined: Option<Box<(Ruleset, pack::Definitions)>>,
    #[cfg(feature = "toml")]
    cache: subset::Cache,
}

/// Where a ruleset came from, for a report to say.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// The name of its file or folder.
    pub read_from: Option<String>,
    /// Each as `PATH=VALUE`, in order.
    pub overrides: Vec<String>,
}

impl Provenance {
    /// The same, after more overrides.
    #[must_use]
    pub fn with(&self, overrides: &[String]) -> Self {
        Self {
            read_from: self.read_from.clone(),
            overrides: [&self.overrides, overrides].concat(),
        }
    }

    fn of(source: &Source) -> Self {
        Self {
            read_from: source.read_from.clone(),
            overrides: source.overrides(),
        }
    }
}

/// Where these rules came from.
pub fn provenance(rules: &Ruleset) -> &Provenance {
    &rules.0.provenance
}

#[derive(Default)]
pub(crate) struct Rules {
    pub extensions: Extensions,
    pub settings: settings::Settings,
    pub stats: stats::StatNames,
    physical: DamageTypeId,
    pub damage_types: Catalog<DamageTypeId, damage_type::DamageType>,
    pub statuses: Catalog<StatusId, status::Status>,
    /// Those that a team or the field holds. A status's auras ask this before the others are compiled.
    shared_statuses: std::collections::BTreeSet<StatusId>,
    pub skills: Catalog<SkillId, Arc<skill::Skill>>,
    pub actors: Catalog<SpeciesId, actor::species::Species>,
    pub encounters: Map<Arc<encounter::Encounter>>,
    pub stat_rules: derived::StatRules,
    pub tags: Catalog<TagId, ()>,
    /// The first 64 types of its actors, sorted.
    types: Vec<String>,
    /// With whether a formula or an effect uses it.
    pub resources: Catalog<ResourceId, AtomicBool>,
    pub items: Catalog<ItemIndex, actor::SkillSlot>,
    pub equipment: Catalog<EquipmentId, gear::Gear>,
    pub abilities: Catalog<AbilityId, gear::Gear>,
    /// What every actor has.
    pub common: gear::Gear,
    /// What every team holds, and every field.
    pub of_teams: traits::Traits,
    pub of_fields: traits::Traits,
    pub tables: Map<Arc<[formula::Ratio]>>,
    pub formulas: Map<formula::named::NamedFormula>,
    /// The skills and items that have each tag.
    pub skill_tags: Map<skill::set::SkillSet>,
    /// Whether its battles give, take or count items, and so must know of those that have no use there.
    pub handles_items: bool,
    pub skills_with_triggers: Vec<SkillId>,
    /// The equipment and the abilities that have each tag.
    pub gear_tags: Map<Vec<Bearer>>,
    pub monster_odds: monster::Odds,
    pub regions: Map<Arc<region::Region>>,
    /// With the most that a party can hold.
    pub currencies: Catalog<CurrencyId, i32>,
    pub loot: Catalog<LootId, loot::Loot>,
    pub curves: Catalog<CurveId, progress::Curve>,
    pub party: party::Party,
    /// For its settings, and for the statuses and items, which a host may bring into any battle.
    pub recall: recall::Recall,
    /// Every type that an actor, a member or a chart has.
    pub known_types: std::collections::BTreeSet<String>,
    /// The skills of actors that evolve, which they bring along.
    pub inherited: std::collections::BTreeSet<SkillId>,
}

impl Rules {
    /// A bit that stands for a type, so that formulas need not compare its name; 0 for one that has none.
    pub fn type_bit(&self, name: &str) -> u64 {
        self.types
            .binary_search_by(|known| known.as_str().cmp(name))
            .map_or(0, |bit| 1 << bit)
    }

    pub fn type_bits(&self, names: &[String]) -> u64 {
        names
            .iter()
            .fold(0, |bits, name| bits | self.type_bit(name))
    }
}

impl Ruleset {
    /// Loads a pack from one file, or from a folder of them.
    ///
    /// # Errors
    /// With every problem that could be found, each with its file and line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PackError> {
        Self::compile(&Source::from_path(path)?)
    }

    /// Loads a pack from the text of one TOML file.
    ///
    /// # Errors
    /// As for [`Ruleset::load`].
    #[cfg(feature = "toml")]
    pub fn from_toml(text: impl AsRef<[u8]>) -> Result<Self, PackError> {
        Self::compile(&Source::new().file("pack.toml", text)?)
    }

    /// Loads a pack from the text of one JSON file.
    ///
    /// # Errors
    /// As for [`Ruleset::load`].
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, PackError> {
        Self::compile(&Source::new().file("pack.json", text)?)
    }

    /// Loads a pack from any set of files and overrides.
    ///
    /// # Errors
    /// As for [`Ruleset::load`].
    pub fn compile(source: &Source) -> Result<Self, PackError> {
        Self::compile_with(source, &Extensions::new())
    }

    /// Loads a pack that names a game's own hooks, effects, factors or AIs.
    ///
    /// # Errors
    /// As for [`Ruleset::load`]; a name that is not registered is one more problem.
    pub fn compile_with(source: &Source, extensions: &Extensions) -> Result<Self, PackError> {
        Self::compile_subset(
            source,
            extensions,
            &Declared::default(),
            Provenance::of(source),
        )
    }

    /// For a source that may lack some entries of its pack, which would have declared `elsewhere`.
    fn compile_subset(
        source: &Source,
        extensions: &Extensions,
        elsewhere: &Declared,
        provenance: Provenance,
    ) -> Result<Self, PackError> {
        let mut problems = Problems::default();
        let Some((mut pack, document)) = source.decode(&mut problems) else {
            return Err(problems.into_error());
        };
        let added = document.added.clone();
        let compile = |pack: &Pack, problems: &mut Problems| {
            compile::pack(
                pack,
                extensions,
                &added,
                elsewhere,
                &mut Checker::new(problems),
            )
        };
        let mut document = Some(document);
        if let Some(heavy) = document.take_if(|document| document.is_heavy()) {
            heavy.give_up_actors(&mut pack);
        }
        let mut rules = compile(&pack, &mut problems);
        if let Some(document) = document {
            document.trace(&mut problems);
        } else if !problems.found.is_empty() {
            // There is no room for all three, so the files are read again to find the problems' places.
            drop((pack, rules));
            let Some((mut again, document)) = source.decode(&mut Problems::default()) else {
                return Err(problems.into_error());
            };
            document.trace(&mut problems);
            if problems.errors() > 0 {
                return Err(problems.into_error());
            }
            document.give_up_actors(&mut again);
            (rules, pack) = (compile(&again, &mut Problems::default()), again);
        }
        Self::assemble(pack, rules, problems, provenance)
    }

    /// Checks a pack that was built in code.
    ///
    /// # Errors
    /// With every problem that could be found, each with the path of its value.
    pub fn new(pack: Pack) -> Result<Self, PackError> {
        Self::new_with(pack, &Extensions::new())
    }

    /// Checks a pack that was built in code and names a game's own extensions.
    ///
    /// # Errors
    /// As for [`Ruleset::new`].
    pub fn new_with(pack: Pack, extensions: &Extensions) -> Result<Self, PackError> {
        let mut problems = Problems::default();
        let rules = compile::pack(
            &pack,
            extensions,
            &[],
            &Declared::default(),
            &mut Checker::new(&mut problems),
        );
        Self::assemble(pack, rules, problems, Provenance::default())
    }

    /// These rules with some values overridden, each as in [`Source::set`]. A game's extensions stay.
    ///
    /// # Errors
    /// With every problem that the overrides bring.
    #[cfg(feature = "toml")]
    pub fn with(
        &self,
        assignments: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, PackError> {
        let source = Source::new().file("pack.json", JsonText::of(self.pack()).get())?;
        let source = assignments
            .into_iter()
            .fold(source, |source, set| source.set(set.as_ref()));
        let provenance = self.0.provenance.with(&source.overrides());
        Self::compile_subset(
            &source,
            &self.rules().extensions,
            &Declared::default(),
            provenance,
        )
    }

    fn assemble(
        pack: Pack,
        rules: Rules,
        problems: Problems,
        provenance: Provenance,
    ) -> Result<Self, PackError> {
        Ok(Self(Arc::new(Compiled {
            warnings: problems.finish()?,
            pack,
            rules,
            provenance,
            defined: None,
            #[cfg(feature = "toml")]
            cache: subset::Cache::default(),
        })))
    }

    /// The content as it was written, overrides included.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The skill or item that an event names. A handle from another ruleset gives `None` or a wrong entry.
    pub fn skill(&self, skill: SkillId) -> Option<Entry<'_>> {
        let id = self.rules().skill_id(skill)?;
        let is_item = self.rules().item_of(skill).is_some();
        let skill = if is_item {
            &self.pack().items
        } else {
            &self.pack().skills
        }
        .get(id)?;
        Some(Entry::new(id, &skill.name, &skill.description, &skill.meta))
    }

    /// The status that an event names. A handle from another ruleset gives `None` or a wrong entry.
    pub fn status(&self, status: StatusId) -> Option<Entry<'_>> {
        let id = self.rules().statuses.id(status)?;
        let status = self.pack().statuses.get(id)?;
        Some(Entry::new(
            id,
            &status.name,
            &status.description,
            &status.meta,
        ))
    }

    /// The equipment that an event names. A handle from another ruleset gives `None` or a wrong entry.
    pub fn equipment(&self, equipment: EquipmentId) -> Option<Entry<'_>> {
        let id = self.rules().equipment.id(equipment)?;
        let piece = self.pack().equipment.get(id)?;
        Some(Entry::new(id, &piece.name, &piece.description, &piece.meta))
    }

    /// The ability that an event names. A handle from another ruleset gives `None` or a wrong entry.
    pub fn ability(&self, ability: AbilityId) -> Option<Entry<'_>> {
        let id = self.rules().abilities.id(ability)?;
        let ability = self.pack().abilities.get(id)?;
        Some(Entry::new(
            id,
            &ability.name,
            &ability.description,
            &ability.meta,
        ))
    }

    /// A stat's name for people, or else its id.
    pub fn stat_name<'a>(&'a self, id: &'a str) -> &'a str {
        let stat = self.pack().stats.get(id);
        stat.and_then(|stat| stat.name.as_deref()).unwrap_or(id)
    }

    /// A resource's name for people, or else its id without its holder's.
    pub fn resource_name<'a>(&'a self, id: &'a str) -> &'a str {
        let (names, (_, own)) = (&self.pack().resource_names, resource::split_name(id));
        names.get(id).or(names.get(own)).map_or(own, String::as_str)
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// Checks something that comes at run time, exactly as it would be in the pack.
    pub(crate) fn check<T>(
        &self,
        compile: impl FnOnce(&mut Checker) -> Option<T>,
    ) -> Result<T, PackError> {
        let mut problems = Problems::default();
        match compile(&mut Checker::without_warnings(&mut problems)) {
            Some(checked) => problems.finish().map(|_| checked),
            None => Err(problems.into_error()),
        }
    }

    /// Checks an actor who is to join a battle.
    pub(crate) fn check_member(&self, written: &pack::Member) -> Result<member::Member, PackError> {
        self.check(|checker| member::compile(written, At::Root, self.pack(), self.rules(), checker))
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("Ruleset").field("name", &self.pack().name)).finish_non_exhaustive()
    }
}

/// What a front end shows for a skill, a status or the like.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entry<'a> {
    /// Its id in the pack.
    pub id: &'a str,
    /// Its name, or its id when it has none.
    pub name: &'a str,
    /// Its description, or nothing.
    pub description: &'a str,
    /// Whatever the pack put in its `meta` table.
    pub meta: &'a Map<Meta>,
}

impl<'a> Entry<'a> {
    pub(crate) fn new(
        id: &'a str,
        name: &'a Option<String>,
        description: &'a Option<String>,
        meta: &'a Map<Meta>,
    ) -> Self {
        Self {
            id,
            name: name.as_deref().unwrap_or(id),
            description: description.as_deref().unwrap_or_default(),
            meta,
        }
    }
}
