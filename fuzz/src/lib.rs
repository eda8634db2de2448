//! What the targets share.

pub mod json;
pub mod play;
pub mod project;

/// Declares a target whose inputs are JSON, and are mostly changed as trees.
#[macro_export]
macro_rules! json_target {
    ($run:expr) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $run(bytes));
        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::json::mutate(bytes, size, most, seed)
        });
        libfuzzer_sys::fuzz_crossover!(|ours: &[u8], theirs: &[u8], out: &mut [u8], seed: u32| {
            $crate::json::cross(ours, theirs, out, seed)
        });
    };
}
