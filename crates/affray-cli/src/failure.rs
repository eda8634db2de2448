//! Why a command stopped early, and how that is told.

use std::io;
use std::process::ExitCode;

use affray::pack::{Diagnostic, Severity};
use affray::{PackError, SaveError, SetupError};
use affray_lab::LabError;

use crate::terminal;
use crate::wording::counted;

pub enum Failure {
    /// A pack was refused.
    Pack {
        listed: Vec<Diagnostic>,
        unlisted: usize,
    },
    /// Other bad input, by its cause.
    Input(String),
    /// A line of a script did not parse, or its command was refused.
    Script {
        /// As `file:line`.
        place: String,
        message: String,
        code: &'static str,
    },
    /// Standard output could not be written. A failure to read is `Input`, and names its file.
    Output(io::Error),
    /// Ctrl-C stopped the lab, which has shown what it had.
    Interrupted,
}

/// The exit status that a shell gives a program which Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

impl Failure {
    /// Prints the cause on standard error.
    pub fn report(self) -> ExitCode {
        match self {
            // Whoever was reading has all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => terminal::error(&format!("cannot write the output: {error}")),
            Self::Interrupted => {
                terminal::note("Interrupted: these are the figures so far.");
                return INTERRUPTED.into();
            }
            Self::Input(cause) => terminal::error(&cause),
            Self::Script {
                place,
                message,
                code,
            } => terminal::note(&format!("{place}: {message} [{code}]")),
            Self::Pack { listed, unlisted } => report_pack(&listed, unlisted),
        }
        ExitCode::FAILURE
    }
}

fn report_pack(listed: &[Diagnostic], unlisted: usize) {
    listed.iter().for_each(terminal::diagnostic);
    let warnings = (listed.iter())
        .filter(|diagnostic| diagnostic.severity == Severity::Warning)
        .count();
    let errors = counted(listed.len() - warnings + unlisted, "error");
    let warnings = counted(warnings, "warning");
    terminal::note(&match unlisted {
        0 => format!("The pack was refused: {errors}, {warnings}."),
        unlisted => {
            format!("The pack was refused: at least {errors} ({unlisted} not listed), {warnings}.")
        }
    });
}

impl From<PackError> for Failure {
    fn from(error: PackError) -> Self {
        Self::Pack {
            listed: error.diagnostics().to_vec(),
            unlisted: error.unlisted(),
        }
    }
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Self {
        match error {
            LabError::Pack(error) | LabError::Setup(SetupError::Invalid(error)) => error.into(),
            other => Self::Input(other.to_string()),
        }
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
