//! This round's order: an entry for each turn. The downed keep theirs, since a skill may aim at them.

use std::cmp::Reverse;

use super::arena::reusable;
use super::{ActorId, Fighter, RoundStage};
use crate::ruleset::stats::StatId;

reusable! {
    #[derive(Default)]
    pub(crate) struct Order {
        pub entries: Vec<TurnEntry>,
        pub next: usize,
        /// Whether the next round must sort afresh. Most need not.
        pub is_stale: bool,
        /// Whether the open turn is one of several simultaneous ones, which are settled together.
        pub is_in_group: bool,
        /// With extra turns, what each turn takes from its actor's bank.
        pub turn_cost: i64,
        /// With charge time, the ticks left in this round.
        pub ticks_left: u32,
        /// With a clock, the milliseconds since the battle began.
        pub now: i64,
        /// With a clock, the actor on call who has asked for the next turn.
        pub called: Option<ActorId>,
        pub stage: RoundStage,
        /// The latest round in which effects gave extra turns, and how many.
        pub granted: (u32, u32),
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TurnEntry {
    pub actor: ActorId,
    /// With team phases, the team's position. In a declared round, it falls as priority rises.
    pub phase: u16,
    /// Always-first is -1, and always-last is 1.
    pub class: i8,
    /// Whether its actor has an earlier entry.
    pub is_extra: bool,
    pub rank: u16,
    pub initiative: i64,
}

impl TurnEntry {
    /// The downed, and those who came in this round, do not take their turns.
    #[inline(always)]
    fn is_live(&self, fighters: &[Fighter], round: u32) -> bool {
        fighters[self.actor.index()].acts_from <= round
    }

    /// Its moment and then its rank, as one number.
    #[inline(always)]
    pub fn precedence(&self) -> i128 {
        let group = i128::from(self.phase) * 4 + i128::from(self.class);
        (group << 96) - (i128::from(self.initiative) << 16) + i128::from(self.rank)
    }

    #[inline]
    fn moment(&self) -> (u16, i8, Reverse<i64>) {
        (self.phase, self.class, Reverse(self.initiative))
    }
}

impl Order {
    /// Everyone who has an entry, once each.
    #[inline]
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_extra)
            .map(|entry| entry.actor)
    }

    /// Puts a newcomer last.
    pub fn append(&mut self, actor: ActorId) {
        self.entries.push(TurnEntry {
            actor,
            ..TurnEntry::default()
        });
        self.is_stale = true;
    }

    /// Gives one actor's place to another.
    pub fn hand_over(&mut self, outgoing: ActorId, incoming: ActorId) {
        let places = self
            .entries
            .iter_mut()
            .filter(|entry| entry.actor == outgoing);
        if places.map(|entry| entry.actor = incoming).count() == 0 {
            self.append(incoming);
        }
        self.is_stale = true;
    }

    /// The order before the first round: by initiative alone.
    pub fn line_up(&mut self, fighters: &[Fighter]) {
        for entry in &mut self.entries {
            let fighter = &fighters[entry.actor.index()];
            (entry.rank, entry.initiative) = (fighter.rank, fighter.get(StatId::INITIATIVE).into());
        }
        self.sort_from(0);
        self.next = self.entries.len();
    }

    pub fn sort_from(&mut self, first: usize) {
        self.entries[first..].sort_unstable_by_key(TurnEntry::precedence);
    }

    #[inline(always)]
    pub fn take_next(&mut self, fighters: &[Fighter], round: u32) -> Option<ActorId> {
        let entry = self.entries.get(self.next)?;
        self.next += 1;
        if entry.is_live(fighters, round) {
            return Some(entry.actor);
        }
        // The loop stands apart from the first try, which would otherwise pay for setting it up.
        while let Some(entry) = self.entries.get(self.next) {
            self.next += 1;
            if entry.is_live(fighters, round) {
                return Some(entry.actor);
            }
        }
        None
    }

    pub fn pending<'a>(
        &'a self,
        fighters: &'a [Fighter],
        round: u32,
    ) -> impl Iterator<Item = &'a TurnEntry> {
        self.entries
            .iter()
            .skip(self.next)
            .filter(move |entry| entry.is_live(fighters, round))
    }

    /// Whether the next turn is at the same moment as the one last taken.
    pub fn is_next_tied(&self, fighters: &[Fighter], round: u32) -> bool {
        let taken = self
            .next
            .checked_sub(1)
            .and_then(|last| self.entries.get(last));
        taken
            .zip(self.pending(fighters, round).next())
            .is_some_and(|(taken, next)| taken.moment() == next.moment())
    }

    /// Those who have yet to act in the phase that is up.
    pub fn ready_in_phase<'a>(
        &'a self,
        fighters: &'a [Fighter],
        round: u32,
    ) -> impl Iterator<Item = ActorId> {
        let phase = self
            .pending(fighters, round)
            .next()
            .map(|entry| entry.phase);
        (self
            .pending(fighters, round)
            .take_while(move |entry| Some(entry.phase) == phase))
        .map(|entry| entry.actor)
    }

    /// Changes the initiative of an actor's next turn in this round, and says whether it has one.
    pub fn shift(&mut self, actor: ActorId, change: i64) -> bool {
        let Some(entry) = self.entries[self.next..]
            .iter_mut()
            .find(|entry| entry.actor == actor)
        else {
            return false;
        };
        entry.initiative += change;
        self.sort_from(self.next);
        true
    }

    /// Puts an actor's next turn in this round among those that are over, and says whether it had one.
    pub fn skip(&mut self, actor: ActorId) -> bool {
        let has_one = self.entries[self.next..]
            .iter()
            .any(|entry| entry.actor == actor);
        self.bring_forward(actor);
        self.next += usize::from(has_one);
        self.is_stale |= has_one;
        has_one
    }

    pub fn bring_forward(&mut self, actor: ActorId) {
        let pending = &mut self.entries[self.next..];
        if let Some(position) = pending.iter().position(|entry| entry.actor == actor) {
            pending[..=position].rotate_right(1);
        }
    }
}
