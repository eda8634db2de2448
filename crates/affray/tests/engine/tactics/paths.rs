//! Long marches, against a search that goes tile by tile as the manual describes it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::support::{Dice, Fight};

const SIDE: i64 = 48;

/// Row first, so that tiles sort row by row.
type Tile = (i64, i64);

fn beside((y, x): Tile) -> impl Iterator<Item = Tile> {
    let all = [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)].into_iter();
    all.filter(|(y, x)| (0..SIDE).contains(y) && (0..SIDE).contains(x))
}

/// To the cheapest tile beside the target. Among equals the first row by row counts, at the end and at each step.
fn cheapest_path(ground: &BTreeMap<Tile, char>, from: Tile, target: Tile) -> Option<Vec<Tile>> {
    let (mut frontier, mut previous) = (BTreeSet::from([(0, from, from)]), BTreeMap::new());
    while let Some((cost, tile, before)) = frontier.pop_first() {
        if previous.contains_key(&tile) {
            continue;
        }
        previous.insert(tile, before);
        if beside(target).any(|goal| goal == tile) {
            let back = std::iter::successors(Some(tile), |tile| Some(previous[tile]));
            let mut path = Vec::from_iter(back.take_while(|&tile| tile != from));
            path.reverse();
            return Some(path);
        }
        for next in beside(tile).filter(|next| ground.get(next) != Some(&'#')) {
            frontier.insert((cost + 1 + i64::from(ground.contains_key(&next)), next, tile));
        }
    }
    None
}

#[test]
fn a_march_across_open_ground_takes_the_path_of_a_search_by_single_tiles() {
    let mut marches = 0;
    for seed in 0..40 {
        let (mut dice, mut ground) = (Dice::new(seed), BTreeMap::new());
        for _ in 0..dice.roll(7) {
            let (top, left, mark) = (
                dice.roll(SIDE),
                dice.roll(SIDE),
                ['#', '~'][dice.roll(2) as usize],
            );
            let (rows, columns) = (top..=top + dice.roll(20), left..=left + dice.roll(12));
            ground.extend(rows.flat_map(|y| columns.clone().map(move |x| ((y, x), mark))));
        }
        let [from, target] = [(); 2].map(|()| (dice.roll(SIDE), dice.roll(SIDE)));
        ground.retain(|&tile, _| tile != from && tile != target);
        let Some(expected) = cheapest_path(&ground, from, target).filter(|path| path.len() > 2)
        else {
            continue;
        };
        let row = |y| String::from_iter((0..SIDE).map(|x| ground.get(&(y, x)).unwrap_or(&'.')));
        let mut fight = Fight::staged(
            &format!(
                "hero@{},{} vs dummy@{},{}",
                from.1, from.0, target.1, target.0
            ),
            "skills.jab = { effect = 'physical', range = 1 }
             actors.hero = { stats.max_hp = 9, skills = ['jab'], movement = 1000 }",
            |encounter| {
                let rows = Vec::from_iter((0..SIDE).map(row)).join("\n");
                encounter.map = Some(affray::pack::TileMap::new().rows(rows));
            },
        );
        let walked = fight.act("hero auto").one("moved")["path"]
            .to_string()
            .replace(".0", "");
        let expected = json!(Vec::from_iter(expected.iter().map(|&(y, x)| [x, y])));
        assert_eq!(walked, expected.to_string(), "seed {seed}");
        marches += 1;
    }
    assert!(marches > 30, "{marches}");
}
