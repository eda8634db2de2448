//! A simulation is the sum of its single battles, however they are shared out.

use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::{FindingKind, Lab, MAX_THREADS};

use crate::support::*;

#[test]
fn the_figures_add_up_the_battles_of_consecutive_seeds_which_wrap() {
    let (brawl, first) = (fight(BRAWL), u64::MAX - 500);
    let play = |index| {
        brawl.setups()[0]
            .start(first.wrapping_add(index), &mut ())
            .play_out(&mut ())
    };
    let outcomes: Vec<_> = (0..1001).map(play).collect();
    let won_by = |team| {
        outcomes
            .iter()
            .filter(|outcome| outcome.winner.map(|id| id.index()) == team)
            .count() as u64
    };
    let mut turns: Vec<_> = outcomes.iter().map(|outcome| outcome.turns).collect();
    turns.sort();

    let figures = Lab::new()
        .battles(1001)
        .seed(first)
        .threads(3)
        .simulate(&brawl)
        .unwrap();

    let wins: Vec<_> = figures
        .teams
        .iter()
        .map(|row| (&*row.team, row.wins))
        .collect();
    assert_eq!(
        wins,
        [
            ("roof", won_by(Some(0))),
            ("attic", won_by(Some(1))),
            ("cellar", won_by(Some(2)))
        ]
    );
    assert_eq!(
        (figures.draws, figures.battles, figures.seed),
        (won_by(None), 1001, first)
    );
    assert_eq!(figures.turns, turns.iter().sum::<u64>());
    let length = &figures.length.turns;
    assert_eq!(
        [length.min, length.p5, length.median, length.p95, length.max],
        [0, 50, 500, 950, 1000].map(|rank| turns[rank])
    );
    assert_eq!(
        length
            .histogram
            .iter()
            .map(|(_, battles)| battles)
            .sum::<u64>(),
        1001
    );
    assert_eq!(figures.length.rounds.max, 5);
}

#[test]
fn the_notable_seeds_play_the_battles_that_they_name() {
    let brawl = fight(BRAWL);
    let figures = Lab::new()
        .battles(500)
        .seed(9)
        .breakdown(true)
        .simulate(&brawl)
        .unwrap();
    let play = |seed: Option<u64>| {
        let mut battle = brawl.setups()[0].start(seed.unwrap(), &mut ());
        (
            battle.play_out(&mut ()).turns,
            battle.actors().map(|actor| actor.hp()).sum::<i32>(),
        )
    };
    let (seeds, turns) = (figures.seeds, figures.length.turns);
    assert_eq!(
        [seeds.shortest, seeds.median, seeds.longest].map(|seed| play(seed).0),
        [turns.min, turns.median, turns.max]
    );
    assert_eq!(play(seeds.closest).1, 1);
}

#[test]
fn the_figures_are_the_same_on_any_number_of_threads() {
    let nest = built_in("dungeon", &["casting_floor"]);
    for battles in [1, 7, 120] {
        let on = |threads| {
            Lab::new()
                .battles(battles)
                .threads(threads)
                .breakdown(true)
                .simulate(&nest)
                .unwrap()
        };
        assert_eq!(on(1), on(2));
        assert_eq!(on(1), on(8));
    }
}

#[test]
fn battle_i_is_the_one_that_the_same_players_give_at_that_seed() {
    let marsh = built_in("classic", &["marsh"]);
    let foes = marsh.setups()[0].view().teams().nth(1).unwrap().id();
    let players = AiPlayers::new()
        .with("party", "search:20".parse().unwrap())
        .with(foes, AiPlayer::Random);
    let turns = (5..8).map(|seed| {
        let mut battle = marsh.setups()[0].start(seed, &mut ());
        while let Some(command) = players.choose(&battle, seed) {
            battle.apply(&command, &mut ()).unwrap();
        }
        battle.outcome().unwrap().turns
    });
    let figures = Lab::new()
        .battles(3)
        .seed(5)
        .ai(players.clone())
        .simulate(&marsh)
        .unwrap();
    assert_eq!(figures.turns, turns.sum::<u64>());
}

#[test]
fn a_stalemate_is_counted_as_reaching_the_cap_but_a_double_knockout_in_the_last_round_is_not() {
    let figures = Lab::new().battles(300).simulate(&fight(BRAWL)).unwrap();
    assert!(figures.capped > 0 && figures.capped == figures.draws);
    assert_eq!(figures.findings[0].kind, FindingKind::RoundCap);

    let set = [
        "skills.sling.accuracy=100",
        "actors.fox.stats.knockback=5",
        "encounters.fight.max_rounds=1",
    ];
    let figures = Lab::new()
        .battles(10)
        .simulate(&fight(SHOOTOUT).with(set).unwrap())
        .unwrap();
    assert_eq!(
        (figures.draws, figures.capped, figures.findings.len()),
        (10, 0, 0)
    );
}

#[test]
fn very_long_battles_are_counted_like_short_ones() {
    let set = [
        "skills.sling.accuracy=0",
        "skills.pounce.accuracy=0",
        "encounters.fight.max_rounds=5000",
    ];
    let figures = Lab::new()
        .battles(2)
        .simulate(&fight(SHOOTOUT).with(set).unwrap())
        .unwrap();
    assert_eq!(figures.length.turns.histogram, [(10_000, 2)]);
}

#[test]
fn an_interrupted_run_is_exactly_a_shorter_one() {
    let brawl = fight(BRAWL);
    let cut = stopping_after(300)
        .battles(u64::MAX)
        .threads(4)
        .simulate(&brawl)
        .unwrap();
    assert!(cut.battles >= 300);
    assert_eq!(
        cut,
        Lab::new().battles(cut.battles).simulate(&brawl).unwrap()
    );
}

#[test]
fn a_precision_stops_soon_after_it_is_reached_and_on_any_number_of_threads_alike() {
    let on = |threads| {
        Lab::new()
            .precision(0.01)
            .threads(threads)
            .simulate(&fight(SHOOTOUT))
            .unwrap()
    };
    let figures = on(1);
    assert!(figures.teams[0].high - figures.teams[0].low <= 0.02);
    // 1.96² × 0.46 × 0.54 / 0.01² is 9,550.
    assert!(
        (9_400..10_000).contains(&figures.battles),
        "{}",
        figures.battles
    );
    assert_eq!(figures, on(3));
    assert_eq!(
        Lab::new()
            .precision(0.01)
            .battles(250)
            .simulate(&fight(SHOOTOUT))
            .unwrap()
            .battles,
        250
    );
}

#[test]
fn no_battles_give_zeros() {
    let figures = Lab::new()
        .battles(0)
        .breakdown(true)
        .simulate(&fight(BRAWL))
        .unwrap();
    assert_eq!(
        (figures.battles, figures.teams.len(), figures.seeds.median),
        (0, 3, None)
    );
    assert_eq!(
        (figures.length.turns.min, figures.length.turns.mean),
        (0, 0.0)
    );
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let refused = |lab: Lab| refusal(lab.simulate(&fight(BRAWL)));
    assert_eq!(
        refused(Lab::new().threads(0)),
        "cannot run on 0 threads: use 1 to 1024"
    );
    assert!(refused(Lab::new().threads(MAX_THREADS + 1)).contains("1025 threads"));
    assert!(refused(Lab::new().precision(f64::NAN)).contains("precision"));
    assert_eq!(
        refused(Lab::new().ai(AiPlayers::new().with("atic", AiPlayer::Random))),
        "unknown team `atic`; did you mean `attic`?"
    );
}
