//! Random packs, played at random.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use affray::{Battle, Command, Event, EventKind, Place, Ruleset, Setup, limits};
use proptest::prelude::*;

use super::{for_all, packs};
use crate::support::{Dice, snapshot};

struct Case {
    pack: serde_json::Value,
    seed: u64,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} of {}", self.seed, self.pack)
    }
}

fn for_all_battles(cases: u32, test: impl Fn(&Setup, u64)) {
    let case = (packs::pack(), any::<u64>()).prop_map(|(pack, seed)| Case { pack, seed });
    for_all(cases, case, |case| {
        let rules = Ruleset::from_json(case.pack.to_string()).unwrap();
        test(
            &Setup::encounter(&rules, packs::ENCOUNTER).unwrap(),
            case.seed,
        );
    });
}

fn pick<T: Clone>(items: &[T], dice: &mut Dice) -> T {
    items[dice.roll(items.len() as i64) as usize].clone()
}

/// A choice from the menu, the AI's choice, or now and then the host's doing.
fn random_command(battle: &Battle, dice: &mut Dice) -> Option<Command> {
    let legal = battle.legal_actions()?;
    let actor = pick(&battle.actors().collect::<Vec<_>>(), dice);
    let held = actor.statuses().next();
    Some(match (dice.roll(10), held) {
        (0, Some(held)) => Command::remove_status(actor.id(), held.status.id),
        (1, _) if actor.is_standing() => {
            Command::apply_status(actor.id(), pick(packs::STATUSES, dice), None)
        }
        (2..6, _) => Command::auto(legal.actor),
        _ => pick(&legal.commands(), dice),
    })
}

/// Plays to the end, showing `watch` the battle before each command and after the last.
fn play(battle: &mut Battle, seed: u64, mut watch: impl FnMut(&Battle)) -> Vec<Event> {
    const MOST_COMMANDS: usize = 10_000;
    let (mut dice, mut events) = (Dice::on_stream(seed, 1), Vec::new());
    for _ in 0..MOST_COMMANDS {
        watch(battle);
        let Some(command) = random_command(battle, &mut dice) else {
            return events;
        };
        battle.apply(&command, &mut events).unwrap();
    }
    panic!("the battle does not end");
}

fn assert_in_bounds(battle: &Battle) {
    let pack = battle.ruleset().pack();
    assert!(i64::from(battle.round()) <= pack.encounters[packs::ENCOUNTER].max_rounds.unwrap());
    for actor in battle.actors() {
        assert!((0..=actor.max_hp()).contains(&actor.hp()), "{actor:?}");
        if actor.place().is_on_field() {
            assert_eq!(actor.place() == Place::Downed, actor.hp() == 0, "{actor:?}");
        }
        assert!(
            actor.is_standing() || actor.statuses().count() == 0,
            "{actor:?}"
        );
        assert!(
            actor.skills().all(|known| known.pp <= known.max_pp),
            "{actor:?}"
        );
        assert!(
            actor
                .resources()
                .all(|pool| (0..=pool.max).contains(&pool.amount)),
            "{actor:?}"
        );
        for &stat in packs::STATS {
            let modifiers = actor
                .statuses()
                .map(|held| &pack.statuses[held.status.id].modifiers);
            let tables = modifiers.chain([&pack.actors[actor.species()].stats]);
            let sum: i64 = tables.filter_map(|table| table.get(stat)).sum();
            let lowest = if stat == "max_hp" { 1 } else { -limits::STAT };
            assert_eq!(
                i64::from(actor.stat(stat)),
                sum.clamp(lowest.into(), limits::STAT.into()),
                "{stat} of {actor:?}"
            );
        }
    }
}

#[test]
fn legal_play_stays_in_bounds_and_ends_once() {
    let seen = RefCell::new(BTreeSet::new());
    for_all_battles(100, |setup, seed| {
        let mut events = Vec::new();
        let mut battle = setup.start(seed, &mut events);
        events.extend(play(&mut battle, seed, assert_in_bounds));
        let end = events
            .iter()
            .position(|event| event.kind.name() == "battle_ended");
        assert_eq!(end, Some(events.len() - 1));
        let mut turns = BTreeSet::new();
        for event in &events {
            if let EventKind::TurnStarted { round, actor, .. } = event.kind {
                assert!(turns.insert((round, actor)), "two turns in one round");
            }
            seen.borrow_mut().insert(event.kind.name());
        }
        assert_eq!(battle.outcome().unwrap().turns, turns.len() as u64);
    });
    for rare in [
        "healed",
        "missed",
        "action_prevented",
        "pp_depleted",
        "replaced",
        "captured",
    ] {
        assert!(seen.borrow().contains(rare), "no case had a `{rare}` event");
    }
}

#[test]
fn every_command_on_the_menu_is_accepted() {
    for_all_battles(40, |setup, seed| {
        play(&mut setup.start(seed, &mut ()), seed, |battle| {
            for command in battle
                .legal_actions()
                .iter()
                .flat_map(|legal| legal.commands())
            {
                battle.clone().apply(&command, &mut ()).unwrap();
            }
        });
    });
}

#[test]
fn a_battle_repeats_exactly_even_in_the_memory_of_another() {
    let used = RefCell::new(None);
    for_all_battles(60, |setup, seed| {
        let mut fresh = setup.start(seed, &mut ());
        let mut again = used.take().unwrap_or_else(|| fresh.clone());
        setup.restart(&mut again, seed, &mut ());
        assert_eq!(
            play(&mut again, seed, |_| {}),
            play(&mut fresh, seed, |_| {})
        );
        assert_eq!(snapshot(&again), snapshot(&fresh));
        used.replace(Some(again));
    });
}

#[test]
fn a_clone_goes_on_like_its_original() {
    for_all_battles(60, |setup, seed| {
        let (mut battle, mut dice) = (setup.start(seed, &mut ()), Dice::on_stream(seed, 2));
        for _ in 0..dice.roll(20) {
            if let Some(command) = random_command(&battle, &mut dice) {
                battle.apply(&command, &mut ()).unwrap();
            }
        }
        let mut clone = battle.clone();
        assert_eq!(
            play(&mut clone, seed, |_| {}),
            play(&mut battle, seed, |_| {})
        );
    });
}

#[test]
fn playing_out_is_a_run_of_auto_commands_with_or_without_events() {
    for_all_battles(100, |setup, seed| {
        let (mut silent, mut heard, mut stepped) = (
            setup.start(seed, &mut ()),
            setup.start(seed, &mut Vec::new()),
            setup.start(seed, &mut Vec::new()),
        );
        let (mut all_at_once, mut one_by_one) = (Vec::new(), Vec::new());
        while let Some(actor) = stepped.waiting_for() {
            stepped
                .apply(&Command::auto(actor.id()), &mut one_by_one)
                .unwrap();
        }
        heard.play_out(&mut all_at_once);
        assert_eq!(all_at_once, one_by_one);
        assert_eq!(Some(silent.play_out(&mut ())), stepped.outcome());
        assert_eq!(snapshot(&silent), snapshot(&stepped));
    });
}
