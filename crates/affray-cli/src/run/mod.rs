//! `affray run`: plays one battle or a run of them, and prints the events as they happen.

mod explanation;
mod letters;
mod log;
mod map;
mod record;
mod roster;
mod script;
mod stream;

use std::io::Write;

use affray::ai::Players;
use affray::pack::Control;
use affray::{Battle, Setup, Wear};
use affray_lab::Scenario;

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::load;
use crate::terminal;
pub use letters::Letters;
pub use log::Log;
use record::Game;
use script::Script;
pub use stream::Outlet;
use stream::{JsonLines, Printer, Stream};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let fight = load::fight(&args.fight, args.json)?;
    let mut script = args.script.as_deref().map(Script::open).transpose()?;
    let (setups, mut wear) = (fight.scenario.setups(), Wear::new());
    if let Some(path) = &args.record {
        let [setup] = setups else {
            return Err(Failure::Input(
                "a recording holds one encounter, so --record cannot take a run".into(),
            ));
        };
        record::check_writable(path, setup, fight.seed)?;
    }
    for (position, setup) in setups.iter().enumerate() {
        let seed = Scenario::seed_at(fight.seed, position);
        let stage = Stage {
            setup,
            wear: &wear,
            seed,
            players: &fight.players,
        };
        let battle = if args.json {
            show(args, &stage, &mut script, JsonLines)?
        } else {
            show(
                args,
                &stage,
                &mut script,
                Log::new(Some(seed)).set_apart(position > 0),
            )?
        };
        let is_won = battle.outcome().and_then(|outcome| outcome.winner)
            == Some(battle.view().party().handle());
        if !is_won || position + 1 == setups.len() {
            warn_of_unread(script.take(), &battle);
            break;
        }
        wear.add(&battle);
    }
    Ok(())
}

/// One encounter of a run, or the only one.
pub struct Stage<'a> {
    setup: &'a Setup,
    wear: &'a Wear,
    seed: u64,
    players: &'a Players,
}

fn show(
    args: &RunArgs,
    stage: &Stage,
    script: &mut Option<Script>,
    printer: impl Printer,
) -> Result<Battle, Failure> {
    let mut outlet = Outlet::new(printer, terminal::stdout());
    let game = Game::start(stage, args.record.as_deref(), &mut outlet);
    let mut stream = Stream::new(game, outlet, args.explain);
    let played = play(&mut stream, stage, script);
    // The events that led up to a bad line come before its error, and are recorded.
    let (game, printed) = stream.finish();
    let shown = played.and(printed.map_err(Failure::from));
    match game.store() {
        Ok(()) => shown.map(|()| game.battle().clone()),
        Err(unstored) => {
            let _ = shown.map_err(Failure::report);
            Err(unstored.into())
        }
    }
}

fn play(
    stream: &mut Stream<impl Printer, impl Write>,
    stage: &Stage,
    script: &mut Option<Script>,
) -> Result<(), Failure> {
    while let Some(actor) = stream.battle().waiting_for() {
        // The script is the host too, so on a clock it says when time passes.
        let is_scripted = actor.team().control() == Control::Player
            || stream.battle().view().is_waiting_for_time();
        let Some(lines) = script.as_mut().filter(|_| is_scripted) else {
            if let Some(chosen) = &stage.players.choose(stream.battle(), stage.seed) {
                (stream.apply(chosen)?).map_err(|refusal| Failure::Input(refusal.to_string()))?;
            }
            continue;
        };
        // Whoever writes the script may be waiting to see these events first.
        stream.flush()?;
        match lines.next_command()? {
            Some(command) => (stream.apply(&command)?).map_err(|error| lines.refusal(&error))?,
            None => *script = None,
        }
    }
    Ok(stream.flush()?)
}

fn warn_of_unread(script: Option<Script>, battle: &Battle) {
    if let Some(place) = script.and_then(Script::first_unread) {
        let has_player = battle.teams().any(|team| team.control() == Control::Player);
        let cause = if has_player || battle.view().clock().is_some() {
            "the battle ended before this line; the rest of the script was not used"
        } else {
            "the script was not used, because no team has `control = \"player\"`"
        };
        terminal::warning(&place, cause);
    }
}
