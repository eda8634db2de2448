//! Prints each event the moment that it happens, since one command may bring too many to keep.

use std::io::{self, Write};

use affray::{Battle, Command, CommandError, Event, Explanation, Sink, View};
use serde_json::{Map, Value, json};

use super::record::Game;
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
pub struct Stream<'a, P, W> {
    game: Game<'a>,
    outlet: Outlet<P, W>,
    /// Whether each turn of the AI comes with its reasons.
    explains: bool,
}

impl<'a, P: Printer, W: Write> Stream<'a, P, W> {
    pub fn new(game: Game<'a>, outlet: Outlet<P, W>, explains: bool) -> Self {
        Self {
            game,
            outlet,
            explains,
        }
    }

    pub fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// The outer error is the output's, and the inner one the battle's.
    pub fn apply(&mut self, command: &Command) -> io::Result<Result<(), CommandError>> {
        let battle = self.game.battle();
        if self.explains
            && matches!(command, Command::Auto { .. })
            && battle.check(command).is_ok()
            && let Some(why) = battle.explain()
        {
            (self.outlet).write(|printer, out| printer.explain(out, battle.view(), &why));
        }
        let applied = self.game.apply(command, &mut self.outlet);
        self.check_output().map(|()| applied)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.outlet.write(|_, out| out.flush());
        self.check_output()
    }

    /// A battle that is being recorded goes on when nobody is reading.
    fn check_output(&mut self) -> io::Result<()> {
        match self.game {
            Game::Plain(_) => self.outlet.error.take().map_or(Ok(()), Err),
            Game::Recorded { .. } => Ok(()),
        }
    }

    pub fn finish(self) -> (Game<'a>, io::Result<()>) {
        (self.game, self.outlet.finish())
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

    /// Flushes, and gives the first error.
    pub fn finish(mut self) -> io::Result<()> {
        self.write(|_, out| out.flush());
        self.error.map_or(Ok(()), Err)
    }
}

impl<P: Printer, W: Write> Sink for Outlet<P, W> {
    fn emit(&mut self, event: Event, battle: View) {
        self.write(|printer, out| printer.print(out, battle, &event));
    }
}
