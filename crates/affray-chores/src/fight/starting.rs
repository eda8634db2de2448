//! Opening a fight: who may, what becomes of the one that is open, and what is remembered from earlier today.

use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::params;

use super::bout::Bout;
use super::plan::Plan;
use super::{Ending, Fight, Fighter};
use crate::error::{Error, Result};
use crate::house::House;
use crate::model::{Hero, Id, Status, Target};

impl Fight {
    fn is_under_way(&self) -> bool {
        self.ending.is_none() || !self.done.is_empty()
    }
}

impl House<'_> {
    pub fn open_fight(&self, hero: Id, is_test: bool) -> Result<Option<Fight>> {
        let clause = "WHERE is_open AND hero = ? AND is_test = ?";
        self.store.select_one(clause, params![hero, is_test])
    }

    pub fn open_fights(&self) -> Result<Vec<Fight>> {
        self.store.select("WHERE is_open ORDER BY id", [])
    }

    /// The hero's latest fight for this, if it is open or its chores are still kept.
    fn resumable(&self, hero: Id, source: &str) -> Result<Option<Fight>> {
        let clause = "WHERE hero = ? AND source = ? ORDER BY id DESC LIMIT 1";
        let latest: Option<Fight> = self.store.select_one(clause, params![hero, source])?;
        let is_kept = |fight: &Fight| {
            fight
                .kept_until
                .is_some_and(|last| (fight.day..=last).contains(&self.today))
        };
        Ok(latest.filter(|fight| fight.ending.is_none() || is_kept(fight)))
    }

    /// The fight whose checklist the hero would go back to. One that was left with no chore done gives way to edits.
    pub fn unfinished(&self, hero: Id, source: &str) -> Result<Option<Fight>> {
        let fight = self.resumable(hero, source)?;
        Ok(fight.filter(Fight::is_under_way))
    }

    /// Whether asking for `target` means going back to the `open` fight.
    fn leads_to(&self, target: &Target, open: &Fight) -> bool {
        let own = &open.plan;
        let is_any_beast = matches!(target, Target::Free { beasts, .. } if beasts.is_empty());
        if !(*target == own.target || is_any_beast && own.is_free()) {
            return false;
        }
        match self.plan(open.hero, &own.target, 0) {
            // A Test Fight is there to show edits, so it gives way to them.
            Ok(now) if own.is_test => now == *own,
            // Another room may stand on its square by now.
            Ok(now) => now.source == own.source,
            Err(_) => true,
        }
    }

    pub fn start_fight(&self, hero: Id, target: &Target) -> Result<Fight> {
        let mut open =
            self.open_fight(hero, matches!(target, Target::Free { is_test: true, .. }))?;
        if let Some(fight) = open.take_if(|fight| self.leads_to(target, fight)) {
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
        // Its room may have been moved since.
        let target = plan.target.clone();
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
            moved_at: self.now,
            plan: Plan {
                target,
                ..earlier.plan
            },
            done: earlier.done,
            elapsed_ms: earlier.elapsed_ms,
            ..Fight::default()
        };
        Bout::start(&mut fight, seed, spent_ms)?.finish();
        self.store.put(&mut fight)?;
        Ok(fight)
    }
}
