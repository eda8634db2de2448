//! `affray run`: plays one battle or a run of them, and prints the events as they happen.

mod record;
mod script;
mod stream;

use std::io::{self, Write};
use std::path::PathBuf;

use affray::ai::AiPlayers;
use affray::campaign::{Campaign, CampaignEvent, PartyEvent};
use affray::pack::Control;
use affray::{Battle, Setup, printable};
use affray_lab::Caveat;
use affray_lab::internal::{CampaignRunner, Fought};
use clap::Args;

use crate::args::FightArgs;
use crate::failure::Failure;
use crate::transcript::{JsonLines, Log, Outlet, Printer};
use crate::{load, terminal};
use record::Game;
use script::Script;
use stream::Stream;

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    fight: FightArgs,

    /// Commands for the player-controlled teams, as JSON Lines; `-` is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    /// Before each turn of the AI, show what it considered and how it scored each target
    #[arg(long)]
    explain: bool,

    /// Store the battle and its pack in one file, for `affray replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let (scenario, players) = (load::fight(&args.fight)?, args.fight.setup.players());
    let seed = load::seed(&args.fight.setup.seed, args.json);
    let mut script = args.script.as_deref().map(Script::open).transpose()?;
    if let Some(path) = &args.record {
        let [setup] = scenario.setups() else {
            return Err(Failure::Input(
                "a recording holds one encounter, so --record cannot take a run".into(),
            ));
        };
        record::check_writable(path, setup, seed)?;
    }
    let caveats = Caveat::lines(&scenario.caveats());
    caveats.iter().for_each(|line| terminal::note(line));

    let mut show = |setup: &Setup, seed, is_later| match args.json {
        true => show(args, setup, seed, &players, &mut script, JsonLines),
        false => {
            let log = Log::new(Some(seed)).set_apart(is_later);
            show(args, setup, seed, &players, &mut script, log)
        }
    };
    let Some((mut runner, mut campaign)) =
        CampaignRunner::of(&scenario).zip(scenario.campaign(seed))
    else {
        let battle = show(&scenario.setups()[0], seed, false)?;
        warn_of_unread(script, &battle);
        return Ok(());
    };
    for (position, listed) in scenario.setups().iter().enumerate() {
        let fought = runner.fight(&mut campaign, position, None, |setup, seed, battle| {
            show(setup, seed, position > 0).map(|ended| *battle = ended)
        });
        match fought? {
            Fought::Won(_) if args.json => {}
            Fought::Won(events) => tell_gains(&campaign, &events)?,
            Fought::NotWon => break,
            Fought::NobodyLeft => {
                let next = listed.view().name();
                terminal::note(&format!("The run is lost: nobody is left to fight {next}."));
                break;
            }
        }
    }
    if let Some(last) = runner.last_battle() {
        warn_of_unread(script, last);
    }
    Ok(())
}

/// What a battle of a run has brought the party.
fn tell_gains(campaign: &Campaign, events: &[CampaignEvent]) -> io::Result<()> {
    let mut out = terminal::stdout();
    for event in events {
        let is_old_news = matches!(
            event,
            CampaignEvent::Party(
                PartyEvent::ActiveChanged { .. } | PartyEvent::GoodsChanged { delta: ..0, .. }
            )
        );
        if let Some(line) = campaign.tell(event).filter(|_| !is_old_news) {
            writeln!(out, "{}", printable(&line.to_string()))?;
        }
    }
    out.flush()
}

fn show(
    args: &RunArgs,
    setup: &Setup,
    seed: u64,
    players: &AiPlayers,
    script: &mut Option<Script>,
    printer: impl Printer,
) -> Result<Battle, Failure> {
    let mut outlet = Outlet::new(printer, terminal::stdout());
    let game = Game::start(setup, seed, args.record.as_deref(), &mut outlet)?;
    game.check_room()?;
    let mut stream = Stream::new(game, outlet, args.explain);
    let played = play(&mut stream, players, seed, script);
    // The events that led up to a bad line come before its error, and are recorded.
    let (game, printed) = stream.finish();
    let shown = played.and(printed.map_err(Failure::from));
    match game.store() {
        Ok(()) => shown.map(|()| game.into_battle()),
        Err(unstored) => {
            let _ = shown.map_err(Failure::report);
            Err(unstored.into())
        }
    }
}

fn play(
    stream: &mut Stream<impl Printer, impl Write>,
    players: &AiPlayers,
    seed: u64,
    script: &mut Option<Script>,
) -> Result<(), Failure> {
    while let Some(actor) = stream.battle().waiting_for() {
        // The script is the host too, so on a clock it says when time passes.
        let is_scripted = actor.team().control() == Control::Player
            || stream.battle().view().is_waiting_for_time();
        let Some(lines) = script.as_mut().filter(|_| is_scripted) else {
            if let Some(chosen) = &players.choose(stream.battle(), seed) {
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
