//! What the lab's commands take. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use affray_lab::{MAX_THREADS, Variable};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand, ValueEnum};

use crate::args::{FightArgs, PackArgs, PartyArgs, PlayersArgs, SeedArgs, SetupArgs, level};

#[derive(Subcommand)]
pub enum LabTask {
    /// Fight many battles, all by AI, and print how often each team wins
    Sim(SimArgs),
    /// Show how a win rate follows one or two of a pack's values
    Sweep(SweepArgs),
    /// Find the value that gives a win rate, or the values that pass a pack's balance tests
    Tune(TuneArgs),
    /// Fight two versions of a pack on the same seeds, and show what changed
    Compare(CompareArgs),
    /// Fight every actor, or every team, against every other
    Matrix(MatrixArgs),
    /// Play a whole route many times, and show walls, grinding and where the gold runs out
    Playthrough(PlaythroughArgs),
    /// Show every encounter by the party's level, and the level at which each becomes fair
    Levels(LevelsArgs),
    /// Show what each skill, item and piece of equipment adds
    Worth(WorthArgs),
    /// Show whether a fight rewards thought, or mashing Attack or one trick wins it
    Players(ComparePlayersArgs),
    /// Run a pack's balance tests, and fail if one does
    Test(TestArgs),
    /// Add up simulations of separate seeds
    Merge(MergeArgs),
}

#[derive(Args)]
pub struct SimArgs {
    #[command(flatten)]
    pub fight: FightArgs,

    /// Also count what each actor, skill and status does, and point out what looks unmeant
    #[arg(long)]
    pub breakdown: bool,

    /// How many battles to fight; each takes the next seed [default: 100000, or 400 with the search AI]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,

    #[command(flatten)]
    pub precision: PrecisionArgs,

