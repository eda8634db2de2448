//! Valid targets, the five target modes, `side` and `state`.

use crate::support::Fight;

/// In this round's order: `orc`, `hero`, `pal`, `imp`, `fit`, `ghost`, `bones`. All are hurt but
/// `fit`; `ghost` and `bones` are downed.
fn fight(keys: &str) -> Fight {
    let mut fight = Fight::encounter(&format!(
        "skills.move = {{ {keys} }}
         actors.one = {{ stats.max_hp = 50, skills = ['move'] }}
         [[encounters.test.teams]]
         id = 'red'
         bench = [{{ actor = 'one', id = 'spare', hp = 9 }}]
         members = [
           {{ actor = 'one', id = 'fit', stats.initiative = 3 }},
           {{ actor = 'one', id = 'ghost', hp = 0, stats.initiative = 2 }},
           {{ actor = 'one', id = 'hero', hp = 20, stats.initiative = 6 }},
           {{ actor = 'one', id = 'pal', hp = 20, stats.initiative = 5 }},
         ]
         [[encounters.test.teams]]
         id = 'blue'
         members = [
           {{ actor = 'one', id = 'bones', hp = 0, stats.initiative = 1 }},
           {{ actor = 'one', id = 'imp', hp = 20, stats.initiative = 4 }},
           {{ actor = 'one', id = 'orc', hp = 20, stats.initiative = 7 }},
         ]"
    ));
    fight.wait_for("hero");
    fight
}

/// The menu's targets, having checked that commands accept those and no other.
fn valid(keys: &str) -> String {
    let fight = fight(keys);
    let targets = fight
        .battle
        .legal_actions()
        .unwrap()
        .skills
        .remove(0)
        .targets;
    for id in fight.battle.actors().map(|actor| actor.id()) {
        let command = affray::Command::use_skill_on("hero", "move", id);
        assert_eq!(
            fight.battle.check(&command).is_ok(),
            targets.contains(&id.into()),
            "{id}"
        );
    }
    targets.join(" ")
}

fn reached(effect: &str, mode: &str) -> String {
    let keys = format!("effect = '{effect}', target = '{mode}', applies = ['poison']");
    fight(&keys)
        .act("hero move")
        .words("status_applied", "target")
}

#[test]
fn damage_and_debuffs_aim_at_standing_enemies() {
    for effect in ["physical", "magical", "debuff"] {
        assert_eq!(valid(&format!("effect = '{effect}'")), "orc imp");
    }
}

#[test]
fn buffs_aim_at_standing_allies_the_user_included() {
    assert_eq!(valid("effect = 'buff'"), "hero pal fit");
}

#[test]
fn heals_aim_at_standing_allies_who_are_hurt() {
    assert_eq!(valid("effect = 'heal'"), "hero pal");
}

#[test]
fn the_first_effect_of_the_long_form_sets_the_aim() {
    assert_eq!(
        valid("effects = [{ effect = 'heal' }, { effect = 'physical' }]"),
        "hero pal"
    );
}

#[test]
fn side_replaces_the_effects_own() {
    assert_eq!(valid("effect = 'physical', side = 'ally'"), "hero pal fit");
    assert_eq!(valid("effect = 'buff', side = 'enemy'"), "orc imp");
    assert_eq!(valid("effect = 'heal', side = 'any'"), "orc hero pal imp");
}

#[test]
fn state_admits_the_downed() {
    assert_eq!(valid("effect = 'buff', state = 'downed'"), "ghost");
    assert_eq!(valid("effect = 'debuff', state = 'any'"), "orc imp bones");
}

#[test]
fn single_reaches_the_named_target() {
    let log = fight("effect = 'physical'").act("hero move imp");
    assert_eq!(log.words("damaged", "target"), "imp");
}

#[test]
fn self_reaches_the_user() {
    assert_eq!(reached("buff", "self"), "hero");
}

#[test]
fn all_allies_reaches_the_valid_ones_in_this_rounds_order() {
    assert_eq!(reached("buff", "all_allies"), "hero pal fit");
    assert_eq!(reached("heal", "all_allies"), "hero pal");
}

#[test]
fn all_enemies_reaches_the_valid_ones_in_this_rounds_order() {
    assert_eq!(reached("physical", "all_enemies"), "orc imp");
}

#[test]
fn all_others_only_narrows() {
    assert_eq!(reached("physical", "all_others"), "orc imp");
    assert_eq!(reached("buff", "all_others"), "pal fit");
    let log = fight("effect = 'physical', target = 'all_others', side = 'any'").act("hero move");
    assert_eq!(log.words("damaged", "target"), "orc pal imp fit");
}

#[test]
fn a_mode_that_leaves_nobody_makes_a_skill_unusable() {
    let error = fight("effect = 'physical', target = 'self'").refuse("hero move");
    assert_eq!(error.code(), "no_valid_target");
}

#[test]
fn only_single_reads_the_commands_target() {
    let log = fight("effect = 'physical', target = 'all_enemies'").act("hero move nobody");
    assert_eq!(log.words("damaged", "target"), "orc imp");
}
