//! The novice and the expert.

use std::collections::BTreeMap;

use affray::ai::{AiPlayer, AiPlayers};
use affray::{Battle, Command, EventKind, Ruleset};
use serde_json::json;

const YARD: &str = r#"
    skills.nip = { effect = "physical", power = 1 }
    skills.bite = { effect = "physical", power = 9 }
    skills.lunge = { effect = "physical", power = 99, accuracy = 50 }
    skills.howl = { effect = "physical", power = 1, target = "all_enemies" }
    actors.dog = { stats = { max_hp = 12, initiative = 1 }, skills = ["nip", "bite", "howl"], ai.fallback.skill = "nip" }
    actors.rat = { stats.max_hp = 9, skills = ["bite"] }
    actors.gnat = { stats.max_hp = 1, skills = ["nip"] }
    encounters.yard.teams = [{ id = "pets", members = ["dog"] }, { id = "pests", members = ["gnat", "rat"] }]
"#;

fn yard(set: &[&str], seed: u64) -> Battle {
    Battle::start(
        &Ruleset::from_toml(YARD).unwrap().with(set).unwrap(),
        "yard",
        seed,
        &mut (),
    )
    .unwrap()
}

#[test]
fn the_search_downs_the_real_threat_where_the_rules_pick_the_weakest() {
    assert_eq!(
        AiPlayer::SEARCH.choose(&yard(&[], 0), 0),
        Some(Command::use_skill_on("dog", "bite", "rat"))
    );
    assert_eq!(
        AiPlayer::Rules.choose(&yard(&[], 0), 0),
        Some(Command::auto("dog"))
    );
}

#[test]
fn the_search_cannot_tell_a_lunge_that_will_hit_from_one_that_will_miss() {
    let set = [
        "actors.dog.skills=['nip', 'bite', 'lunge']",
        "actors.rat.stats.max_hp=18",
    ];
    let choices: Vec<_> = (0..20)
        .map(|dice| AiPlayer::SEARCH.choose(&yard(&set, dice), 1))
        .collect();
    assert!(choices.iter().all(|choice| *choice == choices[0]));
}

#[test]
fn the_search_steps_out_of_reach_and_finishes_from_there() {
    let pack = r#"
        skills.bow = { effect = "physical", power = 1, range = 9 }
        skills.club = { effect = "physical", power = 99, range = 1.5 }
        actors.archer = { stats = { max_hp = 1, initiative = 1 }, skills = ["bow"], movement = 3 }
        actors.statue = { stats.max_hp = 3, skills = ["club"] }
        encounters.hall.teams = [{ id = "a", members = [{ actor = "archer", at = [0, 0] }] }, { id = "b", members = [{ actor = "statue", at = [1, 0] }] }]
    "#;
    let winner = |player| {
        let mut battle =
            Battle::start(&Ruleset::from_toml(pack).unwrap(), "hall", 0, &mut ()).unwrap();
        AiPlayers::new()
            .with("a", player)
            .play_out(&mut battle, 0, &mut ())
            .winner
            .unwrap()
            .index()
    };
    assert_eq!([winner(AiPlayer::Rules), winner(AiPlayer::SEARCH)], [1, 0]);
}

#[test]
fn the_novice_is_as_likely_to_use_one_skill_as_another_and_never_passes() {
    let (battle, mut uses) = (yard(&[], 0), BTreeMap::<String, u32>::new());
    for seed in 0..900 {
        let command = json!(AiPlayer::Random.choose(&battle, seed));
        *uses
            .entry(command["skill"].as_str().unwrap().into())
            .or_default() += 1;
    }
    assert!(
        uses.len() == 3 && uses.values().all(|uses| (250..350).contains(uses)),
        "{uses:?}"
    );
}

