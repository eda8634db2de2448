//! The real `affray sim` against `bare.rs`, and against itself on two threads. Whole processes are timed.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::measure::{self, Report, Result, Target, compare};

/// About half a second of each.
pub const PACKS: [(&str, u32); 2] = [("duel", 1_000_000), ("party", 150_000)];

pub fn against_bare(report: &mut Report) -> Result<()> {
    let (affray, bare) = (build_affray()?, build_bare()?);
    for (pack, battles) in PACKS {
        let mut engine = sim(&affray, pack, battles, 1);
        let mut yardstick = Command::new(&bare);
        yardstick.args([pack, &battles.to_string(), "0"]);
        let (ours, theirs) = (figures(&mut engine)?, figures(&mut yardstick)?);
        if ["wins", "draws", "turns"]
            .iter()
            .any(|key| ours[key] != theirs[key])
        {
            return Err(
                format!("{pack}: different battles were played: {ours} and {theirs}").into(),
            );
        }
        let timed = compare(|| engine.output(), || yardstick.output());
        let label = format!("{pack}: one thread's time over bare.rs");
        report.row(&label, timed.ratio, "times", Target::AtMost(1.5));
        let rate = f64::from(battles) / timed.first_seconds;
        report.row(
            &format!("{pack}: battles on one thread"),
            rate,
            "a second",
            Target::None,
        );
    }
    Ok(())
}

pub fn two_threads(report: &mut Report) -> Result<()> {
    let affray = build_affray()?;
    for (pack, battles) in PACKS {
        let (mut one, mut two) = (
            sim(&affray, pack, battles, 1),
            sim(&affray, pack, battles, 2),
        );
        if figures(&mut one)? != figures(&mut two)? {
            return Err(format!("{pack}: the figures depend on the thread count").into());
        }
        let speedup = compare(|| one.output(), || two.output()).ratio;
        let label = format!("{pack}: two threads' speed over one's");
        report.row(&label, speedup, "times", Target::AtLeast(1.7));
    }
    Ok(())
}

pub fn sim(affray: &Path, pack: &str, battles: u32, threads: u32) -> Command {
    let mut command = Command::new(affray);
    command.arg("sim").arg(measure::pack_path(pack));
    command.args(["--json", "--seed", "0", "--battles", &battles.to_string()]);
    command.args(["--threads", &threads.to_string()]);
    command
}

pub fn figures(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_slice(&run(command)?)?)
}

pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output.stdout)
}

fn beside_this_program(name: &str) -> Result<PathBuf> {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(name))
}

pub fn build_affray() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    run(cargo
        .args([
            "build",
            "--release",
            "-p",
            "affray-cli",
            "-p",
            "affray-bench",
        ])
        .current_dir(measure::folder().join("..")))?;
    beside_this_program("affray")
}

/// With the flags that `bare.rs` asks for.
pub fn build_bare() -> Result<PathBuf> {
    let bare = beside_this_program("bare")?;
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition",
        "2021",
        "-C",
        "opt-level=3",
        "-C",
        "codegen-units=1",
        "-o",
    ]);
    run(rustc.arg(&bare).arg(measure::folder().join("bare.rs")))?;
    Ok(bare)
}
