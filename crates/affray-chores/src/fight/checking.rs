//! What a fight in an imported file must be, so that it can be played on or reopened.

use std::collections::BTreeSet;

use super::Fight;
use super::bout::Bout;
use super::content::{self, HERO};
use crate::check::{self, Checked};
use crate::error::{Error, Result};
use crate::limits;
use crate::model::Hero;
use crate::store::Store;

impl Checked for Fight {
    fn check(&mut self, store: Store) -> Result {
        check::exists::<Hero>("hero", self.hero, store)?;
        self.plan
            .check(store)
            .map_err(|error| error.within("plan"))?;
        self.fighter
            .profile
            .check(store)
            .map_err(|error| error.within("fighter.profile"))?;
        check::within("elapsed_ms", self.elapsed_ms, 0..=affray::limits::CLOCK)?;
        for (field, value) in [
            ("gauges.left_ms", self.gauges.left_ms),
            ("gauges.total_ms", self.gauges.total_ms),
            ("fighter.max_hp", self.fighter.max_hp),
        ] {
            check::within(field, value, 0..=limits::BALANCE)?;
        }
        self.check_done()?;
        match self.ending {
            Some(_) => Ok(()),
            None => self.check_battle(),
        }
    }
}

fn damaged(field: &str, cause: &str) -> Error {
    Error::invalid(
        field,
        format!("this fight is damaged ({cause}); take it out of the file"),
    )
}

impl Fight {
    fn checklist(&self) -> Vec<[usize; 2]> {
        let beasts = self.plan.beasts.iter().enumerate();
        beasts
            .flat_map(|(index, beast)| (0..beast.chores.len()).map(move |chore| [index, chore]))
            .collect()
    }

    /// Each chore once, a beast at a time, and the last only in a victory.
    fn check_done(&self) -> Result {
        let mut left = self.checklist();
        for chore in &self.done {
            let position = left
                .iter()
                .position(|own| own == chore && own[0] == left[0][0]);
            left.remove(
                position.ok_or_else(|| damaged("done", "its chores do not fit its checklist"))?,
            );
        }
        match left.is_empty() == self.is_won() {
            true => Ok(()),
            false => Err(damaged("done", "its chores do not fit its ending")),
        }
    }

    /// Also reads the gauges afresh, since the battle is what counts.
    fn check_battle(&mut self) -> Result {
        let battle = self
            .load_battle()
            .map_err(|error| damaged("engine", error.cause()))?;
        let skills = battle
            .actor(HERO)
            .into_iter()
            .flat_map(|hero| hero.skills());
        let unused: BTreeSet<_> = skills
            .filter(|known| known.pp == Some(1))
            .map(|known| known.skill.id.to_owned())
            .collect();
        let left = self
            .checklist()
            .into_iter()
            .filter(|chore| !self.done.contains(chore));
        if battle.outcome().is_some()
            || unused
                != left
                    .map(|[beast, chore]| content::chore_id(beast, chore))
                    .collect()
        {
            return Err(damaged("engine", "its battle does not fit its checklist"));
        }
        Bout::resume(self, self.seen_at)?.finish();
        Ok(())
    }
}
