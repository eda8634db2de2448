//! The lab's commands: `sim`, `merge`, `sweep`, `tune`, `compare`, `matrix` and `test`.

pub mod args;
mod output;
mod page;
mod sheet;
mod watch;

use std::fs;
use std::path::Path;

use affray::limits;
use affray_lab::{Contenders, Figures, Goal, Lab, Report, Tally, TuningOutcome};
use serde_json::Value;

use crate::args::PackArgs;
use crate::failure::Failure;
use crate::load::{self, Fight};
use crate::terminal;
use args::{
    CompareArgs, MatrixArgs, MergeArgs, OutputArgs, SimArgs, SimTable, SweepArgs, TestArgs,
    ThreadsArgs, TuneArgs,
};
use output::show;
use watch::watched;

fn lab(threads: &ThreadsArgs, battles: Option<u64>, precision: Option<f64>) -> Lab {
    let lab = threads.threads.into_iter().fold(Lab::new(), Lab::threads);
    precision
        .into_iter()
        .fold(battles.into_iter().fold(lab, Lab::battles), Lab::precision)
}

fn for_fight(lab: Lab, fight: &Fight) -> Lab {
    lab.first_seed(fight.seed).players(fight.players.clone())
}

pub fn sim(args: &SimArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let (fight, table) = (
        load::fight(&args.fight, !args.output.is_for_people())?,
        args.table.table,
    );
    let has_breakdown =
        args.breakdown || args.output.report.is_some() || table.is_some_and(sheet::needs_breakdown);
    let lab = for_fight(
        lab(&args.threads, args.battles, args.precision.precision),
        &fight,
    )
    .breakdown(has_breakdown);
    let figures = watched(lab.planned_battles(), lab, |lab| {
        lab.simulate(&fight.scenario)
    })?;
    show_figures(&figures, Some(fight.seed), table, &args.output)?;
    let margin = figures
        .teams
        .iter()
        .map(|team| (team.high - team.low) / 2.0)
        .fold(0.0, f64::max);
    if args
        .precision
        .precision
        .is_some_and(|precision| margin > precision)
    {
        terminal::note(&format!(
            "The precision was not reached: the win rates are known to {:.2} points.",
            margin * 100.0
        ));
    }
    watch::ending()
}

fn show_figures(
    figures: &Figures,
    seed: Option<u64>,
    table: Option<SimTable>,
    output: &OutputArgs,
) -> Result<(), Failure> {
    let hint = match figures.actors.is_empty() {
        true => {
            "`affray run` shows the battle of a --seed. Add --breakdown to see what each actor and skill does."
        }
        false => "`affray run` shows the battle of a --seed.",
    };
    show(figures, output, seed, Some(hint), || {
        sheet::of_figures(figures, table)
    })
}

pub fn merge(args: &MergeArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let mut sum = read_tally(&args.files[0])?;
    for file in &args.files[1..] {
        let merged = sum.merge(&read_tally(file)?);
        merged.map_err(|error| Failure::Input(format!("{}: {error}", file.display())))?;
    }
    show_figures(&sum.figures(), None, args.table.table, &args.output)
}

fn read_tally(file: &Path) -> Result<Tally, Failure> {
    let refuse = |cause: String| Failure::Input(format!("{}: {cause}", file.display()));
    if fs::metadata(file).is_ok_and(|own| own.len() > limits::SAVE_BYTES as u64) {
        return Err(refuse(format!(
            "a result may hold {} MiB",
            limits::SAVE_BYTES >> 20
        )));
    }
    let text = fs::read_to_string(file).map_err(|error| refuse(error.to_string()))?;
    let figures = serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}'));
    let tally = figures.and_then(|figures| match figures.get("tally") {
        Some(tally) => serde_json::from_value::<Tally>(tally.clone()),
        None => Err(serde::de::Error::missing_field("tally")),
    });
    let tally = tally.map_err(|error| {
        refuse(format!(
            "this is not what `affray sim --json` prints: {error}"
        ))
    })?;
    tally.check().map_err(|error| refuse(error.to_string()))?;
    Ok(tally)
}

