//! The `affray` command: the list of its tasks, each of which has a module of its own.

mod args;
mod check;
mod export;
mod failure;
mod folder;
mod ground;
mod import;
mod lab;
mod load;
mod new;
mod play;
mod reference;
mod replay;
mod run;
mod serve;
mod session;
mod signals;
mod terminal;
mod transcript;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  affray run classic dragon
  affray run skirmish customs_house --explain
  affray run classic dragon --record dragon.json
  affray replay dragon.json
  affray sim classic dragon --breakdown
  affray tune classic dragon --vary actors.dragon.stats.max_hp=200..900 --win-rate 60
  affray playthrough classic
  affray levels path/to/rpg-maker-project --report levels.html
  affray new my-game
  affray check my-game/
  affray serve --network";

/// A deterministic, data-driven battle engine for turn-based games
#[derive(Parser)]
#[command(name = "affray", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Write a small game of your own to start from
    New(new::NewArgs),
    /// Report every problem in a pack, with its file and line
    Check(args::PackArgs),
    /// Play a battle or a campaign yourself, in the terminal
    Play(play::PlayArgs),
    /// Fight one battle and print what happens
    Run(run::RunArgs),
    /// Play a recording again, and say where it goes differently
    Replay(replay::ReplayArgs),
    #[command(flatten)]
    Lab(Box<lab::LabTask>),
    /// Serve the workbench, the arena and the chore game to a browser
    Serve(serve::ServeArgs),
    /// Answer JSON requests, one a line, so that any language can drive the engine
    Session,
    /// Write an RPG Maker project out as a pack
    Import(import::ImportArgs),
    /// Write a pack out as spreadsheets
    Export(export::ExportArgs),
    /// Explain the keys of a pack, or print their JSON Schema for editors
    Schema(reference::SchemaArgs),
    /// Print the script with which a shell completes these commands
    Completions(reference::CompletionsArgs),
}

fn main() -> ExitCode {
    let done = match serve::is_fight_host() {
        true => serve::host_fight(),
        false => carry_out(Cli::parse().task),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn carry_out(task: Task) -> Result<(), Failure> {
    match task {
        Task::Check(args) => check::check(&args),
        Task::Play(args) => play::play(&args),
        Task::Run(args) => run::run(&args),
        Task::Replay(args) => replay::replay(&args),
        Task::Lab(task) => lab::carry_out(&task),
        Task::Session => session::session(),
        Task::New(args) => new::new(&args),
        Task::Import(args) => import::import(&args),
        Task::Export(args) => export::export(&args),
        Task::Schema(args) => reference::schema(&args),
        Task::Completions(args) => reference::completions(&args, Cli::command()),
        Task::Serve(args) => serve::serve(&args),
    }
}
