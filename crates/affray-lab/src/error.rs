//! Why the lab would not do something.

use affray::{CommandError, PackError, SetupError};

/// Why the lab would not do something.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// An encounter cannot be started.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// An override was refused.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// A team was named that no encounter has.
    #[error(transparent)]
    Team(#[from] CommandError),
    /// A campaign refused a step of a run or a route.
    #[error(transparent)]
    Campaign(#[from] affray::campaign::CampaignError),
    /// An option makes no sense, for this reason.
    #[error("{0}")]
    InvalidOption(String),
    /// Two results do not add up, for this reason.
    #[error("cannot merge these results: {0}")]
    CannotMerge(String),
    /// In a session, its battles go on for too long.
    #[error(
        "the battles do not end: they ran past {most_events} events; look for a stalemate, or lower `max_rounds` or the search's playouts"
    )]
    #[non_exhaustive]
    Endless {
        /// The limit.
        most_events: usize,
    },
    /// The system would not start a thread.
    #[error("cannot start the threads: {0}")]
    ThreadStart(#[source] std::io::Error),
}

pub(crate) type Result<T, E = LabError> = std::result::Result<T, E>;

impl LabError {
    /// A name for this kind of error that never changes.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Setup(inner) => inner.code(),
            Self::Pack(inner) => inner.code(),
            Self::Team(inner) => inner.code(),
            Self::Campaign(inner) => inner.code(),
            Self::InvalidOption(_) => "invalid_option",
            Self::CannotMerge(_) => "cannot_merge",
            Self::Endless { .. } => "endless_battle",
            Self::ThreadStart(_) => "thread_start",
        }
    }
}

pub(crate) fn invalid<T>(cause: impl Into<String>) -> Result<T> {
    Err(LabError::InvalidOption(cause.into()))
}
