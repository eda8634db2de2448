//! Content as it is run: checked, immutable, with names turned into small indices.

pub(crate) mod actor;
pub(crate) mod ai;
mod catalog;
mod check;
mod compile;
pub(crate) mod damage_type;
pub(crate) mod effect;
pub(crate) mod encounter;
mod lint;
pub(crate) mod skill;
pub(crate) mod stats;
pub(crate) mod status;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use catalog::{Catalog, DamageTypeId, Handle, SpeciesId};
pub use catalog::{SkillId, StatusId};

use crate::pack::path::At;
use crate::pack::{self, Diagnostic, Map, Meta, Pack, PackError, Problems, Source};
use check::Checker;

/// A pack that has been checked and is ready to run. Clones share it, as do all its battles.
#[derive(Clone)]
pub struct Ruleset(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub pack: Pack,
    pub warnings: Vec<Diagnostic>,
    pub rules: Rules,
}

#[derive(Default)]
pub(crate) struct Rules {
    pub stats: stats::StatNames,
    pub damage_types: Catalog<DamageTypeId, damage_type::DamageType>,
    pub statuses: Catalog<StatusId, status::Status>,
    pub skills: Catalog<SkillId, Arc<skill::Skill>>,
    pub actors: Catalog<SpeciesId, Arc<actor::Blueprint>>,
    pub encounters: Map<Arc<encounter::Encounter>>,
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
        let mut problems = Problems::default();
        let Some((pack, document)) = source.decode(&mut problems) else {
            return Err(problems.into_error());
        };
        let rules = compile::pack(&pack, &document.added, &mut Checker::new(&mut problems));
        document.trace(&mut problems);
        Self::assemble(pack, rules, problems)
    }

    /// Checks a pack that was built in code.
    ///
    /// # Errors
    /// With every problem that could be found, each with the path of its value.
    pub fn new(pack: Pack) -> Result<Self, PackError> {
        let mut problems = Problems::default();
        let rules = compile::pack(&pack, &[], &mut Checker::new(&mut problems));
        Self::assemble(pack, rules, problems)
    }

    fn assemble(pack: Pack, rules: Rules, problems: Problems) -> Result<Self, PackError> {
        Ok(Self(Arc::new(Compiled {
            warnings: problems.finish()?,
            pack,
            rules,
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

    /// The skill that an event names. `None` for a handle from another ruleset.
    pub fn skill(&self, skill: SkillId) -> Option<Entry<'_>> {
        let id = self.rules().skills.id(skill)?;
        let skill = self.pack().skills.get(id)?;
        Some(Entry::new(id, &skill.name, &skill.description, &skill.meta))
    }

    /// The status that an event names. `None` for a handle from another ruleset.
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

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// Checks an encounter that was put together at run time, exactly as one in the pack would be.
    pub(crate) fn check_encounter(
        &self,
        written: &pack::Encounter,
    ) -> Result<encounter::Encounter, PackError> {
        let mut problems = Problems::default();
        let checker = &mut Checker::new(&mut problems);
        let encounter = encounter::compile(written, At::Root, self.pack(), self.rules(), checker);
        problems.finish().map(|_| encounter)
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("Ruleset").field("name", &self.pack().name)).finish_non_exhaustive()
    }
}

/// What a front end shows for a skill, a status or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
