//! A pack with entries that a game has added at run time.
//!
//! The whole is compiled again, since a new entry may have a tag, a stat or a resource that others read.

use std::sync::Arc;

use super::Ruleset;
use crate::pack::{Definitions, PackError};

impl Ruleset {
    /// The entries that were added at run time.
    pub fn definitions(&self) -> Option<&Definitions> {
        self.0.defined.as_ref().map(|defined| &defined.1)
    }

    /// These rules with no such entries.
    pub(crate) fn base(&self) -> &Self {
        self.0.defined.as_ref().map_or(self, |defined| &defined.0)
    }

    /// The pack with these entries, in place of any that were added before.
    pub(crate) fn with_definitions(&self, added: Definitions) -> Result<Self, PackError> {
        let base = self.base();
        if added == Definitions::new() {
            return Ok(base.clone());
        }
        let Definitions {
            equipment,
            items,
            skills,
            statuses,
            abilities,
        } = added.clone();
        let pack = (base.pack().clone().equipment(equipment).items(items))
            .skills(skills)
            .statuses(statuses)
            .abilities(abilities);
        let mut ruleset = Self::new_with(pack, &base.rules().extensions)?;
        if let Some(compiled) = Arc::get_mut(&mut ruleset.0) {
            compiled.defined = Some(Box::new((base.clone(), added)));
        }
        Ok(ruleset)
    }
}
