//! Names that a pack uses must be registered.

use affray::Command;
use affray::extension::{Extensions, Hooks};

use super::{DUEL, compile, duel};
use crate::support::messages;

fn one_of_each() -> Extensions {
    Extensions::new()
        .hooks("thorns", Hooks::new())
        .effect("drain", |_, _| {})
        .factor("wealth", |_, _| 0.0)
        .motivator("moody", |_, _| Vec::new())
        .selector("picky", |_, _, _| Vec::new())
        .ai("clever", |_, _, _| Command::auto("hero"))
}

#[test]
fn a_name_that_is_not_registered_is_refused_with_the_nearest_one() {
    for (set, slip, meant) in [
        ("rules.hooks = ['NAME']", "thorn", "thorns"),
        ("encounters.duel.hooks = ['NAME']", "thorn", "thorns"),
        ("actors.hero.hooks = ['NAME']", "thorn", "thorns"),
        (
            "encounters.duel.teams.red.members.hero.hooks = ['NAME']",
            "thorn",
            "thorns",
        ),
        (
            "skills.hit = { effect = 'custom', handler = 'NAME' }",
            "drian",
            "drain",
        ),
        (
            "actors.hero.ai.targeting.weights.NAME = 1",
            "welth",
            "wealth",
        ),
        ("actors.hero.ai.motivator = 'NAME'", "mody", "moody"),
        ("actors.hero.ai.selector = 'NAME'", "pickey", "picky"),
        ("actors.hero.ai.custom = 'NAME'", "cleaver", "clever"),
    ] {
        let naming = |name| compile(DUEL, &[&set.replace("NAME", name)], &one_of_each());
        naming(meant).unwrap();
        let errors = messages(naming(slip).expect_err(set).diagnostics());
        assert_eq!(errors.len(), 1, "{errors:?}");
        let ending = format!("did you mean `{meant}`?");
        assert!(
            errors[0].contains(slip) && errors[0].ends_with(&ending),
            "{errors:?}"
        );
    }
}

#[test]
fn a_name_counts_only_for_the_kind_that_it_was_registered_as() {
    assert!(compile(DUEL, &["actors.hero.hooks = ['drain']"], &one_of_each()).is_err());
}

#[test]
fn one_who_joins_is_held_to_the_same_names() {
    let mut fight = duel(&[], &one_of_each());
    let join = r#"{"command":"join","team":"red","member":{"actor":"rat","hooks":["thorn"]}}"#;
    assert!(
        fight
            .refuse(join)
            .to_string()
            .contains("did you mean `thorns`?")
    );
    assert_eq!(
        fight.play(&join.replace("thorn", "thorns")).count("joined"),
        1
    );
}
