//! Custom factors, motivators, selectors and whole AIs.

use affray::Command;
use affray::extension::Extensions;

use super::{WITH_MOUSE, duel};
use crate::support::Fight;

fn with_ai(sets: &[&str], command: Command) -> Fight {
    let extensions = Extensions::new().ai("own", move |_, _, _| command.clone());
    duel(
        &[sets, &["actors.hero.ai.custom = 'own'"]].concat(),
        &extensions,
    )
}

#[test]
fn a_refused_command_ends_the_turn_with_its_code() {
    for (command, code) in [
        (Command::use_skill_on("hero", "hit", "rat"), "out_of_reach"),
        (Command::pass("rat"), "not_your_turn"),
        (Command::activate("hero"), "not_ready"),
        (Command::end_battle(Some("red")), "wrong_giver"),
    ] {
        let log = with_ai(&[], command).play("hero auto");
        assert_eq!(
            log,
            ["ai_refused hero", "passed hero", "turn_started 1 rat"]
        );
        assert_eq!(log.one("ai_refused")["code"], code);
    }
}

#[test]
fn an_ai_is_asked_until_its_turn_is_over() {
    let extensions = Extensions::new().ai("own", |battle, actor, _| {
        match battle.actor(actor).unwrap().at().unwrap().x {
            0.0 => Command::move_to("hero", [1, 0]),
            _ => Command::use_skill_on("hero", "hit", "rat"),
        }
    });
    let log = duel(&["actors.hero.ai.custom = 'own'"], &extensions).play("hero auto");
    assert_eq!(
        log,
        [
            "moved hero",
            "skill_used hero hit",
            "damaged hero hit rat 10",
            "turn_started 1 rat"
        ]
    );
}

#[test]
fn auto_hands_the_turn_to_the_built_in_ai() {
    assert_eq!(
        with_ai(&[], Command::auto("hero")).play_out(),
        duel(&[], &Extensions::new()).play_out()
    );
}

#[test]
fn an_ai_that_marks_time_still_ends_its_turn() {
    let mut fight = with_ai(&[], Command::move_to("hero", [0, 0]));
    fight.play("hero auto");
    assert_eq!(fight.waiting(), "rat");
}

#[test]
fn a_refused_replacement_brings_in_the_first_on_the_bench() {
    let sets = [
        "skills.hit.power = 99",
        "encounters.duel.teams.red.bench = [{ actor = 'rat', id = 'pet' }]",
        "encounters.duel.teams.red.replace_downed = true",
    ];
    let log = with_ai(&sets, Command::pass("hero")).play("hero auto; rat auto; hero auto");
    assert_eq!(
        log.only("ai_refused replaced"),
        ["ai_refused hero", "replaced hero pet"]
    );
    assert_eq!(log.one("ai_refused")["code"], "must_replace");
}

#[test]
fn a_refused_activation_starts_the_turn_of_the_first_who_is_ready() {
    let sets = [
        "encounters.duel.schedule.kind = 'phases'",
        "encounters.duel.teams.red.control = 'player'",
        "encounters.duel.teams.red.members.hero.count = 2",
    ];
    let log = with_ai(&sets, Command::pass("hero#1")).play("hero#1 auto");
    assert_eq!(log, ["ai_refused hero#1", "turn_started 1 hero#1"]);
}

#[test]
fn the_explanation_of_a_custom_ai_is_its_command() {
    let why = with_ai(&[], Command::pass("hero"))
        .battle
        .explain()
        .unwrap();
    assert_eq!(
        (why.command, why.wishes),
        (Some(Command::pass("hero")), vec![])
    );
}

#[test]
fn a_custom_factor_is_weighted_and_counts_as_0_when_it_is_not_finite() {
    let scores = |for_mouse: f64| {
        let extensions = Extensions::new().factor("own", move |battle, candidate| {
            if battle.actor(candidate.target).unwrap().id() == "mouse" {
                for_mouse
            } else {
                1.0
            }
        });
        let fight = duel(
            &[WITH_MOUSE, "actors.hero.ai.targeting.weights.own = 2"],
            &extensions,
        );
        let wish = fight.battle.explain().unwrap().wishes.remove(0);
        (wish.candidates[1].score, wish.targets.join(" "))
    };
    assert_eq!(scores(1.5), (3.0, "mouse".into()));
    assert_eq!(
        [f64::NAN, f64::INFINITY].map(scores),
        [(0.0, "rat".into()), (0.0, "rat".into())]
    );
}

#[test]
fn a_motivator_decides_which_skills_serve() {
    let used = |motive: &'static str| {
        let extensions = Extensions::new().motivator("own", move |_, _| vec![motive.into()]);
        let sets = [
            "actors.hero.ai.motivator = 'own'",
            "skills.hit.motives = ['spite']",
        ];
        duel(&sets, &extensions)
            .play("hero auto")
            .count("skill_used")
    };
    assert_eq!(["spite", "damage"].map(used), [1, 0]);
}

#[test]
fn the_wishes_of_a_selector_are_taken_as_far_as_time_allows_and_it_is_offered_only_what_is_ready() {
    let extensions = Extensions::new().selector("own", |battle, selection, _| {
        assert_eq!(selection.available.len(), usize::from(battle.round() == 1));
        selection.available.repeat(5)
    });
    let sets = [
        "actors.hero.ai.selector = 'own'",
        "skills.hit = { effect = 'physical', turn_fraction = 0.3, uses_per_turn = 9, cooldown = 1 }",
    ];
    let mut fight = duel(&sets, &extensions);
    assert_eq!(fight.play("hero auto").count("skill_used"), 3);
    assert_eq!(fight.act("hero auto"), ["passed hero"]);
}
