//! The AI's account of its choice.

use affray::Verdict;

use super::{hero, runners};
use crate::support::{Fight, snapshot};

const PACK: &str = "
    skills.flee = { effect = 'buff' }
    skills.mend = { effect = 'heal' }
    skills.nova = { effect = 'physical', cost.mana = 1 }
    skills.jab = { effect = 'physical', turn_fraction = 0.5 }
    skills.siege = { effect = 'physical', turn_fraction = 2 }";

fn fight(keys: &str) -> Fight {
    Fight::new(
        "hero vs a b c",
        &(runners("a:3 b:2 c:1") + PACK + &hero(keys)),
    )
}

#[test]
fn each_wish_has_its_source_and_its_verdict() {
    let fight = fight(
        "skills = ['flee', 'mend', 'nova', 'jab', 'siege']
         ai.fallback.skill = 'siege'
         ai.rules = [
            { skill = 'jab' },
            { skill = 'nova', priority = 1 },
            { skill = 'mend', priority = 2 },
            { skill = 'flee', priority = 3, when.self_hp_below = 50 },
         ]",
    );
    let wishes = fight.battle.explain().unwrap().wishes;
    let found: Vec<_> = wishes
        .iter()
        .map(|wish| (&*wish.skill, &*wish.source, wish.verdict))
        .collect();
    assert_eq!(
        found,
        [
            ("flee", "rule 4", Verdict::ConditionFailed),
            ("mend", "rule 3", Verdict::NoTarget),
            ("nova", "rule 2", Verdict::Unavailable),
            ("jab", "rule 1", Verdict::Chosen),
            ("siege", "fallback", Verdict::Charging),
        ]
    );
}

#[test]
fn a_score_is_given_factor_by_factor() {
    let mut fight =
        fight("skills = ['hit']\nai.targeting.weights = { previous_target = 3, missing_hp = 5 }");
    fight.act("hero hit b");
    let wish = fight
        .wait_for("hero")
        .battle
        .explain()
        .unwrap()
        .wishes
        .remove(0);
    assert_eq!(
        (&*wish.source, &wish.targets[..]),
        ("motive damage", &["b".to_owned()][..])
    );
    let scored = &wish.candidates[1];
    let terms = scored
        .factors
        .iter()
        .map(|term| format!("{} {} {:.1}", term.factor, term.weight, term.value));
    assert_eq!(
        terms.collect::<Vec<_>>(),
        ["missing_hp 5 0.1", "previous_target 3 1.0"]
    );
    assert_eq!(format!("{} {:.3}", scored.target, scored.score), "b 3.500");
}

#[test]
fn a_policy_shows_as_one_factor() {
    let mut fight = fight("skills = ['hit']");
    fight.act("hero hit c");
    let wish = fight
        .wait_for("hero")
        .battle
        .explain()
        .unwrap()
        .wishes
        .remove(0);
    let scores: Vec<_> = wish
        .candidates
        .iter()
        .map(|scored| (&*scored.factors[0].factor, scored.score))
        .collect();
    assert_eq!(scores, [("hp", -100.0), ("hp", -100.0), ("hp", -90.0)]);
}

#[test]
fn auto_does_what_was_explained_even_by_chance() {
    for ai in [
        "ai.targeting = { weights.random = 1, max_targets = 2 }",
        "ai.rules = [{ skill = 'hit', target = 'random_enemy' }]",
    ] {
        let start = fight(&format!("skills = ['hit']\n{ai}"));
        let mut choices = std::collections::BTreeSet::new();
        for seed in 0..20 {
            let mut fight = start.seed(seed);
            let before = snapshot(&fight.battle);
            let explained = fight.battle.explain().unwrap().wishes[0].targets.join(" ");
            assert_eq!(snapshot(&fight.battle), before);
            assert_eq!(fight.act("hero auto").words("damaged", "target"), explained);
            choices.insert(explained);
        }
        assert!(choices.len() >= 3, "{choices:?}");
    }
}

#[test]
fn there_is_nothing_to_explain_without_an_open_turn() {
    let mut fight = fight("");
    fight.play("host end");
    assert_eq!(fight.battle.explain(), None);
}
