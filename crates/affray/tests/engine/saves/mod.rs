//! Saves, state hashes, undo and replays.

mod battles;
mod campaigns;
mod damage;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod fixtures;
mod large;
pub mod migrations;
mod patches;
mod renamed;
mod replays;
mod timeline;
#[cfg(feature = "files")]
mod tower;

use affray::campaign::{Campaign, PartyCommand};
use affray::extension::Extensions;
use affray::pack::Source;
use affray::replay::Replay;
use affray::{Battle, Command, Ruleset, Save};
use serde_json::{Value, json};

/// The hero acts first. Its `bolt` takes 10 of the rat's 30 HP, and each `bite` takes 2 to 6.
const CELLAR: &str = "
    currencies.gold = {}
    statuses.venom = { duration = 9, tick_hp = -1, stacking = 'stack', max_stacks = 5, persistent = true }
    skills.bolt = { effect = 'physical', power = 10, max_pp = 9, cost.mana = 1 }
    skills.bite = { effect = 'physical', power = 4, variance = 50 }
    items.salve = { effect = 'heal', power = 5 }
    equipment.cloak.modifiers.mdef = 1
    loot.scraps.drops = [{ item = 'salve', count = '1d4' }, { currency = 'gold', count = '1d100' }]
    actors.hero = { stats = { max_hp = 50, initiative = 1 }, skills = ['bolt'], resources.mana.max = 8, growth.max_hp = 5 }
    actors.rat = { stats.max_hp = 30, skills = ['bite'], rewards.xp = 25 }
    party = { members = [{ actor = 'hero', equipment = ['cloak'] }], goods = { currencies.gold = 70, items.salve = 2 } }

    [encounters.cellar]
    rewards.loot = 'scraps'
    teams = [
      { id = 'red', members = [{ actor = 'hero', equipment = ['cloak'] }], items.salve = 2 },
      { id = 'blue', members = ['rat'] },
    ]";

fn cellar() -> Ruleset {
    Ruleset::from_toml(CELLAR).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn compile(pack: &Value, extensions: &Extensions) -> Ruleset {
    let source = Source::new().file("pack.json", pack.to_string()).unwrap();
    Ruleset::compile_with(&source, extensions).unwrap_or_else(|error| panic!("{error}"))
}

/// The cellar's pack, after an edit.
#[track_caller]
fn patched(edit: impl FnOnce(&mut Value)) -> Ruleset {
    let mut pack = json!(cellar().pack());
    edit(&mut pack);
    compile(&pack, &Extensions::new())
}

fn bolt() -> Command {
    Command::use_skill_on("hero", "bolt", "rat")
}

/// The cellar after one `bolt`, with the rat to act.
fn skirmish() -> Battle {
    let mut battle = Battle::start(&cellar(), "cellar", 7, &mut ()).unwrap();
    battle.apply(&bolt(), &mut ()).unwrap();
    battle
}

/// The same in a campaign.
fn expedition() -> Campaign {
    let mut campaign = Campaign::new(&cellar(), 7);
    campaign
        .apply(PartyCommand::start_battle("cellar"))
        .unwrap();
    campaign.apply(bolt()).unwrap();
    campaign
}

/// Leaves the decision that is up to the AI.
fn auto(battle: &Battle) -> Option<Command> {
    battle.waiting_for().map(|actor| Command::auto(actor.id()))
}

#[track_caller]
fn through_text(save: &Save) -> Save {
    Save::from_json(save.to_json()).unwrap()
}

#[track_caller]
fn stored(replay: &Replay) -> Replay {
    Replay::load(&through_text(&replay.save())).unwrap()
}

/// Shows only the surroundings of the first difference between two long texts.
#[track_caller]
fn assert_same_text(found: &str, expected: &str) {
    if found != expected {
        let alike = found
            .bytes()
            .zip(expected.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let around =
            |text: &str| String::from_iter(text.chars().skip(alike.saturating_sub(200)).take(400));
        panic!(
            "found    …{}…\nexpected …{}…",
            around(found),
            around(expected)
        );
    }
}
