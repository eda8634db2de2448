//! `affray run`: plays one battle, and prints its events as they happen.

mod explanation;
mod log;
mod map;
mod roster;
mod script;
mod sentence;
mod stream;

use std::io::Write;

use affray::Command;
use affray::pack::Control;

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::load::{self, Fight};
use crate::terminal;
use log::Log;
use script::Script;
use stream::{JsonLines, Printer, Stream};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let fight = load::fight(&args.fight, args.json)?;
    let script = args.script.as_deref().map(Script::open).transpose()?;
    let mut out = terminal::stdout();
    let played = if args.json {
        play(&fight, script, args.explain, JsonLines, &mut out)
    } else {
        play(&fight, script, args.explain, Log::new(&fight), &mut out)
    };
    // The events that led up to a bad line come before its error.
    let flushed = out.flush();
    played.and(flushed.map_err(Failure::from))
}

fn play(
    fight: &Fight,
    mut script: Option<Script>,
    explains: bool,
    printer: impl Printer,
    out: impl Write,
) -> Result<(), Failure> {
    let mut stream = Stream::start(&fight.setup, fight.seed, explains, printer, out)?;
    while let Some(actor) = stream.battle().waiting_for() {
        let auto = Command::auto(actor.id());
        let is_players = actor.team().control() == Control::Player;
        let Some(lines) = script.as_mut().filter(|_| is_players) else {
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
        let cause = if has_player {
            "the battle ended before this line; the rest of the script was not used"
        } else {
            "the script was not used, because no team has `control = \"player\"`"
        };
        terminal::warning(&place, cause);
    }
    Ok(())
}
