//! The `affray` command: checks packs, plays or replays one battle, simulates many, or serves the chore game.

mod args;
mod check;
mod export;
mod failure;
mod load;
mod new;
mod reference;
mod replay;
mod run;
mod serve;
mod session;
mod sim;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Task};

fn main() -> ExitCode {
    let done = match Cli::parse().task {
        Task::Check(args) => check::check(&args),
        Task::Run(args) => run::run(&args),
        Task::Replay(args) => replay::replay(&args),
        Task::Sim(args) => sim::sim(&args),
        Task::Session => session::session(),
        Task::New(args) => new::new(&args),
        Task::Export(args) => export::export(&args),
        Task::Schema(args) => reference::schema(&args),
        Task::Completions(args) => reference::completions(&args),
        Task::Serve(args) => serve::serve(&args),
    };
    done.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
