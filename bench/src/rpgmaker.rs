//! Imported projects: what a turn costs, and what it takes to open a large one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use affray::Ruleset;
use serde_json::{Value, json};

use crate::games::{BareParty, setups};
use crate::measure::{self, Report, Result, Target, median_seconds};
use crate::yardstick::{build_affray, run};

const MOST_TROOPS: usize = 5;

pub fn example() -> PathBuf {
    measure::folder().join("../crates/affray-rpgmaker/example")
}

/// The example, and each project in the folder that `AFFRAY_RPGMAKER` names.
pub fn fights(report: &mut Report) -> Result<()> {
    let (mut bare, mut projects) = (BareParty::new()?, vec![example()]);
    if let Some(folder) = std::env::var_os("AFFRAY_RPGMAKER") {
        projects.extend(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
        projects[1..].sort();
    }
    for project in projects {
        let all = setups(&Ruleset::compile(&affray_rpgmaker::source(&project)?)?)?;
        let some = Vec::from_iter(all.iter().step_by(all.len().div_ceil(MOST_TROOPS)).cloned());
        let label = format!(
            "{}: a turn, in turns of bare.rs",
            project.file_name().unwrap_or_default().display()
        );
        report.row(&label, bare.mean_turns(&some), "times", Target::AtMost(8.0));
    }
    Ok(())
}

/// The example, with its rows copied until it has these many of each.
pub fn enlarge(folder: &Path, rows: &[(&str, usize)]) -> Result<()> {
    fs::create_dir_all(folder.join("data"))?;
    for file in fs::read_dir(example().join("data"))?.flatten() {
        let mut table: Value = serde_json::from_slice(&fs::read(file.path())?)?;
        let wanted = rows
            .iter()
            .find(|own| file.file_name() == *format!("{}.json", own.0));
        if let (Some(&(name, wanted)), Some(all)) = (wanted, table.as_array_mut()) {
            let originals = all.len() - 1;
            for id in all.len()..=wanted {
                let mut row = all[1 + id % originals].clone();
                (row["id"], row["name"]) = (json!(id), json!(format!("{name} {id}")));
                let (key, field, count) = if name == "Troops" {
                    ("members", "enemyId", "Enemies")
                } else {
                    ("actions", "skillId", "Skills")
                };
                if let Some(&(_, count)) = rows.iter().find(|own| own.0 == count) {
                    let listed = row[key].as_array_mut().into_iter().flatten();
                    listed
                        .enumerate()
                        .for_each(|(place, own)| own[field] = json!(1 + (3 * id + place) % count));
                }
                all.push(row);
            }
        }
        fs::write(
            folder.join("data").join(file.file_name()),
            table.to_string(),
        )?;
    }
    Ok(())
}

pub fn large_project(report: &mut Report) -> Result<()> {
    const MAPS: usize = 480;
    let folder = tempfile::tempdir()?;
    enlarge(
        folder.path(),
        &[
            ("Skills", 2_000),
            ("Enemies", 600),
            ("Troops", 600),
            ("MapInfos", MAPS),
        ],
    )?;
    let line = json!({ "code": 401, "indent": 0, "parameters": ["The reeds lean over the path, and the water stands still."] });
    let events = vec![json!({ "name": "Sign", "pages": [{ "list": vec![line; 12] }] }); 25];
    for map in 4..=MAPS {
        let text = json!({ "data": vec![2816; 9_300], "encounterList": [{ "troopId": map, "weight": 5 }], "events": events }).to_string();
        fs::write(folder.path().join(format!("data/Map{map:03}.json")), text)?;
    }
    let mut check = Command::new(build_affray()?);
    check.arg("check").arg(folder.path());
    run(&mut check)?;
    report.row(
        "2,000 skills, 600 troops, 35 MB of maps: opening",
        median_seconds(|| check.output()),
        "s",
        Target::AtMost(2.0),
    );

    let mut measured = Command::new("python3");
    measured.args(["-c", "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"]);
    let kilobytes: f64 = String::from_utf8(run(measured
        .arg(check.get_program())
        .args(check.get_args()))?)?
    .trim()
    .parse()?;
    report.row(
        "the same: peak memory",
        kilobytes / 1_000.0,
        "MB",
        Target::AtMost(500.0),
    );
    Ok(())
}
