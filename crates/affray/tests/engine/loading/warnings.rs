//! What loads, but is probably not meant.

use crate::support::warnings;

#[test]
fn a_modified_stat_that_nothing_has_or_reads() {
    let expected = "statuses.s.modifiers.atck: no actor has a stat `atck`, and no rule reads it; did you mean `atk`?";
    assert_eq!(
        warnings("statuses.s = { duration = 1, modifiers.atck = 1 }"),
        [expected]
    );
}

#[test]
fn a_spent_resource_that_nobody_has() {
    let pack = "skills.a = { effect = 'heal', cost.manna = 1 }\nactors.a = { stats.max_hp = 1, resources.mana.max = 1 }";
    assert_eq!(
        warnings(pack),
        ["skills.a.cost.manna: no actor has a resource `manna`; did you mean `mana`?"]
    );
}

#[test]
fn a_stat_that_resembles_one_of_the_rules() {
    let expected = "actors.a.stats.speed: no rule reads a stat `speed`; did you mean `initiative`?";
    assert_eq!(
        warnings("actors.a.stats = { max_hp = 1, speed = 3 }"),
        [expected]
    );
}

#[test]
#[ignore = "only the stats of a pack's actors are checked"]
fn a_members_stat_that_resembles_one_of_the_rules() {
    let pack = "actors.a.stats.max_hp = 1
        encounters.e.teams = [{ id = 'x', members = ['a'] }, { id = 'y', members = [{ actor = 'a', stats.atck = 3 }] }]";
    assert_eq!(warnings(pack).len(), 1);
}

#[test]
fn a_games_own_stats_and_a_negative_power_pass_in_silence() {
    let pack = "
        statuses.s = { duration = 1, modifiers = { charm = 1, res_magical = 5 } }
        skills.a = { effect = 'physical', power = -3 }
        actors.a.stats = { max_hp = 1, charm = 3 }";
    assert_eq!(warnings(pack), [""; 0]);
}

#[test]
fn a_critical_chance_on_a_heal() {
    assert_eq!(
        warnings("skills.a = { effect = 'heal', crit_chance = 5 }"),
        ["skills.a.crit_chance: only damage can be critical"]
    );
}

#[test]
fn a_multiplier_written_as_a_factor() {
    let expected = "skills.a.crit_multiplier: this is a percent, so it means 2%; for ×2 write 200";
    assert_eq!(
        warnings("skills.a = { effect = 'physical', crit_multiplier = 2 }"),
        [expected]
    );
}

#[test]
fn a_chart_row_that_is_never_read() {
    let expected =
        "charts.c.fire: this row is never read: set `chart = \"c\"` in `damage_types.fire`";
    assert_eq!(
        warnings("charts.c.fire.grass = 200\ndamage_types.fire = {}"),
        [expected]
    );
}

#[test]
fn skills_and_rules_that_can_never_be_used() {
    let pack = "
        skills.a = { effect = 'physical', target = 'self' }
        skills.b.effect = 'heal'
        [actors.x]
        stats.max_hp = 1
        skills = ['b', 'b']
        ai.rules = [{ skill = 'a' }, { skill = 'b', target = 'random_enemy' }]";
    let found = warnings(pack);
    let paths: Vec<_> = found
        .iter()
        .map(|warning| warning.split(':').next().unwrap())
        .collect();
    assert_eq!(
        paths,
        [
            "skills.a.target",
            "actors.x.skills.1",
            "actors.x.ai.rules.0.skill",
            "actors.x.ai.rules.1.target"
        ]
    );
}

#[test]
#[ignore = "any `chart` on the damage type silences the warning"]
fn a_chart_row_whose_damage_type_reads_another_chart() {
    let pack = "charts.c.fire.grass = 200\ncharts.d.fire.grass = 50\ndamage_types.fire.chart = 'd'";
    assert_eq!(warnings(pack).len(), 1);
}

#[test]
#[ignore = "any default silences the warnings of every listed effect"]
fn an_effects_own_keys_whatever_defaults_stand_beside_it() {
    let pack = "skills.a = { power = 3, effects = [{ effect = 'physical', crit_multiplier = 2 }] }";
    assert_eq!(warnings(pack).len(), 1);
}
