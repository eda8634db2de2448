//! Draws a battle's tile map as text, with a letter for each standing actor and a key beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use affray::{Terrain, View, printable};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::letters::{ANYONE, Letters};
use crate::ground;
use crate::terminal::{FAINT, paint, team_style};

/// Tiles along either side. A larger map would fit no terminal, and bury the log.
const LARGEST: usize = 64;

#[derive(Default)]
pub struct MapArtist {
    letters: Letters,
    /// The kinds of tile that have been explained, by symbol and height.
    explained: BTreeSet<(char, i32)>,
}

impl MapArtist {
    /// Writes nothing for a battle without a map.
    pub fn draw(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        let fits = |map: &Terrain| map.width().max(map.height()) <= LARGEST;
        let Some(map) = battle.terrain().filter(fits) else {
            return Ok(());
        };
        self.letters.hand_out(battle);
        let (mut occupants, mut key) = (BTreeMap::new(), Vec::new());
        for actor in battle.actors() {
            let letter = self.letters.of(actor);
            let Some(at) = actor.at().filter(|_| actor.is_standing()) else {
                continue;
            };
            let style = team_style(actor.team().handle());
            occupants.insert((at.x as usize, at.y as usize), (letter, style.bold()));
            if letter != ANYONE {
                let (hp, max_hp) = (actor.hp(), actor.max_hp());
                let name = paint(style, format_args!("{letter} {}", actor.name()));
                let arrow = actor
                    .facing()
                    .map(|it| format!(" {}", ground::direction(it).0));
                let tile = ground::tile_at(battle, at).and_then(|it| map.name_of(it.symbol));
                let tile = tile.map(|name| format!(" on {name}"));
                let [arrow, tile] = [arrow, tile].map(Option::unwrap_or_default);
                key.push(format!(
                    "   {name} {}",
                    paint(FAINT, format_args!("{hp}/{max_hp}{arrow}{tile}"))
                ));
            }
        }
        let columns: String = (0..map.width()).map(|x| format!(" {}", x % 10)).collect();
        writeln!(out, "\n    {}", paint(FAINT, columns))?;
        for y in 0..map.height().max(key.len()) {
            let number = if y < map.height() {
                y.to_string()
            } else {
                String::new()
            };
            let tiles = (0..map.width()).map(|x| {
                let ground = || (map.tile(x, y).map_or(' ', |tile| tile.symbol), Style::new());
                let (symbol, style) = occupants.get(&(x, y)).copied().unwrap_or_else(ground);
                cell(symbol, style)
            });
            let (number, tiles) = (
                paint(FAINT, format_args!("{number:>4}")),
                tiles.collect::<String>(),
            );
            writeln!(
                out,
                "{number}{tiles}{}",
                key.get(y).map_or("", String::as_str)
            )?;
        }
        for tile in ground::kinds(battle) {
            let is_new = self.explained.insert((tile.symbol, tile.height));
            if let Some(text) = ground::described(battle, tile).filter(|_| is_new) {
                writeln!(
                    out,
                    "    {} {}",
                    cell(tile.symbol, Style::new()),
                    paint(FAINT, text)
                )?;
            }
        }
        Ok(())
    }
}

/// Two columns a tile, which makes it about square and leaves room for a wide character.
fn cell(symbol: char, style: Style) -> String {
    let symbol = symbol.to_string();
    let gap = " ".repeat(2_usize.saturating_sub(printable(&symbol).width()));
    format!("{gap}{}", paint(style, symbol))
}
