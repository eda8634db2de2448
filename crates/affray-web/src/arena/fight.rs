//! One fight: how it stands, and playing it again on a pack that has been saved.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::process::{Launcher, Process};
use crate::problem::Problem;

pub(crate) struct Fight {
    launcher: Launcher,
    process: Process,
    has_ended: bool,
    edition: Edition,
    kept: Option<Kept>,
}

/// A pack as it is on disk at one time.
pub(crate) struct Edition {
    /// `None` for a replay, which brings its own.
    pub pack: Option<String>,
    pub revision: Option<String>,
    /// The one request that may read files.
    pub load_request: Value,
}

/// The fight as it was last played, while the pack refuses some of its commands.
struct Kept {
    replay: String,
    steps: u64,
    /// Of the fight that was cut short. Once that has been played on, these commands no longer follow it.
    mark: String,
}

/// What a page needs to know whether it is behind.
#[derive(Serialize)]
pub(crate) struct Standing {
    /// It differs whenever the pack, the step or the state does.
    mark: String,
    revision: Option<String>,
    /// How many later steps are kept for a save that takes them again.
    steps_kept: u64,
    #[serde(skip)]
    step: u64,
}

pub(super) fn gone() -> Problem {
    let message = "The server no longer has this fight.";
    Problem::new(StatusCode::NOT_FOUND, "fight_gone", message)
}

impl Fight {
    /// Its pack is yet to be [loaded](Self::load).
    pub(super) fn start(launcher: &Launcher, edition: Edition) -> Result<Self, Problem> {
        Ok(Self {
            process: Process::start(launcher).map_err(Problem::internal)?,
            launcher: launcher.clone(),
            has_ended: false,
            edition,
            kept: None,
        })
    }

    pub(super) fn load(&mut self) -> Result<(), Problem> {
        self.demand(self.edition.load_request.clone(), "invalid_pack")
            .map(drop)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn pack(&self) -> Option<String> {
        self.edition.pack.clone()
    }

    /// One request of the session protocol, and its reply.
    pub fn ask(&mut self, request: Vec<u8>) -> Result<Vec<u8>, Problem> {
        let reply = self.process.exchange(request);
        self.has_ended = reply.is_none();
        reply.ok_or_else(gone)
    }

    /// The same for a page that saw the fight at `mark`, unless it has moved on. The reply comes with the standing.
    pub fn ask_at(&mut self, mark: &str, request: Vec<u8>) -> Result<Vec<u8>, Problem> {
        let before = self.standing()?;
        if before.mark != mark {
            let message = "The fight has moved on since this page last saw it.";
            return Err(Problem::new(StatusCode::CONFLICT, "moved_on", message));
        }
        let reply = self.ask(request)?;
        // A fight that was stopped for its weight has said so in the reply.
        let standing = json!(self.standing().unwrap_or(before));
        Ok([
            format!(r#"{{"standing":{standing},"reply":"#).into(),
            reply,
            "}".into(),
        ]
        .concat())
    }

    pub fn standing(&mut self) -> Result<Standing, Problem> {
        let reply = self.ask(r#"{"op":"hash"}"#.into())?;
        let reply: Value = serde_json::from_slice(&reply).map_err(Problem::internal)?;
        let (revision, now) = (self.edition.revision.clone(), &reply["result"]);
        let (step, hash) = (
            now["step"].as_u64().unwrap_or(0),
            now["hash"].as_str().unwrap_or_default(),
        );
        let mark = format!("{}-{step}-{hash}", revision.as_deref().unwrap_or_default());
        self.kept.take_if(|kept| kept.mark != mark);
        let steps_kept = self.kept.as_ref().map_or(0, |kept| kept.steps - step);
        Ok(Standing {
            mark,
            revision,
            steps_kept,
            step,
        })
    }

    /// Gives the same seed and commands to another edition of its pack. If that fails, it goes on as it was.
    pub fn reload(&mut self, edition: Edition) -> Result<Standing, Problem> {
        let before = self.standing()?;
        if edition.revision == before.revision {
            return Ok(before);
        }
        let replay = match &self.kept {
            Some(kept) => kept.replay.clone(),
            None => {
                let saved =
                    self.demand(json!({ "op": "save", "what": "replay" }), "cannot_reload")?;
                saved.unwrap_or_default()
            }
        };
        let mut next = Self::start(&self.launcher, edition)?;
        next.load()?;
        next.demand(json!({ "op": "rerun", "save": replay }), "cannot_reload")?;
        let (steps, Standing { mark, step, .. }) =
            (before.step + before.steps_kept, next.standing()?);
        next.kept = (step < steps).then_some(Kept {
            replay,
            steps,
            mark,
        });
        *self = next;
        self.standing()
    }

    /// A request of the server's own, whose refusal is a problem with this `code`. Of a result it reads only `save`.
    fn demand(&mut self, request: Value, code: &'static str) -> Result<Option<String>, Problem> {
        #[derive(Deserialize)]
        struct Reply {
            result: Option<Saved>,
            error: Option<Refusal>,
        }
        #[derive(Deserialize)]
        struct Saved {
            save: Option<String>,
        }
        #[derive(Deserialize)]
        struct Refusal {
            message: String,
        }
        let reply = self.ask(request.to_string().into())?;
        let Reply { result, error } = serde_json::from_slice(&reply).map_err(Problem::internal)?;
        match error {
            Some(Refusal { message }) => Err(Problem::new(StatusCode::CONFLICT, code, message)),
            None => Ok(result.and_then(|result| result.save)),
        }
    }
}
