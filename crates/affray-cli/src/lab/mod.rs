//! The lab's commands, which fight many battles and show what they come to.

mod args;
mod files;
mod output;
mod sheet;
mod stored;
mod tune;
mod watch;

use affray_lab::internal::defer_fingerprint;
use affray_lab::{Contenders, Figures, Lab, LabError, Ladder, Report};
use serde::Serialize;

use crate::args::SeedArgs;
use crate::failure::Failure;
use crate::wording::counted;
use crate::{load, signals, terminal};
pub use args::LabTask;
use args::*;
use output::show;
use sheet::Sheet;
use stored::read_tally;

pub fn carry_out(task: &LabTask) -> Result<(), Failure> {
    match task {
        LabTask::Sim(args) => sim(args),
        LabTask::Sweep(args) => sweep(args),
        LabTask::Tune(args) => tune::tune(args),
        LabTask::Compare(args) => compare(args),
        LabTask::Matrix(args) => matrix(args),
        LabTask::Playthrough(args) => playthrough(args),
        LabTask::Levels(args) => levels(args),
        LabTask::Worth(args) => worth(args),
        LabTask::Players(args) => players(args),
        LabTask::Test(args) => test(args),
        LabTask::Merge(args) => merge(args),
    }?;
    signals::check()
}

impl LabArgs {
    /// Checks the files to be written, and then does the work until Ctrl-C. Also gives the seed, if it takes one.
    fn play<R>(
        &self,
        seed: Option<&SeedArgs>,
        work: impl FnOnce(Lab) -> Result<R, LabError>,
    ) -> Result<(R, Option<u64>), Failure> {
        files::check(&self.output)?;
        let seed = seed.map(|seed| load::seed(seed, self.output.is_for_programs()));
        let lab = Lab::new().threads(self.threads).seed(seed.unwrap_or(0));
        Ok((watch::watched(defer_fingerprint(lab), work)?, seed))
    }

    /// The same, and shows the result.
    fn run<R: Report + Serialize>(
        &self,
        seed: Option<&SeedArgs>,
        work: impl FnOnce(Lab) -> Result<R, LabError>,
        sheet: fn(&R) -> Sheet,
    ) -> Result<R, Failure> {
        let (result, seed) = self.play(seed, work)?;
        show(&result, &self.output, seed, None, || sheet(&result))?;
        Ok(result)
    }
}

