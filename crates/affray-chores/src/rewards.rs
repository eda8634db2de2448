//! What beasts pay.

use serde::Deserialize;

use crate::check::{self, SOME_AMOUNT};
use crate::error::Result;
use crate::house::House;
use crate::limits;
use crate::model::{Beast, Reward};

/// Beasts that need not have been saved. Only their HP and their own rewards are read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineUp {
    beasts: Vec<Beast>,
}

/// Rounded up, so that a share of something is never nothing.
pub(crate) fn percent_of(whole: i64, percent: i64) -> i64 {
    (whole * percent + 99) / 100
}

impl House<'_> {
    /// The Game Master's reward for the fight, else for each beast, else the formula of its HP.
    pub fn reward<'b>(
        &self,
        own: Option<Reward>,
        beasts: impl IntoIterator<Item = &'b Beast>,
    ) -> Reward {
        let settings = &self.settings;
        let of_beast = |beast: &Beast| {
            beast.reward.unwrap_or(Reward {
                xp: percent_of(beast.max_hp, settings.xp_percent),
                gp: percent_of(beast.max_hp, settings.gp_percent),
                ap: percent_of(beast.max_hp, settings.ap_percent),
            })
        };
        let add = |sum: Reward, more: Reward| Reward {
            xp: (sum.xp + more.xp).min(limits::AMOUNT),
            gp: (sum.gp + more.gp).min(limits::AMOUNT),
            ap: (sum.ap + more.ap).min(limits::AMOUNT),
        };
        own.unwrap_or_else(|| {
            beasts
                .into_iter()
                .map(of_beast)
                .fold(Reward::default(), add)
        })
    }

    pub fn preview_reward(&self, LineUp { beasts }: &LineUp) -> Result<Reward> {
        check::at_most("beasts", beasts.len(), limits::BEASTS)?;
        for (index, beast) in beasts.iter().enumerate() {
            check::within("max_hp", beast.max_hp, SOME_AMOUNT)
                .and(check::reward(beast.reward))
                .map_err(|error| error.within(format!("beasts.{index}")))?;
        }
        Ok(self.reward(None, beasts))
    }
}
