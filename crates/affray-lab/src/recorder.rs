//! The sink behind the breakdown. It counts by handle, and turns handles into ids once, at the end.

use std::collections::BTreeMap;
use std::mem::ManuallyDrop;

use affray::{
    ActorId, ActorView, Battle, Cause, Event, EventKind, Place, Ruleset, Sink, SkillId, StatusId,
    TeamId, View,
};

use crate::counts::{ActorCounts, Counts, Merge, SkillCounts, StatusCounts};

pub(crate) struct Recorder {
    /// Of everyone in this battle, by handle.
    actors: Vec<Record>,
    /// The teams of those among them who are there from the start.
    starters: Vec<TeamId>,
    /// Of those who joined earlier battles, by team and id, since who gets which handle differs.
    absent: BTreeMap<[String; 2], Record>,
    /// From 1.
    battle: u64,
    /// Who last used which skill in this battle.
    in_use: Option<(ActorId, SkillId)>,
}

#[derive(Default)]
struct Record {
    team_and_id: [String; 2],
    /// The team that it is on now.
    side: TeamId,
    counts: ActorCounts,
    /// The last battle in which it acted, or fell.
    acted_in: u64,
    skills: Ledger<SkillId, SkillCounts>,
    /// What it did with no skill, if anything.
    unskilled: Option<SkillCounts>,
    statuses: Ledger<StatusId, StatusRecord>,
}

#[derive(Default)]
struct StatusRecord {
    counts: StatusCounts,
    /// The battle in which it was last applied, by whom and with which skill.
    source: Option<(u64, ActorId, Option<SkillId>)>,
}

/// An entry for each handle that comes up. A place for every handle would grow with the pack, and a search
/// mispredicts, so each has its usual place in a small table, unless another took that first.
#[derive(Default)]
struct Ledger<H, T> {
    usual: [(Option<H>, T); PLACES],
    crowded_out: Vec<(H, T)>,
}

const PLACES: usize = 16;

impl<H: Copy + PartialEq, T: Default> Ledger<H, T> {
    #[inline(always)]
    fn entry(&mut self, handle: H, index: usize) -> &mut T {
        match self.usual[index % PLACES].0 == Some(handle) {
            true => &mut self.usual[index % PLACES].1,
            false => self.search(handle, index),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&mut self, handle: H, index: usize) -> &mut T {
        if let (holder @ None, entry) = &mut self.usual[index % PLACES] {
            *holder = Some(handle);
            return entry;
        }
        let others = &mut self.crowded_out;
        let found = others.iter().position(|&(known, _)| known == handle);
        let position = found.unwrap_or_else(|| {
            others.push((handle, T::default()));
            others.len() - 1
        });
        &mut others[position].1
    }

    fn into_entries(self) -> impl Iterator<Item = (H, T)> {
        let usual = self.usual.into_iter();
        let taken = usual.filter_map(|(handle, entry)| Some((handle?, entry)));
        taken.chain(self.crowded_out)
    }
}

impl Record {
    #[inline(always)]
    fn skill(&mut self, skill: Option<SkillId>) -> &mut SkillCounts {
        match skill {
            Some(skill) => self.skills.entry(skill, skill.index()),
            None => self.unskilled.get_or_insert_default(),
        }
    }

    #[inline(always)]
    fn status(&mut self, status: StatusId) -> &mut StatusRecord {
        self.statuses.entry(status, status.index())
    }
}

impl Recorder {
    pub fn new(unstarted: View) -> Self {
        let starters = unstarted
            .actors()
            .map(|actor| actor.team().handle())
            .collect();
        let mut recorder = Self {
            actors: Vec::new(),
            starters,
            absent: BTreeMap::new(),
            battle: 0,
            in_use: None,
        };
        unstarted.actors().for_each(|actor| recorder.enrol(actor));
        recorder
    }

    /// Makes an entry for each skill that it knows, so that those it never uses show.
    fn enrol(&mut self, actor: ActorView) {
        let team_and_id = [actor.team().id(), actor.id()].map(str::to_owned);
        let mut record = self.absent.remove(&team_and_id).unwrap_or(Record {
            team_and_id,
            ..Record::default()
        });
        record.side = actor.team().handle();
        actor
            .skills()
            .for_each(|known| _ = record.skill(Some(known.handle)));
        self.actors.push(record);
    }

    /// A hook may touch a newcomer before it is said to have joined, and that goes uncounted.
    #[inline(always)]
    fn note(&mut self, actor: ActorId, count: impl FnOnce(&mut Record)) {
        if let Some(record) = self.actors.get_mut(actor.index()) {
            count(record);
        }
    }

    #[inline(always)]
    fn side_of(&self, actor: ActorId) -> Option<TeamId> {
        self.actors.get(actor.index()).map(|record| record.side)
    }

    #[inline(always)]
    fn note_tick(&mut self, bearer: ActorId, status: StatusId, hp_delta: i32) {
        let ([healing, damage], mut source) = (
            [hp_delta, -hp_delta].map(|change| change.max(0) as u64),
            None,
        );
        self.note(bearer, |record| {
            let own = record.status(status);
            own.counts.turns += 1;
            if hp_delta != 0 {
                own.counts.damage.merge(&damage);
                own.counts.healing.merge(&healing);
                source = own.source;
            }
        });
        if let Some((_, user, skill)) = source.filter(|&(applied_in, ..)| applied_in == self.battle)
        {
            let side = self.side_of(bearer);
            self.note(user, |record| {
                let is_friendly = side == Some(record.side);
                let counts = record.skill(skill);
                match is_friendly {
                    true => counts.friendly_damage.merge(&damage),
                    false => counts.tick_damage.merge(&damage),
                }
                counts.healing.merge(&healing);
            });
        }
    }