fn sim(args: &SimArgs) -> Result<(), Failure> {
    let (scenario, setup) = (load::fight(&args.fight)?, &args.fight.setup);
    let (table, precision, output) = (args.table.table, args.precision.margin, &args.lab.output);
    let has_breakdown =
        args.breakdown || output.report.is_some() || table.is_some_and(sheet::needs_breakdown);
    let (figures, seed) = args.lab.play(Some(&setup.seed), |lab| {
        let lab = lab.ai(setup.players()).battles(args.battles);
        (lab.precision(precision).breakdown(has_breakdown)).simulate(&scenario)
    })?;
    show_figures(&figures, seed, table, output)?;

    let margins = figures.teams.iter().map(|it| (it.high - it.low) / 2.0);
    let margin = margins.fold(0.0, f64::max);
    if precision.is_some_and(|precision| margin > precision) {
        terminal::note(&format!(
            "The precision was not reached: the win rates are known to {:.2} points.",
            margin * 100.0
        ));
    }
    Ok(())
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

fn merge(args: &MergeArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let mut sum = read_tally(&args.files[0])?;
    for file in &args.files[1..] {
        let merged = sum.merge(&read_tally(file)?);
        merged.map_err(|error| Failure::Input(format!("{}: {error}", file.display())))?;
    }
    show_figures(&sum.figures(), None, args.table.table, &args.output)
}

fn sweep(args: &SweepArgs) -> Result<(), Failure> {
    let (scenario, setup) = (load::fight(&args.fight)?, &args.fight.setup);
    let work = |lab: Lab| {
        let lab = lab.ai(setup.players()).battles(args.battles);
        (lab.precision(args.precision.margin)).sweep(&scenario, &args.vary, args.team.as_deref())
    };
    args.lab
        .run(Some(&setup.seed), work, |it| sheet::of_rows(&it.rows))?;
    Ok(())
}

fn compare(args: &CompareArgs) -> Result<(), Failure> {
    // Both first, so that an encounter in the place of the second is named as no pack.
    let (before, after) = (load::source(&args.before)?, load::source(&args.after)?);
    let version = |source, changes: &[String]| {
        let rules = load::compile(source, &[&args.overrides, changes].concat())?;
        load::scenario(&rules, &args.encounters, &args.setup.lineup())
    };
    let (before, after) = (version(before, &[])?, version(after, &args.changes)?);
    let work = |lab: Lab| {
        let lab = lab.ai(args.setup.players()).battles(args.battles);
        (lab.precision(args.precision.margin)).compare(&before, &after)
    };
    (args.lab).run(Some(&args.setup.seed), work, |it| sheet::of_rows(&it.rows))?;
    Ok(())
}

fn matrix(args: &MatrixArgs) -> Result<(), Failure> {
    let rules = load::ruleset(&args.pack)?;
    let everyone = match args.teams {
        true => Contenders::teams(),
        false => Contenders::actors(),
    };
    let contenders = everyone.only(&args.only).on(args.on.as_deref());
    let work = |lab: Lab| lab.battles(args.battles).matrix(&rules, &contenders);
    args.lab.run(Some(&args.seed), work, sheet::of_matrix)?;
    Ok(())
}

fn playthrough(args: &PlaythroughArgs) -> Result<(), Failure> {
    let (rules, setup) = (load::ruleset(&args.pack)?, &args.setup);
    let work = |lab: Lab| {
        let lab = lab.ai(setup.players()).battles(args.battles);
        lab.playthrough(&rules, args.route.as_deref(), &setup.lineup())
    };
    (args.lab).run(Some(&setup.seed), work, |it| sheet::of_stops(&it.stops))?;
    Ok(())
}

fn levels(args: &LevelsArgs) -> Result<(), Failure> {
    let rules = load::ruleset(&args.pack)?;
    let ladder = Ladder::new()
        .only(&args.encounters)
        .fought_by(args.party.lineup());
    let ladder = ladder.win_rate(args.win_rate).max_level(args.max_level);
    let work = |lab: Lab| {
        let lab = lab.ai(args.players.players()).battles(args.battles);
        lab.levels(&rules, &ladder)
    };
    args.lab.run(Some(&args.seed), work, sheet::of_levels)?;
    Ok(())
}

fn worth(args: &WorthArgs) -> Result<(), Failure> {
    let (rules, setup) = (load::ruleset(&args.pack)?, &args.setup);
    let work = |lab: Lab| {
        let lab = lab.ai(setup.players()).battles(args.battles);
        lab.worth(&rules, &args.encounters, &setup.lineup())
    };
    args.lab.run(Some(&setup.seed), work, sheet::of_worth)?;
    Ok(())
}

fn players(args: &ComparePlayersArgs) -> Result<(), Failure> {
    let (scenario, setup) = (load::fight(&args.fight)?, &args.fight.setup);
    let work = |lab: Lab| (lab.ai(setup.players()).battles(args.battles)).players(&scenario);
    args.lab.run(Some(&setup.seed), work, |it| {
        sheet::of_rows(it.players.iter().chain(&it.tricks))
    })?;
    Ok(())
}

fn test(args: &TestArgs) -> Result<(), Failure> {
    let rules = load::ruleset(&args.pack)?;
    let work = |lab: Lab| lab.test(&rules, &args.only);
    let results = args.lab.run(None, work, |it| sheet::of_tests(&it.tests))?;
    signals::check()?;
    let failed = results.tests.iter().filter(|result| !result.passed).count();
    if failed == 0 {
        return Ok(());
    }
    if args.lab.output.is_for_programs() {
        (results.remarks().iter()).for_each(|remark| terminal::note(remark));
    }
    let failed = counted(failed, "balance test");
    let verdict = match results.is_unreliable() {
        true => "failed or cannot be trusted",
        false => "failed",
    };
    Err(Failure::Input(format!("{failed} {verdict}")))
}
