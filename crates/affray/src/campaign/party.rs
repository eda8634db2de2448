//! Who is in the party, and who takes the field.

use super::error::Checked;
use super::roster::Companion;
use super::{CampaignError, PartyEvent, Transaction};
use crate::pack;
use crate::pack::At;
use crate::ruleset::actor::member::Member;
use crate::ruleset::campaign::party;

impl Transaction<'_> {
    pub(super) fn configure(&mut self, max_active: i64, max_roster: i64) -> Checked {
        let roster = &self.campaign.roster;
        for (cap, value, in_use) in [
            ("max_active", max_active, roster.active_count()),
            ("max_roster", max_roster, roster.len()),
        ] {
            if (1..in_use as i64).contains(&value) {
                return Err(CampaignError::CapInUse {
                    cap,
                    value: value as usize,
                    in_use,
                });
            }
        }
        let caps = self
            .ruleset
            .check(|checker| Some(party::caps(max_active, max_roster, At::Root, checker)))?;
        self.campaign.caps = caps;
        self.emit(PartyEvent::PartyConfigured {
            max_active: caps.active,
            max_roster: caps.roster,
        });
        Ok(())
    }

    pub(super) fn compile_member(&self, written: &pack::Member) -> Checked<Member> {
        let compile = || {
            Ok(self.ruleset.check(|checker| {
                party::member(
                    written,
                    At::Root,
                    self.ruleset.pack(),
                    self.rules(),
                    checker,
                )
            })?)
        };
        self.memo
            .map_or_else(compile, |memo| memo.member(written, compile))
    }

    pub(super) fn add_member(
        &mut self,
        written: &pack::Member,
        is_active: bool,
    ) -> Checked<Companion> {
        let (pack, rules) = (self.ruleset.pack(), self.rules());
        let member = match rules.party.max_skills {
            None => self.compile_member(written)?,
            most => self
                .ruleset
                .check(|checker| party::recruit(written, most, At::Root, pack, rules, checker))?,
        };
        let mut companion = Companion::new(&member, is_active, rules);
        let (actor, max_roster) = (companion.id().to_owned(), self.campaign.caps.roster);
        if self.campaign.roster.get(&actor).is_some() {
            return Err(CampaignError::AlreadyInParty { actor });
        }
        if self.campaign.roster.len() >= max_roster {
            return Err(CampaignError::RosterFull { max_roster });
        }
        if is_active {
            self.check_active_slot()?;
        }
        // An ally whose PP was tracked brings it along.
        for (skill, &pp) in self.campaign.tracked_pp.get(&actor).into_iter().flatten() {
            companion.vitals.pp.entry(skill.clone()).or_insert(pp);
        }
        self.campaign.tracked_pp.remove_mut(&actor);
        companion.fit_vitals(self.rules());
        self.campaign.roster.put(companion.clone());
        let species = self.campaign.view(&companion).species().into();
        self.emit(PartyEvent::MemberAdded {
            actor,
            species,
            active: is_active,
        });
        Ok(companion)
    }

    pub(super) fn trade(
        &mut self,
        [take, give]: [&pack::Goods; 2],
        remove: &[String],
        add: &[pack::Member],
    ) -> Checked {
        let active = self.campaign.roster.active_count();
        self.take(take)?;
        remove
            .iter()
            .try_for_each(|actor| self.remove_member(actor))?;
        self.give(give)?;
        for member in add {
            self.add_member(member, self.campaign.roster.active_count() < active)?;
        }
        Ok(())
    }

    pub(super) fn check_active_slot(&self) -> Checked {
        let max_active = self.campaign.caps.active;
        match self.campaign.roster.active_count() < max_active {
            true => Ok(()),
            false => Err(CampaignError::ActiveFull { max_active }),
        }
    }

    pub(super) fn remove_member(&mut self, actor: &str) -> Checked {
        self.find(actor)?;
        self.campaign.roster.remove(actor);
        self.emit(PartyEvent::MemberRemoved {
            actor: actor.into(),
        });
        Ok(())
    }

    pub(super) fn set_active(&mut self, actor: &str, active: bool) -> Checked {
        if self.find(actor)?.is_active == active {
            return Ok(());
        }
        if active {
            self.check_active_slot()?;
        }
        (self.campaign.roster).edit(actor, |member| member.is_active = active);
        self.emit(PartyEvent::ActiveChanged {
            actor: actor.into(),
            active,
        });
        Ok(())
    }

    pub(super) fn rename(&mut self, actor: &str, name: &str) -> Checked {
        self.reshape(actor, |spec| spec.name(name))?;
        self.emit(PartyEvent::Renamed {
            actor: actor.into(),
            name: name.into(),
        });
        Ok(())
    }

    /// A member as an edit of its spec makes it.
    pub(super) fn respecify(
        &self,
        actor: &str,
        edit: impl FnOnce(pack::Member) -> pack::Member,
    ) -> Checked<Member> {
        let spec = self.find(actor)?.member.blueprint.spec(self.rules());
        self.compile_member(&edit(spec).id(actor))
    }

    pub(super) fn reshape(
        &mut self,
        actor: &str,
        edit: impl FnOnce(pack::Member) -> pack::Member,
    ) -> Checked {
        let (member, rules) = (self.respecify(actor, edit)?, self.rules());
        self.campaign.roster.edit(actor, |own| {
            own.member = member;
            own.fit_vitals(rules);
        });
        Ok(())
    }
}
