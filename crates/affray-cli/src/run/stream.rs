//! Prints each event the moment that it happens, since one command may bring too many to keep.

use std::io::{self, Write};

use affray::{Battle, Command, CommandError, Event, Setup, Sink, View};

use crate::terminal;

/// One way to write events down.
pub trait Printer {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()>;
}

pub struct JsonLines;

impl Printer for JsonLines {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()> {
        terminal::write_json(out, &battle.event_json(event))
    }
}

/// A battle whose events are printed.
pub struct Stream<P, W> {
    battle: Battle,
    outlet: Outlet<P, W>,
}

struct Outlet<P, W> {
    printer: P,
    out: W,
    /// A sink cannot fail, so the first error waits here until the command is done.
    error: Option<io::Error>,
}

impl<P: Printer, W: Write> Stream<P, W> {
    pub fn start(setup: &Setup, seed: u64, printer: P, out: W) -> io::Result<Self> {
        let mut outlet = Outlet {
            printer,
            out,
            error: None,
        };
        let battle = setup.start(seed, &mut outlet);
        outlet.error.take().map_or(Ok(Self { battle, outlet }), Err)
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The outer error is the output's, and the inner one the battle's.
    pub fn apply(&mut self, command: &Command) -> io::Result<Result<(), CommandError>> {
        let applied = self.battle.apply(command, &mut self.outlet);
        self.outlet.error.take().map_or(Ok(applied), Err)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.outlet.out.flush()
    }
}

impl<P: Printer, W: Write> Sink for Outlet<P, W> {
    fn emit(&mut self, event: Event, battle: View) {
        if self.error.is_none() {
            self.error = self.printer.print(&mut self.out, battle, &event).err();
        }
    }
}
