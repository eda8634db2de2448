//! Random packs, played at random.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;

use affray::extension::{BeforeReceiving, Extensions, Hooks};
use affray::pack::{Schedule, ScheduleKind, Source};
use affray::{Battle, Cause, Command, Event, EventKind, Place, Ruleset, Setup, Verdict, limits};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::commands::{pick, random_command};
use super::values::{Json, merged};
use super::{field, for_all, holders, mechanics, pacing, packs, tactics};
use crate::support::{Dice, assert_forecast_agrees, snapshot};

struct Case {
    pack: Value,
    seed: u64,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} of {}", self.seed, self.pack)
    }
}

pub fn for_all_packs(cases: u32, packs: Json, test: impl Fn(&Value, u64)) {
    let case = (packs, any::<u64>()).prop_map(|(pack, seed)| Case { pack, seed });
    for_all(cases, case, |case| test(&case.pack, case.seed));
}

/// That many packs of the core rules, as many with tactics, and half as many of each with mechanics, and a fifth with holders.
/// Half as many have declared rounds, turn control and ground.
fn for_all_battles(cases: u32, test: impl Fn(&Setup, u64)) {
    for_all_packs(cases / 2, field::pack(), |pack, seed| {
        test(&setup(pack), seed)
    });
    for_all_packs(cases / 3, pacing::pack(), |pack, seed| {
        test(&setup(pack), seed)
    });
    for packs in [packs::pack(), tactics::pack()] {
        for (cases, packs) in [
            (cases, packs.clone()),
            (cases / 2, mechanics::over(packs.clone())),
            (cases / 5, holders::over(packs)),
        ] {
            for_all_packs(cases, packs, |pack, seed| test(&setup(pack), seed));
        }
    }
}

fn setup(pack: &Value) -> Setup {
    let idle = Hooks::new().on(|_, _: &mut BeforeReceiving| {});
    let source = Source::new().file("pack.json", pack.to_string()).unwrap();
    let rules = Ruleset::compile_with(&source, &Extensions::new().hooks("idle", idle))
        .unwrap_or_else(|error| panic!("{error}"));
    Setup::encounter(&rules, packs::ENCOUNTER).unwrap()
}

fn schedule(battle: &Battle) -> Schedule {
    let rules = battle.ruleset().pack().rules.as_ref();
    rules
        .and_then(|rules| rules.schedule.clone())
        .unwrap_or_default()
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
        assert!(actor.hp() <= actor.max_hp(), "{actor:?}");
        // Statuses, and any `undying` that they gave, end with the battle.
        let may_linger = actor.stat("undying") > 0
            || !pack.abilities.is_empty()
            || schedule(battle).simultaneous == Some(true)
            || battle.outcome().is_some() && pack.rules.is_some();
        match actor.place() {
            Place::Standing => assert!(actor.hp() > 0 || may_linger, "{actor:?}"),
            Place::Downed => assert_eq!(actor.hp(), 0, "{actor:?}"),
            _ => {}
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
        // With mechanics, a stat is no longer a plain sum.
        if !pack.stats.is_empty() {
            assert!(mechanics::MIGHT.contains(&actor.stat("might")), "{actor:?}");
            assert!(
                actor.shield() >= 0 && actor.hp() >= -limits::STAT,
                "{actor:?}"
            );
            continue;
        }
        for &stat in packs::STATS.iter().chain(tactics::STATS) {
            let modifiers = actor
                .statuses()
                .map(|held| &pack.statuses[held.status.id].modifiers);
            let base = pack.actors[actor.species()].stats.get(stat).copied();
            let sum: i64 = modifiers
                .filter_map(|table| table.get(stat)?.flat.as_ref()?.as_whole())
                .chain(base)
                .sum();
            let lowest = if stat == "max_hp" { 1 } else { -limits::STAT };
            assert_eq!(
                i64::from(actor.stat(stat)),
                sum.clamp(lowest.into(), limits::STAT.into()),
                "{stat} of {actor:?}"
            );
        }
    }
}

