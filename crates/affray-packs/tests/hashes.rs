//! Pins what every built-in encounter plays to, so that no change to the engine or a pack alters a battle unseen.

use std::fmt::Write;
use std::path::Path;

use affray::ai::{AiPlayer, AiPlayers};
use affray::{Ruleset, Setup};

const SEEDS: [u64; 3] = [0, 1, u64::MAX];

/// For each encounter: the final hash from each seed, and from the first with a novice as the party.
fn hashes(name: &str, rules: &Ruleset, lines: &mut String) {
    for encounter in rules.pack().encounters.keys() {
        let setup = Setup::encounter(rules, encounter).unwrap();
        let novice = AiPlayers::new().with(setup.view().party().id(), AiPlayer::Random);
        let plays = SEEDS
            .map(|seed| (seed, AiPlayers::new()))
            .into_iter()
            .chain([(0, novice)]);
        write!(lines, "{name} {encounter}").unwrap();
        for (seed, players) in plays {
            let mut battle = setup.start(seed, &mut ());
            players.play_out(&mut battle, seed, &mut ());
            write!(lines, " {}", battle.state_hash()).unwrap();
        }
        lines.push('\n');
    }
}

#[test]
fn every_built_in_battle_ends_as_it_always_has() {
    let mut now = String::new();
    for name in affray_packs::names() {
        hashes(
            name,
            &Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap(),
            &mut now,
        );
    }
    hashes(
        "extremes",
        &Ruleset::from_toml(include_str!("extremes.toml")).unwrap(),
        &mut now,
    );

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hashes.txt");
    if std::env::var_os("AFFRAY_REGENERATE").is_some() {
        std::fs::write(&file, &now).unwrap();
    }
    let pinned = std::fs::read_to_string(file).unwrap();
    assert_eq!(
        Vec::from_iter(now.lines()),
        Vec::from_iter(pinned.lines()),
        "see docs/compatibility.md"
    );
}
