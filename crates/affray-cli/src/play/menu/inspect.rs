//! All that there is to know of each actor, and of what the teams and the field hold.

use affray::pack::Pack;
use affray::{ActiveStatus, ActorView, KnownSkill, ResourceView, SkillOption, View};

use super::{Choice, Entry, Menu};
use crate::ground;
use crate::play::words::{self, name_in};
use crate::wording::{self, place};

pub fn everyone(battle: View) -> Menu {
    let pack = battle.ruleset().pack();
    let legal = battle.legal_actions();
    let entry = |actor: ActorView| {
        let own_menu = legal.as_ref().filter(|legal| legal.actor == actor.id());
        let profile = Profile {
            species: actor.species(),
            level: actor.level(),
            types: actor.types(),
            equipment: actor.equipment(),
            stat: &|name| actor.stat(name),
            skills: actor.skills().collect(),
            options: own_menu.map_or(&[], |legal| &legal.skills),
            abilities: actor.abilities().collect(),
            holdings: holdings(actor.resources(), actor.statuses(), pack, Some(battle)),
        };
        let entry = Entry::new(actor.name(), Choice::Nothing).subject(actor.id());
        let at = actor.at().map(|at| format!(" at {}", place(at)));
        let entry = entry.note(format!(
            "{}/{} HP{}",
            actor.hp(),
            actor.max_hp(),
            at.unwrap_or_default()
        ));
        let entry = entry.about(stance(actor, battle));
        profile.tell(entry, pack).about(actor.description())
    };
    let actors = battle.teams().flat_map(wording::in_rank_order);
    let of_teams = battle.teams().map(|team| {
        let held = holdings(team.resources(), team.statuses(), pack, Some(battle));
        (team.name(), held)
    });
    let of_field = holdings(battle.resources(), battle.statuses(), pack, Some(battle));
    let shared = (of_teams.chain([("The field", of_field)]))
        .filter(|(_, held)| !held.is_empty())
        .map(|(name, held)| {
            let entry = Entry::new(name, Choice::Nothing).note("shared");
            held.into_iter().fold(entry, Entry::about)
        });
    let tiles = ground::kinds(battle).into_iter().map(|tile| {
        let entry = Entry::new(ground::name(battle, tile), Choice::Nothing);
        let entry = entry
            .note(format!("tile {}", tile.symbol))
            .about(ground::traits(battle, tile).join(" · "));
        ground::statuses(battle, tile)
            .filter(|status| !status.description.is_empty())
            .map(|it| words::described(it.name, it.description))
            .fold(entry, Entry::about)
    });
    Menu::new("Inspect", actors.map(entry).chain(shared).chain(tiles))
}

/// Where and how it stands, what it spreads, and what it is seen to intend.
fn stance(actor: ActorView, battle: View) -> String {
    let tile = actor
        .at()
        .and_then(|at| ground::described(battle, ground::tile_at(battle, at)?));
    let parts = [
        (actor.intent()).map(|it| format!("Intends {}", words::intent(battle, it))),
        actor.rank().map(|rank| format!("Rank {rank}")),
        (actor.facing()).map(|it| format!("Faces {}", ground::direction(it).1)),
        tile.map(|tile| format!("On {tile}")),
    ];
    let auras = (actor.auras().into_iter()).map(|it| format!("Aura: {}", ground::aura(it)));
    Vec::from_iter(parts.into_iter().flatten().chain(auras)).join(" · ")
}

/// A line for all the resources, and one for each status.
pub fn holdings<'a>(
    resources: impl Iterator<Item = ResourceView<'a>>,
    statuses: impl Iterator<Item = ActiveStatus<'a>>,
    pack: &Pack,
    battle: Option<View>,
) -> Vec<String> {
    let pools = Vec::from_iter(resources.map(|pool| wording::resource(pool, pack)));
    let pools = (!pools.is_empty()).then(|| pools.join(" · "));
    let statuses = statuses.map(|active| words::status_in_full(active, battle));
    pools.into_iter().chain(statuses).collect()
}

/// What an actor in a battle and a member in camp have in common.
pub struct Profile<'a> {
    pub species: &'a str,
    pub level: i32,
    pub types: &'a [String],
    pub equipment: &'a [String],
    pub stat: &'a dyn Fn(&str) -> i32,
    pub skills: Vec<KnownSkill<'a>>,
    /// Its menu, if it is up. Only that knows what a cost comes to.
    pub options: &'a [SkillOption],
    pub abilities: Vec<affray::Entry<'a>>,
    pub holdings: Vec<String>,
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
            .map(|(&name, value)| format!("{}\u{a0}{value}", name_in!(pack.stats, name)));
        let level = [format!("Level {}", self.level)].into_iter();
        let traits: Vec<_> = level
            .chain(self.types.iter().cloned())
            .chain(stats)
            .collect();
        entry = entry.about(traits.join(" · "));
        entry = self.holdings.iter().fold(entry, Entry::about);
        for ability in &self.abilities {
            let name = format!("{} (ability)", ability.name);
            entry = entry.about(words::described(&name, ability.description));
        }
        let price =
            |known: KnownSkill| match self.options.iter().find(|it| it.skill == known.skill.id) {
                Some(option) => words::price_at(known, &option.cost, pack),
                None => words::price(known, pack),
            };
        let skills = self.skills.iter().map(|&known| match price(known) {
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
