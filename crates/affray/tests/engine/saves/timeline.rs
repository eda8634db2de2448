//! Undo, lockstep, the check for determinism, and what a player's screen is sent.

use std::sync::atomic::{AtomicI64, Ordering};

use affray::campaign::{Campaign, PartyCommand};
use affray::extension::{BeforeReceiving, Extensions, Hooks};
use affray::replay::{ReplayError, Timeline, check_determinism};
use affray::{Battle, Command, Setup, limits};
use serde_json::json;

use super::{auto, bolt, cellar, compile, expedition};

fn timeline(seed: u64) -> Timeline<Battle> {
    Timeline::start(
        &Setup::encounter(&cellar(), "cellar").unwrap(),
        seed,
        &mut (),
    )
}

#[test]
fn undo_takes_back_each_command_with_its_dice() {
    let (mut timeline, mut saves) = (timeline(7), Vec::new());
    while let Some(command) = auto(&timeline) {
        saves.push(timeline.save());
        timeline.apply(&command, &mut ()).unwrap();
    }
    let steps = timeline.steps().to_vec();
    assert_eq!((steps.len(), timeline.undoable()), (6, 5));
    for step in steps[1..].iter().rev() {
        assert_eq!(timeline.undo().as_ref(), Some(step));
        assert_eq!(Some(timeline.save()), saves.pop());
    }
    assert_eq!(timeline.undo(), None);
    for step in &steps[1..] {
        timeline
            .apply(step.battle_command().unwrap(), &mut ())
            .unwrap();
    }
    assert_eq!(timeline.steps(), steps);
}

#[test]
fn a_refused_command_is_no_step() {
    let mut timeline = timeline(7);
    timeline.apply(&Command::pass("rat"), &mut ()).unwrap_err();
    assert_eq!((timeline.steps().len(), timeline.undoable()), (1, 0));
}

#[test]
fn only_the_latest_commands_can_be_undone_but_all_are_recorded() {
    let mut timeline = Timeline::from(Campaign::new(&cellar(), 7));
    for value in 1..=limits::UNDO as i64 + 3 {
        timeline
            .apply(PartyCommand::set_flag("day", value))
            .unwrap();
    }
    assert_eq!(std::iter::from_fn(|| timeline.undo()).count(), limits::UNDO);
    assert_eq!((timeline.flag("day"), timeline.steps().len()), (3, 4));
}

#[test]
fn undoing_a_victory_takes_back_its_rewards_and_cannot_reroll_them() {
    let mut timeline = Timeline::from(expedition());
    while let Some(command) = timeline.battle().and_then(auto) {
        timeline.apply(command).unwrap();
    }
    let victory = timeline.undo().unwrap();
    assert_eq!((timeline.currency("gold"), timeline.item("salve")), (70, 2));
    assert_eq!(timeline.member("hero").unwrap().level(), 1);
    timeline.apply(victory.command.clone().unwrap()).unwrap();
    assert_eq!(timeline.member("hero").unwrap().level(), 2);
    assert_eq!(timeline.steps().last(), Some(&victory));
}

#[test]
fn two_machines_find_the_first_command_at_which_they_part() {
    let parting = |ours: &Timeline<Battle>, theirs: &Timeline<Battle>| {
        let sent = json!(Vec::from_iter(theirs.steps().iter().map(|step| step.hash)));
        ours.first_difference(serde_json::from_value::<Vec<_>>(sent).unwrap())
    };
    let (mut ours, mut theirs) = (timeline(7), timeline(7));
    for command in [bolt(), Command::auto("rat"), bolt(), Command::auto("rat")] {
        ours.apply(&command, &mut ()).unwrap();
    }
    for command in [bolt(), Command::auto("rat")] {
        theirs.apply(&command, &mut ()).unwrap();
    }
    assert_eq!(parting(&ours, &theirs), None);
    for command in [Command::pass("hero"), Command::auto("rat")] {
        theirs.apply(&command, &mut ()).unwrap();
    }
    assert_eq!(parting(&ours, &theirs), Some(3));
    assert_eq!(parting(&ours, &timeline(8)), Some(0));
}

fn check(hooks: Hooks) -> Result<(), ReplayError> {
    let mut pack = json!(cellar().pack());
    pack["actors"]["rat"]["hooks"] = json!(["hide"]);
    let rules = compile(&pack, &Extensions::new().hooks("hide", hooks));
    check_determinism(&Setup::encounter(&rules, "cellar").unwrap(), 5..8)
}

#[test]
fn hooks_that_use_the_battles_variables_and_dice_are_deterministic() {
    check(Hooks::new().on(|context, hit: &mut BeforeReceiving| {
        let hits = context.battle().variable("hits");
        context.set_variable("hits", hits + 1);
        hit.amount += hits + i64::from(context.roll(3));
    }))
    .unwrap();
}

#[test]
fn a_hook_that_counts_for_itself_is_caught() {
    let hits = AtomicI64::new(0);
    let hooks = Hooks::new()
        .on(move |_, hit: &mut BeforeReceiving| hit.amount += hits.fetch_add(1, Ordering::Relaxed));
    let error = check(hooks).unwrap_err();
    assert_eq!((error.code(), error.step()), ("not_deterministic", Some(1)));
    assert!(
        error
            .to_string()
            .starts_with("with seed 5, step 1 diverges"),
        "{error}"
    );
}

#[test]
fn hidden_state_that_only_shows_in_a_second_battle_is_caught() {
    let longest = AtomicI64::new(0);
    let hooks = Hooks::new().on(move |context, hit: &mut BeforeReceiving| {
        let round = context.battle().round().into();
        hit.amount += longest.fetch_max(round, Ordering::Relaxed).max(round);
    });
    assert_eq!(check(hooks).unwrap_err().code(), "not_deterministic");
}

#[test]
fn battles_that_differ_only_in_their_dice_look_alike_to_a_player() {
    let [one, other] = [123_456_789, 987_654_321].map(|seed| {
        let mut battle = timeline(seed).into_inner();
        battle.apply(&bolt(), &mut ()).unwrap();
        battle
    });
    assert_ne!(one.state_hash(), other.state_hash());
    let screen = |battle: &Battle| {
        let odds = battle
            .forecast(&Command::use_skill_on("rat", "bite", "hero"))
            .unwrap();
        json!([battle.view(), battle.legal_actions(), odds])
    };
    assert_eq!(screen(&one), screen(&other));

    let view = json!(one.view());
    let keys = Vec::from_iter(view.as_object().unwrap().keys().map(String::as_str));
    assert!(!keys.contains(&"seed") && !keys.contains(&"dice"));
    assert_eq!(
        (&view["waiting_for"], &view["actors"][1]["hp"]),
        (&json!("rat"), &json!(20))
    );
    let item = &view["teams"][0]["items"][0];
    assert_eq!(json!([item["id"], item["count"]]), json!(["salve", 2]));
}

#[test]
fn the_view_of_a_finished_battle_names_the_winner() {
    let mut battle = timeline(7).into_inner();
    battle.play_out(&mut ());
    let view = json!(battle.view());
    assert_eq!(
        json!([view["is_over"], view["winner"], view["waiting_for"]]),
        json!([true, "red", null])
    );
}
