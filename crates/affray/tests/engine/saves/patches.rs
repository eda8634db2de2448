//! A save opens on a patched pack, or names what is gone.

use std::cell::Cell;

use affray::campaign::{Campaign, PartyCommand};
use affray::extension::Extensions;
use affray::pack::Member;
use affray::{Battle, Command, Ruleset, SaveError};
use serde_json::{Value, json};

use super::battles::{answers, next_command};
use super::{CELLAR, auto, bolt, cellar, compile, expedition, patched, skirmish};
use crate::properties::{for_all, mechanics, packs, tactics};
use crate::support::Dice;

/// The cellar's pack, in which one id has become another, so that a save's is gone.
pub fn without(id: &str) -> Ruleset {
    let pack = json!(cellar().pack())
        .to_string()
        .replace(&format!("\"{id}\""), "\"other\"");
    compile(&serde_json::from_str(&pack).unwrap(), &Extensions::new())
}

#[track_caller]
fn problems<T: std::fmt::Debug>(loaded: Result<T, SaveError>) -> String {
    let error = loaded.unwrap_err();
    assert_eq!(error.code(), "save_does_not_fit");
    error
        .to_string()
        .replace("the save does not fit this pack:\n", "")
}

fn events_to_the_end(mut battle: Battle) -> Vec<Value> {
    let mut events = Vec::new();
    battle.play_out(&mut events);
    events
        .iter()
        .map(|event| battle.event_json(event))
        .collect()
}

fn envenom() -> Command {
    Command::apply_status("hero", "venom", None)
}

/// A campaign after the cellar, whose hero has spent PP and mana, and has three stacks of venom.
fn veteran() -> Campaign {
    let mut campaign = expedition();
    for _ in 0..3 {
        campaign.apply(envenom()).unwrap();
    }
    while let Some(command) = campaign.battle().and_then(auto) {
        campaign.apply(command).unwrap();
    }
    campaign
}

#[test]
fn content_that_sorts_before_the_old_changes_nothing() {
    let rules = patched(|pack| {
        for table in [
            "skills",
            "statuses",
            "items",
            "equipment",
            "actors",
            "currencies",
            "loot",
        ] {
            pack[table]["aaa"] = pack[table]
                .as_object()
                .unwrap()
                .values()
                .next()
                .unwrap()
                .clone();
        }
    });
    let mut battle = skirmish();
    battle.apply(&envenom(), &mut ()).unwrap();
    let loaded = Battle::load(&rules, &battle.save()).unwrap();
    assert_eq!(loaded.state_hash(), battle.state_hash());
    assert_eq!(events_to_the_end(loaded), events_to_the_end(battle));
    for campaign in [expedition(), veteran()] {
        assert_eq!(
            Campaign::load(&rules, &campaign.save()).unwrap().save(),
            campaign.save()
        );
    }
}

#[test]
fn pp_stays_with_its_skill_when_the_list_is_reordered() {
    let rules = patched(|pack| {
        pack["skills"]["bite"]["max_pp"] = json!(3);
        pack["actors"]["hero"]["skills"] = json!(["bite", "bolt"]);
    });
    let loaded = Battle::load(&rules, &skirmish().save()).unwrap();
    let pp = loaded
        .actor("hero")
        .unwrap()
        .skills()
        .map(|known| known.pp.unwrap());
    assert_eq!(Vec::from_iter(pp), [3, 8]);
}

#[test]
fn changed_stats_and_skills_count_at_once_and_a_changed_order_from_the_next_round() {
    let rules = patched(|pack| {
        pack["actors"]["rat"]["stats"] = json!({ "max_hp": 90, "def": 2, "initiative": 5 });
        pack["skills"]["bolt"]["power"] = json!(15);
    });
    let mut battle = Battle::load(&rules, &skirmish().save()).unwrap();
    for command in [Command::pass("rat"), Command::pass("rat"), bolt()] {
        battle.apply(&command, &mut ()).unwrap();
    }
    let rat = battle.actor("rat").unwrap();
    assert_eq!((rat.hp(), rat.max_hp()), (20 - (15 - 2), 90));
}

