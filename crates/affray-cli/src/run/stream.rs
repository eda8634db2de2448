//! A battle whose events are printed.

use std::io::{self, Write};

use affray::{Battle, Command, CommandError};

use super::record::Game;
use crate::failure::Failure;
use crate::transcript::{Outlet, Printer};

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

    /// The outer error is the output's or the recording's, and the inner one the battle's.
    pub fn apply(&mut self, command: &Command) -> Result<Result<(), CommandError>, Failure> {
        let battle = self.game.battle();
        if self.explains
            && matches!(command, Command::Auto { .. })
            && battle.check(command).is_ok()
            && let Some(why) = battle.explain()
        {
            (self.outlet).write(|printer, out| printer.explain(out, battle.view(), &why));
        }
        let applied = self.game.apply(command, &mut self.outlet);
        self.game.check_room()?;
        self.check_output()?;
        Ok(applied)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.outlet.write(|_, out| out.flush());
        self.check_output()
    }

    /// A battle that is being recorded goes on when nobody is reading.
    fn check_output(&mut self) -> io::Result<()> {
        match self.game {
            Game::Plain(_) => self.outlet.check(),
            Game::Recorded { .. } => Ok(()),
        }
    }

    pub fn finish(self) -> (Game<'a>, io::Result<()>) {
        (self.game, self.outlet.finish())
    }
}
