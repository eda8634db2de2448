//! Inside the process of one fight: a session, and the watch on its time and memory.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use affray_session::Session;
use serde_json::json;

use super::workbench;

/// Bytes in one request to a fight, and in its reply.
pub(crate) const LINE_BYTES: usize = 32 << 20;
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_MEMORY: usize = 512 << 20;
const GLANCE: Duration = Duration::from_millis(10);

/// Holds one of the arena's fights, or a workbench, over standard input and output, until the input ends. See
/// [`Options::fights_in`](crate::Options::fights_in).
///
/// It ends the process when a request takes too much time or memory.
///
/// # Errors
/// When the server has gone.
pub fn host_fight() -> io::Result<()> {
    let mut session = Session::new().reading_files();
    for (position, request) in requests().enumerate() {
        let (request, (at_work, done)) = (request?, mpsc::channel::<()>());
        if position == 0
            && let Ok(start) = serde_json::from_slice(&request)
        {
            return workbench::host(start);
        }
        let watch = thread::spawn(move || watch(&done));
        let reply = session.answer_as_text(request).json;
        drop(at_work);
        watch.join().ok();
        // Only the first request is the server's own.
        session = session.confined();
        if reply.len() <= LINE_BYTES {
            say(&reply)?;
        } else {
            let cause = format!("the answer is over {} MiB", LINE_BYTES >> 20);
            say(&refusal("too_large", &cause))?;
        }
    }
    Ok(())
}

fn watch(done: &mpsc::Receiver<()>) {
    let start = Instant::now();
    loop {
        let is_done = done.recv_timeout(GLANCE) != Err(RecvTimeoutError::Timeout);
        let excess = if memory() > MOST_MEMORY {
            format!("{} MiB of memory", MOST_MEMORY >> 20)
        } else if is_done {
            return;
        } else if start.elapsed() > MOST_TIME {
            format!("{} seconds for one request", MOST_TIME.as_secs())
        } else {
            continue;
        };
        let cause = format!("the fight was stopped, since it needed over {excess}");
        say(&refusal("too_heavy", &cause)).ok();
        process::exit(1);
    }
}

/// It holds no lock between lines, so another can take over.
pub(super) fn requests() -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::from_fn(|| io::stdin().lock().split(b'\n').next())
}

pub(super) fn memory() -> usize {
    memory_stats::memory_stats().map_or(0, |used| used.physical_mem)
}

pub(super) fn refusal(code: &str, message: &str) -> String {
    json!({ "id": null, "ok": false, "error": { "code": code, "message": message } }).to_string()
}

pub(super) fn say(line: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}")?;
    out.flush()
}
