//! A pack the size of a commercial monster game: how fast it loads, and whether it slows a duel.

use std::fmt::Write;

use affray::pack::{SheetFormat, Source};
use affray::{Ruleset, Setup};

use crate::measure::{self, Report, Result, Target, compare, median_seconds, simulate};

const ACTORS: usize = 1_400;
const SKILLS: usize = 1_000;
const TYPES: usize = 18;
const STATUSES: usize = 60;

pub fn load_and_duel(report: &mut Report) -> Result<()> {
    let text = std::fs::read_to_string(measure::pack_path("duel"))? + &filler()?;
    let rules = Ruleset::from_toml(&text)?;
    let large = Setup::encounter(&rules, "duel")?;
    let loading = median_seconds(|| Ruleset::from_toml(&text)) * 1e3;
    let label = format!(
        "loading 1,400 actors and 1,000 skills ({} kB)",
        text.len() / 1000
    );
    report.row(&label, loading, "ms", Target::AtMost(100.0));
    load_sheets(&rules, SheetFormat::Csv, "CSV", report)?;
    load_sheets(&rules, SheetFormat::Xlsx, "xlsx", report)?;

    let small = measure::setup("duel")?;
    let play = |setup| simulate(setup, 0..200_000);
    if play(&large) != play(&small) {
        return Err("the duel went differently in the large pack".into());
    }
    let slowdown = compare(|| play(&large), || play(&small)).ratio;
    report.row(
        "duel: time in that pack over time in its own",
        slowdown,
        "times",
        Target::AtMost(1.05),
    );
    Ok(())
}

fn load_sheets(
    rules: &Ruleset,
    format: SheetFormat,
    kind: &str,
    report: &mut Report,
) -> Result<()> {
    let files = rules.pack().to_sheets(format)?;
    let load = || {
        let mut files = files.iter();
        Ruleset::compile(
            &files.try_fold(Source::new(), |all, (name, bytes)| all.file(name, bytes))?,
        )
    };
    if load()?.pack() != rules.pack() {
        return Err(format!("the pack came back changed from {kind}").into());
    }
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let label = format!("loading the same from {kind} ({} kB)", size / 1000);
    report.row(
        &label,
        median_seconds(load) * 1e3,
        "ms",
        Target::AtMost(1_000.0),
    );
    Ok(())
}

fn filler() -> Result<String> {
    let mut text = String::from("\n[charts.types]\n");
    for attacker in 0..TYPES {
        let entry = |defender| {
            format!(
                "type{defender} = {}",
                [50, 100, 200][(attacker + defender) % 3]
            )
        };
        let row: Vec<_> = (0..TYPES).map(entry).collect();
        writeln!(text, "type{attacker} = {{ {} }}", row.join(", "))?;
    }
    for kind in 0..TYPES {
        writeln!(
            text,
            "[damage_types.type{kind}]\nattack = 'matk'\ndefense = 'mdef'\nchart = 'types'"
        )?;
    }
    for status in 0..STATUSES {
        let kind = status % TYPES;
        writeln!(
            text,
            "[statuses.status{status}]\nduration = 3\nmodifiers = {{ res_type{kind} = -20 }}"
        )?;
    }
    for skill in 0..SKILLS {
        let (kind, status) = (skill % TYPES, skill % STATUSES);
        writeln!(
            text,
            "[skills.skill{skill}]\nname = 'Skill {skill}'\neffect = 'magical'\npower = {status}
            accuracy = 90\nvariance = 15\nmax_pp = 20\ndamage_type = 'type{kind}'
            applies = [{{ status = 'status{status}', chance = 10 }}]"
        )?;
    }
    for actor in 0..ACTORS {
        let [a, b, c, d] = [0, 1, 2, 3].map(|slot| (actor * 7 + slot * 131) % SKILLS);
        let (hp, kind) = (40 + actor % 200, actor % TYPES);
        writeln!(
            text,
            "[actors.actor{actor}]\nname = 'Actor {actor}'\ntypes = ['type{kind}']\ncapture_rate = 45
            stats = {{ max_hp = {hp}, atk = 49, def = 49, matk = 65, mdef = 65, initiative = 45 }}
            skills = ['skill{a}', 'skill{b}', 'skill{c}', 'skill{d}']
            ai.rules = [{{ skill = 'skill{b}', priority = 10, when = {{ self_hp_below = 50 }} }}]
            ai.fallback = {{ skill = 'skill{a}', target = 'random_enemy' }}"
        )?;
    }
    Ok(text)
}
