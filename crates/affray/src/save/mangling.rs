//! A checksum stops accidents only. Data that was mangled and sealed again is refused or plays, and never panics.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use super::{Save, SaveKind};
use crate::battle::Dice;
use crate::campaign::{Campaign, PartyCommand, Patrols};
use crate::extension::{Extensions, Hooks};
use crate::pack::Source;
use crate::replay::Replay;
use crate::{Battle, Command, Ruleset};

fn fixture(folder: &str, name: &str) -> String {
    let path = format!(
        "{}/tests/fixtures/{folder}/{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::read_to_string(path).unwrap()
}

const MOST_COMMANDS: usize = 30;

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> &'a T {
    &items[dice.roll(items.len() as u32) as usize]
}

/// The JSON pointer of everything within a value. A replay's pack and events are left out.
fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(entries) => entries
            .iter()
            .map(|(key, child)| (key.clone(), child))
            .collect(),
        Value::Array(items) => (0..)
            .map(|index: usize| index.to_string())
            .zip(items)
            .collect(),
        _ => Vec::new(),
    };
    for (key, child) in children
        .into_iter()
        .filter(|(key, _)| key != "pack" && key != "events")
    {
        let at = format!("{at}/{key}");
        pointers(child, &at, found);
        found.push(at);
    }
}

/// Keys that a save leaves out while they are at their default, by a key of the table that they belong in.
fn grafts(dice: &mut Dice) -> Value {
    let actor = pick(
        &["warden", "piper", "pet", "heron", "newt#1", "newt#2"],
        dice,
    );
    let (place, most) = (
        pick(&["standing", "downed", "benched", "left"], dice),
        i64::MAX,
    );
    json!({
        "vitals": {
            "is_vacancy": true, "is_leaving": true, "is_interrupted": true, "is_new": true, "nudge": most,
            "bank": -most, "turns": u32::MAX, "acted_on_turn": u32::MAX, "captured_by": "marsh", "shield": -1,
            "place": place,
            "cover": [actor, 1], "taunt": [actor, u32::MAX], "guard": [-1, 1], "stats": { "max_hp": -1, "might": i32::MIN },
            "threat": { "damage": -1e308, "reach": -1.0, "resistance": 1e308 }, "marks": { "attacked": [actor] },
        },
        "order": {
            "phase": { "choosing": actor }, "verdict": { "winner": "marsh" }, "is_unsettled": true, "round": 0,
            "turn": { "stage": "withdrawing", "steps": u16::MAX, "moved": [i32::MAX, i32::MAX], "delay": -most },
        },
        "round": { "phase": { "replacing": actor } },
        "seats": { "is_stale": true, "is_in_group": true, "turn_cost": -most, "ticks_left": 0, "now": most, "called": actor, "seats": [] },
        "rank": { "is_extra": true, "class": i8::MIN, "phase": u16::MAX },
        "teams": { "schedule": {}, "max_rounds": 3, "map": null },
        "max_rounds": { "schedule": { "kind": "clock" } },
        "scaling": { "schedule": { "kind": "phases" } },
    })
}

fn mangle(data: &mut Value, dice: &mut Dice) -> String {
    let mut all = Vec::new();
    pointers(data, "", &mut all);
    // Past rounds make up most of a save, and have the least bearing on play.
    let is_past_spared = dice.roll(5) > 0;
    all.retain(|at| !(is_past_spared && at.contains("/history/")));
    if all.is_empty() {
        return String::new();
    }
    let at = pick(&all, dice);
    let texts: Vec<Value> = all
        .iter()
        .filter_map(|at| data.pointer(at))
        .filter(|value| value.is_string())
        .cloned()
        .collect();
    let last_key = |at: &str| at.rsplit('/').next().map(String::from);
    let namesakes: Vec<_> = all
        .iter()
        .filter(|other| last_key(other) == last_key(at))
        .collect();
    let namesake = data
        .pointer(pick(&namesakes, dice).as_str())
        .unwrap()
        .clone();
    let numbers = [
        0,
        1,
        2,
        -1,
        1000,
        65_535,
        i32::MAX.into(),
        i32::MIN.into(),
        u32::MAX.into(),
        i64::MAX,
        i64::MIN,
    ];

    let value = data.pointer_mut(at).unwrap();
    match (dice.roll(4), &mut *value) {
        (0, _) => *value = namesake,
        (1, Value::Object(entries)) => entries.retain(|_, _| dice.roll(4) > 0),
        (_, Value::Object(entries)) => {
            let grafts = grafts(dice);
            let fitting = entries
                .keys()
                .filter_map(|key| grafts[key].as_object())
                .flatten();
            let chosen: Vec<_> = fitting
                .filter(|_| dice.roll(5) == 0)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            entries.extend(chosen);
        }
        (1, Value::Array(items)) => items.retain(|_| dice.roll(3) > 0),
        (2, Value::Array(items)) => items.extend(items.first().cloned()),
        (_, Value::Array(items)) => items.reverse(),
        (_, Value::Bool(flag)) => *flag ^= true,
        (_, Value::String(_)) => *value = pick(&texts, dice).clone(),
        _ => *value = json!(pick(&numbers, dice)),
    }
    format!("{at} = {:.400}", value.to_string())
}

