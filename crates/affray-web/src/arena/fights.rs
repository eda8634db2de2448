//! The fights that are open, each in a process of its own.
//!
//! A replay brings its own pack, and one turn of a pack can take minutes and gigabytes. A thread cannot be stopped
//! halfway, and a process can.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, MutexGuard, PoisonError};

use axum::http::StatusCode;
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::Mutex;

use crate::problem::{Problem, blocking};
use crate::secrets::new_secret;

const MOST_FIGHTS: usize = 8;
const IDLE_SECONDS: i64 = 4 * 60 * 60;

/// The command line of a process that calls [`host_fight`](super::host_fight).
pub(crate) struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

pub(crate) struct Fights {
    launcher: Option<Launcher>,
    open: std::sync::Mutex<HashMap<String, Fight>>,
}

struct Fight {
    process: Arc<Mutex<Process>>,
    used_at: Timestamp,
}

/// Killed when it is dropped. If the server itself is killed, it finds its input closed.
struct Process(Child);

impl Process {
    fn start(launcher: &Launcher) -> io::Result<Self> {
        Command::new(&launcher.program)
            .args(&launcher.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map(Self)
    }

    /// `None` once the process has ended.
    fn exchange(&mut self, mut request: Vec<u8>) -> Option<Vec<u8>> {
        // JSON has line breaks only as white space, and one request must get one reply.
        for byte in request.iter_mut().filter(|byte| **byte == b'\n') {
            *byte = b' ';
        }
        request.push(b'\n');
        self.0.stdin.as_mut()?.write_all(&request).ok()?;
        let (mut output, mut reply) = (BufReader::new(self.0.stdout.as_mut()?), Vec::new());
        output.read_until(b'\n', &mut reply).ok()?;
        reply.ends_with(b"\n").then_some(reply)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only when it has already gone.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) fn busy() -> Problem {
    let message = "The arena is busy. Try again in a moment.";
    Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", message)
}

fn gone() -> Problem {
    let message = "The server no longer has this fight.";
    Problem::new(StatusCode::NOT_FOUND, "fight_gone", message)
}

impl Fights {
    pub fn new(launcher: Option<Launcher>) -> Self {
        Self {
            launcher,
            open: Default::default(),
        }
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Fight>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn sweep(&self, now: Timestamp) {
        (self.all()).retain(|_, fight| now.as_second() - fight.used_at.as_second() < IDLE_SECONDS);
    }

    /// Gives the new fight's id and its reply to `first`, the one request that may read files. When the arena is
    /// full, it takes the place of the fight that was used longest ago.
    pub async fn open(&self, now: Timestamp, first: &Value) -> Result<(String, Vec<u8>), Problem> {
        let launcher = (self.launcher.as_ref()).ok_or_else(|| Problem::not_found("call"))?;
        let id = new_secret()?;
        {
            let mut all = self.all();
            if all.len() >= MOST_FIGHTS {
                // The process of one that is at work would outlive its place.
                let idle = (all.iter()).filter(|(_, fight)| Arc::strong_count(&fight.process) == 1);
                let oldest = idle.min_by_key(|(_, fight)| fight.used_at);
                let oldest = oldest.ok_or_else(busy)?.0.clone();
                all.remove(&oldest);
            }
            let process = Process::start(launcher).map_err(Problem::internal)?;
            let fight = Fight {
                process: Arc::new(Mutex::new(process)),
                used_at: now,
            };
            all.insert(id.clone(), fight);
        }
        // Nobody else knows the id before this is answered.
        let reply = self.ask(now, &id, first.to_string().into()).await?;
        Ok((id, reply))
    }

    /// One request of the session protocol, and its reply.
    pub async fn ask(
        &self,
        now: Timestamp,
        id: &str,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Problem> {
        self.sweep(now);
        let process = self.all().get_mut(id).map(|fight| {
            fight.used_at = now;
            Arc::clone(&fight.process)
        });
        let mut process = process.ok_or_else(gone)?.lock_owned().await;
        let reply = blocking(move || Ok(process.exchange(request))).await?;
        reply.ok_or_else(|| {
            self.close(id);
            gone()
        })
    }

    /// One that is at work keeps its place, so that the number of processes stays bounded.
    pub fn close(&self, id: &str) {
        (self.all()).retain(|own, fight| own != id || Arc::strong_count(&fight.process) > 1);
    }
}
