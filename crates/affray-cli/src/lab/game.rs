//! The lab's commands for a whole game: `playthrough`, `levels`, `worth` and `players`.

use affray_lab::Ladder;
use affray_lab::internal::defer_fingerprint;

use super::args::{ComparePlayersArgs, LevelsArgs, PlaythroughArgs, WorthArgs};
use super::output::show;
use super::watch::{self, watched};
use super::{files, lab_for, sheet};
use crate::failure::Failure;
use crate::load;

pub fn playthrough(args: &PlaythroughArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let seed = load::seed(&args.seed, args.output.is_for_programs());
    let lab = args.threads.lab().seed(seed).ai(args.players.players());
    let found = watched(defer_fingerprint(lab).battles(args.battles), |lab| {
        lab.playthrough(&rules, args.route.as_deref(), &args.lineup.lineup())
    })?;
    show(&found, &args.output, Some(seed), None, || {
        sheet::of_stops(&found.stops)
    })?;
    watch::ending()
}

pub fn levels(args: &LevelsArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let seed = load::seed(&args.seed, args.output.is_for_programs());
    let lab = args.threads.lab().seed(seed).ai(args.players.players());
    let ladder = Ladder::new()
        .only(&args.encounters)
        .fought_by(args.party.lineup());
    let ladder = ladder.win_rate(args.win_rate).max_level(args.max_level);
    let levels = watched(lab.battles(args.battles), |lab| lab.levels(&rules, &ladder))?;
    show(&levels, &args.output, Some(seed), None, || {
        sheet::of_levels(&levels)
    })?;
    watch::ending()
}

pub fn worth(args: &WorthArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let rules = load::ruleset(&args.pack)?;
    let seed = load::seed(&args.seed, args.output.is_for_programs());
    let lab = args.threads.lab().seed(seed).ai(args.players.players());
    let worth = watched(lab.battles(args.battles), |lab| {
        lab.worth(&rules, &args.encounters, &args.lineup.lineup())
    })?;
    show(&worth, &args.output, Some(seed), None, || {
        sheet::of_worth(&worth)
    })?;
    watch::ending()
}

pub fn players(args: &ComparePlayersArgs) -> Result<(), Failure> {
    files::check(&args.output)?;
    let fight = load::fight(&args.fight, args.output.is_for_programs())?;
    let lab = lab_for(&fight, &args.threads).battles(args.battles);
    let players = watched(lab, |lab| lab.players(&fight.scenario))?;
    let sheet = || {
        sheet::of_rows(&Vec::from_iter(
            players.players.iter().chain(&players.tricks),
        ))
    };
    show(&players, &args.output, Some(fight.seed), None, sheet)?;
    watch::ending()
}
