//! A key that would do nothing, or could mean two things, gets a message.

use affray::Ruleset;
use affray::pack::Source;

use crate::support::{errors, warnings};

#[track_caller]
fn assert_one(found: Vec<String>, parts: [&str; 2]) {
    let fits = |message: &String| parts.iter().all(|part| message.contains(part));
    assert!(found.iter().any(fits), "{parts:?} is not among {found:#?}");
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for (pack, parts) in [
        (
            "skills.halve = { effect = 'physical', amount = 'target.hp / 2' }
             actors.other = { stats.max_hp = 1, resources.hp.max = 3 }",
            ["skills.halve.amount", "give the resource `hp` another name"],
        ),
        (
            "actors.a.stats = { max_hp = 1, level = 5 }",
            ["stats.level", "a key of its own"],
        ),
        (
            "stats.level.formula = 'atk'",
            ["stats.level.formula", "other than `level`"],
        ),
        (
            "actors.a = { stats.max_hp = 1, growth.atk = '10%' }",
            ["growth.atk", "no share of the base"],
        ),
        (
            "skills.s = { effect = 'heal', when = 'hp_percent < 50%' }",
            ["skills.s.when", "runs to 100"],
        ),
        (
            "rules.schedule = 'charge_time'",
            ["rules.schedule", "write { kind = \"charge_time\" }"],
        ),
        (
            "skills.s.effect = 'logic'",
            ["skills.s.effect", "in `damage_type`"],
        ),
        (
            "skills.s = { effect = 'heal', target = 'ally' }",
            ["skills.s.target", "goes in `side`"],
        ),
        ("items.tonic.power = 30", ["items.tonic", "needs `effect`"]),
        ("stats.'a#b'.min = 1", ["stats.", "`#`"]),
    ] {
        assert_one(errors(pack), parts);
    }
}

#[test]
fn what_does_nothing_gets_a_warning() {
    let staged = |team: &str| {
        format!(
            "encounters.e.teams = [{{ id = 'a', {team} }}, {{ id = 'b', members = ['dummy'] }}]"
        )
    };
    let ai = |keys: &str| {
        format!("actors.a = {{ stats.max_hp = 1, skills = ['hit'], ai = {{ {keys} }} }}")
    };
    for (pack, parts) in [
        (
            "skills.s = { effect = 'guard', power = 90 }".into(),
            ["skills.s.power", ""],
        ),
        (
            "skills.s = { turns = 2, effects = [{ effect = 'physical' }] }".into(),
            ["skills.s.turns", "none of `effects`"],
        ),
        (
            "equipment.sword.modifiers.atck = 5".into(),
            ["equipment.sword", "did you mean `atk`"],
        ),
        (
            "actors.a = { stats.max_hp = 1, growth.hp = 5 }".into(),
            ["growth.hp", "did you mean `max_hp`"],
        ),
        (
            "damage_types.logic.attack = 'reason'".into(),
            ["logic.attack", "adds nothing"],
        ),
        (
            "skills.s.effects = [{ effect = 'physical' }, { effect = 'shield', amount = 3 }]"
                .into(),
            ["effects.1", "goes to the enemy"],
        ),
        (
            ai("rules = [{ swap = 'nobdy' }]"),
            ["rules.0.swap", "no actor or member is called"],
        ),
        (
            ai("fallback = { skill = 'hit', priority = 9 }"),
            ["fallback.priority", "tried last"],
        ),
        (
            staged("members = [{ actor = 'dummy', skills = ['hit', 'hit'] }]"),
            ["members.0.skills", "hit"],
        ),
        (
            staged("members = ['dummy'], bench = [{ actor = 'dummy', at = [4, 4] }]"),
            ["bench.0.at", "where the leaver stood"],
        ),
    ] {
        let stock = "skills.hit.effect = 'physical'\nactors.dummy.stats.max_hp = 1";
        assert_one(warnings(&format!("{stock}\n{pack}")), parts);
    }
    assert_eq!(
        warnings("skills.s = { effect = 'physical', drain = 3 }"),
        [""; 0]
    );
}

#[test]
fn a_null_in_one_file_is_no_duplicate_of_another_files_value() {
    for names in [["a.json", "b.toml"], ["b.json", "a.toml"]] {
        let source = Source::new()
            .file(names[0], r#"{ "name": null, "skills": null }"#)
            .unwrap();
        let source = source
            .file(names[1], "name = 'Pond'\nskills.hit.effect = 'physical'")
            .unwrap();
        let rules = Ruleset::compile(&source).unwrap();
        assert_eq!(
            (rules.pack().name.as_deref(), rules.pack().skills.len()),
            (Some("Pond"), 1)
        );
    }
}

#[test]
fn an_override_steps_into_a_short_form() {
    let pack = "actors.a = { stats.max_hp = 9, movement = 3, range = 2 }
                party = { max_roster = 2, members = ['dummy'], reserves = ['a'] }";
    let overrides = [
        "actors.a.movement.rate=4",
        "actors.a.range.min=1",
        "party.reserves.a.level=3",
    ];
    let source = Source::new()
        .file(
            "pack.toml",
            format!("{pack}\nactors.dummy.stats.max_hp = 1"),
        )
        .unwrap();
    let changed = Ruleset::compile(&overrides.into_iter().fold(source, Source::set)).unwrap();
    let (actor, party) = (
        &changed.pack().actors["a"],
        changed.pack().party.as_ref().unwrap(),
    );
    let range = actor.range.as_ref().unwrap();
    assert_eq!(
        (
            actor.movement.as_ref().unwrap().rate,
            range.min,
            range.max,
            party.reserves[0].level
        ),
        (Some(4.0), Some(1.0), Some(2.0), Some(3))
    );
}
