//! The level at which each encounter becomes fair.

use affray_lab::{Lab, Ladder, Levels, Report};

use crate::support::*;

fn fair_at(levels: &Levels) -> Vec<(&str, Option<i64>)> {
    levels
        .encounters
        .iter()
        .map(|row| (row.encounter.as_str(), row.level))
        .collect()
}

#[test]
fn each_gets_its_lowest_level_and_they_come_from_the_easiest() {
    let levels = Lab::new().levels(&rules(KENNEL), &Ladder::new()).unwrap();
    assert_eq!(fair_at(&levels), [("rat", Some(1)), ("bear", Some(3))]);
    assert_eq!(
        levels.tables()[0].rows[1],
        ["bear", "3", "0", "0", "100", "100", "100"]
    );
}

#[test]
fn the_search_ends_where_the_level_curve_does_unless_it_is_told_otherwise() {
    let rules = rules(KENNEL)
        .with(["actors.bear.stats.max_hp=120"])
        .unwrap();
    let bear = Ladder::new().only(["bear"]);
    let levels = Lab::new().levels(&rules, &bear).unwrap();
    assert_eq!(fair_at(&levels), [("bear", None)]);
    assert_eq!(
        levels.remarks(),
        ["`bear` is not fair at any level up to 5; the party wins 0% at best."]
    );
    assert_eq!(
        fair_at(&Lab::new().levels(&rules, &bear.max_level(99)).unwrap()),
        [("bear", Some(9))]
    );
}

#[test]
fn a_level_that_is_fair_between_two_that_are_not_is_found() {
    let rules = rules(KENNEL)
        .with(["actors.dog.growth.max_hp='level == 37 ? 99 : 0'"])
        .unwrap();
    let levels = Lab::new()
        .levels(&rules, &Ladder::new().only(["bear"]).max_level(99))
        .unwrap();
    assert_eq!(fair_at(&levels), [("bear", Some(37))]);
}

#[test]
fn it_is_the_same_on_any_threads() {
    let on = |threads| {
        Lab::new()
            .threads(threads)
            .battles(200)
            .levels(&valley(&[]), &Ladder::new())
            .unwrap()
    };
    assert_eq!(on(1), on(3));
}
