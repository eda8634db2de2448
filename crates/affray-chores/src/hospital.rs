//! The Hospital: admission and its bill, the paid heal, and the bench.

use jiff::SignedDuration;

use crate::calendar;
use crate::error::{Error, Result};
use crate::house::House;
use crate::model::{EntryKind, Hero, Id, Reward, Settings, Status};

impl Hero {
    pub fn restore(&mut self) {
        (self.wounds, self.mp_spent, self.benched_at) = (0, 0, None);
    }

    /// A second defeat brings what is owed back up to one bill, and no further.
    pub fn admit(&mut self, bill: i64) {
        self.restore();
        self.bill = self.bill.max(bill);
    }

    /// How long the bench takes over so many HP.
    pub fn bench_ms(&self, hp: i64, settings: &Settings) -> i64 {
        (hp as u64 * settings.bench_minutes as u64 * 60_000).div_ceil(self.max_hp(settings) as u64)
            as i64
    }
}

impl House<'_> {
    /// With what the bench has healed by now.
    pub fn hero(&self, id: Id) -> Result<Hero> {
        self.store.get(id).map(|hero| self.rested(hero))
    }

    pub fn rested(&self, mut hero: Hero) -> Hero {
        let Some(since) = hero.benched_at else {
            return hero;
        };
        let (max_hp, whole) = (
            hero.max_hp(&self.settings),
            self.settings.bench_minutes * 60_000,
        );
        let healed = max_hp * calendar::milliseconds(since, self.now).min(whole) / whole;
        hero.wounds = max_hp - hero.hp(&self.settings) - healed;
        // The time towards the next point is kept.
        hero.benched_at = since
            .checked_add(SignedDuration::from_millis(
                hero.bench_ms(healed, &self.settings),
            ))
            .ok();
        if hero.wounds <= 0 {
            hero.restore();
        }
        hero
    }

    /// Going to the Hospital is one more way of leaving a fight.
    fn patient(&self, id: Id) -> Result<Hero> {
        self.open_fight(id, false)?
            .map(|fight| self.set_aside(fight))
            .transpose()?;
        self.hero(id)
    }

    /// A hero who is well is not charged.
    pub fn heal(&self, id: Id) -> Result {
        let mut hero = self.patient(id)?;
        if hero.wounds + hero.mp_spent > 0 {
            hero.restore();
            self.charge(
                &mut hero,
                self.entry(
                    id,
                    EntryKind::Heal,
                    "Healed at the Hospital",
                    Reward::cost(self.settings.heal_price),
                    Status::Settled,
                ),
            )?;
        }
        Ok(())
    }

    pub fn bench(&self, id: Id, is_benched: bool) -> Result {
        let mut hero = if is_benched {
            self.patient(id)
        } else {
            self.hero(id)
        }?;
        hero.benched_at = is_benched.then(|| hero.benched_at.unwrap_or(self.now));
        self.store.put(&mut self.rested(hero)).map(drop)
    }

    pub fn pay_bill(&self, id: Id) -> Result {
        let mut hero = self.hero(id)?;
        let paid = hero.bill.min(hero.gp);
        match (hero.bill, paid) {
            (0, _) => Ok(()),
            (_, ..=0) => Err(Error::refused(
                "not_enough_gp",
                "There is no GP to pay with. Quests will pay the bill off.",
            )),
            _ => {
                hero.bill -= paid;
                self.charge(&mut hero, self.bill_payment(id, paid))
                    .map(drop)
            }
        }
    }

    pub fn forgive_bill(&self, id: Id) -> Result {
        self.store
            .put(&mut Hero {
                bill: 0,
                ..self.hero(id)?
            })
            .map(drop)
    }
}
