//! Fires the triggers of actors, their equipment and their statuses, in that order.

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, EffectContext};
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::{Occasion, TargetMode};
use crate::ruleset::StatusId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::ai::Pick;
use crate::ruleset::formula::Formula;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::trigger::Trigger;
use crate::ruleset::stats::modifiers::Potency;

/// A trigger whose occasion has come.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    /// The status that it is on; otherwise it is on the blueprint.
    status: Option<(StatusId, Potency)>,
    position: usize,
}

/// What has just happened to a trigger's owner.
#[derive(Clone, Copy)]
pub(crate) struct TriggerEvent {
    pub on: Occasion,
    /// The other party to a hit.
    pub other: Option<ActorId>,
    pub damage: i64,
    /// By how much its maximum HP has just risen.
    pub max_hp_gained: i32,
}

impl TriggerEvent {
    /// `hp` is what its owner had left when this happened.
    #[inline(always)]
    fn sets_off(&self, trigger: &Trigger, hp: i32, max_hp: i32) -> bool {
        let has_crossed = || {
            let is_below =
                |hp: i64, max_hp: i32| hp * 100 < i64::from(trigger.below) * i64::from(max_hp);
            is_below(hp.into(), max_hp)
                && !is_below(i64::from(hp) + self.damage, max_hp - self.max_hp_gained)
        };
        trigger.on == self.on && (self.on != Occasion::HpBelow || has_crossed())
    }
}

impl From<Occasion> for TriggerEvent {
    fn from(on: Occasion) -> Self {
        Self {
            on,
            other: None,
            damage: 0,
            max_hp_gained: 0,
        }
    }
}

