//! What holds for any run of commands. The runs come from fixed seeds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use affray::campaign::{Campaign, CampaignCommand};
use affray::{Ruleset, Save};

use super::game::{command, rules};
use crate::support::Dice;

const PACK: &str = "
    party = { max_active = 2, max_roster = 5, max_bench = 1, bench_xp = 50, members = ['hero', 'cleric'], reserves = ['grub'], goods.items = { net = 3, potion = 2 } }
    skills.call = { effect = 'summon', summon = 'grub' }
    skills.charm.effect = 'convert'
    skills.spit = { effect = 'physical', power = 3, variance = 50, applies = ['venom'] }
    loot.nest.drops = [{ item = 'net' }, { item = 'feather' }, { equipment = 'vest' }, { currency = 'tokens', count = '1d4' }]
    actors.grub = { stats.max_hp = 8, growth.max_hp = 3, skills = ['spit'], capture_rate = 90, evolves = [{ into = 'fox', level = 3 }, { into = 'witch', item = 'key' }], rewards = { xp = 15, loot = 'nest' } }
    actors.witch = { stats.max_hp = 15, skills = ['call', 'charm'], capture_rate = 40, ai.rules = [{ skill = 'charm', chance = 30 }] }
    encounters.nest = { scaling.level = 2, teams = [
      { id = 'red', control = 'player', replace_downed = true, members = ['hero', { actor = 'squire', guest = true }] },
      { id = 'blue', replace_downed = true, members = ['grub', 'witch'], bench = ['fox'] },
    ] }
    encounters.hall = { map = '......', schedule.kind = 'phases', teams = [
      { id = 'red', control = 'player', members = [{ actor = 'hero', at = [0, 0] }] },
      { id = 'blue', members = [{ actor = 'grub', at = [5, 0], count = 2 }] },
    ] }";

/// `ME` is whoever must decide, `WHO` any member, and `ANY` anyone in the battle.
const IN_BATTLE: &str = "ME auto; ME auto; ME auto; ME auto; ME auto; ME auto; ME hit ANY; ME hit ANY; ME SKILL ANY; ME item ITEM ANY; \
    ME swap WHO; ME swap WHO; ME swap ANY; ME capture ANY 300; ME capture ANY 300; ME run; host apply venom ANY; host join blue ACTOR; \
    host join red ACTOR; host team ANY red; host team ANY blue; host leave ANY; refill ANY; give N ITEM; take N ITEM; remove WHO";
const IN_CAMP: &str = "start nest; start nest; start hall; fight ACTOR; fight ACTOR ACTOR / ACTOR; caps N 5; caps 2 N; add ACTOR; add ACTOR active; \
    remove WHO; field WHO; field WHO; bench WHO; WHO swap WHO; rename WHO Pip; rest; rest WHO; track ACTOR; refill WHO all N; refill ACTOR; \
    give N ITEM; give N PIECE; give N tokens; take N tokens; xp WHO 50; equip WHO PIECE; unequip WHO PIECE; teach WHO SKILL; evolve WHO; \
    WHO SKILL WHO; WHO item ITEM WHO; host apply venom WHO; flag door N; WHO pass";

fn pick<'a>(dice: &mut Dice, choices: impl IntoIterator<Item = &'a str>) -> &'a str {
    let choices = Vec::from_iter(choices);
    let position = dice.roll(choices.len().max(1) as i64) as usize;
    choices.get(position).unwrap_or(&"nobody")
}

fn any_line(campaign: &Campaign, dice: &mut Dice) -> String {
    let battle = campaign.battle();
    let shape = pick(dice, battle.map_or(IN_CAMP, |_| IN_BATTLE).split("; "));
    let words = shape.split(' ').map(|word| match word {
        "ME" => battle.unwrap().waiting_for().unwrap().id(),
        "ANY" => pick(dice, battle.unwrap().actors().map(|actor| actor.id())),
        "WHO" => pick(dice, campaign.members().map(|member| member.id())),
        "ACTOR" => pick(dice, ["hero", "cleric", "rat", "fox", "grub", "witch"]),
        "SKILL" => pick(dice, ["zap", "mend", "roar", "spit", "call", "charm"]),
        "ITEM" => pick(dice, ["potion", "feather", "net", "key"]),
        "PIECE" => pick(dice, ["dagger", "wand", "vest", "mail"]),
        "N" => pick(dice, ["1", "2", "3", "4"]),
        word => word,
    });
    Vec::from_iter(words).join(" ")
}

