//! The targeting factors for monsters that move and cast blasts.

use super::goblin;
use crate::support::Fight;

/// The goblin's score for each candidate, when its one skill has these keys.
fn scores(lineup: &str, factor: &str, skill: &str) -> Vec<f64> {
    let pack = goblin("").replace("goblin.skills = ['hit']", "goblin.skills = ['cast']")
        + &format!(
            "skills.cast = {{ {skill}, targeting.weights.{factor} = 1 }}
            actors.goblin.movement = 2"
        );
    let mut fight = Fight::new(lineup, &pack);
    let wish = fight
        .wait_for("goblin")
        .battle
        .explain()
        .unwrap()
        .wishes
        .remove(0);
    wish.candidates
        .iter()
        .map(|candidate| candidate.score)
        .collect()
}

#[test]
fn in_move_range_widens_the_range_by_the_rate_at_both_ends() {
    let lineup = "goblin@0,0 vs hero@1,0 hero@2,0 hero@5,0 hero@8,0 hero@8.5,0";
    assert_eq!(
        scores(
            lineup,
            "in_move_range",
            "effect = 'magical', range = [4, 6]"
        ),
        [0.0, 1.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn in_move_range_holds_for_everyone_without_positions() {
    assert_eq!(
        scores(
            "goblin vs hero",
            "in_move_range",
            "effect = 'magical', range = [4, 6]"
        ),
        [1.0]
    );
}

#[test]
fn blast_gain_is_enemies_caught_less_allies_caught() {
    let lineup = "goblin@0,0 wolf@1,1 vs hero@1,0 hero@5,0 hero@6,0 hero@7,0";
    assert_eq!(
        scores(lineup, "blast_gain", "effect = 'magical', blast = 1"),
        [-1.0, 2.0, 3.0, 2.0]
    );
    let sparing = "effect = 'magical', blast = { radius = 1, side = 'enemy' }";
    assert_eq!(scores(lineup, "blast_gain", sparing), [1.0, 2.0, 3.0, 2.0]);
    assert_eq!(scores(lineup, "blast_gain", "effect = 'magical'"), [1.0; 4]);
}

#[test]
fn blast_gain_counts_the_other_way_for_a_skill_meant_for_allies() {
    let lineup = "goblin@0,0 wolf@1,0 wolf@5,0 vs hero@6,0";
    assert_eq!(
        scores(lineup, "blast_gain", "effect = 'buff', blast = 1"),
        [2.0, 2.0, 0.0]
    );
}
