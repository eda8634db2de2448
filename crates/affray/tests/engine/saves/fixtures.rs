//! Saves and replays of each format, which every later version must open and go on from.

use std::fs;
use std::path::{Path, PathBuf};

use affray::campaign::{Campaign, CampaignCommand, PartyCommand, Patrols};
use affray::extension::{Extensions, Hooks, StatRead};
use affray::pack::Source;
use affray::replay::{Replay, Timeline};
use affray::{Battle, Command, Ruleset, Save, Setup, limits::SAVE_FORMAT};
use serde_json::{Value, json};

use super::auto;

fn path(format: u64, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}/{name}"))
}

fn open(format: u64, name: &str) -> Save {
    Save::read(path(format, name)).unwrap()
}

fn extensions() -> Extensions {
    let resolve = Hooks::new().on(|context, read: &mut StatRead| {
        if &*read.stat == "def" {
            read.value += context
                .battle()
                .actor(read.actor)
                .unwrap()
                .variable("resolve") as i32;
        }
    });
    Extensions::new().hooks("resolve", resolve)
}

fn rules() -> Ruleset {
    let source = Source::from_path(path(1, "pack.toml")).unwrap();
    Ruleset::compile_with(&source, &extensions()).unwrap_or_else(|error| panic!("{error}"))
}

/// How each save stands when it is opened, and once the AI has gone on from it.
fn continuations(format: u64) -> Value {
    let mut battle = Battle::load(&rules(), &open(format, "battle.json")).unwrap();
    let mut campaign = Campaign::load(&rules(), &open(format, "campaign.json")).unwrap();
    let mut patrols = Patrols::load(&rules(), &open(format, "patrols.json")).unwrap();
    let look = |battle: &Battle, campaign: &Campaign, patrols: &Patrols| {
        let actors = battle.actors().map(|actor| (actor.id(), actor.hp()));
        let members = campaign.members().map(|member| {
            (
                member.id(),
                format!("level {}, {} HP", member.level(), member.hp()),
            )
        });
        json!({
            "battle": { "hash": battle.state_hash(), "round": battle.round(), "hp": Value::from_iter(actors) },
            "campaign": { "hash": campaign.state_hash(), "members": Value::from_iter(members), "goods": campaign.goods() },
            "patrols": Value::from_iter(patrols.all().map(|patrol| (patrol.id, format!("{:?}", patrol.at)))),
        })
    };
    let opened = look(&battle, &campaign, &patrols);
    battle.play_out(&mut ());
    while let Some(command) = campaign.battle().and_then(auto) {
        campaign.apply(command).unwrap();
    }
    for _ in 0..20 {
        patrols.tick([1, 1]);
    }
    json!({ "opened": opened, "continued": look(&battle, &campaign, &patrols) })
}

