//! Shows that the lab is at work, and lets Ctrl-C stop it with what it has.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use affray_lab::internal::leave_threads;
use affray_lab::{Lab, LabError, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, INTERRUPTED};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn watched<T>(lab: Lab, work: impl FnOnce(&Lab) -> Result<T, LabError>) -> Result<T, Failure> {
    for signal in [SIGINT, SIGTERM] {
        // A second one ends the program at once.
        flag::register_conditional_shutdown(
            signal,
            INTERRUPTED.into(),
            Arc::clone(&IS_INTERRUPTED),
        )
        .and_then(|_| flag::register(signal, Arc::clone(&IS_INTERRUPTED)))
        .map_err(|error| Failure::Input(format!("cannot listen for Ctrl-C: {error}")))?;
    }
    // It draws on standard error, and only when that is a terminal.
    let bar = ProgressBar::no_length().with_style(style("{spinner} {human_pos} battles"));
    let moved = bar.clone();
    let done = work(&leave_threads(lab).watch(move |progress| {
        advance(&moved, progress);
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

fn advance(bar: &ProgressBar, progress: Progress) {
    if let (Some(planned), None) = (progress.planned, bar.length()) {
        bar.set_style(style("{bar:40} {human_pos} of {human_len}, {eta} left"));
        bar.set_length(planned);
    }
    bar.set_position(progress.battles);
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
