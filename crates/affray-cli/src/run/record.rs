//! The battle behind `affray run`, which keeps its past only under `--record`.

use std::path::Path;

use affray::replay::Timeline;
use affray::{Battle, Command, CommandError, Save, SaveError, SaveKind, Setup, Sink};

use super::Stage;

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

/// Tries a write before anyone has played. An earlier replay is written back, so that it outlives a run
/// that is interrupted.
pub fn check_writable(path: &Path, setup: &Setup, seed: u64) -> Result<(), SaveError> {
    let earlier = path.is_file().then(|| Save::read(path).ok()).flatten();
    let opening = || Timeline::start(setup, seed, &mut ()).replay();
    (earlier.filter(|save| save.kind() == SaveKind::Replay))
        .unwrap_or_else(|| opening().save())
        .write(path)
}
