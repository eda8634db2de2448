//! What the AI does about a target that it can never get at.

use affray::Verdict;
use affray::pack::TileMap;

use super::hero;
use crate::support::Fight;

const PACK: &str = "
    skills.poke = { effect = 'physical', power = 3, range = 1 }
    skills.sling = { effect = 'physical', power = 3, range = [2, 3] }
    skills.mend = { effect = 'heal', power = 3, range = 1 }
    skills.jeer = { effect = 'taunt', turns = 9, needs_sight = false }
    actors.weak = { stats = { max_hp = 20, initiative = 99 }, skills = ['jeer'], movement = 0 }
    actors.tough = { stats.max_hp = 80, movement = 0 }
    actors.pal = { stats.max_hp = 80, movement = 0 }";

const CELL: &str = "..#.. ###.. .....";

fn on_map(rows: &str, lineup: &str, keys: &str) -> Fight {
    Fight::staged(
        lineup,
        &(PACK.to_owned() + &hero(&format!("movement = 2\n{keys}"))),
        |encounter| {
            encounter.map = Some(TileMap::new().rows(rows.replace(' ', "\n")));
        },
    )
}

/// The skill and the target of the first hit or heal that the hero lands in four turns.
fn first_blow(fight: &mut Fight) -> Option<String> {
    (0..4).find_map(|_| {
        let event = fight.act("hero auto").only("damaged healed").0.pop()?;
        Some(format!(
            "{} {}",
            event["skill"].as_str()?,
            event["target"].as_str()?
        ))
    })
}

#[test]
fn it_passes_over_one_who_is_walled_off_whatever_aims() {
    for aiming in [
        "",
        "ai.targeting.weights.easy_defeat = 1",
        "ai.rules = [{ skill = 'poke', target = 'random_enemy' }]",
    ] {
        let mut fight = on_map(
            CELL,
            "hero@3,0 vs weak@1,0 tough@0,2",
            &format!("skills = ['poke']\n{aiming}"),
        );
        assert_eq!(first_blow(&mut fight).unwrap(), "poke tough", "{aiming}");
    }
}

#[test]
fn it_passes_over_one_who_is_ringed_by_its_allies() {
    let mut fight = on_map(
        "..... .....",
        "hero@2,1 pal@1,0 pal@0,1 vs weak@0,0 tough@4,0",
        "skills = ['poke']",
    );
    assert_eq!(first_blow(&mut fight).unwrap(), "poke tough");
}

#[test]
fn cornered_it_takes_the_next_skill_and_says_so() {
    let mut fight = on_map("...", "hero@0,0 vs tough@1,0", "skills = ['sling', 'poke']");
    let wishes = fight.wait_for("hero").battle.explain().unwrap().wishes;
    assert_eq!(
        Vec::from_iter(wishes.iter().map(|wish| wish.verdict)),
        [Verdict::NoTarget, Verdict::Chosen]
    );
    assert_eq!(first_blow(&mut fight).unwrap(), "poke tough");
}

#[test]
fn a_healer_leaves_a_patient_that_it_cannot_get_to() {
    let keys = "skills = ['mend', 'poke']\nai.rules = [{ skill = 'mend' }]";
    let mut fight = on_map(CELL, "hero@3,0 weak@1,0 vs tough@4,2", keys);
    fight.play("host apply poison weak; weak pass; hero pass; tough pass");
    assert_eq!(first_blow(&mut fight).unwrap(), "poke tough");
}

#[test]
fn a_taunt_from_behind_a_wall_binds_neither_the_ai_nor_a_player() {
    let mut fight = on_map(CELL, "hero@3,0 vs weak@1,0 tough@4,0", "skills = ['poke']");
    fight.play("weak jeer hero");
    assert_eq!(fight.clone().act("hero poke tough").amounts(), [3]);
    assert_eq!(first_blow(&mut fight).unwrap(), "poke tough");

    let mut fight = on_map(
        ".....",
        "hero@3,0 vs weak@0,0 tough@4,0",
        "skills = ['poke']",
    );
    fight.play("weak jeer hero");
    assert_eq!(fight.refuse("hero poke tough").code(), "taunted");
    assert_eq!(first_blow(&mut fight).unwrap(), "poke weak");
}

#[test]
fn one_that_is_told_to_keep_to_a_target_does() {
    let keys = "skills = ['poke']\nai.targeting.fixed = ['weak']";
    assert_eq!(
        first_blow(&mut on_map(CELL, "hero@3,0 vs weak@1,0 tough@4,0", keys)),
        None
    );
}

#[test]
fn with_nobody_to_get_at_it_comes_as_near_as_it_can() {
    let mut fight = on_map("..#....", "hero@6,0 vs weak@0,0", "skills = ['poke']");
    assert_eq!(
        (first_blow(&mut fight), fight.at("hero")),
        (None, [3.0, 0.0])
    );
}
