//! Drives a fight's battle: tells it the time, gives it the hero's moves, and turns its events into beats.

use affray::pack::Pack;
use affray::{ActorView, Battle, Command, Event, EventKind, Ruleset, Save};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::content::{self, BRACING, DEFEND, ENCOUNTER, GUARDING, HERO};
use super::{Beat, Dodge, Ending, Engine, Fight, Gauges};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) enum Move {
    Chore { beast: usize, chore: usize },
    Defend,
    RunAway,
    TakeStrike,
}

/// How the battle ended, before the household has done anything about it.
pub(super) enum Upshot {
    Won,
    Lost,
    Left(Ending),
}

/// A fight with its battle loaded and up to date.
pub(super) struct Bout<'a> {
    fight: &'a mut Fight,
    battle: Battle,
    escape: Option<Ending>,
}

fn compile(pack: &Value) -> Result<Ruleset> {
    Ruleset::new(Pack::deserialize(pack).map_err(Error::storage)?).map_err(Error::storage)
}

impl Fight {
    pub(super) fn load_battle(&self) -> Result<Battle> {
        let engine = self
            .engine
            .as_ref()
            .ok_or_else(|| Error::storage("an open fight has no battle"))?;
        let save = Save::from_json(&engine.battle).map_err(Error::storage)?;
        Battle::load(&compile(&engine.pack)?, &save).map_err(Error::storage)
    }
}

impl<'a> Bout<'a> {
    /// Starts its battle, with the chores that are `done` finished already and `spent_ms` off the clock.
    pub fn start(fight: &'a mut Fight, seed: u64, spent_ms: i64) -> Result<Self> {
        let pack = content::pack(&fight.plan, &fight.fighter);
        let battle =
            Battle::start(&compile(&pack)?, ENCOUNTER, seed, &mut ()).map_err(Error::storage)?;
        fight.engine = Some(Engine {
            pack,
            battle: String::new(),
        });
        let mut bout = Self {
            fight,
            battle,
            escape: None,
        };
        let done = std::mem::take(&mut bout.fight.done);
        done.iter()
            .try_for_each(|&[beast, chore]| bout.play(Move::Chore { beast, chore }))?;
        bout.advance(spent_ms)?;
        let beast = bout.beast_index();
        bout.fight.beats.clear();
        bout.fight.tell(Beat::Appeared {
            beast,
            is_hurt: done.iter().any(|[hurt, _]| *hurt == beast),
        });
        Ok(bout)
    }

    pub fn resume(fight: &'a mut Fight, now: Timestamp) -> Result<Self> {
        let (battle, passed) = (fight.load_battle()?, fight.unseen_ms(now));
        fight.seen_at = fight.seen_at.max(now);
        fight.elapsed_ms += passed;
        let mut bout = Self {
            fight,
            battle,
            escape: None,
        };
        bout.advance(passed)?;
        Ok(bout)
    }

    /// Writes the battle back to the fight.
    pub fn finish(self) -> Option<Upshot> {
        let (beast, clock) = (self.beast_index(), self.battle.view().clock().unwrap_or(0));
        let (hero, foe) = (
            self.battle.actor(HERO),
            self.battle.actor(&content::beast_id(beast)),
        );
        self.fight.gauges = Gauges {
            hero_hp: hero.map_or(0, ActorView::hp).into(),
            beast,
            beast_hp: foe.map_or(0, ActorView::hp).into(),
            left_ms: foe
                .and_then(ActorView::due_at)
                .map_or(0, |due_at| due_at - clock),
            total_ms: foe.and_then(ActorView::interval).unwrap_or(0),
            is_glancing: self.hero_has(GUARDING),
            is_bracing: self.hero_has(BRACING),
        };
        if let Some(engine) = &mut self.fight.engine {
            engine.battle = self.battle.save().to_json();
        }
        self.battle.outcome()?;
        Some(match self.escape {
            Some(escape) => Upshot::Left(escape),
            None if self.fight.gauges.hero_hp == 0 => Upshot::Lost,
            None if self.fight.gauges.beast_hp == 0 => Upshot::Won,
            None => Upshot::Left(Ending::SetAside {}),
        })
    }

