//! The sink behind the breakdown. It counts by handle, and turns handles into ids once, at the end.

use std::collections::BTreeMap;
use std::mem::ManuallyDrop;

use affray::{
    ActorId, ActorView, Battle, Cause, Event, EventKind, Place, Ruleset, Sink, SkillId, StatusId,
    View,
};

use crate::counts::{ActorCounts, Counts, Merge, SkillCounts, StatusCounts};

pub(crate) struct Recorder {
    actors: Vec<ActorRecord>,
    /// How many of them are there from the start, each at the position of its handle.
    starters: usize,
    /// The positions of those who have joined this battle. Who gets which handle differs between battles.
    joined: Vec<usize>,
    skills: Ledger<Option<SkillId>, SkillCounts>,
    statuses: Ledger<StatusId, StatusRecord>,
    /// From 1.
    battle: u64,
    /// The skill that was last used in this battle, and its entry.
    in_use: Option<(SkillId, usize)>,
}

struct ActorRecord {
    id: String,
    team: String,
    counts: ActorCounts,
    /// The last battle in which it acted, or fell.
    acted_in: u64,
}

#[derive(Default)]
struct StatusRecord {
    counts: StatusCounts,
    /// The battle in which it was last applied, and the entry of the skill that did so.
    source: Option<(u64, usize)>,
}

/// An entry for each pair of an actor and a handle that comes up. A table of every pair would grow with the
/// pack, and a search mispredicts, so the pairs last seen are kept where one look finds them.
struct Ledger<H, T> {
    entries: Vec<(usize, H, T)>,
    positions: BTreeMap<u64, usize>,
    recent: Box<[(u64, usize); RECENT]>,
}

const RECENT: usize = 1 << 10;

impl<H, T: Default> Ledger<H, T> {
    fn new() -> Self {
        Self {
            entries: Vec::new(),
            positions: BTreeMap::new(),
            recent: Box::new([(u64::MAX, 0); RECENT]),
        }
    }

    #[inline(always)]
    fn find(&mut self, actor: usize, handle: H, index: usize) -> usize {
        let (key, place) = (
            (actor as u64) << 32 | index as u64,
            (actor * 67 + index) % RECENT,
        );
        if self.recent[place].0 != key {
            self.recent[place] = (key, self.look_up(key, actor, handle));
        }
        self.recent[place].1
    }

    #[cold]
    fn look_up(&mut self, key: u64, actor: usize, handle: H) -> usize {
        *self.positions.entry(key).or_insert_with(|| {
            self.entries.push((actor, handle, T::default()));
            self.entries.len() - 1
        })
    }
}

impl Recorder {
    pub fn new(unstarted: View) -> Self {
        let mut recorder = Self {
            actors: Vec::new(),
            starters: unstarted.actors().count(),
            joined: Vec::new(),
            skills: Ledger::new(),
            statuses: Ledger::new(),
            battle: 0,
            in_use: None,
        };
        for actor in unstarted.actors() {
            recorder.enrol(actor, None);
        }
        recorder
    }

    /// Makes an entry for each skill that it knows, so that those it never uses show.
    fn enrol(&mut self, actor: ActorView, position: Option<usize>) -> usize {
        let position = position.unwrap_or_else(|| {
            let (id, team) = (actor.id().into(), actor.team().id().into());
            self.actors.push(ActorRecord {
                id,
                team,
                counts: ActorCounts::default(),
                acted_in: 0,
            });
            self.actors.len() - 1
        });
        for known in actor.skills() {
            self.skills
                .find(position, Some(known.handle), known.handle.index() + 1);
        }
        position
    }

    /// Takes in everyone up to this actor, since events may name one of a group before it is said to have joined.
    #[cold]
    fn admit(&mut self, last: ActorId, battle: View) -> usize {
        for actor in battle.actors().skip(self.starters + self.joined.len()) {
            let is_same =
                |known: &ActorRecord| known.id == actor.id() && known.team == actor.team().id();
            let known = self.actors[self.starters..].iter().position(is_same);
            let position = self.enrol(actor, known.map(|position| self.starters + position));
            self.joined.push(position);
        }
        self.joined[last.index() - self.starters]
    }

    #[inline(always)]
    fn position(&mut self, actor: ActorId, battle: View) -> usize {
        match actor.index().checked_sub(self.starters) {
            None => actor.index(),
            Some(later) => self
                .joined
                .get(later)
                .copied()
                .unwrap_or_else(|| self.admit(actor, battle)),
        }
    }

    #[inline(always)]
    fn actor(&mut self, actor: ActorId, battle: View) -> &mut ActorRecord {
        let position = self.position(actor, battle);
        &mut self.actors[position]
    }

    #[inline(always)]
    fn skill_entry(&mut self, actor: ActorId, skill: Option<SkillId>, battle: View) -> usize {
        let position = self.position(actor, battle);
        self.skills
            .find(position, skill, skill.map_or(0, |skill| skill.index() + 1))
    }

    #[inline(always)]
    fn skill(&mut self, actor: ActorId, skill: Option<SkillId>, battle: View) -> &mut SkillCounts {
        let entry = self.skill_entry(actor, skill, battle);
        &mut self.skills.entries[entry].2
    }

    #[inline(always)]
    fn status(&mut self, bearer: ActorId, status: StatusId, battle: View) -> &mut StatusRecord {
        let position = self.position(bearer, battle);
        let entry = self.statuses.find(position, status, status.index());
        &mut self.statuses.entries[entry].2
    }

