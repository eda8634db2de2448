//! The process of one fight, from outside.
//!
//! A replay brings its own pack, and one turn of a pack can take minutes and gigabytes. A thread cannot be stopped
//! halfway, and a process can.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// The command line of a process that calls [`host_fight`](super::host_fight).
#[derive(Clone)]
pub(crate) struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

/// Killed when it is dropped. If the server itself is killed, it finds its input closed.
pub(super) struct Process(Child);

impl Process {
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        Command::new(&launcher.program)
            .args(&launcher.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map(Self)
    }

    /// `None` once the process has ended.
    pub fn exchange(&mut self, mut request: Vec<u8>) -> Option<Vec<u8>> {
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
