//! One team, as a game reads it.

use std::fmt;

use super::ActorView;
use crate::battle::state::TeamId;
use crate::battle::view::View;
use crate::pack::{Control, Map, Meta};
use crate::ruleset::Entry;

/// One team, as it is now.
#[derive(Clone, Copy)]
pub struct TeamView<'a> {
    pub(super) view: View<'a>,
    pub(super) handle: TeamId,
}

impl<'a> TeamView<'a> {
    fn entry(self) -> Entry<'a> {
        let team = self.view.cast.team(self.handle);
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
        self.view.cast.team(self.handle).control
    }

    /// The items that it has any of, with how many.
    pub fn items(self) -> impl Iterator<Item = (Entry<'a>, u32)> {
        (self.view.stock(self.handle)).filter_map(move |(known, count)| {
            Some((self.view.cast.ruleset.skill(known.skill.id)?, count))
        })
    }

    /// What the encounter's `scaling` has made of its stats, in percent.
    pub fn scaling_percent(self) -> i32 {
        let scaling = self.view.cast.encounter.scaling.as_ref();
        scaling
            .filter(|scaling| scaling.party != self.handle.index())
            .map_or(100, |scaling| scaling.percent)
    }

    /// Whether beating it earns anything: not when all who fought and could yield a reward have fled or been captured.
    pub fn yields_reward(self) -> bool {
        let has_fought = |actor: &ActorView| actor.place().is_on_field() || actor.hp() <= 0;
        self.actors()
            .filter(has_fought)
            .any(ActorView::yields_reward)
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
