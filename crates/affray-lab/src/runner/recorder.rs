//! The sink behind the breakdown. It counts by handle, and turns handles into ids once, at the end.

use std::collections::BTreeMap;
use std::mem::ManuallyDrop;

use affray::{
    ActorId, ActorView, Battle, Bearer, Cause, Event, EventKind, Place, Ruleset, Sink, SkillId,
    StatusId, TeamId, View,
};

use crate::stats::counts::{ActorCounts, Counts, Merge, SkillCounts, StatusCounts};

pub(crate) struct Recorder {
    /// Of everyone in this battle, by handle.
    actors: Vec<Record>,
    /// The teams of those among them who are there from the start.
    starters: Vec<TeamId>,
    /// Of those who joined earlier battles, by team and id, since who gets which handle differs.
    absent: BTreeMap<[String; 2], Record>,
    /// From 1.
    battle: u64,
    /// How many have begun, in all battles.
    turn: u64,
    /// Who last used which skill in this battle.
    in_use: Option<(ActorId, SkillId)>,
    /// Who has sent that skill elsewhere, and to whom.
    redirected: Option<(Option<ActorId>, ActorId)>,
}

#[derive(Default)]
struct Record {
    team_and_id: [String; 2],
    /// The team that it is on now.
    side: TeamId,
    counts: ActorCounts,
    /// The last battle in which it acted, or fell.
    acted_in: u64,
    skills: SmallMap<SkillId, SkillCounts>,
    /// What it did with no skill, if anything.
    unskilled: Option<SkillCounts>,
    statuses: SmallMap<StatusId, StatusRecord>,
}

#[derive(Default)]
struct StatusRecord {
    counts: StatusCounts,
    /// The battle in which this actor last gave it, and with which skill.
    given: (u64, Option<SkillId>),
    /// The last turn in which it ticked. Several copies count as one.
    ticked_in: u64,
}

/// An entry for each handle that comes up. A place for every handle would grow with the pack, and a search
/// mispredicts, so each has its usual place in a small table, unless another took that first.
#[derive(Default)]
struct SmallMap<H, T> {
    usual: [(Option<H>, T); PLACES],
    crowded_out: Vec<(H, T)>,
}

const PLACES: usize = 16;

