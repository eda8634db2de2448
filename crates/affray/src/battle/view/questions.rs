//! The points that a menu asks about: what may be chosen, and what it costs. Asking changes nothing.

use super::View;
use super::holders::Listener;
use crate::battle::state::{ActorId, Detail, EffectContext, Site, TriggerEvent};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Occasion, Timing};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::actor::{Cost, SkillSlot};
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::special::Edit;
use crate::ruleset::skill::trigger::{Action, Trigger};
use crate::ruleset::skill::{Group, Skill};

impl View<'_> {
    /// The context of a trigger, if its condition holds.
    pub(crate) fn answer_to(
        self,
        event: &TriggerEvent,
        listener: Listener,
        trigger: &Trigger,
    ) -> Option<EffectContext> {
        let subject = event.subject(trigger.on);
        let context = EffectContext::answering(event, trigger.on, subject, listener.held);
        let target = context.other.unwrap_or(subject);
        self.holds_in(&context, listener.owner, &trigger.when, target)
            .then_some(context)
    }

    #[inline(never)]
    fn is_refused(self, on: Occasion, event: &TriggerEvent, has_target: bool) -> bool {
        let mut is_refused = false;
        self.each_listener(
            on,
            Timing::Before,
            event.subject(on),
            |listener, trigger| {
                let is_of_target = on == Occasion::Chosen
                    || on == Occasion::Choosing && trigger.when.of_target.is_some();
                is_refused = is_refused
                    || is_of_target == has_target
                        && self.answer_to(event, listener, trigger).is_some();
            },
        );
        is_refused
    }

    /// Whatever its target.
    #[inline(always)]
    pub(super) fn is_forbidden(self, actor: ActorId, skill: &Skill) -> bool {
        self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::Choosing))
            && self.is_refused(
                Occasion::Choosing,
                &TriggerEvent::between(Point::Choosing, actor, actor, skill.id),
                false,
            )
    }

    /// Whether it may neither swap out nor flee.
    #[inline(always)]
    pub(crate) fn is_trapped(self, actor: ActorId) -> bool {
        self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::Swapping))
            && self.is_refused(
                Occasion::Swapping,
                &TriggerEvent::of(Point::Swapping, actor),
                false,
            )
    }

    /// Whether [`may_choose`](Self::may_choose) can say no.
    #[inline(always)]
    pub(crate) fn is_choosy(self, actor: ActorId, skill: &Skill) -> bool {
        skill.can_target.is_some() || self.state[actor].extras.any(Extras::of([Point::Choosing]))
    }

    /// Whether the pack's formulas let an actor choose a target that is otherwise valid.
    #[inline(always)]
    pub(crate) fn may_choose(self, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        let is_refused = |on| {
            self.is_refused(
                on,
                &TriggerEvent::between(Point::Choosing, actor, target, skill.id),
                true,
            )
        };
        !self.is_choosy(actor, skill)
            || self.passes(skill.can_target.as_deref(), actor, target)
                && !is_refused(Occasion::Choosing)
                && !is_refused(Occasion::Chosen)
    }

    /// Whether what it costs is more than a fixed amount of the actor's first resource.
    #[inline(always)]
    pub(crate) fn has_odd_cost(self, actor: ActorId, slot: &SkillSlot) -> bool {
        slot.is_odd || self.state[actor].extras.any(Extras::of([Point::Paying]))
    }

    pub(crate) fn price(self, actor: ActorId, skill: &Skill, cost: &Cost) -> i32 {
        let written = (cost.amount.formula.as_deref()).map_or(cost.amount.fixed.into(), |own| {
            self.reckon_in(&EffectContext::default(), own, actor, actor)
        });
        let is_disputed = self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::Paying));
        let price = if is_disputed {
            self.disputed_price(actor, skill, cost, written)
        } else {
            written
        };
        price.round().clamp(0, limits::STAT.into()) as i32
    }

    #[inline(never)]
    fn disputed_price(self, actor: ActorId, skill: &Skill, cost: &Cost, written: Ratio) -> Ratio {
        let plain = self
            .find_pool(actor, cost.resource, Site::default())
            .and_then(|pool| pool.resource.plain_id);
        self.surely_changed(
            TriggerEvent::between(Point::Paying, actor, actor, skill.id)
                .with(written, Detail::Resource([Some(cost.resource), plain])),
        )
    }

    /// The amount of a point with one party, after the triggers that only `change` it and leave nothing to chance.
    pub(crate) fn surely_changed(self, mut event: TriggerEvent) -> Ratio {
        let actor = event.actor;
        self.each_listener(
            event.point.occasions()[0].1,
            Timing::Before,
            actor,
            |listener, trigger| {
                // What a team or the field holds counts once, however many it covers.
                let holder = listener.held.site.holder;
                let is_its_turn =
                    match trigger.of.overlaps(Group::USER) && self.state.covers(holder, actor) {
                        true => listener.owner == actor,
                        false => {
                            let mut owners = self.state.order.actors().filter(|&own| {
                                self.state[own].is_standing() && self.state.covers(holder, own)
                            });
                            owners.find(|&own| trigger.of.overlaps(self.relation(own, actor)))
                                == Some(listener.owner)
                        }
                    };
                if is_its_turn
                    && trigger.chance.fixed >= 100
                    && trigger.rolls.is_empty()
                    && self.is_within_limits(listener, trigger)
                    && let Action::Edit(Edit::Change(amount)) = &trigger.action
                    && let Some(context) = self.answer_to(&event, listener, trigger)
                {
                    event.amount = self.reckon_in(&context, amount, listener.owner, actor);
                }
            },
        );
        event.amount
    }
}
