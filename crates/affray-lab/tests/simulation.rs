//! A simulation is the sum of its single battles, however they are shared out.

use std::sync::atomic::{AtomicU64, Ordering};

use affray::{Ruleset, Setup};
use affray_lab::{MAX_THREADS, Simulation, SimulationError};

/// Three rats, and a round cap low enough that some battles are draws.
fn brawl() -> Setup {
    let rules = Ruleset::from_toml(
        r#"
        skills.bite = { effect = "physical", power = 4, accuracy = 70, variance = 50 }
        actors.rat = { stats = { max_hp = 9 }, skills = ["bite"] }
        [encounters.brawl]
        max_rounds = 5
        teams = [
          { id = "roof", members = ["rat"] },
          { id = "attic", members = ["rat"] },
          { id = "cellar", members = ["rat"] },
        ]
        "#,
    );
    Setup::encounter(&rules.unwrap(), "brawl").unwrap()
}

#[test]
fn the_tally_adds_up_the_battles_of_consecutive_seeds_which_wrap() {
    let (setup, first) = (brawl(), u64::MAX - 500);
    let outcomes: Vec<_> = (0..1001)
        .map(|index| {
            setup
                .start(first.wrapping_add(index), &mut ())
                .play_out(&mut ())
        })
        .collect();
    let won_by = |team| {
        let winners = outcomes.iter().map(|outcome| outcome.winner);
        winners
            .filter(|winner| winner.map(|id| id.index()) == team)
            .count() as u64
    };
    let turns = || outcomes.iter().map(|outcome| outcome.turns);
    let rounds = || outcomes.iter().map(|outcome| u64::from(outcome.rounds));

    let tally = Simulation::new(&setup, 1001)
        .first_seed(first)
        .threads(3)
        .run()
        .unwrap();

    let wins: Vec<_> = tally
        .wins()
        .map(|(team, wins)| (team, wins.count()))
        .collect();
    assert_eq!(
        wins,
        [
            ("roof", won_by(Some(0))),
            ("attic", won_by(Some(1))),
            ("cellar", won_by(Some(2)))
        ]
    );
    assert_eq!(tally.draws().count(), won_by(None));
    assert!(won_by(None) > 0);
    assert_eq!(tally.battles(), 1001);
    assert_eq!(tally.turns().total(), turns().sum::<u64>());
    assert_eq!(Some(tally.turns().min()), turns().min());
    assert_eq!(Some(tally.turns().max()), turns().max());
    assert_eq!(Some(tally.rounds().min()), rounds().min());
    assert_eq!(tally.rounds().max(), 5);
    assert_eq!(tally.rounds().mean(), rounds().sum::<u64>() as f64 / 1001.0);
}

#[test]
fn the_tally_is_the_same_on_any_number_of_threads() {
    let setup = brawl();
    for battles in [1, 7, 5000] {
        let on = |threads| {
            Simulation::new(&setup, battles)
                .threads(threads)
                .run()
                .unwrap()
        };
        assert_eq!(on(1), on(2));
        assert_eq!(on(1), on(8));
    }
}

#[test]
fn progress_comes_in_chunks_that_add_up_to_all_battles() {
    let (setup, calls, done) = (brawl(), AtomicU64::new(0), AtomicU64::new(0));
    let count = |battles| {
        calls.fetch_add(1, Ordering::Relaxed);
        done.fetch_add(battles, Ordering::Relaxed);
    };
    Simulation::new(&setup, 5003)
        .threads(2)
        .run_with_progress(count)
        .unwrap();
    assert_eq!(done.into_inner(), 5003);
    assert!((10..500).contains(&calls.into_inner()));
}

#[test]
fn no_battles_give_a_tally_of_zeros() {
    let tally = Simulation::new(&brawl(), 0).run().unwrap();
    assert_eq!((tally.battles(), tally.wins().count()), (0, 3));
    assert_eq!((tally.turns().min(), tally.turns().mean()), (0, 0.0));
}

#[test]
fn a_thread_count_out_of_range_is_refused() {
    for threads in [0, MAX_THREADS + 1] {
        let refusal = Simulation::new(&brawl(), 1).threads(threads).run();
        assert!(matches!(refusal, Err(SimulationError::ThreadCount(count)) if count == threads));
    }
}
