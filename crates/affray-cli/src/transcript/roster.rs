//! The teams as a list, before a battle and after it.

use std::io::{self, Write};

use affray::{ActorView, Place, View, printable};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{paint, team_style};
use crate::wording::place;

/// Everyone's name, HP, level and position, each team's items, and the ids that a script needs.
pub fn write_teams(out: &mut impl Write, battle: View) -> io::Result<()> {
    let label = |actor: ActorView| with_id(actor.name(), actor.id());
    let has_levels = battle.actors().any(|actor| actor.level() != 1);
    let hp = |actor: ActorView| format!("{}/{}", actor.hp(), actor.max_hp());
    let widest = |text: &dyn Fn(ActorView) -> String| {
        (battle.actors().map(|actor| text(actor).width()).max()).unwrap_or(0)
    };
    let (label_width, hp_width) = (widest(&label), widest(&hp));
    writeln!(out)?;
    for team in battle.teams() {
        let heading = paint(team_style(team.handle()).bold(), team.name());
        match team.scaling_percent() {
            100 => writeln!(out, "{heading}")?,
            percent => writeln!(out, "{heading}, scaled to {percent}%")?,
        }
        for actor in team.actors() {
            let (label, hp) = (label(actor), hp(actor));
            let gap = " ".repeat(label_width - label.width());
            let at = actor
                .at()
                .map(|at| format!(" at {}", place(at)))
                .unwrap_or_default();
            let state = match actor.place() {
                Place::Benched if actor.hp() > 0 => ", on the bench",
                Place::Benched | Place::Downed => ", down",
                Place::Captured => ", captured",
                Place::Left => ", gone",
                Place::Fled => ", fled",
                _ => "",
            };
            let level = if has_levels {
                format!(", level {}", actor.level())
            } else {
                String::new()
            };
            writeln!(out, "  {label}{gap}  {hp:>hp_width$} HP{at}{level}{state}")?;
        }
        let items: Vec<_> = (team.items())
            .map(|(item, count)| format!("{} ×{count}", with_id(item.name, item.id)))
            .collect();
        if !items.is_empty() {
            writeln!(out, "  Items: {}", items.join(", "))?;
        }
    }
    Ok(())
}

fn with_id(name: &str, id: &str) -> String {
    let (name, id) = (printable(name), printable(id));
    if name == id {
        name.into_owned()
    } else {
        format!("{name} ({id})")
    }
}
