//! The lab's commands for one fight: `sim`, `merge`, `sweep`, `compare`, `matrix` and `test`.

pub mod args;
mod files;
pub mod game;
mod output;
mod sheet;
mod stored;
pub mod tune;
mod watch;

use affray_lab::internal::defer_fingerprint;
use affray_lab::{Contenders, Figures, Lab, Report};

use crate::failure::Failure;
use crate::load::{self, Fight};
use crate::terminal;
use crate::wording::counted;
use args::{
    CompareArgs, MatrixArgs, MergeArgs, OutputArgs, SimArgs, SimTable, SweepArgs, TestArgs,
    ThreadsArgs,
};
use output::show;
use stored::read_tally;
use watch::watched;

fn lab_for(fight: &Fight, threads: &ThreadsArgs) -> Lab {
    threads.lab().seed(fight.seed).ai(fight.players.clone())
}

pub fn sim(args: &SimArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let fight = load::fight(&args.fight, args.output.is_for_programs())?;
    let (table, precision) = (args.table.table, args.precision.margin);
    let has_breakdown =
        args.breakdown || args.output.report.is_some() || table.is_some_and(sheet::needs_breakdown);
    let lab = lab_for(&fight, &args.threads)
        .battles(args.battles)
        .precision(precision)
        .breakdown(has_breakdown);
    let figures = watched(defer_fingerprint(lab), |lab| lab.simulate(&fight.scenario))?;
    show_figures(&figures, Some(fight.seed), table, &args.output)?;
    let margins = figures.teams.iter().map(|it| (it.high - it.low) / 2.0);
    let margin = margins.fold(0.0, f64::max);
    if precision.is_some_and(|precision| margin > precision) {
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
    files::check(&args.output)?;
    let mut sum = read_tally(&args.files[0])?;
    for file in &args.files[1..] {
        let merged = sum.merge(&read_tally(file)?);
        merged.map_err(|error| Failure::Input(format!("{}: {error}", file.display())))?;
    }
    show_figures(&sum.figures(), None, args.table.table, &args.output)
}

pub fn sweep(args: &SweepArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let fight = load::fight(&args.fight, args.output.is_for_programs())?;
    let lab = lab_for(&fight, &args.threads)
        .battles(args.battles)
        .precision(args.precision.margin);
    let team = args.team.as_deref();
    let sweep = watched(lab, |lab| lab.sweep(&fight.scenario, &args.vary, team))?;
    let sheet = || sheet::of_rows(&sweep.rows);
    show(&sweep, &args.output, Some(fight.seed), None, sheet)?;
    watch::ending()
}

pub fn compare(args: &CompareArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    // Both first, so that an encounter in the place of the second is named as no pack.
    let (before, after) = (load::source(&args.before)?, load::source(&args.after)?);
    let version = |source, changes: &[String]| {
        let rules = load::compile(source, &[&args.overrides, changes].concat())?;
        load::scenario(&rules, &args.encounters, &args.lineup.lineup())
    };
    let (before, after) = (version(before, &[])?, version(after, &args.changes)?);
    let seed = load::seed(&args.seed, args.output.is_for_programs());
    let lab = args.threads.lab().seed(seed).ai(args.players.players());
    let lab = lab.battles(args.battles).precision(args.precision.margin);
    let comparison = watched(lab, |lab| lab.compare(&before, &after))?;
    let sheet = || sheet::of_rows(&comparison.rows);
    show(&comparison, &args.output, Some(seed), None, sheet)?;
    watch::ending()
}

pub fn matrix(args: &MatrixArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let everyone = match args.teams {
        true => Contenders::teams(),
        false => Contenders::actors(),
    };
    let contenders = everyone.only(&args.only).on(args.on.as_deref());
    let seed = load::seed(&args.seed, args.output.is_for_programs());
    let lab = args.threads.lab().seed(seed).battles(args.battles);
    let matrix = watched(lab, |lab| lab.matrix(&rules, &contenders))?;
    let sheet = || sheet::of_matrix(&matrix);
    show(&matrix, &args.output, Some(seed), None, sheet)?;
    watch::ending()
}

pub fn test(args: &TestArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let results = watched(args.threads.lab(), |lab| lab.test(&rules, &args.only))?;
    let sheet = || sheet::of_tests(&results.tests);
    show(&results, &args.output, None, None, sheet)?;
    watch::ending()?;
    let failed = results.tests.iter().filter(|result| !result.passed).count();
    if failed == 0 {
        return Ok(());
    }
    if args.output.is_for_programs() {
        (results.remarks().iter()).for_each(|remark| terminal::note(remark));
    }
    let failed = counted(failed, "balance test");
    let verdict = match results.is_unreliable() {
        true => "failed or cannot be trusted",
        false => "failed",
    };
    Err(Failure::Input(format!("{failed} {verdict}")))
}
