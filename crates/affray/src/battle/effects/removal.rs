//! Taking a status away: by stacks, whole, by a cleanse, or because the battle is over.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Detail, Holder, Site, StatusInstance, TriggerEvent};
use crate::battle::view::View;
use crate::pack::Occasion;
use crate::pack::tables::points::Point;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::special::Cleanse;
use crate::ruleset::{SkillId, StatusId};

const AT_LOSS: Extras = Extras::all([
    Extras::hearing(Point::StatusLost),
    Extras::KEPT_UP,
    Extras::GROUND,
]);

impl View<'_> {
    /// Whether a status outlasts its bearer's leaving the field, and the battle.
    pub(crate) fn persists(self, held: &StatusInstance) -> bool {
        held.turns_left > 0
            && self.rules_of(held.status).is_persistent
            && !self.is_from_ground(held)
    }
}

impl Engine<'_> {
    pub(super) fn reduce_status(&mut self, holder: Holder, position: usize, by: u16) {
        let held = self.state.status_mut(holder, position);
        if by >= held.potency.stacks {
            return self.remove_status(holder, position);
        }
        held.potency.stacks -= by;
        let held = *held;
        match holder {
            Holder::Actor(target) => self.emit(EventKind::StatusReduced {
                target,
                status: held.status,
                stacks: held.potency.stacks.into(),
            }),
            _ => self.tell_applied(holder, &held, false),
        }
        self.follow_status(holder, &self.definition.rules().statuses[held.status]);
    }

    #[inline(never)]
    pub(crate) fn remove_status(&mut self, holder: Holder, position: usize) {
        let held = self.state.statuses_of(holder)[position];
        let rules = &self.definition.rules().statuses[held.status];
        let target = match holder {
            Holder::Actor(actor) if rules.is_simple && !self.state[actor].extras.any(AT_LOSS) => {
                actor
            }
            _ => return self.remove_any_status(holder, position),
        };
        self.state
            .statuses
            .remove(&mut self.state.fighters[target.index()].statuses, position);
        if !self.state.phase.is_over() {
            self.emit(EventKind::StatusExpired {
                target,
                status: held.status,
            });
        }
        self.shift_stats(target, rules, held.potency, -1);
        if rules.traits.extras != Extras::NONE {
            self.state.numbers.forget(held.at(holder).site);
            self.refresh_extras(target);
        }
    }

    #[inline(never)]
    fn remove_any_status(&mut self, holder: Holder, position: usize) {
        let held @ StatusInstance { status, .. } = self.state.statuses_of(holder)[position];
        let (rules, is_told) = (
            &self.definition.rules().statuses[status],
            !(status.is_built_in() || self.state.phase.is_over()),
        );
        let bearer = holder.actor().unwrap_or_default();
        let mut event = TriggerEvent::of(Point::StatusLost, bearer)
            .with(0, Detail::Status(status, held.potency.stacks));
        let first = match holder {
            _ if self.state.phase.is_over() => self.scratch.due.len(),
            Holder::Actor(_) => self.gather_ahead(&event, Occasion::StatusLost),
            _ => self.gather_under(holder, Occasion::StatusLost, None),
        };
        let (arena, list) = self.state.list_mut(holder);
        arena.remove(list, position);
        self.state.numbers.forget(held.at(holder).site);
        match holder {
            _ if !is_told => {}
            Holder::Actor(target) => self.emit(EventKind::StatusExpired { target, status }),
            _ => self.emit(EventKind::SharedStatusExpired {
                team: holder.team(),
                status,
            }),
        }
        self.follow_status(holder, rules);
        self.each_under(holder, Self::refresh_extras);
        self.answer_gathered(&mut event, first);
        if self.definition.zoned.contains(&status) {
            self.refresh_zones();
        }
    }

    pub(crate) fn remove_status_at(&mut self, site: Site) {
        if let Some(position) = self.view().position_at(site) {
            self.remove_status(site.holder, position);
        }
    }

    /// Notes some of a holder's statuses on the stack, since what is done to one may change the list. Gives where they start.
    pub(super) fn note_statuses(
        &mut self,
        holder: Holder,
        is_wanted: impl Fn(&StatusInstance) -> bool,
    ) -> usize {
        let (view, _, scratch) = self.parts();
        let (first, wanted) = (
            scratch.sites.len(),
            view.state
                .statuses_of(holder)
                .iter()
                .filter(|held| is_wanted(held)),
        );
        scratch
            .sites
            .extend(wanted.map(|held| held.at(holder).site));
        first
    }

    /// Takes them off the stack again, and has each that is still there seen to.
    pub(super) fn each_noted(
        &mut self,
        first: usize,
        mut act: impl FnMut(&mut Self, Holder, usize),
    ) {
        for index in first..self.scratch.sites.len() {
            let site = self.scratch.sites[index];
            if let Some(position) = self.view().position_at(site) {
                act(self, site.holder, position);
            }
        }
        self.scratch.sites.truncate(first);
    }

    pub(crate) fn remove_where(
        &mut self,
        holder: Holder,
        is_wanted: impl Fn(&StatusInstance) -> bool,
    ) {
        let first = self.note_statuses(holder, is_wanted);
        self.each_noted(first, Self::remove_status);
    }

    /// Those of a team, the field or the engine go only when they are named.
    pub(super) fn cleanse(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        cleanse: &Cleanse,
        target: ActorId,
    ) {
        let (rules, named, first) = (
            self.definition.rules(),
            &cleanse.statuses,
            self.scratch.sites.len(),
        );
        for holder in self
            .view()
            .holders_over(target)
            .into_iter()
            .take(if named.is_empty() { 1 } else { 3 })
        {
            self.note_statuses(holder, |held| {
                if named.is_empty() {
                    !held.status.is_built_in()
                } else {
                    named.contains(held.status, rules)
                }
            });
        }
        if let Some(most) = &cleanse.most {
            let most = self.up_to(i32::MAX, most, actor, target);
            self.scratch.sites[first..].reverse();
            self.scratch.sites.truncate(first + most as usize);
        }
        let stacks = cleanse
            .stacks
            .as_ref()
            .map_or(i32::MAX, |own| self.quantity(own, actor, target));
        self.each_noted(first, |engine, holder, position| {
            let mut held = engine.state.statuses_of(holder)[position];
            held.potency.stacks = stacks.clamp(0, held.potency.stacks.into()) as u16;
            match held.status {
                _ if held.potency.stacks == 0 => return,
                StatusId::SHIELD => engine.add_shield(actor, target, -held.potency.strength),
                _ => engine.reduce_status(holder, position, held.potency.stacks),
            }
            match held.status {
                _ if !(cleanse.steals && engine.state[actor].is_standing()) => {}
                StatusId::SHIELD => engine.add_shield(actor, actor, held.potency.strength),
                status if status.is_built_in() => {}
                _ => engine.apply_status(
                    actor,
                    skill,
                    StatusInstance {
                        turns_left: held.turns_left.max(1),
                        copy: 0,
                        ..held
                    },
                ),
            }
        });
    }

    /// Ends a holder's statuses without events, as the end of the battle does.
    #[inline(always)]
    pub(crate) fn discard_statuses(&mut self, holder: Holder) {
        for position in (0..self.state.statuses_of(holder).len()).rev() {
            // One may have ended with another.
            if self
                .state
                .statuses_of(holder)
                .get(position)
                .is_some_and(|held| !self.view().persists(held))
            {
                self.remove_status(holder, position);
            }
        }
    }
}
