//! The signs of the ground, and the lines under a map that explain them.

use affray::pack::Point;
use affray::{TileView, View};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::ground;
use crate::play::text::span;

pub const AURA: char = '░';
const RAISED: [char; 10] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁺'];
const SUNKEN: [char; 10] = ['₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉', '₋'];

/// A tile's two columns. A mark takes the first, so the second has its height, or else its own sign again.
pub fn signs(tile: TileView) -> [char; 2] {
    let [first, second] = match tile.symbol {
        '.' => ['·', ' '],
        '#' => return ['█'; 2],
        own => [own; 2],
    };
    let level = (tile.height.unsigned_abs() as usize).clamp(1, RAISED.len()) - 1;
    match tile.height {
        0 => [first, second],
        1.. => [first, RAISED[level]],
        _ => [first, SUNKEN[level]],
    }
}

/// The middle and the radius of each aura that has an edge.
pub fn auras(battle: View) -> Vec<(Point, f64)> {
    let bearers = battle.actors().filter(|actor| actor.is_standing());
    let discs = bearers.flat_map(|actor| {
        (actor.auras().into_iter()).filter_map(move |aura| actor.at().zip(aura.within))
    });
    discs.collect()
}

/// No row ends between a sign and its name.
pub fn rows(battle: View, width: u16) -> Vec<Line<'static>> {
    let tiles = (ground::kinds(battle).into_iter())
        .map(|tile| (String::from_iter(signs(tile)), ground::name(battle, tile)));
    let has_aura = battle.terrain().is_some() && !auras(battle).is_empty();
    let mut rows: Vec<Line> = Vec::new();
    for (signs, name) in tiles.chain(has_aura.then(|| (AURA.into(), "Aura"))) {
        let entry = Line::from(vec![span(signs), span(format!(" {name}")).dim()]);
        match rows.last_mut() {
            Some(row) if row.width() + 2 + entry.width() <= width.into() => {
                row.push_span("  ");
                row.extend(entry);
            }
            _ => rows.push(entry),
        }
    }
    rows
}
