//! Shows that the lab is at work, and lets Ctrl-C stop it with what it has.

use std::ops::ControlFlow;

use affray_lab::internal::leave_threads;
use affray_lab::{Lab, LabError, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;
use crate::signals;

pub fn watched<T>(lab: Lab, work: impl FnOnce(Lab) -> Result<T, LabError>) -> Result<T, Failure> {
    signals::hold()?;
    // It draws on standard error, and only when that is a terminal.
    let bar = ProgressBar::no_length().with_style(style("{spinner} {human_pos} battles"));
    let moved = bar.clone();
    let done = work(leave_threads(lab).watch(move |progress| {
        advance(&moved, progress);
        signals::check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }));
    bar.finish_and_clear();
    Ok(done?)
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
