//! The mistakes that people make most, and the cause that each is told.

use affray::Ruleset;

use super::diagnostics::assert_errors;
use crate::support::{errors, messages};

#[track_caller]
fn json_errors(pack: &str) -> Vec<String> {
    messages(Ruleset::from_json(pack).unwrap_err().diagnostics())
}

#[test]
fn a_stat_outside_stats_is_told_where_it_goes() {
    assert_errors(
        "actors.a.max_hp = 10 | actors.a.max_hp: unknown key `max_hp`; if it is a stat, put it in `stats`
         actors.a = { stats.max_hp = 1, capture_rat = 5 } | actors.a.capture_rat: unknown key `capture_rat`; did you mean `capture_rate`?",
    );
    let pack = "actors.a.stats.max_hp = 1
        encounters.e.teams = [{ id = 'x', members = ['a'] }, { id = 'y', members = [{ actor = 'a', atk = 3 }] }]";
    let expected =
        "encounters.e.teams.1.members.0.atk: unknown key `atk`; if it is a stat, put it in `stats`";
    assert_eq!(errors(pack), [expected]);
}

#[test]
fn a_bare_value_is_shown_its_table_in_the_files_format() {
    assert_errors(
        "actors.a = { stats.max_hp = 1, resources.mp = 10 } | actors.a.resources.mp: expected a table, found the number 10; write { max = 10 }
         actors.a = { stats.max_hp = 1, ai.fallback = 'hit' } | actors.a.ai.fallback: expected a table, found the text \"hit\"; write { skill = \"hit\" }",
    );
    assert_eq!(
        json_errors(r#"{ "statuses": { "s": 3 } }"#),
        [r#"statuses.s: expected a table, found the number 3; write { "duration": 3 }"#]
    );
}

#[test]
fn a_refused_list_or_section_brings_no_second_error() {
    assert_errors(
        "skills.a.effects = 'heal' | skills.a.effects: expected a list in [ ], found the text \"heal\"",
    );
    let pack = "skill.bite.effect = 'heal'\nactors.rat = { stats.max_hp = 1, skills = ['bite'] }";
    assert_eq!(
        errors(pack),
        ["skill: unknown key `skill`; did you mean `skills`?"]
    );
}

#[test]
fn a_huge_number_is_quoted_as_itself() {
    assert_errors(
        "skills.a = { effect = 'heal', power = 1e30 } | skills.a.power: 1e30 is out of range: use -1000000000 to 1000000000
         skills.a = { effect = 'heal', accuracy = -1e30 } | skills.a.accuracy: -1e30 is out of range: use 0 to 100
         skills.a = { effect = 'heal', range = 1e300 } | skills.a.range.max: 1e300 is out of range: use 0 to 100000",
    );
}

#[test]
fn a_pasted_look_alike_is_named() {
    assert_errors(
        "name =\u{a0}'x' | : invalid TOML: this is a no-break space (U+00A0); type a plain space
         name = “Fire Bolt” | : invalid TOML: this is a curly quote (U+201C); type a straight one, \"
         name = \"Fire Bolt” | : invalid TOML: this is a curly quote (U+201D); type a straight one, \"
         rules.min_damage = −1 | : invalid TOML: this is a typographic dash (U+2212); type a plain -",
    );
    assert_eq!(
        json_errors("{ \"name\": “x” }"),
        [": invalid JSON: this is a curly quote (U+201C); type a straight one, \""]
    );
}

#[test]
fn a_look_alike_in_a_string_or_a_comment_is_not_blamed() {
    for pack in ["meta = { a = \"“x”\" b = 1 }", "name = x # “y”"] {
        assert!(!errors(pack)[0].contains("curly"), "{pack}");
    }
}

#[test]
fn null_counts_as_left_out() {
    let pack = r#"{ "name": null, "actors": { "a": { "stats": { "max_hp": 1 }, "skills": null, "meta": null } } }"#;
    assert_eq!(Ruleset::from_json(pack).err(), None);
    assert_eq!(
        json_errors(r#"{ "skills": { "a": { "effect": null } } }"#),
        ["skills.a.effect: this key is required, and is missing; `null` counts as left out"]
    );
}

#[test]
fn a_mistake_in_a_drawing_points_at_its_key() {
    for key in ["map", "map.rows"] {
        let pack = format!(
            "actors.a.stats.max_hp = 1
            [encounters.e]
            {key} = '''
              ..
              .X
            '''
            teams = [{{ id = 'x', members = [{{ actor = 'a', at = [0, 0] }}] }}, {{ id = 'y', starts_empty = true }}]"
        );
        let error = Ruleset::from_toml(pack).unwrap_err();
        let found = &error.diagnostics()[0];
        assert!(found.message.starts_with("unknown tile `X` at [1, 1]"));
        assert_eq!(found.location.as_ref().unwrap().line, 3, "{error}");
    }
}
