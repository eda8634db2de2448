//! The layout of the readable log: the teams, a paragraph for each round, and how it all ended.

use std::io::{self, Write};

use affray::pack::Occasion;
use affray::{Cause, Event, EventKind, Explanation, View};

use super::explanation;
use super::map::MapArtist;
use super::roster::write_teams;
use super::sentence::Narrator;
use super::stream::Printer;
use crate::terminal::{FAINT, STRONG, paint};

pub struct Log {
    /// A replay that begins in mid-battle has none.
    seed: Option<u64>,
    map: MapArtist,
    previous: Option<EventKind>,
    /// Whether anything has been told since the teams were listed.
    has_begun: bool,
    /// The triggers whose latest firing answered a hit, and so stands under that hit.
    reactions: Vec<Cause>,
}

impl Log {
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            seed,
            map: MapArtist::default(),
            previous: None,
            has_begun: false,
            reactions: Vec::new(),
        }
    }

    /// Opens the log of a battle that is under way, and so has no `battle_started` to come.
    pub fn resume(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        self.has_begun = true;
        self.write_opening(out, battle)?;
        writeln!(out)
    }

    fn write_opening(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        let encounter = battle.ruleset().pack().encounters.get(battle.id());
        let name = encounter.and_then(|encounter| encounter.name.as_deref());
        let name = paint(STRONG, name.unwrap_or(battle.id()));
        match self.seed {
            Some(seed) => writeln!(out, "{name}, seed {seed}")?,
            None => writeln!(out, "{name}, from round {}", battle.round())?,
        }
        if let Some(description) = encounter.and_then(|encounter| encounter.description.as_ref()) {
            writeln!(out, "{}", paint(FAINT, description))?;
        }
        write_teams(out, battle)?;
        self.map.draw(out, battle)
    }

    /// An event stands one step further in than what brought it about.
    fn depth(&mut self, event: &Event) -> usize {
        match (&event.kind, event.cause) {
            (EventKind::Triggered { on, .. }, cause) => {
                let is_reaction = !matches!(
                    on,
                    Occasion::BattleStart | Occasion::TurnStart | Occasion::TurnEnd
                );
                self.reactions.retain(|&known| known != cause);
                self.reactions.extend(is_reaction.then_some(cause));
                1 + usize::from(is_reaction)
            }
            (_, Cause::Trigger { .. }) => 2 + usize::from(self.reactions.contains(&event.cause)),
            (_, Cause::Skill(_) | Cause::Item(_) | Cause::Knockback(_)) => 2,
            _ => 1,
        }
    }
}

impl Printer for Log {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()> {
        if let EventKind::BattleStarted { .. } = event.kind {
            return self.write_opening(out, battle);
        }
        let previous = self.previous.replace(event.kind.clone());
        // A turn may bring the same skill that does not reach many times over.
        if matches!(event.kind, EventKind::OutOfReach { .. })
            && previous.as_ref() == Some(&event.kind)
        {
            return Ok(());
        }
        let Some(sentence) = Narrator::new(battle, previous.as_ref()).sentence(event) else {
            return Ok(());
        };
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
                writeln!(out, "{}{sentence}", "  ".repeat(self.depth(event)))
            }
        }
    }

    fn explain(&mut self, out: &mut impl Write, battle: View, why: &Explanation) -> io::Result<()> {
        explanation::lines(battle, why)
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", paint(FAINT, line)))
    }
}