fn lower_maximums() -> Ruleset {
    patched(|pack| {
        pack["actors"]["hero"]["stats"]["max_hp"] = json!(12);
        pack["actors"]["hero"]["resources"]["mana"]["max"] = json!(3);
        pack["skills"]["bolt"]["max_pp"] = json!(2);
        pack["statuses"]["venom"]["max_stacks"] = json!(2);
        pack["currencies"]["gold"]["max"] = json!(60);
        pack["party"]["goods"] = json!({});
    })
}

#[test]
fn a_battle_is_brought_within_lowered_maximums() {
    let mut battle = skirmish();
    for _ in 0..3 {
        battle.apply(&envenom(), &mut ()).unwrap();
    }
    let loaded = Battle::load(&lower_maximums(), &battle.save()).unwrap();
    let hero = loaded.actor("hero").unwrap();
    let (pp, stacks) = (
        hero.skill("bolt").unwrap().pp,
        hero.statuses().next().unwrap().stacks,
    );
    assert_eq!(
        (hero.hp(), hero.resource("mana"), pp, stacks),
        (12, 3, Some(2), 2)
    );
}

#[test]
fn members_are_brought_within_lowered_maximums_and_the_bag_loses_nothing() {
    let loaded = Campaign::load(&lower_maximums(), &veteran().save()).unwrap();
    let hero = loaded.member("hero").unwrap();
    let (pp, stacks) = (
        loaded.pp("hero", "bolt"),
        hero.statuses().next().unwrap().stacks,
    );
    assert_eq!(
        (hero.level(), hero.hp(), hero.resource("mana"), pp, stacks),
        (2, 12 + 5, 3, Some(2), 2)
    );
    assert_eq!(loaded.currency("gold"), veteran().currency("gold"));
}

#[test]
fn one_who_waits_to_join_is_brought_within_lowered_maximums() {
    let rules = patched(|pack| {
        pack["rules"]["schedule"]["simultaneous"] = json!(true);
        pack["actors"]["rat"]["stats"]["initiative"] = json!(1);
    });
    let mut battle = Battle::start(&rules, "cellar", 7, &mut ()).unwrap();
    let twin = Member::from("hero").id("twin").hp(40).pp([("bolt", 7)]);
    battle.apply(&Command::join("red", twin), &mut ()).unwrap();
    assert!(battle.actor("twin").is_none());

    let mut loaded = Battle::load(&lower_maximums(), &battle.save()).unwrap();
    for actor in ["hero", "rat"] {
        loaded.apply(&Command::pass(actor), &mut ()).unwrap();
    }
    let twin = loaded.actor("twin").unwrap();
    assert_eq!((twin.hp(), twin.skill("bolt").unwrap().pp), (12, Some(2)));
}

#[test]
fn a_skill_or_a_resource_that_an_actor_has_lost_is_dropped() {
    let rules = patched(|pack| {
        pack["actors"]["hero"] = json!({ "stats": { "max_hp": 50 }, "skills": ["bite"] })
    });
    let battle = Battle::load(&rules, &skirmish().save()).unwrap();
    let hero = battle.actor("hero").unwrap();
    assert_eq!(
        (hero.skill("bolt").is_none(), hero.resources().count()),
        (true, 0)
    );
    let campaign = Campaign::load(&rules, &veteran().save()).unwrap();
    assert_eq!(campaign.pp("hero", "bolt"), None);
}

#[test]
fn what_a_battle_holds_and_the_pack_has_lost_is_named() {
    let mut battle = skirmish();
    battle.apply(&envenom(), &mut ()).unwrap();
    for (id, expected) in [
        ("bolt", "error: actors.hero.pp: unknown skill `bolt`"),
        (
            "venom",
            "error: actors.hero.statuses: unknown status `venom`",
        ),
        ("salve", "error: items.red: unknown item `salve`"),
        (
            "cloak",
            "error: actors.hero.equipment.0: unknown equipment `cloak`",
        ),
        (
            "scraps",
            "error: encounter.rewards.loot: unknown loot table `scraps`",
        ),
        ("rat", "error: actors.rat.actor: unknown actor `rat`"),
    ] {
        assert_eq!(
            problems(Battle::load(&without(id), &battle.save())),
            expected
        );
    }
}

