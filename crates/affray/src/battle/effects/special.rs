//! The effects beyond damage, healing and statuses.

use super::amount::Hit;
use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, EffectContext, Place};
use crate::extension;
use crate::limits;
use crate::ruleset::check::SOME_TURNS;
use crate::ruleset::formula::{Formula, Quantity, Ratio};
use crate::ruleset::skill::set::Call;
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::{Group, Skill};
use crate::ruleset::{SkillId, StatusId};

impl Engine<'_> {
    pub(super) fn amount(&mut self, formula: &Formula, actor: ActorId, target: ActorId) -> i32 {
        let (view, luck) = self.luck();
        view.amount(formula, actor, target, luck)
    }

    pub(super) fn quantity(&mut self, quantity: &Quantity, actor: ActorId, target: ActorId) -> i32 {
        quantity
            .formula
            .as_deref()
            .map_or(quantity.fixed, |formula| {
                self.amount(formula, actor, target)
            })
    }

    /// The same, kept from 0 to `most`.
    pub(super) fn up_to(
        &mut self,
        most: i32,
        quantity: &Quantity,
        actor: ActorId,
        target: ActorId,
    ) -> i32 {
        self.quantity(quantity, actor, target).clamp(0, most)
    }

    pub(super) fn apply_special(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        special: &Special,
        target: ActorId,
    ) {
        if !self.try_special(actor, skill, special, target) {
            self.emit(EventKind::EffectFailed { actor, target });
        }
    }

    /// Says whether it could do anything, or need not be reported.
    #[inline(always)]
    fn try_special(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        special: &Special,
        target: ActorId,
    ) -> bool {
        let place = self.state[target].place;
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
            Special::Summon(ref summon) => {
                let count = self.up_to(limits::ACTORS as i32, &summon.count, actor, target);
                let level = (summon.level.as_ref())
                    .map(|own| self.up_to(limits::LEVEL, own, actor, target).max(1));
                return self.summon(actor, summon.species, count as usize, level, false);
            }
            Special::Edit(ref edit) => self.edit(actor, edit),
            Special::Terrain(symbol, ref radius) => {
                let radius = radius.as_ref().map_or(Ratio::ZERO, |own| {
                    self.evaluate(own, actor, self.state.context.aimed_at.unwrap_or(target))
                });
                return self.lay_tiles(actor, target, symbol, radius);
            }
            Special::SetVariable(ref name, ref amount) => {
                let value = self
                    .evaluate(amount, actor, self.state.context.aimed_at.unwrap_or(target))
                    .round();
                self.set_variable(None, name, value);
            }
            Special::EndBattle { is_won } => {
                let winner = is_won.then_some(self.state[target].team);
                // Two teams that win at once draw.
                let is_agreed = self.state.verdict.is_none_or(|earlier| earlier == winner);
                self.state.verdict = Some(winner.filter(|_| is_agreed));
                self.state.is_unsettled = true;
            }
            Special::Enter => self.enter(target, actor),
            Special::Revive(_) => {}
            _ if place != Place::Standing => {}
            Special::Shield(ref amount) => {
                let amount = self.amount(amount, actor, target);
                self.add_shield(actor, target, amount);
            }
            Special::Cleanse(ref cleanse) => self.cleanse(actor, skill.id, cleanse, target),
            Special::Resource {
                resource,
                ref amount,
                steals,
            } => {
                let amount = self.amount(amount, actor, target);
                let change = self.change_resource(
                    target,
                    resource,
                    if steals { -amount.abs() } else { amount },
                );
                if steals && change < 0 {
                    self.change_resource(actor, resource, -change);
                }
            }
            Special::Item {
                item,
                ref amount,
                steals,
            } => match (self.amount(amount, actor, target), item) {
                (0, _) => {}
                (count @ 1.., Some(item)) if !steals => self.give_item(actor, target, item, count),
                (count, _) => match self.take_item(actor, target, item, count.abs()) {
                    Some((item, count)) if steals => self.give_item(actor, actor, item, count),
                    taken => return taken.is_some(),
                },
            },
            Special::Hp { ref amount, steals } => {
                let amount = self.amount(amount, actor, target);
                let change = if amount == 0 {
                    0
                } else {
                    self.shift_hp(
                        actor,
                        skill.id.named(),
                        target,
                        if steals { -amount.abs() } else { amount }.into(),
                    )
                };
                if steals && change < 0 && self.state[actor].is_standing() {
                    self.restore(actor, skill.id.named(), actor, (-change).into());
                }
            }
            Special::RestorePp(ref skills, ref amount) => {
                let (is_meant, amount) = (
                    self.skills_meant(actor, skills.as_ref(), target),
                    self.amount(amount, actor, target),
                );
                self.change_pp(target, |known| is_meant(known.skill.id), amount);
            }
            Special::Cooldown(ref skills, ref amount) => {
                let is_meant = self.skills_meant(actor, skills.as_ref(), target);
                let change = amount
                    .as_ref()
                    .map(|amount| self.amount(amount, actor, target));
                self.change_cooldowns(target, is_meant, change);
            }
            Special::Transform(form, percent) => {
                return self.transform(actor, target, form, percent);
            }
            Special::Guard(ref percent) => {
                let percent = self.up_to(100, percent, actor, target);
                self.guard(target, percent)
            }
            Special::Cover if actor != target => self.cover(actor, skill, target),
            Special::Taunt { ref turns }
                if is_enemy && !self.view().is_immune(target, StatusId::TAUNT) =>
            {
                match self.up_to(*SOME_TURNS.end(), turns, actor, target) {
                    0 => return false,
                    turns => self.taunt(actor, target, turns as u32),
                }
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
            Special::ExtraTurn if self.grant_turn(target) => {
                self.emit(EventKind::TurnGranted { actor, target })
            }
            Special::SpendTurn if self.spend_turn(target) => {
                self.emit(EventKind::TurnSpent { actor, target })
            }
            // One that would leave after its attack has nothing to report if it cannot.
            Special::Swap => return self.send_to_bench(target) || target == actor,
            Special::Push(ref amount) => {
                let amount = self.amount(amount, actor, target);
                self.push(actor, target, amount)
            }
            Special::Exchange => return self.exchange(actor, target),
            Special::Convert if is_enemy => self.change_team(target, self.state[actor].team),
            Special::Capture { ref bonus } if self.view().check_capture(actor, target).is_ok() => {
                let bonus = self.up_to(limits::MULTIPLIER, bonus, actor, target);
                self.capture(actor, target, bonus)
            }
            Special::Down => self.down(target, Some(actor)),
            Special::UseSkill(ref call, ref aim) => {
                return self.call_skill(
                    actor,
                    call,
                    self.state.context.aimed_at.or(Some(target)),
                    aim.as_deref(),
                );
            }
            Special::ExtraAction => return self.grant_action(target),
            Special::Force(ref call, ref aim, insists)
                if !(!insists && self.view().is_prevented(target)
                    || self.state[target].is_spent()) =>
            {
                let outer @ EffectContext {
                    aimed_at, other, ..
                } = self.state.context;
                let is_used = self.call_skill(
                    target,
                    call,
                    aimed_at.or(other).or(Some(actor)),
                    aim.as_deref(),
                );
                self.state.context = outer;
                return is_used;
            }
            Special::Redirect(ref share) => self.redirect(actor, share.as_ref(), target),
            Special::Cover
            | Special::Taunt { .. }
            | Special::Escape
            | Special::SetClock(_)
            | Special::ExtraTurn
            | Special::SpendTurn
            | Special::Convert
            | Special::Capture { .. }
            | Special::Force(..) => return false,
        }
        true
    }

    /// All, when there is no call.
    fn skills_meant<'c>(
        &mut self,
        actor: ActorId,
        call: Option<&'c Call>,
        target: ActorId,
    ) -> impl Fn(SkillId) -> bool + use<'c> {
        let resolved = call.map(|call| self.resolve_call(actor, call, target));
        move |skill| {
            resolved.is_none_or(|(set, only)| {
                set.map_or(only == Some(skill), |set| set.contains(skill))
            })
        }
    }

    /// A `share` of damage is dealt at once, and the rest goes on as it would have.
    fn redirect(&mut self, actor: ActorId, share: Option<&Formula>, to: ActorId) {
        let EffectContext { event, hit, .. } = self.state.context;
        if to == event.target || event.is_redirected {
            return;
        }
        let share = share
            .map(|share| self.amount(share, actor, to))
            .map(|share| i64::from(share).min(self.view().whole_damage(event.amount)));
        if share.is_some_and(|share| share <= 0) {
            return;
        }
        self.emit(EventKind::Redirected {
            actor,
            from: event.target,
            target: to,
            skill: event.skill.named(),
            amount: share,
        });
        let own = &mut self.state.context.event;
        match share {
            None => (own.target, own.is_redirected, own.redirected_by) = (to, true, Some(actor)),
            Some(share) => {
                own.amount = own.amount + Ratio::from(-share);
                let mut passed_on = Hit::exactly(share);
                (passed_on.kind, passed_on.is_passed_on) = (hit.kind, true);
                self.inflict(event.actor, event.skill.named(), to, passed_on);
            }
        }
    }
}
