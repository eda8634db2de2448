//! The envelope of a replay. Its commands go on being given after it diverges, and are recorded afresh.
#![no_main]

use affray::Save;
use affray::replay::{Replay, Step, Timeline};
use affray_fuzz::{json, play};
use serde_json::Value;

fn run(bytes: &[u8]) -> Option<()> {
    let mut input: Value = serde_json::from_slice(bytes).ok()?;
    json::seal(&mut input);
    let replay = Replay::load(&Save::from_json(input.as_str()?).ok()?).ok()?;
    let (rules, rng) = (replay.ruleset().ok()?, &mut play::dice(bytes));
    let verdict = replay.verify(&rules).map_err(|cause| cause.to_string());
    std::hint::black_box((&verdict, replay.edits(&rules)));

    let fresh = if replay.is_campaign() {
        let mut timeline = Timeline::from(replay.campaign(&rules).ok()?);
        for command in replay.steps().iter().flat_map(|step| &step.command) {
            _ = timeline.apply(command.clone());
        }
        play::campaign(timeline.clone().into_inner(), rng);
        timeline.replay()
    } else {
        let mut timeline = replay.timeline(&rules, &mut ()).ok()?;
        for command in replay.steps().iter().filter_map(Step::battle_command) {
            _ = timeline.apply(command, &mut ());
        }
        play::battle(timeline.clone().into_inner(), rng);
        timeline.replay()
    };
    let fresh =
        Replay::load(&Save::from_json(fresh.save().to_json()).unwrap()).expect("a recording loads");
    fresh.verify(&rules).expect("a recording verifies");
    Some(())
}

affray_fuzz::json_target!(|bytes| _ = run(bytes));
