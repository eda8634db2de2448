//! Plays the `catcher` pack as a campaign: catches, swaps, levels, evolutions, and a save in mid-battle.
//!
//! `cargo run -p affray-packs --example errand`
//!
//! The game only gives commands and reads events. The campaign itself keeps HP, PP, the bag and the roster.

use std::error::Error;

use affray::campaign::{
    BattleEvent, Campaign, CampaignCommand, CampaignEvent, PartyCommand, PartyEvent,
};
use affray::{Command, Decision, EventKind, Ruleset, Save};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const ROUTE: [&str; 8] = [
    "lane",
    "washing_line",
    "lane",
    "washing_line",
    "ford",
    "ford",
    "old_road",
    "old_road",
];

const NICKNAMES: [&str; 5] = ["Tuppence", "Argyle", "Crumb", "Nipper", "Dawdle"];

struct Game {
    campaign: Campaign,
    events: Vec<CampaignEvent>,
}

impl Game {
    fn apply(&mut self, command: impl Into<CampaignCommand>) -> Result {
        let events = self.campaign.apply(command)?;
        let lines = events.iter().filter_map(|event| match event {
            CampaignEvent::Battle(event) => battle_line(&self.campaign, event),
            CampaignEvent::Party(event) => party_line(&self.campaign, event),
            _ => None,
        });
        lines.for_each(|line| println!("  {line}"));
        self.events.extend(events);
        Ok(())
    }

    fn count(&self, name: &str) -> usize {
        self.events
            .iter()
            .filter(|event| event.name() == name)
            .count()
    }

    fn begin(&mut self, encounter: &str) -> Result {
        let written = &self.campaign.ruleset().pack().encounters[encounter];
        let [name, description] =
            [&written.name, &written.description].map(|text| text.as_deref().unwrap_or_default());
        println!("\n{name}. {description}");
        self.apply(PartyCommand::start_battle(encounter))
    }

    /// Gives at most this many commands, and fewer if the battle ends.
    fn fight(&mut self, commands: usize) -> Result {
        for _ in 0..commands {
            let Some(command) = choose(&self.campaign) else {
                break;
            };
            self.apply(command)?;
        }
        Ok(())
    }

    /// A new catch gets a name, everyone rests, and whoever is waiting to evolve does so.
    fn go_home(&mut self) -> Result {
        let naming = (self.campaign.members().skip(1).zip(NICKNAMES))
            .find(|(member, nickname)| member.name() != *nickname)
            .map(|(member, nickname)| PartyCommand::rename(member.id(), nickname));
        if let Some(rename) = naming {
            self.apply(rename)?;
        }
        self.apply(PartyCommand::rest(None))?;
        let wishes: Vec<_> = (self.campaign.members())
            .map(|member| PartyCommand::evolve(member.id(), None))
            .filter(|evolve| self.campaign.clone().apply(evolve.clone()).is_ok())
            .collect();
        wishes.into_iter().try_for_each(|evolve| self.apply(evolve))
    }

    /// As if the player had quit, and come back another day.
    fn save_and_load(&mut self) -> Result {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("errand.json");
        self.campaign.save().write(&path)?;
        let loaded = Campaign::load(&rules()?, &Save::read(&path)?)?;
        assert_eq!(loaded.state_hash(), self.campaign.state_hash());
        println!("  (Saved in mid-battle, and loaded again.)");
        self.campaign = loaded;
        Ok(())
    }
}

/// Stands in for the player, who catches what is new and tired, and calls back a creature that is in trouble.
fn choose(campaign: &Campaign) -> Option<Command> {
    let battle = campaign.battle()?;
    let (actor, menu) = (battle.waiting_for()?, battle.legal_actions()?);
    if actor.team().handle() != campaign.team()?.handle() || menu.decision != Decision::Turn {
        return Some(Command::auto(actor.id()));
    }
    let throw = (menu.items.iter())
        .filter(|item| item.usage.skill == "wicker_basket")
        .flat_map(|item| &item.usage.targets)
        .filter_map(|id| battle.actor(id))
        .find(|wild| {
            campaign.species(wild.species()).captured == 0 && wild.hp() * 3 < wild.max_hp() * 2
        })
        .map(|wild| Command::use_item_on(actor.id(), "wicker_basket", wild.id()));
    let swap = (menu.swaps.iter())
        .filter_map(|id| battle.actor(id.as_str()))
        .find(|reserve| actor.hp() * 3 < actor.max_hp() && reserve.hp() == reserve.max_hp())
        .map(|reserve| Command::swap(actor.id(), reserve.id()));
    let legal = throw
        .into_iter()
        .chain(swap)
        .find(|command| battle.check(command).is_ok());
    Some(legal.unwrap_or_else(|| Command::auto(actor.id())))
}

