//! All that the Game Master's page shows.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::Bestiary;
use super::heroes::HeroView;
use crate::error::Result;
use crate::fight::FightView;
use crate::house::House;
use crate::model::{Beast, Entry, Id, Prize, Quest, Reward, Settings, Temple};

#[derive(Debug, Serialize)]
pub(crate) struct MasterView {
    settings: Settings,
    today: Date,
    /// Whether every clock was paused at once.
    is_paused: bool,
    heroes: Vec<HeroView>,
    beasts: Vec<Beast>,
    quests: Vec<Quest>,
    temples: Vec<Temple>,
    prizes: Vec<Prize>,
    rewards: Rewards,
    /// The oldest 100. The ledger's pages have them all.
    pending: Vec<Entry>,
    pending_count: i64,
    /// The latest 200 that are not pending, newest first.
    entries: Vec<Entry>,
    /// Those that are open, but for Test Fights.
    fights: Vec<FightView>,
}

/// What each pays, by its id. They stand apart, so that a record can be saved again as it was shown.
#[derive(Debug, Serialize)]
struct Rewards {
    beasts: BTreeMap<Id, Reward>,
    quests: BTreeMap<Id, Reward>,
}

impl House<'_> {
    pub fn master(&self) -> Result<MasterView> {
        let (bestiary, quests) = (Bestiary(self.store.all()?), self.store.all::<Quest>()?);
        let of_beast = |beast: &Beast| (beast.id, self.reward(None, [beast]));
        let of_quest = |quest: &Quest| {
            (
                quest.id,
                self.reward(quest.reward, bestiary.line_up(&quest.beasts)),
            )
        };
        Ok(MasterView {
            rewards: Rewards {
                beasts: bestiary.0.iter().map(of_beast).collect(),
                quests: quests.iter().map(of_quest).collect(),
            },
            settings: self.settings.clone(),
            today: self.today,
            is_paused: self.is_paused()?,
            heroes: self.hero_views()?,
            beasts: bestiary.0,
            quests,
            temples: self.store.all()?,
            prizes: self.store.all()?,
            pending: self
                .store
                .select("WHERE status = 'pending' ORDER BY id LIMIT 100", [])?,
            pending_count: self
                .store
                .count_where::<Entry>("WHERE status = 'pending'", [])?,
            entries: self
                .store
                .select("WHERE status != 'pending' ORDER BY id DESC LIMIT 200", [])?,
            fights: self
                .open_fights()?
                .iter()
                .filter(|fight| !fight.plan.is_test)
                .map(|fight| self.fight_view(fight))
                .collect::<Result<_>>()?,
        })
    }
}
