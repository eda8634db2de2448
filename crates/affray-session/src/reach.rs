//! The ground that skills reach. The comments here describe the protocol in its schema.

use affray::pack::Point;
use affray::{Command, CommandError, View, Zone};
use serde::Serialize;
use serde_json::Value;

use crate::fault::{Fault, Result};
use crate::request::read_battle_command;

const MOST_COMMANDS: usize = 8;
/// Tiles to test for one request, each of which may take a line of sight.
const MOST_TILES: f64 = (1 << 21) as f64;

/// Where a skill or an item can be aimed, and what it catches.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Reach {
    /// Where a target may stand; `null` when the range has no limit.
    range: Option<ZoneView>,
    /// What the blast covers around the targets; `null` with no blast, or no target yet.
    blast: Option<ZoneView>,
}

/// Part of the ground.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ZoneView {
    /// What its distances are measured from.
    origins: Vec<Point>,
    /// The least and the greatest. On a plane, these and the origins are its whole shape.
    distances: [f64; 2],
    /// On a map, its tiles in runs, each as its row, its first column and its last.
    runs: Option<Vec<[usize; 3]>>,
}

impl ZoneView {
    fn of(zone: Zone) -> Self {
        let runs = zone.tiles().map(|tiles| {
            let runs = tiles.chunk_by(|left, right| [left[0] + 1, left[1]] == *right);
            runs.map(|run| [run[0][1], run[0][0], run[run.len() - 1][0]])
                .collect()
        });
        Self {
            origins: zone.origins().collect(),
            distances: zone.distances(),
            runs,
        }
    }
}

pub(crate) fn of<'a>(
    battle: View<'a>,
    commands: &[Value],
    reach: &dyn Fn(&Command) -> std::result::Result<affray::Reach<'a>, CommandError>,
) -> Result<Vec<Reach>> {
    if commands.len() > MOST_COMMANDS {
        return Err(Fault::invalid(format!(
            "`commands` may hold {MOST_COMMANDS}, not {}",
            commands.len()
        )));
    }
    let reach = |command: &Value| Ok(reach(&read_battle_command(command)?)?);
    let reaches = commands.iter().map(reach).collect::<Result<Vec<_>>>()?;
    let map = battle.terrain().map_or(0, |map| map.width() * map.height()) as f64;
    let tiles = |zone: &Zone| {
        zone.origins().len() as f64 * map.min((2.0 * zone.distances()[1] + 1.0).powi(2))
    };
    let zones = reaches
        .iter()
        .flat_map(|reach| reach.range.iter().chain(&reach.blast));
    if zones.map(tiles).sum::<f64>() > MOST_TILES {
        let message =
            format!("that would test over {MOST_TILES} tiles; ask about fewer commands or targets");
        return Err(Fault::new("reach_too_large", message));
    }
    let view = |reach: affray::Reach| Reach {
        range: reach.range.map(ZoneView::of),
        blast: reach.blast.map(ZoneView::of),
    };
    Ok(reaches.into_iter().map(view).collect())
}
