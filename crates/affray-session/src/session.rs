//! What a session holds, what it is allowed, and where each request goes.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use affray::ai::AiPlayer;
use affray::campaign::{Campaign, Patrols};
use affray::internal::GameState;
use affray::replay::Replay;
use affray::{Ruleset, Save, SaveKind, Seat};
use serde_json::Value;

use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::recording::{self, Recording, Watched};
use crate::replies::{self, Listing, PatrolsView, Saved};
use crate::reply::{Replier, TextReply};
use crate::request::{self, Request, SaveSubject, read_battle_command, read_command};

/// One conversation: a pack, and the battle or campaign that is being played with it.
#[derive(Clone, Default)]
pub struct Session {
    ruleset: Option<Ruleset>,
    game: Option<Game>,
    /// In the place of a game, until there is one again.
    recording: Option<Box<Recording>>,
    patrols: Option<Patrols>,
    reads_files: bool,
    is_confined: bool,
    is_closed: bool,
    #[cfg(feature = "lab")]
    lab: affray_lab::Lab,
}

impl Session {
    /// One with no pack yet. It reads no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that holds nothing and refuses everything with the code `session_closed`, for a host to put in the
    /// place of one that it has released.
    pub fn closed() -> Self {
        Self {
            is_closed: true,
            ..Self::default()
        }
    }

    /// Begins with these rules, which may use a game's own extensions. A game that is on keeps its own.
    ///
    /// ```
    /// let rules = affray::Ruleset::from_toml("name = 'Mine'")?;
    /// let mut session = affray_session::Session::new().with_ruleset(rules);
    /// assert_eq!(session.answer(r#"{"op":"pack_info"}"#)["result"]["name"], "Mine");
    /// # Ok::<(), affray::PackError>(())
    /// ```
    #[must_use]
    pub fn with_ruleset(self, ruleset: Ruleset) -> Self {
        Self {
            ruleset: Some(ruleset),
            ..self
        }
    }

    /// Lets `load_pack` take a `path`. Leave it off where requests come from someone else's machine.
    #[must_use]
    pub fn reading_files(self) -> Self {
        Self {
            reads_files: true,
            ..self
        }
    }

    /// Has the lab's requests start from these settings, such as a [watcher](affray_lab::Lab::watch) that can stop them.
    #[cfg(feature = "lab")]
    #[must_use]
    pub fn with_lab(self, lab: affray_lab::Lab) -> Self {
        Self { lab, ..self }
    }

    /// From now on it reads no files and starts no threads, so it refuses `path` and the lab's requests that play
    /// battles. The search AI gets its default budget at most, and takes one step a request.
    #[must_use]
    pub fn confined(self) -> Self {
        Self {
            is_confined: true,
            ..self
        }
    }

    /// Answers one request with `{"id","ok":true,"result"}` or `{"id","ok":false,"error"}`. A request that is
    /// refused changes nothing.
    ///
    /// ```
    /// let reply = affray_session::Session::new().answer(r#"{"id":1,"op":"view"}"#);
    /// assert_eq!(reply["ok"], false);
    /// assert_eq!(reply["error"]["code"], "no_game");
    /// ```
    pub fn answer(&mut self, request: impl AsRef<[u8]>) -> Value {
        self.text_reply(None, request.as_ref()).into_value()
    }

    /// Like [`answer`](Self::answer), but writes the reply as one line of JSON, without the line's end. A long reply
    /// then takes no memory.
    ///
    /// # Errors
    /// When `out` fails. The request may have been carried out.
    pub fn write_answer(
        &mut self,
        request: impl AsRef<[u8]>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.respond(None, request.as_ref(), out).map(drop)
    }

    /// Like [`answer`](Self::answer), but gives the reply as its text, which takes a tenth of the memory. No panic reaches
    /// the host: one is refused with the code `internal_error`, and closes the session, whose state can no longer be trusted.
    pub fn answer_as_text(&mut self, request: impl AsRef<[u8]>) -> TextReply {
        self.guarded_reply(None, request.as_ref())
    }

