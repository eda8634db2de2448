//! The balance lab: what the breakdown costs, how well and how soon `tune` lands, what idle entries cost a sweep, and
//! the search AI.

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use affray::Ruleset;
use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::{Lab, Scenario};

use crate::measure::{self, Report, Result, Target, compare};
use crate::yardstick::{PACKS, build_affray, figures, sim};

const WITCH: &str = "actors.witch.stats.max_hp";

pub fn breakdown(report: &mut Report) -> Result<()> {
    let affray = build_affray()?;
    for (pack, battles) in PACKS {
        let (mut plain, mut full) = (
            sim(&affray, pack, battles, 1),
            sim(&affray, pack, battles, 1),
        );
        if figures(full.arg("--breakdown"))?["turns"] != figures(&mut plain)?["turns"] {
            return Err(format!("{pack}: the breakdown changed the battles").into());
        }
        let ratio = compare(|| full.output(), || plain.output()).ratio;
        report.row(
            &format!("{pack}: the breakdown's time over a plain sim's"),
            ratio,
            "times",
            Target::AtMost(1.5),
        );
    }
    Ok(())
}

/// Each value is judged by a simulation of its own, on seeds that `tune` never saw.
pub fn tune(report: &mut Report) -> Result<()> {
    let affray = build_affray()?;
    let (mut slowest, mut furthest) = (0.0_f64, 0.0_f64);
    for goal in [20, 35, 50, 65, 80] {
        let mut tune = Command::new(&affray);
        tune.arg("tune").arg(measure::pack_path("party"));
        tune.args([
            "--vary",
            &format!("{WITCH}=20..600"),
            "--win-rate",
            &goal.to_string(),
        ]);
        let began = Instant::now();
        let value =
            figures(tune.args(["--team", "party", "--seed", "1000000", "--json"]))?["value"].take();
        slowest = slowest.max(began.elapsed().as_secs_f64());

        let judged = figures(
            sim(&affray, "party", 400_000, 2).args(["--set", &format!("{WITCH}={value}")]),
        )?;
        let rate = judged["teams"][0]["rate"].as_f64().ok_or("no rate")?;
        furthest = furthest.max((rate * 100.0 - f64::from(goal)).abs());
    }
    report.row(
        "tune: the slowest of five win rates",
        slowest,
        "s",
        Target::AtMost(10.0),
    );
    report.row(
        "tune: the furthest from its rate",
        furthest,
        "points",
        Target::AtMost(1.0),
    );
    Ok(())
}

/// A point has few battles, so that they do not hide what it costs to prepare.
pub fn idle_entries(report: &mut Report) -> Result<()> {
    let own = std::fs::read_to_string(measure::pack_path("party"))?;
    let mut padded = own.clone();
    for number in 0..3_000 {
        let hp = 40 + number % 200;
        writeln!(
            padded,
            "[actors.idle{number}]\nstats = {{ max_hp = {hp}, atk = 9 }}\nskills = ['attack']"
        )?;
    }
    let mire = |pack| -> Result<_> { Ok(Scenario::new(&Ruleset::from_toml(pack)?, ["mire"])?) };
    let (small, large) = (mire(own)?, mire(padded)?);
    let lab = Lab::new().battles(100).threads(1);
    for (what, path, target) in [
        ("an actor", WITCH, 1.5),
        // The idle actors are checked at both ends of this one.
        ("a skill they know", "skills.attack.power", 2.0),
    ] {
        let variables = [format!("{path}=1..400:1").parse()?];
        let sweep = |scenario| lab.sweep(scenario, &variables, None);
        if sweep(&large)?.rows != sweep(&small)?.rows {
            return Err("idle actors changed a sweep".into());
        }
        report.row(
            &format!("sweep of {what}: 3,000 idle over none"),
            compare(|| sweep(&large), || sweep(&small)).ratio,
            "times",
            Target::AtMost(target),
        );
    }
    Ok(())
}

pub fn search(report: &mut Report) -> Result<()> {
    const BATTLES: u32 = 400;
    let (setup, mut decisions) = (measure::setup("party")?, Vec::new());
    for (player, target) in [
        (AiPlayer::Random, Target::None),
        (AiPlayer::Rules, Target::None),
        (AiPlayer::SEARCH, Target::AtLeast(90.0)),
    ] {
        let (players, mut wins) = (AiPlayers::new().with("party", player), 0);
        decisions.clear();
        for seed in 0..BATTLES.into() {
            let mut battle = setup.start(seed, &mut ());
            while let Some(actor) = battle.waiting_for() {
                let (is_timed, began) = (actor.team().id() == "party", Instant::now());
                let command = players.choose(&battle, seed).ok_or("no command")?;
                decisions.extend(is_timed.then(|| began.elapsed().as_secs_f64() * 1e3));
                battle.apply(&command, &mut ())?;
            }
            let winner = battle
                .outcome()
                .and_then(|outcome| battle.team(outcome.winner?));
            wins += u32::from(winner.is_some_and(|team| team.id() == "party"));
        }
        let label = format!("{player}: the party's wins in {BATTLES} battles");
        report.row(
            &label,
            f64::from(wins) * 100.0 / f64::from(BATTLES),
            "%",
            target,
        );
    }
    decisions.sort_by(f64::total_cmp);
    let mean = decisions.iter().sum::<f64>() / decisions.len() as f64;
    report.row(
        "search: the mean decision",
        mean,
        "ms",
        Target::AtMost(20.0),
    );
    report.row(
        "search: the 99th percentile",
        decisions[decisions.len() * 99 / 100],
        "ms",
        Target::AtMost(20.0),
    );
    Ok(())
}
