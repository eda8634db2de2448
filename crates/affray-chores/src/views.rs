//! What the pages around the fights are shown.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use crate::action::Target;
use crate::calendar;
use crate::error::Result;
use crate::fight::FightView;
use crate::house::House;
use crate::model::{
    Beast, Entry, Hero, Id, Prize, Profile, Quest, Repeat, Reward, Settings, Sharing, Status,
    Temple,
};
use crate::{limits, store};

/// What everyone sees before they pick a hero, as JSON.
#[derive(Debug, Serialize)]
pub struct HouseholdView {
    name: String,
    today: Date,
    heroes: Vec<HeroView>,
}

/// All that one hero's pages show, as JSON.
#[derive(Debug, Serialize)]
pub struct TownView {
    household: String,
    today: Date,
    hero: HeroView,
    quests: Vec<QuestView>,
    temples: Vec<TempleView>,
    /// The beasts of random encounters.
    roamers: Vec<BeastCard>,
    free_ap_today: i64,
    free_ap_per_day: i64,
    heal_price: i64,
    prizes: Vec<Prize>,
    /// The hero's pending entries and its latest 30, newest first.
    entries: Vec<Entry>,
}

/// All that the Game Master's page shows, as JSON.
#[derive(Debug, Serialize)]
pub struct MasterView {
    settings: Settings,
    today: Date,
    /// Whether every clock was paused at once.
    is_paused: bool,
    heroes: Vec<HeroView>,
    beasts: Vec<Beast>,
    quests: Vec<Quest>,
    temples: Vec<Temple>,
    prizes: Vec<Prize>,
    /// Oldest first.
    pending: Vec<Entry>,
    /// The latest 200 that are not pending, newest first.
    entries: Vec<Entry>,
    /// Those that are open, but for Test Fights.
    fights: Vec<FightView>,
}

#[derive(Debug, Serialize)]
struct HeroView {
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
    /// While it is above 0, the hero is grounded.
    bill: i64,
    /// While it is on the bench, the time until it is well.
    bench_ms: Option<i64>,
    open_fight: Option<OpenFight>,
}

#[derive(Debug, Serialize)]
struct OpenFight {
    id: Id,
    title: String,
    target: Target,
}

#[derive(Debug, Serialize)]
struct BeastCard {
    id: Id,
    name: String,
    look: String,
    hue: i64,
    is_boss: bool,
    chores: Vec<String>,
}

#[derive(Debug, Serialize)]
struct QuestView {
    id: Id,
    name: String,
    repeat: Repeat,
    sharing: Sharing,
    #[serde(flatten)]
    challenge: Challenge,
}

#[derive(Debug, Serialize)]
struct TempleView {
    id: Id,
    name: String,
    repeat: Repeat,
    sharing: Sharing,
    rooms: Vec<RoomView>,
}

#[derive(Debug, Serialize)]
struct RoomView {
    level: i64,
    x: i64,
    y: i64,
    name: String,
    /// A passage has no `beasts`, and is `tamed`.
    #[serde(flatten)]
    challenge: Challenge,
}

/// How a quest or a room stands for one hero today.
#[derive(Debug, Serialize)]
struct Challenge {
    beasts: Vec<BeastCard>,
    reward: Reward,
    status: Standing,
    /// The name of the hero who won it, when that is another.
    won_by: Option<String>,
    won_on: Option<Date>,
    /// For one that is done and repeats, the day it opens again.
    opens_on: Option<Date>,
    chores: usize,
    /// In a fight that is open, or was left today.
    chores_done: usize,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Open,
    Pending,
    Tamed,
}

impl From<&Beast> for BeastCard {
    fn from(beast: &Beast) -> Self {
        let Beast {
            id,
            name,
            look,
            hue,
            is_boss,
            chores,
            ..
        } = beast.clone();
        Self {
            id,
            name,
            look,
            hue,
            is_boss,
            chores: chores.into_iter().map(|chore| chore.name).collect(),
        }
    }
}

