//! Measures Affray against its speed targets: `cargo run --release -p affray-bench [SECTION…]`.
//!
//! Machines are noisy, so each comparison is the median ratio of interleaved pairs within one run.

mod allocations;
mod campaign;
mod copying;
mod forecasts;
mod games;
mod idle;
mod lab;
mod large_pack;
mod measure;
mod peer;
mod rpgmaker;
mod server;
mod tactics;
mod weasel_duel;
mod whole_game;
mod yardstick;

use std::process::ExitCode;

use measure::Report;

type Section = fn(&mut Report) -> measure::Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("bare", yardstick::against_bare),
    ("example", games::example),
    ("idle", idle::over_plain),
    ("games", games::built_in),
    ("pokeapi", games::pokeapi),
    ("rpgmaker", rpgmaker::fights),
    ("import", rpgmaker::large_project),
    ("threads", yardstick::two_threads),
    ("breakdown", lab::breakdown),
    ("tune", lab::tune),
    ("sweep", lab::idle_entries),
    ("search", lab::search),
    ("greedy", whole_game::greedy),
    ("playthrough", whole_game::playthrough),
    ("levels", whole_game::levels),
    ("tests", whole_game::tune),
    ("forecast", forecasts::slowest),
    ("allocations", allocations::per_battle),
    ("weasel", peer::against_weasel),
    ("large", large_pack::load_and_duel),
    ("tactics", tactics::turns_a_second),
    ("maps", tactics::map_sizes),
    ("clone", copying::mid_fight),
    ("campaign", campaign::large_roster),
    ("timeline", campaign::session_steps),
    ("server", server::action_latency),
];

fn main() -> measure::Result<ExitCode> {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = SECTIONS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("no section `{unknown}`; there are: {}", names.join(", ")).into());
    }
    if cfg!(debug_assertions) {
        return Err("a debug build says nothing about speed; add --release".into());
    }
    let mut report = Report::default();
    for (name, section) in SECTIONS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            section(&mut report)?;
        }
    }
    Ok(ExitCode::from(u8::from(report.has_misses())))
}
