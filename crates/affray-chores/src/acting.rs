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
struct Answer {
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
            fight: fight.map(|fight| fight.view(self.now)),
        })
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
            _ => Err(Error::refused(
                "needs_game_master",
                "Only the Game Master can do that.",
            )),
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
