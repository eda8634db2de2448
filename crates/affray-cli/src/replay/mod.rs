//! `affray replay`: checks a recording against the rules, and shows all of it whatever the verdict.

mod recorded;

use std::io::{self, Write};
use std::path::PathBuf;

use affray::pack::Source;
use affray::replay::{RULES_VERSION, Replay, ReplayError, Step};
use affray::{Ruleset, Save, SaveError};
use clap::Args;

use crate::failure::Failure;
use crate::transcript::{Log, Outlet};
use crate::{load, terminal};

#[derive(Args)]
pub struct ReplayArgs {
    /// A file that `affray run --record` or a game wrote
    file: PathBuf,

    /// Play it on this pack in place of the recorded one
    #[arg(long)]
    pack: Option<PathBuf>,

    /// Override one value of the pack, as in actors.ogre.stats.max_hp=250; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    overrides: Vec<String>,

    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
}

pub fn replay(args: &ReplayArgs) -> Result<(), Failure> {
    let name = args.file.display().to_string();
    let replay = (Save::read(&args.file).and_then(|save| Replay::load(&save))).map_err(
        |error| match error {
            SaveError::Io { .. } => Failure::Input(format!("cannot read {error}")),
            _ => Failure::Input(format!("{name}: {error}")),
        },
    )?;
    let version = replay.rules_version();
    if version != RULES_VERSION {
        let cause = format!(
            "it was recorded under rules version {version}, and this is version {RULES_VERSION}"
        );
        terminal::warning(&name, &cause);
    }
    let (rules, fault) = match ruleset(&replay, args)? {
        Ok(rules) => {
            let fault = replay.verify(&rules).err();
            (Some(rules), fault)
        }
        Err(fault) => (None, Some(fault)),
    };
    let shown = if args.json {
        write_json(replay.steps())
    } else {
        let sound_steps =
            (fault.as_ref()).map_or(replay.steps().len(), |fault| fault.step().unwrap_or(0));
        let playable = rules.filter(|_| sound_steps > 0 && !replay.is_campaign());
        write_log(&replay, playable.as_ref(), sound_steps)
    };
    let Some(fault) = fault else {
        return Ok(shown?);
    };
    let _ = shown.map_err(|error| Failure::from(error).report());
    Err(Failure::Input(format!("{name}: {}", verdict(&fault))))
}

/// One line. A pack's problems take many, and are printed ahead of it.
fn verdict(fault: &ReplayError) -> String {
    match fault {
        ReplayError::InvalidPack { problems, .. } => {
            problems.diagnostics().iter().for_each(terminal::diagnostic);
            "step 0 cannot be played: the recorded pack does not load".into()
        }
        _ if fault.step().is_some() => fault.to_string(),
        _ => format!("step 0 cannot be played: {fault}"),
    }
}

/// The rules to play on, with their edits told. The outer error is the user's, and the inner one the replay's.
fn ruleset(replay: &Replay, args: &ReplayArgs) -> Result<Result<Ruleset, ReplayError>, Failure> {
    let source = match &args.pack {
        Some(pack) => load::source(pack)?,
        None => match replay.ruleset() {
            Ok(recorded) if !args.overrides.is_empty() => {
                let text = serde_json::to_vec(recorded.pack()).map_err(io::Error::from)?;
                Source::new().file("recorded pack.json", text)?
            }
            recorded => return Ok(recorded),
        },
    };
    let rules = load::compile(source, &args.overrides)?;
    let edits = replay.edits(&rules);
    if edits.is_empty() {
        terminal::note("The pack is as it was recorded.");
    }
    for edit in edits {
        terminal::note(&format!("edited: {edit}"));
    }
    Ok(Ok(rules))
}

fn write_json(steps: &[Step]) -> io::Result<()> {
    let mut out = terminal::stdout();
    for event in steps.iter().flat_map(|step| step.events.each()) {
        terminal::write_json(&mut out, &event)?;
    }
    out.flush()
}

/// The log's sentences read the battle as it goes, so they last only as long as it goes as recorded.
fn write_log(replay: &Replay, rules: Option<&Ruleset>, sound_steps: usize) -> io::Result<()> {
    let mut outlet = Outlet::new(Log::new(replay.seed()), terminal::stdout());
    let mut told = 0;
    if let Some(mut battle) = rules.and_then(|rules| replay.battle(rules, &mut outlet).ok()) {
        if replay.seed().is_none() {
            outlet.write(|log, out| log.resume(out, battle.view()));
        }
        let commands = replay.steps()[..sound_steps]
            .iter()
            .filter_map(Step::battle_command);
        for command in commands {
            (battle.apply(command, &mut outlet)).expect("these steps have just been verified");
        }
        told = sound_steps;
    }
    outlet.write(|_, out| recorded::write(out, replay.steps(), told));
    outlet.finish()
}
