//! The battle behind `affray run`, which keeps its past only under `--record`.

use std::fs;
use std::path::Path;

use affray::replay::Timeline;
use affray::{Battle, Command, CommandError, Save, SaveError, SaveKind, Setup, Sink, Wear};

/// One encounter of a run, or the only one.
pub struct Stage<'a> {
    pub setup: &'a Setup,
    pub wear: &'a Wear,
    pub seed: u64,
}

pub enum Game<'a> {
    Plain(Box<Battle>),
    Recorded {
        timeline: Box<Timeline<Battle>>,
        path: &'a Path,
    },
}

impl<'a> Game<'a> {
    pub fn start(stage: &Stage, record: Option<&'a Path>, events: &mut impl Sink) -> Self {
        match record {
            None => Self::Plain(Box::new(
                stage.setup.start_worn(stage.wear, stage.seed, events),
            )),
            Some(path) => Self::Recorded {
                timeline: Box::new(Timeline::start(stage.setup, stage.seed, events)),
                path,
            },
        }
    }

    pub fn battle(&self) -> &Battle {
        match self {
            Self::Plain(battle) => battle,
            Self::Recorded { timeline, .. } => timeline,
        }
    }

    pub fn apply(&mut self, command: &Command, events: &mut impl Sink) -> Result<(), CommandError> {
        match self {
            Self::Plain(battle) => battle.apply(command, events),
            Self::Recorded { timeline, .. } => timeline.apply(command, events),
        }
    }

    /// Writes the recording, if there is one.
    pub fn store(&self) -> Result<(), SaveError> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Recorded { timeline, path } => timeline.replay().save().write(path),
        }
    }
}

/// Refuses a file before anyone has played. Only a write tells whether the library will take it, so an earlier
/// replay is written back and a new file is removed again: an interrupted run then leaves no false recording.
pub fn check_writable(path: &Path, setup: &Setup, seed: u64) -> Result<(), SaveError> {
    let is_new = path.symlink_metadata().is_err();
    let earlier = path.is_file().then(|| Save::read(path).ok()).flatten();
    let opening = || Timeline::start(setup, seed, &mut ()).replay();
    (earlier.filter(|save| save.kind() == SaveKind::Replay))
        .unwrap_or_else(|| opening().save())
        .write(path)?;
    if is_new {
        // If it stays, the recording replaces it.
        let _ = fs::remove_file(path);
    }
    Ok(())
}
