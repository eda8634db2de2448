//! The layout of the readable log: the teams, a paragraph for each round, and how it all ended.

use std::io::{self, Write};

use affray::narration::Narrator;
use affray::{Event, EventKind, Explanation, View};

use super::explanation;
use super::map::MapArtist;
use super::printer::Printer;
use super::roster::write_teams;
use crate::terminal::{FAINT, STRONG, paint, paint_line};

pub struct Log {
    /// A replay that begins in mid-battle has none.
    seed: Option<u64>,
    map: MapArtist,
    narrator: Narrator,
    /// Whether anything has been told since the teams were listed.
    has_begun: bool,
    is_set_apart: bool,
}

impl Log {
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            seed,
            map: MapArtist::default(),
            narrator: Narrator::new(),
            has_begun: false,
            is_set_apart: false,
        }
    }

    /// Leaves a line between it and the log before.
    pub fn set_apart(self, is_set_apart: bool) -> Self {
        Self {
            is_set_apart,
            ..self
        }
    }

    /// Opens the log of a battle that is under way, and so has no `battle_started` to come.
    pub fn resume(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        self.has_begun = true;
        self.write_opening(out, battle)?;
        writeln!(out)
    }

    fn write_opening(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        if self.is_set_apart {
            writeln!(out)?;
        }
        let name = paint(STRONG, battle.name());
        match self.seed {
            Some(seed) => writeln!(out, "{name}, seed {seed}")?,
            None => writeln!(out, "{name}, from round {}", battle.round())?,
        }
        if !battle.description().is_empty() {
            writeln!(out, "{}", paint(FAINT, battle.description()))?;
        }
        write_teams(out, battle)?;
        self.map.draw(out, battle)
    }
}

impl Printer for Log {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()> {
        if let EventKind::BattleStarted { .. } = event.kind {
            return self.write_opening(out, battle);
        }
        let Some(line) = self.narrator.tell(event, battle) else {
            return Ok(());
        };
        let sentence = paint_line(&line);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match event.kind {
            EventKind::RoundStarted { round, .. } => {
                if round > 1 {
                    self.map.draw(out, battle)?;
                }
                writeln!(out, "\n{sentence}")
            }
            EventKind::BattleEnded { .. } => {
                self.map.draw(out, battle)?;
                write_teams(out, battle)?;
                writeln!(out, "\n{sentence}")
            }
            _ => {
                if is_first {
                    writeln!(out, "\n{}", paint(STRONG, "Before round 1"))?;
                }
                writeln!(out, "{}{sentence}", "  ".repeat(line.depth))
            }
        }
    }

    fn explain(&mut self, out: &mut impl Write, battle: View, why: &Explanation) -> io::Result<()> {
        explanation::lines(battle, why)
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", paint(FAINT, line)))
    }
}
