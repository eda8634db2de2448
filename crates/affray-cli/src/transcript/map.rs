//! Draws a battle's tile map as text, with a letter for each standing actor and a key beside it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use affray::{Terrain, View, printable};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::letters::{ANYONE, Letters};
use crate::terminal::{FAINT, paint, team_style};

/// Tiles along either side. A larger map would fit no terminal, and bury the log.
const LARGEST: usize = 64;

#[derive(Default)]
pub struct MapArtist {
    letters: Letters,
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
                key.push(format!(
                    "   {name} {}",
                    paint(FAINT, format_args!("{hp}/{max_hp}"))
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
        Ok(())
    }
}

/// Two columns a tile, which makes it about square and leaves room for a wide character.
fn cell(symbol: char, style: Style) -> String {
    let symbol = symbol.to_string();
    let gap = " ".repeat(2_usize.saturating_sub(printable(&symbol).width()));
    format!("{gap}{}", paint(style, symbol))
}
