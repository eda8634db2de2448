//! `affray play`: battles and campaigns in the terminal.
//!
//! [`App`] takes keys and time, and `draw` makes a frame of it. Only `tty` knows of a real terminal, and
//! every rule is the library's.

mod app;
mod draw;
mod game;
mod log;
mod menu;
mod route;
mod slot;
#[cfg(test)]
mod tests;
mod text;
mod tty;
mod words;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use affray::Ruleset;
use clap::Args;

use crate::args::{PackArgs, PlayersArgs, SeedArgs};
use crate::failure::Failure;
use crate::{load, terminal};
use affray_lab::internal::command_line;
use app::App;

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pack: PackArgs,

    /// The encounter's id or name, or several for a campaign; left out, you pick from a list
    #[arg(value_name = "ENCOUNTER")]
    encounters: Vec<String>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    players: PlayersArgs,

    /// Go on from a saved battle or campaign
    #[arg(long, value_name = "FILE", conflicts_with = "encounters")]
    resume: Option<PathBuf>,
}

pub fn play(args: &PlayArgs) -> Result<(), Failure> {
    let mut app = open(args, load::ruleset(&args.pack)?, Path::new(""))?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::Input(
            "`play` needs a terminal for its input and its output; `affray run` prints a battle without one".into(),
        ));
    }
    let ended = tty::host(&mut app);
    if let Err(cause) = app.rescue() {
        terminal::error(&format!("the game was not saved: {cause}"));
    }
    if let Some(path) = app.slot.path() {
        terminal::note(&format!(
            "The last save is {}. To go on from it:",
            path.display()
        ));
        terminal::note(&format!("  {}", resume_command(args, app.seed, path)));
    }
    ended.conclude()
}

/// The game that the arguments ask for. Its saves go in `folder`.
fn open(args: &PlayArgs, rules: Ruleset, folder: &Path) -> Result<App, Failure> {
    let (players, seed) = (args.players.players(), load::seed(&args.seed, false));
    let mut app = App::new(rules.clone(), players.clone(), seed, folder);
    let written = &rules.pack().encounters;
    if args.resume.is_some() || (args.encounters.is_empty() && written.len() > 1) {
        if let Some(path) = &args.resume {
            app.resume(path)?;
        }
        let listed = written.values().flat_map(|encounter| &encounter.teams);
        let fighting = app.battle().into_iter().flat_map(|battle| battle.teams());
        let teams = listed.filter_map(|team| team.id.as_deref());
        (players.check(teams.chain(fighting.map(|team| team.id()))))
            .map_err(|unknown| Failure::Input(unknown.to_string()))?;
        return Ok(app);
    }
    let scenario = load::scenario(&rules, &args.encounters, &affray_lab::Lineup::new())?;
    scenario.check_ai(&players)?;
    match scenario.setups() {
        [only] => app.start_battle(only.view().id()),
        route => app.start_campaign(&Vec::from_iter(
            route.iter().map(|setup| setup.view().id().into()),
        )),
    }
    .map_err(Failure::Input)?;
    Ok(app)
}

/// A save holds neither the pack nor who plays, so the command repeats them.
fn resume_command(args: &PlayArgs, seed: u64, save: &Path) -> String {
    let mut words = vec!["play".into(), args.pack.pack.display().to_string()];
    for set in &args.pack.overrides {
        words.extend(["--set".into(), set.clone()]);
    }
    let players = args.players.players();
    for (team, player) in players.iter() {
        words.extend(["--ai".into(), format!("{team}={player}")]);
    }
    if !players.is_all_rules() {
        words.extend(["--seed".into(), seed.to_string()]);
    }
    words.push(format!("--resume={}", save.display()));
    command_line(words)
}
