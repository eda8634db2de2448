//! `affray tune`: finds values, and writes them into the pack.

use std::fs;
use std::io::Write;

use affray::internal::{Drive, rewrite};
use affray::pack::Source;
use affray_lab::{Goal, Lab, TuningOutcome};
use serde_json::Value;

use super::args::TuneArgs;
use super::sheet;
use crate::failure::Failure;
use crate::{load, signals, terminal};

/// Paths, each with its value as an override has it.
type Values = Vec<(String, String)>;

pub fn tune(args: &TuneArgs) -> Result<(), Failure> {
    let source = args.write.then(|| writable_source(args)).transpose()?;
    let values = match &args.tests {
        Some(only) => to_tests(args, only)?,
        None => to_win_rate(args)?,
    };
    signals::check()?;
    source.map_or(Ok(()), |source| write(&source, &values))
}

fn to_win_rate(args: &TuneArgs) -> Result<Values, Failure> {
    let [variable] = &args.vary[..] else {
        return Err(Failure::Input(
            "one win rate is reached with one --vary; to move several values at once, use --tests"
                .into(),
        ));
    };
    let (scenario, setup) = (load::fight(&args.fight)?, &args.fight.setup);
    let goal = Goal::win_rate(args.win_rate.unwrap_or_default())
        .team(args.team.as_deref())
        .tolerance(args.tolerance);
    let work = |lab: Lab| {
        let lab = lab.ai(setup.players()).battles(args.battles);
        lab.tune(&scenario, variable, &goal)
    };
    let tuning = (args.lab).run(Some(&setup.seed), work, |it| sheet::of_rows(&it.probes))?;
    if args.lab.output.is_for_programs()
        && (tuning.outcome != TuningOutcome::Found || !tuning.is_monotonic)
    {
        terminal::note(&tuning.message);
    }
    match tuning.outcome {
        TuningOutcome::OutOfReach => Err(Failure::Input(
            "no value in the range gives that win rate".into(),
        )),
        _ => Ok(vec![(tuning.path, as_override(&tuning.value))]),
    }
}

fn to_tests(args: &TuneArgs, only: &[String]) -> Result<Values, Failure> {
    if args.fight.setup.seed.seed.is_some() {
        terminal::note("--seed is not read: each test has its own.");
    }
    let rules = load::ruleset(&args.fight.pack)?;
    let work = |lab: Lab| lab.tune_to_tests(&rules, &args.vary, only);
    let tuning = args.lab.run(None, work, |it| sheet::of_rows(&it.changes))?;
    if args.lab.output.is_for_programs() && tuning.outcome != TuningOutcome::Found {
        terminal::note(&tuning.message);
    }
    let changed = tuning
        .changes
        .into_iter()
        .filter(|own| own.before != own.after);
    match tuning.outcome {
        TuningOutcome::OutOfReach => Err(Failure::Input(
            "no values in those ranges pass the tests".into(),
        )),
        _ => Ok(changed
            .map(|own| (own.path, as_override(&own.after)))
            .collect()),
    }
}

fn as_override(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Refuses what cannot be written, before the long search.
fn writable_source(args: &TuneArgs) -> Result<Source, Failure> {
    let pack = &args.fight.pack;
    let cause = match () {
        () if !pack.overrides.is_empty() => {
            "the answer would only hold with those --set values, which are not in its files"
        }
        () if !pack.pack.exists() && load::source(&pack.pack).is_ok() => {
            "a built-in pack has no files; copy it with `affray new --from`"
        }
        () if affray_rpgmaker::watched_files(&pack.pack).is_some() => {
            "an RPG Maker project is only ever read; leave out --write, and make the changes in the editor"
        }
        () => {
            let source = load::source(&pack.pack)?;
            let paths = args
                .vary
                .iter()
                .map(|own| (own.path().to_owned(), "0".to_owned()));
            rewrite(Drive::Disk, &source, &Vec::from_iter(paths))
                .map_err(|error| Failure::Input(error.diagnostics()[0].message.clone()))?;
            return Ok(source);
        }
    };
    Err(Failure::Input(format!(
        "cannot write into {}: {cause}",
        pack.pack.display()
    )))
}

fn write(source: &Source, values: &Values) -> Result<(), Failure> {
    for file in rewrite(Drive::Disk, source, values)? {
        // Whole or not at all, and through a link to wherever that leads.
        let replace = || {
            let path = fs::canonicalize(&file.path)?;
            fs::File::options().append(true).open(&path)?;
            let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            new.write_all(file.text.as_bytes())?;
            new.as_file()
                .set_permissions(fs::metadata(&path)?.permissions())?;
            new.as_file().sync_all()?;
            new.persist(path)?;
            Ok(())
        };
        replace().map_err(|error: std::io::Error| {
            Failure::Input(format!("cannot write {}: {error}", file.path.display()))
        })?;
        terminal::note(&format!("Wrote {}", file.path.display()));
    }
    Ok(())
}