impl View<'_> {
    #[inline(always)]
    fn is_open_to(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        self.is_valid_target(user, skill.aim, target) && self.reaches(user, skill, target)
    }

    pub(crate) fn is_prevented(self, actor: ActorId) -> bool {
        let mut held = self.state.statuses[self.state[actor].statuses].iter();
        held.any(|held| self.definition.rules().statuses[held.status].prevents_action)
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn trigger(&mut self, owner: ActorId, event: impl Into<TriggerEvent>) {
        let event = event.into();
        if self.state[owner].extras.any(Extras::trigger(event.on)) {
            self.aside().answer(owner, &event);
        }
    }

    #[inline(never)]
    fn answer(&mut self, owner: ActorId, event: &TriggerEvent) {
        let (first, fighter) = (self.scratch.due.len(), &self.state[owner]);
        let (hp, max_hp) = (fighter.hp, fighter.max_hp());
        if !fighter.statuses.is_empty() {
            self.gather_from_statuses(owner, event);
        }
        for (position, trigger) in self.definition[owner]
            .blueprint
            .triggers
            .all
            .iter()
            .enumerate()
        {
            if event.sets_off(trigger, hp, max_hp) {
                self.try_trigger(
                    owner,
                    trigger,
                    Due {
                        status: None,
                        position,
                    },
                    event,
                );
            }
        }
        if self.scratch.due.len() > first {
            self.fire_gathered(owner, event, first);
        }
    }

    /// Notes which triggers are due, since firing one may remove the status that bears the next.
    #[inline(never)]
    fn gather_from_statuses(&mut self, owner: ActorId, event: &TriggerEvent) {
        let fighter = &self.state[owner];
        for held in &self.state.statuses[fighter.statuses] {
            let triggers = &self.definition.rules().statuses[held.status].triggers;
            for (position, trigger) in triggers.all.iter().enumerate() {
                if event.sets_off(trigger, fighter.hp, fighter.max_hp()) {
                    let status = Some((held.status, held.potency));
                    self.scratch.due.push(Due { status, position });
                }
            }
        }
    }

    /// Notes the triggers of an actor who is about to be downed, and gives where they start on the stack.
    pub(crate) fn gather_on_downing(&mut self, owner: ActorId) -> usize {
        let first = self.scratch.due.len();
        let own = self.definition[owner]
            .blueprint
            .triggers
            .all
            .iter()
            .enumerate();
        let due = own.filter(|(_, trigger)| trigger.on == Occasion::Downed);
        self.scratch.due.extend(due.map(|(position, _)| Due {
            status: None,
            position,
        }));
        self.gather_from_statuses(owner, &Occasion::Downed.into());
        first
    }

    #[inline(never)]
    fn fire_gathered(&mut self, owner: ActorId, event: &TriggerEvent, first: usize) {
        for index in first..self.scratch.due.len() {
            let due = self.scratch.due[index];
            let triggers = match due.status {
                Some((status, _)) => &self.definition.rules().statuses[status].triggers,
                None => &self.definition[owner].blueprint.triggers,
            };
            self.try_trigger(owner, &triggers.all[due.position], due, event);
        }
        self.scratch.due.truncate(first);
    }

    #[inline(never)]
    fn try_trigger(&mut self, owner: ActorId, trigger: &Trigger, due: Due, event: &TriggerEvent) {
        let context = EffectContext {
            damage: event.damage,
            potency: due.status.map_or(Potency::ONE, |(_, potency)| potency),
            aimed_at: None,
            is_trigger: true,
            is_muted: !trigger.chains,
        };
        let outer = std::mem::replace(&mut self.state.context, context);
        if self.may_fire(owner, trigger, due, event) {
            self.aim_and_fire(owner, trigger, due, event.other);
        }
        self.state.context = outer;
    }

    /// Fires what was gathered when `owner` was downed. Downings that follow from it wait their turn and do
    /// not nest, so that a long row of explosions is not taken for a loop.
    pub(crate) fn fire_on_downing(&mut self, owner: ActorId, first: usize) {
        let scratch = &mut *self.scratch;
        let is_under_way = !scratch.fallen.is_empty();
        scratch
            .fallen
            .extend(scratch.due.drain(first..).map(|due| (owner, due)));
        if is_under_way {
            return;
        }
        let mut next = 0;
        while let Some(&(owner, due)) = self.scratch.fallen.get(next) {
            if next == limits::DOWNINGS {
                self.emit(EventKind::ChainCut {});
                break;
            }
            self.scratch.due.push(due);
            self.fire_gathered(owner, &Occasion::Downed.into(), first);
            next += 1;
        }
        self.scratch.fallen.clear();
    }

    #[inline(always)]
    fn may_fire(&self, owner: ActorId, trigger: &Trigger, due: Due, event: &TriggerEvent) -> bool {
        let (view, fighter) = (self.view(), &self.state[owner]);
        let is_able = event.on == Occasion::Downed
            || fighter.is_standing()
                && due
                    .status
                    .is_none_or(|(status, _)| view.position_of_status(owner, status).is_some())
                && (trigger.skill.id.named().is_none()
                    || !fighter.is_spent() && !view.is_prevented(owner));
        is_able
            && (due.status.is_some()
                || *self.state.times_fired.at(fighter.times_fired, due.position) < trigger.limit)
            && match event.other {
                Some(other) => view.holds_for(owner, &trigger.when, other),
                None => view.holds(owner, &trigger.when),
            }
    }

    /// A single target is the other party where the skill can aim at it, and else the weakest.
    #[inline(always)]
    fn aim_and_fire(
        &mut self,
        owner: ActorId,
        trigger: &Trigger,
        due: Due,
        other: Option<ActorId>,
    ) {
        let blueprint = &self.definition[owner].blueprint;
        let known = trigger
            .skill
            .id
            .named()
            .and_then(|id| blueprint.slot_of(id));
        let skill = &**known.map_or(&trigger.skill, |slot| &blueprint.skills[slot].skill);
        let view = self.view();
        // Where there is no other party, `target` in its condition is each one whom it might reach.
        let filter = trigger
            .when
            .of_target
            .as_deref()
            .filter(|_| other.is_none());
        let is_open = |&target: &ActorId| {
            view.is_open_to(owner, skill, target) && view.passes(filter, owner, target)
        };
        let other = other.filter(|&other| skill.aim.group.overlaps(view.relation(owner, other)));
        let only = match (skill.aim.mode, other) {
            (TargetMode::User, _) => is_open(&owner).then_some(owner),
            (TargetMode::Single, Some(other)) => {
                // The victim of a fatal hit is not downed until the triggers have run.
                let is_finished = skill.is_hostile
                    && view.state[other].is_spent()
                    && !view.state.order.is_in_group;
                (!is_finished && view.is_open_to(owner, skill, other)).then_some(other)
            }
            (TargetMode::Single, None) => {
                view.pick_best(view.state.actors().filter(is_open), Pick::LowestHp)
            }
            _ => return self.fire_at_many(owner, trigger, due, skill, None, filter),
        };
        match only {
            Some(target) if skill.blast.is_none() => {
                self.fire(owner, trigger, due, skill, &[target])
            }
            Some(_) => self.fire_at_many(owner, trigger, due, skill, only, None),
            None => {}
        }
    }

    /// At `only` or else at every valid target within reach, and at whoever the blast catches.
    #[inline(never)]
    fn fire_at_many(
        &mut self,
        owner: ActorId,
        trigger: &Trigger,
        due: Due,
        skill: &Skill,
        only: Option<ActorId>,
        filter: Option<&Formula>,
    ) {
        self.with_list(|engine, targets| {
            let view = engine.view();
            match only {
                Some(target) => targets.push(target),
                None => view.list_valid_targets(owner, skill.aim, targets),
            }
            if filter.is_some() {
                targets.retain(|&target| view.passes(filter, owner, target));
            }
            if view.definition.has_positions {
                targets.retain(|&target| view.reaches(owner, skill, target));
                view.add_blast(owner, skill, targets);
            }
            if !targets.is_empty() {
                engine.fire(owner, trigger, due, skill, targets);
            }
        });
    }

    #[inline(always)]
    fn fire(
        &mut self,
        owner: ActorId,
        trigger: &Trigger,
        due: Due,
        skill: &Skill,
        targets: &[ActorId],
    ) {
        if trigger.chance < 100 && !self.lands(trigger.chance) {
            return;
        }
        let Some(outer) = self.begin_reaction(Cause::Trigger {
            owner,
            bearer: trigger.bearer,
        }) else {
            return;
        };
        // Threads would fight over the name's reference count.
        let name = trigger
            .name
            .as_ref()
            .filter(|_| self.is_listening())
            .cloned();
        self.emit(EventKind::Triggered {
            actor: owner,
            on: trigger.on,
            name,
        });
        match due.status {
            None if trigger.limit != u32::MAX => {
                let state = &mut *self.state;
                *state
                    .times_fired
                    .at_mut(state.fighters[owner.index()].times_fired, due.position) += 1;
            }
            Some((status, _)) if trigger.consumes => {
                if let Some(position) = self.view().position_of_status(owner, status) {
                    self.remove_status(owner, position);
                }
            }
            _ => {}
        }
        if let Some(skill) = skill.id.named() {
            self.emit(EventKind::SkillUsed {
                actor: owner,
                skill,
            });
        }
        // A trigger's own effects, and a parting shot, go on whatever becomes of their owner.
        let can_be_stopped = skill.id.named().is_some() && self.state[owner].is_standing();
        self.perform_skill(owner, skill, targets, can_be_stopped);
        self.end_reaction(outer);
    }
}
