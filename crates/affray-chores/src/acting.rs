//! Carrying a request out: who may, which rule it goes to, and answering it again when it is repeated.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::action::{Action, Request, Role};
use crate::error::{Error, Result};
use crate::fight::{Fight, FightView, Move};
use crate::house::House;
use crate::model::Id;

/// What came of an action.
#[derive(Clone, Debug, Serialize)]
pub struct Done {
    /// Of the record that it made or changed.
    id: Option<Id>,
    /// The one hero whom it concerns; `None` when it may concern any.
    hero: Option<Id>,
    /// The fight that it was about, as it is now.
    fight: Option<FightView>,
}

impl Done {
    /// The one hero whose pages it changed, or `None` when it may have changed anyone's.
    pub fn hero(&self) -> Option<i64> {
        self.hero
    }
}

/// What is remembered of an action, to answer it again.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// Null for one that was withdrawn.
    asked: Value,
    id: Option<Id>,
    hero: Option<Id>,
    fight: Option<Id>,
}

impl House<'_> {
    pub fn act(&self, role: Role, request: &Request) -> Result<Done> {
        self.check_role(role, &request.action)?;
        let answer = match self.store.answer::<Answer>(&request.id)? {
            Some(answer) if answer.asked == request.asked => answer,
            Some(answer) if answer.asked.is_null() => {
                return Err(Error::refused("withdrawn", "That request was withdrawn."));
            }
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
            .try_for_each(|fight| role.check_plays(fight.hero))?;
        Ok(Done {
            id: answer.id,
            hero: answer.hero,
            fight: fight.map(|fight| self.fight_view(&fight)).transpose()?,
        })
    }

    /// Says whether a request was carried out. If it was not, it never will be, even if it is still on its way.
    pub fn withdraw(&self, request: &str) -> Result<bool> {
        match self.store.answer::<Answer>(request)? {
            Some(answer) => Ok(!answer.asked.is_null()),
            None => self
                .store
                .set_answer(request, &self.today.to_string(), &Answer::default())
                .map(|()| false),
        }
    }

    fn check_role(&self, role: Role, action: &Action) -> Result {
        use Action::*;
        match *action {
            StartFight { hero, .. }
            | Heal { hero }
            | Bench { hero, .. }
            | PayBill { hero }
            | Buy { hero, .. } => role.check_plays(hero),
            FinishChore { fight, .. }
            | Defend { fight }
            | RunAway { fight }
            | TakeStrike { fight } => match role {
                Role::Hero(_) => role.check_plays(self.store.get::<Fight>(fight)?.hero),
                _ => Ok(()),
            },
            _ if role == Role::GameMaster => Ok(()),
            _ => Err(Error::needs_game_master()),
        }
    }

    pub fn carry_out(&self, action: Action) -> Result<Answer> {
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
            Buy { hero, prize, price } => self.buy(hero, prize, price).map(of_record),
            SaveSettings { settings, was } => self.save_settings(settings, was).map(for_all),
            SaveHero { id, profile, was } => self.save_hero(id, profile, was).map(of_record),
            AdjustHero { hero, by } => self.adjust_hero(hero, by).map(for_hero(hero)),
            ForgiveBill { hero } => self.forgive_bill(hero).map(for_hero(hero)),
            SaveBeast { beast, was } => self.save(beast, was).map(of_record),
            SaveQuest {
                quest,
                was,
                beast,
                beast_was,
            } => {
                let own = beast.map(|beast| (*beast, beast_was.map(|was| *was)));
                self.save_quest(quest, was, own).map(of_record)
            }
            SaveTemple { temple, was } => self.save_temple(temple, was).map(of_record),
            SaveRoom { temple, room, was } => self.save_room(temple, room, was).map(of_record),
            RemoveRoom { temple, room } => self.remove_room(temple, &room).map(of_record),
            SavePrize { prize, was } => self.save(prize, was).map(of_record),
            Remove { kind, id } => self.remove(kind, id).map(for_all),
            Approve { entry } => self.approve(entry).map(for_all),
            Reject { entry } => self.reject(entry).map(for_all),
            Undo { entry } => self.undo(entry).map(for_all),
            Pause { fight, is_paused } => self.pause(fight, is_paused).map(for_all),
            CallOff { fight } => self.call_off(self.store.get(fight)?, None).map(of_fight),
        }
    }
}
