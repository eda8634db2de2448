//! Fires the triggers of actors, their equipment and their statuses, in that order.

use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, EffectContext};
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::{Occasion, TargetMode};
use crate::ruleset::StatusId;
use crate::ruleset::ai::Pick;
use crate::ruleset::features::Features;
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
}

impl From<Occasion> for TriggerEvent {
    fn from(on: Occasion) -> Self {
        Self {
            on,
            other: None,
            damage: 0,
        }
    }
}

impl View<'_> {
    pub(crate) fn is_prevented(self, actor: ActorId) -> bool {
        let mut held = self.state.statuses[self.state[actor].statuses].iter();
        held.any(|held| self.definition.rules().statuses[held.status].prevents_action)
    }
}

impl<M: Mode> Engine<'_, M> {
    #[inline(always)]
    pub(crate) fn trigger(&mut self, owner: ActorId, event: impl Into<TriggerEvent>) {
        if self.uses(Features::TRIGGERS) {
            let event = event.into();
            let first = self.gather_triggers(owner, event);
            self.fire_gathered(owner, event, first);
        }
    }

    /// Notes which triggers are due, since firing one may remove the status that bears the next.
    /// Gives where they start on the stack.
    pub(crate) fn gather_triggers(&mut self, owner: ActorId, event: TriggerEvent) -> usize {
        let (first, fighter) = (self.scratch.due.len(), &self.state[owner]);
        let held = self.state.statuses[fighter.statuses].iter();
        let of_statuses = held.map(|held| {
            (
                Some((held.status, held.potency)),
                &self.definition.rules().statuses[held.status].triggers,
            )
        });
        let bearers =
            std::iter::once((None, &self.definition[owner].blueprint.triggers)).chain(of_statuses);
        let has_crossed = |percent: i32| {
            let before = i64::from(fighter.hp) + event.damage;
            fighter.is_below(percent)
                && before * 100 >= i64::from(percent) * i64::from(fighter.max_hp())
        };
        for (status, triggers) in bearers.filter(|(_, triggers)| triggers.has(event.on)) {
            let due = triggers.all.iter().enumerate();
            let due = due.filter(|(_, trigger)| {
                trigger.on == event.on
                    && (event.on != Occasion::HpBelow || has_crossed(trigger.below))
            });
            self.scratch
                .due
                .extend(due.map(|(position, _)| Due { status, position }));
        }
        first
    }

    fn fire_gathered(&mut self, owner: ActorId, event: TriggerEvent, first: usize) {
        for index in first..self.scratch.due.len() {
            let due = self.scratch.due[index];
            let trigger = match due.status {
                Some((status, _)) => {
                    &self.definition.rules().statuses[status].triggers.all[due.position]
                }
                None => &self.definition[owner].blueprint.triggers.all[due.position],
            };
            let potency = due.status.map_or(Potency::ONE, |(_, potency)| potency);
            let moment = EffectContext {
                damage: event.damage,
                potency,
                is_trigger: true,
                is_muted: !trigger.chains,
            };
            let outer = std::mem::replace(&mut self.state.context, moment);
            if self.may_fire(owner, trigger, due, event) {
                self.with_list(|engine, targets| engine.fire(owner, trigger, due, event, targets));
            }
            self.state.context = outer;
        }
        self.scratch.due.truncate(first);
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
            self.fire_gathered(owner, Occasion::Downed.into(), first);
            next += 1;
        }
        self.scratch.fallen.clear();
    }

    fn may_fire(&self, owner: ActorId, trigger: &Trigger, due: Due, event: TriggerEvent) -> bool {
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
            && view.holds_for(owner, &trigger.when, event.other.unwrap_or(owner))
    }

    fn fire(
        &mut self,
        owner: ActorId,
        trigger: &Trigger,
        due: Due,
        event: TriggerEvent,
        targets: &mut Vec<ActorId>,
    ) {
        let definition = self.definition;
        let blueprint = &definition[owner].blueprint;
        let known = trigger
            .skill
            .id
            .named()
            .and_then(|id| blueprint.slot_of(id));
        let wielded = known.map_or(&trigger.skill, |slot| &blueprint.skills[slot].skill);
        self.aim_trigger(owner, wielded, event.other, targets);
        if targets.is_empty() || trigger.chance < 100 && !self.lands(trigger.chance) {
            return;
        }
        self.chained(
            Cause::Trigger {
                owner,
                bearer: trigger.bearer,
            },
            |engine| {
                engine.state.features |= trigger.features;
                engine.emit(EventKind::Triggered {
                    actor: owner,
                    on: trigger.on,
                    name: trigger.name.clone(),
                });
                match due.status {
                    None => {
                        let count = engine.state.times_fired.at_mut(
                            engine.state.fighters[owner.index()].times_fired,
                            due.position,
                        );
                        *count += u32::from(trigger.limit != u32::MAX);
                    }
                    Some((status, _)) => {
                        if let Some(position) = engine
                            .view()
                            .position_of_status(owner, status)
                            .filter(|_| trigger.consumes)
                        {
                            engine.remove_status(owner, position);
                        }
                    }
                }
                if let Some(skill) = trigger.skill.id.named() {
                    engine.emit(EventKind::SkillUsed {
                        actor: owner,
                        skill,
                    });
                }
                engine.perform_skill(owner, wielded, targets);
            },
        );
    }

    /// A single target is the other party where the skill can aim at it, and else the weakest.
    fn aim_trigger(
        &mut self,
        owner: ActorId,
        skill: &Skill,
        other: Option<ActorId>,
        targets: &mut Vec<ActorId>,
    ) {
        let (view, dice, _) = self.parts();
        let is_valid = |&target: &ActorId| view.is_valid_target(owner, skill.aim, target);
        let is_reached = |&target: &ActorId| view.reaches(owner, skill, target);
        if skill.aim.mode != TargetMode::Single {
            targets.extend(view.valid_targets(owner, skill.aim).filter(is_reached));
        } else if let Some(other) =
            other.filter(|&other| skill.aim.group.overlaps(view.relation(owner, other)))
        {
            // The victim of a fatal hit is not downed until the triggers have run.
            let is_finished =
                skill.is_hostile && view.state[other].is_spent() && !view.state.order.is_in_group;
            targets.extend(
                Some(other)
                    .filter(is_valid)
                    .filter(is_reached)
                    .filter(|_| !is_finished),
            );
        } else {
            targets.extend(view.pick_among(
                view.state.actors().filter(is_valid).filter(is_reached),
                Pick::LowestHp,
                dice,
            ));
        }
        view.add_blast(owner, skill, targets);
    }
}
