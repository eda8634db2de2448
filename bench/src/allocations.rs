//! Counts the allocations of warm battles.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use affray::Setup;

use crate::games;
use crate::measure::{self, Report, Result, Target};

thread_local! {
    // Not an atomic, which would slow down the peer that allocates the most.
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes unchanged to the system's allocator.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn per_battle(report: &mut Report) -> Result<()> {
    let mut packs = vec![
        ("duel", vec![measure::setup("duel")?]),
        ("party", vec![measure::setup("party")?]),
    ];
    for (game, _) in games::GAMES {
        packs.push((game, games::encounters(game)?));
    }
    packs.extend(games::six_against_six()?.map(|setup| ("pokeapi", vec![setup])));
    for (pack, setups) in packs {
        report.row(
            &format!("{pack}: allocations in warm battles"),
            setups.iter().map(when_warm).sum::<u64>() as f64,
            "",
            Target::AtMost(0.0),
        );
    }
    Ok(())
}

/// In 10,000 battles that have been played once, so that each list has had its greatest length. Those that someone
/// joins are left out, since a newcomer is allocated.
fn when_warm(setup: &Setup) -> u64 {
    let mut battle = setup.start(0, &mut ());
    let mut allocations_in = |seed| {
        setup.restart(&mut battle, seed, &mut ());
        let (actors, before) = (battle.actors().count(), ALLOCATIONS.get());
        battle.play_out(&mut ());
        let has_grown = battle.actors().count() > actors;
        setup.restart(&mut battle, seed, &mut ());
        (ALLOCATIONS.get() - before) * u64::from(!has_grown)
    };
    (0..10_000).for_each(|seed| _ = allocations_in(seed));
    (0..10_000).map(allocations_in).sum()
}
