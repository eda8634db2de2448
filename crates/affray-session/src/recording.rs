//! A replay that is being watched and does not play as it was recorded, to its end.

use std::io;

use affray::Ruleset;
use affray::internal::{Playback, recorded_pack};
use affray::replay::{Replay, ReplayError};
use serde::Serialize;
use serde_json::{Value, json};

use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::replies::{Review, Saved, Scene, Step, StepEvents};
use crate::reply::Replier;
use crate::request::{Request, SaveSubject};

#[derive(Clone)]
pub(crate) struct Recording {
    replay: Replay,
    /// The steps before `first_recorded`, which play as they did.
    played: Option<Game>,
    first_recorded: usize,
    playback: Playback,
    divergence: Value,
}

/// A replay that has been opened to be watched.
pub(crate) enum Watched {
    Played(Box<Game>),
    Recorded(Box<Recording>),
}

/// A [`Progress`](crate::replies::Progress) whose scene is put together from the events.
#[derive(Serialize)]
pub(crate) struct RecordedProgress<'a> {
    steps: Vec<Step<'a>>,
    scene: Value,
    divergence: &'a Value,
}

/// With the replay's own pack, if that loads.
pub(crate) fn watch(replay: Replay) -> Result<(Option<Ruleset>, Watched)> {
    let (ruleset, played, divergence) = match replay.ruleset() {
        Err(divergence) => (None, None, divergence),
        Ok(ruleset) => match Game::of_replay(&replay, &ruleset) {
            Ok((game, None)) => return Ok((Some(ruleset), Watched::Played(game.into()))),
            Ok((game, Some(divergence))) => (Some(ruleset), Some(game), divergence),
            // Even its start may be refused.
            Err(fault) => {
                let divergence = replay
                    .verify(&ruleset)
                    .err()
                    .filter(|cause| cause.step().is_none());
                (Some(ruleset), None, divergence.ok_or(fault)?)
            }
        },
    };
    if replay.steps().is_empty() {
        return Err(divergence.into());
    }
    let recording = Recording {
        first_recorded: ReplayError::step(&divergence).unwrap_or(0),
        playback: Playback::new(&replay)?,
        divergence: json!(divergence),
        played,
        replay,
    };
    Ok((ruleset, Watched::Recorded(Box::new(recording))))
}

impl Recording {
    /// `None` for a request that is not about it.
    pub fn answer(&self, request: &Request, reply: &mut Replier) -> Option<Result<io::Result<()>>> {
        Some(match *request {
            Request::Log { from, .. } => Ok(reply.give(&self.since(from))),
            Request::View {} => Ok(reply.give(&self.scene(self.last()))),
            Request::Review { step } => self.review(step, reply),
            Request::Reach {
                ref commands,
                from,
                step,
            } => match self.played_at(step.unwrap_or(self.last())) {
                Some(game) => game.reach(commands, from, step).map(|all| reply.give(&all)),
                None => Err(Fault::new(
                    "only_recorded",
                    "this step is shown as recorded, so its rules cannot be asked",
                )),
            },
            Request::Pack {} => Ok(reply.give(recorded_pack(&self.replay))),
            Request::Save {
                what: SaveSubject::Replay,
            } => (self.replay.save().to_json_within_limits())
                .map(|save| reply.give(&Saved { save }))
                .map_err(Fault::from),
            _ => return None,
        })
    }

    fn last(&self) -> usize {
        self.replay.steps().len() - 1
    }

    fn played_at(&self, step: usize) -> Option<&Game> {
        self.played.as_ref().filter(|_| step < self.first_recorded)
    }

    pub fn since(&self, first: usize) -> RecordedProgress<'_> {
        let played = self.played_at(first).map(|game| game.since(first).steps);
        let recorded = self
            .replay
            .steps()
            .iter()
            .enumerate()
            .skip(first.max(self.first_recorded));
        let recorded = recorded.map(|(number, step)| Step {
            number,
            command: step.command.as_ref(),
            events: StepEvents::Recorded(&step.events),
            changes: None,
            lines: &self.playback.lines()[number],
        });
        RecordedProgress {
            steps: played.into_iter().flatten().chain(recorded).collect(),
            scene: self.scene(self.last()),
            divergence: &self.divergence,
        }
    }

    fn review(&self, step: usize, reply: &mut Replier) -> Result<io::Result<()>> {
        if let Some(game) = self.played_at(step) {
            return game.review(step, |review| reply.give(review));
        } else if step > self.last() {
            return Err(Fault::unknown_step(step, self.last()));
        }
        let mut review = json!(Review {
            scene: Scene::recorded(step, None),
            explanation: None
        });
        review["scene"] = self.scene(step);
        Ok(reply.give(&review))
    }

    fn scene(&self, step: usize) -> Value {
        let still = self.playback.battle(step);
        let mut scene = json!(Scene::recorded(step, still.as_ref()));
        scene["battle"] = still.map(|still| still.battle).into();
        scene
    }
}
