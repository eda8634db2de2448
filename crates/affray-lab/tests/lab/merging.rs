//! Results of separate seeds add up to exactly those of one run.

use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::{Lab, Scenario, Tally};
use serde_json::{Value, json};

use crate::support::*;

fn part(scenario: &Scenario, first_seed: u64, battles: u64) -> Tally {
    let figures = Lab::new()
        .seed(first_seed)
        .battles(battles)
        .breakdown(true)
        .simulate(scenario)
        .unwrap();
    serde_json::from_str(&json!(figures)["tally"].to_string()).unwrap()
}

#[test]
fn parts_merge_in_any_order_to_the_whole_even_across_the_wrap() {
    let (run, first) = (
        built_in("dungeon", &["nest", "casting_floor"]),
        u64::MAX - 24,
    );
    let parts = [(0, 20), (20, 10), (30, 15)]
        .map(|(skipped, battles)| part(&run, first.wrapping_add(skipped), battles));
    let whole = part(&run, first, 45).figures();
    for [one, two, three] in [[0, 1, 2], [2, 0, 1], [1, 2, 0]] {
        let mut sum = parts[one].clone();
        sum.merge(&parts[two])
            .and_then(|()| sum.merge(&parts[three]))
            .unwrap();
        assert_eq!(sum.figures(), whole);
    }
}

#[test]
fn results_that_do_not_add_up_are_refused_and_change_nothing() {
    let brawl = fight(BRAWL);
    let (mut sum, later) = (part(&brawl, 0, 10), Lab::new().seed(10).battles(10));
    let by_chance = later
        .clone()
        .breakdown(true)
        .ai(AiPlayers::new().with("roof", AiPlayer::Random));
    for (other, cause) in [
        (part(&brawl, 9, 10), "both hold the battle of seed 9"),
        (part(&brawl, u64::MAX, 2), "both hold the battle of seed 0"),
        (
            part(&brawl.with(["skills.bite.power=5"]).unwrap(), 10, 10),
            "they are of different versions of the pack, or of different parties",
        ),
        (
            part(&built_in("classic", &["marsh"]), 10, 1),
            "they are of different encounters",
        ),
        (
            later.simulate(&brawl).unwrap().tally,
            "only one of them has a breakdown",
        ),
        (
            by_chance.simulate(&brawl).unwrap().tally,
            "they were played by different AIs",
        ),
    ] {
        assert_eq!(
            refusal(sum.merge(&other)),
            format!("cannot merge these results: {cause}")
        );
    }
    assert_eq!(sum, part(&brawl, 0, 10));
}

#[test]
fn sweeps_merge_too() {
    let sweep = |first_seed, battles, vary: &str| {
        Lab::new()
            .seed(first_seed)
            .battles(battles)
            .sweep(&fight(BRAWL), &[vary.parse().unwrap()], None)
            .unwrap()
    };
    let mut sum = sweep(0, 30, "skills.bite.power=3..5");
    assert!(refusal(sum.merge(&sweep(30, 20, "skills.bite.power=4..6"))).contains("same values"));
    sum.merge(&sweep(30, 20, "skills.bite.power=3..5")).unwrap();
    assert_eq!(sum, sweep(0, 50, "skills.bite.power=3..5"));
}

#[test]
fn a_tally_that_was_edited_is_refused() {
    let brawl = fight(BRAWL);
    for (key, value) in [
        ("/stages/0/counts/teams/roof/wins", json!(500)),
        ("/stages/0/counts/capped", json!(11)),
        ("/stages/0/counts/turns", json!([])),
        ("/stages", json!([])),
        ("/seeds", json!([])),
    ] {
        let mut stored = json!(part(&brawl, 10, 10));
        *stored.pointer_mut(key).unwrap() = value;
        let refused = refusal(serde_json::from_value::<Tally>(stored));
        assert!(refused.contains("do not add up"), "{key}: {refused}");
    }
}

#[test]
fn a_tally_of_format_1_merges_unless_its_breakdown_would_mix_with_a_new_one() {
    let (brawl, lab) = (fight(BRAWL), Lab::new().battles(5));
    let tally = |lab: &Lab, seed| lab.clone().seed(seed).simulate(&brawl).unwrap().tally;
    let old = |lab: &Lab, seed| -> Tally {
        let mut stored = json!(tally(lab, seed));
        stored["format"] = json!(1);
        stored.as_object_mut().unwrap().remove("played");
        serde_json::from_str(&stored.to_string().replace(r#""friendly_damage":0,"#, "")).unwrap()
    };
    let mut sum = old(&lab, 0);
    sum.merge(&tally(&lab, 5)).unwrap();
    assert_eq!(
        (sum.figures().battles, sum.figures().played.fights.len()),
        (10, 1)
    );

    let lab = lab.breakdown(true);
    let mut sum = old(&lab, 0);
    sum.merge(&old(&lab, 5)).unwrap();
    assert!(refusal(sum.merge(&tally(&lab, 10))).contains("from an earlier version"));
}

#[test]
fn a_stored_tally_of_format_1_opens_whole() {
    fn is_within(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), new) => old.iter().all(|(key, own)| is_within(own, &new[key])),
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
            }
            _ => old == new,
        }
    }
    let stored: Value = include_str!("../fixtures/format-1/tally.json")
        .parse()
        .unwrap();
    let tally: Tally = serde_json::from_value(stored.clone()).unwrap();
    assert!(is_within(&stored, &json!(tally)));
    assert_eq!(
        (tally.figures().battles, tally.figures().wins["party"]),
        (20, 18)
    );
}

#[test]
fn a_stored_tally_of_format_2_opens_whole() {
    let stored: Value = include_str!("../fixtures/format-2/tally.json")
        .parse()
        .unwrap();
    let tally: Tally = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(json!(tally), stored);
    assert_eq!(
        (tally.figures().battles, tally.figures().wins["party"]),
        (20, 3)
    );
}

#[test]
fn a_part_with_no_battles_changes_nothing() {
    let run = built_in("dungeon", &["nest", "casting_floor"]);
    let (mut sum, whole) = (part(&run, 3, 0), part(&run, 3, 5));
    sum.merge(&whole).unwrap();
    assert_eq!(sum, whole);
}
