//! What the workbench's pages ask for: one line of JSON in, and one out. `affray serve` runs it in a process, and the
//! standalone page in a worker, so both give the same answers. It is for Affray's own pages, and may change in any release.
//!
//! A request with a `task` is the workbench's. Any other is of the session protocol, which is how the arena plays.
//! Edits live in the page, and come with each task as `set`.

mod fault;
mod game;
mod numbers;
mod study;
#[cfg(target_family = "wasm")]
mod wasm;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use affray_lab::Lab;
use affray_session::Session;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use fault::{Fault, Result};
use game::{Game, Location};
use study::{Question, Study};

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case", deny_unknown_fields)]
enum Task {
    /// Adds to the files that `open` will read, each part in Base64. A long file comes in several.
    Copy { parts: Vec<(PathBuf, String)> },
    /// Loads a built-in pack, or what was copied to `path`, or else what it was given on disk.
    Open {
        built_in: Option<String>,
        path: Option<PathBuf>,
    },
    /// Gives the numbers that bear on an encounter, entry by entry.
    Numbers { encounter: String },
    /// Gives where each of these numbers is written, or `null` for one that is not.
    Places { paths: Vec<String> },
    /// Gives each file that these values change, and of a built-in pack all.
    Files { values: Vec<(String, String)> },
    /// Puts a question to the lab.
    Study { question: Question, of: Study },
    /// Has the session begin the battle or the playthrough of one seed.
    Stage { seed: u64, of: Study },
}

/// One game, and the battle of it that the arena shows.
pub struct Workbench {
    on_disk: Option<PathBuf>,
    copied: BTreeMap<PathBuf, Vec<u8>>,
    game: Option<Game>,
    lab: Lab,
    session: Session,
}

impl Workbench {
    /// It reads nothing from disk but `on_disk`. During long work, `tell` gets lines of `{"progress":…}`.
    pub fn new(on_disk: Option<PathBuf>, tell: impl Fn(String) + Send + Sync + 'static) -> Self {
        let lab = Lab::new().watch(move |progress| {
            let progress = json!({ "battles": progress.battles, "planned": progress.planned });
            tell(json!({ "progress": progress }).to_string());
            ControlFlow::Continue(())
        });
        Self {
            on_disk,
            copied: BTreeMap::new(),
            game: None,
            lab,
            session: Session::new(),
        }
    }

    /// Answers as the session protocol does, with `ok` and a `result` or an `error`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        #[derive(Deserialize)]
        struct Head {
            task: Option<IgnoredAny>,
        }
        if !serde_json::from_slice(request).is_ok_and(|head: Head| head.task.is_some()) {
            return self.session.answer_as_text(request).json;
        }
        let task = serde_json::from_slice(request).map_err(Fault::invalid);
        match task.and_then(|task| self.carry_out(task)) {
            Ok(result) => json!({ "ok": true, "result": result }),
            Err(Fault(error)) => json!({ "ok": false, "error": error }),
        }
        .to_string()
    }

    fn carry_out(&mut self, task: Task) -> Result<Value> {
        let game = (self.game.as_ref()).ok_or_else(|| Fault::invalid("no game is open"));
        match task {
            Task::Copy { parts } => {
                for (path, part) in parts {
                    let file = self.copied.entry(path).or_default();
                    BASE64_STANDARD
                        .decode_vec(part, file)
                        .map_err(Fault::invalid)?;
                }
                Ok(Value::Null)
            }
            Task::Open { built_in, path } => {
                let location = match (built_in, path, &self.on_disk) {
                    (Some(name), ..) => Location::BuiltIn(name),
                    (_, Some(path), _) => Location::Copy(path, std::mem::take(&mut self.copied)),
                    (.., Some(path)) => Location::Disk(path.clone()),
                    _ => return Err(Fault::invalid("name a game to open")),
                };
                self.game.insert(Game::open(location)?).describe()
            }
            Task::Numbers { encounter } => Ok(numbers::of_encounter(game?, &encounter)),
            Task::Places { paths } => Ok(numbers::places(game?, &paths)),
            Task::Files { values } => game?.files_with(&values),
            Task::Study { question, of } => of.answer(&question, game?, self.lab.clone()),
            Task::Stage { seed, of } => {
                self.session = of.stage(game?, seed)?;
                Ok(Value::Null)
            }
        }
    }
}
