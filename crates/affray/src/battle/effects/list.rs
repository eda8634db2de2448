//! A skill's list of effects: whether each happens, to whom and how often.

use crate::battle::EventKind;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::ActorId;
use crate::battle::state::Place;
use crate::battle::view::View;
use crate::limits;
use crate::pack::Recipient;
use crate::ruleset::formula::Formula;
use crate::ruleset::skill::effect::{Effect, Operation, Pacing};
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::{Group, Skill};

/// One effect of one use of a skill.
#[derive(Clone, Copy)]
struct Use<'a> {
    actor: ActorId,
    skill: &'a Skill,
    effect: &'a Effect,
    /// Among all of the skill's effects.
    position: usize,
    can_be_stopped: bool,
}

impl<'a> View<'a> {
    /// Those of a group whom an effect can reach, in this round's order.
    pub(crate) fn recipients(
        self,
        actor: ActorId,
        group: Group,
        effect: &Effect,
    ) -> impl Iterator<Item = ActorId> + use<'a> {
        let (is_reviving, is_entering) = (
            matches!(effect.special(), Some(Special::Revive(_))),
            matches!(effect.special(), Some(Special::Enter)),
        );
        let (on_field, elsewhere) = (self.state.order.actors(), self.state.actors());
        let all = on_field
            .take_while(move |_| !is_entering)
            .chain(elsewhere.take_while(move |_| is_entering));
        all.filter(move |&other| {
            let fighter = &self.state[other];
            group.overlaps(self.relation(actor, other))
                && match fighter.place {
                    Place::Standing => !(is_reviving || is_entering),
                    Place::Downed => is_reviving,
                    Place::Benched | Place::Fled => is_entering && fighter.hp > 0,
                    Place::Captured | Place::Left => false,
                }
        })
    }
}