#[rustfmt::skip]
fn battle_line(campaign: &Campaign, event: &BattleEvent) -> Option<String> {
    let who = |actor| event.actor_name(actor);
    Some(match *event.kind() {
        EventKind::Downed { actor, .. } =>
            format!("{} has had enough.", who(actor)?),
        EventKind::Swapped { actor, with, .. } =>
            format!("{} is called back, and {} goes in.", who(actor)?, who(with)?),
        EventKind::Replaced { with, .. } =>
            format!("{} goes in.", who(with)?),
        EventKind::ItemUsed { item, left, .. } =>
            format!("Out comes a {} ({left} left).", campaign.ruleset().skill(item)?.name),
        EventKind::CaptureFailed { target, .. } =>
            format!("{} climbs out again.", who(target)?),
        EventKind::Captured { target, .. } =>
            format!("{} curls up in it. Caught!", who(target)?),
        EventKind::BattleEnded { winner, rounds, .. } => {
            let is_won = winner.and_then(|team| event.team_id(team)) == Some("party");
            format!("{} in round {rounds}.", if is_won { "Won" } else { "Lost" })
        }
        _ => return None,
    })
}

#[rustfmt::skip]
fn party_line(campaign: &Campaign, event: &PartyEvent) -> Option<String> {
    let pack = campaign.ruleset().pack();
    let who = |id: &str| campaign.member(id).map(|member| member.name());
    let species = |id: &str| pack.actors[id].name.as_deref();
    Some(match event {
        PartyEvent::LevelGained { actor, level, .. } =>
            format!("{} reaches level {level}.", who(actor)?),
        PartyEvent::SkillLearned { actor, skill, .. } =>
            format!("{} learns {}.", who(actor)?, pack.skills[skill].name.as_ref()?),
        PartyEvent::Renamed { name, .. } =>
            format!("You call it {name}."),
        PartyEvent::Evolved { actor, from, into, .. } =>
            format!("{} the {} has become a {}!", who(actor)?, species(from)?, species(into)?),
        PartyEvent::GoodsChanged { id, delta: found @ 1.., .. } =>
            format!("Into the bag: {} ×{found}.", id.replace('_', " ")),
        _ => return None,
    })
}

fn rules() -> Result<Ruleset> {
    Ok(Ruleset::compile(
        &affray_packs::source("catcher").ok_or("no such pack")?,
    )?)
}

fn errand(seed: u64) -> Result<Game> {
    let mut game = Game {
        campaign: Campaign::new(&rules()?, seed),
        events: Vec::new(),
    };
    for encounter in ROUTE {
        game.begin(encounter)?;
        game.fight(usize::MAX)?;
        game.go_home()?;
    }
    game.begin("rival")?;
    game.fight(4)?;
    game.save_and_load()?;
    game.fight(usize::MAX)?;
    Ok(game)
}

fn main() -> Result {
    let game = errand(1)?;
    println!(
        "\nHome again, with {} buttons and:",
        game.campaign.currency("buttons")
    );
    for member in game.campaign.members() {
        let (name, level) = (member.name(), member.level());
        println!(
            "  {name}, level {level}, {}/{} HP",
            member.hp(),
            member.max_hp()
        );
    }
    for name in [
        "captured",
        "swapped",
        "level_gained",
        "skill_learned",
        "evolved",
    ] {
        assert!(game.count(name) > 0, "the story has no `{name}`");
    }
    Ok(())
}

#[test]
fn the_story_has_all_that_it_promises() {
    main().unwrap();
}

#[test]
fn every_catch_joins_the_party_and_most_errands_see_an_evolution() {
    let games: Vec<_> = (0..20).map(|seed| errand(seed).unwrap()).collect();
    for game in &games {
        assert_eq!(game.campaign.members().count(), 1 + game.count("captured"));
    }
    let evolving = games
        .iter()
        .filter(|game| game.count("evolved") > 0)
        .count();
    assert!(evolving > 10, "{evolving}");
}
