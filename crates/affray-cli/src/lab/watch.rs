//! Shows that the lab is at work, and lets Ctrl-C stop it with what it has.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use affray_lab::{Lab, LabError};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, INTERRUPTED};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn watched<T>(
    battles: Option<u64>,
    lab: Lab,
    work: impl FnOnce(&Lab) -> Result<T, LabError>,
) -> Result<T, Failure> {
    for signal in [SIGINT, SIGTERM] {
        // A second one ends the program, since a single battle may take long to finish.
        flag::register_conditional_shutdown(
            signal,
            INTERRUPTED.into(),
            Arc::clone(&IS_INTERRUPTED),
        )
        .and_then(|_| flag::register(signal, Arc::clone(&IS_INTERRUPTED)))
        .map_err(|error| Failure::Input(format!("cannot listen for Ctrl-C: {error}")))?;
    }
    let bar = progress_bar(battles);
    let moved = bar.clone();
    let done = work(&lab.watch(move |battles| {
        moved.inc(battles);
        if IS_INTERRUPTED.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }));
    bar.finish_and_clear();
    Ok(done?)
}

/// For after the results have been shown.
pub fn ending() -> Result<(), Failure> {
    if IS_INTERRUPTED.load(Relaxed) {
        Err(Failure::Interrupted)
    } else {
        Ok(())
    }
}

/// It draws on standard error, and only when that is a terminal.
fn progress_bar(battles: Option<u64>) -> ProgressBar {
    let (bar, template) = match battles {
        Some(battles) => (
            ProgressBar::new(battles),
            "{bar:40} {human_pos} of {human_len}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} battles"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is well formed"))
}
