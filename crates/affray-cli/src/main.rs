//! The `affray` command: checks packs, plays or replays one battle, simulates many, or serves the chore game.

mod args;
mod check;
mod export;
mod failure;
mod lab;
mod load;
mod new;
mod play;
mod reference;
mod replay;
mod run;
mod serve;
mod session;

mod terminal;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Task};

fn main() -> ExitCode {
    let done = match Cli::parse().task {
        Task::Check(args) => check::check(&args),
        Task::Play(args) => play::play(&args),
        Task::Run(args) => run::run(&args),
        Task::Replay(args) => replay::replay(&args),
        Task::Sim(args) => lab::sim(&args),
        Task::Sweep(args) => lab::sweep(&args),
        Task::Tune(args) => lab::tune(&args),
        Task::Compare(args) => lab::compare(&args),
        Task::Matrix(args) => lab::matrix(&args),
        Task::Test(args) => lab::test(&args),
        Task::Merge(args) => lab::merge(&args),
        Task::Session => session::session(),
        Task::New(args) => new::new(&args),
        Task::Export(args) => export::export(&args),
        Task::Schema(args) => reference::schema(&args),
        Task::Completions(args) => reference::completions(&args),
        Task::Serve(args) => serve::serve(&args),
    };
    done.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
