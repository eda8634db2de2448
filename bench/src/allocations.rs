//! Counts the allocations of warm battles.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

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
    for pack in ["duel", "party"] {
        let setup = measure::setup(pack)?;
        let mut battle = setup.start(0, &mut ());
        let mut allocations_in = |seeds: std::ops::Range<u64>| {
            let before = ALLOCATIONS.get();
            for seed in seeds {
                setup.restart(&mut battle, seed, &mut ());
                battle.play_out(&mut ());
            }
            ALLOCATIONS.get() - before
        };
        allocations_in(0..100);
        let label = format!("{pack}: allocations in 100,000 warm battles");
        report.row(
            &label,
            allocations_in(100..100_100) as f64,
            "",
            Target::AtMost(0.0),
        );
    }
    Ok(())
}
