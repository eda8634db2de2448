//! The lab through its public API, a module per subject. It is one binary, to link only once.

mod balance;
mod breakdown;
mod caveats;
mod compare;
mod cookbook;
mod endless;
mod intervals;
mod levels;
mod lineup;
mod matrix;
mod merging;
mod names;
mod pages;
mod planted;
mod playthrough;
mod runs;
mod simulation;
mod subsets;
mod support;
mod sweep;
mod tune;
mod tune_to_tests;
mod watching;
mod worth;
