//! Large battles, long recordings and large saves.

use affray::campaign::{Campaign, PartyCommand};
use affray::replay::{Replay, ReplayError, Timeline};
use affray::{Battle, Command, Ruleset, Save, Setup, limits};
use serde_json::{Value, json};

use super::damage::digest;
use super::migrations::restamped;
use super::{auto, stored};

fn herd(each_side: usize) -> Ruleset {
    let pack = format!(
        "skills.butt = {{ effect = 'physical', power = 9, variance = 50 }}
         skills.stampede = {{ effect = 'physical', power = 1, hits = 100, target = 'all_enemies', turn_fraction = 0.001, uses_per_turn = 'unlimited' }}
         actors.goat = {{ stats.max_hp = 1_000_000, skills = ['butt'] }}
         actors.bull = {{ name = '{}', stats.max_hp = 9, skills = ['stampede'], ai.rules = [{{ skill = 'stampede' }}] }}
         party = {{ members = ['goat'], max_roster = 10 }}
         encounters.field.teams = [
           {{ id = 'left', members = [{{ actor = 'goat', count = {each_side} }}] }},
           {{ id = 'right', members = [{{ actor = 'goat', count = {each_side} }}] }},
         ]",
        "b".repeat(20_000)
    );
    Ruleset::from_toml(pack).unwrap()
}

fn played(each_side: usize, steps: usize) -> (Timeline<Battle>, Vec<Battle>) {
    let mut timeline = Timeline::start(
        &Setup::encounter(&herd(each_side), "field").unwrap(),
        3,
        &mut (),
    );
    let mut states = vec![Battle::clone(&timeline)];
    for _ in 0..steps {
        timeline.apply(&auto(&timeline).unwrap(), &mut ()).unwrap();
        states.push(Battle::clone(&timeline));
    }
    (timeline, states)
}

#[test]
fn a_large_battle_is_hashed_whole_only_now_and_then() {
    let whole = |each_side| {
        let (timeline, states) = played(each_side, 21);
        Vec::from_iter(
            (0..=21).filter(|&step| timeline.steps()[step].hash == states[step].state_hash()),
        )
    };
    assert_eq!(whole(16), Vec::from_iter(0..=21));
    assert_eq!(whole(40), [0, 10, 20]);
}

#[test]
fn large_battles_in_lockstep_are_told_apart_at_the_step_where_they_part() {
    let [mut ours, mut theirs] = [(); 2].map(|()| played(40, 3).0);
    let actor = ours.waiting_for().unwrap().id().to_owned();
    ours.apply(&Command::pass(&actor), &mut ()).unwrap();
    theirs.apply(&Command::auto(&actor), &mut ()).unwrap();
    assert_eq!(
        ours.first_difference(theirs.steps().iter().map(|step| step.hash)),
        Some(4)
    );
}

#[test]
fn a_large_battle_undoes_to_each_state_that_it_was_in() {
    let (mut timeline, states) = played(20, limits::UNDO + 7);
    let steps = timeline.steps().to_vec();
    // Going forward again from between two kept states gives the same steps.
    let undone = [(); 7].map(|()| timeline.undo().unwrap());
    for step in undone.iter().rev() {
        timeline
            .apply(step.battle_command().unwrap(), &mut ())
            .unwrap();
    }
    assert_eq!(timeline.steps(), steps);
    for state in states.iter().rev().skip(1).take(limits::UNDO) {
        timeline.undo().unwrap();
        assert_eq!(timeline.state_hash(), state.state_hash());
    }
    assert_eq!(timeline.undo(), None);
}

#[test]
fn the_replay_of_a_large_battle_is_held_to_its_whole_hashes() {
    let replay = stored(&played(40, 21).0.replay());
    replay.verify(&herd(40)).unwrap();
    let forged = restamped(&replay.save(), 2, |data| {
        data["steps"][20]["hash"] = json!("0123456789abcdef")
    });
    let verdict = Replay::load(&forged).unwrap().verify(&herd(40));
    assert!(
        matches!(verdict, Err(ReplayError::StateDiffers { step: 20, .. })),
        "{verdict:?}"
    );
}