    /// Like [`answer_as_text`](Self::answer_as_text), for a request that comes from this seat, whatever it says itself. So a
    /// player's text can be passed on as it came.
    ///
    /// ```
    /// let mut session = affray_session::Session::new();
    /// session.answer(r#"{"op":"load_pack","built_in":"classic"}"#);
    /// session.answer(r#"{"op":"start","encounter":"dragon","seed":7}"#);
    /// let reply = session.answer_as(&affray::Seat::team("party"), r#"{"op":"save"}"#);
    /// assert_eq!(reply.error.unwrap().0, "not_for_seat");
    /// ```
    pub fn answer_as(&mut self, seat: &Seat, request: impl AsRef<[u8]>) -> TextReply {
        self.guarded_reply(Some(seat), request.as_ref())
    }

    fn guarded_reply(&mut self, seat: Option<&Seat>, request: &[u8]) -> TextReply {
        catch_unwind(AssertUnwindSafe(|| self.text_reply(seat, request))).unwrap_or_else(|panic| {
            *self = Self::closed();
            let cause = (panic.downcast_ref::<String>().map(String::as_str))
                .or(panic.downcast_ref::<&str>().copied());
            let message = format!(
                "the engine failed, and the session is closed: {}",
                cause.unwrap_or("no cause was given")
            );
            let id = &request::read(request).0;
            TextReply::written(|out| {
                Replier { id, out }.refuse(Fault::new("internal_error", message))
            })
        })
    }

    fn text_reply(&mut self, seat: Option<&Seat>, request: &[u8]) -> TextReply {
        TextReply::written(|out| self.respond(seat, request, out))
    }

    /// Gives the refusal that it wrote, if any. Not generic, so that it is compiled here and not in each caller's crate.
    fn respond(
        &mut self,
        from: Option<&Seat>,
        request: &[u8],
        out: &mut dyn Write,
    ) -> io::Result<Option<Fault>> {
        let (id, request) = request::read(request);
        let mut reply = Replier { id: &id, out };
        if self.is_closed {
            return reply.refuse(Fault::new("session_closed", "the session is closed"));
        }
        let answer =
            request.and_then(
                |(named, request)| match (from.or(named.as_ref()), request) {
                    (None, request) | (_, request @ Request::Hello {}) => {
                        self.carry_out(request, &mut reply)
                    }
                    (Some(seat), _) if named.as_ref().is_some_and(|named| named != seat) => {
                        Err(Fault::not_for_seat())
                    }
                    (Some(seat), request) => {
                        self.game_mut()?.answer_seat(seat, request, &mut reply)
                    }
                },
            );
        match answer {
            Ok(written) => written.map(|()| None),
            Err(error) => reply.refuse(error),
        }
    }