/// Calls the queries, and chooses a command that the battle says is legal.
fn look_and_choose(battle: &Battle, dice: &mut Dice) -> Option<Command> {
    let legal = battle.legal_actions()?;
    let command = pick(&legal.commands(), dice).clone();
    if dice.roll(8) == 0 {
        battle.forecast(&command).unwrap();
        let past: Vec<_> = battle
            .view()
            .history()
            .map(|round| json!(round.battle()))
            .collect();
        drop((
            past,
            json!(battle.view()),
            battle.explain(),
            battle.coming_turns(3),
            battle.save(),
        ));
    }
    Some(if dice.roll(2) == 0 {
        command
    } else {
        Command::auto(legal.actor)
    })
}

/// `None` when the save is refused.
fn load_and_play(rules: &Ruleset, save: &Save, dice: &mut Dice) -> Option<()> {
    match save.kind {
        SaveKind::Battle => {
            let mut battle = Battle::load(rules, save).ok()?;
            for _ in 0..MOST_COMMANDS {
                if let Some(command) = look_and_choose(&battle, dice) {
                    battle.apply(&command, &mut ()).unwrap();
                }
            }
        }
        SaveKind::Campaign => {
            let mut campaign = Campaign::load(rules, save).ok()?;
            let first_encounter = rules.pack().encounters.keys().next()?.as_str();
            for _ in 0..MOST_COMMANDS {
                let _ = match campaign
                    .battle()
                    .and_then(|battle| look_and_choose(battle, dice))
                {
                    Some(command) => campaign.apply(command),
                    None => campaign.apply(PartyCommand::start_battle(first_encounter)),
                };
            }
            drop((json!(Vec::from_iter(campaign.members())), campaign.save()));
        }
        SaveKind::Patrols => {
            let mut patrols = Patrols::load(rules, save).ok()?;
            for _ in 0..MOST_COMMANDS {
                patrols.tick([1, 1]);
            }
        }
        SaveKind::Replay => drop(Replay::load(save).ok()?.verify(rules)),
    }
    Some(())
}

/// Runs that many cases, times `AFFRAY_CASES_FACTOR` if that is set.
fn survives_mangling(folder: &str, name: &str, cases: u64) {
    let factor = std::env::var("AFFRAY_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let source = Source::new()
        .file("pack.toml", fixture(folder, "pack.toml"))
        .unwrap();
    let rules =
        Ruleset::compile_with(&source, &Extensions::new().hooks("resolve", Hooks::new())).unwrap();
    let (sound, mut played, mut faults) = (
        Save::from_json(fixture(folder, name)).unwrap(),
        0,
        Vec::new(),
    );
    for seed in 0..cases * factor {
        let (mut data, dice) = (json!(sound.data), &mut Dice::new(seed));
        let changes: Vec<_> = (0..=dice.roll(3))
            .map(|_| mangle(&mut data, dice))
            .collect();
        let save = Save::from_json(Save::new(sound.kind, &data).to_json()).unwrap();
        match catch_unwind(AssertUnwindSafe(|| load_and_play(&rules, &save, dice))) {
            Ok(loaded) => played += u64::from(loaded.is_some()),
            Err(_) => faults.push(format!("seed {seed}: {changes:?}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(
        (cases * factor / 10..cases * factor).contains(&played),
        "{played} were played"
    );
}

#[test]
fn a_mangled_battle_is_refused_or_plays() {
    survives_mangling("format-1", "battle.json", 60);
    survives_mangling("format-2-tower", "declared.json", 60);
    survives_mangling("format-2-tower", "casting.json", 40);
}

#[test]
fn a_mangled_campaign_is_refused_or_plays() {
    survives_mangling("format-1", "campaign.json", 40);
    survives_mangling("format-2-tower", "campaign.json", 40);
}

#[test]
fn mangled_patrols_are_refused_or_walk() {
    survives_mangling("format-1", "patrols.json", 100);
}

#[test]
fn a_mangled_replay_is_refused_or_is_played() {
    survives_mangling("format-1", "battle-replay.json", 20);
}

#[test]
fn a_stat_that_no_hook_could_have_set_is_the_packs() {
    let rules = Ruleset::from_json(
        r#"{ "actors": { "rat": { "stats": { "max_hp": 9, "atk": 2 } } },
             "encounters": { "den": { "teams": [{ "id": "a", "members": ["rat"] }, { "id": "b", "members": ["rat"] }] } } }"#,
    )
    .unwrap();
    let mut data = json!(
        Battle::start(&rules, "den", 1, &mut ())
            .unwrap()
            .save()
            .data
    );
    data["play"]["state"]["actors"][0]["stats"] = json!({ "atk": 50 });
    let battle = Battle::load(&rules, &Save::new(SaveKind::Battle, &data)).unwrap();
    assert_eq!(battle.actor("rat#1").unwrap().stat("atk"), 2);
}
