//! Learning and forgetting skills, and the cap on how many a member knows.

use super::error::Checked;
use super::{CampaignError, PartyEvent, Transaction};
use crate::battle::written;
use crate::pack::At;
use crate::ruleset::actor::member::Member;
use crate::ruleset::actor::skillbook::own_skill_ids;
use crate::{CommandError, pack};

impl Transaction<'_> {
    fn keys_of<'m>(&'m self, member: &'m Member) -> &'m pack::Actor {
        written(&member.blueprint, self.ruleset)
    }

    fn knows(&self, member: &Member, skill: &str) -> bool {
        own_skill_ids(self.keys_of(member))
            .iter()
            .any(|known| *known == skill)
    }

    /// The same member, with another list of skills that it does not know.
    fn forgetting(&self, member: &Member, edit: impl FnOnce(&mut Vec<String>)) -> Checked<Member> {
        let mut forgets = self.keys_of(member).forgets.clone().unwrap_or_default();
        edit(&mut forgets);
        let spec = member.blueprint.spec(self.rules()).id(&member.stem);
        self.compile_member(&pack::Member {
            forgets: Some(forgets),
            ..spec
        })
    }

    /// Reports the skills that a member is about to gain. Those past the cap it is only offered, and comes back without.
    pub(super) fn learn_what_fits(
        &mut self,
        grown: Member,
        most: Option<usize>,
    ) -> Checked<Member> {
        let before = own_skill_ids(self.keys_of(&self.find(&grown.stem)?.member));
        let after = own_skill_ids(self.keys_of(&grown));
        let mut learned = Vec::from_iter(
            after
                .iter()
                .filter(|skill| !before.contains(skill))
                .map(|&skill| skill.clone()),
        );
        let room = most.map_or(usize::MAX, |most| {
            most.saturating_sub(after.len() - learned.len())
        });
        let offered = learned.split_off(room.min(learned.len()));
        let actor = || grown.stem.clone();
        if !(learned.is_empty() && offered.is_empty()) {
            self.campaign.roster.edit(&grown.stem, |own| {
                own.offered
                    .retain(|skill| !learned.contains(skill) && !offered.contains(skill));
                own.offered.extend(offered.iter().cloned());
            });
        }
        for skill in learned {
            self.emit(PartyEvent::SkillLearned {
                actor: actor(),
                skill,
            });
        }
        for skill in offered.iter().cloned() {
            self.emit(PartyEvent::SkillOffered {
                actor: actor(),
                skill,
            });
        }
        match offered.is_empty() {
            true => Ok(grown),
            false => self.forgetting(&grown, |forgets| forgets.extend(offered)),
        }
    }

    pub(super) fn teach(&mut self, actor: &str, skill: &str, instead_of: Option<&str>) -> Checked {
        let companion = self.member(actor)?;
        self.ruleset.check(|checker| {
            checker.find(At::Root.key("skill"), "skill", skill, &self.rules().skills)
        })?;
        if self.knows(&companion.member, skill) {
            return Err(CampaignError::AlreadyKnown {
                actor: actor.into(),
                skill: skill.into(),
            });
        }
        let most = self.rules().party.max_skills.unwrap_or(usize::MAX);
        let count = own_skill_ids(self.keys_of(&companion.member)).len();
        if count >= most && instead_of.is_none() && companion.offered.iter().any(|own| own == skill)
        {
            return Err(CampaignError::TooManySkills {
                actor: actor.into(),
                skill: skill.into(),
                most,
            });
        }
        instead_of.map(|old| self.unlearn(actor, old)).transpose()?;
        // One who knows more than the cap, as in a save from before it, can still exchange one for one.
        let most = most.max(count * usize::from(instead_of.is_some()));
        let mut forgets = self.keys_of(&self.find(actor)?.member).forgets.clone();
        forgets
            .iter_mut()
            .for_each(|all| all.retain(|own| own != skill));
        let lesson = [(skill, companion.member.blueprint.level)];
        let taught = self.respecify(actor, |spec| {
            pack::Member { forgets, ..spec }.learns(lesson)
        })?;
        self.grow_into(taught, Some(most))
    }

    pub(super) fn forget(&mut self, actor: &str, skill: &str) -> Checked {
        let Some(position) = self
            .find(actor)?
            .offered
            .iter()
            .position(|own| own == skill)
        else {
            return self.unlearn(actor, skill);
        };
        self.campaign
            .roster
            .edit(actor, |own| _ = own.offered.remove(position));
        self.strike_out(actor, skill)?;
        self.emit(PartyEvent::SkillDeclined {
            actor: actor.into(),
            skill: skill.into(),
        });
        Ok(())
    }

    fn unlearn(&mut self, actor: &str, skill: &str) -> Checked {
        if !self.knows(&self.find(actor)?.member, skill) {
            return Err(CommandError::SkillNotKnown {
                actor: actor.into(),
                skill: skill.into(),
            }
            .into());
        }
        self.strike_out(actor, skill)?;
        self.emit(PartyEvent::SkillForgotten {
            actor: actor.into(),
            skill: skill.into(),
        });
        Ok(())
    }

    /// One that was only taught leaves no trace, so that it can be undefined.
    fn strike_out(&mut self, actor: &str, skill: &str) -> Checked {
        let untaught = self.respecify(actor, |mut spec| {
            spec.learns.remove(skill);
            (spec.forgets.iter_mut()).for_each(|all| all.retain(|own| own != skill));
            spec
        });
        let is_gone = |member: &Member| {
            !self.knows(member, skill) && !self.keys_of(member).learns.contains_key(skill)
        };
        let member = match untaught.ok().filter(is_gone) {
            Some(member) => member,
            None => self.forgetting(&self.find(actor)?.member, |forgets| {
                forgets.retain(|own| own != skill);
                forgets.push(skill.into());
            })?,
        };
        let rules = self.rules();
        self.campaign.roster.edit(actor, |own| {
            own.member = member;
            own.vitals.pp.remove(skill);
            own.fit_vitals(rules);
        });
        Ok(())
    }
}
