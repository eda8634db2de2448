//! Content that a game makes while it runs, which then belongs to the campaign's rules and its saves.

use super::error::Checked;
use super::{Campaign, CampaignError, PartyEvent, Transaction};
use crate::pack::syntax::table::Table;
use crate::pack::{Definitions, Embedded, Map};
use crate::{SaveError, limits};

fn ids(all: &Definitions) -> Vec<String> {
    let skills = all.items.keys().chain(all.skills.keys());
    let ids = all
        .equipment
        .keys()
        .chain(skills)
        .chain(all.statuses.keys());
    ids.chain(all.abilities.keys()).cloned().collect()
}

/// An id that the pack has renamed would be taken for the new one when a save is loaded.
fn check_free<T>(
    section: &'static str,
    new: &Map<T>,
    own: &Map<T>,
    renamed: &Map<String>,
) -> Checked {
    match new
        .keys()
        .find(|&id| own.contains_key(id) || renamed.contains_key(id))
    {
        Some(id) => Err(CampaignError::InPack {
            section,
            id: id.clone(),
        }),
        None => Ok(()),
    }
}

impl Transaction<'_> {
    pub(super) fn define(&mut self, new: &Definitions) -> Checked {
        let pack = self.ruleset.base().pack();
        let renamed = pack.renamed.clone().unwrap_or_default();
        check_free(
            "equipment",
            &new.equipment,
            &pack.equipment,
            &renamed.equipment,
        )?;
        check_free("items", &new.items, &pack.items, &renamed.items)?;
        check_free("skills", &new.skills, &pack.skills, &renamed.skills)?;
        check_free("statuses", &new.statuses, &pack.statuses, &renamed.statuses)?;
        check_free(
            "abilities",
            &new.abilities,
            &pack.abilities,
            &renamed.abilities,
        )?;
        let all = new.merged_over(&self.ruleset.definitions().cloned().unwrap_or_default());
        if ids(&all).len() > limits::DEFINITIONS {
            return Err(CampaignError::TooManyDefinitions {
                most: limits::DEFINITIONS,
            });
        }
        self.go_on_with(all)?;
        self.emit(PartyEvent::Defined { ids: ids(new) });
        Ok(())
    }

    pub(super) fn undefine(&mut self, ids: &[String]) -> Checked {
        let mut all = self.ruleset.definitions().cloned().unwrap_or_default();
        for id in ids {
            let Definitions {
                equipment,
                items,
                skills,
                statuses,
                abilities,
            } = &mut all;
            let was_defined = equipment.remove(id).is_some()
                | items.remove(id).is_some()
                | skills.remove(id).is_some()
                | statuses.remove(id).is_some()
                | abilities.remove(id).is_some();
            was_defined
                .then_some(())
                .ok_or_else(|| CampaignError::NotDefined { id: id.clone() })?;
        }
        self.go_on_with(all).map_err(|refusal| match refusal {
            CampaignError::Invalid { problems } => CampaignError::InUse { problems },
            other => other,
        })?;
        self.emit(PartyEvent::Undefined { ids: ids.to_vec() });
        Ok(())
    }

    /// Handles change with the rules, so the campaign is loaded on them as a save would be.
    fn go_on_with(&mut self, definitions: Definitions) -> Checked {
        let mut saved = self.campaign.snapshot();
        saved.definitions = Embedded(definitions);
        let loaded = Campaign::restore(self.ruleset, saved).map_err(|error| match error {
            SaveError::Unfit { problems } => CampaignError::from(problems),
            other => crate::CommandError::InvalidCommand {
                cause: other.to_string(),
            }
            .into(),
        })?;
        *self.campaign = Campaign {
            reactors: self.campaign.reactors.clone(),
            last_battle: self.campaign.last_battle.clone(),
            is_narrated: self.campaign.is_narrated,
            ..loaded
        };
        Ok(())
    }
}
