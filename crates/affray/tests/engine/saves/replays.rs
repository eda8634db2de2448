//! A replay plays as it was recorded, or says where it does not.

use affray::campaign::{Campaign, CampaignEvent, PartyCommand, PartyEvent};
use affray::extension::{Extensions, Hooks};
use affray::pack::{Encounter, Member, Team};
use affray::replay::{RULES_VERSION, Replay, Timeline};
use affray::{Battle, Event, Ruleset, Setup, View};
use serde_json::json;

use super::patches::without;
use super::{auto, cellar, compile, patched, skirmish, stored};

fn to_the_end(mut timeline: Timeline<Battle>) -> Replay {
    while let Some(command) = auto(&timeline) {
        timeline.apply(&command, &mut ()).unwrap();
    }
    stored(&timeline.replay())
}

fn recorded() -> Replay {
    to_the_end(Timeline::start(
        &Setup::encounter(&cellar(), "cellar").unwrap(),
        u64::MAX,
        &mut (),
    ))
}

fn through_a_victory(campaign: Campaign) -> Replay {
    let mut timeline = Timeline::from(campaign);
    timeline
        .apply(PartyCommand::start_battle("cellar"))
        .unwrap();
    while let Some(command) = timeline.battle().and_then(auto) {
        timeline.apply(command).unwrap();
    }
    stored(&timeline.replay())
}

fn has_event(replay: &Replay, name: &str) -> bool {
    replay
        .steps()
        .iter()
        .flat_map(|step| &step.events)
        .any(|event| event["event"] == name)
}

#[test]
fn a_replay_holds_all_that_is_needed_to_show_and_to_play_it() {
    let replay = recorded();
    assert_eq!(
        (replay.seed(), replay.rules_version(), replay.is_campaign()),
        (Some(u64::MAX), RULES_VERSION, false)
    );
    let rules = replay.ruleset().unwrap();
    replay.verify(&rules).unwrap();

    let mut events = Vec::new();
    let mut write = |event: Event, battle: View| events.push(battle.event_json(&event));
    replay
        .battle(&rules, &mut write)
        .unwrap()
        .play_out(&mut write);
    assert!(
        replay
            .steps()
            .iter()
            .flat_map(|step| &step.events)
            .eq(&events)
    );
    assert_eq!(
        replay.campaign(&rules).unwrap_err().code(),
        "wrong_save_kind"
    );
}

#[test]
fn a_replay_of_an_encounter_built_at_run_time_plays() {
    let encounter = Encounter::new().teams([
        Team::new().id("pets").members([Member::new()
            .id("rex")
            .stats([("max_hp", 40)])
            .skills(["bite"])]),
        Team::new()
            .id("pests")
            .members([Member::from("rat").count(2).hp(9)]),
    ]);
    let setup = Setup::new(&cellar(), &encounter)
        .unwrap()
        .with_id("yard-17");
    let replay = to_the_end(Timeline::start(&setup, 3, &mut ()));
    replay.verify(&replay.ruleset().unwrap()).unwrap();
    assert_eq!(replay.battle(&cellar(), &mut ()).unwrap().id(), "yard-17");
}

#[test]
fn a_replay_may_begin_in_mid_battle() {
    let replay = to_the_end(skirmish().into());
    replay.verify(&replay.ruleset().unwrap()).unwrap();
    assert_eq!((replay.seed(), replay.steps().len()), (None, 5));
    assert_eq!(
        replay
            .battle(&cellar(), &mut ())
            .unwrap()
            .actor("rat")
            .unwrap()
            .hp(),
        20
    );
}

#[test]
fn a_campaign_replays_through_victory_loot_and_a_level() {
    let replay = through_a_victory(Campaign::new(&cellar(), 7));
    assert!(
        ["rewarded", "goods_changed", "level_gained"]
            .iter()
            .all(|name| has_event(&replay, name))
    );
    assert!(replay.is_campaign());
    replay.verify(&replay.ruleset().unwrap()).unwrap();
    assert_eq!(
        replay.battle(&cellar(), &mut ()).unwrap_err().code(),
        "wrong_save_kind"
    );

    let richer = patched(|pack| pack["actors"]["rat"]["rewards"]["xp"] = json!(26));
    assert_eq!(
        replay.verify(&richer).unwrap_err().step(),
        Some(replay.steps().len() - 1)
    );
}

