//! All that a fight takes from the household when it begins. Later edits do not reach it.

use crate::check::{self, Checked};
use crate::error::{Error, Result};
use crate::house::House;
use crate::limits;
use crate::model::{Beast, Id, Quest, Repeat, Reward, Settings, Sharing, Target, Temple, tables};
use crate::store::Store;

tables! {
    struct Plan {
        target: Target = Target::Quest { quest: 0 },
        /// The same for each fight for the same thing.
        source: String,
        title: String,
        is_test: bool,
        /// Each with the background that it is fought on.
        beasts: Vec<Beast>,
        reward: Reward,
        repeat: Repeat,
        sharing: Sharing,
        /// With `needs_approval` as it holds for this fight.
        settings: Settings,
    }
}

impl Plan {
    pub fn is_free(&self) -> bool {
        matches!(self.target, Target::Free { .. })
    }

    pub fn checklist(&self) -> Vec<String> {
        let chores = self.beasts.iter().flat_map(|beast| &beast.chores);
        chores.map(|chore| chore.name.clone()).collect()
    }

    pub fn chores(&self) -> usize {
        self.beasts.iter().map(|beast| beast.chores.len()).sum()
    }
}

impl Checked for Plan {
    fn check(&mut self, store: Store) -> Result {
        check::within("beasts", self.beasts.len(), 1..=limits::BEASTS)?;
        self.beasts
            .iter_mut()
            .try_for_each(|beast| beast.check(store))
            .map_err(|error| error.within("beasts"))?;
        self.settings
            .check(store)
            .map_err(|error| error.within("settings"))?;
        check::reward(Some(self.reward))
    }
}

impl House<'_> {
    /// `luck` picks the beast of a free fight that names none.
    pub(super) fn plan(&self, hero: Id, target: &Target, luck: u64) -> Result<Plan> {
        let plan = Plan {
            target: target.clone(),
            settings: self.settings.clone(),
            ..Plan::default()
        };
        match *target {
            Target::Quest { quest } => {
                let quest: Quest = self.store.get(quest)?;
                if !quest.is_for(hero) {
                    return Err(Error::refused(
                        "not_your_quest",
                        format!("“{}” is someone else's quest.", quest.name),
                    ));
                }
                let beasts = self.beasts(&quest.beasts, None)?;
                let needs_approval = quest.needs_approval.unwrap_or(self.settings.needs_approval);
                Ok(Plan {
                    source: quest.source(),
                    title: quest.name,
                    reward: self.reward(quest.reward, &beasts),
                    beasts,
                    repeat: quest.repeat,
                    sharing: quest.sharing,
                    settings: Settings {
                        needs_approval,
                        ..plan.settings
                    },
                    ..plan
                })
            }
            Target::Temple {
                temple,
                floor,
                x,
                y,
            } => {
                let temple: Temple = self.store.get(temple)?;
                let room = temple
                    .rooms
                    .iter()
                    .find(|room| room.place() == (floor, x, y))
                    .ok_or_else(|| Error::not_found("room"))?;
                let beasts = self.beasts(&room.beasts, room.background.as_ref())?;
                Ok(Plan {
                    source: room.source(temple.id),
                    title: room.name.clone(),
                    reward: self.reward(room.reward, &beasts),
                    beasts,
                    repeat: temple.repeat,
                    sharing: temple.sharing,
                    ..plan
                })
            }
            Target::Free {
                ref beasts,
                is_test,
                ref background,
            } => {
                let ids = if beasts.is_empty() {
                    self.pick_beast(is_test, luck)?
                } else {
                    beasts.clone()
                };
                check::all_exist::<Beast>("target.beasts", &ids, limits::BEASTS, self.store)?;
                background
                    .iter()
                    .try_for_each(|background| check::slug("target.background", background))?;
                let beasts = self.beasts(&ids, background.as_ref())?;
                let ap = if is_test {
                    0
                } else {
                    (self.settings.free_ap_per_beast * ids.len() as i64).min(limits::AMOUNT)
                };
                let listed = Vec::from_iter(ids.iter().map(Id::to_string)).join(",");
                Ok(Plan {
                    source: format!("{}:{listed}", if is_test { "test" } else { "free" }),
                    title: beasts[0].name.clone(),
                    target: Target::Free {
                        beasts: ids,
                        is_test,
                        background: background.clone(),
                    },
                    reward: Reward {
                        ap,
                        ..Reward::default()
                    },
                    settings: Settings {
                        needs_approval: false,
                        ..plan.settings
                    },
                    is_test,
                    beasts,
                    ..plan
                })
            }
        }
    }

    fn beasts(&self, ids: &[Id], background: Option<&String>) -> Result<Vec<Beast>> {
        if ids.is_empty() {
            return Err(no_beasts());
        }
        let staged = |beast: Beast| Beast {
            background: background.cloned().unwrap_or(beast.background),
            ..beast
        };
        ids.iter()
            .map(|&id| self.store.get(id).map(staged))
            .collect()
    }

    fn pick_beast(&self, is_test: bool, luck: u64) -> Result<Vec<Id>> {
        let mut beasts: Vec<Beast> = self.store.all()?;
        beasts.retain(|beast| beast.roams || is_test);
        let index = luck
            .checked_rem(beasts.len() as u64)
            .ok_or_else(no_beasts)?;
        Ok(vec![beasts[index as usize].id])
    }
}

fn no_beasts() -> Error {
    Error::refused(
        "no_beasts",
        "All is quiet: there is no beast to fight here.",
    )
}