impl House<'_> {
    pub fn overview(&self) -> Result<HouseholdView> {
        Ok(HouseholdView {
            name: self.settings.name.clone(),
            today: self.today,
            heroes: self.hero_views()?,
        })
    }

    pub fn town(&self, hero: Id) -> Result<TownView> {
        let bestiary: BTreeMap<_, _> = self
            .store
            .all::<Beast>()?
            .into_iter()
            .map(|beast| (beast.id, beast))
            .collect();
        let beasts = |ids: &[Id]| {
            ids.iter()
                .filter_map(|id| bestiary.get(id).cloned())
                .collect::<Vec<_>>()
        };
        let quests = self
            .store
            .all::<Quest>()?
            .into_iter()
            .filter(|quest| quest.is_for(hero))
            .map(|quest| {
                let challenge = self.challenge(
                    hero,
                    &quest.source(),
                    (quest.repeat, quest.sharing),
                    &beasts(&quest.beasts),
                    quest.reward,
                )?;
                Ok(QuestView {
                    id: quest.id,
                    name: quest.name,
                    repeat: quest.repeat,
                    sharing: quest.sharing,
                    challenge,
                })
            });
        let temples = self.store.all::<Temple>()?.into_iter().map(
            |Temple {
                 id,
                 name,
                 repeat,
                 sharing,
                 rooms,
             }| {
                let rooms = rooms.into_iter().map(|room| {
                    let challenge = self.challenge(
                        hero,
                        &room.source(id),
                        (repeat, sharing),
                        &beasts(&room.beasts),
                        room.reward,
                    )?;
                    Ok(RoomView {
                        level: room.level,
                        x: room.x,
                        y: room.y,
                        name: room.name,
                        challenge,
                    })
                });
                Ok(TempleView {
                    id,
                    name,
                    repeat,
                    sharing,
                    rooms: rooms.collect::<Result<_>>()?,
                })
            },
        );
        let latest = "WHERE id IN (SELECT id FROM entries WHERE hero = ?1 ORDER BY id DESC LIMIT 30) \
            OR id IN (SELECT id FROM entries INDEXED BY entries_pending WHERE status = 'pending' AND hero = ?1) ORDER BY id DESC";
        Ok(TownView {
            household: self.settings.name.clone(),
            today: self.today,
            hero: self.hero_view(self.store.get(hero)?)?,
            quests: quests.collect::<Result<_>>()?,
            temples: temples.collect::<Result<_>>()?,
            roamers: bestiary
                .values()
                .filter(|beast| beast.roams)
                .map(Into::into)
                .collect(),
            free_ap_today: self.free_ap_earned(hero, self.today)?,
            free_ap_per_day: self.settings.free_ap_per_day,
            heal_price: self.settings.heal_price,
            prizes: self.store.all()?,
            entries: self.store.select(latest, [hero])?,
        })
    }

    pub fn master(&self) -> Result<MasterView> {
        Ok(MasterView {
            settings: self.settings.clone(),
            today: self.today,
            is_paused: self.store.value(store::IS_PAUSED)?.unwrap_or_default(),
            heroes: self.hero_views()?,
            beasts: self.store.all()?,
            quests: self.store.all()?,
            temples: self.store.all()?,
            prizes: self.store.all()?,
            pending: self
                .store
                .select("WHERE status = 'pending' ORDER BY id", [])?,
            entries: self
                .store
                .select("WHERE status != 'pending' ORDER BY id DESC LIMIT 200", [])?,
            fights: self
                .open_fights()?
                .iter()
                .filter(|fight| !fight.plan.is_test)
                .map(|fight| fight.view(self.now))
                .collect(),
        })
    }

    fn hero_views(&self) -> Result<Vec<HeroView>> {
        self.store
            .all()?
            .into_iter()
            .map(|hero| self.hero_view(hero))
            .collect()
    }

    fn hero_view(&self, hero: Hero) -> Result<HeroView> {
        let (hero, settings) = (self.rested(hero), &self.settings);
        let level = hero.level(settings);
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
            bench_ms: hero.benched_at.map(|since| {
                (hero.bench_ms(hero.wounds, settings) - calendar::milliseconds(since, self.now))
                    .max(0)
            }),
            open_fight: self.open_fight(hero.id, false)?.map(|fight| OpenFight {
                id: fight.id,
                title: fight.plan.title,
                target: fight.plan.target,
            }),
            profile: hero.profile,
        })
    }

    fn challenge(
        &self,
        hero: Id,
        source: &str,
        (repeat, sharing): (Repeat, Sharing),
        beasts: &[Beast],
        reward: Option<Reward>,
    ) -> Result<Challenge> {
        let claim = self.claim(source, repeat, sharing, hero, self.today)?;
        let status = match claim.as_ref().map(|entry| entry.status) {
            Some(Status::Pending) => Standing::Pending,
            None if !beasts.is_empty() => Standing::Open,
            _ => Standing::Tamed,
        };
        let winner = claim
            .as_ref()
            .filter(|entry| entry.hero != hero)
            .map(|entry| self.store.get::<Hero>(entry.hero));
        let fight = self
            .unfinished(hero, source)?
            .filter(|_| status == Standing::Open);
        Ok(Challenge {
            beasts: beasts.iter().map(Into::into).collect(),
            reward: fight
                .as_ref()
                .map_or(self.reward(reward, beasts), |fight| fight.plan.reward),
            status,
            won_by: winner.transpose()?.map(|winner| winner.profile.name),
            won_on: claim.as_ref().map(|entry| entry.day),
            opens_on: claim.and_then(|_| {
                calendar::period(repeat, self.today, &self.settings)
                    .end()
                    .tomorrow()
                    .ok()
            }),
            chores: fight.as_ref().map_or(
                beasts.iter().map(|beast| beast.chores.len()).sum(),
                |fight| fight.plan.chores(),
            ),
            chores_done: fight.map_or(0, |fight| fight.done.len()),
        })
    }
}