#[test]
fn the_saves_of_each_format_open_and_go_on_as_they_did() {
    for format in 1..=SAVE_FORMAT {
        let expected = fs::read(path(format, "expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        assert_eq!(continuations(format), expected, "format {format}");
    }
}

#[test]
fn the_replays_of_each_format_play_as_they_were_recorded() {
    for format in 1..=SAVE_FORMAT {
        for name in ["battle-replay.json", "campaign-replay.json"] {
            let replay = Replay::load(&open(format, name)).unwrap();
            assert_eq!(replay.edits(&rules()), []);
            replay
                .verify(&replay.ruleset_with(&extensions()).unwrap())
                .unwrap();
        }
    }
}

#[test]
fn the_fixtures_hold_most_of_what_can_be_stored() {
    for (name, keys) in [
        (
            "battle.json",
            "history deeds arrivals is_in_group turn_cost is_extra time_spent moved delay bank #shield \
            #cover #taunt ready_in uses charge is_disabled times_fired variables stats stock captured_by \
            arrived_for targeted attacked stacks pp resources",
        ),
        (
            "campaign.json",
            "fight brought met bestiary tracked_pp flags xp tame statuses ticks_left",
        ),
        (
            "campaign-replay.json",
            "captured rewarded level_gained evolved",
        ),
    ] {
        let text = open(SAVE_FORMAT, name).to_json();
        let missing = Vec::from_iter(
            keys.split(' ')
                .filter(|key| !text.contains(&format!("\"{key}\""))),
        );
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
    }
}

/// A battle among simultaneous turns, in the middle of one, with a newcomer waiting.
fn battle() -> Battle {
    let mut battle = Battle::start(&rules(), "ford", 11, &mut ()).unwrap();
    let skill = Command::use_skill_on;
    let script = [
        (None, Command::set_variable(Some("warden"), "resolve", 2)),
        (None, Command::set_variable(None, "tide", -3)),
        (None, Command::join_bench("marsh", "heron")),
        (Some("piper"), skill("piper", "surge", "heron")),
        (Some("warden"), Command::capture("warden", "newt#1", 900)),
        (
            Some("piper"),
            Command::use_item_on("piper", "tonic", "piper"),
        ),
        (Some("warden"), skill("warden", "shelter", "piper")),
        (Some("piper"), skill("piper", "heave", "heron")),
        (Some("warden"), Command::use_skill("warden", "brace")),
        (Some("piper"), skill("piper", "jeer", "heron")),
        (Some("warden"), Command::move_to("warden", [1, 0])),
        (None, skill("warden", "feint", "newt#2")),
        (None, Command::enable_skill("heron", "surge", false)),
        (None, Command::join("marsh", "newt")),
    ];
    for (awaited, command) in script {
        while awaited.is_some_and(|id| battle.waiting_for().unwrap().id() != id) {
            battle.step_turn(&mut ());
        }
        battle.apply(&command, &mut ()).unwrap();
    }
    battle
}

/// A won battle with a capture, some time in camp, and the first turns of the next battle.
fn campaign() -> Timeline<Campaign> {
    let mut timeline = Timeline::from(Campaign::new(&rules(), 12));
    let mut play = |command: CampaignCommand, further_turns: usize| {
        timeline.apply(command).unwrap();
        for _ in 0..further_turns {
            if let Some(command) = timeline.battle().and_then(auto) {
                timeline.apply(command).unwrap();
            }
        }
    };
    play(PartyCommand::track_pp("heron").into(), 0);
    play(PartyCommand::start_battle("bank").into(), 0);
    play(Command::capture("piper", "newt", 900).into(), 100);
    play(PartyCommand::give_xp("pet", 70).into(), 0);
    play(PartyCommand::teach("newt-1", "brace").into(), 0);
    play(PartyCommand::set_flag("fords", 1).into(), 0);
    play(PartyCommand::start_battle("bank").into(), 3);
    timeline
}

#[test]
#[ignore = "rewrites the fixtures; see docs/saves.md"]
fn remake_the_fixtures() {
    let mut patrols = Patrols::new(&rules(), "fen", 13).unwrap();
    patrols.remove("stray");
    for _ in 0..9 {
        patrols.tick([1, 1]);
    }
    let mut nest = Timeline::start(&Setup::encounter(&rules(), "nest").unwrap(), 14, &mut ());
    nest.apply(&Command::activate("warden"), &mut ()).unwrap();
    nest.apply(&Command::use_skill_on("warden", "jab", "heron"), &mut ())
        .unwrap();
    while let Some(command) = auto(&nest) {
        nest.apply(&command, &mut ()).unwrap();
    }
    for (name, save) in [
        ("battle.json", battle().save()),
        ("campaign.json", campaign().save()),
        ("patrols.json", patrols.save()),
        ("battle-replay.json", nest.replay().save()),
        ("campaign-replay.json", campaign().replay().save()),
    ] {
        fs::write(path(SAVE_FORMAT, name), save.to_json() + "\n").unwrap();
    }
    // Of an earlier format, only the hashes may come out otherwise.
    for format in 1..=SAVE_FORMAT {
        fs::write(
            path(format, "expected.json"),
            format!("{:#}\n", continuations(format)),
        )
        .unwrap();
    }
}