#[test]
fn what_a_party_holds_and_the_pack_has_lost_is_named() {
    let save = veteran().save();
    for (id, expected) in [
        ("bolt", "error: members.hero.pp: unknown skill `bolt`"),
        (
            "venom",
            "error: members.hero.statuses: unknown status `venom`",
        ),
        ("salve", "error: goods.items.salve: unknown item `salve`"),
        (
            "cloak",
            "error: members.hero.equipment.0: unknown equipment `cloak`",
        ),
        (
            "gold",
            "error: goods.currencies.gold: unknown currency `gold`",
        ),
        ("hero", "error: members.hero.actor: unknown actor `hero`"),
    ] {
        assert_eq!(problems(Campaign::load(&without(id), &save)), expected);
    }
    assert!(
        problems(Campaign::load(&without("rat"), &expedition().save())).contains("actor `rat`")
    );
}

#[test]
fn a_loss_is_named_once_however_many_rounds_remember_it_and_a_new_spelling_is_suggested() {
    let rules = patched(|pack| pack["rules"]["history"] = json!(5));
    let mut battle = Battle::start(&rules, "cellar", 7, &mut ()).unwrap();
    battle.apply(&envenom(), &mut ()).unwrap();
    battle.step_round(&mut ());
    battle.step_round(&mut ());
    let respelt = CELLAR.replace("venom", "venoms").replace("salve", "other");
    let respelt = Ruleset::from_toml(format!("rules.history = 5\n{respelt}"));
    assert_eq!(
        problems(Battle::load(&respelt.unwrap(), &battle.save())),
        "error: actors.hero.statuses: unknown status `venom`; did you mean `venoms`?\n\
         error: items.red: unknown item `salve`"
    );
}

#[test]
fn a_battle_outlives_its_encounter_and_keeps_the_schedule_it_began_with() {
    let rules = patched(|pack| {
        pack["encounters"] = json!({});
        pack["rules"]["schedule"] = json!({ "kind": "charge_time", "threshold": 7 });
    });
    let loaded = Battle::load(&rules, &skirmish().save()).unwrap();
    assert_eq!(events_to_the_end(loaded), events_to_the_end(skirmish()));

    let mut campaign = Campaign::load(&rules, &expedition().save()).unwrap();
    while let Some(command) = campaign.battle().and_then(auto) {
        campaign.apply(command).unwrap();
    }
    assert_eq!(campaign.member("hero").unwrap().level(), 2);
}

#[test]
fn the_bestiary_keeps_a_species_that_is_gone() {
    let loaded = Campaign::load(&without("rat"), &veteran().save()).unwrap();
    assert_eq!(loaded.species("rat").defeated, 1);
}

#[test]
fn a_party_keeps_its_own_caps_members_and_levels() {
    let mut campaign = Campaign::new(&cellar(), 7);
    campaign.apply(PartyCommand::configure_party(2, 4)).unwrap();
    let rules = patched(|pack| {
        pack["party"] = json!({ "members": ["rat"] });
        pack["actors"]["hero"]["level"] = json!(9);
    });
    let loaded = Campaign::load(&rules, &campaign.save()).unwrap();
    let members = Vec::from_iter(loaded.members().map(|member| (member.id(), member.level())));
    assert_eq!((members, loaded.max_roster()), (vec![("hero", 1)], 4));
}

#[test]
fn a_battle_plays_on_when_all_but_the_ids_of_its_pack_have_changed() {
    let (pack, opened) = (mechanics::over(tactics::pack()), Cell::new(0));
    for_all(
        12,
        (pack.clone(), pack, 0..u64::MAX),
        |(before, after, seed)| {
            let [before, after] = [before, after].map(|pack| compile(&pack, &Extensions::new()));
            let mut battle = Battle::start(&before, packs::ENCOUNTER, seed, &mut ()).unwrap();
            let mut dice = Dice::on_stream(seed, 5);
            for number in 0..30 {
                if number % 8 == 7 {
                    let rules = if number % 16 == 7 { &after } else { &before };
                    battle = Battle::load(rules, &battle.save()).unwrap();
                    assert!(battle.actors().all(|actor| actor.hp() <= actor.max_hp()));
                    answers(&battle, dice.clone());
                    opened.set(opened.get() + 1);
                }
                let Some(command) = next_command(&battle, &mut dice) else {
                    break;
                };
                battle.apply(&command, &mut ()).unwrap();
            }
        },
    );
    assert!(opened.get() >= 6, "only {opened:?} were opened");
}