#[test]
fn a_campaign_with_reactors_replays_only_with_them() {
    let with_reactor = |mut campaign: Campaign| {
        campaign.add_reactor(|event, transaction| match event {
            CampaignEvent::Party(PartyEvent::LevelGained { .. }) => {
                Ok(transaction.apply(PartyCommand::rest(None))?)
            }
            _ => Ok(()),
        });
        campaign
    };
    let replay = through_a_victory(with_reactor(Campaign::new(&cellar(), 7)));
    replay
        .verify_campaign(with_reactor(replay.campaign(&cellar()).unwrap()))
        .unwrap();
    assert_eq!(
        replay.verify(&cellar()).unwrap_err().to_string(),
        r#"step 6 diverges: it was recorded as {"event":"rested","actor":null}, and now gives no further event"#
    );
}

#[test]
fn an_edited_skill_is_reported_before_playing_and_then_by_its_step() {
    let rules = patched(|pack| pack["skills"]["bite"]["power"] = json!(20));
    for (replay, step) in [
        (recorded(), 2),
        (through_a_victory(Campaign::new(&cellar(), 7)), 3),
    ] {
        assert_eq!(replay.edits(&cellar()), []);
        let edits = Vec::from_iter(replay.edits(&rules).iter().map(ToString::to_string));
        assert_eq!(edits, ["skills.bite.power was 4, and is now 20"]);
        let error = replay.verify(&rules).unwrap_err();
        assert_eq!(
            (error.code(), error.step()),
            ("replay_event_differs", Some(step))
        );
    }
}

#[test]
fn keys_that_came_and_went_are_edits_and_need_not_diverge() {
    let rules = patched(|pack| {
        pack["skills"]["bite"]["name"] = json!("Nip");
        pack["actors"]["rat"]
            .as_object_mut()
            .unwrap()
            .remove("rewards");
    });
    let edits = Vec::from_iter(recorded().edits(&rules).iter().map(ToString::to_string));
    assert_eq!(
        edits,
        [
            "actors.rat.rewards is gone",
            "skills.bite.name is new: \"Nip\""
        ]
    );
    recorded().verify(&rules).unwrap();
}

#[test]
fn each_way_to_diverge_has_its_own_code() {
    let failure = |replay: Replay, rules: Ruleset| {
        let error = replay.verify(&rules).unwrap_err();
        (error.code(), error.step())
    };
    let mut timeline = Timeline::from(skirmish());
    timeline
        .apply(
            &affray::Command::use_skill_on("rat", "bite", "hero"),
            &mut (),
        )
        .unwrap();
    assert_eq!(
        failure(timeline.replay(), without("bite")),
        ("replay_command_refused", Some(1))
    );
    let tougher = patched(|pack| pack["actors"]["rat"]["stats"]["max_hp"] = json!(31));
    assert_eq!(
        failure(recorded(), tougher),
        ("replay_state_differs", Some(0))
    );
    assert_eq!(
        failure(recorded(), without("cellar")),
        ("unknown_encounter", None)
    );
    assert_eq!(
        failure(timeline.replay(), without("hero")),
        ("save_does_not_fit", None)
    );
}

#[test]
fn a_replay_with_hooks_shows_its_events_without_them_and_plays_with_them() {
    let (mut pack, extensions) = (
        json!(cellar().pack()),
        Extensions::new().hooks("weather", Hooks::new()),
    );
    pack["rules"]["hooks"] = json!(["weather"]);
    let setup = Setup::encounter(&compile(&pack, &extensions), "cellar").unwrap();
    let replay = to_the_end(Timeline::start(&setup, 7, &mut ()));
    assert!(has_event(&replay, "battle_ended"));
    let error = replay.ruleset().unwrap_err();
    assert!(
        error.code() == "invalid_pack" && error.to_string().contains("`weather`"),
        "{error}"
    );
    replay
        .verify(&replay.ruleset_with(&extensions).unwrap())
        .unwrap();
}