fn assert_on_firm_ground(battle: &Battle) {
    let Some((min, max)) = battle.view().bounds() else {
        return;
    };
    let mut taken = BTreeSet::new();
    for actor in battle.actors().filter(|actor| actor.is_standing()) {
        let at = actor.at().unwrap();
        assert!(
            (min.x..=max.x).contains(&at.x) && (min.y..=max.y).contains(&at.y),
            "{actor:?} at {at}"
        );
        if let Some(terrain) = battle.view().terrain() {
            let (x, y) = (at.x as usize, at.y as usize);
            assert_eq!(at, [x as f64, y as f64].into(), "{actor:?}");
            assert!(
                !terrain.tile(x, y).unwrap().wall && taken.insert((x, y)),
                "{actor:?} at {at}"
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
        events.extend(play(&mut battle, seed, |battle| {
            assert_in_bounds(battle);
            assert_on_firm_ground(battle);
        }));
        let end = events
            .iter()
            .position(|event| event.kind.name() == "battle_ended");
        assert_eq!(end, Some(events.len() - 1));
        let schedule = schedule(&battle);
        let may_repeat = events
            .iter()
            .any(|event| event.kind.name() == "turn_granted")
            || schedule.extra_turns == Some(true)
            || schedule.kind == Some(ScheduleKind::ChargeTime);
        let mut turns = Vec::new();
        for event in &events {
            if let EventKind::TurnStarted { round, actor, .. } = event.kind {
                assert!(
                    may_repeat || !turns.contains(&(round, actor)),
                    "two turns in one round"
                );
                turns.push((round, actor));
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
        "dodged",
        "charging",
        "out_of_reach",
        "moved",
        "pushed",
        "joined",
        "left",
        "team_changed",
        "skill_switched",
        "objective_met",
        "item_used",
        "triggered",
        "status_resisted",
        "revived",
        "absorbed",
        "resource_changed",
        "guarding",
        "covering",
        "taunted",
        "turn_shifted",
        "clock_advanced",
        "clock_set",
        "ambushed",
        "fled",
        "help_called",
        "waited",
        "cancelled",
        "redirected",
        "rolled",
        "status_reduced",
        "shared_status_applied",
        "shared_status_expired",
        "item_changed",
        "cooldown_changed",
        "transformed",
        "turn_granted",
        "turn_spent",
        "intent_shown",
        "choice_failed",
        "tiles_changed",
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

#[test]
fn looking_ahead_changes_nothing_and_auto_uses_only_what_was_explained() {
    for_all_battles(40, |setup, seed| {
        play(&mut setup.start(seed, &mut ()), seed, |battle| {
            let before = snapshot(battle);
            assert!(battle.coming_turns(5).len() <= 5);
            let Some(explanation) = battle.explain() else {
                return;
            };
            assert_eq!(snapshot(battle), before);
            let wishes = explanation
                .wishes
                .iter()
                .filter(|wish| wish.verdict == Verdict::Chosen);
            let mut chosen: Vec<_> = wishes.map(|wish| wish.skill.as_str()).collect();
            let mut events = Vec::new();
            battle
                .clone()
                .apply(&Command::auto(&explanation.actor), &mut events)
                .unwrap();
            // A choice is carried out only later, and a turn may be followed by others that were chosen.
            let own = events.into_iter().take_while(|event| {
                !battle.view().is_declaring() && event.kind.name() != "turn_started"
            });
            for event in own {
                // Another's cast may land before the next turn starts.
                if let (EventKind::SkillUsed { actor, skill, .. }, Cause::Rules) =
                    (event.kind, event.cause)
                    && battle
                        .actor(actor)
                        .is_some_and(|own| own.id() == explanation.actor)
                {
                    let id = battle.ruleset().skill(skill).unwrap().id;
                    let position = chosen.iter().position(|&chosen| chosen == id);
                    chosen.remove(position.unwrap_or_else(|| panic!("`{id}` in {explanation:?}")));
                }
            }
        });
    });
}

#[test]
fn a_battle_is_the_same_with_content_that_never_acts() {
    let everyone_has = |stat: &str| {
        let actors = packs::ACTORS
            .iter()
            .map(|&id| (id, json!({ "stats": { stat: -1 } })));
        json!({ "actors": actors.collect::<Value>() })
    };
    let idle_trigger = |on: &str| {
        let trigger =
            json!({ "on": on, "when": "hp_percent > 100", "effect": "heal", "amount": 5 });
        let actors = packs::ACTORS
            .iter()
            .map(|&id| (id, json!({ "triggers": [trigger] })));
        json!({ "actors": actors.collect::<Value>() })
    };
    let idle_before = |on: &str| {
        let trigger = json!({ "before": on, "of": "anyone", "when": "hp_percent > 100", "effect": "heal", "amount": 5 });
        json!({ "rules": { "triggers": [trigger] } })
    };
    // Each takes the actors off one of the engine's shortcuts.
    let inert = [
        json!({ "rules": { "history": 1 } }),
        json!({ "rules": { "hooks": ["idle"] } }),
        everyone_has("knockback"),
        everyone_has("always_last"),
        idle_trigger("hit_taken"),
        idle_trigger("turn_start"),
        idle_trigger("turn_end"),
        idle_trigger("round_end"),
        idle_trigger("status_lost"),
        idle_before("skill_used"),
        idle_before("targeted"),
        idle_before("hit_roll"),
        idle_before("damage_taken"),
        idle_before("healing_given"),
        idle_before("hp_changed"),
        idle_before("status_roll"),
        idle_before("status_gained"),
        idle_before("downed"),
        json!({ "rules": { "team": { "modifiers": { "atk": { "flat": 1, "when": "count(enemies) > 99" } } } } }),
    ];
    for_all_packs(40, packs::pack(), |pack, seed| {
        let battles = |pack: &Value| {
            let (setup, mut played_out) = (setup(pack), Vec::new());
            setup.start(seed, &mut played_out).play_out(&mut played_out);
            (
                played_out,
                play(&mut setup.start(seed, &mut ()), seed, |_| {}),
            )
        };
        let expected = battles(pack);
        for keys in &inert {
            assert_eq!(
                battles(&merged(pack.clone(), keys.clone())),
                expected,
                "{keys}"
            );
        }
    });
}

#[test]
fn every_forecast_agrees_with_sampled_play() {
    let (checked, estimated) = (Cell::new(0), Cell::new(0));
    let check = |setup: &Setup, seed| {
        let (mut dice, mut decisions) = (Dice::on_stream(seed, 2), 0..5);
        play(&mut setup.start(seed, &mut ()), seed, |battle| {
            let Some(legal) = battle
                .legal_actions()
                .filter(|_| decisions.next().is_some())
            else {
                return;
            };
            let command = pick(&legal.commands(), &mut dice);
            let skills = &battle.ruleset().pack().skills;
            let is_cast = matches!(&command, Command::UseSkill { skill, .. } if skills[skill].cast_time.is_some());
            // Each of several targets is forecast as if it were the first. A cast lands later, and one who falls with a
            // group falls later.
            if battle.forecast(&command).unwrap().targets.len() == 1
                && schedule(battle).simultaneous != Some(true)
                && !battle.view().is_declaring()
                && !is_cast
            {
                let odds = assert_forecast_agrees(battle, &command, 200).remove(0);
                checked.set(checked.get() + usize::from(odds.damage.or(odds.healing).is_some()));
                estimated.set(estimated.get() + usize::from(!odds.exact));
            }
        });
    };
    for_all_battles(30, check);
    let flurry = json!({ "effect": "physical", "hits": [2, 5], "amount": "9d9 / 20", "variance": 30, "crit_chance": 15 });
    for_all_packs(12, mechanics::over(packs::pack()), |pack, seed| {
        let mut pack = pack.clone();
        pack["skills"][packs::SKILLS[0]] = flurry.clone();
        check(&setup(&pack), seed);
    });
    assert!(
        checked.get() > 30 && estimated.get() > 2,
        "{checked:?} {estimated:?}"
    );
}

#[test]
fn the_novice_and_the_expert_give_legal_commands_that_replay_their_own_play() {
    check_players(16, &["random", "search:12"]);
}

#[test]
fn the_attacker_gives_legal_commands_that_replay_its_own_play() {
    check_players(128, &["attack"]);
}

/// The teams take these players in turn.
fn check_players(battles: u32, names: &[&str]) {
    use affray::ai::{AiPlayer, AiPlayers};
    for_all_battles(battles, |setup, seed| {
        let levels = names
            .iter()
            .map(|name| name.parse::<AiPlayer>().unwrap())
            .cycle();
        let players: AiPlayers = setup
            .view()
            .teams()
            .map(|team| team.id())
            .zip(levels)
            .collect();
        let (mut commanded, mut events) = (setup.start(seed, &mut ()), Vec::new());
        for _ in 0..60 {
            let Some(command) = players.choose(&commanded, seed) else {
                let (mut direct, mut direct_events) = (setup.start(seed, &mut ()), Vec::new());
                players.play_out(&mut direct, seed, &mut direct_events);
                return assert_eq!(
                    (direct.state_hash(), direct_events),
                    (commanded.state_hash(), events)
                );
            };
            commanded
                .apply(&command, &mut events)
                .unwrap_or_else(|refusal| panic!("{command:?}: {refusal}"));
        }
    });
}

#[test]
fn two_battles_that_differ_only_in_their_dice_look_alike() {
    let looked = Cell::new(0);
    let packs = prop_oneof![mechanics::over(tactics::pack()), field::pack()];
    for_all_packs(60, packs.boxed(), |pack, seed| {
        let (setup, mut decisions) = (setup(pack), 0..4);
        let other: Value =
            serde_json::from_str(&setup.start(!seed, &mut ()).save().to_json()).unwrap();
        let look = |battle: &Battle| {
            format!(
                "{} {:?} {:?}",
                json!(battle.view()),
                battle.legal_actions(),
                battle.coming_turns(12)
            )
        };
        play(&mut setup.start(seed, &mut ()), seed, |battle| {
            if decisions.next().is_some() {
                let save = crate::saves::migrations::restamped(&battle.save(), 2, |data| {
                    data["play"]["dice"] = other["data"]["play"]["dice"].clone();
                });
                assert_eq!(
                    look(&Battle::load(battle.ruleset(), &save).unwrap()),
                    look(battle)
                );
                looked.set(looked.get() + 1);
            }
        });
    });
    assert!(looked.get() > 80, "{looked:?}");
}
