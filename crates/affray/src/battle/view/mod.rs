//! Reading a battle: effective stats and valid targets. Nothing here draws dice.

pub(crate) mod facts;
pub(crate) mod holders;
pub(crate) mod pools;
pub(crate) mod questions;
pub(crate) mod usable;

use super::definition::BattleDefinition;
use super::state::{ActorId, Fighter, Place, State};
use crate::pack::TargetState;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::{Aim, Group};
use crate::ruleset::stats::StatId;

/// A battle at one moment, to read. It has no way to the dice, so it is safe to show to a player, or
/// to serialize for one.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let view = battle.view();
/// assert_eq!((view.round(), view.party().id()), (1, "pets"));
/// let for_the_screen = serde_json::to_value(view)?;
/// assert_eq!(for_the_screen["actors"][1]["hp"], 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) definition: &'a BattleDefinition,
    pub(crate) state: &'a State,
}

/// An actor with its fighter, for code that reads it often enough that looking it up each time would show.
pub(crate) type Found<'a> = (ActorId, &'a Fighter);

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn stat(self, actor: ActorId, stat: StatId) -> i32 {
        self.stat_of(self.found(actor), stat)
    }

    #[inline(always)]
    pub(crate) fn found(self, actor: ActorId) -> Found<'a> {
        (actor, &self.state[actor])
    }

    #[inline(always)]
    pub(crate) fn stat_of(self, (actor, fighter): Found, stat: StatId) -> i32 {
        match fighter.stats.get(stat.index()) {
            Some(&built_in) => built_in,
            None => {
                std::hint::cold_path();
                self.pack_stat((actor, fighter), stat)
            }
        }
    }

    #[inline(never)]
    fn pack_stat(self, (actor, fighter): Found, stat: StatId) -> i32 {
        if !fighter.shifted_stats.is_empty()
            && let Some(&(_, value)) = self.state.shifted_stats[fighter.shifted_stats]
                .iter()
                .find(|entry| entry.0 == stat)
        {
            return value;
        }
        self.definition[actor].resting_stats[stat.index()]
    }

    /// Whether none is missing from those that the actor holds.
    pub(crate) fn has_every_extra(self, actor: ActorId) -> bool {
        let held = self.state[actor].extras;
        self.extras(actor) | held == held
    }

    /// An actor's [`Extras`], worked out afresh.
    pub(crate) fn extras(self, actor: ActorId) -> Extras {
        let (fighter, mut held) = (&self.state[actor], self.state.broadcast);
        // Those of the ground are broadcast.
        let may_share = self.definition.has_shared_traits
            || !self.state.shared.is_empty()
            || fighter.using.is_some();
        self.each_traits_among(actor, may_share, |traits, _| held |= traits.extras);
        let mut slots = self.state.slots[fighter.slots].iter();
        held | Extras::PLANS.when(slots.any(|slot| slot.is_disabled || slot.charge != 0))
            | fighter.own_extras()
            | self.definition[actor].extras
    }

    /// The smallest group that holds `target`, seen from `user`.
    #[inline(always)]
    pub(crate) fn relation(self, user: ActorId, target: ActorId) -> Group {
        if self.state[user].team != self.state[target].team {
            Group::ENEMIES
        } else if user == target {
            Group::USER
        } else {
            Group::TEAMMATES
        }
    }

    #[inline(always)]
    pub(crate) fn is_valid_target(self, user: ActorId, aim: Aim, target: ActorId) -> bool {
        aim.group.overlaps(self.relation(user, target)) & self.is_fit_target(aim, target)
    }

    /// Whether the target is in the state that a skill needs, whoever's side it is on.
    #[inline(always)]
    pub(crate) fn is_fit_target(self, aim: Aim, target: ActorId) -> bool {
        let fighter = &self.state[target];
        is_in_state(fighter.place, aim.state) & (!aim.hurt_only | (fighter.hp < fighter.max_hp()))
            && !(aim.capturable_only && self.definition[target].blueprint.capture_rate == 0)
    }

    /// Fills a list with the [`valid_targets`](Self::valid_targets). Which those are is hard to predict, so
    /// each candidate is written down and only the count depends on it.
    #[inline(always)]
    pub(crate) fn list_valid_targets(self, user: ActorId, aim: Aim, list: &mut Vec<ActorId>) {
        list.clear();
        if aim.state != TargetState::Standing || aim.hurt_only || aim.capturable_only {
            return list.extend(self.valid_targets(user, aim));
        }
        list.resize(self.state.order.entries.len(), user);
        let (places, fighters, mut count) = (&mut list[..], &self.state.fighters[..], 0);
        let team = fighters[user.index()].team;
        // A bit for an enemy, a teammate and the user.
        let wanted = [Group::ENEMIES, Group::TEAMMATES, Group::USER]
            .map(|group| u32::from(aim.group.overlaps(group)));
        let wanted = wanted[0] | wanted[1] << 1 | wanted[2] << 2;
        for entry in &self.state.order.entries {
            let fighter = &fighters[entry.actor.index()];
            let closeness = u32::from(fighter.team == team) + u32::from(entry.actor == user);
            places[count] = entry.actor;
            count +=
                (wanted >> closeness & u32::from(fighter.is_standing() & !entry.is_extra)) as usize;
        }
        list.truncate(count);
        debug_assert!(self.valid_targets(user, aim).eq(list.iter().copied()));
    }

    /// In this round's order.
    pub(crate) fn valid_targets(
        self,
        user: ActorId,
        aim: Aim,
    ) -> impl Iterator<Item = ActorId> + use<'a> {
        (self.state.order.actors()).filter(move |&target| self.is_valid_target(user, aim, target))
    }
}

/// A bit for each [`Place`] that counts as this state.
#[inline(always)]
pub(crate) fn places_of(state: TargetState) -> u32 {
    let (standing, downed) = (1 << Place::Standing as u32, 1 << Place::Downed as u32);
    match state {
        TargetState::Standing => standing,
        TargetState::Downed => downed,
        TargetState::Any => standing | downed,
    }
}

#[inline(always)]
pub(crate) fn is_in_state(place: Place, state: TargetState) -> bool {
    places_of(state) >> place as u32 & 1 == 1
}
