//! A first look at who answers a point. Mostly nobody does, or one trigger, and then no list need be made.

use crate::battle::state::{ActorId, Held, Holder, Site, TriggerEvent};
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::pack::{Occasion, Timing};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::trigger::Trigger;
use crate::ruleset::traits::Traits;

pub(super) enum Answers {
    None,
    /// Of the one that it happens to.
    One(Listener),
    /// Or it takes more than a look to tell.
    Several,
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn answers_to(self, event: &TriggerEvent, timing: Timing) -> Answers {
        let (definition, mut count, mut last, mut may_hold) = (self.definition, 0, None, false);
        for on in event.occasions() {
            let owner = event.subject(on);
            let extras = self.state[owner].extras;
            if definition.hooked_points != 0 {
                return Answers::Several;
            }
            if !(extras.any(Extras::trigger(on)) && definition.moments.has(on, timing)) {
                continue;
            }
            if definition.moments.is_watched(on, timing) && extras.any(Extras::WATCHED)
                || extras.any(Extras::SHARES | Extras::ALTERED)
                || definition.shared_moments.has(on, timing)
            {
                return Answers::Several;
            }
            self.each_traits_among(
                owner,
                false,
                #[inline(always)]
                |traits, held| {
                    if !traits.moments.has(on, timing) {
                        return;
                    }
                    for (position, trigger) in (0..).zip(&traits.triggers) {
                        if (trigger.on, trigger.timing) == (on, timing)
                            && (on != Occasion::HpBelow || self.has_crossed(event, trigger.below))
                        {
                            (count, last) = (
                                count + 1,
                                Some(Listener {
                                    owner,
                                    held,
                                    position,
                                }),
                            );
                            may_hold = may_hold || self.may_hold(trigger, owner);
                        }
                    }
                },
            );
        }
        match last.filter(|_| may_hold) {
            None => Answers::None,
            Some(only) if count == 1 => Answers::One(only),
            Some(_) => Answers::Several,
        }
    }

    #[inline(always)]
    fn may_hold(self, trigger: &Trigger, owner: ActorId) -> bool {
        (trigger.precondition.as_ref()).is_none_or(|own| self.is_so_of(own, owner))
    }

    /// Whether anyone may answer a point that happens to all at once. What the teams and the field hold is asked only once.
    pub(super) fn may_be_answered(self, on: Occasion) -> bool {
        let definition = self.definition;
        let is_of_actors = definition.actor_moments.has(on, Timing::After);
        let mut may_be = is_of_actors && !self.state.shared.is_empty();
        let mut ask = |traits: &Traits, held: Held, owner| {
            may_be = may_be
                || traits.moments.has(on, Timing::After)
                    && self.may_any_hold(traits, on, held, owner);
        };
        let fighters = if is_of_actors {
            &self.state.fighters[..]
        } else {
            &[]
        };
        for (actor, fighter) in self.state.actors().zip(fighters) {
            if fighter.is_standing() {
                self.each_traits_among(
                    actor,
                    fighter.using.is_some(),
                    #[inline(always)]
                    |traits, held| ask(traits, held, actor),
                );
            }
        }
        if definition.shared_moments.has(on, Timing::After) {
            for team in definition.teams() {
                ask(
                    &definition.team(team).traits,
                    Site::from(Holder::Team(team)).into(),
                    ActorId::default(),
                );
            }
            ask(
                &definition.encounter.traits,
                Held::default(),
                ActorId::default(),
            );
        }
        may_be
    }

    #[inline(never)]
    fn may_any_hold(self, traits: &Traits, on: Occasion, held: Held, owner: ActorId) -> bool {
        (0..).zip(&traits.triggers).any(|(position, trigger)| {
            trigger.on == on
                && (!trigger.is_limited
                    || self.is_within_limits(
                        Listener {
                            owner,
                            held,
                            position,
                        },
                        trigger,
                    ))
                && self.may_hold(trigger, owner)
        })
    }
}