    /// A move that has been made already does nothing, so two devices cannot make it twice.
    pub fn play(&mut self, chosen: Move) -> Result {
        let current = self.beast_index();
        match chosen {
            Move::TakeStrike => return self.land_due_strike(),
            Move::Chore { beast, chore } if self.fight.done.contains(&[beast, chore]) => {
                return Ok(());
            }
            Move::Chore { beast, chore }
                if beast != current
                    || self
                        .fight
                        .plan
                        .beasts
                        .get(beast)
                        .is_none_or(|own| chore >= own.chores.len()) =>
            {
                return Err(Error::refused(
                    "not_on_checklist",
                    "That chore is not on this beast's checklist.",
                ));
            }
            Move::Defend if self.hero_has(GUARDING) => return Ok(()),
            Move::Defend if self.fight.is_paused => {
                return Err(Error::refused(
                    "paused",
                    "The clock is paused, so no strike is coming.",
                ));
            }
            _ => self.land_owed_strike()?,
        }
        match chosen {
            _ if self.battle.outcome().is_some() => Ok(()),
            Move::Chore { beast, chore } => self.finish_chore(beast, chore),
            Move::RunAway => self.run_away(current),
            Move::Defend | Move::TakeStrike => self
                .use_skill(DEFEND, current)
                .map(|_| self.fight.tell(Beat::Defended {})),
        }
    }

    /// One that is due, and the half strike of Defend even if its second has not passed.
    pub fn land_owed_strike(&mut self) -> Result {
        let due_at = self
            .battle
            .actor(&content::beast_id(self.beast_index()))
            .and_then(ActorView::due_at);
        if let Some(due_at) = due_at.filter(|_| self.hero_has(GUARDING)) {
            self.apply(&Command::advance_clock(due_at))?;
        }
        self.land_due_strike()
    }

    fn land_due_strike(&mut self) -> Result {
        if self.battle.view().is_waiting_for_time() {
            return Ok(());
        }
        let (beast, is_glancing) = (self.beast_index(), self.hero_has(GUARDING));
        let (amount, hp) = damage(&self.apply(&Command::auto(content::beast_id(beast)))?);
        self.fight.tell(Beat::Strike {
            beast,
            amount,
            hp,
            is_glancing,
        });
        Ok(())
    }

    fn finish_chore(&mut self, beast: usize, chore: usize) -> Result {
        let (amount, hp) = damage(&self.use_skill(&content::chore_id(beast, chore), beast)?);
        self.fight.done.push([beast, chore]);
        self.fight.tell(Beat::Chore {
            beast,
            chore,
            amount,
            hp,
        });
        if hp == 0 && self.battle.outcome().is_none() {
            self.apply(&Command::swap(
                content::beast_id(beast),
                content::beast_id(beast + 1),
            ))?;
            self.fight.tell(Beat::Appeared {
                beast: beast + 1,
                is_hurt: false,
            });
        }
        Ok(())
    }

    fn run_away(&mut self, beast: usize) -> Result {
        let is_softened = self.hero_has(BRACING) || self.fight.fighter.profile.class.is_slippery();
        let events = self.use_skill(&content::run_id(beast), beast)?;
        let fighter = &self.fight.fighter;
        let avoided_by = match events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Dodged { .. }))
        {
            _ if self.fight.plan.is_free() => Some(Dodge::FreeFight),
            true if fighter.gear_dodge() >= fighter.profile.agility => Some(Dodge::Gear),
            true => Some(Dodge::Agility),
            false => (fighter.owed_misses > 0).then_some(Dodge::OwedMiss),
        };
        self.escape = Some(Ending::Escape {
            amount: damage(&events).0,
            is_softened: is_softened && avoided_by.is_none(),
            avoided_by,
        });
        Ok(())
    }

    fn use_skill(&mut self, skill: &str, beast: usize) -> Result<Vec<Event>> {
        self.apply(&Command::activate(HERO))?;
        self.apply(&Command::use_skill_on(
            HERO,
            skill,
            content::beast_id(beast),
        ))
    }

    fn advance(&mut self, milliseconds: i64) -> Result {
        self.apply(&Command::advance_clock(
            self.battle.view().clock().unwrap_or(0) + milliseconds,
        ))
        .map(drop)
    }

    fn apply(&mut self, command: &Command) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.battle
            .apply(command, &mut events)
            .map_err(Error::storage)?;
        Ok(events)
    }

    /// The one on the field: the first that has HP left, or else the last.
    fn beast_index(&self) -> usize {
        let last = self.fight.plan.beasts.len().saturating_sub(1);
        (0..last)
            .find(|&index| {
                self.battle
                    .actor(&content::beast_id(index))
                    .is_some_and(|beast| beast.hp() > 0)
            })
            .unwrap_or(last)
    }

    fn hero_has(&self, status: &str) -> bool {
        self.battle
            .actor(HERO)
            .is_some_and(|hero| hero.statuses().any(|held| held.status.id == status))
    }
}

/// The amount of the hit among these events, and the HP that it left.
fn damage(events: &[Event]) -> (i64, i64) {
    let hit = |event: &Event| match event.kind {
        EventKind::Damaged { amount, hp, .. } => Some((amount, hp.into())),
        _ => None,
    };
    events.iter().find_map(hit).unwrap_or_default()
}