impl Engine<'_> {
    /// Those that come once, after all the targets.
    #[inline(never)]
    pub(super) fn take_own_effects(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        targets: &[ActorId],
        can_be_stopped: bool,
    ) {
        self.state.context.aimed_at = targets.first().copied();
        self.take_effects(actor, skill, &skill.own_effects, actor, can_be_stopped);
        self.state.context.aimed_at = None;
    }

    #[inline(never)]
    pub(super) fn take_effects(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        effects: &[Effect],
        target: ActorId,
        can_be_stopped: bool,
    ) {
        // The effects on the user count on from those on the target.
        let first = if std::ptr::eq(effects, &*skill.effects) {
            0
        } else {
            skill.effects.len()
        };
        for (position, effect) in effects.iter().enumerate() {
            if self.is_stopped(actor, can_be_stopped)
                || position > 0 && self.is_knocked_out(actor)
                || self.is_cut_short()
            {
                return;
            }
            let own = Use {
                actor,
                skill,
                effect,
                position: first + position,
                can_be_stopped,
            };
            match effect.to {
                Recipient::User if std::ptr::eq(effects, &*skill.effects) => {
                    let outer = self.state.context.aimed_at.replace(target);
                    self.take_effect(own, actor);
                    self.state.context.aimed_at = outer;
                }
                Recipient::Target | Recipient::User => self.take_effect(own, target),
                _ => self.take_elsewhere(own),
            }
        }
    }

    #[inline(always)]
    fn take_effect(
        &mut self,
        own @ Use {
            actor,
            skill,
            effect,
            ..
        }: Use,
        target: ActorId,
    ) {
        let hits = effect
            .pacing
            .as_deref()
            .map_or(1, |pacing| self.count_hits(actor, pacing, target));
        for hits_to_come in (0..hits).rev() {
            // The hit to come takes the last one's place, so that is no reason to tell two runs of a forecast apart.
            if matches!(effect.operation, Operation::Damage(_)) && skill.id.named().is_some() {
                self.state.context.hit.is_critical = false;
            }
            if self.pause_for_forecast([own.position, hits_to_come as usize, target.index()]) {
                return;
            }
            self.apply_any_effect(actor, skill, &effect.operation, target);
            if hits_to_come > 0
                && !(self.state[target].is_standing()
                    && !self.state[target].is_spent()
                    && self.can_go_on(own))
            {
                break;
            }
        }
        if hits > 0 {
            self.apply_statuses(
                actor,
                skill.id,
                &effect.applies,
                target,
                self.view().case(actor, target),
            );
        }
    }

    /// One whose `to` names others. In its formulas, `target` is each of those.
    #[inline(never)]
    fn take_elsewhere(&mut self, own @ Use { actor, effect, .. }: Use) {
        let aimed_at = self.state.context.aimed_at.take();
        match (effect.to.group(), &effect.score) {
            (Some(group), Some(score)) => self.take_on_highest(own, group, score),
            (group, _) => self.with_list(|engine, recipients| {
                recipients.extend(engine.state.context.party(effect.to));
                recipients.extend(
                    group
                        .into_iter()
                        .flat_map(|group| engine.view().recipients(actor, group, effect)),
                );
                for &target in recipients.iter() {
                    if !engine.is_stopped(actor, own.can_be_stopped) {
                        engine.take_effect(own, target);
                    }
                }
            }),
        }
        self.state.context.aimed_at = aimed_at;
    }

    /// Each hit picks afresh, among those for whom its condition holds.
    fn take_on_highest(
        &mut self,
        own @ Use {
            actor,
            skill,
            effect,
            ..
        }: Use,
        group: Group,
        score: &Formula,
    ) {
        let pacing = effect.pacing.as_deref();
        let pick = |engine: &mut Self| {
            let (view, luck) = engine.luck();
            let filter = pacing.and_then(|pacing| pacing.when.of_target.as_deref());
            let recipients = view.recipients(actor, group, effect);
            let fitting = recipients.filter(|&other| view.passes(filter, actor, other));
            view.pick_highest(score, actor, fitting, luck)
        };
        let mut first = pick(self);
        let hits = first.map_or(0, |target| {
            pacing.map_or(1, |pacing| self.count_hits(actor, pacing, target))
        });
        for hits_to_come in (0..hits).rev() {
            let picked = first.map_or(usize::MAX, ActorId::index);
            if !self.can_go_on(own)
                || self.pause_for_forecast([own.position, hits_to_come as usize, picked])
            {
                break;
            }
            let Some(target) = first.take().or_else(|| pick(self)) else {
                break;
            };
            self.apply_any_effect(actor, skill, &effect.operation, target);
            self.apply_statuses(actor, skill.id, &effect.applies, target, Case::ANY);
        }
    }

    fn can_go_on(
        &self,
        Use {
            actor,
            can_be_stopped,
            ..
        }: Use,
    ) -> bool {
        !self.is_stopped(actor, can_be_stopped) && !self.is_knocked_out(actor)
    }

    /// Whether knockback has taken the last of its HP. It then gives each remaining target only a first hit.
    fn is_knocked_out(&self, actor: ActorId) -> bool {
        let fighter = &self.state[actor];
        fighter.is_standing()
            && fighter.is_spent()
            && !self.state.order.is_in_group
            && !self.state.context.event.is_before_downing(actor)
    }

    /// How many times an effect happens: 0 when its condition or its chance fails.
    fn count_hits(&mut self, actor: ActorId, pacing: &Pacing, target: ActorId) -> u32 {
        let aimed_at = self.state.context.aimed_at.unwrap_or(target);
        if !self.view().holds_for(actor, &pacing.when, aimed_at) {
            return 0;
        }
        if !self.comes_up(&pacing.chance, actor, aimed_at) {
            self.emit(EventKind::EffectFailed { actor, target });
            return 0;
        }
        self.quantity(&pacing.fewest_hits, actor, target)
            .clamp(0, limits::HITS) as u32
            + self.roll_up_to(pacing.hits_spread)
    }
}
