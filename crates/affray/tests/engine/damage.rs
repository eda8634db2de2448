//! The five effects, damage types, resistance, charts and a skill's long form.

use crate::support::Fight;

const TYPES: &str = "
    charts.elemental.fire = { grass = 200, water = 50, ghost = 0, stone = 33, sand = 33 }
    damage_types.fire = { attack = 'matk', defense = 'mdef', chart = 'elemental' }
    damage_types.acid = {}
    damage_types.psi = { attack = 'will', defense = 'calm', resistance = 'ward' }";
const FIRE: &str = "effect = 'magical', damage_type = 'fire'";

/// `hero` knows `move`, a skill with these keys, and has these stats; `foe` has those, and `types`.
fn duel(keys: &str, hero: &str, foe: &str, types: &[&str]) -> Fight {
    let pack = format!(
        "{TYPES}
         skills.move = {{ {keys} }}
         actors.hero = {{ stats = {{ max_hp = 100, {hero} }}, skills = ['move'] }}
         actors.foe = {{ stats = {{ max_hp = 100, {foe} }}, types = {types:?}, skills = ['probe', 'hit'] }}"
    );
    Fight::new("hero vs foe dummy", &pack)
}

fn damage(keys: &str, hero: &str, foe: &str) -> i64 {
    duel(keys, hero, foe, &[]).act("hero move foe").amounts()[0]
}

fn burn(matk: i32, foe: &str, types: &[&str]) -> i64 {
    duel(FIRE, &format!("matk = {matk}"), foe, types)
        .act("hero move foe")
        .amounts()[0]
}

/// What a hero who has lost 10 HP heals itself for.
fn healing(power: i32, hero: &str) -> i64 {
    let mut fight = duel(&format!("effect = 'heal', power = {power}"), hero, "", &[]);
    fight.act("foe hit hero");
    let amount = fight.act("hero move hero").amounts()[0];
    assert_eq!(i64::from(fight.hp("hero")), 90 + amount);
    amount
}

#[test]
fn physical_is_atk_plus_power_minus_def() {
    let (hero, foe) = ("atk = 12, matk = 50", "def = 3, mdef = 9");
    let mut fight = duel("effect = 'physical', power = 8", hero, foe, &[]);
    assert_eq!(fight.act("hero move foe").amounts(), [17]);
    assert_eq!(fight.hp("foe"), 83);
}

#[test]
fn magical_is_matk_plus_power_minus_mdef() {
    assert_eq!(
        damage(
            "effect = 'magical', power = 8",
            "atk = 12, matk = 50",
            "def = 3, mdef = 9"
        ),
        49
    );
}

#[test]
fn damage_is_at_least_1() {
    assert_eq!(damage("effect = 'physical'", "atk = 5", "def = 50"), 1);
    assert_eq!(damage("effect = 'physical', power = -9", "atk = 5", ""), 1);
    assert_eq!(
        damage("effect = 'physical'", "atk = 5", "res_physical = 99"),
        1
    );
}

#[test]
fn negative_attack_and_defense_count_as_0() {
    assert_eq!(
        damage("effect = 'physical', power = 10", "atk = -4", ""),
        10
    );
    assert_eq!(
        damage("effect = 'physical', power = 10", "", "def = -4"),
        10
    );
}

#[test]
fn overkill_is_reported_and_hp_stops_at_0() {
    let mut fight = duel("effect = 'physical', power = 250", "", "", &[]);
    let log = fight.act("hero move foe").only("damaged downed");
    assert_eq!(log, ["damaged hero move foe 250", "downed foe"]);
    assert_eq!(fight.hp("foe"), 0);
}

#[test]
fn a_heal_is_matk_plus_power_and_at_least_1() {
    assert_eq!(healing(3, "matk = 4"), 7);
    assert_eq!(healing(3, "matk = -2"), 3);
    assert_eq!(healing(-9, "matk = 4"), 1);
}

#[test]
fn a_heal_reports_the_hp_really_restored() {
    assert_eq!(healing(50, ""), 10);
}

#[test]
fn buffs_and_debuffs_only_apply_statuses() {
    for (effect, target) in [("buff", "hero"), ("debuff", "foe")] {
        let keys = format!("effect = '{effect}', power = 30, applies = ['poison']");
        let log = duel(&keys, "atk = 9", "", &[]).act(&format!("hero move {target}"));
        let log = log.only("damaged healed status_applied");
        assert_eq!(log.lines(), [format!("status_applied {target} poison 3")]);
    }
}

