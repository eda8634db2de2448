//! The ledger: every payment and purchase, and the Game Master's say over each.

use jiff::civil::Date;
use rusqlite::params;

use crate::error::{Error, Result};
use crate::house::House;
use crate::model::{Entry, EntryKind, Hero, Id, Prize, Repeat, Reward, Sharing, Status};
use crate::{calendar, limits};

/// What every free fight is entered under.
pub(crate) const FREE: &str = "free";

/// The number of the quest, temple or prize in a source of this `kind`, such as 1 in `room:1/7`.
pub(crate) fn id_in(source: &str, kind: &str) -> Option<Id> {
    let place = source.strip_prefix(kind)?.strip_prefix(':')?;
    place.split('/').next()?.parse().ok()
}

impl Reward {
    pub fn cost(gp: i64) -> Self {
        Self {
            gp: -gp,
            ..Self::default()
        }
    }
}

impl Hero {
    pub fn gain(&mut self, reward: Reward) {
        for (balance, change) in [
            (&mut self.xp, reward.xp),
            (&mut self.gp, reward.gp),
            (&mut self.ap, reward.ap),
        ] {
            *balance = (*balance + change).clamp(-limits::BALANCE, limits::BALANCE);
        }
        self.xp = self.xp.max(0);
    }

    /// The Hospital is paid first.
    pub fn collect(&mut self, entry: &mut Entry) {
        entry.bill_paid = self.bill.min(entry.reward.gp.max(0));
        entry.status = Status::Settled;
        self.bill -= entry.bill_paid;
        self.gain(Reward {
            gp: entry.reward.gp - entry.bill_paid,
            ..entry.reward
        });
    }
}

