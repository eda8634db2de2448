//! An actor's multipliers by damage type.

use crate::support::{Fight, errors, warnings};

/// `flame` deals 15 before any resistance.
fn burn(skill_keys: &str, target_keys: &str) -> (i64, usize) {
    let pack = format!(
        "charts.elements.fire.grass = 150
        damage_types.fire.chart = 'elements'
        skills.flame = {{ effect = 'magical', damage_type = 'fire', power = 15, {skill_keys} }}
        actors.mage = {{ stats = {{ max_hp = 9, initiative = 9 }}, skills = ['flame'] }}
        [actors.shrub]
        stats.max_hp = 500
        {target_keys}"
    );
    let mut fight = Fight::new("mage vs shrub dummy", &pack);
    (fight.act("mage flame shrub").amounts()[0], fight.draws())
}

fn damage(target_keys: &str) -> i64 {
    burn("", target_keys).0
}

#[test]
fn below_1_resists_and_above_1_wounds_more() {
    let taken =
        ["0.2", "1", "1.5", "3"].map(|factor| damage(&format!("resistances.fire = {factor}")));
    assert_eq!(taken, [3, 15, 23, 45]);
    assert_eq!(damage("resistances.physical = 0.2"), 15, "another type's");
    assert_eq!(
        damage("resistances.fire = 0.001"),
        1,
        "the least that a hit deals"
    );
}

#[test]
fn it_multiplies_with_the_stat_and_the_chart_before_the_one_rounding() {
    // 15 × 0.5 × 1.5 × 1.1 is 12.375. Rounding after any of the steps, in this order, gives 13 or more.
    assert_eq!(
        damage("stats.res_fire = 50\ntypes = ['grass']\nresistances.fire = 1.1"),
        12
    );
    // 15 × 0.5 × 1.5 × 4 is 45, where a first rounding to 11 would give 44.
    assert_eq!(
        damage("stats.res_fire = 50\ntypes = ['grass']\nresistances.fire = 4"),
        45
    );
}

#[test]
fn zero_is_immunity_and_rolls_no_critical_or_variance() {
    let swingy = "crit_chance = 50, variance = 10";
    assert_eq!(burn(swingy, "resistances.fire = 0"), (0, 0));
    assert_eq!(burn(swingy, "resistances.fire = 0.5").1, 2);
}

#[test]
fn the_monster_table_takes_them_too_and_the_actors_own_win() {
    assert_eq!(damage("monster.resistances.fire = 2"), 30);
    assert_eq!(
        damage("monster.resistances.fire = 2\nresistances.fire = 3"),
        45
    );
}

#[test]
fn a_negative_multiplier_is_refused_and_a_likely_slip_brings_a_warning() {
    let pack = |entry| format!("actors.imp = {{ stats.max_hp = 1, resistances.{entry} }}");
    assert!(errors(&pack("magical = -1"))[0].starts_with("actors.imp.resistances.magical: "));
    assert!(warnings(&pack("magicl = 2"))[0].ends_with("did you mean `magical`?"));
    assert_eq!(
        warnings(&pack("magical = 50")),
        ["actors.imp.resistances.magical: this multiplies damage by 50; for 50% write 0.5"]
    );
}
