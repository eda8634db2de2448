//! The fixtures in `format-2-tower`, which every later version must open whole and go on from.

use std::fs;
use std::path::{Path, PathBuf};

use affray::campaign::{Campaign, PartyCommand};
use affray::replay::{Replay, Timeline};
use affray::{Battle, Ruleset, Save, Setup};
use serde_json::{Value, json};

use super::auto;
use crate::campaign::game;
use crate::support;

/// Three declared rounds against a secret team, and half of the choices for the fourth.
const DECLARED: &str = "scout brand grub; seer kindle grub; grub stab scout; imp brand scout;
    scout jab imp; seer storm; grub brand scout; imp jab scout;
    scout pilfer imp; seer pass; grub molt; imp pass;
    scout stab grub; seer swap moth";
/// An extra turn, a change of ranks, and a skill that is still being cast.
const CASTING: &str = "scout spur scout; scout wheel seer; seer chant grub";
/// A worn dagger put away for a piece that was made at run time, training, and a skill on offer.
const CAMPAIGN: &str = r#"{"command":"define","definitions":{"equipment":{"relic":{"slot":"hand","skills":["smite"],"modifiers":{"atk":3}}},"skills":{"smite":{"effect":"physical","power":40}}}};
    start hall; scout stab grub; seer pass; grub brand scout; scout jab grub; seer pass; grub jab scout;
    {"command":"give","goods":{"equipment":{"relic":1}}}; host end climbers;
    equip scout relic; {"command":"change_stats","actor":"seer","stats":{"matk":2}};
    start hall; scout smite grub; start hall; scout jab grub"#;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/format-2-tower")
        .join(name)
}

fn open(name: &str) -> Save {
    Save::read(path(name)).unwrap()
}

fn rules() -> Ruleset {
    Ruleset::load(path("pack.toml")).unwrap()
}

/// How each save stands when it is opened, and once the AI has gone on from it.
fn continuations() -> Value {
    let of_battle = |name| {
        let mut battle = Battle::load(&rules(), &open(name)).unwrap();
        let look = |battle: &Battle| {
            let hp = Value::from_iter(battle.actors().map(|actor| (actor.id(), actor.hp())));
            json!({ "hash": battle.state_hash(), "round": battle.round(), "hp": hp })
        };
        let opened = look(&battle);
        battle.play_out(&mut ());
        json!({ "opened": opened, "continued": look(&battle) })
    };
    let mut campaign = Campaign::load(&rules(), &open("campaign.json")).unwrap();
    let look = |campaign: &Campaign| {
        let members = campaign.members().map(|member| {
            let skills = Vec::from_iter(member.skills().map(|known| known.skill.id));
            let (hp, matk, uses) = (member.hp(), member.stat("matk"), member.resource("uses"));
            (
                member.id(),
                format!("{hp} HP, {matk} matk, {uses} uses, {}", skills.join(" ")),
            )
        });
        json!({ "hash": campaign.state_hash(), "members": Value::from_iter(members) })
    };
    let opened = look(&campaign);
    while let Some(command) = campaign.battle().and_then(auto) {
        campaign.apply(command).unwrap();
    }
    campaign
        .apply(PartyCommand::teach_instead_of("scout", "wheel", "pilfer"))
        .unwrap();
    campaign
        .apply(PartyCommand::equip("seer", "dagger"))
        .unwrap();
    json!({
        "declared": of_battle("declared.json"),
        "casting": of_battle("casting.json"),
        "campaign": { "opened": opened, "continued": look(&campaign) },
    })
}

#[test]
fn the_saves_lose_nothing_when_they_are_opened() {
    for name in ["declared.json", "casting.json"] {
        assert_eq!(
            Battle::load(&rules(), &open(name)).unwrap().save(),
            open(name)
        );
    }
    let save = open("campaign.json");
    assert_eq!(Campaign::load(&rules(), &save).unwrap().save(), save);
}

#[test]
fn the_saves_go_on_as_they_did() {
    let expected: Value =
        serde_json::from_slice(&fs::read(path("expected.json")).unwrap()).unwrap();
    assert_eq!(continuations(), expected);
}

#[test]
fn the_replays_play_as_they_were_recorded() {
    for name in ["declared-replay.json", "campaign-replay.json"] {
        let replay = Replay::load(&open(name)).unwrap();
        assert_eq!(replay.edits(&rules()), []);
        replay.verify(&replay.ruleset().unwrap()).unwrap();
    }
}

#[test]
fn they_hold_what_the_other_fixtures_do_not() {
    for (name, keys) in [
        (
            "declared.json",
            "declaring choices swap tiles facing shown ability original source branded.heat rain screen \
            morale wind carries is_spared last_skill dagger.uses",
        ),
        ("casting.json", "choices granted line"),
        (
            "campaign.json",
            "definitions bonuses offered forgets used_equipment branded.heat fight",
        ),
        ("campaign-replay.json", "defined stat_changed skill_offered"),
    ] {
        let text = open(name).to_json();
        let missing = Vec::from_iter(
            keys.split(' ')
                .filter(|key| !text.contains(&format!("\"{key}\""))),
        );
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
    }
}

#[test]
#[ignore = "rewrites the fixtures; see docs/saves.md"]
fn remake_the_tower() {
    let lines = |script: &'static str| script.split(';').map(str::trim);
    let battle = |encounter, seed, script| {
        let setup = Setup::encounter(&rules(), encounter).unwrap();
        let mut timeline = Timeline::start(&setup, seed, &mut ());
        for line in lines(script) {
            timeline.apply(&support::command(line), &mut ()).unwrap();
        }
        timeline
    };
    let (declared, casting) = (battle("roof", 21, DECLARED), battle("stairs", 22, CASTING));
    let mut campaign = Timeline::from(Campaign::new(&rules(), 23));
    for line in lines(CAMPAIGN) {
        campaign.apply(game::command(line)).unwrap();
    }
    for (name, save) in [
        ("declared.json", declared.save()),
        ("casting.json", casting.save()),
        ("campaign.json", campaign.save()),
        ("declared-replay.json", declared.replay().save()),
        ("campaign-replay.json", campaign.replay().save()),
    ] {
        fs::write(path(name), save.to_json() + "\n").unwrap();
    }
    fs::write(path("expected.json"), format!("{:#}\n", continuations())).unwrap();
}
