//! A roster that is too large to be walked: its hash and its indexes are kept up command by command.

use std::collections::HashSet;

use affray::campaign::{Campaign, PartyCommand};
use affray::pack::Member;
use affray::{Command, Ruleset, Save};

use super::game::command;

const PACK: &str = "
    skills.bite = { effect = 'physical', power = 4, max_pp = 9 }
    actors.dog = { stats.max_hp = 30, skills = ['bite'], growth.max_hp = 5 }
    actors.rat = { stats.max_hp = 9, skills = ['bite'], rewards.xp = 5 }
    party = { members = ['dog'], max_roster = 500, max_bench = 2, bench_xp = 50 }
    encounters.cellar.teams = [{ id = 'party', members = ['dog'] }, { id = 'pests', members = ['rat'] }]
";

fn reserve(number: usize) -> Member {
    Member::from("dog").id(format!("r{number}"))
}

fn with_reserves(reserves: impl IntoIterator<Item = Member>) -> Campaign {
    let mut campaign = Campaign::new(&Ruleset::from_toml(PACK).unwrap(), 7);
    for member in reserves {
        (campaign.apply(PartyCommand::add_member(member, false))).unwrap();
    }
    campaign
}

fn reloaded(campaign: &Campaign) -> Campaign {
    let save = Save::from_json(campaign.save().to_json()).unwrap();
    Campaign::load(campaign.ruleset(), &save).unwrap()
}

#[test]
fn every_change_gives_a_new_hash_that_a_save_keeps() {
    let mut campaign = with_reserves((0..104).map(reserve));
    let mut seen = HashSet::from([campaign.state_hash()]);
    let mut check = |campaign: &Campaign| {
        assert!(seen.insert(campaign.state_hash()));
        assert_eq!(reloaded(campaign).state_hash(), campaign.state_hash());
    };
    campaign.apply(command("start cellar")).unwrap();
    while let Some(actor) = campaign.battle().and_then(|battle| battle.waiting_for()) {
        campaign.apply(Command::auto(actor.id())).unwrap();
        check(&campaign);
    }
    // The removals are of the first, the last and those between, and take the roster down to a small one and back.
    let lines = "xp r70 1, xp r71 50, rename r72 Rex, rest, bench dog, field r9, flag seen 1, remove dog, remove r103, \
        remove r50, remove r51, remove r49, remove r0, add rat, add dog";
    for line in lines.split(", ") {
        campaign.apply(command(line)).unwrap();
        check(&campaign);
    }
}

#[test]
fn the_hash_covers_the_order_and_not_the_history() {
    let hash = |order: Vec<usize>| with_reserves(order.into_iter().map(reserve)).state_hash();
    let usual = Vec::from_iter(0..120);
    let mut swapped = usual.clone();
    swapped.swap(60, 61);
    assert_ne!(hash(usual.clone()), hash(swapped));

    let mut campaign = with_reserves([500].into_iter().chain(0..120).map(reserve));
    campaign.apply(command("remove r500")).unwrap();
    assert_eq!(campaign.state_hash(), hash(usual));
}

#[test]
fn the_hash_covers_who_has_which_wound() {
    let hash = |wounded| {
        let hp = |number| if number == wounded { 5 } else { 30 };
        with_reserves((0..120).map(|number| reserve(number).hp(hp(number)))).state_hash()
    };
    assert_ne!(hash(60), hash(61));
}

#[test]
fn the_bench_passes_over_the_downed_until_they_have_rested() {
    let downed = (0..110).map(|number| reserve(number).hp(0));
    let mut campaign = with_reserves(downed.chain((110..120).map(reserve)));
    let party = |campaign: &Campaign| {
        let mut campaign = campaign.clone();
        campaign.apply(command("start cellar")).unwrap();
        let actors = campaign.team().unwrap().actors();
        Vec::from_iter(actors.map(|actor| actor.id().to_owned()))
    };
    assert_eq!(party(&campaign), ["dog", "r110", "r111"]);
    campaign.apply(command("rest")).unwrap();
    assert_eq!(party(&campaign), ["dog", "r0", "r1"]);
    assert!(campaign.members().all(|member| member.hp() == 30));
}