impl House<'_> {
    pub fn entry(
        &self,
        hero: Id,
        kind: EntryKind,
        title: &str,
        reward: Reward,
        status: Status,
    ) -> Entry {
        Entry {
            hero,
            kind,
            title: title.into(),
            day: self.today,
            at: self.now,
            status,
            reward,
            ..Entry::default()
        }
    }

    pub fn bill_payment(&self, hero: Id, paid: i64) -> Entry {
        let entry = self.entry(
            hero,
            EntryKind::Bill,
            "Paid the Hospital",
            Reward::cost(paid),
            Status::Settled,
        );
        Entry {
            bill_paid: paid,
            ..entry
        }
    }

    /// The win that has a quest or a room done for a hero on a day, paid or pending.
    pub fn claim(
        &self,
        source: &str,
        repeat: Repeat,
        sharing: Sharing,
        hero: Id,
        day: Date,
    ) -> Result<Option<Entry>> {
        let (first, last) = calendar::period(repeat, day, &self.settings).into_inner();
        let clause = "INDEXED BY entries_by_source WHERE source = ? AND day BETWEEN ? AND ? AND status IN ('pending', 'settled') \
            AND (? OR hero = ?) LIMIT 1";
        let (first, last) = (first.to_string(), last.to_string());
        let values = params![source, first, last, sharing == Sharing::First, hero];
        self.store.select_one(clause, values)
    }

    pub fn free_ap_earned(&self, hero: Id, day: Date) -> Result<i64> {
        let clause = "INDEXED BY entries_by_source WHERE source = ? AND day = ? AND hero = ? AND status = 'settled'";
        let entries: Vec<Entry> = self
            .store
            .select(clause, params![FREE, day.to_string(), hero])?;
        Ok(entries.iter().map(|entry| entry.reward.ap).sum())
    }

    pub fn charge(&self, hero: &mut Hero, mut entry: Entry) -> Result<Id> {
        let price = -entry.reward.gp;
        if price > hero.gp.max(0) {
            return Err(Error::refused(
                "not_enough_gp",
                format!(
                    "That costs {price} GP, and {} has {}.",
                    hero.profile.name, hero.gp
                ),
            ));
        }
        hero.gain(entry.reward);
        self.store.put(hero)?;
        self.store.put(&mut entry)
    }

    pub fn buy(&self, hero: Id, prize: Id, price: Option<i64>) -> Result<Id> {
        let mut prize: Prize = self.store.get(prize)?;
        if prize.stock == Some(0) {
            return Err(Error::refused(
                "sold_out",
                format!("“{}” is sold out.", prize.name),
            ));
        }
        if price.is_some_and(|price| price != prize.price) {
            return Err(Error::refused(
                "price_changed",
                format!("“{}” now costs {} GP.", prize.name, prize.price),
            ));
        }
        prize.stock = prize.stock.map(|stock| stock - 1);
        self.store.put(&mut prize)?;
        let entry = self.entry(
            hero,
            EntryKind::Prize,
            &prize.name,
            Reward::cost(prize.price),
            Status::Pending,
        );
        self.charge(
            &mut self.hero(hero)?,
            Entry {
                source: format!("prize:{}", prize.id),
                ..entry
            },
        )
    }

    pub fn approve(&self, id: Id) -> Result {
        self.decide(id, Status::Pending, Status::Settled, |entry, hero| {
            if entry.kind != EntryKind::Prize {
                hero.collect(entry);
            }
            Ok(())
        })
    }

    /// Its quest or room is open again; a prize is refunded.
    pub fn reject(&self, id: Id) -> Result {
        self.decide(
            id,
            Status::Pending,
            Status::Rejected,
            |entry, hero| match entry.kind {
                EntryKind::Prize => self.take_back(entry, hero),
                _ => Ok(()),
            },
        )
    }

    pub fn undo(&self, id: Id) -> Result {
        self.decide(id, Status::Settled, Status::Undone, |entry, hero| {
            self.take_back(entry, hero)
        })
    }

    /// Deciding the same thing twice does it once.
    fn decide(
        &self,
        id: Id,
        from: Status,
        to: Status,
        settle: impl FnOnce(&mut Entry, &mut Hero) -> Result,
    ) -> Result {
        let mut entry: Entry = self.store.get(id)?;
        let state = match entry.status {
            status if status == to => return Ok(()),
            status if status == from => None,
            Status::Pending => Some("is still waiting; approve or reject it"),
            Status::Settled => Some("has been approved; undo it instead"),
            Status::Rejected => Some("has been rejected"),
            Status::Undone => Some("has been undone"),
        };
        if let Some(state) = state {
            return Err(Error::refused(
                "already_decided",
                format!("“{}” {state}.", entry.title),
            ));
        }
        let mut hero = self.hero(entry.hero)?;
        settle(&mut entry, &mut hero)?;
        if to != Status::Settled {
            self.give_back_chores(&entry)?;
        }
        entry.status = to;
        entry.chores.clear();
        self.store.put(&mut hero)?;
        self.store.put(&mut entry).map(drop)
    }

    /// What went to the Hospital is owed again, up to one bill, and the purse pays the rest. That, and XP which
    /// the hero no longer has, get entries of their own, so that the ledger still adds up.
    fn take_back(&self, entry: &Entry, hero: &mut Hero) -> Result {
        let owed = entry
            .bill_paid
            .min((self.settings.hospital_bill - hero.bill).max(0));
        let Reward { xp, gp, ap } = entry.reward;
        if entry.bill_paid > owed {
            self.store
                .put(&mut self.bill_payment(hero.id, entry.bill_paid - owed))?;
        }
        if xp > hero.xp {
            let spared = Reward {
                xp: xp - hero.xp,
                ..Reward::default()
            };
            self.store.put(&mut self.entry(
                hero.id,
                EntryKind::Adjustment,
                "XP stops at 0",
                spared,
                Status::Settled,
            ))?;
        }
        hero.bill += owed;
        hero.gain(Reward {
            xp: -xp,
            gp: if entry.kind == EntryKind::Bill {
                owed
            } else {
                owed - gp
            },
            ap: -ap,
        });

        if let Some(mut prize) = id_in(&entry.source, "prize")
            .map(|id| self.store.find::<Prize>(id))
            .transpose()?
            .flatten()
        {
            prize.stock = prize.stock.map(|stock| (stock + 1).min(limits::AMOUNT));
            self.store.put(&mut prize)?;
        }
        Ok(())
    }
}
