//! Resting, and the PP that is tracked for actors outside the party.

use super::error::Checked;
use super::{Campaign, PartyEvent, Transaction};
use crate::battle::Vitals;
use crate::pack::{At, Map};
use crate::{ActorId, Battle};

impl Campaign {
    /// For one who has just entered a battle.
    pub(super) fn hand_tracked_pp(&self, battle: &mut Battle, actor: ActorId) {
        if let Some(pp) = self.tracked_pp.get(&*battle.definition[actor].id) {
            let vitals = Vitals {
                hp: battle.view().state[actor].hp,
                pp: pp.clone(),
                ..Vitals::default()
            };
            battle.set_vitals(actor, &vitals);
        }
    }
}

impl Transaction<'_> {
    pub(super) fn rest(&mut self, actor: Option<&str>) -> Checked {
        let (members, tracked) = match actor {
            None => (
                self.campaign
                    .roster
                    .unrested()
                    .map(|own| own.id().to_owned())
                    .collect(),
                self.campaign.tracked_pp.keys().cloned().collect(),
            ),
            Some(id) if self.campaign.tracked_pp.contains_key(id) => {
                (Vec::new(), vec![id.to_owned()])
            }
            Some(id) => (vec![self.find(id)?.id().to_owned()], Vec::new()),
        };
        let rules = self.rules();
        for id in members {
            self.campaign.roster.edit(&id, |member| member.rest(rules));
        }
        tracked
            .into_iter()
            .for_each(|id| self.campaign.tracked_pp.insert_mut(id, Map::new()));
        self.emit(PartyEvent::Rested {
            actor: actor.map(Into::into),
        });
        Ok(())
    }

    pub(super) fn track_pp(&mut self, actor: &str) -> Checked {
        if self.campaign.roster.get(actor).is_none()
            && !self.campaign.tracked_pp.contains_key(actor)
        {
            self.campaign
                .tracked_pp
                .insert_mut(actor.into(), Map::new());
            self.emit(PartyEvent::PpTracked {
                actor: actor.into(),
            });
        }
        Ok(())
    }

    pub(super) fn restore_tracked_pp(
        &mut self,
        actor: &str,
        only: Option<&str>,
        amount: u32,
    ) -> Checked {
        let skills = &self.rules().skills;
        if let Some(id) = only {
            self.ruleset
                .check(|checker| checker.find(At::Root.key("skill"), "skill", id, skills))?;
        }
        let mut spent = self.campaign.tracked_pp[actor].clone();
        spent.retain(|id, pp| {
            let max_pp = skills.find(id).map_or(0, |skill| skills[skill].max_pp);
            if *pp < max_pp && only.is_none_or(|only| only == id) {
                *pp = (*pp + amount).min(max_pp);
                self.emit(PartyEvent::PpRestored {
                    target: actor.into(),
                    skill: id.clone(),
                    pp: *pp,
                });
            }
            *pp < max_pp
        });
        self.campaign.tracked_pp.insert_mut(actor.into(), spent);
        Ok(())
    }
}
