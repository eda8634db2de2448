//! The ground in words: what a tile is, which way an actor looks, and what it spreads around itself.

use std::collections::BTreeMap;

use affray::pack::{Facing, Point};
use affray::{AuraView, Entry, TileView, View};

use crate::wording::decimal;

pub fn tile_at(battle: View, at: Point) -> Option<TileView> {
    battle.terrain()?.tile(at.x as usize, at.y as usize)
}

/// One tile of each kind that is on the map now and that its sign alone does not explain.
pub fn kinds(battle: View) -> Vec<TileView> {
    let Some(map) = battle.terrain() else {
        return Vec::new();
    };
    let places = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x, y)));
    let mut kinds = BTreeMap::new();
    for tile in places.filter_map(|(x, y)| map.tile(x, y)) {
        kinds.entry((tile.height, tile.symbol)).or_insert(tile);
    }
    let is_notable = |tile: &TileView| {
        map.name_of(tile.symbol).is_some()
            || (tile.height, tile.cover) != (0, 0)
            || map.statuses_of(tile.symbol).next().is_some()
    };
    kinds.into_values().filter(is_notable).collect()
}

pub fn name(battle: View<'_>, tile: TileView) -> &str {
    let own = battle.terrain().and_then(|map| map.name_of(tile.symbol));
    own.unwrap_or(if tile.wall { "Wall" } else { "Ground" })
}

/// Those that it gives to whoever stands there.
pub fn statuses(battle: View<'_>, tile: TileView) -> impl Iterator<Item = Entry<'_>> {
    let given = (battle.terrain().into_iter()).flat_map(move |map| map.statuses_of(tile.symbol));
    given.filter_map(move |status| battle.ruleset().status(status))
}

/// All that sets it apart from open, level ground.
pub fn traits(battle: View, tile: TileView) -> Vec<String> {
    let parts = [
        (tile.height != 0).then(|| format!("height {}", tile.height)),
        (tile.cover != 0).then(|| format!("cover {}", tile.cover)),
        tile.wall.then(|| "impassable".into()),
        tile.blocks_sight.then(|| "blocks sight".into()),
        (!tile.wall && tile.cost != 1.0).then(|| format!("costs {}", decimal(tile.cost))),
    ];
    let given = statuses(battle, tile).map(|status| format!("gives {}", status.name));
    parts.into_iter().flatten().chain(given).collect()
}

/// "Ramp (height 1)", or `None` for open, level ground.
pub fn described(battle: View, tile: TileView) -> Option<String> {
    match traits(battle, tile).join(", ") {
        none if none.is_empty() => battle.terrain()?.name_of(tile.symbol).map(Into::into),
        traits => Some(format!("{} ({traits})", name(battle, tile))),
    }
}

/// Its arrow and its name.
pub fn direction(facing: Facing) -> (char, &'static str) {
    match facing {
        Facing::North => ('↑', "north"),
        Facing::East => ('→', "east"),
        Facing::South => ('↓', "south"),
        _ => ('←', "west"),
    }
}

/// "Warded to allies within 2".
pub fn aura(aura: AuraView) -> String {
    let whom = match (aura.reaches_allies, aura.reaches_enemies) {
        (true, true) => "allies and enemies",
        (true, false) => "allies",
        (false, true) => "enemies",
        (false, false) => "itself",
    };
    let within = aura.within.map(|far| format!(" within {}", decimal(far)));
    let within = within.unwrap_or_default();
    format!("{} to {whom}{within}", aura.status.name)
}
