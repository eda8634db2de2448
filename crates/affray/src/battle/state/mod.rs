//! Everything that changes during a battle, as plain data.

pub(crate) mod arena;
mod cause;
pub(crate) mod choices;
pub(crate) mod context;
mod digest;
pub(crate) mod fighter;
pub(crate) mod holder;
pub(crate) mod memory;
pub(crate) mod order;
pub(crate) mod shown;
pub(crate) mod sides;
pub(crate) mod variables;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ruleset::ItemIndex;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::actor::member::Member;
use crate::ruleset::formula::Ratio;
use crate::ruleset::space::ground::Grid;
use crate::ruleset::stats::StatId;
use arena::{Arena, List, reusable};
pub use cause::Cause;
pub(crate) use choices::{Chosen, RoundStage};
pub(crate) use context::{Detail, EffectContext, HitFacts, TriggerEvent};
pub(crate) use fighter::{Fighter, Pool, SlotState, StatusInstance, Threat};
use holder::Numbers;
pub(crate) use holder::{Held, Holder, Number, Site, Via};
use memory::{ActionRecord, Marks};
use order::Order;
use sides::Sides;
use variables::Variables;

/// An actor in one battle and its clones; see [`Battle::actor`](crate::Battle::actor).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) u16);

impl ActorId {
    /// Its position in [`Battle::actors`](crate::Battle::actors), which never changes.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A team in one battle and its clones; see [`Battle::team`](crate::Battle::team).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub(crate) u16);

impl TeamId {
    /// Its position in [`Battle::teams`](crate::Battle::teams).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Where an actor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Place {
    /// On the field, and able to fight.
    #[default]
    Standing,
    /// On the field, and out of HP.
    Downed,
    /// On its team's bench.
    Benched,
    /// Taken off the field by an enemy.
    Captured,
    /// Gone from the battle for good.
    Left,
    /// Run away, by instinct or by an effect.
    Fled,
}

impl Place {
    /// Whether it is standing or downed.
    #[inline]
    pub fn is_on_field(self) -> bool {
        matches!(self, Self::Standing | Self::Downed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Only ever seen inside the engine, which goes on until it reaches one of the others.
    #[default]
    BetweenTurns,
    Turn(ActorId),
    /// This actor's place is to be filled from the bench.
    Replacing(ActorId),
    /// A player is to say who goes next; this actor is the first of those who could.
    Choosing(ActorId),
    /// In a declared round, all who can act may choose; this actor is the first who has yet to.
    Declaring(ActorId),
    Over {
        winner: Option<TeamId>,
    },
}

impl Phase {
    #[inline]
    pub fn deciding(self) -> Option<ActorId> {
        match self {
            Self::Turn(actor)
            | Self::Replacing(actor)
            | Self::Choosing(actor)
            | Self::Declaring(actor) => Some(actor),
            Self::BetweenTurns | Self::Over { .. } => None,
        }
    }

    /// Whether it asks what someone does with a turn, be that open or still to come.
    pub fn is_about_turn(self) -> bool {
        matches!(self, Self::Turn(_) | Self::Declaring(_))
    }

    #[inline(always)]
    pub fn is_declaring(self) -> bool {
        matches!(self, Self::Declaring(_))
    }

    #[inline]
    pub fn is_over(self) -> bool {
        matches!(self, Self::Over { .. })
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct State {
        pub fighters: Vec<Fighter>,
        pub slots: Arena<SlotState>,
        pub statuses: Arena<StatusInstance>,
        pub sides: Sides,
        pub order: Order,
        pub phase: Phase,
        pub round: u32,
        pub turns: u64,
        /// Whether someone has left their feet or the field since the end was last checked.
        pub is_unsettled: bool,
        /// Whether some fighter `is_vacancy`.
        pub has_vacancies: bool,
        /// Whether a status of the actor whose turn it is has run down to nothing.
        pub has_expiring: bool,
        pub turn: OpenTurn,
        /// The end that a hook has asked for, with its winner.
        pub verdict: Option<Option<TeamId>>,
        /// What everyone has, since someone has watched for it.
        pub broadcast: Extras,
        pub context: EffectContext,
    }
    usually_empty {
        pub other_resources: Arena<Pool>,
        pub shifted_stats: Arena<(StatId, i32)>,
        pub marks: Marks,
        /// For each actor, when targets are remembered.
        pub threats: Vec<Threat>,
        /// What was done this round, when rounds are remembered.
        pub records: Vec<ActionRecord>,
        /// Newest first.
        pub history: VecDeque<Arc<State>>,
        pub variables: Variables,
        pub arrivals: Vec<Arrival>,
        /// By actor.
        pub choices: Vec<(ActorId, Chosen)>,
        /// Those whom effects have given turns, which come before all others.
        pub extra_turns: Vec<ActorId>,
        pub relaid: Relaid,
        pub shown: shown::Shown,
        /// The statuses of the field and then of each team, as far as any has had one.
        pub shared: Vec<List>,
        pub numbers: Numbers,
        /// Those of the skills and the triggers that are running, innermost last.
        pub rolls: Vec<(u32, Ratio)>,
        /// Sorted.
        pub stock: Vec<((TeamId, ItemIndex), u32)>,
    }
}

/// The map, once an effect has changed it. Copies of a battle share it until the next change.
#[derive(Clone, Default)]
pub(crate) struct Relaid(pub Option<Arc<Grid>>);

impl Relaid {
    #[inline]
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

/// How much of the open turn is used up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct OpenTurn {
    pub stage: Stage,
    pub steps: u16,
    /// How many times its actor is yet to act afresh.
    pub extra_actions: u16,
    /// Of its moves, where those are taken step by step.
    pub paces: u16,
    pub time_spent: i64,
    /// Before acting, and after.
    pub moved: [i32; 2],
    /// Of the skills used.
    pub delay: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    /// No skill has been used yet.
    #[default]
    Approaching,
    Acting,
    /// No more skills may be used.
    Withdrawing,
}

/// Actors who are waiting to join.
#[derive(Clone)]
pub(crate) struct Arrival {
    pub member: Member,
    pub team: TeamId,
    pub is_benched: bool,
    pub yields_reward: bool,
    /// The actor who is to take its form, in which case nobody joins.
    pub form_of: Option<ActorId>,
    pub cause: Cause,
}

impl Index<ActorId> for State {
    type Output = Fighter;

    #[inline]
    fn index(&self, actor: ActorId) -> &Fighter {
        &self.fighters[actor.index()]
    }
}

impl IndexMut<ActorId> for State {
    #[inline]
    fn index_mut(&mut self, actor: ActorId) -> &mut Fighter {
        &mut self.fighters[actor.index()]
    }
}

impl State {
    /// Whether an actor is standing, and has been since before this round.
    #[inline(always)]
    pub fn is_active(&self, actor: ActorId) -> bool {
        self[actor].acts_from <= self.round
    }

    /// Whether someone is waiting to join, and no simultaneous turns are keeping it out.
    #[inline]
    pub fn has_arrivals_due(&self) -> bool {
        !self.arrivals.is_empty() && !self.order.is_in_group
    }

    /// Whether there is nothing to settle, no place to fill, nobody to let in and no extra turn.
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        !(self.is_unsettled | self.has_vacancies)
            && self.arrivals.len() | self.extra_turns.len() == 0
    }

    #[inline(always)]
    fn list_of(&self, holder: Holder) -> List {
        let shared = |index: usize| self.shared.get(index).copied().unwrap_or_default();
        match holder {
            Holder::Actor(actor) => self[actor].statuses,
            Holder::Team(team) => shared(1 + team.index()),
            Holder::Field => shared(0),
        }
    }

    /// In the order they were first applied.
    #[inline(always)]
    pub fn statuses_of(&self, holder: Holder) -> &[StatusInstance] {
        &self.statuses[self.list_of(holder)]
    }

    #[inline(always)]
    pub fn statuses_mut(&mut self, holder: Holder) -> &mut [StatusInstance] {
        let list = self.list_of(holder);
        &mut self.statuses[list]
    }

    #[inline(always)]
    pub fn status_mut(&mut self, holder: Holder, position: usize) -> &mut StatusInstance {
        self.statuses.at_mut(*self.list_of(holder), position)
    }

    #[inline(always)]
    pub fn list_mut(&mut self, holder: Holder) -> (&mut Arena<StatusInstance>, &mut List) {
        let index = match holder {
            Holder::Actor(actor) => {
                return (
                    &mut self.statuses,
                    &mut self.fighters[actor.index()].statuses,
                );
            }
            Holder::Team(team) => 1 + team.index(),
            Holder::Field => 0,
        };
        self.shared
            .resize(self.shared.len().max(index + 1), List::default());
        (&mut self.statuses, &mut self.shared[index])
    }

    /// Whether what a holder has acts on an actor.
    #[inline(always)]
    pub fn covers(&self, holder: Holder, actor: ActorId) -> bool {
        match holder {
            Holder::Actor(own) => own == actor,
            Holder::Team(team) => self[actor].team == team,
            Holder::Field => true,
        }
    }

    /// Gives everyone these extras, for the rest of the battle.
    #[inline]
    pub fn spread(&mut self, extras: Extras) {
        if self.broadcast | extras != self.broadcast {
            self.broadcast |= extras;
            self.fighters
                .iter_mut()
                .for_each(|fighter| fighter.extras |= extras);
        }
    }

    pub fn pool_mut(&mut self, actor: ActorId, resource: usize) -> &mut Pool {
        let fighter = &mut self.fighters[actor.index()];
        match resource.checked_sub(1) {
            None => &mut fighter.main_resource,
            Some(other) => self.other_resources.at_mut(fighter.other_resources, other),
        }
    }

    #[inline]
    pub fn stock_position(&self, team: TeamId, item: ItemIndex) -> Option<usize> {
        let wanted = (team, item);
        // Most stocks are too short for halving to pay.
        match self.stock.len() {
            ..=8 => self.stock.iter().position(|&(key, _)| key == wanted),
            _ => self
                .stock
                .binary_search_by_key(&wanted, |&(key, _)| key)
                .ok(),
        }
    }

    pub fn set_stock(&mut self, team: TeamId, item: ItemIndex, count: u32) {
        match self
            .stock
            .binary_search_by_key(&(team, item), |&(key, _)| key)
        {
            Ok(position) => self.stock[position].1 = count,
            Err(position) => self.stock.insert(position, ((team, item), count)),
        }
    }

    /// The state of a skill, or for an item one that has its stock for PP.
    #[inline(always)]
    pub fn slot(&self, fighter: &Fighter, known: &SkillSlot) -> SlotState {
        let Some(item) = known.item() else {
            return *self.slots.at(fighter.slots, known.index);
        };
        SlotState {
            pp: self.in_stock(fighter.team, item),
            is_disabled: !known.skill.timing.enabled,
            ..SlotState::default()
        }
    }

    #[inline]
    pub fn in_stock(&self, team: TeamId, item: ItemIndex) -> u32 {
        self.stock_position(team, item)
            .map_or(0, |position| self.stock[position].1)
    }

    /// `None` for an item.
    #[inline(always)]
    pub fn slot_mut(&mut self, actor: ActorId, known: &SkillSlot) -> Option<&mut SlotState> {
        known.item().is_none().then(|| {
            self.slots
                .at_mut(self.fighters[actor.index()].slots, known.index)
        })
    }

    /// One of an actor's resources, by its position in the blueprint.
    #[inline]
    pub fn pool(&self, actor: ActorId, resource: usize) -> Option<&Pool> {
        match resource.checked_sub(1) {
            None => Some(&self[actor].main_resource),
            Some(other) => self.other_resources[self[actor].other_resources].get(other),
        }
    }

    #[inline]
    pub fn actors(&self) -> impl Iterator<Item = ActorId> + Clone + use<> {
        (0..self.fighters.len() as u16).map(ActorId)
    }
}
