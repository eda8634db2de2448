//! Kinds of tile, checked: the built-in ones, the pack's and a map's own.

use std::collections::BTreeMap;

use super::ground::Cell;
use crate::pack::syntax::table::Table;
use crate::pack::{self, At, Map};
use crate::ruleset::check::Checker;
use crate::ruleset::skill::trigger::Bearer;
use crate::ruleset::traits::{self, Holding, Keys, Traits};
use crate::ruleset::{Rules, StatusId};

/// The greatest height, depth or cover.
pub(crate) const MOST: i32 = 1_000;

/// All that there is to one kind of tile.
#[derive(Clone)]
pub(crate) struct TileKind {
    pub cell: Cell,
    pub name: Option<String>,
    costs: Vec<(String, i32)>,
    bars: Vec<String>,
    only: Vec<String>,
    pub traits: Traits,
    pub statuses: Vec<StatusId>,
}

impl TileKind {
    /// What it takes an actor of these types to step onto it, if one can.
    pub fn cost_for(&self, types: &[String]) -> Option<i32> {
        let is_among = |listed: &[String]| listed.iter().any(|own| types.contains(own));
        let own = self.costs.iter().filter(|cost| types.contains(&cost.0));
        let is_open = !is_among(&self.bars) && (self.only.is_empty() || is_among(&self.only));
        is_open.then(|| own.map(|cost| cost.1).min().unwrap_or(self.cell.cost))
    }

    pub fn least_cost(&self) -> i32 {
        (self.costs.iter()).fold(self.cell.cost, |least, cost| least.min(cost.1))
    }

    /// Whether not everyone steps onto it alike from anywhere.
    pub fn is_rough(&self) -> bool {
        self.cell.height != 0
            || !(self.costs.is_empty() && self.bars.is_empty() && self.only.is_empty())
    }

    /// Whether it makes a difference to stand on it, or beside it.
    pub fn is_telling(&self) -> bool {
        (self.cell.height, self.cell.cover) != (0, 0)
            || !(self.traits.is_empty() && self.statuses.is_empty())
    }
}

fn built_in() -> [(&'static str, pack::Tile); 5] {
    [
        (".", pack::Tile::new()),
        ("#", pack::Tile::new().wall(true)),
        ("~", pack::Tile::new().cost(2)),
        ("+", pack::Tile::new().door(true)),
        ("*", pack::Tile::new().teleport(true)),
    ]
}

/// The character of a tile that every map has.
pub(crate) fn common_symbol(
    written: &str,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<char> {
    let is_known =
        rules.settings.tiles.contains_key(written) || built_in().iter().any(|own| own.0 == written);
    if !is_known {
        checker.error(at, || {
            format!("unknown tile `{written}`; describe it in `rules.tiles`")
        });
    }
    written.parse().ok()
}

/// By symbol. The keys of a map's `own` tile go over those of the pack's, and these over the built-in one's.
pub(crate) fn legend(
    own: &Map<pack::Tile>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<TileKind> {
    let mut all = BTreeMap::from(built_in().map(|(key, tile)| (key, (tile, true))));
    let common = rules.settings.tiles.iter().map(|entry| (entry, true));
    for ((key, tile), is_common) in
        common.chain(checker.list(at, own.iter()).map(|entry| (entry, false)))
    {
        let merged = (all.get(key.as_str()))
            .map_or_else(|| tile.clone(), |usual| tile.merged_over(&usual.0));
        all.insert(key, (merged, is_common));
    }
    let (mut rooms, mut kinds) = (BTreeMap::from([(None, 0)]), Vec::new());
    let at_rules = At::Root.key("rules");
    let at_common = at_rules.key("tiles");
    for (key, (tile, is_common)) in all {
        let at = if is_common {
            at_common.key(key)
        } else {
            at.key(key)
        };
        let Some(symbol) = key
            .parse()
            .ok()
            .filter(|symbol: &char| !symbol.is_whitespace())
        else {
            checker.error(at, || {
                "a tile is drawn with one character, and not a space".into()
            });
            continue;
        };
        let next_room = rooms.len() as u16;
        let mut kind = compile(symbol, &tile, at, rules, checker);
        (kind.cell.kind, kind.cell.room) = (
            kinds.len() as u16,
            *rooms.entry(tile.room).or_insert(next_room),
        );
        kinds.push(kind);
    }
    kinds
}

fn compile(
    symbol: char,
    written: &pack::Tile,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> TileKind {
    let mut cost = |at, cost| {
        let cost = checker.decimal(at, cost, 0.01..=1000.0);
        checker.distance(at, cost)
    };
    let at_costs = at.key("costs");
    let costs =
        (written.costs.iter()).map(|(name, &own)| (name.clone(), cost(at_costs.key(name), own)));
    let (costs, cost) = (
        costs.collect(),
        cost(at.key("cost"), written.cost.unwrap_or(1.0)),
    );
    let is_wall = written.wall.unwrap_or_default();
    let cell = Cell {
        symbol,
        cost,
        is_wall,
        blocks_sight: written.blocks_sight.unwrap_or(is_wall),
        is_door: written.door == Some(true),
        is_teleport: written.teleport == Some(true),
        height: checker.number(at.key("height"), written.height, -MOST..=MOST) as i16,
        cover: checker.number(at.key("cover"), written.cover, 0..=MOST) as i16,
        kind: 0,
        room: 0,
    };
    let at_statuses = at.key("statuses");
    let listed = checker.list(at_statuses, written.statuses.iter().enumerate());
    TileKind {
        cell,
        name: written.name.clone(),
        costs,
        bars: written.bars.clone(),
        only: written.only.clone(),
        statuses: listed
            .filter_map(|(index, id)| {
                super::aura::zoned_status(id, at_statuses.index(index), rules, checker)
            })
            .collect(),
        traits: traits::compile(
            Keys::of_tile(written),
            Holding::Shared(Bearer::Field),
            at,
            rules,
            checker,
        ),
    }
}
