//! Seats: what a player who is not trusted may see of a battle, and do in it.

mod knowledge;
mod noting;
mod projection;

pub(crate) use knowledge::Knowledge;
pub(crate) use noting::deliver_noting;

use super::{
    ActorId, ActorKey, Battle, BattleDefinition, ComingTurn, Command, CommandError, Forecast,
    LegalActions, Reach, TeamId, View,
};
use crate::pack::{Point, one_of};

/// The place of one team's player, or of a spectator.
///
/// It sees nothing of the dice, of what others have chosen in a declared round, or of a `secret` team beyond what that has
/// shown. It gives only the commands that its own actors' menus offer. A [`Witness`](crate::narration::Witness) gives it the
/// events.
///
/// ```
/// use affray::{Battle, Command, Ruleset, Seat};
///
/// let rules = Ruleset::from_toml(r#"
///     skills.gore = { effect = "physical", power = 4 }
///     actors.ox = { stats.max_hp = 30, skills = ["gore"] }
///     actors.cat = { stats = { max_hp = 20, initiative = 5 }, skills = ["gore"] }
///     encounters.match.teams = [
///         { id = "red", members = ["cat"] },
///         { id = "blue", secret = true, members = ["ox"], bench = ["ox"] },
///     ]
/// "#)?;
/// let (mut battle, red) = (Battle::start(&rules, "match", 7, &mut ())?, Seat::team("red"));
/// let seen = battle.view().seen_from(&red)?;
/// assert_eq!(Vec::from_iter(seen.view().actors().map(|actor| actor.id())), ["cat", "ox"]);
///
/// assert_eq!(battle.admit(&red, &Command::end_battle(Some("red"))).unwrap_err().code(), "not_for_seat");
/// let command = battle.admit(&red, &Command::use_skill_on("cat", "gore", "ox"))?;
/// assert_eq!(command, Command::use_skill_on("cat", "gore", "ox#1"));
/// battle.apply(&command, &mut ())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(Option<String>);

impl Seat {
    /// In a campaign, the seat of the party, whichever team it takes over.
    pub(crate) const PARTY: &str = "party";

    /// That of the team with this id. In a campaign, `party` is the party's in every battle and between them.
    pub fn team(id: impl Into<String>) -> Self {
        Self(Some(id.into()))
    }

    /// One that belongs to no team.
    pub fn spectator() -> Self {
        Self(None)
    }

    /// The id of its team; `None` for a spectator.
    pub fn id(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub(crate) fn team_in(&self, definition: &BattleDefinition) -> Option<TeamId> {
        let id = self.id()?;
        // The id that the party's team has in one battle may be a foe's in the next.
        let other = || {
            definition
                .find_team(id)
                .filter(|&team| Some(team) != definition.party)
        };
        (definition.party.filter(|_| id == Self::PARTY)).or_else(other)
    }
}

/// A battle as one [`Seat`] sees it: as if all that is hidden from it were absent.
///
/// In a battle with a secret team it has ids and handles of its own, since `ox#1` would tell of an `ox#2`.
pub struct SeatView {
    battle: Battle,
    knowledge: Knowledge,
}

impl View<'_> {
    /// This battle as a seat sees it.
    ///
    /// # Errors
    /// When the battle has no such team.
    pub fn seen_from(self, seat: &Seat) -> Result<SeatView, CommandError> {
        match seat.id() {
            Some(id) if seat.team_in(self.definition).is_none() => Err(CommandError::UnknownTeam {
                team: id.into(),
                hint: match self.definition.find_team(id) {
                    Some(_) => "; in a campaign, the party's seat is `party`".into(),
                    None => one_of(id, Vec::from_iter(self.teams().map(|team| team.id()))),
                },
            }),
            _ => Ok(self.seen_or_watched_from(seat)),
        }
    }

    /// The same, where a seat whose team is not in this battle is a spectator.
    #[doc(hidden)]
    pub fn seen_or_watched_from(self, seat: &Seat) -> SeatView {
        let knowledge = Knowledge::of(seat.team_in(self.definition), self);
        SeatView {
            battle: projection::project(self, &knowledge),
            knowledge,
        }
    }
}

impl Battle {
    /// Checks a command that comes from a seat, and gives it with the battle's own ids, ready to be applied.
    ///
    /// # Errors
    /// When the seat's menus do not offer it. The refusal names nothing that is hidden from the seat.
    pub fn admit(&self, seat: &Seat, command: &Command) -> Result<Command, CommandError> {
        let seen = self.view().seen_from(seat)?;
        seen.check(command)?;
        let command = with_ids(command, &seen.knowledge.definition, &self.definition);
        self.check(&command)
            .map_err(|_| CommandError::HiddenRule {})?;
        Ok(command)
    }

    /// The commands with which the host answers for a team whose time is up: an `auto` for each of its actors who is
    /// being asked and has not chosen. A turn may take several
    /// decisions, so outside declared rounds ask again after applying them.
    ///
    /// # Errors
    /// When the battle has no such team.
    pub fn unanswered(&self, team: &str) -> Result<Vec<Command>, CommandError> {
        let view = self.view();
        let team = match self.definition.find_team(team) {
            None => view.seen_from(&Seat::team(team))?.knowledge.team,
            found => found,
        };
        let is_own = |actor: &ActorId| Some(view.state[*actor].team) == team;
        let asked = match view.is_declaring() {
            true => Vec::from_iter(view.yet_to_declare()),
            false if view.is_waiting_for_time() => Vec::new(),
            false => Vec::from_iter(view.state.phase.deciding()),
        };
        let own = asked.into_iter().filter(is_own);
        Ok(own.map(|actor| Command::auto(view.id_of(actor))).collect())
    }
}

