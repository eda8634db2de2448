//! A scratch folder to run the binary in, which starts out holding `yard.toml` and `moat.toml`.

use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;
use tempfile::TempDir;

pub const YARD: &str = include_str!("yard.toml");

pub const MOAT: &str = include_str!("moat.toml");

pub struct Folder(TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
            .with("yard.toml", YARD)
            .with("moat.toml", MOAT)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `args` are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
        command.current_dir(&self.0).args(args.split_whitespace());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    #[track_caller]
    pub fn exits(&self, status: i32, args: &str) -> Printed {
        exits(status, &mut self.command(args))
    }

    #[track_caller]
    pub fn ok(&self, args: &str) -> Printed {
        self.exits(0, args)
    }
}

#[track_caller]
pub fn exits(status: i32, command: &mut Command) -> Printed {
    let done = command.assert().code(status);
    let text = |bytes: &[u8]| str::from_utf8(bytes).unwrap().to_owned();
    Printed {
        out: text(&done.get_output().stdout),
        err: text(&done.get_output().stderr),
    }
}

pub fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

impl Printed {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// The events of one kind; every line must be JSON.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        (self.out.lines())
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .filter(|event| event["event"] == kind)
            .collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
