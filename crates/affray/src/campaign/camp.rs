//! Skills, items and statuses between battles. They go through a battle that never starts, so that an effect works the
//! same wherever it is used.

use super::error::Checked;
use super::{CampaignError, Transaction, goods};
use crate::battle::pp_amount;
use crate::pack;
use crate::ruleset::skill::Skill;
use crate::ruleset::text::reasons;
use crate::{Battle, Command, CommandError, EventKind, SkillId, TeamId};

impl Transaction<'_> {
    pub(super) fn camp(&mut self, command: &Command) -> Checked {
        match command {
            Command::UseSkill {
                actor,
                skill: id,
                target,
                targets,
            }
            | Command::UseItem {
                actor,
                item: id,
                target,
                targets,
            } => {
                if !self.find(actor)?.is_standing() {
                    return Err(CampaignError::Downed {
                        actor: actor.clone(),
                    });
                }
                if matches!(command, Command::UseItem { .. }) && goods::is_inert(id, self.rules()) {
                    return Err(CampaignError::NoEffect { id: id.clone() });
                }
                self.apply_outside_battle(command, actor, target.iter().chain(targets), Some(id))
            }
            Command::RestorePp {
                actor,
                skill,
                amount,
            } if self.campaign.tracked_pp.contains_key(actor) => {
                self.restore_tracked_pp(actor, skill.as_deref(), pp_amount(*amount)?)
            }
            Command::RestorePp { actor, .. } | Command::RemoveStatus { target: actor, .. } => {
                self.apply_outside_battle(command, actor, [], None)
            }
            Command::ApplyStatus { target, status, .. } => {
                self.apply_outside_battle(command, target, [], Some(status))
            }
            Command::Swap { actor, with } => self.swap(actor, with),
            _ => Err(CampaignError::NoBattle {}),
        }
    }

    /// One in which it is this member's turn, with the active members and those named.
    pub(super) fn camp_battle<'c>(
        &self,
        actor: &'c String,
        named: impl IntoIterator<Item = &'c String>,
    ) -> Checked<Battle> {
        let roster = &self.campaign.roster;
        let mut present: Vec<_> = roster.active().collect();
        for id in [actor].into_iter().chain(named) {
            if present.iter().all(|member| member.id() != id) {
                present.push(self.find(id)?);
            }
        }
        let camp = || {
            let teams = ["party", "nobody"]
                .map(|id| pack::Team::new().id(id).starts_empty(true).max_arrivals(0));
            pack::Encounter::new()
                .teams(teams)
                .schedule(pack::Schedule::new())
                .flags([("in_camp", 1)])
                .escapable(false)
        };
        let mut battle = self
            .set_up(("camp", usize::MAX), 0, &present, &[], camp)?
            .setup
            .unstarted;
        battle.open_outside_battle(battle.definition.find(actor).unwrap_or_default());
        Ok(battle)
    }

    /// When it is `for_effect` of something, it must have one.
    fn apply_outside_battle<'c>(
        &mut self,
        command: &Command,
        actor: &'c String,
        named: impl IntoIterator<Item = &'c String>,
        for_effect: Option<&str>,
    ) -> Checked {
        let mut battle = self.camp_battle(actor, named)?;
        let (count, mut events) = (battle.view().state.fighters.len(), self.listen());
        let applied =
            battle.apply_outside_battle(command, self.campaign.dice.draw_seed(), &mut events);
        applied.map_err(|refusal| match refusal {
            // Its reason would speak of a battle.
            CommandError::NoUseNow { skill, .. } => CampaignError::NoEffect { id: skill },
            refusal => refusal.into(),
        })?;
        self.budget.check()?;

        if let Some(id) = for_effect.filter(|_| {
            !events
                .events
                .iter()
                .any(|(event, _)| self.may_last(&event.kind, &battle))
        }) {
            return Err(CampaignError::NoEffect { id: id.into() });
        }
        let rules = self.rules();
        for fighter in battle.actors().take(count) {
            (self.campaign.roster).edit(fighter.id(), |member| {
                member.carry(battle.view(), fighter.handle(), rules)
            });
        }
        for event in events.events {
            let kind = event.0.kind.clone();
            self.pass_on(event, &battle.definition);
            if let EventKind::ItemUsed { item, .. } | EventKind::ItemChanged { item, .. } = kind {
                self.count_stock(&battle, TeamId(0), item)?;
            }
        }
        if let Some(memo) = self.memo {
            memo.recycle(battle);
        }
        Ok(())
    }

    /// Whether an event is a change that the party keeps, or a chance of one that did not come up.
    fn may_last(&self, event: &EventKind, battle: &Battle) -> bool {
        match *event {
            EventKind::Healed { amount, .. } | EventKind::Damaged { amount, .. } => amount > 0,
            EventKind::ResourceChanged {
                target,
                ref resource,
                delta,
                ..
            } => {
                delta != 0
                    && battle.definition[target]
                        .blueprint
                        .traits
                        .resources
                        .iter()
                        .any(|own| *own.name == **resource && !own.resets)
            }
            EventKind::StatusApplied { status, .. } => self.rules().statuses[status].is_persistent,
            EventKind::SkillUsed { skill, .. } | EventKind::ItemUsed { item: skill, .. } => {
                self.is_gamble(skill)
            }
            EventKind::Revived { .. }
            | EventKind::StatusExpired { .. }
            | EventKind::StatusReduced { .. }
            | EventKind::Downed { .. }
            | EventKind::ItemChanged { .. }
            | EventKind::PpRestored { .. }
            | EventKind::Missed { .. } => true,
            _ => false,
        }
    }

    /// A `chance` that fails leaves no event. Refusing the use then would undo the roll, so that it failed
    /// again on every try.
    fn is_gamble(&self, skill: SkillId) -> bool {
        let rules = self.rules();
        rules
            .skill(skill)
            .into_iter()
            .flat_map(Skill::all_effects)
            .any(|effect| {
                let lasting =
                    (effect.applies.iter()).filter(|own| rules.statuses[own.status].is_persistent);
                let of_effect = effect.pacing.as_ref().map(|pacing| &pacing.chance);
                lasting
                    .map(|own| &own.chance)
                    .chain(of_effect)
                    .any(|chance| chance.fixed < 100)
            })
    }

    fn swap(&mut self, actor: &str, with: &str) -> Checked {
        let reason = match (self.find(actor)?.is_active, self.find(with)?.is_active) {
            (true, false) => {
                return self
                    .set_active(actor, false)
                    .and_then(|()| self.set_active(with, true));
            }
            (_, true) => reasons::ALREADY_ACTIVE,
            (false, _) => reasons::LEAVER_INACTIVE,
        };
        Err(CommandError::CannotSwap {
            with: with.into(),
            reason,
        }
        .into())
    }
}
