//! `affray run`: plays one battle, and prints its events as they happen.

mod explanation;
mod log;
mod map;
mod record;
mod roster;
mod script;

mod stream;

use std::io::Write;

use affray::Command;
use affray::pack::Control;

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::load::{self, Fight};
use crate::terminal;
pub use log::Log;
use record::Game;
use script::Script;
pub use stream::Outlet;
use stream::{JsonLines, Printer, Stream};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let fight = load::fight(&args.fight, args.json)?;
    let script = args.script.as_deref().map(Script::open).transpose()?;
    if let Some(path) = &args.record {
        record::check_writable(path, &fight)?;
    }
    if args.json {
        show(args, &fight, script, JsonLines)
    } else {
        show(args, &fight, script, Log::new(Some(fight.seed)))
    }
}

fn show(
    args: &RunArgs,
    fight: &Fight,
    script: Option<Script>,
    printer: impl Printer,
) -> Result<(), Failure> {
    let mut outlet = Outlet::new(printer, terminal::stdout());
    let game = Game::start(fight, args.record.as_deref(), &mut outlet);
    let mut stream = Stream::new(game, outlet, args.explain);
    let played = play(&mut stream, script);
    // The events that led up to a bad line come before its error, and are recorded.
    let (game, printed) = stream.finish();
    let shown = played.and(printed.map_err(Failure::from));
    match game.store() {
        Ok(()) => shown,
        Err(unstored) => {
            let _ = shown.map_err(Failure::report);
            Err(unstored.into())
        }
    }
}

fn play(
    stream: &mut Stream<impl Printer, impl Write>,
    mut script: Option<Script>,
) -> Result<(), Failure> {
    while let Some(actor) = stream.battle().waiting_for() {
        let auto = Command::auto(actor.id());
        // The script is the host too, so on a clock it says when time passes.
        let is_scripted = actor.team().control() == Control::Player
            || stream.battle().view().is_waiting_for_time();
        let Some(lines) = script.as_mut().filter(|_| is_scripted) else {
            (stream.apply(&auto)?).map_err(|refusal| Failure::Input(refusal.to_string()))?;
            continue;
        };
        // Whoever writes the script may be waiting to see these events first.
        stream.flush()?;
        match lines.next_command()? {
            Some(command) => (stream.apply(&command)?).map_err(|error| lines.refusal(&error))?,
            None => script = None,
        }
    }
    stream.flush()?;
    if let Some(place) = script.and_then(Script::first_unread) {
        let has_player = (stream.battle().teams()).any(|team| team.control() == Control::Player);
        let cause = if has_player || stream.battle().view().clock().is_some() {
            "the battle ended before this line; the rest of the script was not used"
        } else {
            "the script was not used, because no team has `control = \"player\"`"
        };
        terminal::warning(&place, cause);
    }
    Ok(())
}