    fn see_rare(&mut self, event: Event, battle: View) {
        use EventKind::*;
        match event.kind {
            Swapped { actor, .. }
            | Captured { actor, .. }
            | CaptureFailed { actor, .. }
            | HelpCalled { actor, .. } => {
                self.actor(actor, battle).acted_in = self.battle;
            }
            Joined { actor, .. } => _ = self.position(actor, battle),
            _ => {}
        }
    }

    #[inline]
    pub fn begin_battle(&mut self) {
        (self.battle, self.in_use) = (self.battle + 1, None);
        self.joined.clear();
    }

    #[inline]
    pub fn end_battle(&mut self, battle: &Battle) {
        for actor in battle.actors() {
            let counts = &mut self.actor(actor.handle(), battle.view()).counts;
            counts.battles += 1;
            counts.survived += u64::from(match actor.place() {
                Place::Downed | Place::Captured => false,
                Place::Standing => true,
                _ => actor.hp() > 0,
            });
        }
    }

    pub fn finish(mut self, rules: &Ruleset, counts: &mut Counts) {
        // A trigger's status that never ticks leaves nothing to show.
        let entries = self.skills.entries.into_iter();
        for (actor, skill, own) in
            entries.filter(|(_, skill, own)| skill.is_some() || *own != SkillCounts::default())
        {
            let id = skill
                .and_then(|skill| rules.skill(skill))
                .map_or("", |skill| skill.id);
            self.actors[actor]
                .counts
                .skills
                .entry(id.into())
                .or_default()
                .merge(&own);
        }
        for (actor, status, own) in self.statuses.entries {
            let id = rules.status(status).map_or("", |status| status.id);
            self.actors[actor]
                .counts
                .statuses
                .insert(id.into(), own.counts);
        }
        for actor in self.actors {
            let team = counts.teams.entry(actor.team).or_default();
            team.actors
                .entry(actor.id)
                .or_default()
                .merge(&actor.counts);
        }
    }
}

impl Sink for Recorder {
    #[inline(always)]
    fn emit(&mut self, event: Event, battle: View) {
        use EventKind::*;
        // Dropping an event is a call, and for the kinds that come by the dozen it does nothing.
        let (event, now) = (ManuallyDrop::new(event), self.battle);
        match event.kind {
            TurnStarted { actor, .. } => self.actor(actor, battle).counts.turns += 1,
            SkillUsed { actor, skill, .. }
            | ItemUsed {
                actor, item: skill, ..
            } => {
                let entry = self.skill_entry(actor, Some(skill), battle);
                self.skills.entries[entry].2.uses += 1;
                // A counter comes between a skill's hit and its statuses.
                if !matches!(event.cause, Cause::Trigger { .. }) {
                    self.in_use = Some((skill, entry));
                }
                self.actor(actor, battle).acted_in = now;
            }
            Damaged {
                actor,
                skill,
                target,
                amount,
                critical,
                ..
            } => {
                let (counts, amount) = (self.skill(actor, skill, battle), amount as u64);
                counts.hits += 1;
                counts.criticals += u64::from(critical);
                counts.damage.merge(&amount);
                self.actor(target, battle)
                    .counts
                    .damage_taken
                    .merge(&amount);
            }
            Healed {
                actor,
                skill,
                target,
                amount,
                ..
            } => {
                let amount = amount.max(0) as u64;
                self.skill(actor, skill, battle).healing.merge(&amount);
                self.actor(target, battle)
                    .counts
                    .healing_taken
                    .merge(&amount);
            }
            Missed { actor, skill, .. } | Dodged { actor, skill, .. } => {
                self.skill(actor, Some(skill), battle).misses += 1
            }
            StatusApplied { target, status, .. } => {
                let is_cause = |&(used, _): &_| matches!(event.cause, Cause::Skill(skill) | Cause::Item(skill) if skill == used);
                let source = match event.cause {
                    Cause::Trigger { owner, .. } => {
                        Some((now, self.skill_entry(owner, None, battle)))
                    }
                    _ => self.in_use.filter(is_cause).map(|(_, entry)| (now, entry)),
                };
                let record = self.status(target, status, battle);
                record.counts.applied += 1;
                record.source = source;
            }
            StatusTicked {
                target,
                status,
                hp_delta,
                ..
            } => {
                let record = self.status(target, status, battle);
                record.counts.turns += 1;
                if hp_delta != 0 {
                    let [healing, damage] =
                        [hp_delta, -hp_delta].map(|change| change.max(0) as u64);
                    record.counts.damage.merge(&damage);
                    record.counts.healing.merge(&healing);
                    if let Some((_, entry)) =
                        record.source.filter(|&(applied_in, _)| applied_in == now)
                    {
                        let source = &mut self.skills.entries[entry].2;
                        source.tick_damage.merge(&damage);
                        source.healing.merge(&healing);
                    }
                    let bearer = &mut self.actor(target, battle).counts;
                    bearer.damage_taken.merge(&damage);
                    bearer.healing_taken.merge(&healing);
                }
            }
            Downed { actor, .. } => {
                let record = self.actor(actor, battle);
                record.counts.fell_before_acting +=
                    u64::from(std::mem::replace(&mut record.acted_in, now) != now);
            }
            ActionPrevented { actor, .. } => self.actor(actor, battle).counts.turns_lost += 1,
            Passed { actor, .. } => self.actor(actor, battle).counts.passes += 1,
            Charging { actor, skill, .. } => {
                self.skill(actor, Some(skill), battle).charges += 1;
                self.actor(actor, battle).acted_in = now;
            }
            RoundStarted { .. } | StatusExpired { .. } => {}
            _ => self.see_rare(ManuallyDrop::into_inner(event), battle),
        }
    }
}
