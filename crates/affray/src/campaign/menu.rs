//! Between battles: what a member may do, and its odds. Whether something is allowed is found by trying it on a copy.

use serde::Serialize;

use super::error::Checked;
use super::roster::Companion;
use super::{Campaign, CampaignCommand, CampaignError, PartyCommand, Transaction, goods};
use crate::budget::Budget;
use crate::ruleset::actor::SkillSlot;
use crate::{
    Battle, Command, CommandError, Decision, Forecast, ItemOption, LegalActions, Seat, SkillOption,
};

/// One thing that a member could do between battles, besides using a skill or an item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PartyOption {
    /// The command that does it.
    pub command: PartyCommand,
    /// Why it cannot be done now, or `None` when it can.
    pub refusal: Option<CampaignError>,
    /// The same for a player to read, in the pack's own words.
    pub refusal_text: Option<String>,
}

impl Campaign {
    /// Says whether [`apply`](Self::apply) would accept a command. Its reactors are asked too.
    ///
    /// # Errors
    /// With the reason why it would not.
    pub fn check(&self, command: impl Into<CampaignCommand>) -> Result<(), CampaignError> {
        self.clone().apply(command).map(drop)
    }

    /// The odds of a legal command, in a battle or between two; see [`View::forecast`](crate::View::forecast).
    ///
    /// # Errors
    /// When the command would be refused.
    pub fn forecast(&self, command: &Command) -> Result<Forecast, CampaignError> {
        if let Some(battle) = self.battle() {
            return Ok(battle.forecast(command)?);
        }
        self.check(command.clone())?;
        match command {
            Command::UseSkill {
                actor,
                target,
                targets,
                ..
            }
            | Command::UseItem {
                actor,
                target,
                targets,
                ..
            } => Ok(self
                .camp_battle(actor, target.iter().chain(targets))?
                .forecast(command)?),
            _ => Ok(Forecast::default()),
        }
    }

