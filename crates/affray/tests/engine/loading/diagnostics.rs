//! What a refused pack is told.

use affray::Ruleset;
use affray::pack::{Pack, Skill, Source};

use crate::support::{errors, messages};

/// Checks lines of `pack | the only error`.
#[track_caller]
pub fn assert_errors(cases: &str) {
    for case in cases.trim().lines() {
        let (pack, error) = case.trim().split_once(" | ").unwrap();
        assert_eq!(errors(pack), [error]);
    }
}

#[test]
fn an_error_shows_file_line_cause_and_excerpt() {
    let pack =
        "statuses.poison.duration = 3\n[skills.venom]\neffect = 'debuff'\napplies = ['posion']";
    let error = Ruleset::from_toml(pack).unwrap_err();
    let expected = "\
pack.toml:4:12: error: skills.venom.applies.0.status: unknown status `posion`; did you mean `poison`?
   4 | applies = ['posion']
     |            ^^^^^^^^";
    assert_eq!(
        (error.code(), &*error.to_string()),
        ("invalid_pack", expected)
    );
}

#[test]
fn every_problem_of_every_file_is_reported_at_once_in_order() {
    let skills = "[skills.bite]\neffect = 'physical'\npowr = 3\naccuracy = 0.7\ncooldown = -1";
    let actors = "{ \"actors\": { \"rat\": {\n\"stats\": { \"max_hp\": 0 },\n\"skills\": [7,\n\"bit\"] } } }";
    let source = Source::new()
        .file("skills.toml", skills)
        .unwrap()
        .file("actors.json", actors)
        .unwrap();
    let error = Ruleset::compile(&source).unwrap_err();
    let places: Vec<_> = (error.diagnostics().iter())
        .map(|found| found.location.as_ref().unwrap())
        .map(|place| {
            format!(
                "{}:{} {}",
                place.file,
                place.line,
                &place.excerpt[place.highlight.clone()]
            )
        })
        .collect();
    let expected = [
        "actors.json:2 0",
        "actors.json:3 7",
        "actors.json:4 \"bit\"",
        "skills.toml:3 powr",
        "skills.toml:4 0.7",
        "skills.toml:5 -1",
    ];
    assert_eq!(places, expected);
}

#[test]
fn broken_syntax_has_a_place_and_brings_no_false_errors() {
    let source = Source::new()
        .file("a.toml", "\nskills.bite = { effect = physical }")
        .and_then(|source| source.file("b.json", "{\n\n\"name\" \"x\" }"))
        .and_then(|source| {
            source.file(
                "c.toml",
                "actors.rat = { stats.max_hp = 1, skills = ['bite'] }",
            )
        });
    let error = Ruleset::compile(&source.unwrap()).unwrap_err();
    let lines: Vec<_> = error
        .diagnostics()
        .iter()
        .map(|found| found.location.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [2, 3], "{error}");
}

#[test]
fn a_slip_gets_a_suggestion_and_no_second_error() {
    assert_errors(
        "skils = {} | skils: unknown key `skils`; did you mean `skills`?
         skills.a.efect = 'heal' | skills.a.efect: unknown key `efect`; did you mean `effect`?
         skills.a.effect = 'Heal' | skills.a.effect: unknown value `Heal`; did you mean `heal`?
         skills.a = { effect = 'magical', damage_type = 'magicl' } | skills.a.damage_type: unknown damage type `magicl`; did you mean `magical`?
         statuses.a = { duration = 1, stacking = 'add' } | statuses.a.stacking: unknown value `add`; expected one of `refresh`, `ignore`, `stack`, `extend`, `longest`, `independent`",
    );
}

#[test]
fn a_fraction_is_not_a_percent() {
    let pack = "statuses.s.duration = 1\nskills.a = { effect = 'debuff', applies = [{ status = 's', chance = 0.7 }] }";
    let expected = "skills.a.applies.0.chance: expected a whole percent, found the fraction 0.7; for 70% write 70";
    assert_eq!(errors(pack), [expected]);
    assert_errors(
        "skills.a = { effect = 'heal', accuracy = 1.0 } | skills.a.accuracy: 1.0 could mean 1% or 100%; write 1 or 100",
    );
}

