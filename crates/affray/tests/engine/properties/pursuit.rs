//! On any map, an AI that has a way to some target gets a hit in.

use std::collections::{BTreeSet, VecDeque};

use affray::{Battle, Command, EventKind, Ruleset};
use proptest::prelude::*;
use serde_json::json;

use super::commands::pick;
use super::for_all;
use crate::support::Dice;

const SIDE: i64 = 7;
type Tile = [i64; 2];

struct Field {
    rows: Vec<String>,
    start: Tile,
    allies: Vec<Tile>,
    foes: Vec<Tile>,
}

impl Field {
    fn random(dice: &mut Dice) -> Self {
        let mut taken = Vec::new();
        while taken.len() < 8 {
            let tile = [dice.roll(SIDE), dice.roll(SIDE)];
            taken.extend((!taken.contains(&tile)).then_some(tile));
        }
        let mut symbol = |tile| match taken.contains(&tile) {
            true => '.',
            false => pick(&['.', '.', '.', '#', '#', '~'], dice),
        };
        Self {
            rows: (0..SIDE)
                .map(|y| (0..SIDE).map(|x| symbol([x, y])).collect())
                .collect(),
            start: taken[0],
            allies: taken[1..5].into(),
            foes: taken[5..].into(),
        }
    }

    fn cost(&self, [x, y]: Tile) -> Option<i64> {
        let symbol = self.rows.get(y as usize)?.as_bytes().get(x as usize)?;
        (*symbol != b'#' && !self.foes.contains(&[x, y])).then_some(1 + i64::from(*symbol == b'~'))
    }

    /// Every tile that moves of this rate can end on, by a search that shares nothing with the engine's.
    fn stops(&self, rate: i64) -> BTreeSet<Tile> {
        let (mut seen, mut open) = (BTreeSet::new(), VecDeque::from([(self.start, 0)]));
        while let Some((tile @ [x, y], spent)) = open.pop_front() {
            let spent = if self.allies.contains(&tile) {
                spent
            } else {
                0
            };
            if seen.insert((tile, spent)) {
                for next in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                    open.extend(
                        self.cost(next)
                            .map(|cost| (next, spent + cost))
                            .filter(|next| next.1 <= rate),
                    );
                }
            }
        }
        seen.into_iter()
            .map(|(tile, _)| tile)
            .filter(|tile| !self.allies.contains(tile))
            .collect()
    }
}

#[test]
fn an_ai_with_a_way_to_some_target_hits_one() {
    let (hits, stuck) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_all(300, any::<u64>(), |seed| {
        let dice = &mut Dice::new(seed);
        let (field, rate) = (Field::random(dice), 1 + dice.roll(3));
        let ranges = [(); 2].map(|()| pick(&[[0, 1], [0, 1], [2, 2], [2, 3]], dice));
        let ai = pick(
            &[
                json!({}),
                json!({ "targeting": { "weights": { "distance": 1 } } }),
                json!({ "targeting": { "weights": { "your_health_damage": 1 } } }),
            ],
            dice,
        );
        let skill = |range| json!({ "effect": "physical", "range": range, "needs_sight": false });
        let statues = |tiles: &[Tile], stem: &str| {
            Vec::from_iter((1..).zip(tiles).map(|(hp, at)| json!({ "id": format!("{stem}{hp}"), "stats": { "max_hp": hp }, "at": at })))
        };
        let hero = json!({ "id": "hero", "stats": { "max_hp": 9, "initiative": 1 }, "skills": ["a", "b"], "movement": rate, "ai": ai, "at": field.start });
        let pack = json!({
            "skills": { "a": skill(ranges[0]), "b": skill(ranges[1]) },
            "encounters": { "e": { "map": field.rows.join("\n"), "max_rounds": SIDE * SIDE, "teams": [
                { "id": "red", "members": ([vec![hero], statues(&field.allies, "pal")].concat()) },
                { "id": "blue", "members": statues(&field.foes, "foe") },
            ] } },
        });
        let reaches = |[x, y]: Tile| {
            field.foes.iter().any(|foe| {
                let squared = (foe[0] - x).pow(2) + (foe[1] - y).pow(2);
                ranges
                    .iter()
                    .any(|[min, max]| (min * min..=max * max).contains(&squared))
            })
        };
        let has_way = field.stops(rate).into_iter().any(reaches);
        let mut battle = Battle::start(
            &Ruleset::from_json(pack.to_string()).unwrap(),
            "e",
            seed,
            &mut (),
        )
        .unwrap();
        let mut has_hit = false;
        while let Some(actor) = battle.waiting_for().filter(|_| !has_hit) {
            let mut events = Vec::new();
            battle
                .apply(&Command::auto(actor.id()), &mut events)
                .unwrap();
            has_hit = events
                .iter()
                .any(|event| matches!(event.kind, EventKind::Damaged { .. }));
        }
        assert_eq!(has_hit, has_way, "{pack}");
        let count = if has_hit { &hits } else { &stuck };
        count.set(count.get() + 1);
    });
    assert!(hits.get() > 200 && stuck.get() > 5, "{hits:?} {stuck:?}");
}
