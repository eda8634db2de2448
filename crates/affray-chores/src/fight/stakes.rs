//! What each way out of a fight would cost, for the pages to say before the hero chooses.

use serde::Serialize;

use super::{Fight, content};
use crate::error::Result;
use crate::house::House;
use crate::model::Hero;
use crate::rewards::percent_of;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Stakes {
    /// The strike that lands before any move, and before the fight is set aside: one that is due, or that of Defend.
    owed_strike: i64,
    /// What Defend costs after that.
    defend: i64,
    /// What Run Away costs after it, unless it is dodged or a miss is owed.
    parting: i64,
    dodge_percent: i64,
    has_owed_miss: bool,
    /// What the hero would owe the Hospital after a defeat.
    bill: i64,
}

impl House<'_> {
    /// `None` once it has ended.
    pub fn stakes(&self, fight: &Fight) -> Result<Option<Stakes>> {
        let Fight {
            plan,
            fighter,
            gauges,
            ..
        } = fight;
        let Some(beast) = plan
            .beasts
            .get(gauges.beast)
            .filter(|_| fight.ending.is_none())
        else {
            return Ok(None);
        };
        let strike = content::strike(beast, fighter, &plan.settings);
        let glancing = percent_of(strike, plan.settings.defend_percent);
        let (owed_strike, is_bracing) = match gauges.left_ms <= fight.unseen_ms(self.now) {
            _ if gauges.is_glancing => (glancing, gauges.is_bracing),
            true => (strike, false),
            false => (0, gauges.is_bracing),
        };
        let parting = content::parting_strike(plan, fighter, strike, is_bracing);
        let owes = self.store.get::<Hero>(fight.hero)?.bill;
        Ok(Some(Stakes {
            owed_strike,
            defend: if gauges.is_glancing { 0 } else { glancing },
            parting: parting.min(gauges.hero_hp - owed_strike - 1).max(0),
            dodge_percent: fighter.dodge().min(100),
            has_owed_miss: fighter.owed_misses > 0,
            bill: if plan.is_test {
                0
            } else {
                owes.max(plan.settings.hospital_bill)
            },
        }))
    }
}
