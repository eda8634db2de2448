//! A game with four faults planted in it, and the same game without them.

use affray::Ruleset;
use affray_lab::{FindingKind, Lab, Lineup, Report};

use crate::support::*;

const FAULTS: [&str; 7] = [
    "items.pebble={ effect = 'buff' }",
    "party.goods.items.pebble=3",
    "skills.flame.power=30",
    "skills.flame.max_pp=0",
    "actors.troll.stats.max_hp=950",
    "places.village.shop.sword=400",
    "routes.main.grind=0",
];

/// What the two reports find, each of which their pages tell too.
fn findings(rules: &Ruleset, level: i64) -> Vec<(FindingKind, String)> {
    let route = Lab::new()
        .battles(100)
        .playthrough(rules, None, &Lineup::new())
        .unwrap();
    let worth = Lab::new()
        .battles(800)
        .worth(
            rules,
            &["troll".into()],
            &Lineup::new().party(["pack"]).level(level),
        )
        .unwrap();
    let pages = [route.html(), worth.html()].concat();
    let all = route
        .findings
        .into_iter()
        .chain(worth.findings)
        .map(|own| (own.kind, own.about));
    all.inspect(|(_, about)| assert!(pages.contains(&format!("<code>{about}</code>"))))
        .collect()
}

#[test]
fn the_reports_name_all_four() {
    let expected = [
        (FindingKind::ShortOfGold, "village"),
        (FindingKind::Wall, "troll"),
        (FindingKind::Dominant, "flame"),
        (FindingKind::Useless, "pebble"),
    ];
    let found = findings(&valley(&FAULTS), 9);
    for (kind, about) in expected {
        assert!(found.contains(&(kind, about.into())), "{found:?}");
    }
}

#[test]
fn once_they_are_mended_the_reports_name_nothing() {
    assert_eq!(findings(&valley(&[]), 3), []);
}
