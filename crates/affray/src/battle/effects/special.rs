//! The effects beyond damage, healing and statuses.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Place};
use crate::battle::view::View;
use crate::pack::TargetMode;
use crate::ruleset::ResourceId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::Formula;
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::status::StatusSet;
use crate::ruleset::skill::{Group, Skill};
use crate::{extension, limits};

impl View<'_> {
    #[inline(always)]
    fn is_single_attack(self, skill: &Skill) -> bool {
        skill.aim.mode == TargetMode::Single && skill.is_hostile && !skill.aim.capturable_only
    }

    /// The one whom a taunt forces the actor to aim this skill at.
    #[inline]
    pub(crate) fn taunter(self, actor: ActorId, skill: &Skill) -> Option<ActorId> {
        let fighter = &self.state[actor];
        let (taunter, last_turn) = fighter
            .stance
            .taunt
            .filter(|_| self.is_single_attack(skill))?;
        let is_enemy = self.relation(actor, taunter) == Group::ENEMIES;
        (fighter.turns <= last_turn && is_enemy && self.is_valid_target(actor, skill.aim, taunter))
            .then_some(taunter)
    }

    /// The one who steps in front of `target` when an enemy aims this skill at it.
    #[inline(always)]
    pub(crate) fn protector(
        self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
    ) -> Option<ActorId> {
        let (protector, turn) = self.state[target].stance.cover?;
        if !self.is_single_attack(skill) || skill.blast.is_some() || skill.id.named().is_none() {
            return None;
        }
        let (fighter, team) = (&self.state[protector], self.state[target].team);
        let is_able =
            fighter.is_standing() && fighter.turns == turn && !self.is_prevented(protector);
        (is_able && fighter.team == team && self.state[actor].team != team).then_some(protector)
    }
}

impl Engine<'_> {
    pub(super) fn amount(&mut self, formula: &Formula, actor: ActorId, target: ActorId) -> i32 {
        let (view, luck) = self.luck();
        view.amount(formula, actor, target, luck)
    }

    pub(super) fn apply_special(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        special: &Special,
        target: ActorId,
    ) {
        let (place, turns) = (self.state[target].place, self.state[target].turns);
        let is_enemy = self.view().relation(actor, target) == Group::ENEMIES;
        match *special {
            Special::Custom { ref handler, power } => {
                let hit = extension::Hit {
                    actor,
                    skill: skill.id,
                    target,
                    power,
                };
                self.react(self.scratch.cause, Some(actor), |context| {
                    handler(context, &hit)
                });
            }
            Special::Revive(ref amount) if place == Place::Downed => {
                let hp = self.amount(amount, actor, target);
                self.revive(actor, target, hp);
            }
            // Whoever is downed can still leave something behind.
            Special::Summon(summon) => {
                if !self.summon(actor, summon, false) {
                    self.emit(EventKind::EffectFailed { actor, target });
                }
            }
            Special::Revive(_) => {}
            _ if place != Place::Standing => {}
            Special::Shield(ref amount) => {
                let (amount, before) = (
                    self.amount(amount, actor, target),
                    self.state[target].stance.shield,
                );
                let shield = (before + amount).clamp(0, limits::STAT);
                self.state[target].stance.shield = shield;
                self.state[target].extras |= Extras::STANCE;
                self.emit(EventKind::Shielded {
                    actor,
                    target,
                    amount: shield - before,
                    shield,
                });
            }
            Special::Cleanse(ref statuses) => self.cleanse(target, statuses),
            Special::Resource(resource, ref amount) => {
                let amount = self.amount(amount, actor, target);
                self.change_resource(target, resource, amount);
            }
            Special::RestorePp(ref amount) => {
                let amount = self.amount(amount, actor, target).max(0);
                self.restore_pp(target, None, amount as u32);
            }
            Special::Guard(percent_taken) => {
                self.state[target].stance.guard = Some((percent_taken, turns));
                self.state[target].extras |= Extras::STANCE;
                self.emit(EventKind::Guarding {
                    actor: target,
                    percent: 100 - percent_taken,
                });
            }
            Special::Cover if actor != target => {
                self.state[target].stance.cover = Some((actor, self.state[actor].turns));
                self.state[target].extras |= Extras::STANCE;
                self.emit(EventKind::Covering { actor, target });
            }
            Special::Taunt { turns: lasting } if is_enemy => {
                self.state[target].stance.taunt = Some((actor, turns + lasting));
                self.state[target].extras |= Extras::PLANS;
                self.emit(EventKind::Taunted {
                    actor,
                    target,
                    turns: lasting,
                });
            }
            Special::Escape if self.definition.encounter.is_escapable => self.flee(target),
            Special::Hasten(ref amount, is_delay) => {
                let amount = self.amount(amount, actor, target) * if is_delay { -1 } else { 1 };
                self.hasten(target, amount.into());
                self.emit(EventKind::TurnShifted {
                    actor,
                    target,
                    amount,
                });
            }
            Special::SetClock(ref amount) if self.view().clock().is_some() => {
                let wait = match amount {
                    Some(amount) => self.amount(amount, actor, target).max(0).into(),
                    None => self.view().interval(target),
                };
                self.set_deadline(target, self.state.order.now + wait);
                self.emit(EventKind::ClockSet {
                    actor,
                    target,
                    wait,
                });
            }
            Special::Convert if is_enemy => self.change_team(target, self.state[actor].team),
            Special::Capture { bonus } if self.view().check_capture(actor, target).is_ok() => {
                self.capture(actor, target, bonus)
            }
            Special::Cover
            | Special::Taunt { .. }
            | Special::Escape
            | Special::SetClock(_)
            | Special::Convert
            | Special::Capture { .. } => {
                self.emit(EventKind::EffectFailed { actor, target });
            }
        }
    }

    fn cleanse(&mut self, target: ActorId, statuses: &StatusSet) {
        let mut position = 0;
        // Counted out, since a hook may bring a status back as fast as it goes.
        for _ in 0..self.state[target].statuses.len() {
            match self.state.statuses[self.state[target].statuses].get(position) {
                Some(held)
                    if statuses.is_empty()
                        || statuses.contains(held.status, self.definition.rules()) =>
                {
                    self.remove_status(target, position)
                }
                _ => position += 1,
            }
        }
    }

    fn change_resource(&mut self, target: ActorId, resource: ResourceId, change: i32) {
        let blueprint = &self.definition[target].blueprint;
        let Some(position) = blueprint.position_of(resource) else {
            return;
        };
        let pool = self.state.pool_mut(target, position);
        let before = pool.amount;
        pool.add(change);
        let amount = pool.amount;
        if self.is_listening() {
            let resource = blueprint.resources[position].name.as_str().into();
            self.emit(EventKind::ResourceChanged {
                target,
                resource,
                delta: amount - before,
                amount,
            });
        }
    }

    /// To the skill in one slot, or to each.
    pub(crate) fn restore_pp(&mut self, target: ActorId, slot: Option<usize>, amount: u32) {
        let skills = self.definition[target].blueprint.skills.iter();
        for known in skills.filter(|known| slot.is_none_or(|slot| slot == known.index)) {
            let slot = self
                .state
                .slots
                .at_mut(self.state.fighters[target.index()].slots, known.index);
            let pp = (slot.pp + amount).min(known.skill.max_pp);
            if pp > slot.pp {
                slot.pp = pp;
                self.emit(EventKind::PpRestored {
                    target,
                    skill: known.skill.id,
                    pp,
                });
            }
        }
    }
}
