//! Heroes as every page sees them, and the list to pick one from.

use jiff::civil::Date;
use serde::Serialize;

use crate::error::Result;
use crate::fight::{Fight, Stakes};
use crate::house::House;
use crate::model::{Hero, Id, Profile, Target};
use crate::{calendar, limits};

#[derive(Debug, Serialize)]
pub(crate) struct HouseholdView {
    name: String,
    today: Date,
    heroes: Vec<HeroView>,
}

#[derive(Debug, Serialize)]
pub(super) struct HeroView {
    id: Id,
    /// `name`, `class`, `hue`, `gear` and `agility`.
    #[serde(flatten)]
    profile: Profile,
    level: i64,
    xp: i64,
    /// The XP at which this level began.
    level_xp: i64,
    /// `None` at the highest level.
    next_level_xp: Option<i64>,
    gp: i64,
    ap: i64,
    hp: i64,
    max_hp: i64,
    mp: i64,
    max_mp: i64,
    owed_misses: i64,
    /// What it owes the Hospital.
    bill: i64,
    /// Whether only quests are open to it.
    is_grounded: bool,
    /// While it is on the bench, the time until it is well.
    bench_ms: Option<i64>,
    open_fight: Option<OpenFight>,
}

#[derive(Debug, Serialize)]
struct OpenFight {
    id: Id,
    title: String,
    target: Target,
    source: String,
    chores_done: usize,
    /// As in the fight's own view.
    is_late: bool,
    stakes: Option<Stakes>,
    /// The hero's in this fight, which a level or gear that came since has not changed.
    hp: i64,
}

impl House<'_> {
    pub fn overview(&self) -> Result<HouseholdView> {
        Ok(HouseholdView {
            name: self.settings.name.clone(),
            today: self.today,
            heroes: self.hero_views()?,
        })
    }

    pub(super) fn hero_views(&self) -> Result<Vec<HeroView>> {
        self.store
            .all()?
            .into_iter()
            .map(|hero| self.hero_view(hero))
            .collect()
    }

    fn open_fight_view(&self, fight: Fight) -> Result<OpenFight> {
        Ok(OpenFight {
            id: fight.id,
            chores_done: fight.done.len(),
            is_late: self.is_late(&fight),
            stakes: self.stakes(&fight)?,
            hp: fight.gauges.hero_hp,
            title: fight.plan.title,
            target: fight.plan.target,
            source: fight.plan.source,
        })
    }

    pub(super) fn hero_view(&self, hero: Hero) -> Result<HeroView> {
        let (hero, settings) = (self.rested(hero), &self.settings);
        let (level, open) = (hero.level(settings), self.open_fight(hero.id, false)?);
        Ok(HeroView {
            id: hero.id,
            level,
            xp: hero.xp,
            level_xp: settings.xp_for(level),
            next_level_xp: (level < limits::LEVEL).then(|| settings.xp_for(level + 1)),
            gp: hero.gp,
            ap: hero.ap,
            hp: hero.hp(settings),
            max_hp: hero.max_hp(settings),
            mp: hero.mp(settings),
            max_mp: hero.max_mp(settings),
            owed_misses: hero.owed_misses,
            bill: hero.bill,
            is_grounded: hero.is_grounded(),
            bench_ms: hero.benched_at.map(|since| {
                (hero.bench_ms(hero.wounds, settings) - calendar::milliseconds(since, self.now))
                    .max(0)
            }),
            open_fight: open.map(|fight| self.open_fight_view(fight)).transpose()?,
            profile: hero.profile,
        })
    }
}
