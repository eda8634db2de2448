//! From arguments to a ruleset, an encounter and a seed.

use std::path::Path;

use affray::Ruleset;
use affray::pack::Source;
use affray_lab::internal::scenario_with;
use affray_lab::{Lineup, Scenario};

use crate::args::{FightArgs, PackArgs, SeedArgs};
use crate::failure::Failure;
use crate::terminal;
use crate::wording::counted;

/// Seeds that are picked for the user stay below this, so that JavaScript holds them exactly.
const PICKED_SEEDS: u64 = 1 << 53;

/// Loads a pack and prints its warnings.
pub fn ruleset(args: &PackArgs) -> Result<Ruleset, Failure> {
    compile(source(&args.pack)?, &args.overrides)
}

/// Compiles a pack with its overrides, and prints its warnings.
pub fn compile(source: Source, overrides: &[String]) -> Result<Ruleset, Failure> {
    let rules = Ruleset::compile(&overrides.iter().fold(source, |source, set| source.set(set)))?;
    rules.warnings().iter().for_each(terminal::diagnostic);
    Ok(rules)
}

pub fn fight(args: &FightArgs) -> Result<Scenario, Failure> {
    let rules = ruleset(&args.pack)?;
    let scenario = scenario(&rules, &args.encounters, &args.setup.lineup())?;
    scenario.check_ai(&args.setup.players())?;
    Ok(scenario)
}

pub fn scenario(
    rules: &Ruleset,
    encounters: &[String],
    lineup: &Lineup,
) -> Result<Scenario, Failure> {
    let only = encounters
        .is_empty()
        .then(|| only_encounter(rules))
        .transpose()?;
    let encounters = Vec::from_iter(
        encounters
            .iter()
            .map(String::as_str)
            .chain(only)
            .map(Into::into),
    );
    Ok(scenario_with(rules, &encounters, lineup, &[])?)
}

/// Where the output is for programs, a seed that had to be picked is told on standard error.
pub fn seed(args: &SeedArgs, is_for_programs: bool) -> u64 {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..PICKED_SEEDS));
    if is_for_programs && args.seed.is_none() {
        terminal::note(&format!("seed {seed}"));
    }
    seed
}

pub fn source(pack: &Path) -> Result<Source, Failure> {
    // When the path cannot even be looked at, reading it gives the reason.
    if pack.try_exists().unwrap_or(true) {
        return Ok(affray_rpgmaker::source(pack)?);
    }
    (pack.to_str().and_then(affray_packs::source)).ok_or_else(|| {
        let (pack, built_in) = (pack.display(), list(affray_packs::names()));
        Failure::Input(format!(
            "`{pack}` is not a file, a folder or a built-in pack; the built-in packs are {built_in}"
        ))
    })
}

fn only_encounter(rules: &Ruleset) -> Result<&str, Failure> {
    let ids: Vec<_> = rules.pack().encounters.keys().map(String::as_str).collect();
    match ids[..] {
        [only] => Ok(only),
        [] => Err(Failure::Input(
            "the pack has no encounters; add one under `encounters`".into(),
        )),
        _ => Err(Failure::Input(format!(
            "the pack has {}; name one of {}",
            counted(ids.len(), "encounter"),
            list_encounters(rules)
        ))),
    }
}

/// An id that is only a number, as an imported one is, has its name beside it.
fn list_encounters(rules: &Ruleset) -> String {
    let all = rules.pack().encounters.iter().map(|(id, own)| {
        match own
            .name
            .as_deref()
            .filter(|_| id.ends_with(|last: char| last.is_ascii_digit()))
        {
            Some(name) => format!("`{id}` ({:.40})", affray::printable(name).to_string()),
            None => format!("`{id}`"),
        }
    });
    shortened(all)
}

fn list<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    shortened(ids.map(|id| format!("`{id}`")))
}

fn shortened(mut all: impl Iterator<Item = String>) -> String {
    const MOST_LISTED: usize = 40;
    let listed: Vec<_> = all.by_ref().take(MOST_LISTED).collect();
    let rest = if all.next().is_some() { ", …" } else { "" };
    format!("{}{rest}", listed.join(", "))
}
