//! `affray run --record` and `affray replay`.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use affray::campaign::{Campaign, PartyCommand};
use affray::replay::{Replay, Timeline};
use affray::{Battle, Command, Ruleset, Save};
use serde_json::{Value, json};

use crate::support::{Folder, YARD, assert_has, closed_pipe, exits};

const RECORD: &str = "run yard.toml --seed 1 --record r.json";

/// Changes a replay, as if another version had written it.
fn rewrite(folder: &Folder, change: impl FnOnce(&mut Value)) {
    let path = folder.path("r.json");
    let mut replay = json!(Replay::load(&Save::read(&path).unwrap()).unwrap());
    change(&mut replay);
    let changed: Replay = serde_json::from_value(replay).unwrap();
    changed.save().write(path).unwrap();
}

#[test]
fn a_replay_prints_what_its_run_printed_and_recording_changes_nothing() {
    let folder = Folder::new();
    for fight in [
        "classic dragon",
        "dungeon nest",
        "skirmish flats",
        "moat.toml",
    ] {
        for form in ["", "--json"] {
            let run = format!("run {fight} --seed 18446744073709551615 {form}");
            let plain = folder.ok(&run).out;
            assert_eq!(folder.ok(&format!("{run} --record r.json")).out, plain);
            let replayed = folder.ok(&format!("replay r.json {form}"));
            assert_eq!((replayed.out, replayed.err), (plain, String::new()));
        }
    }
}

