//! All that there is to know of each actor.

use affray::pack::Pack;
use affray::{ActiveStatus, ActorView, KnownSkill, View};

use super::{Choice, Entry, Menu};
use crate::play::words::{self, name_in};
use crate::wording::place;

pub fn everyone(battle: View) -> Menu {
    let pack = battle.ruleset().pack();
    let entry = |actor: ActorView| {
        let profile = Profile {
            species: actor.species(),
            level: actor.level(),
            types: actor.types(),
            equipment: actor.equipment(),
            stat: &|name| actor.stat(name),
            skills: actor.skills().collect(),
            statuses: actor.statuses().collect(),
        };
        let entry = Entry::new(actor.name(), Choice::Nothing).subject(actor.id());
        let at = actor.at().map(|at| format!(" at {}", place(at)));
        let entry = entry.note(format!(
            "{}/{} HP{}",
            actor.hp(),
            actor.max_hp(),
            at.unwrap_or_default()
        ));
        profile.tell(entry, pack).about(actor.description())
    };
    let actors = battle.teams().flat_map(|team| team.actors());
    Menu::new("Inspect", actors.map(entry))
}

/// What an actor in a battle and a member in camp have in common.
pub struct Profile<'a> {
    pub species: &'a str,
    pub level: i32,
    pub types: &'a [String],
    pub equipment: &'a [String],
    pub stat: &'a dyn Fn(&str) -> i32,
    pub skills: Vec<KnownSkill<'a>>,
    pub statuses: Vec<ActiveStatus<'a>>,
}

impl Profile<'_> {
    pub fn tell(&self, mut entry: Entry, pack: &Pack) -> Entry {
        let own = pack
            .actors
            .get(self.species)
            .into_iter()
            .flat_map(|it| it.stats.keys());
        let mut names = vec!["atk", "def", "matk", "mdef", "initiative"];
        for name in own.filter(|&name| name != "max_hp") {
            names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
        }
        let stats = names.iter().map(|name| (name, (self.stat)(name)));
        let stats = (stats.filter(|&(_, value)| value != 0))
            .map(|(name, value)| format!("{name}\u{a0}{value}"));
        let level = [format!("Level {}", self.level)].into_iter();
        let traits: Vec<_> = level
            .chain(self.types.iter().cloned())
            .chain(stats)
            .collect();
        entry = entry.about(traits.join(" · "));
        for &active in &self.statuses {
            let told = format!("{} {}", words::status(active), active.status.description);
            entry = entry.about(told.trim_end());
        }
        let skills = self
            .skills
            .iter()
            .map(|&known| match words::price(known, pack) {
                free if free.is_empty() => known.skill.name.into(),
                price => format!("{} ({price})", known.skill.name),
            });
        let worn = self.equipment.iter().map(|id| name_in!(pack.equipment, id));
        for (label, list) in [
            ("Skills", skills.collect::<Vec<_>>()),
            ("Wears", worn.collect()),
        ] {
            if !list.is_empty() {
                entry = entry.about(format!("{label}: {}", list.join(", ")));
            }
        }
        entry
    }
}
