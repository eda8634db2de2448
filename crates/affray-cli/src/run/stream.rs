//! Prints each event the moment that it happens.
//!
//! A battle cannot be read while it is emitting, and one command may bring millions of events, too
//! many to keep. So every command is played twice: silently on a twin, and then aloud on the battle,
//! with the twin at hand to look names up in.

use std::io::{self, Write};

use affray::{Battle, Command, CommandError, Event, Setup, Sink};

use crate::terminal;

/// One way to write events down.
pub trait Printer {
    /// `battle` has already moved on to the decision that follows `event`.
    fn print(&mut self, out: &mut impl Write, battle: &Battle, event: &Event) -> io::Result<()>;
}

pub struct JsonLines;

impl Printer for JsonLines {
    fn print(&mut self, out: &mut impl Write, battle: &Battle, event: &Event) -> io::Result<()> {
        terminal::write_json(out, &battle.event_json(event))
    }
}

/// A battle whose events are printed.
pub struct Stream<P, W> {
    battle: Battle,
    outlet: Outlet<P, W>,
}

struct Outlet<P, W> {
    twin: Battle,
    printer: P,
    out: W,
    /// A sink cannot fail, so the first error waits here until the command is done.
    error: Option<io::Error>,
}

impl<P: Printer, W: Write> Stream<P, W> {
    pub fn start(setup: &Setup, seed: u64, printer: P, out: W) -> io::Result<Self> {
        let mut outlet = Outlet {
            twin: setup.start(seed, &mut ()),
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
        let applied = (self.outlet.twin.apply(command, &mut ()))
            .and_then(|()| self.battle.apply(command, &mut self.outlet));
        self.outlet.error.take().map_or(Ok(applied), Err)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.outlet.out.flush()
    }
}

impl<P: Printer, W: Write> Sink for Outlet<P, W> {
    fn emit(&mut self, event: Event) {
        if self.error.is_none() {
            self.error = self.printer.print(&mut self.out, &self.twin, &event).err();
        }
    }
}
