//! What effects and triggers take from the keys beside them, from their owner and from the built-in tiles.

use crate::support::{Fight, warnings};

fn fight(hero: &str, rest: &str) -> Fight {
    Fight::new(
        "hero vs foe",
        &format!(
            "actors.hero = {{ stats = {{ max_hp = 100, initiative = 5 }}, {hero} }}
             actors.foe = {{ stats.max_hp = 100, skills = ['hit'], resources.mp.max = 20 }}
             {rest}"
        ),
    )
}

#[test]
fn a_trigger_aims_by_its_first_effect_that_is_not_for_its_owner() {
    let effects =
        "[{ effect = 'heal', amount = 1, to = 'self' }, { effect = 'physical', amount = 30 }]";
    let mut fight = fight(
        &format!("triggers = [{{ on = 'hit_taken', effects = {effects} }}]"),
        "",
    );
    fight.act("foe hit hero");
    assert_eq!((fight.hp("hero"), fight.hp("foe")), (91, 70));
}

#[test]
fn a_default_amount_counts_in_whom_a_skill_aims_at() {
    let sap = "skills.sap = { amount = -5, effects = [{ effect = 'resource', resource = 'mp' }] }";
    let mut fight = fight("skills = ['sap']", sap);
    fight.play("hero auto");
    assert_eq!(fight.actor("foe").resource("mp"), 15);
}

#[test]
fn an_effects_own_way_to_say_how_much_replaces_the_default_way() {
    for (keys, amounts) in [
        (
            "amount = 3, effects = [{ effect = 'physical' }, { effect = 'physical', power = 40 }]",
            [3, 40],
        ),
        (
            "damage = 7, effects = [{ effect = 'physical' }, { effect = 'physical', amount = 3 }]",
            [7, 3],
        ),
    ] {
        let mut fight = fight("skills = ['act']", &format!("skills.act = {{ {keys} }}"));
        assert_eq!(fight.play("hero act foe").amounts(), amounts);
    }
}

#[test]
fn the_trigger_of_a_status_can_look_back() {
    for when in ["was_attacked = true", "hp_lost_lately = 10"] {
        let pack = format!(
            "skills.ward = {{ effect = 'buff', target = 'self', applies = ['wary'] }}
             statuses.wary = {{ duration = 9, triggers = [{{ on = 'turn_start', when.{when}, effect = 'shield', amount = 1 }}] }}"
        );
        let mut fight = fight("skills = ['ward']", &pack);
        assert_eq!(fight.play("hero ward; foe pass").count("shielded"), 0);
        assert_eq!(
            fight.play("hero pass; foe hit hero").count("shielded"),
            1,
            "{when}"
        );
    }
}

#[test]
fn a_counter_and_an_effect_on_oneself_have_their_owners_damage() {
    let hero =
        "damage = 20, skills = ['hit', 'ram'], triggers = [{ on = 'hit_taken', skill = 'hit' }]";
    let mut fight = fight(
        hero,
        "skills.ram.effects = [{ effect = 'physical' }, { effect = 'physical', to = 'self' }]",
    );
    assert_eq!(fight.play("hero ram foe").amounts(), [20, 20]);
    assert_eq!(fight.play("foe hit hero").amounts(), [10, 30]);
}

#[test]
fn a_counter_has_its_owners_range() {
    for (distance, counters) in [(1, 1), (9, 0)] {
        let mut fight = Fight::encounter(&format!(
            "actors.hero = {{ stats.max_hp = 100, range = 1, skills = ['hit'], triggers = [{{ on = 'hit_taken', skill = 'hit' }}] }}
             actors.foe = {{ stats.max_hp = 100, skills = ['hit'] }}
             encounters.test.teams = [
               {{ id = 'red', members = [{{ actor = 'hero', at = [0, 0] }}] }},
               {{ id = 'blue', members = [{{ actor = 'foe', at = [{distance}, 0] }}] }},
             ]"
        ));
        assert_eq!(fight.act("foe hit hero").count("triggered"), counters);
    }
}

#[test]
fn a_member_can_empty_its_actors_lists() {
    let mut fight = Fight::encounter(
        "skills.smash = { effect = 'physical', power = 50 }
         [actors.ogre]
         stats = { max_hp = 100, initiative = 5 }
         skills = ['hit', 'smash']
         parts = [{ power = 1 }, { power = 2 }]
         triggers = [{ on = 'hit_dealt', effect = 'shield', amount = 9 }]
         ai.rules = [{ skill = 'smash' }]
         [encounters.test]
         teams = [
           { id = 'red', members = [{ actor = 'ogre', damage = 4, triggers = [], ai.rules = [] }] },
           { id = 'blue', members = ['dummy'] },
         ]",
    );
    let log = fight.play("ogre auto");
    assert_eq!(
        (log.skills(), log.amounts(), log.count("triggered")),
        ("hit".into(), vec![14], 0)
    );
}

#[test]
fn a_built_in_tile_is_changed_key_by_key() {
    let fight = Fight::encounter(
        "encounters.test.map = { rows = '.#.', tiles.'#'.name = 'Rock' }
         encounters.test.teams = [
           { id = 'red', members = [{ actor = 'dummy', at = [0, 0] }] },
           { id = 'blue', members = [{ actor = 'dummy', at = [2, 0] }] },
         ]",
    );
    assert!(
        fight
            .battle
            .view()
            .terrain()
            .unwrap()
            .tile(1, 0)
            .unwrap()
            .wall
    );
}

#[test]
fn a_large_exponent_is_not_cut_short() {
    let mut fight = fight(
        "skills = ['act']",
        "skills.act = { effect = 'physical', amount = '1.01 ^ 400 + 1 ^ 999999999' }",
    );
    // 1.01 to the 400th is 53.52.
    assert_eq!(fight.play("hero act foe").amounts(), [55]);
    assert_eq!(
        warnings("curves.steep.total = '100 * 1.1 ^ level'"),
        [""; 0]
    );
}
