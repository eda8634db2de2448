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
fn a_crit_chance_on_a_heal() {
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
fn a_chart_row_whose_damage_type_reads_another_chart() {
    let pack = "charts.c.fire.grass = 200\ncharts.d.fire.grass = 50\ndamage_types.fire.chart = 'd'";
    assert_eq!(warnings(pack).len(), 1);
}

#[test]
fn an_effects_own_keys_whatever_defaults_stand_beside_it() {
    let pack = "skills.a = { power = 3, effects = [{ effect = 'physical', crit_multiplier = 2 }] }";
    assert_eq!(warnings(pack).len(), 1);
}

/// A chart row for `fire`, and an actor of these types.
fn charted(row: &str, types: &str) -> Vec<String> {
    warnings(&format!(
        "charts.c.fire = {{ {row} }}\ndamage_types.fire.chart = 'c'
        actors.a = {{ stats.max_hp = 1, types = [{types}] }}"
    ))
}

#[test]
fn a_chart_column_one_slip_from_an_actors_type() {
    assert_eq!(
        charted("gras = 200", "'grass'"),
        ["charts.c.fire.gras: no actor has a type `gras`; did you mean `grass`?"]
    );
}

#[test]
fn an_actors_type_one_slip_from_a_chart_column() {
    assert_eq!(
        charted("fire = 50", "'Fire'"),
        ["actors.a.types.0: no chart lists a type `Fire`; did you mean `fire`?"]
    );
}

#[test]
fn types_that_nobody_has_yet_pass_in_silence() {
    let row = "ghost = 50, light = 50, night = 200, tier2 = 50";
    assert_eq!(charted(row, "'night', 'tier1', 'beast'"), [""; 0]);
}

#[test]
fn a_damage_type_that_reads_a_misspelt_stat() {
    let pack = "
        damage_types.fire = { attack = 'mtak', defense = 'wardd', resistance = 'warmth' }
        damage_types.light = {}
        damage_types.night.resistance = 'res_night'
        actors.a.stats = { max_hp = 1, ward = 1, res_light = 1, dex = 1 }";
    let expected = [
        "damage_types.fire.attack: no actor has a stat `mtak`; did you mean `matk`?",
        "damage_types.fire.defense: no actor has a stat `wardd`; did you mean `ward`?",
    ];
    assert_eq!(warnings(pack), expected);
}

#[test]
fn a_skill_whose_user_lacks_the_resource() {
    let pack = "
        skills.zap = { effect = 'magical', cost.mana = 1 }
        actors.mage = { stats.max_hp = 1, resources.mana.max = 1 }
        actors.template = { stats.max_hp = 1, skills = ['zap'] }
        actors.thug = { stats.max_hp = 1, skills = ['zap'], resources.manna.max = 1 }
        encounters.e.teams = [
          { id = 'x', members = [{ actor = 'mage', skills = ['zap'] }, { actor = 'template', resources.mana.max = 1 }] },
          { id = 'y', members = [{ id = 'rat', stats.max_hp = 1, skills = ['zap'] }] },
        ]";
    let expected = [
        "actors.thug.skills.0: `thug` can never use `zap`: it has no resource `mana`; did you mean that for its `manna`?",
        "encounters.e.teams.1.members.0.skills.0: `rat` can never use `zap`: it has no resource `mana`",
    ];
    assert_eq!(warnings(pack), expected);
}

#[test]
fn a_fixed_target_that_nobody_is_called() {
    let pack = "
        skills.a = { effect = 'physical', targeting.fixed = ['slime#2', 'king', 'slim'] }
        actors.slime = { stats.max_hp = 1, ai.targeting.fixed = ['queen'] }
        encounters.e.teams = [{ id = 'x', members = ['slime'] }, { id = 'y', members = [{ actor = 'slime', id = 'king' }] }]";
    let expected = [
        "skills.a.targeting.fixed.2: no actor or member is called `slim`; did you mean `slime`?",
        "actors.slime.ai.targeting.fixed.0: no actor or member is called `queen`",
    ];
    assert_eq!(warnings(pack), expected);
}

#[test]
fn a_tile_names_stats_as_any_other_holder_does() {
    let pack = "rules.tiles.f.modifiers = { deff = 1, shelter = 2 }
        skills.hit = { effect = 'physical', amount = '5 - target.shelter - target.footing' }
        actors.a.stats.max_hp = 1
        encounters.e.map = { rows = 'fg', tiles.g.modifiers.footing = 1 }
        encounters.e.teams = [{ id = 'x', members = [{ actor = 'a', at = [0, 0] }] }, { id = 'y', members = [{ actor = 'a', at = [1, 0] }] }]";
    assert_eq!(
        warnings(pack),
        [
            "rules.tiles.f.modifiers.deff: no actor has a stat `deff`, and no rule reads it; did you mean `def`?"
        ]
    );
}

#[test]
fn an_attack_on_all_others_that_spares_allies() {
    let of = |keys: &str| warnings(&format!("skills.a = {{ target = 'all_others', {keys} }}"));
    let expected = "skills.a.target: an attack on `all_others` spares allies; add `side = \"any\"` to hit them too, or write `all_enemies`";
    assert_eq!(of("effect = 'physical'"), [expected]);
    assert_eq!(of("effect = 'physical', side = 'any'"), [""; 0]);
    assert_eq!(of("effect = 'heal'"), [""; 0]);
}
