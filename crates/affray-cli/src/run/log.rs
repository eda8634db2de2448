//! The layout of the readable log: the teams, a paragraph for each round, and how it all ended.

use std::io::{self, Write};

use affray::{ActorView, Cause, Event, EventKind, Explanation, Place, View, printable};
use unicode_width::UnicodeWidthStr;

use super::explanation;
use super::map::MapArtist;
use super::sentence::{Narrator, place, team_style};
use super::stream::Printer;
use crate::load::Fight;
use crate::terminal::{FAINT, STRONG, paint};

pub struct Log<'a> {
    fight: &'a Fight,
    map: MapArtist,
    /// Set while the latest event is a skill that did not reach, which a turn may bring many times over.
    unreached: Option<EventKind>,
}

impl<'a> Log<'a> {
    pub fn new(fight: &'a Fight) -> Self {
        Self {
            fight,
            map: MapArtist::default(),
            unreached: None,
        }
    }

    fn write_opening(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        let (name, seed) = (paint(STRONG, &self.fight.name), self.fight.seed);
        writeln!(out, "{name}, seed {seed}")?;
        if let Some(description) = &self.fight.description {
            writeln!(out, "{}", paint(FAINT, description))?;
        }
        write_teams(out, battle)?;
        self.map.draw(out, battle)
    }
}

impl Printer for Log<'_> {
    fn print(&mut self, out: &mut impl Write, battle: View, event: &Event) -> io::Result<()> {
        if let EventKind::BattleStarted { .. } = event.kind {
            return self.write_opening(out, battle);
        }
        let unreached =
            matches!(event.kind, EventKind::OutOfReach { .. }).then(|| event.kind.clone());
        if std::mem::replace(&mut self.unreached, unreached).as_ref() == Some(&event.kind) {
            return Ok(());
        }
        let Some(sentence) = Narrator::new(battle).sentence(event) else {
            return Ok(());
        };
        match (&event.kind, event.cause) {
            (&EventKind::RoundStarted { round, .. }, _) => {
                if round > 1 {
                    self.map.draw(out, battle)?;
                }
                writeln!(out, "\n{sentence}")
            }
            (EventKind::BattleEnded { .. }, _) => {
                self.map.draw(out, battle)?;
                write_teams(out, battle)?;
                writeln!(out, "\n{sentence}")
            }
            (_, Cause::Skill(_) | Cause::Knockback(_)) => writeln!(out, "    {sentence}"),
            _ => writeln!(out, "  {sentence}"),
        }
    }

    fn explain(&mut self, out: &mut impl Write, battle: View, why: &Explanation) -> io::Result<()> {
        explanation::lines(battle, why)
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", paint(FAINT, line)))
    }
}

/// Everyone's name, HP and position, and the ids that a script needs.
fn write_teams(out: &mut impl Write, battle: View) -> io::Result<()> {
    let label = |actor: ActorView| {
        let (name, id) = (printable(actor.name()), printable(actor.id()));
        if name == id {
            name.into_owned()
        } else {
            format!("{name} ({id})")
        }
    };
    let hp = |actor: ActorView| format!("{}/{}", actor.hp(), actor.max_hp());
    let widest = |text: &dyn Fn(ActorView) -> String| {
        (battle.actors().map(|actor| text(actor).width()).max()).unwrap_or(0)
    };
    let (label_width, hp_width) = (widest(&label), widest(&hp));
    writeln!(out)?;
    for team in battle.teams() {
        let heading = paint(team_style(team.handle()).bold(), team.name());
        writeln!(out, "{heading}")?;
        for actor in team.actors() {
            let (label, hp) = (label(actor), hp(actor));
            let gap = " ".repeat(label_width - label.width());
            let at = actor
                .position()
                .map(|at| format!(" at {}", place(at)))
                .unwrap_or_default();
            let state = match actor.place() {
                Place::Benched if actor.hp() > 0 => ", on the bench",
                Place::Benched | Place::Downed => ", down",
                Place::Captured => ", captured",
                Place::Left => ", gone",
                _ => "",
            };
            writeln!(out, "  {label}{gap}  {hp:>hp_width$} HP{at}{state}")?;
        }
    }
    Ok(())
}