impl<H: Copy + PartialEq, T: Default> SmallMap<H, T> {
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
            turn: 0,
            in_use: None,
            redirected: None,
        };
        unstarted.actors().for_each(|actor| recorder.enrol(actor));
        recorder
    }

    /// For a battle of a campaign, whose actors and their skills may be others than the last one's.
    pub fn recast(&mut self, unstarted: View) {
        let earlier = self.actors.drain(..);
        self.absent
            .extend(earlier.map(|record| (record.team_and_id.clone(), record)));
        self.starters = Vec::from_iter(unstarted.actors().map(|actor| actor.team().handle()));
        unstarted.actors().for_each(|actor| self.enrol(actor));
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

    /// Whoever gave a status has the credit for what it does, under the skill that gave it.
    #[inline(always)]
    fn note_giver(
        &mut self,
        giver: ActorId,
        status: StatusId,
        bearer: ActorId,
        [healing, damage]: [u64; 2],
    ) {
        let (side, now) = (self.side_of(bearer), self.battle);
        self.note(giver, |record| {
            let (is_friendly, (given_in, skill)) =
                (side == Some(record.side), record.status(status).given);
            let counts = record.skill(skill.filter(|_| given_in == now));
            match is_friendly {
                true => counts.friendly_damage.merge(&damage),
                false => counts.tick_damage.merge(&damage),
            }
            counts.healing.merge(&healing);
        });
    }

    #[inline(always)]
    fn note_tick(&mut self, bearer: ActorId, status: StatusId, hp_delta: i32, battle: View) {
        let [healing, damage] = [hp_delta, -hp_delta].map(|change| change.max(0) as u64);
        let turn = self.turn;
        self.note(bearer, |record| {
            let own = record.status(status);
            own.counts.turns += u64::from(std::mem::replace(&mut own.ticked_in, turn) != turn);
            own.counts.damage.merge(&damage);
            own.counts.healing.merge(&healing);
        });
        if hp_delta != 0
            && let Some(giver) = battle.status_source(Cause::Status(status), bearer)
        {
            self.note_giver(giver, status, bearer, [healing, damage]);
        }
    }

    #[inline(always)]
    fn note_given(&mut self, status: StatusId, cause: Cause) {
        let (now, is_cause) = (
            self.battle,
            |&(_, used): &_| matches!(cause, Cause::Skill(skill) | Cause::Item(skill) if skill == used),
        );
        match (cause, self.in_use.filter(is_cause)) {
            (Cause::Trigger { owner, .. }, _) => {
                self.note(owner, |record| record.status(status).given = (now, None))
            }
            (_, Some((user, skill))) => self.note(user, |record| {
                record.status(status).given = (now, Some(skill))
            }),
            _ => {}
        }
    }

    /// Credits a change of HP to someone other than the actor of its event, or to nobody, where that is due. Says whether it is.
    #[inline(never)]
    fn note_indirect(
        &mut self,
        (cause, skill): (Cause, Option<SkillId>),
        [actor, target]: [ActorId; 2],
        amounts @ [healing, damage]: [u64; 2],
        battle: View,
    ) -> bool {
        let is_own_side = self.side_of(actor) == self.side_of(target);
        match cause {
            Cause::Trigger {
                bearer: Bearer::Field,
                owner,
                ..
            } if owner == actor => true,
            Cause::Trigger {
                bearer: Bearer::Status(status),
                owner,
                ..
            } if owner == actor
                && (is_own_side
                    || healing > 0
                    || battle.is_shared(status)
                    || skill.is_none() && battle.status_source(cause, owner) == Some(owner)) =>
            {
                let giver = battle.status_source(cause, owner);
                giver
                    .into_iter()
                    .for_each(|giver| self.note_giver(giver, status, target, amounts));
                true
            }
            _ => match self.redirected {
                Some((Some(by), to))
                    if to == target
                        && is_own_side == (healing == 0)
                        && self.side_of(by) != self.side_of(actor) =>
                {
                    self.note(by, |record| {
                        record.skill(None).damage.merge(&damage);
                        record.skill(None).healing.merge(&healing);
                    });
                    true
                }
                _ => false,
            },
        }
    }

    #[inline(always)]
    fn is_direct(
        &mut self,
        (cause, skill): (Cause, Option<SkillId>),
        parties: [ActorId; 2],
        amounts: [u64; 2],
        battle: View,
    ) -> bool {
        !((matches!(cause, Cause::Trigger { .. }) || self.redirected.is_some())
            && self.note_indirect((cause, skill), parties, amounts, battle))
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
            SharedStatusApplied { status, .. } => self.note_given(status, event.cause),
            Redirected { actor, target, .. } => {
                let is_cursed = matches!(
                    event.cause,
                    Cause::Trigger {
                        bearer: Bearer::Status(_),
                        ..
                    }
                ) && battle
                    .waiting_for()
                    .is_some_and(|acting| acting.handle() == actor);
                self.redirected = Some((
                    if is_cursed {
                        battle.status_source(event.cause, actor)
                    } else {
                        Some(actor)
                    },
                    target,
                ));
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
            // It may only have given it.
            for (status, own) in record
                .statuses
                .into_entries()
                .filter(|(_, own)| own.counts.applied + own.counts.turns > 0)
            {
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
                let (side, is_direct) = (
                    self.side_of(target),
                    self.is_direct(
                        (event.cause, skill),
                        [actor, target],
                        [0, amount as u64],
                        battle,
                    ),
                );
                self.note(actor, |record| {
                    if !is_direct {
                        return;
                    }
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
                if self.is_direct((event.cause, skill), [actor, target], [amount, 0], battle) {
                    self.note(actor, |record| record.skill(skill).healing.merge(&amount));
                }
                self.note(target, |record| record.counts.healing_taken.merge(&amount));
            }
            Missed { actor, skill, .. } | Dodged { actor, skill, .. } => {
                self.note(actor, |record| record.skill(Some(skill)).misses += 1)
            }
            StatusApplied { target, status, .. } => {
                self.note_given(status, event.cause);
                self.note(target, |record| record.status(status).counts.applied += 1);
            }
            StatusTicked {
                target,
                status,
                hp_delta,
                ..
            } => self.note_tick(target, status, hp_delta, battle),
            Downed { actor, .. } => self.note(actor, |record| {
                record.counts.fell_before_acting +=
                    u64::from(std::mem::replace(&mut record.acted_in, now) != now);
            }),
            ActionPrevented { actor, .. } => {
                self.note(actor, |record| record.counts.turns_lost += 1)
            }
            Passed { actor, .. } => self.note(actor, |record| record.counts.passes += 1),
            TurnStarted { .. } | BattleStarted { .. } => {
                (self.redirected, self.turn) = (None, self.turn + 1)
            }
            RoundStarted { .. } | StatusExpired { .. } => {}
            BattleEnded { .. } => drop(ManuallyDrop::into_inner(event)),
            _ => self.note_rare(ManuallyDrop::into_inner(event), battle),
        }
    }
}
