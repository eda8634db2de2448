//! The battle behind `affray run`, which keeps its past only under `--record`.

use std::fs;
use std::path::Path;

use affray::internal::Budget;
use affray::replay::Timeline;
use affray::{Battle, Command, CommandError, Save, SaveError, SaveKind, Setup, Sink, limits};

use crate::failure::Failure;

pub enum Game<'a> {
    Plain(Box<Battle>),
    Recorded {
        timeline: Box<Timeline<Battle>>,
        path: &'a Path,
        /// The room that is left in the file.
        room: Budget,
    },
}

impl<'a> Game<'a> {
    pub fn start(
        setup: &Setup,
        seed: u64,
        record: Option<&'a Path>,
        events: &mut impl Sink,
    ) -> Result<Self, Failure> {
        let Some(path) = record else {
            let battle = setup.start(seed, events);
            return Ok(Self::Plain(Box::new(battle)));
        };
        let budget = Budget::new(limits::SAVE_BYTES);
        let timeline =
            Timeline::start_within(setup, seed, events, &budget).map_err(|_| too_long(path))?;
        let room = Budget::new(limits::SAVE_BYTES);
        room.spend(bytes_of(timeline.ruleset().pack()) + bytes_of(&timeline.steps()[0]));
        Ok(Self::Recorded {
            timeline: Box::new(timeline),
            path,
            room,
        })
    }

    pub fn battle(&self) -> &Battle {
        match self {
            Self::Plain(battle) => battle,
            Self::Recorded { timeline, .. } => timeline,
        }
    }

    pub fn into_battle(self) -> Battle {
        match self {
            Self::Plain(battle) => *battle,
            recorded => recorded.battle().clone(),
        }
    }

    pub fn apply(&mut self, command: &Command, events: &mut impl Sink) -> Result<(), CommandError> {
        match self {
            Self::Plain(battle) => battle.apply(command, events),

            Self::Recorded { timeline, room, .. } => {
                let budget = Budget::new(limits::SAVE_BYTES);
                let applied = timeline.apply_within(command, events, &budget);
                match timeline.steps().last().filter(|_| applied.is_ok()) {
                    Some(step) => room.spend(bytes_of(step) + 1),
                    None => budget.is_overspent() && room.spend(limits::SAVE_BYTES),
                };
                applied
            }
        }
    }

    /// Refuses a recording as soon as it has outgrown its file.
    pub fn check_room(&self) -> Result<(), Failure> {
        match self {
            Self::Recorded { path, room, .. } if room.is_overspent() => Err(too_long(path)),
            _ => Ok(()),
        }
    }

    /// Writes the recording, if there is one that fits.
    pub fn store(&self) -> Result<(), SaveError> {
        match self {
            Self::Recorded {
                timeline,
                path,
                room,
            } if !room.is_overspent() => timeline.replay().save().write(path),
            _ => Ok(()),
        }
    }
}

fn bytes_of(part: &impl serde::Serialize) -> usize {
    serde_json::to_vec(part).map_or(0, |text| text.len())
}

fn too_long(path: &Path) -> Failure {
    Failure::Input(format!(
        "{} was not written, and the battle was stopped: a replay may hold {} MiB; lower `max_rounds`, or run without --record",
        path.display(),
        limits::SAVE_BYTES >> 20
    ))
}

/// Refuses a file before anyone has played. Only a write tells whether the library will take it, so an earlier
/// replay is written back and a new file is removed again: an interrupted run then leaves no false recording.
pub fn check_writable(path: &Path, setup: &Setup, seed: u64) -> Result<(), SaveError> {
    let is_new = path.symlink_metadata().is_err();
    let earlier = path.is_file().then(|| Save::read(path).ok()).flatten();
    // Cut short, since any replay will do.
    let opening = || Timeline::from(setup.start(seed, &mut Budget::new(0).meter(&mut ()))).replay();
    (earlier.filter(|save| save.kind() == SaveKind::Replay))
        .unwrap_or_else(|| opening().save())
        .write(path)?;
    if is_new {
        // If it stays, the recording replaces it.
        let _ = fs::remove_file(path);
    }
    Ok(())
}
