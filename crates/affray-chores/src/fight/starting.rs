//! Opening a fight: who may, what becomes of the one that is open, and what is remembered from earlier today.

use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::params;

use super::bout::Bout;
use super::plan::Plan;
use super::{Ending, Fight, Fighter};
use crate::error::{Error, Result};
use crate::house::House;
use crate::model::{Hero, Id, Status, Target};

impl Target {
    /// Whether asking for this means going back to a fight for `open`.
    fn leads_to(&self, open: &Self) -> bool {
        self == open
            || matches!((self, open), (Self::Free { beasts, .. }, Self::Free { .. }) if beasts.is_empty())
    }
}

impl Fight {
    fn is_under_way(&self) -> bool {
        self.ending.is_none() || !self.done.is_empty()
    }
}

impl House<'_> {
    pub fn open_fight(&self, hero: Id, is_test: bool) -> Result<Option<Fight>> {
        Ok(self
            .store
            .select(
                "WHERE is_open AND hero = ? AND is_test = ?",
                params![hero, is_test],
            )?
            .pop())
    }

    pub fn open_fights(&self) -> Result<Vec<Fight>> {
        self.store.select("WHERE is_open ORDER BY id", [])
    }

    /// The hero's latest fight for this, if it is open or was left today in a way that keeps its chores.
    fn resumable(&self, hero: Id, source: &str) -> Result<Option<Fight>> {
        let latest: Option<Fight> = self
            .store
            .select(
                "WHERE hero = ? AND source = ? ORDER BY id DESC LIMIT 1",
                params![hero, source],
            )?
            .pop();
        Ok(latest.filter(|fight| match fight.ending {
            None => true,
            Some(Ending::SetAside {} | Ending::Defeat { .. }) => {
                fight.day == self.today && !fight.plan.is_test
            }
            Some(_) => false,
        }))
    }

    /// The fight whose checklist the hero would go back to. One that was left with no chore done gives way to edits.
    pub fn unfinished(&self, hero: Id, source: &str) -> Result<Option<Fight>> {
        let fight = self.resumable(hero, source)?;
        Ok(fight.filter(Fight::is_under_way))
    }

    pub fn start_fight(&self, hero: Id, target: &Target) -> Result<Fight> {
        let mut open =
            self.open_fight(hero, matches!(target, Target::Free { is_test: true, .. }))?;
        // A Test Fight is there to show edits, so one with no chore done gives way to them.
        let is_stale = |fight: &Fight| {
            fight.plan.is_test
                && self
                    .plan(hero, &fight.plan.target, 0)
                    .is_ok_and(|plan| plan != fight.plan)
        };
        if let Some(fight) = open.take_if(|fight| {
            target.leads_to(&fight.plan.target) && !(fight.done.is_empty() && is_stale(fight))
        }) {
            return Ok(fight);
        }
        let mut hasher = DefaultHasher::new();
        (self.now, hero, self.store.count::<Fight>()?).hash(&mut hasher);
        let plan = self.plan(hero, target, hasher.finish())?;
        self.check_may_fight(&self.hero(hero)?, &plan)?;
        match open.map(|fight| self.set_aside(fight)).transpose()? {
            Some(lost) if matches!(lost.ending, Some(Ending::Defeat { .. })) && !plan.is_test => {
                Ok(lost)
            }
            _ => self.begin(self.hero(hero)?, plan, hasher.finish()),
        }
    }

    fn check_may_fight(&self, hero: &Hero, plan: &Plan) -> Result {
        if hero.is_grounded() && !plan.is_test && !matches!(plan.target, Target::Quest { .. }) {
            let message = format!(
                "{} owes the Hospital {} GP. Quests will pay it off.",
                hero.profile.name, hero.bill
            );
            return Err(Error::refused("grounded", message));
        }
        match self.claim(&plan.source, plan.repeat, plan.sharing, hero.id, self.today)? {
            None => Ok(()),
            Some(entry) if entry.status == Status::Pending => Err(Error::refused(
                "pending",
                format!("“{}” is waiting for the Game Master.", plan.title),
            )),
            Some(_) => Err(Error::refused(
                "tamed",
                format!("“{}” is already done.", plan.title),
            )),
        }
    }

    fn begin(&self, mut hero: Hero, plan: Plan, seed: u64) -> Result<Fight> {
        let settings = &self.settings;
        if plan.is_test {
            hero.restore();
        } else {
            hero.benched_at = None;
            self.store.put(&mut hero)?;
        }
        let latest = self.resumable(hero.id, &plan.source)?;
        // Even with no chore done, or stepping out and back in would refill the clock.
        let spent_ms = latest
            .as_ref()
            .filter(|fight| fight.ending == Some(Ending::SetAside {}))
            .map_or(0, |fight| {
                (fight.gauges.total_ms - fight.gauges.left_ms).max(0)
            });
        let earlier = latest.filter(Fight::is_under_way).unwrap_or(Fight {
            plan,
            ..Fight::default()
        });
        let mut fight = Fight {
            hero: hero.id,
            day: self.today,
            fighter: Fighter {
                level: hero.level(settings),
                hp: hero.hp(settings),
                max_hp: hero.max_hp(settings),
                mp: hero.mp(settings),
                max_mp: hero.max_mp(settings),
                owed_misses: hero.owed_misses,
                profile: hero.profile,
            },
            seen_at: self.now,
            is_paused: self.is_paused()?,
            plan: earlier.plan,
            done: earlier.done,
            elapsed_ms: earlier.elapsed_ms,
            ..Fight::default()
        };
        Bout::start(&mut fight, seed, spent_ms)?.finish();
        self.store.put(&mut fight)?;
        Ok(fight)
    }
}
