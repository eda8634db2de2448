//! A battle of any pack, saved after any command, goes on as if it had not been.

use std::cell::RefCell;
use std::collections::BTreeSet;

use affray::extension::{AfterReceiving, BeforeStatChange, Extensions, Hooks, StatRead, TurnEnd};
use affray::replay::Timeline;
use affray::{Battle, Command, Save, Setup, View};
use proptest::strategy::Strategy;
use serde_json::{Value, json};

use super::{assert_same_text, auto, compile, stored};
use crate::properties::commands::{pick, random_command};
use crate::properties::play::for_all_packs;
use crate::properties::values::{Json, merged};
use crate::properties::{field, holders, mechanics, pacing, packs, tactics};
use crate::support::Dice;

const MOST_COMMANDS: usize = 16;

/// Hooks that leave behind what no pack can: stats that are not the sum of their modifiers, variables, and
/// joining, leaving and ending that must wait.
fn meddling() -> Extensions {
    let hooks = Hooks::new()
        .on(|context, read: &mut StatRead| {
            let hits = context.battle().actor(read.actor).unwrap().variable("hits");
            if matches!(&*read.stat, "atk" | "initiative" | "will" | "max_hp") {
                read.value += hits as i32 % 4;
            }
        })
        .on(|_, change: &mut BeforeStatChange| {
            change.vetoed = matches!(&*change.stat, "def" | "matk") && change.to < change.from;
        })
        .on(|context, hit: &mut AfterReceiving| {
            let target = context.battle().actor(hit.target).unwrap();
            let (id, hits) = (target.id().to_owned(), target.variable("hits"));
            context.set_actor_variable(hit.target, "hits", hits + 1);
            let _ = match hits {
                3 => context.command(&Command::leave(id)),
                _ => Ok(()),
            };
        })
        .on(|context, _: &mut TurnEnd| {
            let turns = context.battle().variable("turns");
            context.set_variable("turns", turns + 1);
            let _ = match (turns, context.roll(3)) {
                (1..4, 0) => context.command(&Command::join("t1", "a2")),
                (12.., 0) => context.command(&Command::end_battle(Some("t0"))),
                _ => Ok(()),
            };
        });
    Extensions::new().hooks("meddle", hooks)
}

fn describe(battle: View) -> String {
    let mut text = format!("{} {}", json!(battle), battle.variable("turns"));
    for actor in battle.actors() {
        let stats = packs::STATS.iter().chain(tactics::STATS).chain(&["might"]);
        let stats = Vec::from_iter(stats.map(|stat| actor.stat(stat)));
        let rest = (
            actor.yields_reward(),
            actor.movement_rate(),
            actor.variable("hits"),
            actor.equipment(),
        );
        text += &format!(
            "\n{stats:?} {rest:?} {:?}",
            Vec::from_iter(actor.last_targets())
        );
    }
    for team in battle.teams() {
        text += &format!(" {} {}", team.scaling_percent(), team.yields_reward());
    }
    for round in battle.history() {
        text += &format!(
            "\n{:?} {}",
            Vec::from_iter(round.skills_used()),
            describe(round.battle())
        );
    }
    text
}

/// The answer to every query. A forecast can take as long as a whole battle, so only some have one.
pub fn answers(battle: &Battle, mut dice: Dice) -> String {
    let legal = battle.legal_actions();
    let forecast = legal
        .as_ref()
        .filter(|_| dice.roll(8) == 0)
        .map(|legal| battle.forecast(&pick(&legal.commands(), &mut dice)));
    let rest = (
        legal,
        forecast,
        battle.explain(),
        battle.coming_turns(3),
        battle.outcome(),
    );
    format!("{rest:?} {}", describe(battle.view()))
}

/// Like [`random_command`], with more of the host's commands that leave something in a save.
pub fn next_command(battle: &Battle, dice: &mut Dice) -> Option<Command> {
    let actor = pick(&Vec::from_iter(battle.actors()), dice);
    let hosts = match dice.roll(24) {
        0 => Some(Command::set_variable(
            Some(actor.id()),
            "hits",
            dice.roll(3),
        )),
        1 => Some(Command::set_variable(None, "turns", dice.roll(3))),
        2 => Some(Command::restore_pp(actor.id(), None, Some(1))),
        3 => Some(Command::join(actor.team().id(), "a1")),
        4..7 => battle
            .view()
            .clock()
            .map(|now| Command::advance_clock(now + dice.roll(2000))),
        _ => None,
    };
    hosts
        .filter(|command| battle.check(command).is_ok())
        .or_else(|| random_command(battle, dice))
}