/// Hands `step` each state of each run, with the command that comes next.
fn for_each_step(
    runs: u64,
    mut step: impl FnMut(&Ruleset, &Campaign, &CampaignCommand, &mut Dice),
) {
    let factor = std::env::var("AFFRAY_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let rules = rules(PACK);
    for seed in 0..runs * factor {
        let (mut campaign, mut dice) = (Campaign::new(&rules, seed), Dice::new(seed));
        for _ in 0..150 {
            let command = command(&any_line(&campaign, &mut dice));
            step(&rules, &campaign, &command, &mut dice);
            let _ = campaign.apply(command);
        }
    }
}

fn assert_sound(campaign: &Campaign) {
    let ids = BTreeSet::from_iter(campaign.members().map(|member| member.id()));
    assert!(ids.len() == campaign.members().count() && ids.len() <= campaign.max_roster());
    assert!(campaign.active_members().count() <= campaign.max_active());
    assert_eq!(
        campaign.active_members().count(),
        campaign
            .members()
            .filter(|member| member.is_active())
            .count()
    );
    for member in campaign.members() {
        assert!((0..=member.max_hp()).contains(&member.hp()), "{member:?}");
        assert!(
            (0..member.xp_needed().unwrap_or(1)).contains(&member.xp()),
            "{member:?}"
        );
        assert!(member.skills().all(|known| known.pp <= known.max_pp));
        assert!(
            member
                .resources()
                .all(|pool| (0..=pool.max).contains(&pool.amount))
        );
        assert!(
            member
                .statuses()
                .all(|held| held.status.id == "venom" && member.hp() > 0)
        );
    }
    let goods = campaign.goods();
    assert!(
        [&goods.currencies, &goods.items, &goods.equipment]
            .iter()
            .all(|held| held.values().all(|&count| count > 0))
    );
    assert!(campaign.currency("tokens") <= 5);
    if let Some((battle, team)) = campaign.battle().zip(campaign.team()) {
        let stock = team
            .items()
            .map(|(item, count)| (item.id.to_owned(), i64::from(count)));
        let usable = goods.items.into_iter().filter(|(id, _)| id != "key");
        assert_eq!(BTreeMap::from_iter(stock), BTreeMap::from_iter(usable));
        assert_eq!(
            BTreeSet::from_iter(battle.actors().map(|actor| actor.id())).len(),
            battle.actors().count()
        );
        assert!(battle.outcome().is_none());
    }
}

#[test]
fn any_command_keeps_the_party_sound_and_a_refused_one_changes_nothing() {
    let mut seen = BTreeSet::new();
    for_each_step(12, |_, before, command, _| {
        let mut campaign = before.clone();
        match campaign.apply(command.clone()) {
            Ok(events) => seen.extend(events.iter().map(|event| event.name())),
            Err(_) => assert_eq!(campaign.state_hash(), before.state_hash(), "{command:?}"),
        }
        assert_sound(&campaign);
    });
    for event in
        "captured swapped replaced rewarded level_gained evolved item_used equipped team_changed"
            .split(' ')
    {
        assert!(seen.contains(event), "no run came to `{event}`");
    }
}

#[test]
fn a_loaded_campaign_answers_any_command_as_the_unbroken_one_does() {
    for_each_step(3, |rules, before, command, _| {
        let save = Save::from_json(before.save().to_json()).unwrap();
        let (mut unbroken, mut loaded) = (before.clone(), Campaign::load(rules, &save).unwrap());
        assert_eq!(
            loaded.apply(command.clone()),
            unbroken.apply(command.clone()),
            "{command:?}"
        );
        assert_eq!(loaded.state_hash(), unbroken.state_hash(), "{command:?}");
    });
}

#[test]
fn a_reactor_that_fails_at_any_event_after_commands_of_its_own_leaves_no_trace() {
    let (mut failures, commands) = (0, std::sync::Arc::new(AtomicUsize::new(0)));
    for_each_step(4, |_, before, given, dice| {
        let events = before
            .clone()
            .apply(given.clone())
            .map_or(0, |events| events.len());
        if events == 0 {
            return;
        }
        let (seed, commands) = (u64::from(dice.output()), commands.clone());
        let events_left = AtomicUsize::new(dice.roll(events as i64) as usize);
        let mut campaign = before.clone();
        campaign.add_reactor(move |_, transaction| {
            let left = events_left.fetch_sub(1, Ordering::Relaxed);
            let line = any_line(transaction.campaign(), &mut Dice::new(seed + left as u64));
            commands.fetch_add(
                transaction.apply(command(&line)).is_ok().into(),
                Ordering::Relaxed,
            );
            if left == 0 { Err("no".into()) } else { Ok(()) }
        });
        assert_eq!(
            campaign.apply(given.clone()).unwrap_err().code(),
            "reactor_failed"
        );
        assert_eq!(
            campaign.save().to_json(),
            before.save().to_json(),
            "{given:?}"
        );
        assert_eq!(campaign.state_hash(), before.state_hash(), "{given:?}");
        failures += 1;
    });
    assert!(failures > 200 && commands.load(Ordering::Relaxed) > 200);
}
