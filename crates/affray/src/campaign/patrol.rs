//! Monsters that wander a region's map until the party runs into one.

use std::sync::Arc;

use crate::battle::{Dice, SavedDice};
use crate::gather::Gather;
use crate::pack::{At, Map, one_of};
use crate::ruleset::space::region::Region;
use crate::save::{Save, SaveError, SaveKind, stored};
use crate::{Ruleset, SetupError};

/// The patrols of one region. The game moves the party, and calls [`tick`](Self::tick) as time passes.
///
/// ```
/// use affray::{Ruleset, campaign::Patrols};
///
/// let rules = Ruleset::from_toml(r##"
///     monster_ai = { patrol_enabled = true, patrol_step_chance = 1 }
///     actors.rat.stats.max_hp = 5
///     encounters.rats.teams = [{ id = "a", members = ["rat"] }, { id = "b", members = ["rat"] }]
///     regions.cellar = { map = "#..#", patrols.scout = { actor = "rat", at = [1, 0], encounter = "rats" } }
/// "##)?;
/// let mut patrols = Patrols::new(&rules, "cellar", 7)?;
/// assert_eq!(patrols.tick([2, 0]).unwrap().encounter, "rats");
/// patrols.remove("scout"); // once the party has won
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Patrols {
    id: String,
    region: Arc<Region>,
    /// Where each patrol of the region is, unless it was removed.
    tiles: Vec<Option<usize>>,
    dice: Dice,
}

stored! {
    struct SavedPatrols {
        region: String,
        dice: Option<SavedDice>,
        /// `None` for one that was removed.
        patrols: Map<Option<[usize; 2]>>,
    }
}

/// One patrol, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PatrolView<'a> {
    /// Its id in the region.
    pub id: &'a str,
    /// The actor to show for it.
    pub actor: &'a str,
    /// The encounter to start when the party meets it.
    pub encounter: &'a str,
    /// Its column and row.
    pub at: [usize; 2],
}

impl Patrols {
    /// Puts each patrol of a region at its origin.
    ///
    /// # Errors
    /// When the pack has no such region.
    pub fn new(rules: &Ruleset, region: &str, seed: u64) -> Result<Self, SetupError> {
        let (id, regions) = (region.to_owned(), &rules.rules().regions);
        let region = regions
            .get(region)
            .ok_or_else(|| SetupError::UnknownRegion {
                region: region.to_owned(),
                hint: one_of(region, regions.keys().map(String::as_str)),
            })?;
        Ok(Self {
            id,
            region: Arc::clone(region),
            tiles: region
                .patrols
                .iter()
                .map(|patrol| Some(patrol.origin))
                .collect(),
            dice: Dice::new(seed),
        })
    }

    /// Gives each patrol its chance of one step, and says which one then shares the party's tile.
    ///
    /// When the party has just stepped onto a patrol, nobody moves, so the two cannot slip past each other.
    pub fn tick(&mut self, party: [usize; 2]) -> Option<PatrolView<'_>> {
        if self.meeting(party).is_none() {
            (0..self.tiles.len()).for_each(|index| self.step(index));
        }
        self.meeting(party)
    }

    /// The patrol on a tile, if any.
    pub fn meeting(&self, party: [usize; 2]) -> Option<PatrolView<'_>> {
        self.all().find(|patrol| patrol.at == party)
    }

    /// The patrols that are left, by id.
    pub fn all(&self) -> impl Iterator<Item = PatrolView<'_>> {
        self.region
            .patrols
            .iter()
            .zip(&self.tiles)
            .filter_map(|(patrol, tile)| {
                Some(PatrolView {
                    id: &patrol.id,
                    actor: &patrol.actor,
                    encounter: &patrol.encounter,
                    at: self.position((*tile)?),
                })
            })
    }

    /// The region's map.
    pub fn terrain(&self) -> crate::Terrain<'_> {
        crate::Terrain(&self.region.grid)
    }

    /// Takes a patrol off the map, and says whether it was there.
    pub fn remove(&mut self, id: &str) -> bool {
        let index = self
            .region
            .patrols
            .iter()
            .position(|patrol| patrol.id == id);
        index.and_then(|index| self.tiles[index].take()).is_some()
    }

    /// Everything that is needed to go on later.
    pub fn save(&self) -> Save {
        let patrols = self.region.patrols.iter().zip(&self.tiles);
        let patrols =
            patrols.map(|(patrol, tile)| (patrol.id.clone(), tile.map(|tile| self.position(tile))));
        let saved = SavedPatrols {
            region: self.id.clone(),
            dice: Some(SavedDice(self.dice.clone())),
            patrols: patrols.gather(),
        };
        Save::new(SaveKind::Patrols, &saved)
    }

    /// Goes on from a save. A patrol that the pack has gained, or whose tile it can no longer be on, is at its
    /// origin.
    ///
    /// # Errors
    /// When the save holds no patrols, or its region or one of its patrols is gone.
    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        let saved: SavedPatrols = save.data_for(rules, SaveKind::Patrols)?;
        let dice = saved
            .dice
            .ok_or_else(|| SaveError::damaged("it has no dice"))?
            .0;
        Ok(rules.check(|checker| {
            let new = Self::new(rules, &saved.region, 0);
            let mut loaded = new
                .map_err(|gone| checker.error(At::Root.key("region"), || gone.to_string()))
                .ok()?;
            let Region { grid, patrols } = &*loaded.region;
            for (id, &at) in &saved.patrols {
                match patrols.iter().position(|patrol| patrol.id == *id) {
                    Some(index) if at.is_none_or(|at| loaded.is_in_beat(index, at)) => {
                        loaded.tiles[index] = at.map(|[x, y]| y * grid.width + x)
                    }
                    None if at.is_some() => checker.unknown(
                        At::Root.key("patrols"),
                        "patrol",
                        id,
                        patrols.iter().map(|patrol| &*patrol.id),
                    ),
                    _ => {}
                }
            }
            Some(Self { dice, ..loaded })
        })?)
    }

    fn position(&self, tile: usize) -> [usize; 2] {
        [tile % self.region.grid.width, tile / self.region.grid.width]
    }

    /// Whether a patrol may ever be on a tile.
    fn is_in_beat(&self, index: usize, [x, y]: [usize; 2]) -> bool {
        let (patrol, grid) = (&self.region.patrols[index], &self.region.grid);
        if x >= grid.width || y >= grid.height {
            return false;
        }
        let (cell, origin) = (grid.cells[y * grid.width + x], self.position(patrol.origin));
        x.abs_diff(origin[0]).max(y.abs_diff(origin[1])) <= patrol.odds.patrol_radius as usize
            && !(cell.is_wall || cell.bars_patrols())
            && cell.room == grid.cells[patrol.origin].room
    }

    fn step(&mut self, index: usize) {
        let (patrol, grid) = (&self.region.patrols[index], &self.region.grid);
        let Some(tile) = self.tiles[index].filter(|_| patrol.odds.patrols) else {
            return;
        };
        if !self.dice.comes_up(patrol.odds.patrol_step) {
            return;
        }
        let is_allowed = |&next: &usize| {
            self.is_in_beat(index, self.position(next)) && !self.tiles.contains(&Some(next))
        };
        let steps: Vec<_> = grid.neighbours(tile).filter(is_allowed).collect();
        if !steps.is_empty() {
            self.tiles[index] = Some(steps[self.dice.roll(steps.len() as u32) as usize]);
        }
    }
}

impl std::fmt::Debug for Patrols {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.all()).finish()
    }
}
