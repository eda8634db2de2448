//! Prints each event the moment that it happens, since one command may bring too many to keep.

use std::io::{self, Write};

use affray::{Event, Explanation, Sink, View};
use serde_json::{Map, Value, json};

use crate::terminal;

/// One way to write events down.
pub trait Printer {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()>;

    fn explain(&mut self, out: &mut impl Write, battle: View, why: &Explanation) -> io::Result<()>;
}

pub struct JsonLines;

impl Printer for JsonLines {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()> {
        terminal::write_json(out, &battle.event_json(event))
    }

    fn explain(&mut self, out: &mut impl Write, _: View, why: &Explanation) -> io::Result<()> {
        let mut line = Map::from_iter([("event".into(), "explained".into())]);
        if let Value::Object(fields) = json!(why) {
            line.extend(fields);
        }
        terminal::write_json(out, &line.into())
    }
}

/// A sink that prints.
pub struct Outlet<P, W> {
    printer: P,
    out: W,
    /// A sink cannot fail, so the first error waits here, and nothing is written after it.
    error: Option<io::Error>,
}

impl<P, W: Write> Outlet<P, W> {
    pub fn new(printer: P, out: W) -> Self {
        Self {
            printer,
            out,
            error: None,
        }
    }

    pub fn write(&mut self, writing: impl FnOnce(&mut P, &mut W) -> io::Result<()>) {
        if self.error.is_none() {
            self.error = writing(&mut self.printer, &mut self.out).err();
        }
    }

    /// Gives the first error so far. Writing then goes on.
    pub fn check(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Flushes, and gives the first error.
    pub fn finish(mut self) -> io::Result<()> {
        self.write(|_, out| out.flush());
        self.check()
    }
}

impl<P: Printer, W: Write> Sink for Outlet<P, W> {
    fn emit(&mut self, event: Event, battle: View) {
        self.write(|printer, out| printer.print(out, battle, &event));
    }
}
