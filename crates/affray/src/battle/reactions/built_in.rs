//! The statuses that the engine ships: guard, cover, taunt and shield. Each keeps its number as its strength.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::Detail;
use crate::battle::state::{ActorId, Holder, StatusInstance, TriggerEvent};
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::limits;
use crate::pack::TargetMode;
use crate::pack::tables::points::Point;
use crate::ruleset::SkillId;
use crate::ruleset::StatusId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::status::WHOLE_BATTLE;
use crate::ruleset::skill::trigger::Action;
use crate::ruleset::skill::{Group, Skill};
use crate::ruleset::stats::modifiers::Potency;

impl Skill {
    #[inline(always)]
    fn is_single_attack(&self) -> bool {
        self.aim.mode == TargetMode::Single && self.is_hostile && !self.aim.capturable_only
    }
}

impl<'a> View<'a> {
    fn latest_first(
        self,
        actor: ActorId,
        status: StatusId,
    ) -> impl Iterator<Item = &'a StatusInstance> {
        let held = self.state.statuses_of(Holder::Actor(actor)).iter();
        held.rev().filter(move |held| held.status == status)
    }

    fn strength_of(self, actor: ActorId, status: StatusId) -> i32 {
        self.latest_first(actor, status)
            .next()
            .map_or(0, |held| held.potency.strength)
    }

    pub(crate) fn shield(self, actor: ActorId) -> i32 {
        self.strength_of(actor, StatusId::SHIELD).max(0)
    }

    /// The one whom a taunt forces the actor to aim this skill at.
    #[inline(always)]
    pub(crate) fn taunter(self, actor: ActorId, skill: &Skill) -> Option<ActorId> {
        if !(self.state[actor].extras.any(Extras::ODD_STATUSES) && skill.is_single_attack()) {
            return None;
        }
        self.latest_first(actor, StatusId::TAUNT)
            .filter_map(|held| held.source)
            .find(|&taunter| {
                self.relation(actor, taunter) == Group::ENEMIES
                    && self.is_valid_target(actor, skill.aim, taunter)
                    && self.may_choose(actor, skill, taunter)
            })
    }

    /// The one who steps in front of `target` when an enemy aims this skill at it.
    fn protector(self, actor: ActorId, skill: &Skill, target: ActorId) -> Option<ActorId> {
        let team = self.state[target].team;
        if !skill.is_single_attack() || skill.blast.is_some() || self.state[actor].team == team {
            return None;
        }
        self.latest_first(target, StatusId::COVER).find_map(|held| {
            let (protector, range) = (held.source?, held.potency.strength);
            let is_able = self.state[protector].is_standing()
                && self.state[protector].team == team
                && !self.is_prevented(protector);
            (is_able && (range >= limits::STAT || self.is_within(protector, target, range)))
                .then_some(protector)
        })
    }
}

