//! Races for a quest or a room that goes to whoever finishes first.

use super::Fight;
use crate::calendar;
use crate::error::Result;
use crate::house::House;
use crate::model::{Entry, Hero};

impl House<'_> {
    /// So that nobody goes on doing a chore that is done. Each goes by the rules that its own fight began with.
    pub(super) fn call_off_rivals(&self, win: &Entry) -> Result {
        let clause = "WHERE source = ? AND data ->> '$.plan.sharing' = 'first' AND (is_open OR data ->> 'kept_until' >= ?)";
        let racing: Vec<Fight> = self
            .store
            .select(clause, [&win.source, &self.today.to_string()])?;
        let is_rival = |fight: &Fight| {
            let day = if fight.ending.is_none() {
                fight.day
            } else {
                self.today
            };
            fight.hero != win.hero
                && calendar::period(fight.plan.repeat, day, &self.settings).contains(&win.day)
        };
        racing
            .into_iter()
            .filter(is_rival)
            .try_for_each(|fight| self.lose_to(fight, win))
    }

    pub(super) fn lose_to(&self, mut fight: Fight, win: &Entry) -> Result {
        (fight.lost_to, fight.kept_until) = (Some(win.id), None);
        self.store.put(&mut fight)?;
        let winner: Hero = self.store.get(win.hero)?;
        self.call_off(fight, Some(winner.profile.name)).map(drop)
    }

    /// Those who lost to a win that no longer stands can go on from their chores, until the quest or room next opens.
    pub fn give_back_chores(&self, win: &Entry) -> Result {
        for mut fight in self
            .store
            .select::<Fight>("WHERE data ->> 'lost_to' = ?", [win.id])?
        {
            let period = calendar::period(fight.plan.repeat, self.today, &self.settings);
            fight.kept_until = (!fight.done.is_empty()).then_some(*period.end());
            self.store.put(&mut fight)?;
        }
        Ok(())
    }
}
