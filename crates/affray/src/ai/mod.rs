//! Players for any pack: one who only attacks, a novice, a greedy one, an ordinary player and an expert.
//!
//! Each gives ordinary commands, so a replay needs none of them. Each rolls dice of its own, which come
//! from a seed and the moment of the battle, and none can see the battle's.
//!
//! ```
//! use affray::ai::{AiPlayer, AiPlayers};
//! use affray::{Battle, Ruleset};
//!
//! let rules = Ruleset::from_toml(r#"
//!     skills.nip = { effect = "physical", power = 1 }
//!     skills.bite = { effect = "physical", power = 9 }
//!     actors.dog = { stats.max_hp = 12, skills = ["nip", "bite"] }
//!     actors.rat = { stats.max_hp = 18, skills = ["bite"] }
//!     encounters.cellar.teams = [{ id = "party", members = ["dog"] }, { id = "pests", members = ["rat"] }]
//! "#)?;
//! let players = AiPlayers::new().with("party", AiPlayer::SEARCH);
//! let mut battle = Battle::start(&rules, "cellar", 7, &mut ())?;
//! while let Some(command) = players.choose(&battle, 7) {
//!     battle.apply(&command, &mut ())?;
//! }
//! assert_eq!(battle.actor("rat").unwrap().hp(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attack;
mod greedy;
mod random;
mod search;

use serde::{Deserialize, Serialize};

use crate::battle::{Action, Dice};
pub use crate::pack::tables::ai_player::{AiPlayer, ParseAiPlayerError};
use crate::pack::{Map, one_of};
use crate::{ActorId, Battle, Command, CommandError, Outcome, Sink, View};

impl AiPlayer {
    /// A legal command for the awaited actor, or `None` once the battle has ended. The same seed at the same
    /// moment gives the same command.
    pub fn choose(self, battle: &Battle, seed: u64) -> Option<Command> {
        self.choose_metered(battle, seed, &mut ())
    }

    /// The same, with the events of a search's playouts going to `meter`, which can cut it short.
    #[doc(hidden)]
    pub fn choose_metered(
        self,
        battle: &Battle,
        seed: u64,
        meter: &mut dyn Sink,
    ) -> Option<Command> {
        let (view, actor) = (battle.view(), battle.waiting_for()?.handle());
        Some(view.command_for(
            actor,
            &self.decide(view, actor, seed, &mut Default::default(), meter),
        ))
    }

    fn decide(
        self,
        view: View,
        actor: ActorId,
        seed: u64,
        greedy: &mut greedy::Greedy,
        meter: &mut dyn Sink,
    ) -> Action {
        let dice = || {
            let (state, turn) = (view.state, &view.state.turn);
            let is_open = u64::from(state.phase.is_about_turn());
            let step = u64::from(turn.steps) << 2 | u64::from(view.has_moved()) << 1 | is_open;
            Dice::derived(
                seed,
                state.turns << 24 | (actor.index() as u64) << 12 | step,
            )
        };
        match self {
            Self::Rules => None,
            Self::Attack => attack::choose(view, actor),
            Self::Greedy => greedy.choose(view, actor),
            Self::Random => random::choose(view, actor, &mut dice()),
            Self::Search { playouts } => {
                search::choose(view, actor, playouts.get(), &mut dice(), meter)
            }
        }
        .unwrap_or(Action::Auto(actor))
    }
}

/// Who plays each team, by its id. A team that is not named follows its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AiPlayers(Map<AiPlayer>);

impl AiPlayers {
    /// Every team follows its rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a player take one team.
    #[must_use]
    pub fn with(mut self, team: impl Into<String>, player: AiPlayer) -> Self {
        self.0.insert(team.into(), player);
        self
    }

    /// Who plays a team.
    pub fn of(&self, team: &str) -> AiPlayer {
        self.0.get(team).copied().unwrap_or_default()
    }

    /// Every team that was given a player, by id, even if that is [`AiPlayer::Rules`].
    pub fn iter(&self) -> impl Iterator<Item = (&str, AiPlayer)> {
        self.0.iter().map(|(team, &player)| (team.as_str(), player))
    }

    /// Whether every team follows its rules.
    pub fn is_all_rules(&self) -> bool {
        self.0.values().all(|&player| player == AiPlayer::Rules)
    }

    /// Checks that each team that is named is one of `teams`.
    ///
    /// # Errors
    /// With the first that is not.
    pub fn check<'a>(&self, teams: impl IntoIterator<Item = &'a str>) -> Result<(), CommandError> {
        let teams = Vec::from_iter(teams);
        match self.0.keys().find(|team| !teams.contains(&team.as_str())) {
            Some(team) => Err(CommandError::UnknownTeam {
                team: team.clone(),
                hint: one_of(team, teams),
            }),
            None => Ok(()),
        }
    }

    /// What the player of the awaited actor's team does; see [`AiPlayer::choose`].
    pub fn choose(&self, battle: &Battle, seed: u64) -> Option<Command> {
        self.of(battle.waiting_for()?.team().id())
            .choose(battle, seed)
    }

    /// Plays to the end, as applying each command of [`choose`](Self::choose) would.
    #[inline]
    pub fn play_out(&self, battle: &mut Battle, seed: u64, events: &mut impl Sink) -> Outcome {
        self.play_out_metered(battle, seed, events, &mut ())
    }

    /// The same, with a `meter` as for [`AiPlayer::choose_metered`].
    #[doc(hidden)]
    #[inline]
    pub fn play_out_metered(
        &self,
        battle: &mut Battle,
        seed: u64,
        events: &mut impl Sink,
        meter: &mut dyn Sink,
    ) -> Outcome {
        if !self.0.is_empty() && !self.is_all_rules() {
            self.play_by_commands(battle, seed, events, meter);
        }
        battle.play_out(events)
    }

    fn play_by_commands(
        &self,
        battle: &mut Battle,
        seed: u64,
        events: &mut dyn Sink,
        meter: &mut dyn Sink,
    ) {
        let players = Vec::from_iter(battle.teams().map(|team| self.of(team.id())));
        let mut greedy = greedy::Greedy::default();
        while let Some(actor) = battle.waiting_for() {
            let player = players[actor.team().handle().index()];
            let action = player.decide(battle.view(), actor.handle(), seed, &mut greedy, meter);
            battle.perform(action, events);
        }
    }
}

impl<T: Into<String>> FromIterator<(T, AiPlayer)> for AiPlayers {
    fn from_iter<I: IntoIterator<Item = (T, AiPlayer)>>(players: I) -> Self {
        players
            .into_iter()
            .fold(Self::new(), |all, (team, player)| all.with(team, player))
    }
}
