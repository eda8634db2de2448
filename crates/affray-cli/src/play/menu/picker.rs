//! The list of a pack's encounters.

use affray::Ruleset;
use affray::pack::{Control, Encounter, Member, Pack};

use super::{Choice, Entry, Menu};
use crate::play::words::name_in;

pub fn menu(rules: &Ruleset) -> Menu {
    let mut menu = Menu::new("Encounters", entries(rules.pack(), Choice::Battle));
    menu.most_marks = usize::MAX;
    menu
}

pub fn entries(pack: &Pack, choice: fn(String) -> Choice) -> impl Iterator<Item = Entry> {
    pack.encounters.iter().map(move |(id, encounter)| {
        let entry = Entry::new(name_in!(pack.encounters, id), choice(id.clone()));
        tell(entry.subject(id).note(id), encounter, pack, |_| true)
    })
}

/// Its description, and who is on each team whose control `is_listed`.
pub fn tell(
    entry: Entry,
    encounter: &Encounter,
    pack: &Pack,
    is_listed: fn(Control) -> bool,
) -> Entry {
    let mut entry = entry.about(encounter.description.clone().unwrap_or_default());
    for team in &encounter.teams {
        let control = team.control.unwrap_or(Control::Ai);
        let name = team
            .name
            .as_ref()
            .or(team.id.as_ref())
            .cloned()
            .unwrap_or_default();
        let members: Vec<_> = (team.members.iter().chain(&team.bench))
            .map(|it| member(it, pack))
            .collect();
        if is_listed(control) {
            let whose = if control == Control::Player {
                " (you)"
            } else {
                ""
            };
            entry = entry.about(format!("{name}{whose}: {}", members.join(", ")));
        }
    }
    entry
}

fn member(member: &Member, pack: &Pack) -> String {
    let species = member.actor.as_ref().or(member.id.as_ref());
    let name = (member.name.clone()).or(species.map(|id| name_in!(pack.actors, id)));
    let mut text = name.unwrap_or_default();
    text.extend(member.level.map(|level| format!(" (level {level})")));
    text.extend(
        member
            .count
            .filter(|&it| it > 1)
            .map(|count| format!(" ×{count}")),
    );
    text
}
