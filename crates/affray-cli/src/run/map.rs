//! Draws a battle's tile map as text, with a letter for each standing actor and a key beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use affray::{ActorView, Terrain, View, printable};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::terminal::team_style;
use crate::terminal::{FAINT, paint};

/// Tiles along either side. A larger map would fit no terminal, and bury the log.
const LARGEST: usize = 64;
/// Stands for everyone for whom no letter is left.
const ANYONE: char = '@';

#[derive(Default)]
pub struct MapArtist {
    /// In the order that the actors entered, so that each keeps its letter.
    letters: Vec<char>,
}

impl MapArtist {
    /// Writes nothing for a battle without a map.
    pub fn draw(&mut self, out: &mut impl Write, battle: View) -> io::Result<()> {
        let fits = |map: &Terrain| map.width().max(map.height()) <= LARGEST;
        let Some(map) = battle.terrain().filter(fits) else {
            return Ok(());
        };
        self.hand_out_letters(battle, map);
        let (mut occupants, mut key) = (BTreeMap::new(), Vec::new());
        for (actor, &letter) in battle.actors().zip(&self.letters) {
            let Some(at) = actor.position().filter(|_| actor.is_standing()) else {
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

    /// Each newcomer gets the first letter of its name that no tile and no other actor has, or any other.
    fn hand_out_letters(&mut self, battle: View, map: Terrain) {
        let tiles =
            (0..map.height()).flat_map(|y| (0..map.width()).filter_map(move |x| map.tile(x, y)));
        let mut taken: BTreeSet<char> = tiles.map(|tile| tile.symbol).collect();
        taken.extend(&self.letters);
        let mut letter_for = |actor: ActorView| {
            let own = actor.name().chars().filter(char::is_ascii_alphabetic);
            let own =
                own.flat_map(|letter| [letter.to_ascii_uppercase(), letter.to_ascii_lowercase()]);
            let mut wanted = own.chain('A'..='Z').chain('a'..='z');
            wanted
                .find(|&letter| taken.insert(letter))
                .unwrap_or(ANYONE)
        };
        let newcomers = battle.actors().skip(self.letters.len());
        self.letters.extend(newcomers.map(&mut letter_for));
    }
}

/// Two columns a tile, which makes it about square and leaves room for a wide character.
fn cell(symbol: char, style: Style) -> String {
    let symbol = symbol.to_string();
    let gap = " ".repeat(2_usize.saturating_sub(printable(&symbol).width()));
    format!("{gap}{}", paint(style, symbol))
}