#[test]
fn a_replay_needs_neither_the_pack_nor_the_script_nor_the_overrides() {
    let folder = Folder::new().with("s.jsonl", r#"{"command":"pass","actor":"hero"}"#);
    let run = folder.ok(&format!(
        "{RECORD} --script s.jsonl --set skills.jab.power=7"
    ));
    assert_has(&run.out, "Hero passes.");
    let folder = folder.with("yard.toml", "").with("s.jsonl", "");
    assert_eq!(folder.ok("replay r.json").out, run.out);
}

#[test]
fn what_was_played_before_a_bad_line_is_recorded() {
    let script =
        "{\"command\":\"pass\",\"actor\":\"hero\"}\n{\"command\":\"pass\",\"actor\":\"slime\"}";
    let folder = Folder::new().with("s.jsonl", script);
    let run = folder.exits(1, &format!("{RECORD} --script s.jsonl"));
    assert_has(&run.err, "s.jsonl:2:");
    assert_has(&run.out, "Round 2");
    assert_eq!(folder.ok("replay r.json").out, run.out);
}

#[test]
fn a_recording_is_finished_when_nobody_reads_the_output() {
    let folder = Folder::new();
    let run = "run classic dragon --seed 1 --json";
    let mut recording = folder.command(&format!("{run} --explain --record r.json"));
    assert_eq!(exits(0, recording.stdout(closed_pipe())).err, "");
    assert_eq!(folder.ok("replay r.json --json").out, folder.ok(run).out);
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_the_battle() {
    let folder = Folder::new();
    for (target, cause) in [
        ("yard.toml", "yard.toml was left as it is"),
        (".", "it is not a file"),
        ("nowhere/r.json", "nowhere/r.json: no such file or folder"),
    ] {
        let refused = folder.exits(1, &format!("run yard.toml --record {target}"));
        assert_has(&refused.err, cause);
        assert_eq!(refused.out, "");
    }
    assert_eq!(fs::read_to_string(folder.path("yard.toml")).unwrap(), YARD);
}

#[test]
fn a_run_that_is_killed_leaves_no_recording() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{RECORD} --script -"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut run = command.spawn().unwrap();
    // Once it has printed anything, it has checked the file and waits for the script.
    (run.stdout.as_mut().unwrap().read_exact(&mut [0])).unwrap();
    run.kill().and(run.wait()).unwrap();
    assert!(!folder.path("r.json").exists());
}

#[test]
fn an_edit_that_changes_no_step_is_listed_and_passes() {
    let folder = Folder::new();
    let run = folder.ok(RECORD);
    let replayed = folder.ok("replay r.json --set statuses.poison.duration=5");
    assert_eq!(
        replayed.err,
        "edited: statuses.poison.duration was 2, and is now 5\n"
    );
    assert_eq!(replayed.out, run.out);
    let same = folder.ok("replay r.json --pack yard.toml");
    assert_eq!(same.err, "The pack is as it was recorded.\n");
}

#[test]
fn an_override_is_the_only_edit_to_any_built_in_pack() {
    let folder = Folder::new();
    for pack in affray_packs::names() {
        let rules = Ruleset::compile(&affray_packs::source(pack).unwrap()).unwrap();
        let encounter = rules.pack().encounters.keys().next().unwrap();
        folder.ok(&format!("run {pack} {encounter} --record r.json"));
        let err = folder.ok("replay r.json --json --set name=Patched").err;
        assert!(
            err.starts_with("edited: name was") && err.lines().count() == 1,
            "{err}"
        );
    }
}

#[test]
fn a_replay_that_diverges_names_the_step_and_is_still_shown_whole() {
    let folder = Folder::new().with("patched.toml", YARD.replace("power = 3", "power = 5"));
    let run = folder.ok(&format!("{RECORD} --json"));
    for edit in ["--pack patched.toml", "--set skills.ooze.power=5"] {
        let replayed = folder.exits(1, &format!("replay r.json {edit}"));
        assert_has(
            &replayed.err,
            "edited: skills.ooze.power was 3, and is now 5\n",
        );
        assert_has(&replayed.err, "error: r.json: step 2 diverges");
        assert_has(
            &replayed.out,
            "Slime takes 4 damage (3/7 HP).\n\nAs recorded, from step 2:\n",
        );
        assert_has(
            &replayed.out,
            "  damaged: actor slime, skill ooze, target hero, amount 3, critical false, hp 17\n",
        );
        assert_has(
            &replayed.out,
            "battle ended: winner party, rounds 2, hp (hero 17, slime 0)",
        );
        assert_eq!(
            folder.exits(1, &format!("replay r.json --json {edit}")).out,
            run.out
        );
    }
    let mut unread = folder.command("replay r.json --pack patched.toml");
    assert_has(
        &exits(1, unread.stdout(closed_pipe())).err,
        "step 2 diverges",
    );
}

#[test]
fn a_replay_whose_pack_no_longer_loads_is_shown_as_recorded() {
    let folder = Folder::new();
    folder.ok(RECORD);
    rewrite(&folder, |replay| {
        replay["pack"]["actors"]["hero"]["skills"] = json!(["jib"])
    });
    let replayed = folder.exits(1, "replay r.json");
    assert_has(&replayed.err, "step 0 cannot be played");
    assert_has(&replayed.err, "unknown skill `jib`");
    assert_has(&replayed.out, "battle started: battle yard");
    assert_has(&replayed.out, "battle ended: winner party");
    folder.ok("replay r.json --pack yard.toml");
}

#[test]
fn another_rules_version_is_mentioned() {
    let folder = Folder::new();
    folder.ok(RECORD);
    rewrite(&folder, |replay| replay["rules_version"] = json!(99));
    assert_has(
        &folder.ok("replay r.json").err,
        "r.json: warning: it was recorded under rules version 99",
    );
}

#[test]
fn bad_input_is_refused_by_name_and_plays_nothing() {
    let battle = Battle::start(&Ruleset::from_toml(YARD).unwrap(), "yard", 1, &mut ()).unwrap();
    let folder = Folder::new().with("save.json", battle.save().to_json());
    folder.ok(RECORD);
    let text = fs::read_to_string(folder.path("r.json")).unwrap();
    let folder =
        (folder.with("cut.json", &text[..100])).with("edited.json", text.replace("Slime", "Grime"));
    for (args, cause) in [
        ("gone.json", "cannot read gone.json: no such file"),
        ("cut.json", "cut.json: the save is damaged"),
        ("edited.json", "edited.json: the save has been edited"),
        ("save.json", "save.json: this holds a battle, not a replay"),
        ("r.json --pack gone", "`gone` is not a file"),
        ("r.json --set actors.heor.level=2", "did you mean `hero`?"),
    ] {
        let refused = folder.exits(1, &format!("replay {args}"));
        assert_has(&refused.err, cause);
        assert_eq!(refused.out, "");
    }
}

#[test]
fn a_replay_that_begins_in_mid_battle_opens_with_the_teams_as_they_stood() {
    let mut battle = Battle::start(&Ruleset::from_toml(YARD).unwrap(), "yard", 1, &mut ()).unwrap();
    battle.step_round(&mut ());
    let mut timeline = Timeline::from(battle);
    timeline.apply(&Command::auto("hero"), &mut ()).unwrap();
    let folder = Folder::new().with("r.json", timeline.replay().save().to_json());
    let log = folder.ok("replay r.json").out;
    assert_has(&log, "yard, from round 2\n");
    assert_has(&log, "3/7 HP\n\n  Hero uses Jab.");
}

#[test]
fn a_campaign_is_checked_and_listed() {
    let pack = format!("party.members = ['hero']\n{YARD}\n[encounters.yard.rewards]\nxp = 20");
    let mut timeline = Timeline::from(Campaign::new(&Ruleset::from_toml(&pack).unwrap(), 1));
    timeline.apply(PartyCommand::start_battle("yard")).unwrap();
    for actor in ["hero", "slime", "hero"] {
        timeline.apply(Command::auto(actor)).unwrap();
    }
    let folder = Folder::new().with("r.json", timeline.replay().save().to_json());
    assert_has(
        &folder.ok("replay r.json").out,
        "  level gained: actor hero, level 2\n",
    );
    assert_eq!(
        folder.ok("replay r.json --json").events("xp_gained")[0]["amount"],
        20
    );
    let patched = folder.exits(1, "replay r.json --set encounters.yard.rewards.xp=5");
    assert_has(&patched.err, "diverges");
    assert_has(&patched.out, "  xp gained: actor hero, amount 20\n");
}

#[test]
fn pp_from_the_host_and_a_full_roster_are_told() {
    let script = [
        r#"{"command":"auto","actor":"hero"}"#,
        r#"{"command":"restore_pp","actor":"hero"}"#,
        r#"{"command":"capture","actor":"hero","target":"slime"}"#,
    ];
    let folder = Folder::new().with("s.jsonl", script.join("\n"));
    let sets = "--set skills.jab.max_pp=3 --set actors.slime.capture_rate=50 --set encounters.yard.teams.party.capture_slots=0";
    let run = folder.exits(1, &format!("{RECORD} --script s.jsonl {sets}"));
    assert_has(&run.out, "Hero now has 3 uses of Jab.");
    assert_has(
        &run.err,
        "s.jsonl:3: the roster is full, so nobody more can be captured [roster_full]",
    );
    assert_eq!(folder.ok("replay r.json").out, run.out);
}

#[test]
fn a_replay_of_older_rules_that_plays_otherwise_is_shown_to_its_end() {
    let older = include_str!("../../../affray-session/tests/protocol/older-rules.replay.json");
    let replayed = Folder::new()
        .with("r.json", older)
        .exits(1, "replay r.json");
    assert_has(&replayed.err, "step 2 diverges");
    assert_has(&replayed.out, "Troll takes 12 damage (28/40 HP).");
    assert_has(
        &replayed.out,
        "target troll, amount 12, critical false, hp 16",
    );
    assert_has(&replayed.out, "battle ended: winner guards, rounds 4");
}

#[test]
fn a_recording_that_outgrows_its_file_stops_the_run_and_leaves_the_earlier_one() {
    // Each event names the actor, so a long id fills the file in few of them.
    let pack = format!(
        "statuses.daze = {{ duration = 'battle', prevents_action = true }}
         actors.ox = {{ name = 'Ox', stats.max_hp = 9 }}
         encounters.e.max_rounds = 1_000_000
         encounters.e.teams = [{{ id = 'a', members = [{{ actor = 'ox', id = '{}' }}] }}, {{ id = 'b', members = ['ox'] }}]",
        "o".repeat(500_000)
    );
    let folder = Folder::new().with("idle.toml", &pack).with(
        "dazed.toml",
        pack.replace("name = 'Ox'", "name = 'Ox', triggers = [{ on = 'battle_start', effect = 'buff', applies = ['daze'] }]"),
    );
    folder.ok(RECORD);
    let earlier = fs::read(folder.path("r.json")).unwrap();
    for pack in ["idle.toml", "dazed.toml"] {
        let printed = folder.exits(1, &format!("run {pack} --seed 1 --record r.json"));
        assert_has(
            &printed.err,
            "r.json was not written, and the battle was stopped: a replay may hold 64 MiB",
        );
        assert!(printed.out.contains("Round 40\n") && !printed.out.contains("Round 70\n"));
        assert!(!printed.out.to_lowercase().contains("draw"));
        assert!(fs::read(folder.path("r.json")).unwrap() == earlier);
    }
}
