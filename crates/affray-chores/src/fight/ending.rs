//! What a move in a fight comes to for the household: wounds, payment, the Hospital.

use super::bout::{Bout, Move, Upshot};
use super::{Dodge, Ending, Fight};
use crate::error::Result;
use crate::house::House;
use crate::model::{Entry, EntryKind, Hero, Id, Reward, Status, Target};
use crate::{ledger, store};

impl House<'_> {
    pub fn play(&self, fight: Id, chosen: Move) -> Result<Fight> {
        let fight = Fight {
            moved_at: self.now,
            ..self.store.get(fight)?
        };
        self.drive(fight, |bout| bout.play(chosen))
    }

    /// Ends a fight and keeps its chores, unless a strike that it owes ends it first.
    pub fn set_aside(&self, fight: Fight) -> Result<Fight> {
        let fight = self.drive(fight, |bout| bout.land_owed_strike())?;
        self.close(fight, Ending::SetAside {})
    }

    pub fn call_off(&self, fight: Fight, finished_by: Option<String>) -> Result<Fight> {
        self.close(fight, Ending::CalledOff { finished_by })
    }

    fn end(&self, fight: &mut Fight, ending: Ending) {
        let keeps_chores = matches!(ending, Ending::SetAside {} | Ending::Defeat { .. });
        fight.kept_until = (keeps_chores && !fight.plan.is_test).then_some(self.today);
        (fight.ending, fight.engine) = (Some(ending), None);
    }

    fn close(&self, mut fight: Fight, ending: Ending) -> Result<Fight> {
        if fight.ending.is_none() {
            self.end(&mut fight, ending);
            self.store.put(&mut fight)?;
        }
        Ok(fight)
    }

    pub fn pause(&self, only: Option<Id>, is_paused: bool) -> Result {
        let fights = match only {
            Some(id) => vec![self.store.get(id)?],
            None => self
                .store
                .set_value(store::IS_PAUSED, &is_paused)
                .and_then(|()| self.open_fights())?,
        };
        // Each first catches up with the time that passed as it was.
        fights.into_iter().try_for_each(|fight| {
            self.store
                .put(&mut Fight {
                    is_paused,
                    ..self.drive(fight, |_| Ok(()))?
                })
                .map(drop)
        })
    }

    /// A fight that has ended stays as it is.
    fn drive(&self, mut fight: Fight, work: impl FnOnce(&mut Bout) -> Result) -> Result<Fight> {
        if fight.ending.is_some() {
            return Ok(fight);
        }
        let hp_before = fight.gauges.hero_hp;
        let mut bout = Bout::resume(&mut fight, self.now)?;
        work(&mut bout)?;
        let upshot = bout.finish();

        // A Test Fight works on a copy that is never put back.
        let before = self.hero(fight.hero)?;
        let mut hero = Hero {
            wounds: before.wounds + (hp_before - fight.gauges.hero_hp).max(0),
            ..before.clone()
        };
        match upshot {
            None => {}
            Some(Upshot::Won) => {
                let victory = self.win(&fight, &mut hero)?;
                self.end(&mut fight, victory);
            }
            Some(Upshot::Lost) => {
                hero.admit(fight.plan.settings.hospital_bill);
                let bill = if fight.plan.is_test { 0 } else { hero.bill };
                self.end(&mut fight, Ending::Defeat { bill });
            }
            Some(Upshot::Left(ending)) => {
                let used_miss = matches!(
                    ending,
                    Ending::Escape {
                        avoided_by: Some(Dodge::OwedMiss),
                        ..
                    }
                );
                hero.owed_misses = (hero.owed_misses - i64::from(used_miss)).max(0);
                self.end(&mut fight, ending);
            }
        }
        if !fight.plan.is_test && hero != before {
            self.store.put(&mut hero)?;
        }
        self.store.put(&mut fight)?;
        if let Some(Ending::Victory {
            entry: Some(win), ..
        }) = fight.ending
        {
            self.call_off_rivals(&self.store.get(win)?)?;
        }
        Ok(fight)
    }

    fn win(&self, fight: &Fight, hero: &mut Hero) -> Result<Ending> {
        let (plan, level_before) = (&fight.plan, hero.level(&self.settings));
        let (kind, source, ap) = match plan.target {
            Target::Quest { .. } => (EntryKind::Quest, plan.source.as_str(), plan.reward.ap),
            Target::Temple { .. } => (EntryKind::Temple, plan.source.as_str(), plan.reward.ap),
            Target::Free { .. } => {
                let room =
                    plan.settings.free_ap_per_day - self.free_ap_earned(hero.id, fight.day)?;
                (
                    EntryKind::Free,
                    ledger::FREE,
                    plan.reward.ap.min(room.max(0)),
                )
            }
        };
        let entry = self.entry(
            hero.id,
            kind,
            &plan.title,
            Reward { ap, ..plan.reward },
            Status::Pending,
        );
        let mut entry = Entry {
            source: source.into(),
            day: fight.day,
            ..entry
        };
        if plan.settings.needs_approval {
            entry.chores = plan.checklist();
        } else {
            hero.collect(&mut entry);
        }
        if plan.settings.win_restores_hp {
            hero.wounds = 0;
        }
        Ok(Ending::Victory {
            entry: (!plan.is_test)
                .then(|| self.store.put(&mut entry))
                .transpose()?,
            reward: entry.reward,
            is_pending: entry.status == Status::Pending,
            is_capped: ap < plan.reward.ap,
            bill_paid: entry.bill_paid,
            bill_left: hero.bill,
            level_before,
            level: hero.level(&self.settings),
            hp: if plan.is_test {
                fight.gauges.hero_hp
            } else {
                hero.hp(&self.settings)
            },
            max_hp: hero.max_hp(&self.settings),
        })
    }
}
