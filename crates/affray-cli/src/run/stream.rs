//! Prints each event the moment that it happens, since one command may bring too many to keep.

use std::io::{self, Write};

use affray::{Battle, Command, CommandError, Event, Explanation, Setup, Sink, View};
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

/// A battle whose events are printed.
pub struct Stream<P, W> {
    battle: Battle,
    outlet: Outlet<P, W>,
    /// Whether each turn of the AI comes with its reasons.
    explains: bool,
}

struct Outlet<P, W> {
    printer: P,
    out: W,
    /// A sink cannot fail, so the first error waits here until the command is done.
    error: Option<io::Error>,
}

impl<P: Printer, W: Write> Stream<P, W> {
    pub fn start(setup: &Setup, seed: u64, explains: bool, printer: P, out: W) -> io::Result<Self> {
        let mut outlet = Outlet {
            printer,
            out,
            error: None,
        };
        let battle = setup.start(seed, &mut outlet);
        outlet.error.take().map_or(
            Ok(Self {
                battle,
                outlet,
                explains,
            }),
            Err,
        )
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The outer error is the output's, and the inner one the battle's.
    pub fn apply(&mut self, command: &Command) -> io::Result<Result<(), CommandError>> {
        if self.explains
            && matches!(command, Command::Auto { .. })
            && self.battle.check(command).is_ok()
            && let Some(why) = self.battle.explain()
        {
            let Outlet { printer, out, .. } = &mut self.outlet;
            printer.explain(out, self.battle.view(), &why)?;
        }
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
