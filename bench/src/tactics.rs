//! Fights with positions and weighted targeting: turns a second, and how a turn grows with the armies and the map.

use affray::ai::AiPlayer;
use affray::pack::{Bounds, Encounter, Member, Team, TileMap};
use affray::{Event, EventKind, Ruleset, Setup, View};

use crate::measure::{self, Report, Result, Target, compare, median_seconds, simulate};

const MAP: &str = "
    ......#.....
    ....~.#.....
    ....~~..#...
    ...#.~~.....
    .....#..~...
    .....#......";

pub fn turns_a_second(report: &mut Report) -> Result<()> {
    let rules = Ruleset::load(measure::pack_path("tactics"))?;
    let on_plane = |size: u32| {
        let bounds = Bounds::new().min([-5, -5]).max([16, size / 2 + 5]);
        Trial::new(&rules, &armies(size).bounds(bounds), false)
    };
    let (small, large, huge) = (on_plane(4)?, on_plane(50)?, on_plane(500)?);
    let on_map = Trial::new(&rules, &armies(4).map(TileMap::new().rows(MAP)), false)?;
    for (label, trial, target) in [
        ("4 v 4", &small, Target::AtLeast(1_000_000.0)),
        ("50 v 50", &large, Target::AtLeast(100_000.0)),
        ("500 v 500", &huge, Target::None),
        ("4 v 4 on a map", &on_map, Target::None),
    ] {
        let rate = trial.play() as f64 / median_seconds(|| trial.play());
        report.row(
            &format!("tactics: turns at {label}"),
            rate,
            "a second",
            target,
        );
    }

    // 1 is linear in the number of actors, and 10 would be quadratic.
    let times = compare(|| huge.play(), || large.play()).ratio;
    let work = (huge.play() * 500) as f64 / (large.play() * 50) as f64;
    let label = "tactics: a turn per actor, 500 v 500 over 50 v 50";
    report.row(label, times / work, "times", Target::AtMost(1.5));
    Ok(())
}

/// The same soldiers on open ground: side by side in its middle, and marching from opposite corners.
pub fn map_sizes(report: &mut Report) -> Result<()> {
    let rules = Ruleset::load(measure::pack_path("tactics"))?;
    for (label, is_march) in [("close", false), ("from the corners", true)] {
        let on = |side| Trial::new(&rules, &open_map(side, is_march), is_march);
        let (small, large) = (on(40)?, on(400)?);
        let times = compare(|| large.play(), || small.play()).ratio;
        report.row(
            &format!("maps: a turn on 400 over one on 40, {label}"),
            times * small.play() as f64 / large.play() as f64,
            "times",
            Target::AtMost(3.0),
        );
    }
    let battle = Setup::new(&rules, &open_map(80, true))?.start(0, &mut ());
    report.row(
        "maps: a decision of the search on 80 x 80",
        median_seconds(|| AiPlayer::SEARCH.choose(&battle, 0)) * 1e3,
        "ms",
        Target::None,
    );
    Ok(())
}

fn open_map(side: u32, is_march: bool) -> Encounter {
    let (near, far) = match is_march {
        true => (0, side - 2),
        false => (side / 2 - 5, side / 2 + 5),
    };
    let team = |id: &str, at: u32| {
        let file = |y| {
            [("swordsman", at), ("archer", at + 1)].map(|(actor, x)| Member::from(actor).at([x, y]))
        };
        Team::new().id(id).members((at..at + 2).flat_map(file))
    };
    let rows = format!("{}\n", ".".repeat(side as usize)).repeat(side as usize);
    Encounter::new()
        .teams([team("west", near), team("east", far)])
        .map(TileMap::new().rows(rows))
        .max_rounds(1_000)
}

/// Two lines of `size` soldiers, 9 apart: swordsmen, with as many archers behind them.
fn armies(size: u32) -> Encounter {
    let team = |id: &str, front: u32, rear: u32| {
        let file = |y| {
            [("swordsman", front), ("archer", rear)]
                .map(|(actor, x)| Member::from(actor).at([x, y]))
        };
        Team::new().id(id).members((0..size / 2).flat_map(file))
    };
    Encounter::new().teams([team("west", 1, 0), team("east", 10, 11)])
}

struct Trial {
    setup: Setup,
    battles: u64,
}

impl Trial {
    /// Refuses a fight in which the soldiers do not really move, hit and win. A march is mostly moves.
    fn new(rules: &Ruleset, encounter: &Encounter, is_march: bool) -> Result<Self> {
        let setup = Setup::new(rules, encounter)?;
        let (mut moves, mut hits) = (0, 0);
        let mut battle = setup.start(0, &mut ());
        let outcome = battle.play_out(&mut |event: Event, _: View| match event.kind {
            EventKind::Moved { .. } => moves += 1,
            EventKind::Damaged { .. } => hits += 1,
            _ => {}
        });
        let turns = outcome.turns;
        let has_few_hits = if is_march {
            hits < 20
        } else {
            hits * 2 < turns
        };
        if outcome.winner.is_none() || moves * 5 < turns || has_few_hits {
            return Err(
                format!("an idle fight: {moves} moves and {hits} hits in {turns} turns").into(),
            );
        }
        // A tenth of a second or so.
        let battles = (2_000_000 / (turns * (battle.actors().count() as u64 + 10))).max(1);
        Ok(Self { setup, battles })
    }

    /// Gives the turns played.
    fn play(&self) -> u64 {
        simulate(&self.setup, 0..self.battles)
    }
}
