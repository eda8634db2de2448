//! The ground that a skill reaches, for drawing it.

use crate::battle::view::View;
use crate::battle::{Command, CommandError};
use crate::gather::SharedSort;
use crate::pack::{Point, TargetMode, did_you_mean};
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::space::geometry::{Band, SLACK, Spot, UNIT, UNLIMITED, real};

/// Where a skill or an item can be aimed, and what it catches.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Reach<'a> {
    /// Where a target may stand. `None` when the range has no limit.
    pub range: Option<Zone<'a>>,
    /// What the blast covers around the targets. `None` with no blast, or no target yet.
    pub blast: Option<Zone<'a>>,
}

/// The places within some distances of any of its origins, less those that walls hide or that nobody can stand on.
#[derive(Clone)]
pub struct Zone<'a> {
    view: View<'a>,
    origins: Vec<Spot>,
    band: Band,
    per_height: i32,
    needs_sight: bool,
}

impl<'a> View<'a> {
    /// The ground that a `use_skill` or `use_item` reaches, with its user at `from` or else where it stands. The
    /// command need not be legal now. Any other command, and any in a battle without positions, reaches no ground.
    ///
    /// ```
    /// let rules = affray::Ruleset::from_toml(r#"
    ///     skills.bomb = { effect = "physical", power = 5, blast = 2 }
    ///     actors.imp = { stats.max_hp = 9, skills = ["bomb"] }
    ///     encounters.hall.map = "...#."
    ///     encounters.hall.teams = [
    ///         { id = "left", members = [{ actor = "imp", at = [0, 0] }] },
    ///         { id = "right", members = [{ actor = "imp", at = [2, 0] }] },
    ///     ]
    /// "#)?;
    /// let battle = affray::Battle::start(&rules, "hall", 7, &mut ())?;
    /// let throw = affray::Command::use_skill_on("imp#1", "bomb", "imp#2");
    /// let blast = battle.view().reach(&throw, None)?.blast.unwrap();
    /// assert!(blast.holds([0.0, 0.0].into()) && !blast.holds([4.0, 0.0].into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When it names an actor, a skill or an item that is not there, or its user could not stand at `from`.
    pub fn reach(self, command: &Command, from: Option<Point>) -> Result<Reach<'a>, CommandError> {
        let (user, slot, named) = match command {
            Command::UseSkill {
                actor,
                skill,
                target,
                targets,
            } => {
                let user = self.find_actor(actor)?;
                (
                    user,
                    self.find_slot(user, skill)?,
                    target.iter().chain(targets),
                )
            }
            Command::UseItem {
                actor,
                item,
                target,
                targets,
            } => {
                let items = &self.definition.rules().items;
                let index = items.find(item).ok_or_else(|| CommandError::UnknownItem {
                    item: item.clone(),
                    hint: did_you_mean(item, items.ids()),
                })?;
                (
                    self.find_actor(actor)?,
                    &items[index],
                    target.iter().chain(targets),
                )
            }
            _ => return Ok(Reach::default()),
        };
        let skill = &*slot.skill;
        let mut targets: Vec<_> = named
            .map(|id| self.find_actor(id))
            .collect::<Result<_, _>>()?;
        if !self.definition.has_positions || !self.state[user].place.is_on_field() {
            return Ok(Reach::default());
        }
        let here = from.map_or(Ok(self.state[user].spot), |from| {
            self.check_footing(user, from)
        })?;
        let spot = |actor| {
            if actor == user {
                here
            } else {
                self.state[actor].spot
            }
        };
        let zone = |origins, band, needs_sight| Zone {
            view: self,
            origins,
            band,
            per_height: 0,
            needs_sight,
        };
        let range = Zone {
            per_height: skill.range.map_or(0, |range| range.per_height),
            ..zone(vec![here], skill.band(), skill.needs_sight)
        };
        if matches!(self.usable_now(user, slot), Ok(Fit::Charge(_))) {
            targets.clear();
        } else if skill.aim.mode != TargetMode::Single {
            let valid = self.valid_targets(user, skill.aim);
            targets = valid
                .filter(|&target| target == user || range.covers(here, spot(target)))
                .collect();
        }
        targets.retain(|&target| self.state[target].place.is_on_field());
        targets.shared_sort();
        targets.dedup();
        let centers = Vec::from_iter(targets.into_iter().map(spot));
        Ok(Reach {
            range: (range.band.max != UNLIMITED).then_some(range),
            blast: (skill.blast.filter(|_| !centers.is_empty()))
                .map(|blast| zone(centers, Band::up_to(blast.radius), true)),
        })
    }
}

impl Zone<'_> {
    /// What its distances are measured from: the user for a range, and each target for a blast.
    pub fn origins(&self) -> impl ExactSizeIterator<Item = Point> {
        self.origins.iter().map(|origin| origin.to_point())
    }

    /// The least and the greatest. On a plane nothing is hidden, so these and the origins are its whole shape.
    pub fn distances(&self) -> [f64; 2] {
        [self.band.min, self.band.max].map(real)
    }

    /// Whether someone who stood there would be in it.
    pub fn holds(&self, point: Point) -> bool {
        Spot::from_point(point)
            .is_some_and(|spot| self.origins.iter().any(|&origin| self.covers(origin, spot)))
    }

    /// On a map, the column and row of each tile that it holds, row by row.
    pub fn tiles(&self) -> Option<Vec<[usize; 2]>> {
        let grid = self.view.grid()?;
        let mut is_held = vec![false; grid.cells.len()];
        for &origin in &self.origins {
            let longest = self.band.lengthened(self.per_height, grid.height_span());
            let most = ((longest.max + SLACK) / UNIT) as usize;
            let near = |middle: i32, size: usize| {
                let middle = (middle / UNIT) as usize;
                middle.saturating_sub(most)..size.min(middle + most + 1)
            };
            for row in near(origin.y, grid.height) {
                for tile in near(origin.x, grid.width).map(|column| row * grid.width + column) {
                    is_held[tile] = is_held[tile] || self.covers(origin, grid.spot_of(tile));
                }
            }
        }
        let held = (0..is_held.len()).filter(|&tile| is_held[tile]);
        Some(
            held.map(|tile| [tile % grid.width, tile / grid.width])
                .collect(),
        )
    }

    fn covers(&self, origin: Spot, spot: Spot) -> bool {
        let drop =
            (self.view.grid()).map_or(0, |grid| grid.height_at(origin) - grid.height_at(spot));
        self.band
            .lengthened(self.per_height, drop)
            .spans(origin, spot)
            && self.view.objection(spot).is_none()
            && (!self.needs_sight || self.view.sees(origin, spot))
    }
}