impl Engine<'_> {
    pub(super) fn act_built_in(
        &mut self,
        Listener { owner, held, .. }: Listener,
        action: &Action,
        event: &mut TriggerEvent,
    ) {
        let amount = self.view().whole_damage(event.amount);
        match action {
            // Rounding down would let a guard erase 1-point hits.
            Action::Guard if amount > 0 => {
                event.amount = Ratio::from(
                    (amount * i64::from(100 - held.potency.strength.clamp(0, 100)) + 99) / 100,
                )
            }
            Action::Shield if amount > 0 => {
                let absorbed = amount.min(self.view().shield(owner).into()) as i32;
                if absorbed > 0 {
                    let shield = self.view().shield(owner) - absorbed;
                    event.amount = Ratio::from(amount - i64::from(absorbed));
                    self.set_shield(
                        event.actor,
                        owner,
                        shield,
                        EventKind::Absorbed {
                            target: owner,
                            amount: absorbed,
                            shield,
                        },
                    );
                }
            }
            Action::Cover if !(event.is_covered || event.is_redirected) => {
                let blueprint = &self.definition[event.actor].blueprint;
                let known = blueprint
                    .slot_of(event.skill)
                    .map(|slot| &*blueprint.skills[slot].skill);
                let skill = known.or(self.definition.rules().skill(event.skill));
                if let Some(protector) =
                    skill.and_then(|skill| self.view().protector(event.actor, skill, owner))
                {
                    (event.target, event.is_covered) = (protector, true);
                    self.emit(EventKind::Covered {
                        actor: protector,
                        target: owner,
                    });
                }
            }
            _ => {}
        }
    }

    /// Says whether it is new.
    fn give_built_in(
        &mut self,
        status: StatusId,
        source: Option<ActorId>,
        target: ActorId,
        turns_left: u32,
        strength: i32,
    ) -> bool {
        let potency = Potency {
            strength,
            stacks: 1,
        };
        let is_new = self
            .view()
            .position_of_status(Holder::Actor(target), status)
            .is_none();
        self.put_any_status(
            Holder::Actor(target),
            StatusInstance::new(status, turns_left, potency, source),
        );
        is_new
    }

    fn tell_built_in(
        &mut self,
        status: StatusId,
        actor: ActorId,
        target: ActorId,
        is_new: bool,
        told: EventKind,
    ) {
        self.emit(told);
        if is_new {
            self.after(
                TriggerEvent::between(Point::StatusGained, actor, target, SkillId::NAMELESS)
                    .with(0, Detail::Status(status, 1)),
            );
        }
    }

    /// Has it hold this much, and ends it once that has been told if it holds nothing.
    fn set_shield(&mut self, actor: ActorId, target: ActorId, shield: i32, told: EventKind) {
        let position = self
            .view()
            .position_of_status(Holder::Actor(target), StatusId::SHIELD);
        if let Some(position) = position {
            self.state
                .status_mut(Holder::Actor(target), position)
                .potency
                .strength = shield;
            self.keep_up(target);
        }
        let is_new = position.is_none()
            && shield > 0
            && self.give_built_in(StatusId::SHIELD, None, target, WHOLE_BATTLE, shield);
        self.tell_built_in(StatusId::SHIELD, actor, target, is_new, told);
        if shield == 0 {
            self.remove_where(Holder::Actor(target), |held| {
                held.status == StatusId::SHIELD && held.potency.strength == 0
            });
        }
    }

    pub(crate) fn add_shield(&mut self, actor: ActorId, target: ActorId, amount: i32) {
        let before = self.view().shield(target);
        let shield = (before + amount).clamp(0, limits::STAT);
        self.set_shield(
            actor,
            target,
            shield,
            EventKind::Shielded {
                actor,
                target,
                amount: shield - before,
                shield,
            },
        );
    }

    /// The strongest holds.
    pub(crate) fn guard(&mut self, actor: ActorId, percent: i32) {
        let percent = percent.max(self.view().strength_of(actor, StatusId::GUARD));
        let is_new = self.give_built_in(StatusId::GUARD, None, actor, 1, percent);
        self.tell_built_in(
            StatusId::GUARD,
            actor,
            actor,
            is_new,
            EventKind::Guarding { actor, percent },
        );
    }

    pub(crate) fn cover(&mut self, actor: ActorId, skill: &Skill, target: ActorId) {
        let is_new = self.give_built_in(
            StatusId::COVER,
            Some(actor),
            target,
            1,
            skill.band().max.min(limits::STAT),
        );
        self.tell_built_in(
            StatusId::COVER,
            actor,
            target,
            is_new,
            EventKind::Covering { actor, target },
        );
    }

    pub(crate) fn taunt(&mut self, actor: ActorId, target: ActorId, turns: u32) {
        let is_new = self.give_built_in(StatusId::TAUNT, Some(actor), target, turns, 1);
        // One that is given again becomes the latest.
        let held = &mut self.state.statuses[self.state.fighters[target.index()].statuses];
        let Some(position) = held
            .iter()
            .position(|held| (held.status, held.source) == (StatusId::TAUNT, Some(actor)))
        else {
            return;
        };
        let turns = held[position].turns_left;
        held[position..].rotate_left(1);
        self.tell_built_in(
            StatusId::TAUNT,
            actor,
            target,
            is_new,
            EventKind::Taunted {
                actor,
                target,
                turns,
            },
        );
    }
}
