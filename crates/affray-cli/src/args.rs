//! What can be said on the command line. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use affray::ai::{Player, Players};
use clap::{Args, Parser, Subcommand};

use crate::lab::args::{
    CompareArgs, MatrixArgs, MergeArgs, SimArgs, SweepArgs, TestArgs, TuneArgs,
};

const EXAMPLES: &str = "\
Examples:
  affray run classic dragon
  affray run skirmish customs_house --explain
  affray run classic dragon --record dragon.json
  affray replay dragon.json
  affray sim classic dragon --breakdown
  affray tune classic dragon --vary actors.dragon.stats.max_hp=200..900 --win-rate 60
  affray new my-game
  affray check my-game/
  affray serve --network";

/// A deterministic, data-driven battle engine for turn-based games
#[derive(Parser)]
#[command(name = "affray", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// Write a small game of your own to start from
    New(NewArgs),
    /// Report every problem in a pack, with its file and line
    Check(PackArgs),
    /// Play a battle or a campaign yourself, in the terminal
    Play(crate::play::PlayArgs),
    /// Fight one battle and print what happens
    Run(RunArgs),
    /// Play a recording again, and say where it goes differently
    Replay(ReplayArgs),
    /// Fight many battles, all by AI, and print how often each team wins
    Sim(SimArgs),
    /// Show how a win rate follows one or two of a pack's values
    Sweep(SweepArgs),
    /// Find the value that gives a win rate
    Tune(TuneArgs),
    /// Fight two versions of a pack on the same seeds, and show what changed
    Compare(CompareArgs),
    /// Fight every actor, or every team, against every other
    Matrix(MatrixArgs),
    /// Run a pack's balance tests, and fail if one does
    Test(TestArgs),
    /// Add up simulations of separate seeds
    Merge(MergeArgs),
    /// Serve the arena and the chore game to a browser
    Serve(ServeArgs),
    /// Answer JSON requests, one a line, so that any language can drive the engine
    Session,
    /// Write a pack out as spreadsheets
    Export(crate::export::ExportArgs),
    /// Print the JSON Schema of packs, for editors
    Schema(SchemaArgs),
    /// Print the script with which a shell completes these commands
    Completions(CompletionsArgs),
}

#[derive(Args)]
pub struct PackArgs {
    /// A .toml, .json, .csv or .xlsx file, a folder of them, or the name of a built-in pack such as `classic`
    pub pack: PathBuf,

    /// Override one value of the pack, as in actors.ogre.stats.max_hp=250; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub overrides: Vec<String>,
}

#[derive(Args)]
pub struct FightArgs {
    #[command(flatten)]
    pub pack: PackArgs,

    /// The encounter's id, or several for a run with HP and PP carried over; may be left out when the pack has only one
    #[arg(value_name = "ENCOUNTER")]
    pub encounters: Vec<String>,

    #[command(flatten)]
    pub seed: SeedArgs,

    #[command(flatten)]
    pub players: PlayersArgs,
}

#[derive(Args)]
pub struct SeedArgs {
    /// The seed of the dice; without it, one is picked and printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct PlayersArgs {
    /// Who plays a team: rules (its own AI), random, search, or search:N with N playouts a decision; may be repeated
    #[arg(long, value_name = "TEAM=AI", value_parser = player)]
    ai: Vec<(String, Player)>,
}

impl PlayersArgs {
    pub fn players(&self) -> Players {
        self.ai.iter().cloned().collect()
    }
}

fn player(text: &str) -> Result<(String, Player), String> {
    let (team, player) = text
        .rsplit_once('=')
        .ok_or("expected TEAM=AI, such as party=search")?;
    Ok((
        team.into(),
        player.parse().map_err(|error| format!("{error}"))?,
    ))
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub fight: FightArgs,

    /// Commands for the player-controlled teams, as JSON Lines; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,

    /// Before each turn of the AI, show what it considered and how it scored each target
    #[arg(long)]
    pub explain: bool,

    /// Store the battle and its pack in one file, for `affray replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Print one JSON event a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A file that `affray run --record` or a game wrote
    pub file: PathBuf,

    /// Play it on this pack in place of the recorded one
    #[arg(long)]
    pub pack: Option<PathBuf>,

    /// Override one value of the pack, as in actors.ogre.stats.max_hp=250; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub overrides: Vec<String>,

    /// Print one JSON event a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ServeArgs {
    /// Pack files or folders to offer in the arena, besides the built-in packs; saving one reloads it
    #[arg(value_name = "PACK", conflicts_with = "reset_pin")]
    pub packs: Vec<PathBuf>,
    /// The port to listen on; with 0, any that is free
    #[arg(long, value_name = "P", default_value_t = affray_web::USUAL_PORT)]
    pub port: u16,
    /// The folder for the household's file [default: `affray` in your user's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Also let in phones on the home network, once the Game Master has paired them
    #[arg(long)]
    pub network: bool,
    /// The name or address that those phones reach this computer by, such as den.local [default: its address]
    #[arg(long, value_name = "NAME", requires = "network", value_parser = hostname)]
    pub hostname: Option<String>,
    /// Print a new PIN for the Game Master, and serve nothing
    #[arg(long, conflicts_with = "network")]
    pub reset_pin: bool,
    /// How the server starts the process of one arena fight
    #[arg(long, hide = true, exclusive = true)]
    pub host_fight: bool,
}

fn hostname(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    is_plain
        .then(|| text.into())
        .ok_or("give the name alone, with no `http://` and no port")
}

#[derive(Args)]
pub struct NewArgs {
    /// The folder to write it in, which must be new or empty
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Start from a copy of this pack, such as `classic`
    #[arg(long, value_name = "PACK")]
    pub from: Option<PathBuf>,
}

#[derive(Args)]
pub struct SchemaArgs {
    /// Print that of the session protocol instead
    #[arg(long)]
    pub session: bool,
}

#[derive(Args)]
pub struct CompletionsArgs {
    /// Which shell
    pub shell: clap_complete::Shell,
}
