//! All that one hero's pages show.

use jiff::civil::Date;
use serde::Serialize;

use super::Bestiary;
use super::heroes::HeroView;
use crate::calendar;
use crate::error::Result;
use crate::house::House;
use crate::model::{
    Beast, Entry, Hero, Id, Prize, Quest, Repeat, Reward, Room, Sharing, Status, Temple,
};

#[derive(Debug, Serialize)]
pub(crate) struct TownView {
    household: String,
    today: Date,
    hero: HeroView,
    quests: Vec<QuestView>,
    temples: Vec<TempleView>,
    /// Each once, however many quests and rooms have it.
    beasts: Vec<BeastCard>,
    free_ap_today: i64,
    free_ap_per_day: i64,
    heal_price: i64,
    prizes: Vec<Prize>,
    /// Newest first: the hero's latest 30, and its latest 30 pending wins and 30 pending prizes.
    entries: Vec<Entry>,
    pending_wins: i64,
    pending_prizes: i64,
}

#[derive(Debug, Serialize)]
struct BeastCard {
    id: Id,
    name: String,
    look: String,
    hue: i64,
    is_boss: bool,
    roams: bool,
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
    floor: i64,
    x: i64,
    y: i64,
    name: String,
    /// A passage has no `beasts`, and is `tamed`.
    #[serde(flatten)]
    challenge: Challenge,
}

/// How a quest or a room stands for one hero today.
#[derive(Debug, Serialize)]
pub(super) struct Challenge {
    /// What the ledger enters its wins under.
    source: String,
    beasts: Vec<Id>,
    reward: Reward,
    pub status: Standing,
    /// The name of the hero who won it, when that is another.
    won_by: Option<String>,
    won_on: Option<Date>,
    /// For one that is done and repeats, the day it opens again.
    opens_on: Option<Date>,
    chores: usize,
    /// In a fight that is open, or whose chores are kept.
    pub chores_done: usize,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Open,
    Pending,
    Tamed,
}

impl From<Beast> for BeastCard {
    fn from(beast: Beast) -> Self {
        Self {
            id: beast.id,
            name: beast.name,
            look: beast.look,
            hue: beast.hue,
            is_boss: beast.is_boss,
            roams: beast.roams,
            chores: beast.chores.into_iter().map(|chore| chore.name).collect(),
        }
    }
}

impl House<'_> {
    pub fn town(&self, hero: Id) -> Result<TownView> {
        let (own, bestiary) = (self.store.get(hero)?, Bestiary(self.store.all()?));
        let quests = self.store.all::<Quest>()?.into_iter();
        let quests = quests
            .filter(|quest| quest.is_for(hero))
            .map(|quest| self.quest_view(hero, quest, &bestiary));
        let temples = self.store.all()?.into_iter();
        let temples = temples.map(|temple| self.temple_view(hero, temple, &bestiary));
        let [wins, prizes] = ["NOT LIKE", "LIKE"].map(|like| {
            format!("INDEXED BY entries_pending_by_hero WHERE hero = ?1 AND status = 'pending' AND source {like} 'prize:%'")
        });
        let latest = ["WHERE hero = ?1", &wins, &prizes].map(|clause| {
            format!("id IN (SELECT id FROM entries {clause} ORDER BY id DESC LIMIT 30)")
        });
        let latest = format!("WHERE {} ORDER BY id DESC", latest.join(" OR "));
        Ok(TownView {
            household: self.settings.name.clone(),
            today: self.today,
            hero: self.hero_view(own)?,
            quests: quests.collect::<Result<_>>()?,
            temples: temples.collect::<Result<_>>()?,
            beasts: bestiary.0.into_iter().map(Into::into).collect(),
            free_ap_today: self.free_ap_earned(hero, self.today)?,
            free_ap_per_day: self.settings.free_ap_per_day,
            heal_price: self.settings.heal_price,
            prizes: self.store.all()?,
            entries: self.store.select(&latest, [hero])?,
            pending_wins: self.store.count_where::<Entry>(&wins, [hero])?,
            pending_prizes: self.store.count_where::<Entry>(&prizes, [hero])?,
        })
    }

    fn quest_view(&self, hero: Id, quest: Quest, bestiary: &Bestiary) -> Result<QuestView> {
        let (rules, beasts) = (
            (quest.repeat, quest.sharing),
            bestiary.line_up(&quest.beasts),
        );
        Ok(QuestView {
            challenge: self.challenge(hero, &quest.source(), rules, &beasts, quest.reward)?,
            id: quest.id,
            name: quest.name,
            repeat: quest.repeat,
            sharing: quest.sharing,
        })
    }

    fn temple_view(&self, hero: Id, temple: Temple, bestiary: &Bestiary) -> Result<TempleView> {
        let rules = (temple.repeat, temple.sharing);
        let room_view = |room: Room| {
            let (source, beasts) = (room.source(temple.id), bestiary.line_up(&room.beasts));
            Ok(RoomView {
                challenge: self.challenge(hero, &source, rules, &beasts, room.reward)?,
                floor: room.floor,
                x: room.x,
                y: room.y,
                name: room.name,
            })
        };
        Ok(TempleView {
            id: temple.id,
            name: temple.name,
            repeat: temple.repeat,
            sharing: temple.sharing,
            rooms: temple
                .rooms
                .into_iter()
                .map(room_view)
                .collect::<Result<_>>()?,
        })
    }

    pub(super) fn challenge(
        &self,
        hero: Id,
        source: &str,
        (repeat, sharing): (Repeat, Sharing),
        beasts: &[&Beast],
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
            source: source.into(),
            beasts: beasts.iter().map(|beast| beast.id).collect(),
            reward: fight
                .as_ref()
                .map_or(self.reward(reward, beasts.iter().copied()), |fight| {
                    fight.plan.reward
                }),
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