#[test]
fn a_value_out_of_range_is_told_the_range() {
    assert_errors(
        "skills.a = { effect = 'heal', variance = 101 } | skills.a.variance: 101 is out of range: use 0 to 100
         skills.a = { effect = 'heal', max_pp = -1 } | skills.a.max_pp: -1 is out of range: use 0 to 1000000
         statuses.a.duration = 0 | statuses.a.duration: 0 is out of range: use 1 to 1000000
         actors.a.stats.max_hp = 0 | actors.a.stats.max_hp: 0 is out of range: use 1 to 1000000000
         actors.a = { stats.max_hp = 1, resources.mp = { max = 3, start = 4 } } | actors.a.resources.mp.start: 4 is out of range: use 0 to 3",
    );
}

#[test]
fn a_value_of_the_wrong_shape_is_told_the_right_one() {
    assert_errors(
        "skills.a = { effect = 'heal', max_pp = '5' } | skills.a.max_pp: expected a whole number, found the text \"5\"
         actors.a = { stats.max_hp = 1, skills = 'bite' } | actors.a.skills: expected a list in [ ], found the text \"bite\"
         statuses.a.duration = 'forever' | statuses.a.duration: expected a whole number, a formula or \"battle\", found `forever`
         actors.a.stats.max_hp = 1.5 | actors.a.stats.max_hp: expected a whole number, found the number 1.5",
    );
}

#[test]
fn required_keys_and_reserved_ids_are_checked() {
    assert_errors(
        "skills.a = {} | skills.a.effect: this key is required, and is missing
         statuses.a = {} | statuses.a.duration: this key is required, and is missing
         actors.a = {} | actors.a.stats.max_hp: this key is required, and is missing
         encounters.a = {} | encounters.a.teams: an encounter needs at least two teams
         damage_types.a.chart = 'x' | damage_types.a.chart: unknown chart `x`
         actors.'a#1'.stats.max_hp = 1 | actors.\"a#1\": an id cannot hold `#`, which is kept for numbering actors
         skills.a = { effect = 'heal', effects = [{ effect = 'heal' }] } | skills.a.effect: give `effect` or `effects`, not both",
    );
}

#[test]
fn teams_need_distinct_ids_and_someone_standing() {
    let pack = "
        actors.rat.stats.max_hp = 5
        encounters.e.teams = [
          { id = 'a', members = [] },
          { id = 'a', members = ['rat', { actor = 'rat', id = 'rat' }] },
        ]";
    let expected = [
        "encounters.e.teams.0.members: a team needs a member who is standing",
        "encounters.e.teams.1.id: two teams are called `a`",
        "encounters.e.teams.1.members.1: two actors are called `rat`; give one of them another `id`",
    ];
    assert_eq!(errors(pack), expected);
}

#[test]
fn a_newer_format_is_the_only_error() {
    let expected =
        "format: format 2 is newer than this version of Affray reads (1); upgrade Affray";
    assert_eq!(errors("format = 2\nweather.rain = {}"), [expected]);
}

#[test]
fn a_pack_built_in_rust_is_checked_too() {
    let error = Ruleset::new(Pack::new().skills([("a", Skill::new())])).unwrap_err();
    assert_eq!(
        messages(error.diagnostics()),
        ["skills.a.effect: this key is required, and is missing"]
    );
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let error = Ruleset::from_json("{ \"\\u001b[2J\": 1, \"name\": [\"\u{1b}[2J\"] }").unwrap_err();
    assert!(!error.to_string().contains('\u{1b}'));
}

#[test]
fn a_mistake_inside_effects_is_not_also_a_missing_effect() {
    assert_errors(
        "skills.a.effects = ['heal'] | skills.a.effects.0: expected a table, found the text \"heal\"; write { effect = \"heal\" }",
    );
}

#[test]
fn a_malformed_entry_is_not_also_unknown_to_those_who_name_it() {
    let pack = "skills.bite = 'physical'\nactors.rat = { stats.max_hp = 1, skills = ['bite'] }";
    assert_eq!(
        errors(pack),
        [
            "skills.bite: expected a table, found the text \"physical\"; write { effect = \"physical\" }"
        ]
    );
}
