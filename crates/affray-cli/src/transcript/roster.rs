//! The teams as a list, before a battle and after it.

use std::io::{self, Write};

use affray::pack::Pack;
use affray::{ActiveStatus, ActorView, Place, ResourceView, View, printable};
use unicode_width::UnicodeWidthStr;

use crate::ground;
use crate::terminal::{STRONG, paint, team_style};
use crate::wording::{self, place};

/// How everyone stands, what the teams and the field hold, and the ids that a script needs.
pub fn write_teams(out: &mut impl Write, battle: View) -> io::Result<()> {
    let pack = battle.ruleset().pack();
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
        for actor in wording::in_rank_order(team) {
            let (label, hp) = (label(actor), hp(actor));
            let gap = " ".repeat(label_width - label.width());
            let at = actor
                .at()
                .map(|at| format!(" at {}", place(at)))
                .or(actor.rank().map(|rank| format!(" in rank {rank}")))
                .unwrap_or_default();
            let facing = actor.facing().filter(|_| actor.is_standing());
            let facing = facing.map(|it| format!(", facing {}", ground::direction(it).1));
            let at = at + &facing.unwrap_or_default();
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
            write!(out, "  {label}{gap}  {hp:>hp_width$} HP{at}{level}{state}")?;
            if let Some(held) = holdings(actor.resources(), actor.statuses(), pack) {
                write!(out, ", {held}")?;
            }
            if let Some(auras) = listed(actor.auras().into_iter().map(ground::aura)) {
                write!(out, ", spreading {auras}")?;
            }
            match listed(actor.abilities().map(|it| it.name.into())) {
                Some(abilities) => writeln!(out, ", with {abilities}")?,
                None => writeln!(out)?,
            }
        }
        if let Some(held) = holdings(team.resources(), team.statuses(), pack) {
            writeln!(out, "  Shared: {held}")?;
        }
        let items: Vec<_> = (team.items())
            .map(|(item, count)| format!("{} ×{count}", with_id(item.name, item.id)))
            .collect();
        if !items.is_empty() {
            writeln!(out, "  Items: {}", items.join(", "))?;
        }
    }
    if let Some(held) = holdings(battle.resources(), battle.statuses(), pack) {
        writeln!(out, "{} {held}", paint(STRONG, "On the field:"))?;
    }
    Ok(())
}

fn holdings<'a>(
    resources: impl Iterator<Item = ResourceView<'a>>,
    statuses: impl Iterator<Item = ActiveStatus<'a>>,
    pack: &Pack,
) -> Option<String> {
    let resources = resources.map(|pool| wording::resource(pool, pack));
    listed(resources.chain(statuses.map(wording::status)))
}

fn listed(parts: impl Iterator<Item = String>) -> Option<String> {
    let parts = Vec::from_iter(parts);
    (!parts.is_empty()).then(|| printable(&parts.join(", ")).into_owned())
}

fn with_id(name: &str, id: &str) -> String {
    let (name, id) = (printable(name), printable(id));
    if name == id {
        name.into_owned()
    } else {
        format!("{name} ({id})")
    }
}
