//! `affray run`: plays one battle or a run of them, and prints the events as they happen.

mod record;
mod script;
mod stream;

use std::io::Write;
use std::path::PathBuf;

use affray::Battle;
use affray::Setup;
use affray::ai::AiPlayers;
use affray::campaign::{Campaign, CampaignError, CampaignEvent, PartyEvent};
use affray::internal::Playtest;
use affray::pack::Control;
use affray_lab::Caveat;
use clap::Args;

use crate::args::FightArgs;
use crate::failure::Failure;
use crate::transcript::{JsonLines, Log, Outlet, Printer};
use crate::{load, terminal};
use record::{Game, Stage};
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
    let fight = load::fight(&args.fight, args.json)?;
    let mut script = args.script.as_deref().map(Script::open).transpose()?;
    if let Some(path) = &args.record {
        let [setup] = fight.scenario.setups() else {
            return Err(Failure::Input(
                "a recording holds one encounter, so --record cannot take a run".into(),
            ));
        };
        record::check_writable(path, setup, fight.seed)?;
    }
    let caveats = Caveat::lines(&fight.scenario.caveats());
    caveats.iter().for_each(|line| terminal::note(line));
    let (setups, mut campaign) = (fight.scenario.setups(), fight.scenario.campaign(fight.seed));
    let mut show = |stage: Stage, is_later| match args.json {
        true => show(args, stage, &fight.players, &mut script, JsonLines),
        false => {
            let log = Log::new(Some(stage.seed)).set_apart(is_later);
            show(args, stage, &fight.players, &mut script, log)
        }
    };
    let last = match &mut campaign {
        Some(campaign) => play_run(campaign, setups, args.json, show)?,
        None => Some(show(
            Stage {
                setup: &setups[0],

                seed: fight.seed,
            },
            false,
        )?),
    };
    last.inspect(|last| warn_of_unread(script, last));
    Ok(())
}

/// Gives the last battle. What each pays is told in the text, and is no part of the JSON.
fn play_run(
    campaign: &mut Campaign,
    setups: &[Setup],
    is_json: bool,
    mut show: impl FnMut(Stage, bool) -> Result<Battle, Failure>,
) -> Result<Option<Battle>, Failure> {
    let (playtest, mut last) = (Playtest::new(campaign.ruleset()), None);
    let refused = |error: CampaignError| Failure::Input(error.to_string());
    for (position, listed) in setups.iter().map(Setup::view).enumerate() {
        let (id, written) = (
            listed.id(),
            &listed.ruleset().pack().encounters[listed.id()],
        );
        let (setup, sortie) = playtest
            .set_up(campaign, (id, position), written, None)
            .map_err(refused)?;
        let stage = Stage {
            setup: &setup,
            seed: sortie.seed,
        };
        let battle = show(stage, position > 0)?;
        if battle.outcome().and_then(|outcome| outcome.winner) != Some(listed.party().handle()) {
            return Ok(Some(battle));
        }
        let (battle, events) = playtest.settle(campaign, sortie, battle);
        let is_news = |event: &&CampaignEvent| {
            !is_json
                && !matches!(
                    event,
                    CampaignEvent::Party(
                        PartyEvent::ActiveChanged { .. }
                            | PartyEvent::GoodsChanged { delta: ..0, .. }
                    )
                )
        };
        for line in events
            .map_err(refused)?
            .iter()
            .filter(is_news)
            .filter_map(|event| campaign.tell(event))
        {
            writeln!(
                terminal::stdout(),
                "{}",
                affray::printable(&line.to_string())
            )?;
        }
        last = Some(battle);
    }
    Ok(last)
}

fn show(
    args: &RunArgs,
    stage: Stage,
    players: &AiPlayers,
    script: &mut Option<Script>,
    printer: impl Printer,
) -> Result<Battle, Failure> {
    let mut outlet = Outlet::new(printer, terminal::stdout());
    let seed = stage.seed;
    let game = Game::start(stage, args.record.as_deref(), &mut outlet)?;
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
