//! A fight as its page sees it. It holds nothing of the dice.

use jiff::civil::Date;
use serde::Serialize;

use super::{Ending, Fight, NumberedBeat, Stakes};
use crate::error::Result;
use crate::house::House;
use crate::model::{Class, Id, Repeat, Reward, Target};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FightView {
    id: Id,
    /// A free fight's lists the beasts that were picked.
    target: Target,
    title: String,
    is_test: bool,
    repeat: Repeat,
    /// The day that a win counts for.
    day: Date,
    /// Whether it went on past midnight, and so counts for a day or a week that is over.
    is_late: bool,
    /// `None` once it has ended.
    stakes: Option<Stakes>,
    hero: FighterView,
    beasts: Vec<BeastView>,
    /// Which of them is on the field.
    beast: usize,
    clock: ClockView,
    /// What a win would pay.
    reward: Reward,
    /// How long it has been fought, leaving out pauses.
    elapsed_ms: i64,
    /// The latest few.
    beats: Vec<NumberedBeat>,
    /// `None` while it is open.
    ending: Option<Ending>,
}

#[derive(Clone, Debug, Serialize)]
struct FighterView {
    id: Id,
    name: String,
    class: Class,
    hue: i64,
    level: i64,
    hp: i64,
    max_hp: i64,
    mp: i64,
    max_mp: i64,
    is_bracing: bool,
}

#[derive(Clone, Debug, Serialize)]
struct BeastView {
    id: Id,
    name: String,
    look: String,
    hue: i64,
    is_boss: bool,
    /// The room's, where it has one.
    background: String,
    hp: i64,
    max_hp: i64,
    chores: Vec<ChoreView>,
}

#[derive(Clone, Debug, Serialize)]
struct ChoreView {
    name: String,
    is_done: bool,
}

#[derive(Clone, Debug, Serialize)]
struct ClockView {
    left_ms: i64,
    /// What it holds when it is full.
    total_ms: i64,
    is_paused: bool,
    /// The strike waits for `take_strike`, and lands before any other move.
    is_strike_due: bool,
    /// Whether the coming strike is the half one that Defend asked for.
    is_glancing: bool,
}

impl House<'_> {
    pub fn fight_view(&self, fight: &Fight) -> Result<FightView> {
        let (fighter, gauges, unseen_ms) =
            (&fight.fighter, &fight.gauges, fight.unseen_ms(self.now));
        let left_ms = (gauges.left_ms - unseen_ms).max(0);
        let beasts = fight
            .plan
            .beasts
            .iter()
            .enumerate()
            .map(|(index, beast)| BeastView {
                id: beast.id,
                name: beast.name.clone(),
                look: beast.look.clone(),
                hue: beast.hue,
                is_boss: beast.is_boss,
                background: beast.background.clone(),
                hp: match index.cmp(&gauges.beast) {
                    std::cmp::Ordering::Less => 0,
                    std::cmp::Ordering::Equal => gauges.beast_hp,
                    std::cmp::Ordering::Greater => beast.max_hp,
                },
                max_hp: beast.max_hp,
                chores: beast
                    .chores
                    .iter()
                    .enumerate()
                    .map(|(position, chore)| ChoreView {
                        name: chore.name.clone(),
                        is_done: fight.done.contains(&[index, position]),
                    })
                    .collect(),
            });
        Ok(FightView {
            id: fight.id,
            target: fight.plan.target.clone(),
            title: fight.plan.title.clone(),
            is_test: fight.plan.is_test,
            repeat: fight.plan.repeat,
            day: fight.day,
            is_late: self.is_late(fight),
            stakes: self.stakes(fight)?,
            hero: FighterView {
                id: fight.hero,
                name: fighter.profile.name.clone(),
                class: fighter.profile.class,
                hue: fighter.profile.hue,
                level: fighter.level,
                hp: gauges.hero_hp,
                max_hp: fighter.max_hp,
                mp: fighter.mp,
                max_mp: fighter.max_mp,
                is_bracing: gauges.is_bracing,
            },
            beasts: beasts.collect(),
            beast: gauges.beast,
            clock: ClockView {
                left_ms,
                total_ms: gauges.total_ms,
                is_paused: fight.is_paused,
                is_strike_due: left_ms == 0 && fight.ending.is_none(),
                is_glancing: gauges.is_glancing,
            },
            reward: fight.plan.reward,
            elapsed_ms: fight.elapsed_ms + unseen_ms,
            beats: fight.beats.clone(),
            ending: fight.ending.clone(),
        })
    }
}