    #[command(flatten)]
    pub table: TableArgs,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct TableArgs {
    /// Which table --csv prints [default: teams, or actors with a breakdown]
    #[arg(long, value_name = "TABLE", requires = "csv")]
    pub table: Option<SimTable>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum SimTable {
    Teams,
    Stages,
    Rounds,
    Turns,
    HpLeft,
    Actors,
    Skills,
    Statuses,
    Findings,
}

#[derive(Args)]
pub struct MergeArgs {
    /// Files that `affray sim --json` wrote, for the same fight on different seeds
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub table: TableArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct SweepArgs {
    #[command(flatten)]
    pub fight: FightArgs,

    /// A value to vary: PATH=LOW..HIGH, PATH=LOW..HIGH:STEP or PATH=A,B,C; give one or two
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<Variable>,

    /// Whose win rate [default: the player's team, or else the first]
    #[arg(long)]
    pub team: Option<String>,

    /// How many battles at each point [default: 10000, or 100 with the search AI]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,

    #[command(flatten)]
    pub precision: PrecisionArgs,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct TuneArgs {
    #[command(flatten)]
    pub fight: FightArgs,

    /// The value to find, and its range, as in actors.ogre.stats.max_hp=100..400; add :STEP for round values; with --tests, may be repeated
    #[arg(long, value_name = "PATH=LOW..HIGH", required = true)]
    pub vary: Vec<Variable>,
    /// In place of one win rate, make the pack's balance tests pass, or only these, with as little change as will do
    #[arg(long, value_name = "TEST", num_args = 0.., value_delimiter = ',', require_equals = true)]
    #[arg(conflicts_with_all = ["win_rate", "team", "tolerance", "battles", "encounters", "ai", "level", "party"])]
    pub tests: Option<Vec<String>>,
    /// Put what is found into the pack's files; nothing else in them changes
    #[arg(long)]
    pub write: bool,

    /// The win rate to reach
    #[arg(long, value_name = "PERCENT", value_parser = win_rate, allow_negative_numbers = true, required_unless_present = "tests")]
    pub win_rate: Option<f64>,

    /// Whose win rate [default: the player's team, or else the first]
    #[arg(long)]
    pub team: Option<String>,

    /// How far off it may be
    #[arg(long, value_name = "POINTS", value_parser = points, default_value = "1", allow_negative_numbers = true)]
    pub tolerance: f64,

    /// The most battles that one value gets [default: enough for the tolerance, or 400 with the search AI]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The pack as it was
    pub before: PathBuf,

    /// The pack as it is now; with --change, it may be the same one
    pub after: PathBuf,

    /// The encounter's id or name, or several for a run; may be left out when the pack has only one
    #[arg(value_name = "ENCOUNTER")]
    pub encounters: Vec<String>,

    /// Override one value of both packs; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub overrides: Vec<String>,

    /// Override one value of the second pack alone; may be repeated
    #[arg(long = "change", value_name = "PATH=VALUE")]
    pub changes: Vec<String>,
    #[command(flatten)]
    pub setup: SetupArgs,

    /// How many battles each version fights [default: 100000, or 400 with the search AI]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,

    #[command(flatten)]
    pub precision: PrecisionArgs,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct MatrixArgs {
    #[command(flatten)]
    pub pack: PackArgs,

    /// The ids of those who take part [default: all]
    #[arg(value_name = "CONTENDER")]
    pub only: Vec<String>,

    /// Match the teams of the pack's encounters, called ENCOUNTER/TEAM, in place of single actors
    #[arg(long)]
    pub teams: bool,

    /// Fight with this encounter's map, schedule and starting places
    #[arg(long, value_name = "ENCOUNTER")]
    pub on: Option<String>,

    #[command(flatten)]
    pub seed: SeedArgs,

    /// How many battles each pair fights [default: 1000, and fewer for over 90 contenders]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct TestArgs {
    #[command(flatten)]
    pub pack: PackArgs,

    /// The ids of the tests to run [default: all]
    #[arg(value_name = "TEST")]
    pub only: Vec<String>,

    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct PlaythroughArgs {
    #[command(flatten)]
    pub pack: PackArgs,
    /// The route's id; may be left out when the pack has only one
    pub route: Option<String>,
    #[command(flatten)]
    pub setup: SetupArgs,
    /// How often to play it; each takes the next seed [default: 1000, or 100 with the search AI]
    #[arg(long = "playthroughs", alias = "battles", value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,
    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct LevelsArgs {
    #[command(flatten)]
    pub pack: PackArgs,
    /// The ids or names of the encounters [default: all]
    #[arg(value_name = "ENCOUNTER")]
    pub encounters: Vec<String>,
    /// The win rate that counts as fair
    #[arg(long, value_name = "PERCENT", value_parser = win_rate, default_value = "80", allow_negative_numbers = true)]
    pub win_rate: f64,
    /// The highest level to try [default: where the party's level curve ends]
    #[arg(long, value_name = "N", value_parser = level(), allow_negative_numbers = true)]
    pub max_level: Option<i64>,
    #[command(flatten)]
    pub party: PartyArgs,
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub players: PlayersArgs,
    /// The most battles that one encounter gets at one level [default: 1000, or 100 with the search AI]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,
    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct WorthArgs {
    #[command(flatten)]
    pub pack: PackArgs,
    /// The encounter's id or name, or several for a run [default: every encounter, each by itself]
    #[arg(value_name = "ENCOUNTER")]
    pub encounters: Vec<String>,
    #[command(flatten)]
    pub setup: SetupArgs,
    /// How many battles of each encounter are fought with each thing and without [default: 4000 in all, and at least 100 of each]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,
    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct ComparePlayersArgs {
    #[command(flatten)]
    pub fight: FightArgs,
    /// How many battles each player fights; the search fights a twentieth of them [default: 2000]
    #[arg(long, value_name = "N", value_parser = count(), allow_negative_numbers = true)]
    pub battles: Option<u64>,
    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct PrecisionArgs {
    /// Stop once each 95% interval reaches no further than this to either side; --battles is then the most
    #[arg(long = "precision", value_name = "POINTS", value_parser = points, allow_negative_numbers = true)]
    pub margin: Option<f64>,
}

#[derive(Args)]
pub struct LabArgs {
    /// How many threads to use; the figures are the same on any number [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Print JSON
    #[arg(long, group = "format")]
    pub json: bool,

    /// Print CSV, for a spreadsheet
    #[arg(long, group = "format", conflicts_with = "json")]
    pub csv: bool,

    /// Write the JSON or CSV to a file, as UTF-8, in place of printing it; it replaces an earlier result, and no other file
    #[arg(long = "output", value_name = "FILE", requires = "format")]
    pub file: Option<PathBuf>,

    /// Also write a web page with charts; it replaces an earlier report, and no other file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

impl OutputArgs {
    pub fn is_for_programs(&self) -> bool {
        self.json || self.csv
    }
}

fn count() -> RangedU64ValueParser<u64> {
    RangedU64ValueParser::new().range(1..)
}

/// A number of percentage points, as a share.
fn points(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').parse::<f64>().ok();
    let share = number
        .filter(|number| (0.0..=100.0).contains(number))
        .map(|number| number / 100.0);
    share.ok_or_else(|| "expected a percent from 0 to 100".into())
}

fn win_rate(text: &str) -> Result<f64, String> {
    match points(text)? {
        share if share > 0.0 && share < 0.01 && !text.contains('%') => {
            let (text, meant) = (text.trim(), (share * 1e6).round() / 100.0);
            Err(format!(
                "this is a percent; write {meant} for {meant}%, or {text}% if you mean so little"
            ))
        }
        share => Ok(share),
    }
}
