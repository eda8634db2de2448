//! Writes a reply as its text. A long one is never a [`Value`], which would take ten times the memory.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::fault::Fault;

/// A reply as its text, for a host that only passes it on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextReply {
    /// One line of JSON, without the line's end.
    pub json: String,
    /// The `code` and the `message` of its error, if the request was refused.
    pub error: Option<(&'static str, String)>,
}

impl TextReply {
    pub(crate) fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<Option<Fault>>) -> Self {
        let mut bytes = Vec::new();
        let error = write(&mut bytes).expect("memory takes every write");
        bytes.shrink_to_fit();
        Self {
            json: String::from_utf8(bytes).expect("JSON is UTF-8"),
            error: error.map(Fault::into_code_and_message),
        }
    }

    pub(crate) fn into_value(self) -> Value {
        serde_json::from_str(&self.json).expect("a reply nests no deeper than a request or a pack")
    }
}

/// Where one reply goes.
pub(crate) struct Replier<'a> {
    pub id: &'a Value,
    pub out: &'a mut dyn Write,
}

impl Replier<'_> {
    pub fn give(&mut self, result: &impl Serialize) -> io::Result<()> {
        self.write(r#""ok":true,"result""#, result)
    }

    /// Hands the error back.
    pub fn refuse(&mut self, error: Fault) -> io::Result<Option<Fault>> {
        self.write(r#""ok":false,"error""#, &error)
            .map(|()| Some(error))
    }

    fn write(&mut self, head: &str, body: &impl Serialize) -> io::Result<()> {
        write!(self.out, r#"{{"id":{},{head}:"#, self.id)?;
        serde_json::to_writer(&mut *self.out, body)?;
        self.out.write_all(b"}")
    }
}
