//! What the turn of the day does to fights.

use jiff::civil::Date;

use super::Fight;
use crate::error::Result;
use crate::house::House;
use crate::{calendar, limits};

impl House<'_> {
    /// A fight keeps its day past midnight only while its hero keeps at it. Otherwise one set of chores would pay for
    /// yesterday, and the quest would be open again at once.
    pub fn carry_over_idle_fights(&self) -> Result {
        let clause = "INDEXED BY one_open_fight WHERE is_open AND day != ?";
        for mut fight in self
            .store
            .select::<Fight>(clause, [self.today.to_string()])?
        {
            // Either way, since the computer's clock may have been put right.
            if self.now.duration_since(fight.moved_at).abs().as_mins() < limits::IDLE_MINUTES {
                continue;
            }
            fight.day = self.today;
            let plan = &fight.plan;
            match self.claim(
                &plan.source,
                plan.repeat,
                plan.sharing,
                fight.hero,
                self.today,
            )? {
                Some(win) => self.lose_to(fight, &win)?,
                None => drop(self.store.put(&mut fight)?),
            }
        }
        Ok(())
    }

    /// But for those whose chores are kept, or may yet be given back.
    pub fn forget_fights_before(&self, oldest: Date) -> Result {
        let statement = "DELETE FROM fights WHERE NOT is_open AND day < ?1 AND coalesce(data ->> 'kept_until', '') < ?2 \
            AND NOT EXISTS (SELECT 1 FROM entries WHERE id = fights.data ->> 'lost_to' AND status = 'pending')";
        self.store
            .execute(statement, [oldest, self.today].map(|day| day.to_string()))
    }

    /// Whether it counts for a day, or a week, that is over.
    pub fn is_late(&self, fight: &Fight) -> bool {
        *calendar::period(fight.plan.repeat, fight.day, &self.settings).end() < self.today
    }
}
