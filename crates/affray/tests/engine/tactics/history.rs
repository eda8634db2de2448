//! The finished rounds that a battle remembers.

use super::{hero, runners};
use crate::support::Fight;

fn remembered(fight: &Fight) -> Vec<(u32, i32)> {
    let rounds = fight.battle.view().history().map(|past| past.battle());
    rounds
        .map(|then| (then.round(), then.actor("b").unwrap().hp()))
        .collect()
}

#[test]
fn the_newest_rounds_are_kept_as_they_ended() {
    let mut fight = Fight::new("a vs b", &(runners("a:2 b:1") + "rules.history = 2"));
    assert_eq!(remembered(&fight), []);
    for _ in 0..3 {
        fight.play("a hit b; b pass");
    }
    fight.play("a hit b");
    assert_eq!(remembered(&fight), [(3, 70), (2, 80)]);
}

#[test]
fn ten_rounds_are_kept_when_something_could_read_them_and_otherwise_none() {
    let kept = |pack: &str| {
        let mut fight = Fight::new("hero vs b", &(runners("b:1") + pack));
        fight.order(12);
        remembered(&fight).len()
    };
    let reader = hero("ai.motives = [{ motive = 'damage', when.hp_lost_lately = 5 }]");
    assert_eq!(kept(&reader), 10);
    assert_eq!(kept(&format!("rules.history = 0\n{reader}")), 0);
    assert_eq!(kept(&hero("")), 0);
}

#[test]
fn a_past_round_has_its_positions_moves_and_targets() {
    let pack = "rules.history = 1\nskills.sweep = { effect = 'physical', target = 'all_enemies' }";
    let pack = runners("a:2 b:1") + pack + &hero("skills = ['sweep']");
    let mut fight = Fight::new("hero@0,0 vs a@3,0 b@4,0", &pack);
    fight.play("hero move 1,0; hero sweep; a pass; b hit hero; hero move 2,0; host join red a@0,0");
    let then = fight.battle.view().history().next().unwrap();
    let id = |actor| fight.battle.actor(actor).unwrap().id();
    let moves: Vec<_> = (then.skills_used())
        .map(|used| {
            let skill = fight.battle.ruleset().skill(used.skill).unwrap().id;
            let targets: Vec<_> = used.targets.into_iter().map(id).collect();
            format!("{} {skill} {}", id(used.actor), targets.join(" "))
        })
        .collect();
    assert_eq!(moves, ["hero sweep a b", "b hit hero"]);
    assert_eq!(
        then.battle().actor("hero").unwrap().at(),
        Some([1, 0].into())
    );
    assert!(then.battle().actor("a#2").is_none());
}