#[test]
fn each_built_in_type_has_its_own_resistance() {
    let foe = "res_physical = 25, res_magical = 50";
    assert_eq!(
        damage("effect = 'physical', power = 10", "", foe),
        8,
        "7.5 rounds up"
    );
    assert_eq!(damage("effect = 'magical', power = 10", "", foe), 5);
}

#[test]
fn negative_resistance_is_a_weakness() {
    assert_eq!(burn(10, "res_fire = -50", &[]), 15);
}

#[test]
fn resistance_from_100_up_is_immunity() {
    assert_eq!(
        [
            burn(10, "res_fire = 100", &[]),
            burn(10, "res_fire = 300", &[])
        ],
        [0, 0]
    );
}

#[test]
fn a_damage_type_defaults_to_atk_no_defense_and_res_with_its_id() {
    let foe = "def = 9, mdef = 9, res_magical = 90, res_acid = 50";
    assert_eq!(
        damage(
            "effect = 'magical', damage_type = 'acid'",
            "atk = 20, matk = 70",
            foe
        ),
        10
    );
}

#[test]
fn a_damage_type_reads_any_stats_with_their_modifiers() {
    let pack = format!(
        "{TYPES}
         statuses.open = {{ duration = 1, modifiers = {{ calm = -10, ward = -50 }} }}
         skills.pry = {{ effect = 'physical', damage_type = 'psi' }}
         actors.hero = {{ stats = {{ max_hp = 9, will = 30 }}, skills = ['pry'] }}
         actors.foe.stats = {{ max_hp = 99, calm = 10, ward = 50, initiative = -1 }}"
    );
    let mut fight = Fight::new("hero vs foe", &pack);
    fight.play("host apply open foe");
    assert_eq!(fight.act("hero pry foe").amounts(), [30]);
    assert_eq!(fight.act("hero pry foe").amounts(), [10]);
}

#[test]
fn a_chart_scales_by_the_targets_type() {
    let amounts = ["grass", "water", "ghost", "unlisted"].map(|kind| burn(10, "", &[kind]));
    assert_eq!(amounts, [20, 5, 0, 10]);
}

#[test]
fn chart_entries_multiply_in_turn_rounding_down() {
    assert_eq!(burn(1000, "", &["stone", "sand"]), 100, "33% of 33% is 10%");
    assert_eq!(
        burn(1000, "", &["stone", "water", "grass"]),
        320,
        "33, 16, 32"
    );
    assert_eq!(burn(1000, "", &["grass", "ghost"]), 0);
}

#[test]
fn resistance_and_chart_are_rounded_once() {
    assert_eq!(burn(5, "res_fire = 50", &["grass"]), 5, "not 3 doubled");
}

#[test]
fn the_long_form_with_one_effect_is_the_short_form() {
    let keys =
        "effect = 'physical', power = 9, variance = 30, crit_chance = 30, applies = ['poison']";
    let play = |keys: &str| duel(keys, "", "", &[]).play_out();
    assert_eq!(play(&format!("effects = [{{ {keys} }}]")), play(keys));
}

#[test]
fn effects_run_in_order_after_one_roll_to_hit() {
    let keys = "accuracy = 99, effects = [{ effect = 'physical' }, { effect = 'magical' }]";
    let mut fight = duel(keys, "atk = 3, matk = 7", "", &[]);
    assert_eq!(fight.act("hero move foe").amounts(), [3, 7]);
    assert_eq!(fight.draws(), 1);
}

#[test]
fn keys_beside_effects_are_their_defaults_and_applies_comes_last() {
    let keys = "power = 4, applies = ['poison'],
        effects = [{ effect = 'physical' }, { effect = 'physical', power = 6 }]";
    let log = duel(keys, "", "", &[])
        .act("hero move foe")
        .only("damaged status_applied");
    assert_eq!(
        log,
        [
            "damaged hero move foe 4",
            "damaged hero move foe 6",
            "status_applied foe poison 3"
        ]
    );
}

#[test]
fn later_effects_spare_a_target_that_is_downed() {
    let keys = "power = 60, effects = [{ effect = 'physical' }, { effect = 'physical' }, { effect = 'physical' }]";
    let log = duel(keys, "", "", &[]).act("hero move foe");
    assert_eq!((log.amounts(), log.count("downed")), (vec![60, 60], 1));
}
