//! The rule-based AI.

use crate::support::{Dice, Fight};

/// `hero` has 40 of 100 HP and `pal` 30 of 50. Of the enemies, `imp` has the fewest HP (20 of 20) and
/// `orc` the smallest share (50 of 200); `dummy` is unhurt, and `bones` is downed.
fn fight(skills: &str, ai: &str) -> Fight {
    Fight::encounter(&format!(
        "statuses.might = {{ duration = 9, modifiers.atk = 90 }}
         skills.a.effect = 'physical'
         skills.b.effect = 'physical'
         skills.once = {{ effect = 'physical', max_pp = 1 }}
         skills.sweep = {{ effect = 'physical', target = 'all_enemies' }}
         skills.mend.effect = 'heal'
         skills.raise = {{ effect = 'buff', state = 'downed' }}
         actors.hero = {{ stats = {{ max_hp = 100, initiative = 9 }}, skills = {skills:?}, ai = {{ {ai} }} }}
         [[encounters.test.teams]]
         id = 'red'
         members = [{{ id = 'pal', hp = 30, stats.max_hp = 50 }}, {{ actor = 'hero', hp = 40 }}]
         [[encounters.test.teams]]
         id = 'blue'
         members = [
           {{ id = 'orc', hp = 50, stats = {{ max_hp = 200, atk = 6, matk = 6 }} }},
           {{ id = 'bones', hp = 0, stats = {{ max_hp = 9, atk = 99 }} }},
           'dummy',
         ]
         [[encounters.test.teams]]
         id = 'green'
         members = [{{ id = 'imp', stats = {{ max_hp = 20, atk = 11 }} }}]",
        skills = skills.split(' ').collect::<Vec<_>>(),
    ))
}

/// The skill and its targets, as in `"a imp"`.
fn choice(fight: &mut Fight) -> String {
    let log = fight.act("hero auto");
    format!(
        "{} {}",
        log.words("skill_used", "skill"),
        log.words("damaged healed", "target")
    )
}

fn follows(rules: &str) -> String {
    choice(&mut fight(
        "hit a b sweep mend",
        &format!("rules = [{rules}]"),
    ))
}

#[test]
fn rules_go_by_priority_which_defaults_to_0() {
    assert_eq!(
        follows("{ skill = 'a' }, { skill = 'b', priority = 1 }"),
        "b imp"
    );
    assert_eq!(
        follows("{ skill = 'a', priority = -1 }, { skill = 'b' }"),
        "b imp"
    );
}

#[test]
fn equal_priorities_go_as_listed() {
    let rules =
        "{ skill = 'b' }, { skill = 'a', target = 'highest_threat_enemy' }, { skill = 'a' }";
    assert_eq!(follows(rules), "b imp");
    assert_eq!(follows(&rules.replace("{ skill = 'b' }, ", "")), "a orc");
}

#[test]
fn the_fallback_comes_after_the_rules_and_before_the_skills() {
    let mut fight = fight(
        "a b once",
        "rules = [{ skill = 'once', priority = -5 }], fallback.skill = 'b'",
    );
    assert_eq!(
        [choice(&mut fight), choice(&mut fight)],
        ["once imp", "b imp"]
    );
}

#[test]
fn without_rules_the_first_usable_skill_hits_the_lowest_hp() {
    let mut fight = fight("raise once mend a", "");
    assert_eq!(
        [choice(&mut fight), choice(&mut fight)],
        ["once imp", "mend pal"]
    );
}

#[test]
fn with_nothing_usable_the_actor_passes() {
    assert_eq!(fight("raise", "").act("hero auto"), ["passed hero"]);
}

#[test]
fn below_is_strict_and_looks_at_the_standing_only() {
    for (condition, share) in [("self", 40), ("any_ally", 40), ("any_enemy", 25)] {
        let below = |percent| {
            follows(&format!(
                "{{ skill = 'a', when.{condition}_hp_below = {percent} }}"
            ))
        };
        assert_eq!(
            [below(share), below(share + 1)],
            ["hit imp", "a imp"],
            "{condition}"
        );
    }
}

#[test]
fn every_condition_must_hold() {
    let rule = "{ skill = 'a', when = { self_hp_below = 90, any_enemy_hp_below = 10 } }";
    assert_eq!(follows(rule), "hit imp");
}

#[test]
fn a_rule_whose_policy_finds_no_valid_target_is_skipped() {
    assert_eq!(follows("{ skill = 'a', target = 'self' }"), "hit imp");
}

#[test]
fn lowest_hp_is_absolute() {
    assert_eq!(
        follows("{ skill = 'a', target = 'lowest_hp_enemy' }"),
        "a imp"
    );
    assert_eq!(
        follows("{ skill = 'mend', target = 'lowest_hp_ally' }"),
        "mend pal"
    );
}

#[test]
fn self_aims_at_the_actor() {
    assert_eq!(follows("{ skill = 'mend', target = 'self' }"), "mend hero");
}

#[test]
fn threat_is_base_atk_plus_base_matk() {
    let mut fight = fight(
        "a",
        "fallback = { skill = 'a', target = 'highest_threat_enemy' }",
    );
    fight.play("host apply might imp");
    assert_eq!(choice(&mut fight), "a orc");
}

#[test]
fn ties_between_targets_go_by_id() {
    for policy in ["lowest_hp_enemy", "highest_threat_enemy"] {
        let pack = format!(
            "actors.hero = {{ stats.max_hp = 9, skills = ['hit'], ai.fallback = {{ skill = 'hit', target = '{policy}' }} }}
             actors.zed.stats = {{ max_hp = 100, initiative = 5 }}"
        );
        assert_eq!(
            choice(&mut Fight::new("hero vs zed vs dummy", &pack)),
            "hit dummy"
        );
    }
}

#[test]
fn a_random_policy_rolls_among_its_candidates_by_id() {
    let cases = [
        ("a", "enemy", &["dummy", "imp", "orc"][..]),
        ("mend", "ally", &["hero", "pal"]),
    ];
    for (skill, side, candidates) in cases {
        let fight = fight(
            skill,
            &format!("fallback = {{ skill = '{skill}', target = 'random_{side}' }}"),
        );
        for seed in 0..20 {
            let picked = candidates[Dice::new(seed).roll(candidates.len() as i64) as usize];
            assert_eq!(choice(&mut fight.seed(seed)), format!("{skill} {picked}"));
        }
    }
}

#[test]
fn a_random_policy_draws_for_a_lone_candidate() {
    let pack = "actors.hero = { stats.max_hp = 9, skills = ['hit'], ai.fallback = { skill = 'hit', target = 'random_enemy' } }";
    let mut fight = Fight::new("hero vs dummy", pack);
    fight.act("hero auto");
    assert_eq!(fight.draws(), 1);
}

#[test]
fn a_random_policy_draws_for_a_multi_target_skill() {
    let mut fight = fight(
        "sweep",
        "fallback = { skill = 'sweep', target = 'random_enemy' }",
    );
    assert_eq!(choice(&mut fight), "sweep imp orc dummy");
    assert_eq!(fight.draws(), 1);
}

#[test]
fn a_skipped_rule_draws_nothing() {
    let mut fight = fight(
        "a",
        "rules = [{ skill = 'a', target = 'random_enemy', when.self_hp_below = 5 }]",
    );
    fight.act("hero auto");
    assert_eq!(fight.draws(), 0);
}
