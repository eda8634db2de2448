//! Reads a script: one JSON command a line, each only when the battle asks for it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use affray::{Command, CommandError};

use crate::failure::Failure;

const LONGEST_LINE: usize = 1 << 20;
/// The library's code for text that is no command, which also fits a line that is no text.
const INVALID: &str = "invalid_command";

pub struct Script {
    name: String,
    input: Box<dyn BufRead>,
    is_typed: bool,
    /// The line that was read last, from 1.
    line: u64,
}

impl Script {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            let stdin = io::stdin();
            return Ok(Self::new(
                "<stdin>".into(),
                stdin.lock(),
                stdin.is_terminal(),
            ));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self::new(name, BufReader::new(file), false))
    }

    fn new(name: String, input: impl BufRead + 'static, is_typed: bool) -> Self {
        Self {
            name,
            input: Box::new(input),
            is_typed,
            line: 0,
        }
    }

    /// `None` once the script has run out.
    pub fn next_command(&mut self) -> Result<Option<Command>, Failure> {
        let command = self.next_line()?.map(|line| Command::from_json(&line));
        command.transpose().map_err(|error| self.refusal(&error))
    }

    /// The place of the next line that holds anything. A person at a keyboard is not waited for.
    pub fn first_unread(mut self) -> Option<String> {
        let is_spent = self.is_typed || matches!(self.next_line(), Ok(None));
        (!is_spent).then(|| self.place())
    }

    /// Blames the line that was read last.
    pub fn refusal(&self, error: &CommandError) -> Failure {
        self.failure(error.to_string(), error.code())
    }

    fn failure(&self, message: String, code: &'static str) -> Failure {
        Failure::Script {
            place: self.place(),
            message,
            code,
        }
    }

    fn place(&self) -> String {
        format!("{}:{}", self.name, self.line)
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<String>, Failure> {
        loop {
            self.line += 1;
            let mut bytes = Vec::new();
            let mut input = self.input.by_ref().take(LONGEST_LINE as u64 + 1);
            let length = (input.read_until(b'\n', &mut bytes))
                .map_err(|error| unreadable(&self.name, &error))?;
            if length == 0 {
                return Ok(None);
            }
            if length > LONGEST_LINE {
                let cause = format!("a line may hold {} MiB", LONGEST_LINE >> 20);
                return Err(self.failure(cause, INVALID));
            }
            let text = str::from_utf8(&bytes).map_err(|_| {
                let cause = "the line is not UTF-8; save the file as UTF-8";
                self.failure(cause.into(), INVALID)
            })?;
            let text = text.trim_start_matches('\u{feff}').trim_end();
            if !text.is_empty() {
                return Ok(Some(text.to_owned()));
            }
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot read {name}: {error}"))
}
