//! Keeps the party in step with its battle: swaps, captures, items used, and the end.

use std::sync::Arc;

use super::error::Checked;
use super::event_log::EventLog;
use super::{CampaignError, Fight, PartyEvent, SpeciesRecord, Transaction, goods, rewards};
use crate::pack::{self, GoodKind};
use crate::ruleset::campaign::rewards::Good;
use crate::ruleset::text::reasons;
use crate::{ActorId, Battle, Command, CommandError, EventKind, Place, SkillId, TeamId};

impl Transaction<'_> {
    pub(super) fn fight(&mut self, command: &Command) -> Checked {
        let (mut fight, mut events) = (
            self.campaign
                .fight
                .take()
                .ok_or(CampaignError::NoBattle {})?,
            self.listen(),
        );
        // Only the first reserves wait on the bench, so that a large roster costs a battle nothing.
        if let Command::Swap { with, .. } = command
            && let Some(reserve) = self
                .campaign
                .roster
                .get(with)
                .filter(|_| fight.battle.actor(with).is_none())
        {
            fight
                .battle
                .send_for(&reserve.fielded(), &reserve.vitals, fight.team, &mut events)?;
            (fight.battle.definition.find(with).into_iter())
                .for_each(|actor| fight.brought.insert(actor));
        }
        let applied = fight.battle.apply(command, &mut events);
        applied.map_err(|refusal| match refusal {
            CommandError::OutOfStock { item } if goods::is_inert(&item, self.rules()) => {
                CommandError::NoUseNow {
                    skill: item,
                    reason: reasons::NO_USE_IN_BATTLE,
                }
            }
            refusal => refusal,
        })?;
        self.follow(fight, events)
    }

    /// Passes a battle's events on, each with what it means for the party, and keeps the battle unless it is over.
    pub(super) fn follow(&mut self, mut fight: Fight, log: EventLog) -> Checked {
        self.budget.check()?;
        let mut used = Vec::new();
        for event in log.events {
            let kind = event.0.kind.clone();
            self.pass_on(event, &fight.battle.definition);
            self.keep_up_with(&kind, &mut fight)?;
            if let EventKind::ItemUsed { item, .. } | EventKind::ItemChanged { item, .. } = kind {
                used.push(item);
            }
        }
        for item in used {
            self.count_stock(&fight.battle, fight.team, item)?;
        }

        match fight.battle.outcome() {
            Some(_) => {
                self.conclude(&fight)?;
                self.campaign.last_battle = Some(Arc::new(fight.battle));
            }
            None => self.campaign.fight = Some(fight),
        }
        Ok(())
    }

    /// Notes who is met, swapped and captured.
    pub(super) fn keep_up_with(&mut self, event: &EventKind, fight: &mut Fight) -> Checked {
        match *event {
            EventKind::BattleStarted {} => fight
                .battle
                .view()
                .state
                .actors()
                .for_each(|actor| self.meet_if_fielded(fight, actor)),
            EventKind::Joined { actor, .. } => {
                self.campaign.hand_tracked_pp(&mut fight.battle, actor);
                self.meet_if_fielded(fight, actor);
            }
            EventKind::Swapped { actor, with } | EventKind::Replaced { actor, with } => {
                [actor, with]
                    .into_iter()
                    .for_each(|actor| self.meet(fight, actor));
                self.trade_places(fight, actor, with)?;
            }
            EventKind::Captured { target, .. } => self.take_in(fight, target)?,
            _ => {}
        }
        Ok(())
    }

    /// Brings the bag to what a team has of an item, as far as it has room.
    pub(super) fn count_stock(&mut self, battle: &Battle, team: TeamId, item: SkillId) -> Checked {
        let (state, rules) = (battle.view().state, self.rules());
        let Some(position) = rules
            .item_of(item)
            .and_then(|item| state.stock_position(team, item))
        else {
            return Ok(());
        };
        let good = Good::new(GoodKind::Item, rules.skill_id(item).unwrap_or_default());
        let held = self.campaign.held(&good);
        self.change_goods(
            &good,
            i64::from(state.stock[position].1).min(good.most(rules).max(held)) - held,
        )
    }

    /// Adds one to a count in the bestiary, and says whether that was the first.
    fn note(&mut self, species: &str, count: impl FnOnce(&mut SpeciesRecord) -> &mut u32) -> bool {
        let bestiary = &mut self.campaign.bestiary;
        let add_one = |record: &mut SpeciesRecord| {
            let counted = count(record);
            *counted = counted.saturating_add(1);
            *counted == 1
        };
        if let Some(record) = bestiary.get_mut(species) {
            return add_one(record);
        }
        let mut record = SpeciesRecord::default();
        add_one(&mut record);
        bestiary.insert_mut(species.into(), record);
        true
    }

    fn meet_if_fielded(&mut self, fight: &mut Fight, actor: ActorId) {
        if fight.battle.view().state[actor].place != Place::Benched {
            self.meet(fight, actor);
        }
    }

    fn meet(&mut self, fight: &mut Fight, actor: ActorId) {
        let (definition, species) = (
            &fight.battle.definition[actor],
            fight.battle.definition.species(actor),
        );
        if definition.first_team == fight.team || fight.met.contains(actor) {
            return;
        }
        fight.met.insert(actor);
        if self.note(species, |record| &mut record.met) {
            self.emit(PartyEvent::SpeciesMet {
                species: species.into(),
            });
        }
    }

    fn trade_places(&mut self, fight: &Fight, outgoing: ActorId, incoming: ActorId) -> Checked {
        let member = |actor: ActorId| {
            Some(&*fight.battle.definition[actor].id).filter(|_| fight.brought.contains(actor))
        };
        self.write_back(fight, outgoing);
        if let Some(id) = member(outgoing) {
            self.set_active(id, false)?;
        }
        match member(incoming) {
            // One who comes in for a guest may find no slot free.
            Some(id) if self.check_active_slot().is_ok() => self.set_active(id, true),
            _ => Ok(()),
        }
    }

    fn write_back(&mut self, fight: &Fight, actor: ActorId) {
        let (view, rules) = (fight.battle.view(), self.rules());
        let id = &*view.definition[actor].id;
        if fight.brought.contains(actor) {
            (self.campaign.roster).edit(id, |member| member.carry(view, actor, rules));
        } else if self.campaign.tracked_pp.contains_key(id) {
            self.campaign
                .tracked_pp
                .insert_mut(id.into(), view.vitals(actor).pp);
        }
    }

    fn take_in(&mut self, fight: &Fight, target: ActorId) -> Checked {
        let (view, rules) = (fight.battle.view(), self.rules());
        self.write_back(fight, target);
        if view.state[target].captured_by != Some(fight.team) || fight.brought.contains(target) {
            return Ok(());
        }
        let (species, blueprint) = (
            view.definition.species(target),
            view.definition[target]
                .original
                .as_ref()
                .unwrap_or(&view.definition[target].blueprint),
        );
        let is_free = |id: &String| {
            self.campaign.roster.get(id).is_none()
                && !self.campaign.tracked_pp.contains_key(id)
                && view.definition.called(id).next().is_none()
        };
        let numbers = u64::from(self.campaign.species(species).captured) + 1..;
        let id = numbers
            .map(|number| format!("{species}-{number}"))
            .find(is_free);
        let spec = pack::Member {
            id,
            ai: None,
            ..blueprint.spec(rules)
        };

        let mut member = self.add_member(&spec.level(blueprint.level).tame(true), false)?;
        member.carry(view, target, rules);
        (member.vitals.hp, member.vitals.statuses) = (view.state[target].hp.max(1), Vec::new());
        member.fit_vitals(rules);
        self.campaign.roster.put(member);
        if self.note(species, |record| &mut record.captured) {
            self.emit(PartyEvent::SpeciesCaptured {
                species: species.into(),
            });
        }
        Ok(())
    }

    pub(super) fn conclude(&mut self, fight: &Fight) -> Checked {
        fight
            .battle
            .actors()
            .for_each(|actor| self.write_back(fight, actor.handle()));
        for foe in fight.foes().filter(rewards::is_beaten) {
            self.note(foe.species(), |record| &mut record.defeated);
        }
        match fight.battle.outcome().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == fight.team => self.reward(fight),
            _ => Ok(()),
        }
    }
}