#[test]
fn a_monster_keeps_its_action_cooldown_whoever_plays_it() {
    let set = [
        "monster_ai.cooldown_turns=2",
        "actors.rat.monster.ai_enabled=true",
        "actors.rat.stats.max_hp=99",
        "actors.dog.stats.max_hp=30",
    ];
    for player in [
        AiPlayer::Rules,
        AiPlayer::Attack,
        AiPlayer::Random,
        AiPlayer::SEARCH,
    ] {
        let (mut battle, mut events) = (yard(&set, 0), Vec::new());
        AiPlayers::new()
            .with("pests", player)
            .play_out(&mut battle, 0, &mut events);
        let waits = events
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Waited { .. }));
        assert!(waits.count() >= 2, "{player}");
    }
}

#[test]
fn a_player_reads_back_from_its_name() {
    for name in ["rules", "attack", "random", "search", "search:25"] {
        assert_eq!(name.parse::<AiPlayer>().unwrap().to_string(), name);
    }
    for budget in ["0", "1000001", "many"] {
        let refused = format!("search:{budget}").parse::<AiPlayer>().unwrap_err();
        assert_eq!(
            refused.to_string(),
            format!("the budget of a search is 1 to 1000000 playouts, not `{budget}`")
        );
    }
}

/// The battles of ten that a player wins for the first team, and their mean rounds.
fn record(pack: &str, player: AiPlayer) -> (usize, u32) {
    let pack = format!(
        "{pack}\nencounters.e.teams = [{{ id = 'a', members = ['hero'] }}, {{ id = 'b', members = ['boss'] }}]"
    );
    let (rules, players) = (
        Ruleset::from_toml(pack).unwrap(),
        AiPlayers::new().with("a", player),
    );
    let play = |seed| {
        players.play_out(
            &mut Battle::start(&rules, "e", seed, &mut ()).unwrap(),
            seed,
            &mut (),
        )
    };
    let outcomes = Vec::from_iter((0..10).map(play));
    let wins = outcomes
        .iter()
        .filter(|outcome| outcome.winner.is_some_and(|team| team.index() == 0));
    (
        wins.count(),
        outcomes.iter().map(|outcome| outcome.rounds).sum::<u32>() / 10,
    )
}

#[test]
fn the_search_finds_a_combination_of_two_or_three() {
    let pack = |needs: &str| {
        format!("
        statuses = {{ wet.duration = 3, cold.duration = 3 }}
        skills.cut = {{ effect = 'physical', power = 9, variance = 15 }}
        skills.soak = {{ effect = 'debuff', applies = ['wet'] }}
        skills.chill = {{ effect = 'debuff', applies = ['cold'] }}
        skills.shatter = {{ effect = 'physical', amount = '{needs} ? 500 : 1' }}
        actors.hero = {{ stats = {{ max_hp = 60, initiative = 1 }}, skills = ['cut', 'soak', 'chill', 'shatter'] }}
        actors.boss = {{ stats.max_hp = 90, skills = ['cut'] }}")
    };
    assert_eq!(record(&pack("target.has(wet)"), AiPlayer::Rules).0, 0);
    assert_eq!(record(&pack("target.has(wet)"), AiPlayer::SEARCH), (10, 2));
    assert_eq!(
        record(
            &pack("target.has(wet) and target.has(cold)"),
            AiPlayer::SEARCH
        ),
        (10, 3)
    );
}

#[test]
fn the_search_finishes_a_fight_that_it_has_in_hand() {
    let pack = "
        statuses.daze = { duration = 2, prevents_action = true }
        skills.cut = { effect = 'physical', power = 10, variance = 15 }
        skills.clout = { effect = 'debuff', applies = ['daze'] }
        actors.hero = { stats = { max_hp = 50, initiative = 1 }, skills = ['cut', 'clout'] }
        actors.boss = { stats = { max_hp = 100, atk = 20 }, skills = ['cut'] }";
    let (wins, rounds) = record(pack, "search:200".parse().unwrap());
    assert!(wins == 10 && rounds <= 23, "{wins} in {rounds} rounds");
}