    #[inline(never)]
    fn note_rare(&mut self, event: Event, battle: View) {
        use EventKind::*;
        let now = self.battle;
        match event.kind {
            Charging { actor, skill, .. } => self.note(actor, |record| {
                record.skill(Some(skill)).charges += 1;
                record.acted_in = now;
            }),
            Swapped { actor, .. }
            | Captured { actor, .. }
            | CaptureFailed { actor, .. }
            | HelpCalled { actor, .. } => {
                self.note(actor, |record| record.acted_in = now);
            }
            TeamChanged { actor, team, .. } => self.note(actor, |record| record.side = team),
            // All of a group are there by the time that the first is announced.
            Joined { .. } => battle
                .actors()
                .skip(self.actors.len())
                .for_each(|actor| self.enrol(actor)),
            _ => {}
        }
    }

    #[inline]
    pub fn begin_battle(&mut self) {
        (self.battle, self.in_use) = (self.battle + 1, None);
        for (record, &team) in self.actors.iter_mut().zip(&self.starters) {
            record.side = team;
        }
        if self.actors.len() > self.starters.len() {
            let joined = self.actors.drain(self.starters.len()..);
            self.absent
                .extend(joined.map(|record| (record.team_and_id.clone(), record)));
        }
    }

    #[inline]
    pub fn end_battle(&mut self, battle: &Battle) {
        for (actor, Record { counts, .. }) in battle.actors().zip(&mut self.actors) {
            counts.battles += 1;
            counts.turns += u64::from(actor.turns());
            counts.survived += u64::from(match actor.place() {
                Place::Downed | Place::Captured => false,
                Place::Standing => true,
                _ => actor.hp() > 0,
            });
        }
    }

    pub fn finish(self, rules: &Ruleset, all: &mut Counts) {
        for record in self.actors.into_iter().chain(self.absent.into_values()) {
            let (mut counts, [team, id]) = (record.counts, record.team_and_id);
            for (skill, own) in record.skills.into_entries() {
                let id = rules.skill(skill).map_or("", |skill| skill.id);
                counts.skills.entry(id.into()).or_default().merge(&own);
            }
            if let Some(own) = record.unskilled {
                counts.skills.entry(String::new()).or_default().merge(&own);
            }
            for (status, own) in record.statuses.into_entries() {
                counts.damage_taken.merge(&own.counts.damage);
                counts.healing_taken.merge(&own.counts.healing);
                counts.statuses.insert(
                    rules.status(status).map_or("", |status| status.id).into(),
                    own.counts,
                );
            }
            all.teams
                .entry(team)
                .or_default()
                .actors
                .entry(id)
                .or_default()
                .merge(&counts);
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
            SkillUsed { actor, skill, .. }
            | ItemUsed {
                actor, item: skill, ..
            } => {
                // A counter comes between a skill's hit and its statuses.
                if !matches!(event.cause, Cause::Trigger { .. }) {
                    self.in_use = Some((actor, skill));
                }
                self.note(actor, |record| {
                    record.acted_in = now;
                    record.skill(Some(skill)).uses += 1;
                });
            }
            Damaged {
                actor,
                skill,
                target,
                amount,
                critical,
                ..
            } => {
                let side = self.side_of(target);
                self.note(actor, |record| {
                    let is_friendly = side == Some(record.side);
                    let counts = record.skill(skill);
                    counts.hits += 1;
                    counts.criticals += u64::from(critical);
                    match is_friendly {
                        true => counts.friendly_damage.merge(&(amount as u64)),
                        false => counts.damage.merge(&(amount as u64)),
                    }
                });
                self.note(target, |record| {
                    record.counts.damage_taken.merge(&(amount as u64))
                });
            }
            Healed {
                actor,
                skill,
                target,
                amount,
                ..
            } => {
                let amount = amount.max(0) as u64;
                self.note(actor, |record| record.skill(skill).healing.merge(&amount));
                self.note(target, |record| record.counts.healing_taken.merge(&amount));
            }
            Missed { actor, skill, .. } | Dodged { actor, skill, .. } => {
                self.note(actor, |record| record.skill(Some(skill)).misses += 1)
            }
            StatusApplied { target, status, .. } => {
                let is_cause = |&(_, used): &_| matches!(event.cause, Cause::Skill(skill) | Cause::Item(skill) if skill == used);
                let source = match event.cause {
                    Cause::Trigger { owner, .. } => Some((now, owner, None)),
                    _ => self
                        .in_use
                        .filter(is_cause)
                        .map(|(user, skill)| (now, user, Some(skill))),
                };
                self.note(target, |record| {
                    let own = record.status(status);
                    own.counts.applied += 1;
                    own.source = source;
                });
            }
            StatusTicked {
                target,
                status,
                hp_delta,
                ..
            } => self.note_tick(target, status, hp_delta),
            Downed { actor, .. } => self.note(actor, |record| {
                record.counts.fell_before_acting +=
                    u64::from(std::mem::replace(&mut record.acted_in, now) != now);
            }),
            ActionPrevented { actor, .. } => {
                self.note(actor, |record| record.counts.turns_lost += 1)
            }
            Passed { actor, .. } => self.note(actor, |record| record.counts.passes += 1),
            BattleStarted { .. }
            | TurnStarted { .. }
            | RoundStarted { .. }
            | StatusExpired { .. } => {}
            BattleEnded { .. } => drop(ManuallyDrop::into_inner(event)),
            _ => self.note_rare(ManuallyDrop::into_inner(event), battle),
        }
    }
}
