//! The letter that stands for each actor in a drawing of the field.

use std::collections::BTreeSet;

use affray::{ActorView, View};

/// Stands for everyone for whom no letter is left.
pub const ANYONE: char = '@';

/// In the order that the actors entered, so that each keeps its letter.
#[derive(Clone, Default)]
pub struct Letters(Vec<char>);

impl Letters {
    pub fn of(&self, actor: ActorView) -> char {
        (self.0.get(actor.handle().index()).copied()).unwrap_or(ANYONE)
    }

    /// Each newcomer gets the first letter of its name that no tile and no other actor has, or any other.
    pub fn hand_out(&mut self, battle: View) {
        if battle.actors().count() == self.0.len() {
            return;
        }
        let tiles = battle.terrain().into_iter().flat_map(|map| {
            (0..map.height())
                .flat_map(move |y| (0..map.width()).filter_map(move |x| map.tile(x, y)))
        });
        let mut taken: BTreeSet<char> = tiles.map(|tile| tile.symbol).collect();
        taken.extend(&self.0);
        let mut letter_for = |actor: ActorView| {
            let own = actor.name().chars().filter(char::is_ascii_alphabetic);
            let own =
                own.flat_map(|letter| [letter.to_ascii_uppercase(), letter.to_ascii_lowercase()]);
            let mut wanted = own.chain('A'..='Z').chain('a'..='z');
            wanted
                .find(|&letter| taken.insert(letter))
                .unwrap_or(ANYONE)
        };
        let newcomers = battle.actors().skip(self.0.len());
        self.0.extend(newcomers.map(&mut letter_for));
    }
}