    /// It writes only once nothing can be refused any more.
    fn carry_out(&mut self, request: Request, reply: &mut Replier) -> Result<io::Result<()>> {
        use Request::*;
        self.recording.take_if(|_| self.game.is_some());
        if let Some(answer) = self
            .recording
            .as_ref()
            .and_then(|it| it.answer(&request, reply))
        {
            return answer;
        }
        Ok(match request {
            Hello {} => reply.give(&replies::Hello::new()),
            LoadPack(source) => reply
                .give(&replies::PackInfo::of(self.ruleset.insert(
                    source.compile(self.reads_files && !self.is_confined)?,
                ))),
            PackInfo {} => reply.give(&replies::PackInfo::of(self.ruleset()?)),
            Pack {} => reply.give(&self.ruleset()?.pack()),
            Start {
                encounter,
                seed,
                battle_id,
                changes,
            } => {
                let game = Game::start(self.ruleset()?, &encounter, seed, battle_id)?;
                reply.give(&self.game.insert(game).progress(0, changes))
            }
            StartCampaign { seed } => {
                let game = Game::of(Campaign::new(self.ruleset()?, seed).into());
                reply.give(&self.game.insert(game).since(0))
            }
            View {} => reply.give(&self.game()?.scene(Listing::Everyone)),
            Members { ids, from, count } => {
                let campaign = self.game()?.campaign()?;
                reply.give(&replies::members(campaign, ids.as_deref(), from, count))
            }
            LegalActions { actor: Some(actor) } if self.game()?.battle().is_err() => {
                reply.give(&self.game()?.campaign()?.legal_actions_of(&actor))
            }
            LegalActions { actor: None } => reply.give(&self.game()?.battle()?.legal_actions()),
            LegalActions { actor: Some(actor) } => {
                reply.give(&self.game()?.battle()?.legal_actions_of(&actor))
            }
            PartyActions { actor } => reply.give(&self.game()?.campaign()?.party_actions(&actor)),
            Definitions {} => {
                let definitions = self.game()?.campaign()?.ruleset().definitions();
                reply.give(definitions.unwrap_or(&Default::default()))
            }
            Check { command } => {
                let command = read_command(&command)?;
                reply.give(&self.game()?.check(&command)?)
            }
            Forecast { command } => {
                let command = read_battle_command(&command)?;
                reply.give(&self.game()?.forecast(&command)?)
            }
            Explain {} => reply.give(&self.game()?.battle()?.explain()),
            ComingTurns { count } => {
                let battle = self.game()?.battle()?;
                reply.give(&replies::coming_turns(
                    battle.view(),
                    battle.coming_turns(count),
                ))
            }
            Reach {
                commands,
                from,
                step,
            } => reply.give(&self.game()?.reach(&commands, from, step)?),
            Command { command, changes } => {
                let command = read_command(&command)?;
                let first = self.game_mut()?.command(&command)?;
                reply.give(&self.game()?.progress(first, changes))
            }
            AnswerFor { team, changes } => {
                let first = self.game_mut()?.answer_for(&team)?;
                reply.give(&self.game()?.progress(first, changes))
            }
            Ai {
                until,
                most,
                ai,
                changes,
            } => {
                let most = self
                    .allowance(ai.iter().map(|(_, player)| player))?
                    .or(most);
                let first = self.game_mut()?.play_ai(until, most, &ai)?;
                reply.give(&self.game()?.progress(first, changes))
            }
            Choose { ai } => {
                self.allowance([ai])?;
                reply.give(&self.game()?.choose(ai)?)
            }
            Undo { to_player, to_step } => reply.give(&match to_step {
                None => self.game_mut()?.undo(to_player)?,
                Some(step) if !to_player => self.game_mut()?.go_back_to(step)?,
                Some(_) => return Err(Fault::invalid("give `to_player` or `to_step`, not both")),
            }),
            Log { from, changes } => reply.give(&self.game()?.progress(from, changes)),
            Review { step } => self.game()?.review(step, |review| reply.give(review))?,
            Hash {} => reply.give(&self.game()?.hash()),
            Request::Save { what } => reply.give(&Saved {
                save: self.save(what)?.to_json_within_limits()?,
            }),
            Load { save } => self.load(affray::Save::from_json(save)?, reply)?,
            Watch { save } => {
                let replay = Replay::load(&affray::Save::from_json(save)?)?;
                self.watch(replay, reply)?
            }
            Rerun { save } => {
                let replay = Replay::load(&affray::Save::from_json(save)?)?;
                let game = Game::rerun(&replay, self.ruleset()?, replay.steps().len())?;
                reply.give(&self.game.insert(game).since(0))
            }
            StartPatrols { region, seed } => {
                let patrols = Patrols::new(self.ruleset()?, &region, seed)?;
                reply.give(&PatrolsView::of(self.patrols.insert(patrols), None))
            }
            TickPatrols { party } => {
                let patrols = self.patrols()?;
                patrols.tick(party);
                reply.give(&PatrolsView::of(patrols, Some(party)))
            }
            RemovePatrol { patrol } => {
                let patrols = self.patrols()?;
                patrols.remove(&patrol).then_some(()).ok_or_else(|| {
                    Fault::new("unknown_patrol", format!("there is no patrol `{patrol}`"))
                })?;
                reply.give(&PatrolsView::of(patrols, None))
            }
            #[cfg(feature = "lab")]
            Simulate(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Sweep(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Tune(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Compare(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Matrix(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Test(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            TuneToTests(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Playthrough(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            PlaythroughCommands(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Levels(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Worth(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            Players(request) => reply.give(&self.run_in_lab(&request)?),
            #[cfg(feature = "lab")]
            MergePlaythroughs { playthroughs } => reply.give(&crate::lab::merge(
                playthroughs,
                affray_lab::Playthrough::merge,
            )?),
            #[cfg(feature = "lab")]
            Merge { tallies } => {
                reply.give(&crate::lab::merge(tallies, affray_lab::Tally::merge)?.figures())
            }
            #[cfg(feature = "lab")]
            MergeSweeps { sweeps } => {
                reply.give(&crate::lab::merge(sweeps, affray_lab::Sweep::merge)?)
            }
        })
    }

    #[cfg(feature = "lab")]
    fn run_in_lab(&self, request: &dyn crate::lab::LabRequest) -> Result<Value> {
        if self.is_confined {
            return Err(Fault::new(
                "no_simulations",
                "this session runs no simulations",
            ));
        }
        request.run(crate::lab::guarded(&self.lab), self.ruleset()?)
    }

    /// The most steps that these players may take in one request, if that is limited.
    fn allowance(
        &self,
        players: impl IntoIterator<Item = AiPlayer>,
    ) -> Result<Option<NonZeroUsize>> {
        let budget = |player| match player {
            AiPlayer::Search { playouts, .. } => Some(playouts),
            _ => None,
        };
        let largest = players.into_iter().filter_map(budget).max();
        match largest.filter(|_| self.is_confined) {
            Some(asked) if Some(asked) > budget(AiPlayer::SEARCH) => Err(Fault::invalid(
                "this session searches with the default budget at most",
            )),
            asked => Ok(asked.map(|_| NonZeroUsize::MIN)),
        }
    }

    fn save(&mut self, what: SaveSubject) -> Result<Save> {
        Ok(match what {
            SaveSubject::Game => self.game()?.played.save(),
            SaveSubject::Replay => self.game()?.played.timeline().replay().save(),
            SaveSubject::Patrols => self.patrols()?.save(),
        })
    }

    /// A replay brings its own pack, which becomes the session's.
    fn load(&mut self, save: Save, reply: &mut Replier) -> Result<io::Result<()>> {
        let game = match save.kind() {
            SaveKind::Patrols => {
                let patrols = Patrols::load(self.ruleset()?, &save)?;
                return Ok(reply.give(&PatrolsView::of(self.patrols.insert(patrols), None)));
            }
            SaveKind::Replay => {
                let replay = Replay::load(&save)?;
                drop(save);
                let ruleset = replay.ruleset()?;
                let (game, divergence) = Game::of_replay(&replay, &ruleset)?;
                drop(replay);
                self.ruleset = Some(ruleset);
                return Ok(reply.give(&self.game.insert(game).since(0).diverging(divergence)));
            }
            _ => Game::of(GameState::load(self.ruleset()?, &save)?),
        };
        Ok(reply.give(&self.game.insert(game).since(0)))
    }

    fn watch(&mut self, replay: Replay, reply: &mut Replier) -> Result<io::Result<()>> {
        let (ruleset, watched) = recording::watch(replay)?;
        (self.ruleset, self.game) = (ruleset, None);
        Ok(match watched {
            Watched::Played(game) => reply.give(&self.game.insert(*game).since(0)),
            Watched::Recorded(recording) => reply.give(&self.recording.insert(recording).since(0)),
        })
    }

    fn ruleset(&self) -> Result<&Ruleset> {
        self.ruleset
            .as_ref()
            .ok_or_else(|| Fault::new("no_pack", "no pack is loaded; send `load_pack` first"))
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_game)
    }

    fn game_mut(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(no_game)
    }

    fn patrols(&mut self) -> Result<&mut Patrols> {
        self.patrols.as_mut().ok_or_else(|| {
            Fault::new(
                "no_patrols",
                "there are no patrols; send `start_patrols` first",
            )
        })
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Session")
            .field("reads_files", &self.reads_files)
            .field("is_confined", &self.is_confined)
            .field("is_closed", &self.is_closed)
            .finish_non_exhaustive()
    }
}

fn no_game() -> Fault {
    Fault::new(
        "no_game",
        "nothing is being played; send `start`, `start_campaign` or `load` first",
    )
}