pub fn sweep(args: &SweepArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let fight = load::fight(&args.fight, !args.output.is_for_people())?;
    let lab = for_fight(
        lab(&args.threads, args.battles, args.precision.precision),
        &fight,
    );
    let sweep = watched(None, lab, |lab| {
        lab.sweep(&fight.scenario, &args.vary, args.team.as_deref())
    })?;
    show(&sweep, &args.output, Some(fight.seed), None, || {
        sheet::of_rows(&sweep.rows)
    })?;
    watch::ending()
}

pub fn tune(args: &TuneArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let fight = load::fight(&args.fight, !args.output.is_for_people())?;
    let goal = args
        .team
        .iter()
        .fold(Goal::win_rate(args.win_rate), Goal::team)
        .tolerance(args.tolerance);
    let lab = for_fight(lab(&args.threads, args.battles, None), &fight);
    let tuning = watched(None, lab, |lab| {
        lab.tune(&fight.scenario, &args.vary, &goal)
    })?;
    show(&tuning, &args.output, Some(fight.seed), None, || {
        sheet::of_rows(&tuning.probes)
    })?;
    if !args.output.is_for_people()
        && (tuning.outcome != TuningOutcome::Found || !tuning.is_monotonic)
    {
        terminal::note(&tuning.message);
    }
    match tuning.outcome {
        TuningOutcome::OutOfReach => Err(Failure::Input(
            "no value in the range gives that win rate".into(),
        )),
        _ => watch::ending(),
    }
}

pub fn compare(args: &CompareArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let version = |pack: &Path, changes: &[String]| {
        let rules = load::ruleset(&PackArgs {
            pack: pack.into(),
            overrides: [&args.overrides, changes].concat(),
        })?;
        load::scenario(&rules, &args.encounters)
    };
    let (before, after) = (
        version(&args.before, &[])?,
        version(&args.after, &args.changes)?,
    );
    let lab = lab(&args.threads, args.battles, args.precision.precision)
        .first_seed(load::seed(&args.seed, !args.output.is_for_people()))
        .players(args.players.players());
    let comparison = watched(lab.planned_battles(), lab, |lab| {
        lab.compare(&before, &after)
    })?;
    show(
        &comparison,
        &args.output,
        Some(comparison.seed),
        None,
        || sheet::of_rows(&comparison.rows),
    )?;
    watch::ending()
}

pub fn matrix(args: &MatrixArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let contenders = if args.teams {
        Contenders::teams()
    } else {
        Contenders::actors()
    };
    let contenders = args
        .on
        .iter()
        .fold(contenders.only(&args.only), Contenders::on);
    let lab = lab(&args.threads, args.battles, None)
        .first_seed(load::seed(&args.seed, !args.output.is_for_people()));
    let matrix = watched(None, lab, |lab| lab.matrix(&rules, &contenders))?;
    show(&matrix, &args.output, Some(matrix.seed), None, || {
        sheet::of_matrix(&matrix)
    })?;
    watch::ending()
}

pub fn test(args: &TestArgs) -> Result<(), Failure> {
    page::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let results = watched(None, lab(&args.threads, None, None), |lab| {
        lab.test(&rules, &args.only)
    })?;
    show(&results[..], &args.output, None, None, || {
        sheet::of_tests(&results)
    })?;
    watch::ending()?;
    match results.iter().filter(|result| !result.passed).count() {
        0 => Ok(()),
        failed => {
            let remarks = results
                .remarks()
                .into_iter()
                .filter(|_| !args.output.is_for_people());
            remarks.for_each(|remark| terminal::note(&remark));
            Err(Failure::Input(format!(
                "{} failed",
                terminal::counted(failed, "balance test")
            )))
        }
    }
}