    fn camp_battle<'c>(
        &self,
        actor: &'c String,
        named: impl IntoIterator<Item = &'c String>,
    ) -> Checked<Battle> {
        let (mut copy, budget) = (self.clone(), Budget::of_command());
        Transaction::new(&mut copy, &self.ruleset, &budget, None).camp_battle(actor, named)
    }

    /// In a battle, the menu of an actor who has one. Between battles, a member's: its skills, the party's items, and the
    /// reserves that it could trade places with. Of the reserves, only the first `max_bench` are listed as targets.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// use affray::campaign::{Campaign, PartyCommand};
    ///
    /// let mut campaign = Campaign::new(&rules, 7);
    /// campaign.apply(PartyCommand::add_member("dog", true))?;
    /// let menu = campaign.legal_actions_of("dog").unwrap();
    /// assert_eq!(menu.skills[0].refusal_text.as_deref(), Some("Bite has no valid target"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_actions_of(&self, actor: &str) -> Option<LegalActions> {
        if let Some(battle) = self.battle() {
            return battle.legal_actions_of(actor);
        }
        let (member, rules) = (self.roster.get(actor)?, self.ruleset.rules());
        let reserves = self.roster.all().filter(|own| !own.is_active);
        let reserves = Vec::from_iter(
            reserves
                .take(rules.party.max_bench)
                .map(|own| own.id().to_owned()),
        );
        let battle = self.camp_battle(&member.member.stem, &reserves).ok()?;
        let option = |slot| self.camp_option(member, slot, &battle);
        let items = self
            .goods
            .iter()
            .filter(|(good, _)| goods::usable(good, rules).is_some());
        let items = items.filter_map(|(good, &count)| {
            Some(ItemOption {
                count: count as u32,
                usage: option(&rules.items[rules.items.find(&good.id)?]),
            })
        });
        let others = self.roster.active().filter(|own| own.id() != actor);
        Some(LegalActions {
            actor: actor.into(),
            decision: Decision::Camp,
            skills: member.member.blueprint.skills.iter().map(option).collect(),
            items: items.collect(),
            swaps: if member.is_active {
                reserves.clone()
            } else {
                Vec::new()
            },
            captures: Vec::new(),
            ready: Vec::new(),
            others: others.map(|own| own.id().into()).collect(),
            next_due: None,
            time_left: 0.0,
            movement_left: 0.0,
            tiles: Vec::new(),
        })
    }

    fn camp_option(&self, member: &Companion, slot: &SkillSlot, battle: &Battle) -> SkillOption {
        let user = battle.definition.find(member.id()).unwrap_or_default();
        let mut option = battle.view().skill_option(user, slot);
        let (actor, id) = (member.id(), &option.skill);
        let try_on = |target: Option<&String>| {
            let command = match (slot.item(), target) {
                (None, None) => Command::use_skill(actor, id),
                (None, Some(target)) => Command::use_skill_on(actor, id, target),
                (Some(_), None) => Command::use_item(actor, id),
                (Some(_), Some(target)) => Command::use_item_on(actor, id, target),
            };
            self.check(command).err()
        };
        let mut refusal = None;
        if option.needs_target && !option.targets.is_empty() {
            option.targets.retain(|target| {
                try_on(Some(target))
                    .map(|own| refusal = Some(own))
                    .is_none()
            });
            refusal.take_if(|_| !option.targets.is_empty());
        } else {
            let is_reached =
                |id: &String| id == actor || self.roster.get(id).is_some_and(|own| own.is_active);
            option.targets.retain(is_reached);
            refusal = try_on(None);
        }
        if let Some(CampaignError::Command(CommandError::TargetRequired { skill })) = refusal {
            refusal = Some(CommandError::NoValidTarget { skill }.into());
        }
        option.refusal_text = refusal.as_ref().map(|own| self.tell_refusal(own));
        option.refusal = refusal.map(|refusal| match refusal {
            CampaignError::Command(refusal) => refusal,
            CampaignError::Downed { actor } => CommandError::Downed { actor },
            _ => CommandError::NoEffect {
                id: option.skill.clone(),
            },
        });
        option
    }

    /// What else a member could do between battles: answer an offer of a skill, take the field or leave it, put each piece in
    /// the bag on, take its own off, evolve, and forget a skill. Nothing during a battle, or for one who is no member.
    pub fn party_actions(&self, actor: &str) -> Vec<PartyOption> {
        let option = |command: PartyCommand| {
            let refusal = self.check(command.clone()).err();
            PartyOption {
                refusal_text: refusal.as_ref().map(|own| self.tell_refusal(own)),
                refusal,
                command,
            }
        };
        self.party_commands(actor).into_iter().map(option).collect()
    }

    fn party_commands(&self, actor: &str) -> Vec<PartyCommand> {
        let Some(member) = self.roster.get(actor).filter(|_| self.fight.is_none()) else {
            return Vec::new();
        };
        let (view, rules) = (self.view(member), self.ruleset.rules());
        let mut commands = Vec::new();
        for skill in &member.offered {
            match rules
                .party
                .max_skills
                .is_some_and(|most| view.own_skills().count() >= most)
            {
                true => commands.extend(
                    view.own_skills()
                        .map(|old| PartyCommand::teach_instead_of(actor, skill, old)),
                ),
                false => commands.push(PartyCommand::teach(actor, skill)),
            }
            commands.push(PartyCommand::forget(actor, skill));
        }
        commands.push(PartyCommand::set_active(actor, !member.is_active));
        commands.extend(
            self.goods()
                .equipment
                .keys()
                .map(|piece| PartyCommand::equip(actor, piece)),
        );
        commands.extend(
            view.equipment()
                .iter()
                .map(|piece| PartyCommand::unequip(actor, piece)),
        );
        let evolutions = member.member.blueprint.progress.evolutions.iter();
        commands
            .extend(evolutions.map(|own| PartyCommand::evolve(actor, rules.actors.id(own.into))));
        commands.extend(
            view.own_skills()
                .map(|skill| PartyCommand::forget(actor, skill)),
        );
        commands
    }

    /// Whether a seat is the party's. That is `party` alone, whatever its team is called in a battle.
    pub fn is_party(&self, seat: &Seat) -> bool {
        seat.id() == Some(Seat::PARTY)
    }

    /// As [`Battle::admit`]. Between battles, the party's seat may give what [`legal_actions_of`](Self::legal_actions_of) and
    /// [`party_actions`](Self::party_actions) offer, and any other seat nothing.
    ///
    /// # Errors
    /// When the seat's menus do not offer it.
    pub fn admit(
        &self,
        seat: &Seat,
        command: &CampaignCommand,
    ) -> Result<CampaignCommand, CampaignError> {
        use PartyCommand::*;
        let is_offered = match (self.battle(), command) {
            (Some(battle), CampaignCommand::Battle(command)) => {
                return Ok(battle.admit(seat, command)?.into());
            }
            (None, CampaignCommand::Battle(command)) => {
                matches!(
                    command,
                    Command::UseSkill { .. } | Command::UseItem { .. } | Command::Swap { .. }
                )
            }
            (_, CampaignCommand::Party(command)) => match command {
                SetActive { .. }
                | Equip { .. }
                | Unequip { .. }
                | Evolve { .. }
                | Forget { .. } => true,
                Teach { actor, skill, .. } => self
                    .roster
                    .get(actor)
                    .is_some_and(|own| own.offered.contains(skill)),
                _ => false,
            },
        };
        if !(is_offered && self.is_party(seat)) {
            return Err(CommandError::NotForSeat {}.into());
        }
        self.check(command.clone()).map(|()| command.clone())
    }
}
