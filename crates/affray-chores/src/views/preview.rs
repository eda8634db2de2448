//! What an action would do to the heroes. It is found by carrying the action out, so it cannot disagree with the rules.

use serde::Serialize;

use super::heroes::HeroView;
use super::town::{Challenge, Standing};
use crate::action::Action;
use crate::error::Result;
use crate::house::House;
use crate::ledger::id_in;
use crate::model::{Entry, Hero, Id, Quest, Temple};

#[derive(Debug, Serialize)]
pub(crate) struct Preview {
    /// Those whom it changes.
    heroes: Vec<HeroChange>,
    /// Those for whom the quest or room of a win that is rejected or undone opens, or has chores given back.
    reopens_for: Vec<Reopening>,
}

#[derive(Debug, Serialize)]
struct HeroChange {
    before: HeroView,
    after: HeroView,
}

#[derive(Debug, Serialize)]
struct Reopening {
    hero: Id,
    /// If so, only its chores come back.
    was_open: bool,
    chores_done: usize,
}

impl House<'_> {
    /// For a transaction that is rolled back.
    pub fn preview(&self, action: Action) -> Result<Preview> {
        let source = match action {
            Action::Reject { entry } | Action::Undo { entry } => {
                self.store.get::<Entry>(entry)?.source
            }
            _ => String::new(),
        };
        let mut earlier = Vec::new();
        for hero in self.store.all::<Hero>()? {
            let challenge = self.challenge_for(hero.id, &source)?;
            earlier.push((self.hero_view(hero.clone())?, hero, challenge));
        }
        self.carry_out(action)?;
        let (mut heroes, mut reopens_for) = (Vec::new(), Vec::new());
        for (before, hero, challenge) in earlier {
            let Some(changed) = self.store.find::<Hero>(hero.id)? else {
                continue;
            };
            if changed != hero {
                let after = self.hero_view(changed)?;
                heroes.push(HeroChange { before, after });
            }
            if let Some((was, now)) = challenge.zip(self.challenge_for(hero.id, &source)?)
                && now.status == Standing::Open
                && (was.status != Standing::Open || was.chores_done != now.chores_done)
            {
                reopens_for.push(Reopening {
                    hero: hero.id,
                    was_open: was.status == Standing::Open,
                    chores_done: now.chores_done,
                });
            }
        }
        Ok(Preview {
            heroes,
            reopens_for,
        })
    }

    /// `None` unless the source is a quest of this hero's, or a room, that is still there.
    fn challenge_for(&self, hero: Id, source: &str) -> Result<Option<Challenge>> {
        let quest = self
            .store
            .find::<Quest>(id_in(source, "quest").unwrap_or(0))?;
        let temple = self
            .store
            .find::<Temple>(id_in(source, "room").unwrap_or(0))?;
        let of_quest = quest
            .filter(|quest| quest.is_for(hero))
            .map(|quest| ((quest.repeat, quest.sharing), quest.beasts));
        let of_room = temple.and_then(|temple| {
            let room = temple
                .rooms
                .iter()
                .find(|room| room.source(temple.id) == source)?;
            Some(((temple.repeat, temple.sharing), room.beasts.clone()))
        });
        let Some((rules, beasts)) = of_quest.or(of_room) else {
            return Ok(None);
        };
        let beasts = beasts
            .into_iter()
            .map(|id| self.store.get(id))
            .collect::<Result<Vec<_>>>()?;
        self.challenge(hero, source, rules, &Vec::from_iter(&beasts), None)
            .map(Some)
    }
}
