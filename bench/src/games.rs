//! Whole games: what a turn of each costs, in turns of the hard-coded party fight.

use std::path::PathBuf;
use std::process::Command;

use affray::{Ruleset, Setup};

use crate::measure::{self, Report, Result, Target, compare, median_seconds, simulate};
use crate::yardstick::{build_affray, build_bare, figures, run};

/// The built-in packs as first released, for which the targets are stated.
pub const GAMES: [(&str, f64); 4] = [
    ("catcher", 3.0),
    ("classic", 4.0),
    ("dungeon", 5.0),
    ("skirmish", 8.0),
];

/// Enough that starting the process is a hundredth of the time.
const BARE_BATTLES: &str = "25000";
const TURNS: u64 = 300_000;
const MOST_SECONDS: f64 = 0.25;

pub fn encounters(game: &str) -> Result<Vec<Setup>> {
    let folder = measure::folder().join("packs/release-1").join(game);
    setups(&Ruleset::load(folder)?)
}

fn todays_encounters(game: &str) -> Result<Vec<Setup>> {
    let source = affray_packs::source(game).ok_or("no such pack")?;
    setups(&Ruleset::compile(&source)?)
}

pub fn setups(rules: &Ruleset) -> Result<Vec<Setup>> {
    let ids = rules.pack().encounters.keys();
    ids.map(|id| Ok(Setup::encounter(rules, id)?)).collect()
}

pub fn built_in(report: &mut Report) -> Result<()> {
    let mut bare = BareParty::new()?;
    for (game, target) in GAMES {
        for (version, setups, target) in [
            ("", encounters(game)?, Target::AtMost(target)),
            (" as it is today", todays_encounters(game)?, Target::None),
        ] {
            report.row(
                &format!("{game}{version}: a turn, in turns of bare.rs"),
                bare.mean_turns(&setups),
                "times",
                target,
            );
        }
    }
    Ok(())
}

/// The README's own command, as a whole process.
pub fn example(report: &mut Report) -> Result<()> {
    const BATTLES: u32 = 50_000;
    let mut sim = Command::new(build_affray()?);
    sim.args(["sim", "classic", "dragon", "--json", "--threads", "1"]);
    sim.args(["--battles", &BATTLES.to_string()]);
    figures(&mut sim)?;
    report.row(
        "sim classic dragon: battles on one thread",
        f64::from(BATTLES) / median_seconds(|| sim.output()),
        "a second",
        Target::None,
    );
    Ok(())
}

pub fn pokeapi(report: &mut Report) -> Result<()> {
    let Some(setup) = six_against_six()? else {
        println!(
            "pokeapi: not measured, since POKEAPI_TABLES does not name the folder of its tables"
        );
        return Ok(());
    };
    report.row(
        "pokeapi: a turn of 6 v 6, in turns of bare.rs",
        BareParty::new()?.turns_in_one_of(&setup),
        "times",
        Target::AtMost(4.0),
    );
    Ok(())
}

pub fn six_against_six() -> Result<Option<Setup>> {
    let Some(tables) = std::env::var_os("POKEAPI_TABLES").map(PathBuf::from) else {
        return Ok(None);
    };
    let folder = tempfile::tempdir()?;
    let pack = folder.path().join("pack.json");
    let script = measure::folder().join("pokeapi.py");
    run(Command::new("python3").args([&script, &tables, &pack]))?;
    Ok(Some(Setup::encounter(&Ruleset::load(pack)?, "six")?))
}

pub struct BareParty {
    command: Command,
    turns: f64,
}

impl BareParty {
    pub fn new() -> Result<Self> {
        let mut command = Command::new(build_bare()?);
        command.args(["party", BARE_BATTLES, "0"]);
        let turns = figures(&mut command)?["turns"].as_f64().ok_or("no turns")?;
        Ok(Self { command, turns })
    }

    /// The geometric mean.
    pub fn mean_turns(&mut self, setups: &[Setup]) -> f64 {
        let logs = setups.iter().map(|setup| self.turns_in_one_of(setup).ln());
        (logs.sum::<f64>() / setups.len() as f64).exp()
    }

    fn turns_in_one_of(&mut self, setup: &Setup) -> f64 {
        // A fight whose AI weighs the ground would take minutes over so many turns.
        let began = std::time::Instant::now();
        let (turns, seconds) = (simulate(setup, 0..100), began.elapsed().as_secs_f64());
        let battles = (TURNS * 100 / turns).min((100.0 * MOST_SECONDS / seconds) as u64 + 1);
        let play = || simulate(setup, 0..battles);
        compare(play, || self.command.output()).ratio * self.turns / play() as f64
    }
}
