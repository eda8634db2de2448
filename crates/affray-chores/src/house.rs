//! The household at one moment, inside one transaction. Its methods are spread over the modules by subject.

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::action::{Action, Done, Giver, Request};
use crate::error::{Error, Result};
use crate::fight::{Fight, Move};
use crate::model::{Id, Settings};
use crate::store::{self, Store};
use crate::{calendar, limits};

pub(crate) struct House<'a> {
    pub store: Store<'a>,
    pub now: Timestamp,
    pub today: Date,
    pub settings: Settings,
}

/// What is remembered of an action, to answer it again.
#[derive(Default, Serialize, Deserialize)]
struct Answer {
    asked: Value,
    id: Option<Id>,
    hero: Option<Id>,
    fight: Option<Id>,
}

impl<'a> House<'a> {
    pub fn at(store: Store<'a>, now: Timestamp) -> Result<Self> {
        let settings = store.value(store::SETTINGS)?;
        let settings = settings.ok_or_else(|| {
            Error::refused("not_set_up", "The household has not been set up yet.")
        })?;
        let latest = store.value(store::TODAY)?;
        let today = calendar::today(now, &settings, latest)?;
        if latest != Some(today) {
            store.set_value(store::TODAY, &today)?;
            let oldest = [today.saturating_sub(limits::KEPT_DAYS.days()).to_string()];
            store.execute("DELETE FROM requests WHERE day < ?", oldest.clone())?;
            store.execute("DELETE FROM fights WHERE NOT is_open AND day < ?", oldest)?;
        }
        Ok(Self {
            store,
            now,
            today,
            settings,
        })
    }

    pub fn act(&self, giver: Giver, request: &Request) -> Result<Done> {
        self.check_giver(giver, &request.action)?;
        let answer = match self.store.answer::<Answer>(&request.id)? {
            Some(answer) if answer.asked == request.asked => answer,
            Some(_) => {
                return Err(Error::invalid(
                    "request",
                    "this id was used for another action",
                ));
            }
            None => {
                let answer = Answer {
                    asked: request.asked.clone(),
                    ..self.carry_out(request.action.clone())?
                };
                self.store
                    .set_answer(&request.id, &self.today.to_string(), &answer)?;
                answer
            }
        };
        let fight: Option<Fight> = answer.fight.map(|id| self.store.get(id)).transpose()?;
        fight
            .iter()
            .try_for_each(|fight| giver.check_plays(fight.hero))?;
        Ok(Done {
            id: answer.id,
            hero: answer.hero,
            fight: fight.map(|fight| fight.view(self.now)),
        })
    }

    fn check_giver(&self, giver: Giver, action: &Action) -> Result {
        use Action::*;
        match *action {
            StartFight { hero, .. }
            | Heal { hero }
            | Bench { hero, .. }
            | PayBill { hero }
            | Buy { hero, .. } => giver.check_plays(hero),
            FinishChore { fight, .. }
            | Defend { fight }
            | RunAway { fight }
            | TakeStrike { fight } => match giver {
                Giver::Hero(_) => giver.check_plays(self.store.get::<Fight>(fight)?.hero),
                _ => Ok(()),
            },
            _ if giver == Giver::GameMaster => Ok(()),
            _ => Err(Error::NeedsGameMaster),
        }
    }

    fn carry_out(&self, action: Action) -> Result<Answer> {
        use Action::*;
        let for_hero = |hero| {
            move |()| Answer {
                hero: Some(hero),
                ..Answer::default()
            }
        };
        let for_all = |()| Answer::default();
        let of_record = |id| Answer {
            id: Some(id),
            ..Answer::default()
        };
        let of_fight = |fight: Fight| Answer {
            id: Some(fight.id),
            // A win may take a quest from the others.
            hero: (!fight.is_won()).then_some(fight.hero),
            fight: Some(fight.id),
            ..Answer::default()
        };
        match action {
            StartFight { hero, target } => self.start_fight(hero, &target).map(of_fight),
            FinishChore {
                fight,
                beast,
                chore,
            } => self.play(fight, Move::Chore { beast, chore }).map(of_fight),
            Defend { fight } => self.play(fight, Move::Defend).map(of_fight),
            RunAway { fight } => self.play(fight, Move::RunAway).map(of_fight),
            TakeStrike { fight } => self.play(fight, Move::TakeStrike).map(of_fight),
            Heal { hero } => self.heal(hero).map(for_hero(hero)),
            Bench { hero, is_benched } => self.bench(hero, is_benched).map(for_hero(hero)),
            PayBill { hero } => self.pay_bill(hero).map(for_hero(hero)),
            Buy { hero, prize } => self.buy(hero, prize).map(of_record),
            SaveSettings { settings } => self.save_settings(settings).map(for_all),
            SaveHero { id, profile } => self.save_hero(id, profile).map(of_record),
            AdjustHero { hero, by } => self.adjust_hero(hero, by).map(for_hero(hero)),
            ForgiveBill { hero } => self.forgive_bill(hero).map(for_hero(hero)),
            SaveBeast { beast } => self.save(beast).map(of_record),
            SaveQuest { quest } => self.save(quest).map(of_record),
            SaveTemple { temple } => self.save(temple).map(of_record),
            SavePrize { prize } => self.save(prize).map(of_record),
            Remove { kind, id } => self.remove(kind, id).map(for_all),
            Approve { entry } => self.approve(entry).map(for_all),
            Reject { entry } => self.reject(entry).map(for_all),
            Undo { entry } => self.undo(entry).map(for_all),
            Pause { fight, is_paused } => self.pause(fight, is_paused).map(for_all),
            CallOff { fight } => self.call_off(self.store.get(fight)?, None).map(of_fight),
        }
    }
}
