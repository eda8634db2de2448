//! What a watcher is told, and what its answer does.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use affray::extension::Extensions;
use affray::pack::Source;
use affray::{Command, Ruleset};
use affray_lab::internal::leave_threads;
use affray_lab::{Lab, Scenario};

use crate::support::*;

#[test]
fn it_hears_of_all_the_battles_so_far_and_only_on_the_calling_thread() {
    let (teller, told) = mpsc::channel();
    let lab = Lab::new().battles(300).threads(3).watch(move |progress| {
        teller.send((thread::current().id(), progress)).unwrap();
        ControlFlow::Continue(())
    });
    let variables = ["skills.sling.accuracy=10,20".parse().unwrap()];
    for _ in 0..2 {
        lab.sweep(&fight(SHOOTOUT), &variables, None).unwrap();
        let (threads, progress): (Vec<_>, Vec<_>) = told.try_iter().unzip();
        assert!(threads.iter().all(|&id| id == thread::current().id()));
        assert!(progress.is_sorted_by_key(|progress| progress.battles));
        let last = progress.last().unwrap();
        assert_eq!((last.battles, last.planned), (600, Some(600)));
    }
}

#[test]
fn one_break_stops_the_whole_piece_of_work_and_no_later_one() {
    let has_asked = AtomicBool::new(false);
    let lab =
        Lab::new()
            .battles(10)
            .watch(move |_| match has_asked.swap(true, Ordering::Relaxed) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            });
    let variables = ["skills.sling.accuracy=10,20,30".parse().unwrap()];
    let points = || {
        lab.sweep(&fight(SHOOTOUT), &variables, None)
            .unwrap()
            .rows
            .len()
    };
    assert_eq!([points(), points()], [1, 3]);
}

#[test]
fn its_panic_stops_the_threads_and_reaches_the_caller() {
    let lab = Lab::new().battles(u64::MAX).watch(|_| panic!("enough"));
    let panic = catch_unwind(AssertUnwindSafe(|| lab.simulate(&fight(SHOOTOUT)))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"enough"));
}

#[test]
fn a_battle_that_does_not_end_is_left_behind_and_those_before_it_count() {
    // The fox gets a turn only when the hare misses. Its AI then waits until the test is over.
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let waiting = Extensions::new().ai("wait", move |battle, actor, _| {
        let _ = released.lock().unwrap().recv();
        Command::pass(battle.actor(actor).unwrap().id())
    });
    let source = Source::new().file("game.toml", SHOOTOUT).unwrap();
    let source = (source.set("skills.sling.accuracy=99")).set("actors.fox.ai.custom=wait");
    let rules = Ruleset::compile_with(&source, &waiting).unwrap();
    let stuck = Scenario::new(&rules, ["fight"]).unwrap();
    let is_miss = |&seed: &u64| {
        let mut battle = stuck.setups()[0].start(seed, &mut ());
        battle.step_turn(&mut ());
        battle.outcome().is_none()
    };
    let first_miss = (0..).find(is_miss).unwrap();

    let lab = Lab::new().threads(2).breakdown(true);
    let stopping = lab.clone().watch(|_| ControlFlow::Break(()));
    let figures = leave_threads(stopping).simulate(&stuck).unwrap();
    assert!(
        (1..=first_miss).contains(&figures.battles),
        "{} of {first_miss}",
        figures.battles
    );
    assert_eq!(
        figures,
        lab.battles(figures.battles).simulate(&stuck).unwrap()
    );
    drop(release);
}
