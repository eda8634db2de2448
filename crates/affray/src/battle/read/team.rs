//! One team, as a game reads it.

use std::fmt;

use super::{ActiveStatus, ActorView, ResourceView};
use crate::battle::state::{Fighter, Holder, Place, TeamId};
use crate::battle::view::View;
use crate::pack::{Control, Map, Meta, Objective};
use crate::ruleset::Entry;

/// One team, as it is now.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let pests = battle.team("pests").unwrap();
/// assert_eq!(pests.actors().filter(|actor| actor.is_standing()).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct TeamView<'a> {
    pub(super) view: View<'a>,
    pub(super) handle: TeamId,
}

impl<'a> TeamView<'a> {
    fn entry(self) -> Entry<'a> {
        let team = self.view.definition.team(self.handle);
        Entry::new(&team.id, &team.name, &team.description, &team.meta)
    }

    /// The handle that events use for it.
    pub fn handle(self) -> TeamId {
        self.handle
    }

    /// Its id.
    pub fn id(self) -> &'a str {
        self.entry().id
    }

    /// Its name for people, or else its id.
    pub fn name(self) -> &'a str {
        self.entry().name
    }

    /// Its description, or nothing.
    pub fn description(self) -> &'a str {
        self.entry().description
    }

    /// Whatever the pack put in its `meta` table.
    pub fn meta(self) -> &'a Map<Meta> {
        self.entry().meta
    }

    /// Who is meant to decide for it. The battle takes commands for any team.
    pub fn control(self) -> Control {
        self.view.definition.team(self.handle).control
    }

    /// Whether other [seats](crate::Seat) see only what it has shown.
    pub fn is_secret(self) -> bool {
        self.view.definition.team(self.handle).is_secret
    }

    /// Its ways to win besides being the last team standing, as they were written.
    pub fn objectives(self) -> &'a [Objective] {
        &self.view.written().teams[self.handle.index()].objectives
    }

    /// The items that it has any of, with how many.
    pub fn items(self) -> impl Iterator<Item = (Entry<'a>, u32)> {
        (self.view.stock(self.handle)).filter_map(move |(known, count)| {
            Some((self.view.definition.ruleset.skill(known.skill.id)?, count))
        })
    }

    /// The statuses that it holds as a team, in the order they were first applied.
    pub fn statuses(self) -> impl Iterator<Item = ActiveStatus<'a>> {
        self.view.active_statuses(Holder::Team(self.handle))
    }

    /// The resources that its actors share.
    pub fn resources(self) -> impl Iterator<Item = ResourceView<'a>> {
        self.view.resources_of(Holder::Team(self.handle))
    }

    /// What the encounter's `scaling` has made of its stats, in percent.
    pub fn scaling_percent(self) -> i32 {
        let scaling = self.view.definition.encounter.scaling.as_ref();
        scaling
            .filter(|scaling| scaling.party != self.handle.index())
            .map_or(100, |scaling| scaling.percent)
    }

    /// Whether beating it earns the encounter's rewards: not when all who fought and could yield one have run off.
    pub fn yields_reward(self) -> bool {
        let is_beaten = |fighter: &Fighter| match fighter.place {
            Place::Standing | Place::Downed | Place::Captured => true,
            Place::Benched => fighter.hp <= 0,
            Place::Left | Place::Fled => false,
        };
        let mut fighters = self.view.state.fighters.iter();
        fighters.any(|fighter| {
            fighter.team == self.handle && !fighter.is_worthless && is_beaten(fighter)
        })
    }

    /// Its actors, wherever they are.
    pub fn actors(self) -> impl Iterator<Item = ActorView<'a>> {
        (self.view.actors()).filter(move |actor| actor.team().handle == self.handle)
    }
}

impl fmt::Debug for TeamView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Team")
            .field("id", &self.id())
            .finish_non_exhaustive()
    }
}
