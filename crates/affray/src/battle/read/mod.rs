//! What a game reads of a battle. All of it hangs off a [`View`].

mod actor;
mod history;
mod json;
mod reach;
mod team;
mod terrain;

pub use actor::{ActiveStatus, ActorView, AuraView, KnownSkill, ResourceView, ShownIntent};
pub use history::{PastRound, SkillUse};
pub use reach::{Reach, Zone};
pub use team::TeamView;
pub use terrain::{Terrain, TileView};

use super::state::{ActorId, Holder, TeamId};
use super::view::View;
use super::{Cause, Command, CommandError};
use crate::Ruleset;

mod sealed {
    use crate::battle::view::View;

    pub trait Key<Handle> {
        fn find(self, view: View) -> Option<Handle>;
    }
}

/// What an actor is looked up by: its id, or the handle in an event.
pub trait ActorKey: sealed::Key<ActorId> {}
impl<K: sealed::Key<ActorId>> ActorKey for K {}

/// What a team is looked up by: its id, or the handle in an event.
pub trait TeamKey: sealed::Key<TeamId> {}
impl<K: sealed::Key<TeamId>> TeamKey for K {}

impl sealed::Key<ActorId> for ActorId {
    fn find(self, view: View) -> Option<ActorId> {
        (self.index() < view.state.fighters.len()).then_some(self)
    }
}

impl<T: AsRef<str> + ?Sized> sealed::Key<ActorId> for &T {
    fn find(self, view: View) -> Option<ActorId> {
        // A past round has the definition of the present, with those who joined since.
        view.definition.find(self.as_ref())?.find(view)
    }
}

impl sealed::Key<TeamId> for TeamId {
    fn find(self, view: View) -> Option<TeamId> {
        (self.index() < view.definition.encounter.teams.len()).then_some(self)
    }
}

impl<T: AsRef<str> + ?Sized> sealed::Key<TeamId> for &T {
    fn find(self, view: View) -> Option<TeamId> {
        view.definition.find_team(self.as_ref())
    }
}

impl<'a> View<'a> {
    /// The host's id for this battle, else its encounter's.
    pub fn id(self) -> &'a str {
        &self.definition.id
    }

    /// Its encounter's name for people, or else its id.
    pub fn name(self) -> &'a str {
        self.written().name.as_deref().unwrap_or(self.id())
    }

    /// Its encounter's description, or nothing.
    pub fn description(self) -> &'a str {
        self.written().description.as_deref().unwrap_or_default()
    }

    fn written(self) -> &'a crate::pack::Encounter {
        self.definition.encounter.written(self.ruleset().pack())
    }

    /// The rules it runs on.
    pub fn ruleset(self) -> &'a Ruleset {
        &self.definition.ruleset
    }

    /// The current round, from 1.
    pub fn round(self) -> u32 {
        self.state.round
    }

    /// The round after which it is a draw.
    pub fn max_rounds(self) -> u32 {
        self.definition.encounter.max_rounds
    }

    /// The first team that a player controls, or else the first.
    pub fn party(self) -> TeamView<'a> {
        let first = TeamView {
            view: self,
            handle: TeamId::default(),
        };
        self.teams()
            .find(|team| team.control() == crate::pack::Control::Player)
            .unwrap_or(first)
    }

    /// The actor who must decide, or `None` when nobody must.
    pub fn waiting_for(self) -> Option<ActorView<'a>> {
        self.actor(self.state.phase.deciding()?)
    }

    /// Whether the battle is gathering the choices of a declared round. Any who can act may choose, or choose again, until
    /// the last has.
    pub fn is_declaring(self) -> bool {
        self.state.phase.is_declaring()
    }

    /// Says whether a command would be accepted.
    ///
    /// # Errors
    /// With the reason why it would not.
    pub fn check(self, command: &Command) -> Result<(), CommandError> {
        self.validate(command).map(drop)
    }

    /// A number that the host or a hook stored in the battle, or 0.
    pub fn variable(self, name: &str) -> i64 {
        self.state.variables.get(None, name)
    }

    /// The statuses on the whole field, such as the weather.
    pub fn statuses(self) -> impl Iterator<Item = ActiveStatus<'a>> {
        self.active_statuses(Holder::Field)
    }

    /// The resources that everyone shares.
    pub fn resources(self) -> impl Iterator<Item = ResourceView<'a>> {
        self.resources_of(Holder::Field)
    }

    /// Who gave the status that is ticking on `bearer`, or whose trigger is running, as an event with this cause is sent.
    #[doc(hidden)]
    #[inline]
    pub fn status_source(self, cause: Cause, bearer: ActorId) -> Option<ActorId> {
        let Cause::Status(status) = cause else {
            return self.state.context.held.source;
        };
        let holder = self.holder_for(bearer, status);
        let turn = if holder == Holder::Actor(bearer) {
            self.state[bearer].turns
        } else {
            self.state.turns as u32
        };
        // Several tick in the order of the list.
        let mut held = self
            .state
            .statuses_of(holder)
            .iter()
            .filter(|held| held.status == status);
        let first = held.next()?;
        held.rfind(|held| held.seen_on_turn == turn)
            .unwrap_or(first)
            .source
    }

    /// Whether a team or the field holds this status.
    #[doc(hidden)]
    pub fn is_shared(self, status: crate::StatusId) -> bool {
        self.rules_of(status).held_by != crate::pack::HeldBy::Actor
    }

    /// One actor, by id or by handle.
    pub fn actor(self, key: impl ActorKey) -> Option<ActorView<'a>> {
        key.find(self)
            .map(|handle| ActorView { view: self, handle })
    }

    /// Everyone who is or was in the battle, in the order they entered it.
    pub fn actors(self) -> impl Iterator<Item = ActorView<'a>> {
        (self.state.actors()).map(move |handle| ActorView { view: self, handle })
    }

    /// One team, by id or by handle.
    pub fn team(self, key: impl TeamKey) -> Option<TeamView<'a>> {
        key.find(self).map(|handle| TeamView { view: self, handle })
    }

    /// The teams, as listed.
    pub fn teams(self) -> impl Iterator<Item = TeamView<'a>> {
        (self.definition.teams()).map(move |handle| TeamView { view: self, handle })
    }
}