impl SeatView {
    /// All that the seat can read. Ask this type, and not the view, for menus and odds.
    pub fn view(&self) -> View<'_> {
        self.battle.view()
    }

    fn is_own(&self, actor: ActorId) -> bool {
        Some(self.view().state[actor].team) == self.knowledge.team
    }

    /// The menu of the seat's actor who must decide or, failing that, of one who may act out of turn.
    pub fn legal_actions(&self) -> Option<LegalActions> {
        let view = self.view();
        let out_of_turn = || {
            let mut idle = view
                .standing()
                .filter(|&actor| !view.state.has_chosen(actor));
            idle.find(|&actor| self.is_own(actor) && view.has_menu(actor))
        };
        let awaited = view
            .state
            .phase
            .deciding()
            .filter(|&actor| self.is_own(actor));
        self.legal_actions_of(awaited.or_else(out_of_turn)?)
    }

    /// The menu of one of the seat's own actors, such as one who has chosen and may choose again.
    pub fn legal_actions_of(&self, actor: impl ActorKey) -> Option<LegalActions> {
        let view = self.view();
        let actor = Some(view.actor(actor)?.handle()).filter(|&actor| self.is_own(actor))?;
        let mut menu = view.legal_actions_of(actor)?;
        let is_own = |id: &String| {
            view.definition
                .find(id)
                .is_some_and(|actor| self.is_own(actor))
        };
        menu.ready.retain(is_own);
        menu.others.retain(is_own);
        // Only the host moves the clock.
        menu.next_due = None;
        Some(menu)
    }

    /// Says whether the seat's menus offer a command.
    ///
    /// # Errors
    /// With the reason why they do not.
    pub fn check(&self, command: &Command) -> Result<(), CommandError> {
        let id = offered_to(command).ok_or(CommandError::NotForSeat {})?;
        self.knowledge.team.ok_or(CommandError::NotForSeat {})?;
        if !self.is_own(self.view().find_actor(id)?) {
            return Err(CommandError::NotYourActor { actor: id.into() });
        }
        self.check_held(command)?;
        self.view().check(command)
    }

    /// The usual refusals would say what else the pack has.
    fn check_held(&self, command: &Command) -> Result<(), CommandError> {
        let view = self.view();
        let user = |id| Ok(view.actor(view.find_actor(id)?));
        match command {
            Command::UseSkill { actor, skill, .. }
                if user(actor)?.is_none_or(|user| user.skill(skill).is_none()) =>
            {
                Err(CommandError::SkillNotKnown {
                    actor: actor.clone(),
                    skill: skill.clone(),
                })
            }
            Command::UseItem { actor, item, .. }
                if user(actor)?
                    .is_none_or(|user| user.team().items().all(|held| held.0.id != item)) =>
            {
                Err(CommandError::OutOfStock { item: item.clone() })
            }
            _ => Ok(()),
        }
    }

    /// The odds of a command, as if what is hidden were absent.
    ///
    /// # Errors
    /// As for [`check`](Self::check).
    pub fn forecast(&self, command: &Command) -> Result<Forecast, CommandError> {
        self.check(command)?;
        self.view().forecast(command)
    }

    /// As [`View::reach`], for any skill or item that the seat can see.
    ///
    /// # Errors
    /// When it can see no such actor, skill or item.
    pub fn reach(&self, command: &Command, from: Option<Point>) -> Result<Reach<'_>, CommandError> {
        self.check_held(command)?;
        self.view().reach(command, from)
    }

    /// As [`Battle::coming_turns`]. In a declared round they come by initiative, whatever has been chosen.
    pub fn coming_turns(&self, count: usize) -> Vec<ComingTurn> {
        self.battle.coming_turns(count)
    }

    /// A command that was given to `real` for one of the seat's own actors, with the seat's ids.
    #[doc(hidden)]
    pub fn own_command(&self, command: &Command, real: View) -> Option<Command> {
        let actor = real.definition.find(offered_to(command)?)?;
        (Some(real.state[actor].team) == self.knowledge.team)
            .then(|| with_ids(command, real.definition, &self.knowledge.definition))
    }
}

/// The actor, if this is a command that a menu can offer.
fn offered_to(command: &Command) -> Option<&str> {
    match command {
        Command::UseSkill { actor, .. }
        | Command::UseItem { actor, .. }
        | Command::Move { actor, .. }
        | Command::Activate { actor }
        | Command::Swap { actor, .. }
        | Command::Capture {
            actor,
            bonus: None | Some(100),
            ..
        }
        | Command::Pass { actor } => Some(actor),
        _ => None,
    }
}

/// The same command in another definition's ids. A target that its skill does not read may be anything, and is left empty.
fn with_ids(command: &Command, from: &BattleDefinition, to: &BattleDefinition) -> Command {
    let mut command = command.clone();
    let ids: Vec<&mut String> = match &mut command {
        Command::UseSkill {
            actor,
            target,
            targets,
            ..
        }
        | Command::UseItem {
            actor,
            target,
            targets,
            ..
        } => [actor].into_iter().chain(target).chain(targets).collect(),
        Command::Swap { actor, with: other }
        | Command::Capture {
            actor,
            target: other,
            ..
        } => vec![actor, other],
        Command::Move { actor, .. } | Command::Activate { actor } | Command::Pass { actor } => {
            vec![actor]
        }
        _ => Vec::new(),
    };
    for id in ids {
        *id = from
            .find(id)
            .and_then(|actor| to.id_of(actor))
            .unwrap_or_default()
            .into();
    }
    command
}
