//! `affray sim`: runs a simulation, and prints its tally as tables or as JSON.

use std::io::{self, Write};

use affray::printable;
use affray_lab::{Proportion, Simulation, Spread, Tally};
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use crate::args::SimArgs;
use crate::failure::Failure;
use crate::load::{self, Fight};
use crate::terminal::{self, STRONG, counted, paint};

pub fn sim(args: &SimArgs) -> Result<(), Failure> {
    let fight = load::fight(&args.fight, args.json)?;
    let mut simulation = Simulation::new(&fight.setup, args.battles).first_seed(fight.seed);
    if let Some(threads) = args.threads {
        simulation = simulation.threads(threads);
    }
    let bar = progress_bar(args.battles);
    let tally = simulation.run_with_progress(|battles| bar.inc(battles));
    bar.finish_and_clear();
    let tally = tally.map_err(|error| Failure::Input(error.to_string()))?;

    let mut out = terminal::stdout();
    if args.json {
        terminal::write_json(&mut out, &to_json(&fight, &tally))?;
    } else {
        write_tables(&mut out, &fight, &tally)?;
    }
    Ok(out.flush()?)
}

/// It draws on standard error, and only when that is a terminal.
fn progress_bar(battles: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len}, {eta} left");
    ProgressBar::new(battles).with_style(style.expect("the template is well formed"))
}

fn to_json(fight: &Fight, tally: &Tally) -> Value {
    let mut figures = Map::from_iter([
        ("encounter".into(), json!(fight.id)),
        ("seed".into(), json!(fight.seed)),
    ]);
    if let Value::Object(own) = json!(tally) {
        figures.extend(own);
    }
    figures.into()
}

fn write_tables(out: &mut impl Write, fight: &Fight, tally: &Tally) -> io::Result<()> {
    let (name, battles) = (
        paint(STRONG, &fight.name),
        counted(tally.battles(), "battle"),
    );
    writeln!(out, "{name}: {battles} from seed {}", fight.seed)?;

    let results = (tally.wins())
        .map(|(team, wins)| result_row(&printable(team), wins))
        .chain([result_row("(draw)", tally.draws())]);
    write_table(out, ["Winner", "Battles", "Rate", "95% interval"], results)?;

    let lengths = [
        length_row("rounds", tally.rounds()),
        length_row("turns", tally.turns()),
    ];
    write_table(out, ["Length", "Min", "Mean", "Max"], lengths)
}

fn result_row(label: &str, share: Proportion) -> [String; 4] {
    let percent = |rate: f64| format!("{:.2}%", rate * 100.0);
    let interval = share.interval();
    [
        label.to_owned(),
        HumanCount(share.count()).to_string(),
        percent(share.rate()),
        format!("{} to {}", percent(interval.low), percent(interval.high)),
    ]
}

fn length_row(label: &str, length: Spread) -> [String; 4] {
    [
        label.to_owned(),
        length.min().to_string(),
        format!("{:.1}", length.mean()),
        length.max().to_string(),
    ]
}

/// A label, and then figures that line up on the right.
fn write_table<const COLUMNS: usize>(
    out: &mut impl Write,
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> io::Result<()> {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    writeln!(out)?;
    for (row, line) in table.lines().enumerate() {
        match row {
            0 => writeln!(out, "{}", paint(STRONG, line.trim_end()))?,
            _ => writeln!(out, "{}", line.trim_end())?,
        }
    }
    Ok(())
}
