//! Inside the process of a workbench, which takes the place of a fight.
//!
//! Its work may last for minutes, so a request that is not done soon is answered with its progress, and each line
//! after that only asks again. Closing the process stops the work.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use affray_workbench::Workbench;
use serde::{Deserialize, Serialize};

use super::host::{memory, refusal, requests, say};

const BEAT: Duration = Duration::from_millis(200);
/// Work that nobody has asked after for so long has lost its page.
const FORSAKEN: Duration = Duration::from_secs(15);
const MOST_MEMORY: usize = 4000 << 20;
/// As a main thread's, since a pack's nesting is limited to fit that.
const STACK_BYTES: usize = 8 << 20;

/// The first line, which is the server's own.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Start {
    /// With the only path that it may read.
    Workbench(Option<PathBuf>),
}

enum Said {
    Progress(String),
    Reply(String),
}

pub(super) fn host(Start::Workbench(on_disk): Start) -> io::Result<()> {
    let ((hear, heard), (ask, asked), (tell, told)) =
        (mpsc::channel(), mpsc::channel::<Vec<u8>>(), mpsc::channel());
    thread::spawn(move || {
        requests()
            .map_while(Result::ok)
            .try_for_each(|line| hear.send(line))
    });
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            let progress = tell.clone();
            let mut workbench = Workbench::new(on_disk, move |line| {
                drop(progress.send(Said::Progress(line)))
            });
            (asked.iter())
                .try_for_each(|request| tell.send(Said::Reply(workbench.answer(&request))))
        })?;
    say(r#"{"ok":true}"#)?;

    for request in &heard {
        ask.send(request).map_err(io::Error::other)?;
        let (mut progress, mut due) = (
            r#"{"progress":{"battles":0}}"#.to_owned(),
            Instant::now() + BEAT,
        );
        loop {
            match told.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Said::Reply(reply)) => break say(&reply)?,
                Ok(Said::Progress(line)) => progress = line,
                Err(RecvTimeoutError::Disconnected) => {
                    return say(&refusal("internal_error", "the engine failed"));
                }
                Err(RecvTimeoutError::Timeout) if memory() > MOST_MEMORY => {
                    let cause = format!(
                        "it was stopped, since it needed over {} MiB of memory",
                        MOST_MEMORY >> 20
                    );
                    return say(&refusal("too_heavy", &cause));
                }
                Err(RecvTimeoutError::Timeout) => {
                    say(&progress)?;
                    if heard.recv_timeout(FORSAKEN).is_err() {
                        return Ok(());
                    }
                    due = Instant::now() + BEAT;
                }
            }
        }
    }
    Ok(())
}