#[test]
fn a_command_with_too_many_events_is_refused_and_changes_nothing() {
    let rules = herd(20).with(["actors.bull.stats.initiative=-1", "encounters.field.teams.right.members=[{ actor = 'goat', id = 'kid', count = 40 }, 'bull']", "actors.bull.stats.max_hp=1_000_000"]).unwrap();
    let is_goats = |battle: &Battle| battle.waiting_for().unwrap().id() != "bull";

    let mut timeline = Timeline::start(&Setup::encounter(&rules, "field").unwrap(), 3, &mut ());
    while is_goats(&timeline) {
        timeline.apply(&auto(&timeline).unwrap(), &mut ()).unwrap();
    }
    let before = (timeline.state_hash(), timeline.steps().len());
    let refusal = timeline.apply(&Command::auto("bull"), &mut ()).unwrap_err();
    assert_eq!(
        (
            refusal.code(),
            (timeline.state_hash(), timeline.steps().len())
        ),
        ("too_many_events", before)
    );

    let mut campaign = Campaign::new(&rules, 3);
    campaign.apply(PartyCommand::start_battle("field")).unwrap();
    while is_goats(campaign.battle().unwrap()) {
        campaign
            .apply(auto(campaign.battle().unwrap()).unwrap())
            .unwrap();
    }
    let before = campaign.state_hash();
    let refusal = campaign.apply(Command::auto("bull")).unwrap_err();
    assert_eq!(
        (refusal.code(), campaign.state_hash()),
        ("too_many_events", before)
    );
}

#[test]
fn a_save_that_is_read_in_pieces_has_the_same_checksum_and_opens_however_it_is_laid_out() {
    let replay = played(2, 1_500).0.replay();
    let text = replay.save().to_json();
    assert!(text.len() > 600_000, "{}", text.len());
    let mut envelope: Value = serde_json::from_str(&text).unwrap();
    let spaced = format!("{envelope:#}")
        .replace("\"format\": 2", "\"format\": 2.0")
        .replace("\"round\": 1,", "\"round\": 1e0,");
    let checksum = envelope.as_object_mut().unwrap().remove("checksum");
    assert_eq!(checksum, Some(json!(digest(&envelope))));

    let save = Save::from_json(spaced).unwrap();
    assert!(!save.to_json().contains([' ', '\n']));
    assert_eq!(Replay::load(&save).unwrap().steps(), replay.steps());
}

#[test]
fn a_save_of_too_many_values_is_refused_before_its_checksum_is_worked_out() {
    let code = |data: String| {
        let text = format!(r#"{{"affray":"replay","format":2,"checksum":"0","data":{data}}}"#);
        Save::from_json(text).unwrap_err().code()
    };
    let list =
        |item: &str, count: usize| format!("[{}{item}]", format!("{item},").repeat(count - 1));
    for data in [
        list("0", limits::WEIGHT),
        list("{}", limits::WEIGHT / 10),
        format!(
            r#"{{"steps":[{{"events":[{{"a":{}}}]}}]}}"#,
            list("0", limits::COMMAND_VALUES)
        ),
        format!(
            r#"{{"members":[{{"member":{{"types":{}}}}}]}}"#,
            list("0", limits::COMMAND_VALUES)
        ),
    ] {
        assert_eq!(code(data), "too_many_values");
    }
    // What is in a replay's events does not add up.
    let events = list(
        &format!(r#"{{"a":{}}}"#, list("{}", 1_000)),
        limits::WEIGHT / 10_000 + 1,
    );
    assert_eq!(
        code(format!(r#"{{"steps":[{{"events":{events}}}]}}"#)),
        "edited_save"
    );
}

#[test]
fn members_who_are_alike_keep_their_own_ids_and_wounds_through_a_save() {
    let mut campaign = Campaign::new(&herd(1), 3);
    for (id, level, hp) in [("ann", 2, 5), ("bea", 2, 6), ("cid", 3, 7)] {
        let member = affray::pack::Member::from("goat")
            .id(id)
            .level(level)
            .hp(hp);
        campaign
            .apply(PartyCommand::add_member(member, false))
            .unwrap();
    }
    let loaded = Campaign::load(campaign.ruleset(), &campaign.save()).unwrap();
    let members = loaded
        .members()
        .skip(1)
        .map(|member| (member.id(), member.level(), member.hp()));
    assert_eq!(
        Vec::from_iter(members),
        [("ann", 2, 5), ("bea", 2, 6), ("cid", 3, 7)]
    );
    assert_eq!(loaded.save(), campaign.save());
}
