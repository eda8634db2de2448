//! What is spent and regained: resources, items, cooldowns and PP.

use std::hint::cold_path;

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Detail, Holder, Number, Pool, Site, TriggerEvent};
use crate::battle::view::View;
use crate::battle::view::pools::PoolRef;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::{ItemIndex, ResourceId, SkillId};

impl<'a> Engine<'a> {
    /// The same as the view's, but it outlives the borrow.
    #[inline(always)]
    fn find_pool(&self, actor: ActorId, id: ResourceId, near: Site) -> Option<PoolRef<'a>> {
        self.definition.own_pool(actor, id).or_else(|| {
            let PoolRef { site, position, .. } = self.view().find_pool(actor, id, near)?;
            self.pool_at(site, position)
        })
    }

    fn pool_at(&self, site: Site, position: usize) -> Option<PoolRef<'a>> {
        Some(PoolRef {
            site,
            position,
            resource: self.definition.traits_at(site)?.resources.get(position)?,
        })
    }

    /// Within its bounds. Gives it as it then is.
    #[inline(always)]
    pub(crate) fn add_to_pool(&mut self, at: PoolRef, change: i32) -> Pool {
        let mut pool = self.view().pool(at);
        pool.add(change);
        match at.fighter() {
            Some(actor) => *self.state.pool_mut(actor, at.position) = pool,
            None => self.state.numbers.set(
                at.site,
                Number::Amount(at.position as u32),
                (pool.amount - at.resource.start).into(),
            ),
        }
        pool
    }

    /// Gives the change that was really made.
    pub(super) fn change_resource(&mut self, target: ActorId, id: ResourceId, change: i32) -> i32 {
        let near = self.state.context.held.site;
        let Some(mut at @ PoolRef { resource, .. }) = self.find_pool(target, id, near) else {
            return 0;
        };
        let mut event = TriggerEvent::of(Point::ResourceChanged, target)
            .with(change, Detail::Resource([resource.id, resource.plain_id]));
        if self.is_heard(Point::ResourceChanged, target, target) {
            // A trigger may end the status that has it.
            match self
                .before(&mut event)
                .then(|| self.find_pool(target, id, near))
                .flatten()
            {
                Some(still) => at = still,
                None => return 0,
            }
        }
        let (before, most) = (self.view().pool(at).amount, limits::STAT.into());
        let amount = self
            .add_to_pool(
                at,
                event.amount.round().clamp(-i64::from(limits::STAT), most) as i32,
            )
            .amount;
        let delta = amount - before;
        if self.is_listening() && !at.resource.is_hidden {
            self.emit(EventKind::ResourceChanged {
                target,
                resource: at.resource.name.clone(),
                delta,
                amount,
            });
        }
        if delta != 0 {
            self.follow_holder(at.site.holder);
            self.after(event.with(delta, event.detail));
        }
        delta
    }

    /// Refreshes those of a holder's pools that are not kept with a fighter.
    #[inline(always)]
    pub(crate) fn refill_pools(&mut self, holder: Holder) {
        for position in 0..self.state.statuses_of(holder).len() {
            let held = &self.state.statuses_of(holder)[position];
            if !self
                .view()
                .rules_of(held.status)
                .traits
                .resources
                .is_empty()
            {
                self.refill_pools_at(held.at(holder).site);
            }
        }
        if self.definition.has_shared_traits && !matches!(holder, Holder::Actor(_)) {
            self.refill_pools_at(holder.into());
        }
    }

    #[inline(never)]
    fn refill_pools_at(&mut self, site: Site) {
        for position in 0.. {
            let Some(at) = self.pool_at(site, position) else {
                break;
            };
            self.add_to_pool(at, at.resource.refresh);
        }
    }

    /// Adds to the stock of an actor's team.
    pub(super) fn give_item(
        &mut self,
        actor: ActorId,
        target: ActorId,
        item: ItemIndex,
        count: i32,
    ) {
        let (team, most) = (self.state[target].team, limits::STAT as u32);
        let before = self.state.in_stock(team, item);
        let left = before.saturating_add_signed(count).min(most);
        self.state.set_stock(team, item, left);
        let item = self.definition.rules().skill_of_item(item);
        self.emit(EventKind::ItemChanged {
            actor,
            target,
            item,
            delta: left as i32 - before as i32,
            left,
        });
        self.keep_all_up();
    }

    /// From what the target carries, and then from its team. Gives what was taken, and how many.
    pub(super) fn take_item(
        &mut self,
        actor: ActorId,
        target: ActorId,
        wanted: Option<ItemIndex>,
        count: i32,
    ) -> Option<(ItemIndex, i32)> {
        let (view, team) = (self.view(), self.state[target].team);
        let is_wanted = |item| wanted.is_none_or(|wanted| wanted == item);
        let Some((position, item, carried)) = view
            .carried(target)
            .find(|own| own.2 > 0 && is_wanted(own.1))
        else {
            let mut stock = self.state.stock.iter();
            let &((_, item), left) =
                stock.find(|&&((own, item), left)| own == team && left > 0 && is_wanted(item))?;
            let taken = count.min(left as i32);
            self.give_item(actor, target, item, -taken);
            return Some((item, taken));
        };
        let (site, number, taken) = (
            Holder::Actor(target).into(),
            Number::Carried(position),
            count.min(carried),
        );
        self.state.numbers.set(
            site,
            number,
            self.state.numbers.get(site, number) - i64::from(taken),
        );
        let (id, left) = (
            self.definition.rules().skill_of_item(item),
            self.state.in_stock(team, item),
        );
        self.emit(EventKind::ItemChanged {
            actor,
            target,
            item: id,
            delta: -taken,
            left,
        });
        self.keep_up(target);
        Some((item, taken))
    }

    /// With no `change`, they are ready again.
    pub(super) fn change_cooldowns(
        &mut self,
        target: ActorId,
        is_meant: impl Fn(SkillId) -> bool,
        change: Option<i32>,
    ) {
        let known = self.definition[target].blueprint.skills.iter();
        for slot in known.filter(|slot| is_meant(slot.skill.id)) {
            let cooldown =
                |view: View| view.cooldown(target, &view.state.slot(&view.state[target], slot));
            let (before, next_turn) = (cooldown(self.view()), self.state[target].turns + 1);
            let Some(held) = self.state.slot_mut(target, slot) else {
                continue;
            };
            let left = held.ready_on_turn.saturating_sub(next_turn);
            held.ready_on_turn = match change.map_or(0, |change| {
                left.saturating_add_signed(change).min(limits::TURNS)
            }) {
                0 => 0,
                left => next_turn + left,
            };
            let turns = cooldown(self.view());
            if turns != before {
                self.emit(EventKind::CooldownChanged {
                    target,
                    skill: slot.skill.id,
                    turns,
                });
            }
        }
        self.keep_up(target);
    }

    pub(crate) fn change_pp(
        &mut self,
        target: ActorId,
        is_meant: impl Fn(&SkillSlot) -> bool,
        change: i32,
    ) {
        let skills = self.definition[target].blueprint.skills.iter();
        for known in skills.filter(|known| known.skill.max_pp > 0 && is_meant(known)) {
            let slot = self
                .state
                .slots
                .at_mut(self.state.fighters[target.index()].slots, known.index);
            let pp = slot
                .pp
                .saturating_add_signed(change)
                .min(known.skill.max_pp);
            if std::mem::replace(&mut slot.pp, pp) != pp {
                self.emit(EventKind::PpRestored {
                    target,
                    skill: known.skill.id,
                    pp,
                });
            }
        }
        self.keep_up(target);
    }

    /// Before the skill is used, so that what it sets off can change that.
    #[inline(always)]
    pub(crate) fn start_cooldown(&mut self, actor: ActorId, slot: &SkillSlot, turns: i32) {
        if turns > 0 {
            let fighter = &self.state.fighters[actor.index()];
            self.state
                .slots
                .at_mut(fighter.slots, slot.index)
                .ready_on_turn = fighter.turns + turns as u32 + 1;
        }
    }

    /// Starts a skill's cooldown, and fixes its prices as they are before it is used. Gives where they are on the stack,
    /// unless the pack has them paid first.
    #[inline(always)]
    pub(crate) fn open_bill(&mut self, actor: ActorId, slot: &SkillSlot) -> Option<usize> {
        let first = self.scratch.bills.len();
        if self.view().has_odd_cost(actor, slot) {
            self.aside().note_prices(actor, slot);
        } else {
            self.start_cooldown(actor, slot, slot.skill.cooldown.fixed);
        }
        if !self.definition.rules().settings.pays_first {
            return Some(first);
        }
        self.settle_bill(actor, slot, first);
        None
    }

    #[inline(never)]
    fn note_prices(&mut self, actor: ActorId, slot: &SkillSlot) {
        let (view, _, scratch) = self.parts();
        scratch.bills.extend(
            slot.costs
                .iter()
                .map(|cost| (cost.resource, view.price(actor, &slot.skill, cost))),
        );
        let turns = self.quantity(&slot.skill.cooldown, actor, actor);
        self.start_cooldown(actor, slot, turns.min(limits::TURNS as i32));
    }

    #[inline(always)]
    pub(crate) fn settle_bill(&mut self, actor: ActorId, slot: &SkillSlot, first: usize) {
        let is_itemised = self.scratch.bills.len() > first;
        self.pay(
            actor,
            slot,
            if is_itemised { 0 } else { slot.main_cost },
            false,
        );
        while self.scratch.bills.len() > first
            && let Some((resource, price)) = self.scratch.bills.pop()
        {
            if resource == ResourceId::HP && self.state[actor].is_standing() {
                let price = price.min(self.state[actor].hp - 1).max(0);
                self.because(Cause::Skill(slot.skill.id), |engine| {
                    (price > 0).then(|| {
                        engine.shift_hp(actor, Some(slot.skill.id), actor, (-price).into())
                    })
                });
            } else if let Some(at) = self.find_pool(actor, resource, Site::default()) {
                self.add_to_pool(at, -price);
                self.let_look(Some(slot.skill.id));
                self.follow_holder(at.site.holder);
            }
        }
        self.keep_up(actor);
    }

    /// Takes the PP of a skill that was just used, and `cost` from the actor's first resource. When it `was_whole_turn`, this
    /// also notes the turn as spent on it. Gives the actor's extras.
    #[inline(always)]
    pub(crate) fn pay(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        cost: i32,
        was_whole_turn: bool,
    ) -> Extras {
        let (state, skill) = (&mut *self.state, &*slot.skill);
        let fighter = &mut state.fighters[actor.index()];
        let (extras, turn) = (fighter.extras, fighter.turns);
        if was_whole_turn {
            fighter.acted_on_turn = turn;
        }
        if slot.is_free {
            return extras;
        }
        // The skill itself, or a reaction to it, may have drained what was to pay for it.
        fighter.main_resource.amount = (fighter.main_resource.amount - cost).max(0);
        let held = state.slots.at_mut(fighter.slots, slot.index);
        held.pp = held.pp.saturating_sub((skill.max_pp > 0).into());
        if was_whole_turn {
            (held.uses, held.used_on_turn) = (1, turn);
        }
        let is_depleted = held.pp == 0;
        self.let_look(Some(skill.id));
        if is_depleted {
            cold_path();
            let depleted = EventKind::PpDepleted {
                actor,
                skill: skill.id,
            };
            self.because(Cause::Skill(skill.id), |engine| engine.emit(depleted));
        }
        extras
    }
}