/// Gives the keys that were seen in its saves.
fn resume_after_each_command(pack: &Value, seed: u64) -> BTreeSet<String> {
    let (extensions, mut dice) = (meddling(), Dice::on_stream(seed, 3));
    let rules = compile(pack, &extensions);
    let mut unbroken = Timeline::start(
        &Setup::encounter(&rules, packs::ENCOUNTER).unwrap(),
        seed,
        &mut (),
    );
    // Loading on this shows that the pack, too, has come through whole.
    let recorded = stored(&unbroken.replay())
        .ruleset_with(&extensions)
        .unwrap();
    assert_eq!(recorded.pack(), rules.pack());

    let (mut words, mut resumed) = (BTreeSet::new(), Vec::new());
    for number in 0..MOST_COMMANDS {
        let text = unbroken.save().to_json();
        let loaded = Battle::load(&recorded, &Save::from_json(&text).unwrap()).unwrap();
        assert_same_text(
            &answers(&loaded, dice.clone()),
            &answers(&unbroken, dice.clone()),
        );
        assert_same_text(&loaded.save().to_json(), &text);
        words.extend(text.split('"').map(String::from));
        // An older one stays on, since a fault may take several turns to show.
        resumed.truncate(usize::from(number % 8 != 0));
        resumed.push(loaded);

        let Some(command) = next_command(&unbroken, &mut dice) else {
            break;
        };
        let mut expected = Vec::new();
        unbroken.apply(&command, &mut expected).unwrap();
        for battle in &mut resumed {
            let mut events = Vec::new();
            battle.apply(&command, &mut events).unwrap();
            assert_eq!(events, expected, "{command:?}");
            if battle.state_hash() != unbroken.steps()[number + 1].hash {
                assert_same_text(&battle.save().to_json(), &unbroken.save().to_json());
                panic!("equal saves have different hashes");
            }
        }
    }
    stored(&unbroken.replay()).verify(&recorded).unwrap();
    words
}

fn resume_all(cases: u32, packs: Json, keys: Value, expected_in_saves: &str) {
    let seen = RefCell::new(BTreeSet::new());
    for_all_packs(cases, packs, |pack, seed| {
        let words = resume_after_each_command(&merged(pack.clone(), keys.clone()), seed);
        seen.borrow_mut().extend(words);
    });
    let missing = Vec::from_iter(
        expected_in_saves
            .split(' ')
            .filter(|&key| !seen.borrow().contains(key)),
    );
    assert!(missing.is_empty(), "no save had {missing:?}");
}

#[test]
fn a_core_battle_goes_on_from_any_save() {
    resume_all(8, packs::pack(), json!({}), "statuses pp over");
}

#[test]
fn a_tactics_battle_goes_on_from_any_save() {
    resume_all(5, tactics::pack(), json!({}), "at bank targeted");
}

#[test]
fn a_battle_with_mechanics_and_monsters_goes_on_from_any_save() {
    let twice =
        json!({ "on": "turn_start", "limit": 2, "to": "self", "effect": "shield", "amount": 2 });
    let keys = json!({ "actors": { "a0": { "triggers": [twice] } } });
    resume_all(
        4,
        mechanics::over(packs::pack()),
        keys,
        "stock times_fired #shield",
    );
    resume_all(4, mechanics::over(tactics::pack()), json!({}), "stock at");
}

#[test]
fn a_battle_with_hooks_and_history_goes_on_from_any_save() {
    let keys = json!({ "rules": { "hooks": ["meddle"], "history": 1 } });
    resume_all(
        4,
        mechanics::over(tactics::pack()),
        keys,
        "stats variables history deeds",
    );
}

#[test]
fn a_battle_goes_on_from_a_save_among_simultaneous_turns() {
    let mut keys =
        json!({ "rules": { "hooks": ["meddle"], "schedule": { "simultaneous": true } } });
    for actor in packs::ACTORS {
        keys["actors"][actor] = json!({ "stats": { "initiative": 3 } });
    }
    resume_all(
        2,
        mechanics::over(packs::pack()),
        keys,
        "is_in_group arrivals is_unsettled",
    );
}

#[test]
fn a_battle_on_the_clock_goes_on_from_any_save() {
    let packs = mechanics::over(tactics::pack()).prop_map(|mut pack| {
        pack["rules"]["schedule"] = json!({ "kind": "clock" });
        pack
    });
    let keys = json!({ "actors": { "a0": { "interval": "700 + mod(hp, 9)" } } });
    resume_all(4, packs.boxed(), keys, "now bank choosing");
}

#[test]
fn playing_out_ends_in_the_hash_of_a_run_of_auto_commands() {
    for packs in [packs::pack(), mechanics::over(tactics::pack())] {
        for_all_packs(20, packs, |pack, seed| {
            let rules = compile(pack, &Extensions::new());
            let mut stepped = Battle::start(&rules, packs::ENCOUNTER, seed, &mut ()).unwrap();
            let mut at_once = stepped.clone();
            at_once.play_out(&mut ());
            while let Some(command) = auto(&stepped) {
                stepped.apply(&command, &mut ()).unwrap();
            }
            assert_same_text(&at_once.save().to_json(), &stepped.save().to_json());
        });
    }
}

#[test]
fn a_battle_with_every_kind_of_holder_goes_on_from_any_save() {
    resume_all(
        24,
        holders::over(packs::pack()),
        json!({}),
        "teams field source resources carries last_skill",
    );
    resume_all(4, holders::over(tactics::pack()), json!({}), "at");
    resume_all(20, field::pack(), json!({}), "choices");
    resume_all(30, pacing::pack(), json!({}), "choices");
}
